package java.lang;

import java.io.File;
import java.util.List;
import nanocoat.internal.*;

/** A start time tells a process from a later one with the same number. Zero matches any. */
@Patch(ProcessHandleImpl.class)
final class ProcessHandlePatch {
    @Add private static final int NO_CHILD = -2;

    @Replace
    private static long getCurrentPid0() {
        return PosixProcesses.current();
    }

    @Replace
    private static int waitForProcessExit0(long process, boolean reaps) {
        long status = PosixProcesses.awaitExit(process, reaps);
        return status == -Posix.ECHILD ? NO_CHILD : (int) Math.max(status, -1);
    }

    /** The start time, or -1. */
    @Replace
    private static long isAlive0(long process) {
        ProcessStatus status = ProcessStatus.of(process);
        return status == null ? -1 : status.startMillis;
    }

    @Replace
    private static long parent0(long process, long start) {
        ProcessStatus status = ProcessStatus.of(process);
        return status != null && (start == 0 || start == status.startMillis) ? status.parent : -1;
    }

    @Replace
    private static boolean destroy0(long process, long start, boolean forcibly) {
        if (start != 0 && (start < 0 || start != isAlive0(process))) return false;
        return PosixProcesses.signal(process, forcibly ? PosixProcesses.SIGKILL : PosixProcesses.SIGTERM) == 0;
    }

    /** Lists the children of a process, or all processes for zero. The count may be more than the arrays hold. */
    @Replace
    private static int getProcessPids0(long parent, long[] processes, long[] parents, long[] starts) {
        String[] names = new File("/proc").list();
        if (names == null) throw new RuntimeException("Unable to open /proc");
        int count = 0;
        for (String name : names) {
            if (name.charAt(0) < '1' || name.charAt(0) > '9') continue;
            long process = Long.parseLong(name);
            ProcessStatus status = ProcessStatus.of(process);
            if (status == null || (parent != 0 && parent != status.parent)) continue;
            if (count < processes.length) {
                processes[count] = process;
                if (parents != null) parents[count] = status.parent;
                if (starts != null) starts[count] = status.startMillis;
            }
            count++;
        }
        return count;
    }

    @Patch(ProcessHandleImpl.Info.class)
    static final class InfoPatch {
        String command, commandLine, user;
        String[] arguments;
        long startTime, totalTime;

        @Replace
        private void info0(long process) {
            ProcessStatus status = ProcessStatus.of(process);
            if (status == null) return;
            startTime = status.startMillis;
            totalTime = status.cpuNanos;
            FileStatus folder = FileStatus.of("/proc/" + process);
            byte[] owner = folder.failure < 0 ? null : PosixHost.accountName(false, (int) folder.get(FileStatus.USER));
            if (owner != null) user = Text.decode(owner);
            byte[] program = new byte[PosixFiles.PATH_MAX + 1];
            if (PosixFiles.resolve(Posix.text("/proc/" + process + "/exe"), false, program) > 0) {
                command = Memory.cString(Posix.address(program));
            }
            List<String> words = ProcessStatus.commandLine(process);
            if (words.isEmpty()) return;
            if (command == null) command = words.get(0);
            commandLine = String.join(" ", words);
            if (words.size() > 1) arguments = words.subList(1, words.size()).toArray(new String[0]);
        }
    }
}
