package nanocoat;

import nanocoat.internal.Entries;
import nanocoat.internal.Memory;
import nanocoat.internal.Platform;

/** Starts the ROM's Sedona VM. It is the main class of a ROM with scode, unless another is named. */
public final class Scode {
    private Scode() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    /**
     * Runs the VM on this thread until it ends.
     *
     * @param arguments the command line of {@code svm}, without the program's name
     * @return the exit code
     */
    public static int run(String... arguments) {
        int count = 1 + arguments.length;
        boolean hasWidePointers = Platform.is64Bit();
        Address words = new Address(Entries.allocate(0, (count + 1L) * Long.BYTES));
        long[] texts = new long[count + 1];
        for (int i = 0; i < count; i++) texts[i] = Entries.fromText(i == 0 ? "svm" : arguments[i - 1], 0);
        for (int i = 0; i <= count; i++) {
            if (hasWidePointers) words.putLong(i * Long.BYTES, texts[i]);
            else words.putInt(i * Integer.BYTES, (int) texts[i]);
        }
        int status = Entries.runScode(count, words.value());
        for (long text : texts) Memory.free(text);
        Memory.free(words.value());
        return status;
    }
}
