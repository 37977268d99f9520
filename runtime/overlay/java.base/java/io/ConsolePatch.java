package java.io;

import nanocoat.internal.*;

@Patch(Console.class)
final class ConsolePatch {
    /** The default charset, then. */
    @Replace
    private static String encoding() {
        return null;
    }

    @Replace
    private static boolean echo(boolean isOn) throws IOException {
        return Posix.check(PosixHost.setEcho(isOn)) != 0;
    }

    @Replace
    @InSomeUpdates
    private static boolean istty() {
        return PosixHost.isTerminal(0) && PosixHost.isTerminal(1);
    }

    /** A bit for each standard stream that is a terminal. */
    @Replace
    @InSomeUpdates
    private static int ttyStatus() {
        int bits = 0;
        for (int stream = 0; stream <= 2; stream++) bits |= PosixHost.isTerminal(stream) ? 1 << stream : 0;
        return bits;
    }
}
