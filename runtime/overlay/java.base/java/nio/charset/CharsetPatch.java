package java.nio.charset;

import java.util.SortedMap;
import nanocoat.internal.*;

/** A program that names only the standard charsets has only those. The merger looks at what reaches lookup. */
@Patch(Charset.class)
final class CharsetPatch {
    @Original("defaultCharset")
    private static native Charset charsetFromProperty();

    @Replace
    public static Charset defaultCharset() {
        return Text.hasOwnEncoding() ? charsetFromProperty() : sun.nio.cs.UTF_8.INSTANCE;
    }

    @Add
    @Fact("charsets")
    private static native boolean hasOthers();

    @Add
    @Fact("extended charsets")
    private static native boolean hasExtended();

    @Original("lookup")
    private static native Charset lookUpInProviders(String name);

    @Replace
    private static Charset lookup(String name) {
        if (name == null) throw new IllegalArgumentException("Null charset name");
        if (name.equalsIgnoreCase("UTF-8") || name.equalsIgnoreCase("UTF8")) return StandardCharsets.UTF_8;
        if (name.equalsIgnoreCase("ISO-8859-1")) return StandardCharsets.ISO_8859_1;
        if (name.equalsIgnoreCase("US-ASCII") || name.equalsIgnoreCase("ASCII")) return StandardCharsets.US_ASCII;
        if (name.equalsIgnoreCase("UTF-16")) return StandardCharsets.UTF_16;
        if (name.equalsIgnoreCase("UTF-16BE")) return StandardCharsets.UTF_16BE;
        if (name.equalsIgnoreCase("UTF-16LE")) return StandardCharsets.UTF_16LE;
        if (hasExtended()) keepExtended();
        return hasOthers() ? lookUpInProviders(name) : null;
    }

    @Add
    @Keep("sun.nio.cs.ext.*#<init>")
    private static void keepExtended() {}

    @Keep("sun.nio.cs.ext.*#<init>")
    public static native SortedMap<String, Charset> availableCharsets();

    @Patch(sun.nio.cs.StandardCharsets.class)
    static final class ProviderPatch {
        @Keep("sun.nio.cs.*#<init>")
        private native Charset lookup(String name);
    }
}
