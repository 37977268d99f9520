package sun.util.locale;

import java.util.Map;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;

/** Lets Locale be initialised at merge time, and parse tags without regular expressions. */
final class LocalePatches {
    private LocalePatches() {}

    @Patch(BaseLocale.class)
    @SuppressWarnings("overrides")
    static final class BasePatch {
        public static BaseLocale[] constantBaseLocales;
        private String language, script, region, variant;

        static {
            // In the order of BaseLocale's numbers for them.
            String[] tags = {"en", "fr", "de", "it", "ja", "ko", "zh", "zhCN", "zhTW", "frFR", "deDE", "itIT", "jaJP",
                "koKR", "enGB", "enUS", "enCA", "frCA"};
            constantBaseLocales = new BaseLocale[tags.length + 1];
            for (int i = 0; i < tags.length; i++) {
                String tag = tags[i];
                constantBaseLocales[i] = createInstance(tag.substring(0, 2).intern(), tag.substring(2).intern());
            }
            constantBaseLocales[BaseLocale.ROOT] = createInstance("", "");
        }

        private static native BaseLocale createInstance(String language, String region);

        /** Without the original's cache, which the merger could not write. */
        @Replace
        public int hashCode() {
            return ((language.hashCode() * 31 + script.hashCode()) * 31 + region.hashCode()) * 31 + variant.hashCode();
        }

        @Replace
        public static String convertOldISOCodes(String language) {
            int at = language.length() == 2 ? "he iw id in yi ji ".indexOf(language + " ") : -1;
            if (at < 0) return language;
            String[] codes = {"he", "iw", "id", "in", "yi", "ji"};
            return codes[at / 6 * 2 + (Boolean.getBoolean("java.locale.useOldISOCodes") ? 1 : 0)];
        }
    }

    @Patch(InternalLocaleBuilder.class)
    static final class BuilderPatch {
        private String language, script, region, variant;
        private Map<InternalLocaleBuilder.CaseInsensitiveChar, String> extensions;

        /** What follows "lvariant" in the private-use extension is more of the variant. */
        @Replace
        public BaseLocale getBaseLocale() {
            String privateUse =
                    extensions == null ? null : extensions.get(new InternalLocaleBuilder.CaseInsensitiveChar('x'));
            String marker = "-" + LanguageTag.PRIVUSE_VARIANT_PREFIX + "-";
            int at = privateUse == null ? -1 : LocaleUtils.toLowerString("-" + privateUse).indexOf(marker);
            String more = at < 0 ? "" : privateUse.substring(at + marker.length() - 1).replace('-', '_');
            String joint = variant.isEmpty() || more.isEmpty() ? "" : "_";
            return BaseLocale.getInstance(language, script, region, variant + joint + more);
        }
    }
}
