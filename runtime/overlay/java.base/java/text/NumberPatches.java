package java.text;

import java.util.Currency;
import java.util.Locale;
import nanocoat.internal.Add;
import nanocoat.internal.Enables;
import nanocoat.internal.Fact;
import nanocoat.internal.Locales;
import nanocoat.internal.Original;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;

/** Keeps the formatting of numbers apart from the names of all currencies, and from dates. */
final class NumberPatches {
    private NumberPatches() {}

    @Patch(DecimalFormatSymbols.class)
    static final class SymbolsPatch {
        private Currency currency;
        private String currencySymbol, intlCurrencySymbol;
        private boolean currencyInitialized;

        @Original("initializeCurrency")
        private native void findCurrency(Locale locale);

        @Replace
        private void initializeCurrency(Locale locale) {
            if (Locales.areNamed()) {
                findCurrency(locale);
            } else if (!currencyInitialized) {
                boolean isUs = Locales.requirePlain(locale).equals(Locale.US);
                currency = Currency.getInstance(intlCurrencySymbol = isUs ? "USD" : "XXX");
                currencySymbol = isUs ? "$" : "\u00a4";
                currencyInitialized = true;
            }
        }
    }

    @Patch(NumberFormat.class)
    static final class FormatPatch {
        @Enables("compact numbers") public static native NumberFormat getCompactNumberInstance();

        @Enables("compact numbers")
        public static native NumberFormat getCompactNumberInstance(Locale locale, NumberFormat.Style style);
    }

    /** All of NumberFormat's factories share one switch, which hides which of them the program calls. */
    @Patch(sun.util.locale.provider.NumberFormatProviderImpl.class)
    static final class ProviderPatch {
        @Add
        @Fact("compact numbers")
        private static native boolean areCompactUsed();

        @Original("getCompactNumberInstance")
        private native NumberFormat compactFormat(Locale locale, NumberFormat.Style style);

        @Replace
        public NumberFormat getCompactNumberInstance(Locale locale, NumberFormat.Style style) {
            return areCompactUsed() ? compactFormat(locale, style) : null;
        }
    }
}
