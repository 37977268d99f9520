package java.time;

import nanocoat.internal.Add;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;

@Patch(Instant.class)
final class InstantPatch {
    /** The calendar repeats every 400 years. */
    @Add private static final long CYCLE_SECONDS = 146_097L * 86_400;

    private long seconds;
    private int nanos;

    /** Whoever has an Instant can reach this, so it must not bring in DateTimeFormatter. */
    @Replace
    public String toString() {
        var time = LocalDateTime.ofEpochSecond(Math.floorMod(seconds, CYCLE_SECONDS), nanos, ZoneOffset.UTC);
        long year = time.getYear() + 400 * Math.floorDiv(seconds, CYCLE_SECONDS);
        String digits = Long.toString(Math.abs(year));
        return (year < 0 ? "-" : year > 9999 ? "+" : "") + "0".repeat(Math.max(4 - digits.length(), 0)) + digits
                + time.toString().substring("1970".length()) + (time.getSecond() == 0 && nanos == 0 ? ":00Z" : "Z");
    }
}
