package jdk.internal.perf;

import java.nio.LongBuffer;
import nanocoat.internal.*;

/** No tool can look at a program's counters, so they lie in the heap and not in memory that the JVM shares. */
@Patch(PerfCounter.class)
final class PerfCounterPatch {
    private String name;
    private LongBuffer lb;

    static {}

    @Replace
    private PerfCounterPatch(String name, int variability) {
        this.name = name;
        lb = LongBuffer.allocate(1);
    }
}
