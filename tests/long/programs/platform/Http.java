import com.sun.net.httpserver.HttpServer;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Both of the JDK's clients, against its server on the loopback address. */
public class Http {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/echo", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(201, 0);
            exchange.getResponseBody().write((exchange.getRequestMethod() + " " + new String(body)).getBytes());
            exchange.close();
        });
        server.start();
        try {
            URI echo = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/echo");
            System.out.println(new String(echo.toURL().openStream().readAllBytes()));
            System.out.println(
                    ((HttpURLConnection) echo.resolve("/absent").toURL().openConnection()).getResponseCode());
            HttpResponse<String> response = HttpClient.newHttpClient().send(
                    HttpRequest.newBuilder(echo).POST(HttpRequest.BodyPublishers.ofString("ping")).build(),
                    HttpResponse.BodyHandlers.ofString());
            System.out.println(response.statusCode() + " " + response.body());
        } finally {
            server.stop(0);
        }
    }
}
