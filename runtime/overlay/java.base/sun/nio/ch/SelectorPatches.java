package sun.nio.ch;

import java.io.IOException;
import nanocoat.internal.*;

/** What selectors and asynchronous channels wait with. */
final class SelectorPatches {
    private SelectorPatches() {}

    @Patch(EPoll.class)
    static final class SetPatch {
        @Replace static int eventSize() { return PosixEvents.eventSize(); }
        @Replace static int eventsOffset() { return 0; }
        @Replace static int dataOffset() { return PosixEvents.eventDataOffset(); }

        @Replace
        static int create() throws IOException {
            return (int) Posix.check(PosixEvents.openSet());
        }

        /** Returns an errno, or zero. */
        @Replace
        static int ctl(int set, int operation, int descriptor, int events) {
            return (int) -PosixEvents.changeSet(set, operation, descriptor, events);
        }

        @Replace
        static int wait(int set, long events, int count, int millis) throws IOException {
            return (int) FileChannelPatches.status(PosixEvents.awaitSet(set, events, count, millis));
        }
    }

    @Patch(EventFD.class)
    static final class CounterPatch {
        @Replace
        static int eventfd0() throws IOException {
            return (int) Posix.check(PosixEvents.openCounter());
        }

        @Replace
        static int set0(int counter) throws IOException {
            return (int) FileChannelPatches.status(Posix.write(counter, Posix.address(new long[] {1}), Long.BYTES));
        }
    }

    @Patch(UnixAsynchronousSocketChannelImpl.class)
    static final class AsynchronousPatch {
        @Replace
        static void checkConnect(int socket) throws IOException {
            PosixSockets.check(-PosixSockets.getInt(socket, PosixSockets.SOL_SOCKET, PosixSockets.SO_ERROR));
        }
    }
}
