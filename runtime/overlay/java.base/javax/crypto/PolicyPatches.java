package javax.crypto;

import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import nanocoat.internal.*;

/** The cryptographic policy is the JDK's default, "unlimited", without the files that say so. */
final class PolicyPatches {
    private PolicyPatches() {}

    @Patch(JceSecurity.class)
    static final class SecurityPatch {
        static {}

        @Replace
        static boolean isRestricted() {
            String policy = Security.getProperty("crypto.policy");
            if (policy == null || policy.equals("unlimited")) return false;
            throw LeftOutError.impossible("have the crypto.policy " + policy + ", but only \"unlimited\"");
        }

        /** OpenJDK takes any provider, signed or not. */
        @Replace
        static Exception getVerificationResult(Provider provider) {
            return null;
        }
    }

    @Patch(Cipher.class)
    static final class CipherPatch {
        private static native String[] tokenizeTransformation(String transformation) throws NoSuchAlgorithmException;

        @Replace
        private static CryptoPermission getConfiguredPermission(String transformation) throws NoSuchAlgorithmException {
            // These are called for what they throw.
            tokenizeTransformation(java.util.Objects.requireNonNull(transformation));
            SecurityPatch.isRestricted();
            return CryptoAllPermission.INSTANCE;
        }
    }
}
