package java.security;

import nanocoat.internal.*;

/** Hands the blocks of digests and ciphers to the CPU's own instructions. */
final class CryptoIntrinsics {
    private CryptoIntrinsics() {}

    @Patch(sun.security.provider.SHA.class)
    static final class Sha1BlockPatch {
        private int[] state;

        @Original("implCompress0")
        private native void compressInJava(byte[] bytes, int index);

        @Replace
        private void implCompress0(byte[] bytes, int index) {
            if (!Bulk.isOn() || !Crypto.sha1(state, bytes, index)) compressInJava(bytes, index);
        }
    }

    @Patch(name = "sun/security/provider/SHA2")
    static final class Sha256BlockPatch {
        private static int[] ROUND_CONSTS;
        private int[] state;

        @Original("implCompress0")
        private native void compressInJava(byte[] bytes, int index);

        @Replace
        private void implCompress0(byte[] bytes, int index) {
            if (!Bulk.isOn() || !Crypto.sha256(state, ROUND_CONSTS, bytes, index)) compressInJava(bytes, index);
        }
    }

    @Patch(name = "com/sun/crypto/provider/AESCrypt")
    static final class AesBlockPatch {
        private int[] K;

        @Original("implEncryptBlock")
        private native void encryptInJava(byte[] from, int fromIndex, byte[] to, int toIndex);

        @Replace
        private void implEncryptBlock(byte[] from, int fromIndex, byte[] to, int toIndex) {
            if (!Bulk.isOn() || !Crypto.aes(false, K, from, fromIndex, to, toIndex)) {
                encryptInJava(from, fromIndex, to, toIndex);
            }
        }

        @Original("implDecryptBlock")
        private native void decryptInJava(byte[] from, int fromIndex, byte[] to, int toIndex);

        @Replace
        private void implDecryptBlock(byte[] from, int fromIndex, byte[] to, int toIndex) {
            if (!Bulk.isOn() || !Crypto.aes(true, K, from, fromIndex, to, toIndex)) {
                decryptInJava(from, fromIndex, to, toIndex);
            }
        }
    }

    @Patch(name = "com/sun/crypto/provider/GHASH")
    static final class GaloisHashPatch {
        @Original("processBlocks")
        private static native void hashInJava(byte[] bytes, int index, int blocks, long[] state, long[] key);

        @Replace
        private static void processBlocks(byte[] bytes, int index, int blocks, long[] state, long[] key) {
            if (!Bulk.isOn() || !Crypto.ghash(state, key, bytes, index, blocks)) {
                hashInJava(bytes, index, blocks, state, key);
            }
        }
    }
}
