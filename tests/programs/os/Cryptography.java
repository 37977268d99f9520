import java.security.*;
import java.util.HexFormat;
import javax.crypto.*;
import javax.crypto.spec.*;

/** Digests, MACs, ciphers, signatures and random numbers from the JDK's providers. */
public class Cryptography {
    static final byte[] TEXT = "attack at dawn".getBytes();

    interface Action {
        Object run() throws Exception;
    }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Exception e) {
            outcome = e.toString();
        }
        System.out.println(label + ": " + outcome);
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }

    static byte[] crypt(int mode, byte[] input) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(new byte[32], "AES"), new GCMParameterSpec(128, new byte[12]));
        return cipher.doFinal(input);
    }

    static boolean signs(String keyAlgorithm, String algorithm) throws GeneralSecurityException {
        KeyPair keys = KeyPairGenerator.getInstance(keyAlgorithm).generateKeyPair();
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(keys.getPrivate());
        signature.update(TEXT);
        byte[] signed = signature.sign();
        signature.initVerify(keys.getPublic());
        signature.update(TEXT);
        return signature.verify(signed);
    }

    public static void main(String[] args) {
        show("digest", () -> hex(MessageDigest.getInstance("SHA-256").digest(TEXT)));
        show("provider", () -> MessageDigest.getInstance("MD5").getProvider().getName());
        show("unknown", () -> Cipher.getInstance("none"));
        show("mac", () -> {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(TEXT, "HmacSHA256"));
            return hex(mac.doFinal(TEXT));
        });
        show("encrypt", () -> hex(crypt(Cipher.ENCRYPT_MODE, TEXT)));
        show("decrypt", () -> new String(crypt(Cipher.DECRYPT_MODE, crypt(Cipher.ENCRYPT_MODE, TEXT))));
        show("forged", () -> crypt(Cipher.DECRYPT_MODE, new byte[20]));
        show("key limit", () -> Cipher.getMaxAllowedKeyLength("AES"));
        show("derived", () -> hex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec("secret".toCharArray(), TEXT, 10, 128)).getEncoded()));
        show("RSA", () -> signs("RSA", "SHA256withRSA"));
        show("EC", () -> signs("EC", "SHA256withECDSA"));
        show("EdDSA", () -> signs("Ed25519", "Ed25519"));
        show("random", () -> new SecureRandom().getAlgorithm() + " " + new SecureRandom().generateSeed(4).length);
        show("key store", () -> {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            return store.size();
        });
        show("DRBG", () -> SecureRandom.getInstance("DRBG").nextInt(1));
    }
}
