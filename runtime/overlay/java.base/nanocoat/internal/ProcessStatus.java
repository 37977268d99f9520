package nanocoat.internal;

import java.util.ArrayList;
import java.util.List;

/** What /proc tells of a process. It started that many milliseconds after 1970. */
public final class ProcessStatus {
    /** Of the words in /proc/PID/stat that follow the command's name. */
    private static final int PARENT = 1, USER_TICKS = 11, SYSTEM_TICKS = 12, START_TICKS = 19;

    public final long parent;
    public final long startMillis;
    public final long cpuNanos;

    private ProcessStatus(List<String> words) {
        long rate = PosixProcesses.ticksPerSecond();
        parent = Long.parseLong(words.get(PARENT));
        startMillis = Boot.MILLIS + Long.parseLong(words.get(START_TICKS)) * 1000 / rate;
        long ticks = Long.parseLong(words.get(USER_TICKS)) + Long.parseLong(words.get(SYSTEM_TICKS));
        cpuNanos = ticks * (1_000_000_000 / rate);
    }

    /** Read once: setting the clock moves it, and a start time is part of a process's identity. */
    private static final class Boot {
        static final long MILLIS = read();

        private static long read() {
            for (String line : split(textOf("/proc/stat"), '\n')) {
                if (line.startsWith("btime ")) return Long.parseLong(line.substring("btime ".length())) * 1000;
            }
            return 0;
        }
    }

    /** Null if there is no such process. */
    public static ProcessStatus of(long process) {
        String text = textOf("/proc/" + process + "/stat");
        return text.isEmpty() ? null : new ProcessStatus(split(text.substring(text.lastIndexOf(')') + 2), ' '));
    }

    public static List<String> commandLine(long process) {
        return split(textOf("/proc/" + process + "/cmdline"), '\0');
    }

    private static String textOf(String path) {
        byte[] bytes = PosixFiles.contents(path);
        return bytes == null ? "" : Text.decode(bytes);
    }

    /** Each part ends with the mark. */
    private static List<String> split(String text, char mark) {
        List<String> parts = new ArrayList<>();
        for (int start = 0, end; (end = text.indexOf(mark, start)) >= 0; start = end + 1) {
            parts.add(text.substring(start, end));
        }
        return parts;
    }
}
