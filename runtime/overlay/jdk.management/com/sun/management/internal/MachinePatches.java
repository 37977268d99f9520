package com.sun.management.internal;

import java.io.File;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;
import nanocoat.internal.Add;
import nanocoat.internal.Memory;
import nanocoat.internal.Metadata;
import nanocoat.internal.Patch;
import nanocoat.internal.PosixFiles;
import nanocoat.internal.PosixHost;
import nanocoat.internal.Replace;
import nanocoat.internal.Section;
import nanocoat.internal.Text;
import nanocoat.internal.Vm;

/** The natives behind the platform's beans. Those that are not here throw UnsatisfiedLinkError. */
final class MachinePatches {
    private MachinePatches() {}

    /** The words of a file in /proc, or of what follows a marker in it. */
    static List<String> wordsOf(String file, String marker) {
        String text = Text.decode(PosixFiles.contents("/proc/" + file));
        List<String> words = new ArrayList<>();
        var each = new java.util.StringTokenizer(text.substring(text.lastIndexOf(marker) + marker.length()));
        while (each.hasMoreTokens()) words.add(each.nextToken());
        return words;
    }

    static long numberAfter(String file, String marker) {
        return Long.parseLong(wordsOf(file, marker).get(0));
    }

    static Thread[] livingThreads() {
        return Thread.getAllStackTraces().keySet().toArray(new Thread[0]);
    }

    @Patch(name = "sun/management/VMManagementImpl")
    static final class VmPatch {
        @Add private static long startTime;
        private static String version = "4.0";
        private static boolean currentThreadCpuTimeSupport = true;

        @Replace public boolean isThreadCpuTimeEnabled() { return true; }
        @Replace public boolean isThreadAllocatedMemoryEnabled() { return false; }
        @Replace public boolean isThreadContentionMonitoringEnabled() { return false; }
        @Replace public boolean getVerboseClass() { return false; }
        @Replace public boolean getVerboseGC() { return false; }
        @Replace public long getTotalClassCount() { return Metadata.global(Section.CLASS_NAMES).rowCount(); }
        @Replace public long getUnloadedClassCount() { return 0; }
        @Replace public int getAvailableProcessors() { return Runtime.getRuntime().availableProcessors(); }
        @Replace public int getLiveThreadCount() { return livingThreads().length; }
        @Replace private int getProcessId() { return (int) ProcessHandle.current().pid(); }

        @Replace
        public int getDaemonThreadCount() {
            int count = 0;
            for (Thread thread : livingThreads()) count += thread.isDaemon() ? 1 : 0;
            return count;
        }

        @Replace
        public String[] getVmArguments0() {
            List<String> options = new ArrayList<>();
            while (Vm.option(options.size()) != 0) options.add(Memory.cString(Vm.option(options.size())));
            return options.toArray(new String[0]);
        }

        @Replace
        private long getUptime0() {
            int startField = 19, millisPerTick = 10;
            long started = Long.parseLong(wordsOf("self/stat", ")").get(startField)) * millisPerTick;
            return PosixHost.clock(PosixHost.BOOT_CLOCK) / 1_000_000 - started;
        }

        @Replace
        public synchronized long getStartupTime() {
            if (startTime == 0) startTime = System.currentTimeMillis() - getUptime0();
            return startTime;
        }
    }

    @Patch(name = "sun/management/MemoryImpl")
    static final class MemoryPatch {
        @Replace
        private MemoryUsage getMemoryUsage0(boolean isHeap) {
            if (!isHeap) return new MemoryUsage(-1, 0, 0, -1);
            long used = Vm.heapUsed();
            long committed = Math.max(used, Vm.heapSize());
            return new MemoryUsage(-1, used, committed, Math.max(committed, Vm.heapLimit()));
        }
    }

    /** Only the current thread's time is said to be supported. */
    @Patch(sun.management.ThreadImpl.class)
    static final class ThreadsPatch {
        @Replace private static Thread[] getThreads() { return livingThreads(); }
        @Replace private static void setThreadCpuTimeEnabled0(boolean isOn) {}

        @Replace
        private static long getThreadTotalCpuTime0(long id) {
            return PosixHost.clock(PosixHost.THREAD_CLOCK);
        }

        @Replace
        private static long getThreadUserCpuTime0(long id) {
            int userField = 11, nanosPerTick = 10_000_000;
            return Long.parseLong(wordsOf("thread-self/stat", ")").get(userField)) * nanosPerTick;
        }
    }

    @Patch(OperatingSystemImpl.class)
    static final class SystemPatch {
        static {}

        @Replace private long getTotalMemorySize0() { return numberAfter("meminfo", "MemTotal:") << 10; }
        @Replace private long getFreeMemorySize0() { return numberAfter("meminfo", "MemFree:") << 10; }
        @Replace private long getTotalSwapSpaceSize0() { return numberAfter("meminfo", "SwapTotal:") << 10; }
        @Replace private long getFreeSwapSpaceSize0() { return numberAfter("meminfo", "SwapFree:") << 10; }
        @Replace private long getCommittedVirtualMemorySize0() { return numberAfter("self/status", "VmSize:") << 10; }
        @Replace private long getMaxFileDescriptorCount0() { return numberAfter("self/limits", "Max open files"); }
        @Replace private long getOpenFileDescriptorCount0() { return new File("/proc/self/fd").list().length - 1; }
        @Replace private long getProcessCpuTime0() { return PosixHost.clock(PosixHost.PROCESS_CLOCK); }

        // A negative load means that it is not known.
        @Replace public double getProcessCpuLoad() { return -1; }
        @Replace public double getCpuLoad() { return -1; }
    }

    @Patch(sun.management.BaseOperatingSystemImpl.class)
    static final class LoadPatch {
        @Replace
        public double getSystemLoadAverage() {
            return Double.parseDouble(Text.decode(PosixFiles.contents("/proc/loadavg")).split(" ")[0]);
        }
    }

    /** The figures are the machine's, even in a container. */
    @Patch(name = "jdk/internal/platform/SystemMetrics")
    static final class ContainerPatch {
        @Replace
        public static MetricsPatch instance() {
            return null;
        }
    }

    @Patch(name = "jdk/internal/platform/Metrics")
    interface MetricsPatch {}
}
