package nanocoat.internal;

/** Whether the program has the JDK's list of security providers, which is large. */
public final class SecurityProviders {
    public static final String FEATURE = "security providers";

    private SecurityProviders() {}

    @Fact(FEATURE)
    private static native boolean areReached();

    @Fact("keep java.security.Provider")
    private static native boolean areKept();

    public static boolean areUsed() {
        return areReached() || areKept();
    }

    public static LeftOutError leftOut(String what) {
        return LeftOutError.needs(what, "--keep java.security.Provider");
    }
}
