package java.lang;

import java.io.FileDescriptorPatch;
import java.io.IOException;
import java.util.Arrays;
import jdk.internal.access.JavaIOFileDescriptorAccess;
import nanocoat.internal.*;

/** Starts a child with posix_spawn. All descriptors close on exec, so there is no need of the JDK's helper program. */
@Patch(ProcessImpl.class)
final class ProcessPatch {
    @Add private static final int PIPE = -1, INPUT = 0, OUTPUT = 1, ERRORS = 2;

    private static JavaIOFileDescriptorAccess fdAccess = FileDescriptorPatch.ACCESS;
    private static PlatformPatch platform = PlatformPatch.LINUX;
    private static MechanismPatch launchMechanism = MechanismPatch.POSIX_SPAWN;

    @Patch(name = "java/lang/ProcessImpl$Platform")
    static final class PlatformPatch {
        static PlatformPatch LINUX;
    }

    @Patch(name = "java/lang/ProcessImpl$LaunchMechanism")
    static final class MechanismPatch {
        static MechanismPatch POSIX_SPAWN;
    }

    /** Each stream comes as a descriptor for the child or as PIPE, and goes back as this end of the pipe or as -1. */
    @Replace
    private int forkAndExec(int mechanism, byte[] helper, byte[] program, byte[] arguments, int argumentCount,
            byte[] environment, int variableCount, byte[] folder, int[] streams, boolean mergesErrors)
            throws IOException {
        int[] theirs = streams.clone();
        Arrays.fill(streams, -1);
        long child = -1;
        try {
            for (int i = INPUT; i <= ERRORS; i++) {
                if (theirs[i] != PIPE) continue;
                long ends = Posix.check(PosixChannels.pipe(true));
                theirs[i] = (int) (i == INPUT ? ends >> 32 : ends);
                streams[i] = (int) (i == INPUT ? ends : ends >> 32);
            }
            int[] given = {theirs[INPUT], theirs[OUTPUT], theirs[mergesErrors ? OUTPUT : ERRORS]};
            byte[] command = join(program, arguments);
            child = spawn(command, 1 + argumentCount, environment, variableCount, folder, given);
            if (child == -Posix.ENOEXEC) {
                // A script need not start with #!.
                command = join(Text.encode("/bin/sh\0-c\0exec \"$0\" \"$@\"\0"), command);
                child = spawn(command, 4 + argumentCount, environment, variableCount, folder, given);
            }
            if (child < 0) throw new IOException("error=" + -child + ", " + Posix.describe(child));
            return (int) child;
        } finally {
            for (int i = INPUT; i <= ERRORS; i++) {
                if (streams[i] >= 0) PosixFiles.close(theirs[i]);
                if (streams[i] >= 0 && child < 0) PosixFiles.close(streams[i]);
            }
        }
    }

    @Add
    private static byte[] join(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    @Add
    private static long spawn(
            byte[] command, int wordCount, byte[] environment, int variableCount, byte[] folder, int[] streams) {
        return PosixProcesses.start(listOf(command, wordCount),
                environment == null ? 0 : listOf(environment, variableCount),
                folder == null ? 0 : Posix.address(folder), Posix.address(streams));
    }

    /** Pointers to the C strings in a block. A copy of the block follows them in one array, which pins it too. */
    @Add
    private static long listOf(byte[] block, int count) {
        int pointerSize = Platform.is64Bit() ? Long.BYTES : Integer.BYTES;
        int start = (count + 1) * pointerSize;
        long list = Posix.address(join(new byte[start], block));
        for (int i = 0, offset = 0; i < count; i++, offset++) {
            long place = list + (long) i * pointerSize;
            if (Platform.is64Bit()) Memory.putLong(null, place, list + start + offset);
            else Memory.putInt(null, place, (int) (list + start + offset));
            while (block[offset] != 0) offset++;
        }
        return list;
    }
}
