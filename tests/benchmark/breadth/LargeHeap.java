/** Keeps 25 MB for each step of the scale alive in small objects, and replaces all of it twice over. */
final class LargeHeap {
    private record Entry(long key, byte[] payload, Entry next) {}

    private static final int CHAIN_LENGTH = 10;
    /** With the headers of the entry and the array, 100 bytes. */
    private static final int PAYLOAD = 56;

    private LargeHeap() {}

    private static Entry chain(long key) {
        Entry first = null;
        for (int i = 0; i < CHAIN_LENGTH; i++) first = new Entry(key + i, new byte[PAYLOAD], first);
        return first;
    }

    static long churn(int scale, boolean printsPause) {
        Entry[] table = new Entry[26_000 * scale];
        long sum = 0;
        long longestPause = 0;
        long last = System.nanoTime();
        for (long step = 0; step < 3L * table.length; step++) {
            table[(int) (step * 7919 % table.length)] = chain(step);
            sum += chain(sum).next().key() % 5 + chain(step).payload().length;
            long now = System.nanoTime();
            longestPause = Math.max(longestPause, now - last);
            last = now;
        }
        for (Entry entry : table) sum += entry.key();
        if (printsPause) System.out.println("pause: " + longestPause / 1000 + " us");
        return sum;
    }
}
