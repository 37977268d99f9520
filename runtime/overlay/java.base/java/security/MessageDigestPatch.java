package java.security;

import java.util.Objects;
import nanocoat.internal.*;
import sun.security.provider.*;

/** A program that has no other use for the providers gets the digests of the provider SUN directly. */
@Patch(MessageDigest.class)
final class MessageDigestPatch {
    private Provider provider;

    @Original("getInstance")
    private static native MessageDigest fromProviders(String algorithm) throws NoSuchAlgorithmException;

    @Replace
    public static MessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        if (SecurityProviders.areUsed()) return fromProviders(algorithm);
        MessageDigestSpi digest = builtIn(Objects.requireNonNull(algorithm, "null algorithm name"));
        return (MessageDigest) (Object) new DelegatePatch(digest, algorithm, null);
    }

    @Add
    private static MessageDigestSpi builtIn(String algorithm) throws NoSuchAlgorithmException {
        // String.toUpperCase would bring in the rules of every language.
        StringBuilder capitals = new StringBuilder();
        for (char c : algorithm.toCharArray()) capitals.append(c >= 'a' && c <= 'z' ? (char) (c - 'a' + 'A') : c);
        String name = capitals.toString();
        Object digest = switch (name) {
            case "MD2" -> new MD2();
            case "MD5" -> new MD5();
            case "SHA", "SHA1", "SHA-1" -> new SHA();
            case "SHA224", "SHA-224" -> new Sha224Patch();
            case "SHA256", "SHA-256" -> new Sha256Patch();
            case "SHA384", "SHA-384" -> new Sha384Patch();
            case "SHA512", "SHA-512" -> new Sha512Patch();
            case "SHA512/224", "SHA-512/224" -> new Sha512To224Patch();
            case "SHA512/256", "SHA-512/256" -> new Sha512To256Patch();
            case "SHA3-224" -> new Keccak224Patch();
            case "SHA3-256" -> new Keccak256Patch();
            case "SHA3-384" -> new Keccak384Patch();
            case "SHA3-512" -> new Keccak512Patch();
            default -> null;
        };
        if (digest != null) return (MessageDigestSpi) digest;
        // Only the providers know object identifiers, and the digests that some updates of the JDK add.
        if (name.contains(".") || name.startsWith("SHAKE")) throw SecurityProviders.leftOut("the digest " + algorithm);
        throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
    }

    @Replace
    @Enables(SecurityProviders.FEATURE)
    public Provider getProvider() {
        return provider;
    }

    @Replace
    private String getProviderName() {
        if (provider != null) return provider.getName();
        return (Object) this instanceof DelegatePatch ? "SUN" : "(no provider)";
    }

    @Patch(name = "java/security/MessageDigest$Delegate$CloneableDelegate")
    static final class DelegatePatch {
        DelegatePatch(MessageDigestSpi digest, String algorithm, Provider provider) {}
    }

    @Patch(name = "sun/security/provider/SHA2$SHA224") static final class Sha224Patch {}
    @Patch(name = "sun/security/provider/SHA2$SHA256") static final class Sha256Patch {}
    @Patch(name = "sun/security/provider/SHA5$SHA384") static final class Sha384Patch {}
    @Patch(name = "sun/security/provider/SHA5$SHA512") static final class Sha512Patch {}
    @Patch(name = "sun/security/provider/SHA5$SHA512_224") static final class Sha512To224Patch {}
    @Patch(name = "sun/security/provider/SHA5$SHA512_256") static final class Sha512To256Patch {}
    @Patch(name = "sun/security/provider/SHA3$SHA224") static final class Keccak224Patch {}
    @Patch(name = "sun/security/provider/SHA3$SHA256") static final class Keccak256Patch {}
    @Patch(name = "sun/security/provider/SHA3$SHA384") static final class Keccak384Patch {}
    @Patch(name = "sun/security/provider/SHA3$SHA512") static final class Keccak512Patch {}
}
