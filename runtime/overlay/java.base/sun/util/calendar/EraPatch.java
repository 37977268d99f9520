package sun.util.calendar;

import nanocoat.internal.Add;
import nanocoat.internal.Fact;
import nanocoat.internal.Original;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;
import nanocoat.internal.Settings;

@Patch(LocalGregorianCalendar.class)
final class EraPatch {
    @Add private static final String KEY = "jdk.calendar.japanese.supplemental.era";

    @Add
    @Fact("setting " + KEY)
    private static native boolean mayHaveOwnEra();

    @Original("parseEraEntry")
    private static native Era parseOwnEra(String entry);

    /** Every calendar can reach this, and it uses regular expressions. */
    @Replace
    private static Era parseEraEntry(String entry) {
        if (mayHaveOwnEra()) return parseOwnEra(entry);
        throw Settings.leftOut(KEY);
    }
}
