import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** The class library's results, where the overlay takes a shorter way to them. */
public class Cuts {
    private static final Pattern EARLY = Pattern.compile("(a|b)+\\d*?$"), EMPTY = Pattern.compile("");

    public static void main(String[] args) throws Exception {
        for (Instant instant : new Instant[] {Instant.MIN, Instant.MAX, Instant.EPOCH, Instant.ofEpochMilli(-1),
                 Instant.ofEpochSecond(253402300800L, 1000), Instant.ofEpochSecond(-62167219201L),
                 Instant.ofEpochSecond(-62167219200L), Instant.ofEpochSecond(951782460)}) {
            System.out.println(instant);
        }
        for (Locale locale : new Locale[] {Locale.US, Locale.ROOT, Locale.ENGLISH}) {
            System.out.println(new DecimalFormat("¤¤ ¤#,##0.00", new DecimalFormatSymbols(locale)).format(-1234.5));
        }
        System.out.println(new java.util.GregorianCalendar(1500, 1, 29).get(java.util.Calendar.DAY_OF_WEEK));
        try {
            var task = java.util.concurrent.ForkJoinTask.adapt(() -> Integer.parseInt("x"));
            Thread worker = new Thread(task::quietlyInvoke);
            worker.start();
            worker.join();
            task.join();
        } catch (NumberFormatException copy) {
            System.out.println(copy + " " + copy.getCause());
        }
        System.out.println(EARLY.matcher("xab12").replaceAll("[$1]") + EMPTY.matcher("ab").replaceAll("-"));
        System.out.println("α é".replaceAll("\\p{IsGreek}|\\N{LATIN SMALL LETTER E WITH ACUTE}", "_"));
        for (String name : "charset=Shift_JIS charset=cp1047 charset=ISO-2022-KR".split(" ")) {
            Charset charset = Charset.forName(name.substring("charset=".length()));
            System.out.println(charset + " " + HexFormat.of().formatHex("a日".getBytes(charset)));
        }
        System.out.println(Charset.forName("windows-" + (1250 + args.length)));
        System.out.println(String.class.getMethod("getBytes", String.class));
        for (double x : new double[] {1e-300, 0.001, 0.7, 2, 1000, 123456.789, 1e22}) System.out.println(Math.log10(x));
    }
}
