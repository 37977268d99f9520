import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.jar.*;

/** TCP, UDP and Unix sockets on this machine, selectors, a watch on a folder, and local URLs. */
public class SocketsAndUrls {
    static final InetAddress HERE = InetAddress.getLoopbackAddress();

    interface Action {
        Object run() throws Exception;
    }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Exception e) {
            outcome = e.toString();
        }
        System.out.println(label + ": " + outcome);
    }

    static void streams() throws Exception {
        ServerSocket server = new ServerSocket(0, 5, HERE);
        show("in use", () -> new ServerSocket(server.getLocalPort(), 5, HERE));
        try (Socket client = new Socket(HERE, server.getLocalPort()); Socket peer = server.accept()) {
            client.setSoLinger(true, 3);
            client.setTcpNoDelay(true);
            client.setOption(jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE, 77);
            show("options", () -> client.getSoLinger() + " " + client.getTcpNoDelay() + " "
                    + client.getOption(jdk.net.ExtendedSocketOptions.TCP_KEEPIDLE));
            client.getOutputStream().write("ping".getBytes());
            client.shutdownOutput();
            show("read", () -> new String(peer.getInputStream().readAllBytes()) + " " + peer.getInetAddress());
            client.setSoTimeout(20);
            show("late", client.getInputStream()::read);
        }
        Thread waiter = new Thread(() -> show("closed while waiting", () -> {
            try {
                return server.accept();
            } catch (SocketException e) {
                return server.isClosed();
            }
        }));
        waiter.start();
        Thread.sleep(50);
        server.close();
        waiter.join();
    }

    static void datagrams() throws IOException {
        try (DatagramSocket from = new DatagramSocket(0, HERE); DatagramSocket to = new DatagramSocket(0, HERE)) {
            from.send(new DatagramPacket("packet".getBytes(), 6, to.getLocalSocketAddress()));
            DatagramPacket packet = new DatagramPacket(new byte[9], 9);
            to.receive(packet);
            show("datagram", () -> packet.getLength() + " " + (packet.getPort() == from.getLocalPort()));
        }
    }

    static void select(ServerSocketChannel server, SocketAddress address) throws IOException {
        try (server;
                Selector selector = Selector.open();
                SocketChannel client = SocketChannel.open(server.bind(address).getLocalAddress());
                SocketChannel peer = server.accept()) {
            peer.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            show("woken", () -> selector.wakeup().select() + " " + peer.read(ByteBuffer.allocate(9)));
            client.write(ByteBuffer.allocate(5));
            show("ready", () -> selector.select() + " " + peer.read(ByteBuffer.allocate(9)));
        }
    }

    static void urls(Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), new Manifest())) {
            out.putNextEntry(new JarEntry("note"));
            out.write("inside".getBytes());
        }
        show("file", () -> jar.toUri().toURL().openStream().read());
        show("jar", () -> new String(new URL("jar:" + jar.toUri() + "!/note").openStream().readAllBytes()));
        show("parsed", () -> new URL(new URL("https://localhost/a/b"), "../c?d").getDefaultPort());
        show("unknown", () -> new URL("none:x"));
    }

    public static void main(String[] args) throws Exception {
        show("name", () -> InetAddress.getByName("localhost"));
        NetworkInterface loopback = NetworkInterface.getByInetAddress(HERE);
        show("interface", () -> loopback + " " + loopback.isLoopback() + " " + loopback.getMTU() + " "
                + loopback.getInterfaceAddresses());
        streams();
        datagrams();
        select(ServerSocketChannel.open(), new InetSocketAddress(HERE, 0));
        Path folder = Files.createTempDirectory("sockets");
        Path socket = folder.resolve("socket");
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            select(ServerSocketChannel.open(StandardProtocolFamily.UNIX), UnixDomainSocketAddress.of(socket));
            show("watched", () -> watcher.take().pollEvents().get(0).context());
        }
        show("refused", () -> SocketChannel.open(UnixDomainSocketAddress.of(socket)));
        urls(folder.resolve("a.jar"));
        for (Path path : new Path[] {socket, folder.resolve("a.jar"), folder}) Files.delete(path);
    }
}
