package java.net;

import java.io.FileDescriptor;
import nanocoat.internal.*;

/** Sockets always run on java.nio. The JDK's older implementations, and SDP, would only add to the program. */
final class SocketChoicePatches {
    private SocketChoicePatches() {}

    @Patch(SocketImpl.class)
    static final class StreamPatch {
        @Replace
        private static boolean usePlainSocketImpl() {
            return false;
        }
    }

    @Patch(DatagramSocket.class)
    static final class DatagramPatch {
        @Replace
        private static boolean usePlainDatagramSocketImpl() {
            return false;
        }
    }

    @Patch(sun.net.NetHooks.class)
    static final class HooksPatch {
        static {}

        @Replace
        public static void beforeTcpBind(FileDescriptor socket, InetAddress host, int port) {}

        @Replace
        public static void beforeTcpConnect(FileDescriptor socket, InetAddress host, int port) {}
    }

    @Patch(sun.net.spi.DefaultProxySelector.class)
    static final class ProxiesPatch {
        /** As on a machine without a desktop, there are no settings for java.net.useSystemProxies to find. */
        @Replace
        private static boolean init() {
            return false;
        }
    }
}
