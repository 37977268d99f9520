package java.nio;

import java.io.FileDescriptor;
import java.io.IOException;
import nanocoat.internal.*;

@Patch(MappedMemoryUtils.class)
final class MappedMemoryPatch {
    @Replace
    private static boolean isLoaded0(long address, long size, long pageCount) throws IOException {
        byte[] pages = new byte[Math.toIntExact(pageCount)];
        Posix.check(PosixChannels.findResidentPages(address, size, Posix.address(pages)));
        for (byte page : pages) {
            if ((page & 1) == 0) return false;
        }
        return true;
    }

    @Replace
    private static void load0(long address, long size) throws IOException {
        Posix.check(PosixChannels.advisePages(address, size, true));
    }

    @Replace
    private static void unload0(long address, long size) throws IOException {
        Posix.check(PosixChannels.advisePages(address, size, false));
    }

    @Replace
    private static void force0(FileDescriptor file, long address, long size) throws IOException {
        Posix.check(PosixChannels.flushPages(address, size));
    }
}
