package nanocoat.internal;

import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;

/** Sockets. runtime/include/nanocoat/posix/sockets.h documents the functions. */
public final class PosixSockets {
    public static final int AF_UNSPEC = 0, AF_UNIX = 1, AF_INET = 2, AF_INET6 = 10, SOCK_STREAM = 1, SOCK_DGRAM = 2;
    public static final int SOL_SOCKET = 1, SO_REUSEADDR = 2, SO_ERROR = 4, SO_SNDBUF = 7, SO_RCVBUF = 8;
    public static final int SO_LINGER = 13, SO_INCOMING_NAPI_ID = 56;
    public static final int IPPROTO_IP = 0, IPPROTO_TCP = 6, IPPROTO_IPV6 = 41, MSG_OOB = 1, MSG_DONTWAIT = 0x40;
    public static final int EPROTO = 71, EAFNOSUPPORT = 97, EADDRINUSE = 98, EADDRNOTAVAIL = 99, ECONNABORTED = 103;
    public static final int ECONNRESET = 104, ENOTCONN = 107, ETIMEDOUT = 110, ECONNREFUSED = 111, EHOSTUNREACH = 113;
    public static final int EINPROGRESS = 115;

    private PosixSockets() {}

    @Native("nc_socket_open")
    public static native long open(int family, int type);
    @Native("nc_socket_open_pair")
    public static native long openPair(long descriptors);
    @Native("nc_socket_bind")
    public static native long bind(int socket, long address, int size);
    @Native("nc_socket_listen")
    public static native long listen(int socket, int backlog);
    @Native("nc_socket_connect")
    public static native long connect(int socket, long address, int size);
    @Native("nc_socket_accept")
    public static native long accept(int socket, long peer, int size);
    @Native("nc_socket_shut_down")
    public static native long shutDown(int socket, int direction);
    @Native("nc_socket_address")
    public static native long address(int socket, boolean ofPeer, long address, int size);
    @Native("nc_socket_send")
    public static native long send(int socket, long buffer, int size, int flags, long peer, int peerSize);
    @Native("nc_socket_receive")
    public static native long receive(int socket, long buffer, int size, int flags, long peer, int peerSize);
    @Native("nc_socket_credentials_option")
    public static native int credentialsOption();
    @Native("nc_socket_get_option")
    public static native long getOption(int socket, int level, int option, long value, int size);
    @Native("nc_socket_set_option")
    public static native long setOption(int socket, int level, int option, long value, int size);

    /** Throws the kind of SocketException that fits a negated errno. */
    public static long check(long result) throws SocketException {
        if (result >= 0) return result;
        String message = Posix.describe(result);
        throw switch ((int) -result) {
            case ECONNREFUSED, ETIMEDOUT, ENOTCONN -> new ConnectException(message);
            case EHOSTUNREACH -> new NoRouteToHostException(message);
            case EADDRINUSE, EADDRNOTAVAIL, Posix.EACCES -> new BindException(message);
            default -> new SocketException(message);
        };
    }

    /** For an option that is a structure of that many ints. */
    public static int[] getInts(int socket, int level, int option, int count) throws SocketException {
        int[] values = new int[count];
        long result = getOption(socket, level, option, Posix.address(values), count * Integer.BYTES);
        if (result < 0) throw new SocketException(Posix.describe(result));
        return values;
    }

    public static int getInt(int socket, int level, int option) throws SocketException {
        return getInts(socket, level, option, 1)[0];
    }

    public static void setInts(int socket, int level, int option, int... values) throws SocketException {
        long result = setOption(socket, level, option, Posix.address(values), values.length * Integer.BYTES);
        if (result < 0) throw new SocketException(Posix.describe(result));
    }
}
