import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

final class Threads {
    private record Tree(Tree left, Tree right) {
        static Tree of(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    private static final class Counters {
        private final ReentrantLock lock = new ReentrantLock();
        private long underMonitor;
        private long underLock;

        synchronized void addUnderMonitor(int amount) {
            underMonitor += amount;
        }

        void addUnderLock(int amount) {
            lock.lock();
            try {
                underLock += amount;
            } finally {
                lock.unlock();
            }
        }
    }

    private Threads() {}

    private static void inParallel(int count, Runnable job) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) threads.add(new Thread(job));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }

    static long locks(int threads, int scale) throws InterruptedException {
        Counters counters = new Counters();
        inParallel(threads, () -> {
            for (int i = 0; i < 800_000 * scale / threads; i++) {
                counters.addUnderMonitor(i);
                counters.addUnderLock(i & 7);
            }
        });
        return counters.underMonitor + counters.underLock;
    }

    static long allocate(int scale) throws InterruptedException {
        AtomicLong nodes = new AtomicLong();
        inParallel(4, () -> {
            Tree kept = Tree.of(16);
            for (int i = 0; i < 200 * scale; i++) nodes.addAndGet(Tree.of(8 + i % 7).size());
            nodes.addAndGet(kept.size());
        });
        return nodes.get();
    }
}
