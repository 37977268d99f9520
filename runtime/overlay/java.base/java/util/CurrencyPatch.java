package java.util;

import java.io.DataInputStream;
import java.io.IOException;
import nanocoat.internal.Add;
import nanocoat.internal.Fact;
import nanocoat.internal.Original;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;
import nanocoat.internal.Resources;
import nanocoat.internal.Settings;

/** A file may override the table of currencies. Reading it takes regular expressions, streams and dates. */
@Patch(name = "java/util/Currency$1")
final class CurrencyPatch {
    @Add private static final String KEY = "java.util.currency.data";

    @Add
    @Fact("setting " + KEY)
    private static native boolean mayBeOverridden();

    @Original("run")
    private native Void readWithOverrides();

    @Replace
    public Void run() throws IOException {
        if (mayBeOverridden()) return readWithOverrides();
        if (System.getProperty(KEY) != null) throw Settings.leftOut(KEY);
        var in = new DataInputStream(Resources.open("java/util/currency.data", Resources.Owner.JDK));
        int headerBytes = 12, letters = 26;
        in.skipNBytes(headerBytes);
        Currency.mainTable = TablePatch.readIntArray(in, letters * letters);
        TablePatch.specialCasesList = TablePatch.readSpecialCases(in, in.readInt());
        TablePatch.otherCurrenciesList = TablePatch.readOtherCurrencies(in, in.readInt());
        return null;
    }

    @Patch(Currency.class)
    static final class TablePatch {
        static List<?> specialCasesList, otherCurrenciesList;

        static native int[] readIntArray(DataInputStream in, int count);
        static native List<?> readSpecialCases(DataInputStream in, int count);
        static native List<?> readOtherCurrencies(DataInputStream in, int count);
    }
}
