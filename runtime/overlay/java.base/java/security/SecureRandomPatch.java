package java.security;

import nanocoat.internal.*;

/** Temporary files and UUIDs need a SecureRandom. Unless the program has the providers anyway, it asks the kernel. */
@Patch(SecureRandom.class)
final class SecureRandomPatch {
    private SecureRandomSpi secureRandomSpi;
    private String algorithm;
    private Provider provider;

    @Original("getDefaultPRNG")
    private native void chooseFromProviders(boolean hasSeed, byte[] seed);

    /** As with NativePRNG, a seed does not make the numbers repeatable. */
    @Replace
    private void getDefaultPRNG(boolean hasSeed, byte[] seed) {
        if (SecurityProviders.areUsed()) {
            chooseFromProviders(hasSeed, seed);
        } else {
            secureRandomSpi = new KernelRandom();
            algorithm = "NativePRNG";
        }
    }

    @Replace
    @Enables(SecurityProviders.FEATURE)
    public Provider getProvider() {
        return provider;
    }
}
