import java.io.*;
import java.util.*;
import java.util.function.*;

/** Serializable lambdas and method references, written to an object stream and read back. */
public class SerialLambdas {
    @SuppressWarnings("unchecked")
    static <T> T roundTrip(T object) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    public static void main(String[] args) throws Exception {
        int factor = args.length + 2;
        IntUnaryOperator scale = (IntUnaryOperator & Serializable) value -> value * factor;
        System.out.println(roundTrip(scale).applyAsInt(21));
        Supplier<List<String>> maker = (Supplier<List<String>> & Serializable) ArrayList::new;
        System.out.println(roundTrip(maker).get());
        Comparator<String> byLength = Comparator.comparing((Function<String, Integer> & Serializable) String::length);
        System.out.println(roundTrip(byLength).compare("abc", "z"));
        try {
            roundTrip((Runnable) () -> {});
        } catch (NotSerializableException expected) {
            System.out.println("not serializable");
        }
    }
}
