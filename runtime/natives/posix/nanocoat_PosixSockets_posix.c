/* Sockets. */
#include "calls.h"

#include <nanocoat/posix/sockets.h>

#include <sys/socket.h>

nc_long nc_socket_open(nc_int family, nc_int type) { return nc_or_errno(socket(family, type | SOCK_CLOEXEC, 0)); }

nc_long nc_socket_open_pair(nc_long descriptors) {
    return nc_or_errno(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, nc_pointer(descriptors)));
}

nc_long nc_socket_bind(nc_int socket, nc_long address, nc_int size) {
    return nc_or_errno(bind(socket, (const struct sockaddr *)nc_pointer(address), (socklen_t)size));
}

nc_long nc_socket_listen(nc_int socket, nc_int backlog) { return nc_or_errno(listen(socket, backlog)); }

nc_long nc_socket_connect(nc_int socket, nc_pinned_address address, nc_int size) {
    NC_RETURN_INTERRUPTIBLE(connect(socket, (const struct sockaddr *)nc_pointer(address), (socklen_t)size));
}

nc_long nc_socket_accept(nc_int socket, nc_pinned_address peer, nc_int size) {
    socklen_t length = (socklen_t)size;
    NC_RETURN_INTERRUPTIBLE(accept4(socket, (struct sockaddr *)nc_pointer(peer), &length, SOCK_CLOEXEC));
}

nc_long nc_socket_shut_down(nc_int socket, nc_int direction) { return nc_or_errno(shutdown(socket, direction)); }

nc_long nc_socket_address(nc_int socket, nc_int of_peer, nc_long address, nc_int size) {
    socklen_t length = (socklen_t)size;
    struct sockaddr *found = nc_pointer(address);
    return nc_or_errno(of_peer ? getpeername(socket, found, &length) : getsockname(socket, found, &length));
}

nc_long nc_socket_send(nc_int socket, nc_pinned_address buffer, nc_int size, nc_int flags, nc_pinned_address peer,
                       nc_int peer_size) {
    NC_RETURN_INTERRUPTIBLE(sendto(socket, nc_pointer(buffer), (size_t)size, flags,
                                   (const struct sockaddr *)nc_pointer(peer), (socklen_t)peer_size));
}

nc_long nc_socket_receive(nc_int socket, nc_pinned_address buffer, nc_int size, nc_int flags, nc_pinned_address peer,
                          nc_int peer_size) {
    socklen_t length = (socklen_t)peer_size;
    NC_RETURN_INTERRUPTIBLE(recvfrom(socket, nc_pointer(buffer), (size_t)size, flags,
                                     (struct sockaddr *)nc_pointer(peer), peer ? &length : NULL));
}

nc_int nc_socket_credentials_option(void) { return SO_PEERCRED; }

nc_long nc_socket_get_option(nc_int socket, nc_int level, nc_int option, nc_long value, nc_int size) {
    socklen_t length = (socklen_t)size;
    return nc_or_errno(getsockopt(socket, level, option, nc_pointer(value), &length));
}

nc_long nc_socket_set_option(nc_int socket, nc_int level, nc_int option, nc_long value, nc_int size) {
    return nc_or_errno(setsockopt(socket, level, option, nc_pointer(value), (socklen_t)size));
}
