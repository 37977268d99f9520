package jdk.internal.misc;

import java.util.List;
import nanocoat.internal.*;

@Patch(Signal.class)
final class SignalPatch {
    @Add private static boolean hasDispatcher;

    private static native void dispatch(int number);

    @Original("handle")
    private static native Signal.Handler install(Signal signal, Signal.Handler handler);

    /** The caller may pass a signal on to the handler before it, which has to be the one that runs the hooks. */
    @Replace
    public static Signal.Handler handle(Signal signal, Signal.Handler handler) {
        TerminatorPatch.catchSignals();
        return install(signal, handler);
    }

    @Replace
    private static int findSignal0(String name) {
        List<String> fromOne = List.of("HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1",
                "SEGV", "USR2", "PIPE", "ALRM", "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU", "URG",
                "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "IO", "PWR", "SYS");
        String usual = switch (name) {
            case "IOT" -> "ABRT";
            case "CLD" -> "CHLD";
            case "POLL" -> "IO";
            default -> name;
        };
        return fromOne.contains(usual) ? fromOne.indexOf(usual) + 1 : -1;
    }

    @Add
    private static boolean isOneOf(int number, String... names) {
        for (String name : names) {
            if (findSignal0(name) == number) return true;
        }
        return false;
    }

    /** Returns the previous action, or -1 if the signal is not the program's to handle. */
    @Replace
    private static long handle0(int number, long action) {
        long previous = PosixSignals.action(number);
        if (previous < 0 || isOneOf(number, "QUIT", "ILL", "FPE", "SEGV")) return -1;
        // Whoever started the program, such as nohup, does not want these to end it.
        if (previous == PosixSignals.IGNORE && isOneOf(number, "HUP", "INT", "TERM")) return previous;
        if (action == PosixSignals.CATCH && !hasDispatcher) startDispatcher();
        return PosixSignals.setAction(number, (int) action) < 0 ? -1 : previous;
    }

    @Replace
    private static void raise0(int number) {
        PosixSignals.raise(number);
    }

    @Add
    private static void startDispatcher() {
        hasDispatcher = true;
        PosixSignals.prepare();
        ThreadGroup system = Thread.currentThread().getThreadGroup();
        while (system.getParent() != null) system = system.getParent();
        Thread dispatcher = new Thread(system, null, "Signal Dispatcher", 0, false) {
            @Override
            public void run() {
                while (true) dispatch(PosixSignals.await());
            }
        };
        dispatcher.setDaemon(true);
        dispatcher.start();
    }
}
