import java.io.File;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** A handshake on the loopback address, with a key that is made for it. */
public class Tls {
    public static void main(String[] args) throws Exception {
        File file = Files.createTempDirectory(Path.of("."), "keys").resolve("store").toFile();
        new ProcessBuilder("keytool", "-genkeypair", "-keystore", file.getPath(), "-storepass", "password",
                "-keyalg", "EC", "-dname", "CN=test").start().waitFor();
        KeyStore store = KeyStore.getInstance(file, "password".toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, "password".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        InetAddress here = InetAddress.getLoopbackAddress();
        try (var server = context.getServerSocketFactory().createServerSocket(0, 1, here);
                var client = (SSLSocket) context.getSocketFactory().createSocket(here, server.getLocalPort());
                var served = (SSLSocket) server.accept()) {
            CompletableFuture<?> handshake = CompletableFuture.supplyAsync(served::getSession);
            client.getOutputStream().write(42);
            handshake.get();
            System.out.println(served.getInputStream().read() + " " + client.getSession().getProtocol() + " "
                    + client.getSession().getPeerPrincipal());
            served.shutdownOutput();
        }
        System.out.println(SSLContext.getDefault().getProtocol());
    }
}
