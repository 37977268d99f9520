package nanocoat.internal;

/** Whether the program has the JDK's list of security providers, which is large. */
public final class SecurityProviders {
    public static final String FEATURE = "security providers";

    private SecurityProviders() {}

    @Fact(FEATURE)
    public static native boolean areUsed();
}
