/* The sockets of inet, over IPv4. None of them blocks. */
#include "../native.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

/* Offsets in all three kinds of socket, in UdpSocket alone, and in UdpDatagram. */
enum { IS_CLOSED = 0, DESCRIPTOR = 4, SENDER = 8 };
enum { DATAGRAM_ADDRESS = 0, DATAGRAM_PORT = 4, DATAGRAM_BYTES = 8, DATAGRAM_OFFSET = 12, DATAGRAM_LENGTH = 16 };
enum { PACKET_SIZE = 512, BACKLOG = 16 };

/* An IpAddr is an IPv6 address, in which these come before an IPv4 one. */
static const uint8_t ipv4_prefix[12] = {[10] = 0xff, 0xff};
static const char discovery_group[] = "239.255.18.76";

static bool is_closed(SedonaVM *vm, Cell socket) { return getByte(nc_scode_object(vm, socket), IS_CLOSED); }
static int descriptor_of(SedonaVM *vm, Cell socket) { return getInt(nc_scode_object(vm, socket), DESCRIPTOR); }
static bool must_wait(void) { return errno == EWOULDBLOCK || errno == EINPROGRESS || errno == EINTR; }
static int new_descriptor(int type) { return socket(AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0); }

/* Returns whether there was a descriptor to take. */
static Cell adopt(void *socket, int descriptor) {
    if (descriptor < 0)
        return falseCell;
    setInt(socket, DESCRIPTOR, descriptor);
    setByte(socket, IS_CLOSED, false);
    return trueCell;
}

static Cell close_socket(SedonaVM *vm, Cell socket) {
    if (descriptor_of(vm, socket) >= 0)
        close(descriptor_of(vm, socket));
    setInt(socket.aval, DESCRIPTOR, -1);
    setByte(socket.aval, IS_CLOSED, true);
    return nullCell;
}

/* Null stands for any address. */
static struct sockaddr_in endpoint(const uint8_t *address, int32_t port) {
    struct sockaddr_in result = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    if (address)
        memcpy(&result.sin_addr, address + sizeof ipv4_prefix, sizeof result.sin_addr);
    return result;
}

static bool bind_to(int descriptor, int32_t port) {
    const struct sockaddr_in local = endpoint(NULL, port);
    return bind(descriptor, (const struct sockaddr *)&local, sizeof local) == 0;
}

static Cell report(bool has_worked, const char *action) {
    if (!has_worked)
        printf("  Cannot %s: %s\n", action, strerror(errno));
    return number(has_worked);
}

Cell inet_TcpSocket_connect(NATIVE_PARAMETERS) {
    void *self = nc_scode_object(vm, params[0]);
    const struct sockaddr_in peer = endpoint(params[1].aval, params[2].ival);
    const int descriptor = new_descriptor(SOCK_STREAM);
    if (descriptor < 0)
        return falseCell;
    if (connect(descriptor, (const struct sockaddr *)&peer, sizeof peer) != 0 && !must_wait()) {
        close(descriptor);
        return falseCell;
    }
    /* It counts as closed until finishConnect has seen success. */
    setInt(self, DESCRIPTOR, descriptor);
    return trueCell;
}

/* Returns whether the attempt is over. */
Cell inet_TcpSocket_finishConnect(NATIVE_PARAMETERS) {
    struct pollfd attempt = {.fd = descriptor_of(vm, params[0]), .events = POLLOUT};
    if (attempt.fd >= 0 && poll(&attempt, 1, 0) <= 0)
        return falseCell;
    int error = 0;
    socklen_t size = sizeof error;
    if (getsockopt(attempt.fd, SOL_SOCKET, SO_ERROR, &error, &size) == 0 && error == 0)
        adopt(params[0].aval, attempt.fd);
    else
        close_socket(vm, params[0]);
    return trueCell;
}

/* Reading and writing give 0 if they would have to wait, and -1 once the connection has ended. */
static Cell transferred(SedonaVM *vm, Cell socket, ssize_t count) {
    if (count > 0 || (count < 0 && must_wait()))
        return number(count > 0 ? count : 0);
    close_socket(vm, socket);
    return negOneCell;
}

Cell inet_TcpSocket_write(NATIVE_PARAMETERS) {
    const int32_t length = params[3].ival;
    if (length <= 0)
        return number(is_closed(vm, params[0]) ? -1 : 0);
    return transferred(
        vm, params[0],
        send(descriptor_of(vm, params[0]), nc_scode_bytes(vm, params + 1, length), (size_t)length, MSG_NOSIGNAL));
}

Cell inet_TcpSocket_read(NATIVE_PARAMETERS) {
    const int32_t length = params[3].ival;
    if (length <= 0)
        return number(is_closed(vm, params[0]) ? -1 : 0);
    return transferred(vm, params[0],
                       recv(descriptor_of(vm, params[0]), nc_scode_bytes(vm, params + 1, length), (size_t)length, 0));
}

