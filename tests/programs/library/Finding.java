import java.io.*;
import java.lang.annotation.*;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.util.*;

/** Reflection, annotations, proxies, serialization, services, resources and references. */
public class Finding {
    public interface Voice { String say(int times, double pitch) throws IOException; }
    public static class Loud implements Voice {
        public String say(int times, double pitch) { return "HEY".repeat(times) + pitch; }
    }
    public static class Quiet implements Voice { public String say(int times, double pitch) { return "hm"; } }

    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Tag {
        String value() default "none";
        long[] sizes() default {};
        Class<?> type() default void.class;
        Thread.State state() default Thread.State.NEW;
    }

    @Tag(value = "box", sizes = {1, -1L << 40}, type = String[].class)
    static class Box<T extends Comparable<T>> implements Serializable {
        private static final long serialVersionUID = 1;
        static int made = 7;
        @Tag private Map<String, ? super T[]> index = new TreeMap<>();
        private final char mark;
        transient int scratch = 5;
        List<Object> items = new ArrayList<>(List.of(1, 2.5, "three", new Point(4, 5), Thread.State.BLOCKED));

        Box(char mark) { this.mark = mark; }
        private long widen(@Tag("p") long value, float by) { return value * (long) by; }
    }

    static class SmallBox extends Box<String> {
        private static final long serialVersionUID = 1;
        SmallBox() { super('s'); }
    }

    record Point(int x, @Tag("y") int y) implements Serializable { }

    static final ServiceLoader<Voice> VOICES = ServiceLoader.load(Voice.class, ClassLoader.getSystemClassLoader());

    static void members() throws ReflectiveOperationException {
        Class<?> type = Class.forName("Finding$" + "Box".trim());
        Object box = type.getDeclaredConstructor(char.class).newInstance('m');
        Field index = type.getDeclaredField("index"), mark = type.getDeclaredField("mark");
        Method widen = type.getDeclaredMethod("widen", long.class, float.class);
        mark.setAccessible(true);
        mark.setChar(box, 'n');
        System.out.println(
                index.toGenericString() + " " + mark.get(box) + " " + type.getDeclaredField("made").get(null));
        System.out.println(widen.invoke(box, 3, 'A') + " " + Arrays.toString(widen.getParameters())
                + widen.getParameterAnnotations()[0].length);
        Tag tag = SmallBox.class.getAnnotation(Tag.class);
        System.out.println(tag.value() + Arrays.toString(tag.sizes()) + tag.type() + tag.state()
                + index.getAnnotation(Tag.class).value());
        System.out.println(SmallBox.class.getGenericSuperclass() + " "
                + Point.class.getRecordComponents()[1].getAnnotation(Tag.class).value());
        try {
            String.class.getDeclaredField("value").setAccessible(true);
        } catch (InaccessibleObjectException e) {
            System.out.println("String is closed");
        }
        try {
            Class.forName("no.such.Class");
        } catch (ClassNotFoundException e) {
            System.out.println(e);
        }
    }

    static void proxies() throws IOException {
        Object proxy = Proxy.newProxyInstance(Finding.class.getClassLoader(), new Class<?>[] {Voice.class},
                (self, method, arguments) -> method.getName() + Arrays.toString(arguments));
        System.out.println(((Voice) proxy).say(2, 0.5) + " " + proxy + " " + (proxy instanceof Tag)
                + (proxy instanceof Voice) + Proxy.isProxyClass(proxy.getClass()));
    }

    static void serialization() throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new SmallBox());
        }
        Box<?> copy = (Box<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(Arrays.hashCode(bytes.toByteArray()) + " " + copy.items + copy.mark + copy.scratch);
    }

    static void references() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        List<Reference<Object>> weak = new ArrayList<>();
        for (int i = 0; i < 100; i++) weak.add(new WeakReference<>(new int[i], queue));
        SoftReference<Object> soft = new SoftReference<>(new int[1]);
        System.gc();
        System.out.println(weak.contains(queue.remove(10_000)) + " " + (soft.get() != null));
    }

    public static void main(String[] args) throws Exception {
        members();
        proxies();
        serialization();
        references();
        for (Voice voice : VOICES) System.out.println(voice.say(2, 1));
        try (InputStream in = Finding.class.getResource("texts/" + "Messages.properties".trim()).openStream()) {
            System.out.println(in.readAllBytes().length + " " + Finding.class.getResourceAsStream("absent"));
        }
        java.util.logging.Handler handler = java.util.logging.Logger.getLogger("").getHandlers()[0];
        java.util.logging.LogRecord entry = new java.util.logging.LogRecord(handler.getLevel(), "logged");
        entry.setInstant(java.time.Instant.EPOCH);
        entry.setLoggerName("test");
        System.out.print(handler.getClass() + " " + handler.getFormatter().format(entry));
    }
}
