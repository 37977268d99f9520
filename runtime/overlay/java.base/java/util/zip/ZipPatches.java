package java.util.zip;

import nanocoat.internal.*;

/** The natives of java.util.zip, on zlib. */
final class ZipPatches {
    private ZipPatches() {}

    static long checkStarted(long stream) {
        if (stream == Zlib.MEM_ERROR) throw new OutOfMemoryError();
        if (stream == Zlib.STREAM_ERROR) throw new IllegalArgumentException();
        if (stream < 0) throw new InternalError("zlib could not start: " + stream);
        return stream;
    }

    static void useDictionary(boolean deflates, long stream, long bytes, int size) {
        int code = Zlib.setDictionary(deflates, stream, bytes, size);
        if (code != Zlib.OK) throw new IllegalArgumentException(Zlib.message(stream));
    }

    static void restart(boolean deflates, long stream) {
        if (Zlib.reset(deflates, stream) != Zlib.OK) throw new InternalError(Zlib.message(stream));
    }

    /** What a step read and wrote, in 31 bits each, and two flags above them. */
    static long progress(long stream, int inputSize, int outputSize, boolean hasEnded, boolean needsMore) {
        long read = inputSize - Zlib.inputLeft(stream);
        long written = outputSize - Zlib.outputLeft(stream);
        return read | written << 31 | (hasEnded ? 1L << 62 : 0) | (needsMore ? 1L << 63 : 0);
    }

    @Patch(CRC32.class)
    static final class CrcPatch {
        @Replace
        private static int update(int sum, int value) {
            return updateBytes0(sum, new byte[] {(byte) value}, 0, 1);
        }

        @Replace
        private static int updateBytes0(int sum, byte[] bytes, int offset, int size) {
            return Checksums.crc(sum, Memory.addressOf(bytes, offset), size);
        }

        @Replace
        private static int updateByteBuffer0(int sum, long bytes, int offset, int size) {
            return Checksums.crc(sum, bytes + offset, size);
        }
    }

    @Patch(Adler32.class)
    static final class AdlerPatch {
        @Replace
        private static int update(int sum, int value) {
            return updateBytes(sum, new byte[] {(byte) value}, 0, 1);
        }

        @Replace
        private static int updateBytes(int sum, byte[] bytes, int offset, int size) {
            return Checksums.adler(sum, Memory.addressOf(bytes, offset), size);
        }

        @Replace
        private static int updateByteBuffer(int sum, long bytes, int offset, int size) {
            return Checksums.adler(sum, bytes + offset, size);
        }
    }

    @Patch(Inflater.class)
    static final class InflaterPatch {
        private int inputConsumed, outputConsumed;

        @Replace
        private static long init(boolean isRaw) {
            return checkStarted(Zlib.start(false, 0, 0, isRaw));
        }

        @Replace
        private long inflateBytesBytes(long stream, byte[] input, int inputOffset, int inputSize,
                byte[] output, int outputOffset, int outputSize) throws DataFormatException {
            long from = Memory.addressOf(input, inputOffset);
            long to = Memory.addressOf(output, outputOffset);
            return inflateBufferBuffer(stream, from, inputSize, to, outputSize);
        }

        @Replace
        private long inflateBytesBuffer(long stream, byte[] input, int inputOffset, int inputSize,
                long output, int outputSize) throws DataFormatException {
            long from = Memory.addressOf(input, inputOffset);
            return inflateBufferBuffer(stream, from, inputSize, output, outputSize);
        }

        @Replace
        private long inflateBufferBytes(long stream, long input, int inputSize,
                byte[] output, int outputOffset, int outputSize) throws DataFormatException {
            long to = Memory.addressOf(output, outputOffset);
            return inflateBufferBuffer(stream, input, inputSize, to, outputSize);
        }

        @Replace
        private long inflateBufferBuffer(long stream, long input, int inputSize, long output, int outputSize)
                throws DataFormatException {
            int code = Zlib.step(false, stream, input, inputSize, output, outputSize, Zlib.SYNC_FLUSH);
            if (code == Zlib.DATA_ERROR) {
                inputConsumed = inputSize - Zlib.inputLeft(stream);
                outputConsumed = outputSize - Zlib.outputLeft(stream);
                throw new DataFormatException(Zlib.message(stream));
            }
            if (code == Zlib.MEM_ERROR) throw new OutOfMemoryError();
            if (code == Zlib.STREAM_ERROR) throw new InternalError(Zlib.message(stream));
            return progress(stream, inputSize, outputSize, code == Zlib.STREAM_END, code == Zlib.NEED_DICT);
        }

        @Replace
        private static void setDictionary(long stream, byte[] bytes, int offset, int size) {
            useDictionary(false, stream, Memory.addressOf(bytes, offset), size);
        }

        @Replace
        private static void setDictionaryBuffer(long stream, long bytes, int size) {
            useDictionary(false, stream, bytes, size);
        }

        @Replace private static int getAdler(long stream) { return Zlib.adler(stream); }
        @Replace private static void reset(long stream) { restart(false, stream); }
        @Replace private static void end(long stream) { Zlib.end(false, stream); }
    }

    @Patch(Deflater.class)
    static final class DeflaterPatch {
        @Replace
        private static long init(int level, int strategy, boolean isRaw) {
            return checkStarted(Zlib.start(true, level, strategy, isRaw));
        }

        @Replace
        private long deflateBytesBytes(long stream, byte[] input, int inputOffset, int inputSize,
                byte[] output, int outputOffset, int outputSize, int flush, int change) {
            long from = Memory.addressOf(input, inputOffset);
            long to = Memory.addressOf(output, outputOffset);
            return deflateBufferBuffer(stream, from, inputSize, to, outputSize, flush, change);
        }

        @Replace
        private long deflateBytesBuffer(long stream, byte[] input, int inputOffset, int inputSize,
                long output, int outputSize, int flush, int change) {
            long from = Memory.addressOf(input, inputOffset);
            return deflateBufferBuffer(stream, from, inputSize, output, outputSize, flush, change);
        }

        @Replace
        private long deflateBufferBytes(long stream, long input, int inputSize,
                byte[] output, int outputOffset, int outputSize, int flush, int change) {
            long to = Memory.addressOf(output, outputOffset);
            return deflateBufferBuffer(stream, input, inputSize, to, outputSize, flush, change);
        }

        /** A change has its lowest bit set, then two bits of strategy, then the level. */
        @Replace
        private long deflateBufferBuffer(
                long stream, long input, int inputSize, long output, int outputSize, int flush, int change) {
            boolean changes = (change & 1) != 0;
            int code = changes
                    ? Zlib.setLevel(stream, input, inputSize, output, outputSize, change >> 3, change >> 1 & 3)
                    : Zlib.step(true, stream, input, inputSize, output, outputSize, flush);
            if (code < 0 && code != Zlib.BUF_ERROR) throw new InternalError(Zlib.message(stream));
            return progress(stream, inputSize, outputSize, code == Zlib.STREAM_END, changes && code == Zlib.BUF_ERROR);
        }

        @Replace
        private static void setDictionary(long stream, byte[] bytes, int offset, int size) {
            useDictionary(true, stream, Memory.addressOf(bytes, offset), size);
        }

        @Replace
        private static void setDictionaryBuffer(long stream, long bytes, int size) {
            useDictionary(true, stream, bytes, size);
        }

        @Replace private static int getAdler(long stream) { return Zlib.adler(stream); }
        @Replace private static void reset(long stream) { restart(true, stream); }
        @Replace private static void end(long stream) { Zlib.end(true, stream); }
    }
}
