import java.net.InetAddress;
import sedona.dasp.DaspSocket;
import sedona.sox.SoxClient;
import sedona.sox.SoxComponent;

/** Logs in to Sedona's platUnix app with Sedona's client, prints a ramp's limit, changes it, and saves. */
public class SoxSession {
    private static final int PORT = 1876;
    private static final int RAMP = 7;

    public static void main(String[] arguments) throws Exception {
        DaspSocket socket = DaspSocket.open(-1, null, DaspSocket.SESSION_QUEUING);
        SoxClient client = new SoxClient(socket, InetAddress.getLoopbackAddress(), PORT, "admin", "");
        client.connect();
        SoxComponent app = client.loadApp();
        SoxComponent ramp = client.load(RAMP);
        System.out.println("limit " + client.readProp(ramp, ramp.slot("max")));
        client.write(ramp, ramp.slot("max"), sedona.Float.make(77));
        client.invoke(app, app.slot("save"), null);
        System.exit(0);
    }
}
