import java.util.Locale;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.Period;
import org.joda.time.chrono.IslamicChronology;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.PeriodFormat;

/** Converts and formats dates, with time zones that are resources of the JAR. */
public class Main {
    public static void main(String[] args) {
        DateTime start = DateTime.parse("2021-03-27T23:30:00Z");
        for (String zone : new String[] {"Europe/Paris", "Asia/Kathmandu", "America/Sao_Paulo"}) {
            DateTime local = start.withZone(DateTimeZone.forID(zone)).plusDays(1);
            System.out.println(DateTimeFormat.fullDateTime().withLocale(Locale.FRANCE).print(local));
        }
        System.out.println(start.withChronology(IslamicChronology.getInstanceUTC()));
        System.out.println(PeriodFormat.wordBased(Locale.GERMAN).print(new Period(start, start.plusHours(1000))));
    }
}
