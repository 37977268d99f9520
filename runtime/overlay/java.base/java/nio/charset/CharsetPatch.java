package java.nio.charset;

import nanocoat.internal.*;

@Patch(Charset.class)
final class CharsetPatch {
    @Original("defaultCharset")
    private static native Charset charsetFromProperty();

    @Replace
    public static Charset defaultCharset() {
        return Text.hasOwnEncoding() ? charsetFromProperty() : sun.nio.cs.UTF_8.INSTANCE;
    }

    @Patch(sun.nio.cs.StandardCharsets.class)
    static final class ProviderPatch {
        @Original("lookup")
        private native Charset lookUpKept(String name);

        @Replace
        @Keep("sun.nio.cs.*#<init>")
        private Charset lookup(String name) {
            return lookUpKept(name);
        }
    }
}
