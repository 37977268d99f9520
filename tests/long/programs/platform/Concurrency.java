import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** The less common parts of the concurrency library, of references and of channels. */
public class Concurrency {
    private static void asynchronousChannels() throws Exception {
        Path file = Files.writeString(Files.createTempFile(Path.of("."), "async", ""), "text");
        try (var channel = AsynchronousFileChannel.open(file)) {
            System.out.println("file: " + channel.read(ByteBuffer.allocate(9), 1).get());
        }
        try (var server = AsynchronousServerSocketChannel.open(); var client = AsynchronousSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            var accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            var read = accepted.get().read(ByteBuffer.allocate(9));
            client.write(ByteBuffer.wrap(new byte[3])).get();
            System.out.println("socket: " + read.get());
        }
    }

    private static void references() throws Exception {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner cleaner = Cleaner.create();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        var phantom = CompletableFuture.supplyAsync(() -> {
            cleaner.register(new Object(), cleaned::countDown);
            return new PhantomReference<>(new Object(), queue);
        }, task -> new Thread(task).start()).get();
        while (!cleaned.await(10, TimeUnit.MILLISECONDS)) System.gc();
        while (queue.remove(10) != phantom) System.gc();
        System.out.println("cleaned");
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        LongAdder sum = new LongAdder();
        CompletableFuture<Void> consumed;
        try (var publisher = new SubmissionPublisher<Integer>()) {
            consumed = publisher.consume(sum::add);
            for (int i = 0; i < 100; i++) publisher.submit(i);
        }
        System.out.println(consumed.thenApplyAsync(done -> sum.sum()).orTimeout(1, TimeUnit.HOURS).get());
        Phaser phaser = new Phaser(2);
        new Timer(true).schedule(new TimerTask() {
            @Override
            public void run() {
                phaser.arrive();
            }
        }, 1);
        System.out.println(phaser.arriveAndAwaitAdvance());
        var scheduler = Executors.newScheduledThreadPool(1);
        System.out.println(scheduler.schedule(() -> Thread.currentThread().isDaemon(), 1, TimeUnit.MILLISECONDS).get());
        scheduler.shutdown();
        references();
        asynchronousChannels();
    }
}
