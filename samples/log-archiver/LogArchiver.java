import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** Compresses a made-up sensor log with XZ for Java, and checks that it comes back whole. */
public final class LogArchiver {
    private LogArchiver() {}

    public static void main(String[] args) throws IOException {
        int readings = args.length > 0 ? Integer.parseInt(args[0]) : 10_000;
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < readings; i++) {
            text.append("sensor ").append(i % 8).append(" reads ").append(i * i % 97).append('\n');
        }
        byte[] log = text.toString().getBytes(StandardCharsets.UTF_8);

        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (OutputStream out = new XZOutputStream(archive, new LZMA2Options(1))) {
            out.write(log);
        }
        try (InputStream in = new XZInputStream(new ByteArrayInputStream(archive.toByteArray()))) {
            System.out.println(log.length + " bytes of log became " + archive.size() + " bytes of xz");
            System.out.println("restored whole: " + Arrays.equals(log, in.readAllBytes()));
        }
    }
}
