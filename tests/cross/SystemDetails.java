import java.io.IOException;
import java.nio.file.*;

/** What differs between CPUs under one Linux: flags of open(), lists of pointers, and stack frames. */
public class SystemDetails {
    static int depth(int calls) {
        return calls == 0 ? new Throwable().getStackTrace().length : depth(calls - 1);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("links");
        Path file = Files.writeString(folder.resolve("file"), "text");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        for (Path path : new Path[] {file, link}) {
            try (var in = Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS)) {
                System.out.println(in.read());
            } catch (IOException refused) {
                System.out.println("refused");
            }
        }
        for (Path path : new Path[] {link, file, folder}) Files.delete(path);
        System.out.println(new ProcessBuilder("/bin/sh", "-c", "exit $0", "7").start().waitFor());
        System.out.println(depth(5 + args.length) + " " + new Throwable().getStackTrace()[0]);
    }
}
