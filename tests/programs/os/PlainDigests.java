import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.UUID;

/** Digests and random numbers, which need no providers when this is built alone. */
public class PlainDigests {
    public static void main(String[] args) throws CloneNotSupportedException {
        for (String name : new String[] {"md5", "SHA1", "SHA-256", "SHA-512/224", "SHA3-256", "none"}) {
            try {
                MessageDigest digest = MessageDigest.getInstance(name);
                digest.update(name.getBytes());
                System.out.println(digest + HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest()));
            } catch (NoSuchAlgorithmException e) {
                System.out.println(e);
            }
        }
        System.out.println(new SecureRandom() + " " + UUID.randomUUID().equals(UUID.randomUUID()));
        System.out.println(UUID.nameUUIDFromBytes(new byte[1]));
    }
}
