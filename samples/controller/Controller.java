import java.io.IOException;

/**
 * A thermostat. One thread takes readings, a byte each from System.in, and another switches the heater by a line on
 * System.out. Between bursts both are idle for long enough that the device can hibernate.
 */
public final class Controller {
    private static final int BURSTS = 3, READINGS_PER_BURST = 3;
    private static final long MILLIS_BETWEEN_READINGS = 20, MILLIS_BETWEEN_BURSTS = 300;
    private static final int TOO_COLD = 18, TOO_WARM = 22;
    private static final int EMPTY = -2, END = -1;

    private int mailbox = EMPTY;

    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    private Controller() {}

    public static void main(String[] arguments) {
        Controller controller = new Controller();
        start("sensor", controller::measure);
        start("regulator", controller::regulate);
    }

    private static void start(String name, Job job) {
        new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException failure) {
                throw new IllegalStateException(failure);
            }
        }, name).start();
    }

    private synchronized void post(int reading) throws InterruptedException {
        while (mailbox != EMPTY) wait();
        mailbox = reading;
        notifyAll();
    }

    private synchronized int take() throws InterruptedException {
        while (mailbox == EMPTY) wait();
        int reading = mailbox;
        mailbox = EMPTY;
        notifyAll();
        return reading;
    }

    private void measure() throws IOException, InterruptedException {
        for (int burst = 0; burst < BURSTS; burst++) {
            if (burst > 0) Thread.sleep(MILLIS_BETWEEN_BURSTS);
            for (int i = 0; i < READINGS_PER_BURST; i++) {
                post(System.in.read());
                Thread.sleep(MILLIS_BETWEEN_READINGS);
            }
        }
        post(END);
    }

    private void regulate() throws InterruptedException {
        boolean isHeating = false;
        for (int degrees; (degrees = take()) != END; ) {
            isHeating = degrees <= TOO_COLD || (isHeating && degrees < TOO_WARM);
            System.out.println((isHeating ? "+" : "-") + " at " + degrees + " degrees");
        }
    }
}
