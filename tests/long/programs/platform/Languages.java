import java.text.BreakIterator;
import java.text.Collator;
import java.text.DateFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Currency;
import java.util.Date;
import java.util.Locale;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Each kind of locale data, for locales that are named in each way. */
public class Languages {
    private static final Locale EARLY = Locale.ITALY;

    public static void main(String[] args) {
        ZonedDateTime time = ZonedDateTime.of(2021, 7, 4, 15, 6, 7, 0, ZoneId.of("America/New_York"));
        for (Locale locale : Stream.concat(Stream.of(EARLY, new Locale("sv", "SE")),
                Stream.of("ja-JP-u-ca-japanese", "en-IN-x-lvariant-POSIX").map(Locale::forLanguageTag)).toList()) {
            System.out.println(locale + " " + locale.getDisplayName(locale) + " "
                    + Currency.getInstance(locale).getSymbol(locale));
            System.out.println(DateTimeFormatter.ofLocalizedDateTime(FormatStyle.FULL).withLocale(locale).format(time));
            System.out.println(DateFormat.getDateInstance(DateFormat.LONG, locale).format(Date.from(time.toInstant())));
            System.out.println(
                    NumberFormat.getCompactNumberInstance(locale, NumberFormat.Style.LONG).format(12_345_678));
            System.out.println(Stream.of("z", "ä", "a").sorted(Collator.getInstance(locale)).toList());
        }
        BreakIterator sentences = BreakIterator.getSentenceInstance();
        sentences.setText("One. Two?");
        System.out.println(sentences.next() + " " + Normalizer.normalize("é", Normalizer.Form.NFD).length());
        System.out.println(Pattern.compile("[é]", Pattern.CANON_EQ).matcher("e\u0301").matches());
        System.out.println(new Scanner("1.234,5").useLocale(EARLY).nextDouble() + " " + new Locale("iw"));
    }
}
