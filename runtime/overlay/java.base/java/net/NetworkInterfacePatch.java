package java.net;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import nanocoat.internal.*;

/** As on the JVM, only an interface that has an IP address is listed. */
@Patch(NetworkInterface.class)
final class NetworkInterfacePatch {
    /** Of the longs that PosixNetwork.describeBinding fills in. */
    @Add private static final int NEXT = 0, NAME = 1, FLAGS = 2, ADDRESS = 3, MASK = 4, BROADCAST = 5;
    @Add private static final int UP = 1, LOOPBACK = 8, POINT_TO_POINT = 0x10, RUNNING = 0x40, MULTICAST = 0x1000;
    /** The family of a hardware address, and where a sockaddr_ll has its length and its bytes. */
    @Add private static final int AF_PACKET = 17, HARDWARE_LENGTH = 11, HARDWARE_BYTES = 12;

    private String name, displayName;
    private int index;
    private InetAddress[] addrs;
    private InterfaceAddress[] bindings;
    private NetworkInterfacePatch[] childs;
    private NetworkInterfacePatch parent;
    private boolean virtual;
    @Add private int flags;
    @Add private byte[] hardwareAddress;

    @Patch(InterfaceAddress.class)
    static final class BindingPatch {
        InetAddress address;
        Inet4Address broadcast;
        short maskLength;
    }

    @Patch(Inet6Address.class)
    static final class Ipv6AddressPatch {
        ScopePatch holder6;
    }

    @Patch(name = "java/net/Inet6Address$Inet6AddressHolder")
    static final class ScopePatch {
        NetworkInterfacePatch scope_ifname;
        boolean scope_ifname_set;
    }

    @Add
    private static <T> T[] prepend(T first, T[] rest) {
        T[] all = Arrays.copyOf(rest, rest.length + 1);
        System.arraycopy(rest, 0, all, 1, rest.length);
        all[0] = first;
        return all;
    }

    /** Adds one to the list if need be. An alias such as eth0:1 is a child of eth0. */
    @Add
    private static NetworkInterfacePatch named(String name, List<NetworkInterfacePatch> all) {
        for (NetworkInterfacePatch known : all) {
            if (known.name.equals(name)) return known;
        }
        NetworkInterfacePatch added = new NetworkInterfacePatch();
        added.name = added.displayName = name;
        added.index = PosixNetwork.interfaceIndex(Posix.text(name));
        added.addrs = new InetAddress[0];
        added.bindings = new InterfaceAddress[0];
        added.childs = new NetworkInterfacePatch[0];
        added.virtual = name.indexOf(':') > 0;
        if (added.virtual) {
            added.parent = named(name.substring(0, name.indexOf(':')), all);
            added.parent.childs = prepend(added, added.parent.childs);
        }
        all.add(0, added);
        return added;
    }

    @Add
    private void bind(long[] values) throws IOException {
        byte[] number = SocketAddresses.numberAt(values[ADDRESS]);
        BindingPatch binding = new BindingPatch();
        binding.address = number.length == 4 ? new Inet4Address(null, number) : new Inet6Address(null, number, index);
        if ((Object) binding.address instanceof Ipv6AddressPatch scoped) {
            scoped.holder6.scope_ifname = this;
            scoped.holder6.scope_ifname_set = true;
        } else if (values[BROADCAST] != 0) {
            binding.broadcast = new Inet4Address(null, SocketAddresses.numberAt(values[BROADCAST]));
        }
        for (byte part : SocketAddresses.numberAt(values[MASK])) binding.maskLength += Integer.bitCount(part & 0xff);
        addrs = prepend(binding.address, addrs);
        bindings = prepend((InterfaceAddress) (Object) binding, bindings);
        if (virtual) parent.bind(values);
    }

    @Add
    private void absorb(long[] values) throws IOException {
        flags = (int) values[FLAGS];
        int family = values[ADDRESS] == 0 ? PosixSockets.AF_UNSPEC : SocketAddresses.familyAt(values[ADDRESS]);
        if (family == AF_PACKET) {
            int length = Memory.getByte(null, values[ADDRESS] + HARDWARE_LENGTH);
            byte[] bytes = Memory.bytesAt(values[ADDRESS] + HARDWARE_BYTES, length);
            hardwareAddress = Arrays.equals(bytes, new byte[length]) ? null : bytes;
        } else if (family == PosixSockets.AF_INET || (family == PosixSockets.AF_INET6 && SocketAddresses.hasIpv6())) {
            bind(values);
        }
    }

    @Add
    private static List<NetworkInterfacePatch> survey() throws IOException {
        List<NetworkInterfacePatch> all = new ArrayList<>();
        long first = PosixSockets.check(PosixNetwork.listBindings());
        try {
            long[] values = new long[BROADCAST + 1];
            for (long binding = first; binding != 0; binding = values[NEXT]) {
                PosixNetwork.describeBinding(binding, Posix.address(values));
                named(Memory.cString(values[NAME]), all).absorb(values);
            }
        } finally {
            PosixNetwork.freeBindings(first);
        }
        all.removeIf(found -> found.addrs.length == 0);
        return all;
    }

    @Add
    private static NetworkInterfacePatch current(String name) throws IOException {
        NetworkInterfacePatch found = getByName0(name);
        if (found == null) throw new SocketException("No such device");
        return found;
    }

    @Replace
    private static NetworkInterfacePatch[] getAll() throws IOException {
        List<NetworkInterfacePatch> all = survey();
        all.removeIf(found -> found.virtual);
        return all.isEmpty() ? null : all.toArray(new NetworkInterfacePatch[0]);
    }

    @Replace
    private static NetworkInterfacePatch getByName0(String name) throws IOException {
        for (NetworkInterfacePatch found : survey()) {
            if (found.name.equals(name)) return found;
        }
        return null;
    }

    @Replace
    private static NetworkInterfacePatch getByIndex0(int index) throws IOException {
        for (NetworkInterfacePatch found : survey()) {
            if (found.index == index && !found.virtual) return found;
        }
        return null;
    }

    @Replace
    private static NetworkInterfacePatch getByInetAddress0(InetAddress address) throws IOException {
        for (NetworkInterfacePatch found : survey()) {
            if (!found.virtual && Arrays.asList(found.addrs).contains(address)) return found;
        }
        return null;
    }

    @Replace
    private static boolean boundInetAddress0(InetAddress address) throws IOException {
        return getByInetAddress0(address) != null;
    }

    @Replace
    private static boolean isUp0(String name, int index) throws IOException {
        return (current(name).flags & (UP | RUNNING)) == (UP | RUNNING);
    }

    @Replace
    private static boolean isLoopback0(String name, int index) throws IOException {
        return (current(name).flags & LOOPBACK) != 0;
    }

    @Replace
    private static boolean isP2P0(String name, int index) throws IOException {
        return (current(name).flags & POINT_TO_POINT) != 0;
    }

    @Replace
    private static boolean supportsMulticast0(String name, int index) throws IOException {
        return (current(name).flags & MULTICAST) != 0;
    }

    @Replace
    private static byte[] getMacAddr0(byte[] address, String name, int index) throws IOException {
        NetworkInterfacePatch found = current(name);
        return (found.virtual ? found.parent : found).hardwareAddress;
    }

    @Replace
    private static int getMTU0(String name, int index) throws SocketException {
        return (int) PosixSockets.check(PosixNetwork.largestPacket(Posix.text(name)));
    }
}
