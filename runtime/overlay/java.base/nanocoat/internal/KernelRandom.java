package nanocoat.internal;

import java.security.SecureRandomSpi;

/** Random bytes straight from the kernel. */
public final class KernelRandom extends SecureRandomSpi {
    private static final long serialVersionUID = 1;

    /** A seed may only add to the randomness, and the kernel's needs no help. */
    @Override
    protected void engineSetSeed(byte[] seed) {}

    @Override
    protected void engineNextBytes(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            long count = PosixHost.random(Memory.addressOf(bytes, done), bytes.length - done);
            if (count < 0) throw new InternalError("getrandom failed: " + Posix.describe(count));
            done += (int) count;
        }
    }

    @Override
    protected byte[] engineGenerateSeed(int size) {
        byte[] seed = new byte[size];
        engineNextBytes(seed);
        return seed;
    }

    @Override
    public String toString() {
        return "NativePRNG";
    }
}
