import java.nio.charset.Charset;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.Random;
import java.util.ResourceBundle;

/** Formats, hexadecimal floating point, case mapping, charsets, locales and bundles. */
public class Texts {
    static void formats() {
        String[] formats = {"%5d|%-5d|%05d|%,d", "%2$x %1$o %<+d", "%", "%-", "%.d", "%5.2d", "%q", "%0$d", "%1$", "%t",
                "%tq", "%-5%%n", "%#s", "%10.2s|%S|%b", "%1$tY", "%(d %c"};
        for (String format : formats) {
            try {
                System.out.println(String.format(format, 86_400_000L * 400, 65, -3, 1234567));
            } catch (IllegalFormatException e) {
                System.out.println(format + ": " + e);
            }
        }
        System.out.printf("%.2f %e %a %,.1f %g%n", 0.125, 12345.678, 1.5, 1e7, 0.0001234);
    }

    static void hexadecimal() {
        Random random = new Random(1);
        long digest = 0;
        for (int i = 0; i < 20_000; i++) {
            double value = Double.longBitsToDouble(random.nextLong() >> (i % 4 == 0 ? 12 : 0) << i % 60 * (i % 2));
            String text = "0x" + Long.toHexString(random.nextLong() << random.nextInt(64)) + "."
                    + Long.toHexString(random.nextLong() >>> random.nextInt(64)) + "p"
                    + (random.nextInt(2400) - 1250) / (1 + i % 7);
            digest = digest * 31 + Double.toHexString(value).hashCode()
                    + Double.doubleToLongBits(Double.parseDouble(text)) + Float.floatToIntBits(Float.parseFloat(text));
        }
        System.out.println(digest + " " + Double.toHexString(-0.0) + " " + Float.toHexString(Float.MIN_VALUE));
        for (String text : new String[] {
                     "-0x.8p1f", "0X1.P-1075", "0x1.8p-1075", "0x1p99999999999", "-0x0p0", "0x.p1", "0x1", "0x1p"}) {
            try {
                System.out.println(Double.parseDouble(text));
            } catch (NumberFormatException e) {
                System.out.println(e);
            }
        }
    }

    public static void main(String[] args) {
        formats();
        hexadecimal();
        System.out.println("ΟΔΟΣ ΑΣ-Α Α'Σ Σ ΑΣ. Α1Σ ΣΑΣΑ".toLowerCase() + " "
                + "straße".toUpperCase() + " "
                + "TITLE İ".toLowerCase(Locale.forLanguageTag("tr")));
        for (String name : new String[] {"utf8", "latin1", "windows-1252", "Shift_JIS", "UTF-16"}) {
            System.out.println(Charset.forName(name) + " " + Arrays.toString("é€東".getBytes(Charset.forName(name))));
        }
        System.out.println(Charset.isSupported("no-such-charset"));
        for (Locale locale : new Locale[] {Locale.US, Locale.GERMANY, Locale.forLanguageTag("fr-CH")}) {
            ResourceBundle texts = ResourceBundle.getBundle("texts.Messages", locale);
            System.out.println(String.format(locale, "%,.2f ", 1234.5)
                    + NumberFormat.getCurrencyInstance(locale).format(9.5) + " "
                    + DateTimeFormatter.ofPattern("EEEE d MMMM", locale).format(LocalDate.of(2020, 3, 1)) + " "
                    + MessageFormat.format(texts.getString("greeting"), 1000) + " " + texts.getString("farewell"));
        }
    }
}
