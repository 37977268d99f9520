import java.util.LinkedHashMap;
import java.util.Map;

/** Runs one case at a scale, and prints its checksum. Without arguments, lists the cases. */
public final class Main {
    interface Case {
        long run(int scale) throws Exception;
    }

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Case> cases = new LinkedHashMap<>();
        cases.put("exceptions", Language::exceptions);
        cases.put("try-blocks", Language::tryBlocks);
        cases.put("interface-calls", Language::interfaceCalls);
        cases.put("boxing", Language::boxing);
        cases.put("array-loops", Language::arrayLoops);
        cases.put("reflection", Language::reflection);
        cases.put("strings", Library::strings);
        cases.put("string-search", Library::stringSearch);
        cases.put("collections", Library::collections);
        cases.put("streams", Library::streams);
        cases.put("math", Library::math);
        cases.put("big-integers", Library::bigIntegers);
        cases.put("digests", Library::digests);
        cases.put("console", InputOutput::console);
        cases.put("files", InputOutput::files);
        cases.put("locks", scale -> Threads.locks(1, scale));
        cases.put("contended-locks", scale -> Threads.locks(4, scale));
        cases.put("allocating-threads", Threads::allocate);
        cases.put("large-heap", scale -> LargeHeap.churn(scale, false));
        cases.put("longest-pause", scale -> LargeHeap.churn(scale, true));
        if (arguments.length == 0) System.out.println(String.join("\n", cases.keySet()));
        else System.out.println(cases.get(arguments[0]).run(Integer.parseInt(arguments[1])));
    }
}