Cell inet_TcpSocket_close(NATIVE_PARAMETERS) { return close_socket(vm, params[0]); }

Cell inet_TcpServerSocket_bind(NATIVE_PARAMETERS) {
    const int descriptor = is_closed(vm, params[0]) ? new_descriptor(SOCK_STREAM) : -1;
    const int yes = 1;
    if (descriptor >= 0 && (setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
                            !bind_to(descriptor, params[1].ival) || listen(descriptor, BACKLOG) != 0)) {
        close(descriptor);
        return falseCell;
    }
    return adopt(params[0].aval, descriptor);
}

Cell inet_TcpServerSocket_accept(NATIVE_PARAMETERS) {
    void *accepted = nc_scode_object(vm, params[1]);
    return adopt(accepted, accept4(descriptor_of(vm, params[0]), NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC));
}

Cell inet_TcpServerSocket_close(NATIVE_PARAMETERS) {
    return is_closed(vm, params[0]) ? nullCell : close_socket(vm, params[0]);
}

Cell inet_UdpSocket_maxPacketSize(NATIVE_PARAMETERS) { return number(PACKET_SIZE); }
Cell inet_UdpSocket_idealPacketSize(NATIVE_PARAMETERS) { return number(PACKET_SIZE); }

Cell inet_UdpSocket_open(NATIVE_PARAMETERS) {
    return is_closed(vm, params[0]) ? adopt(params[0].aval, new_descriptor(SOCK_DGRAM)) : falseCell;
}

Cell inet_UdpSocket_bind(NATIVE_PARAMETERS) {
    return is_closed(vm, params[0])
               ? falseCell
               : report(bind_to(descriptor_of(vm, params[0]), params[1].ival), "bind a UDP socket");
}

Cell inet_UdpSocket_join(NATIVE_PARAMETERS) {
    const struct ip_mreq group = {.imr_multiaddr.s_addr = inet_addr(discovery_group)};
    if (is_closed(vm, params[0]))
        return falseCell;
    return report(setsockopt(descriptor_of(vm, params[0]), IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof group) == 0,
                  "join the multicast group for discovery");
}

/* Null if the datagram has no usable buffer. */
static uint8_t *bytes_of(void *datagram) {
    uint8_t *bytes = datagram && getInt(datagram, DATAGRAM_LENGTH) >= 0 ? getRef(datagram, DATAGRAM_BYTES) : NULL;
    return bytes ? bytes + getInt(datagram, DATAGRAM_OFFSET) : NULL;
}

Cell inet_UdpSocket_send(NATIVE_PARAMETERS) {
    void *datagram = params[1].aval;
    const uint8_t *bytes = bytes_of(datagram);
    if (is_closed(vm, params[0]) || !bytes || !getRef(datagram, DATAGRAM_ADDRESS))
        return falseCell;
    const struct sockaddr_in peer = endpoint(getRef(datagram, DATAGRAM_ADDRESS), getInt(datagram, DATAGRAM_PORT));
    const ssize_t sent = sendto(descriptor_of(vm, params[0]), bytes, (size_t)getInt(datagram, DATAGRAM_LENGTH), 0,
                                (const struct sockaddr *)&peer, sizeof peer);
    return report(sent >= 0, "send a datagram");
}

Cell inet_UdpSocket_receive(NATIVE_PARAMETERS) {
    void *datagram = params[1].aval;
    uint8_t *bytes = bytes_of(datagram);
    if (is_closed(vm, params[0]) || !bytes)
        return falseCell;
    struct sockaddr_in peer = {0};
    socklen_t size = sizeof peer;
    const ssize_t length = recvfrom(descriptor_of(vm, params[0]), bytes, (size_t)getInt(datagram, DATAGRAM_LENGTH), 0,
                                    (struct sockaddr *)&peer, &size);
    uint8_t *sender = length < 0 ? NULL : getInline(params[0].aval, SENDER);
    if (sender) {
        memcpy(sender, ipv4_prefix, sizeof ipv4_prefix);
        memcpy(sender + sizeof ipv4_prefix, &peer.sin_addr, sizeof peer.sin_addr);
    }
    setRef(datagram, DATAGRAM_ADDRESS, sender);
    setInt(datagram, DATAGRAM_PORT, sender ? ntohs(peer.sin_port) : -1);
    setInt(datagram, DATAGRAM_LENGTH, sender ? (int32_t)length : 0);
    return number(sender != NULL);
}

Cell inet_UdpSocket_close(NATIVE_PARAMETERS) {
    return is_closed(vm, params[0]) ? nullCell : close_socket(vm, params[0]);
}
