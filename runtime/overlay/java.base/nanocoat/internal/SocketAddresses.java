package nanocoat.internal;

import static nanocoat.internal.PosixSockets.*;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.UnknownHostException;

/** Converts to and from sockaddr_in and sockaddr_in6. */
public final class SocketAddresses {
    public static final int IPV4_SIZE = 16, IPV6_SIZE = 28;
    /** Where the fields lie. The family comes first. */
    public static final int PORT = 2, IPV4_ADDRESS = 4, FLOW = 4, IPV6_ADDRESS = 8, SCOPE = 24;

    private SocketAddresses() {}

    private static final class Stack {
        static final boolean HAS_IPV6 = !Boolean.getBoolean("java.net.preferIPv4Stack") && findsIpv6();

        /** The file lists the interfaces that have such an address. */
        private static boolean findsIpv6() {
            byte[] interfaces = PosixFiles.contents("/proc/net/if_inet6");
            long probe = interfaces == null || interfaces.length == 0 ? -1 : open(AF_INET6, SOCK_STREAM);
            return probe >= 0 && PosixFiles.close((int) probe) == 0;
        }
    }

    public static boolean hasIpv6() {
        return Stack.HAS_IPV6;
    }

    /** For a socket of that family. One for IPv6 takes IPv4 addresses too. */
    public static byte[] encode(InetAddress host, int port, boolean isIpv6) throws SocketException {
        byte[] number = host.getAddress();
        if (!isIpv6 && number.length > 4) throw new SocketException("Protocol family unavailable");
        byte[] encoded = new byte[isIpv6 ? IPV6_SIZE : IPV4_SIZE];
        long address = Posix.address(encoded);
        Memory.putShort(null, address, (short) (isIpv6 ? AF_INET6 : AF_INET));
        encoded[PORT] = (byte) (port >> 8);
        encoded[PORT + 1] = (byte) port;
        System.arraycopy(number, 0, encoded, isIpv6 ? SCOPE - number.length : IPV4_ADDRESS, number.length);
        if (host instanceof Inet6Address scoped) Memory.putInt(null, address + SCOPE, scoped.getScopeId());
        else if (isIpv6 && !host.isAnyLocalAddress()) Memory.putShort(null, address + SCOPE - 6, (short) 0xffff);
        return encoded;
    }

    public static int familyAt(long address) {
        return Memory.getShort(null, address);
    }

    public static int portAt(long address) {
        return Platform.bigEndian(Memory.getShort(null, address + PORT)) & 0xffff;
    }

    public static byte[] numberAt(long address) {
        if (familyAt(address) == AF_INET) return Memory.bytesAt(address + IPV4_ADDRESS, 4);
        return Memory.bytesAt(address + IPV6_ADDRESS, 16);
    }

    /** The name may be null. */
    public static InetAddress hostAt(long address, String name) throws UnknownHostException {
        int scope = familyAt(address) == AF_INET6 ? Memory.getInt(null, address + SCOPE) : 0;
        if (scope > 0) return Inet6Address.getByAddress(name, numberAt(address), scope);
        return InetAddress.getByAddress(name, numberAt(address));
    }
}
