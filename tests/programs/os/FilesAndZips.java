import java.io.*;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.*;
import java.util.*;
import java.util.stream.Stream;
import java.util.zip.*;

/** Files through java.io, java.nio.file and channels, compression, and the JDK's own file of time zones. */
public class FilesAndZips {
    static Path root;

    interface Action {
        Object run() throws Exception;
    }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Exception e) {
            outcome = e.toString();
        }
        System.out.println(label + ": " + outcome.replace(root.toString(), "ROOT"));
    }

    static void streams() throws IOException {
        File file = new File(root.toFile(), "na\u00efve.txt");
        show("missing", () -> new FileInputStream(file));
        show("folder", () -> new FileOutputStream(root.toFile()));
        show("create", () -> file.createNewFile() + " " + file.createNewFile());
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write("hello world".getBytes());
            out.getFD().sync();
        }
        FileInputStream in = new FileInputStream(file);
        show("read", () -> in.read() + " " + in.skip(5) + " " + in.available() + " " + new String(in.readAllBytes()));
        in.close();
        show("closed", in::available);
        try (RandomAccessFile random = new RandomAccessFile(file, "rw")) {
            random.seek(20);
            random.writeInt(7);
            random.setLength(5);
            show("random", () -> random.getFilePointer() + " " + random.length() + " " + random.read());
        }
        show("time", () -> file.setLastModified(1234567890123L) + " " + file.lastModified());
        show("mode", () -> file.setExecutable(true) + " " + file.canExecute() + " " + file.isFile());
        show("canonical", () -> new File(root + "/./none/../x/y").getCanonicalPath());
        show("list", () -> Arrays.toString(root.toFile().list()) + " " + Arrays.toString(file.list()));
        show("rename", () -> file.renameTo(new File(root.toFile(), "a")) + " " + file.exists() + " " + file.delete());
        show("space", () -> root.toFile().getTotalSpace() > 0);
        show("console", System::console);
    }

    static void paths() throws IOException {
        Path a = root.resolve("a");
        Path deep = Files.createDirectories(root.resolve("b/c"));
        show("copy", () -> Files.readString(Files.copy(a, deep.resolve("d"), StandardCopyOption.COPY_ATTRIBUTES)));
        show("copied time", () -> Files.getLastModifiedTime(deep.resolve("d")));
        show("exists", () -> Files.createFile(a));
        show("not empty", () -> Files.deleteIfExists(deep));
        show("not a folder", () -> Files.list(a));
        show("absent", () -> Files.size(root.resolve("none")));
        show("link", () -> Files.readSymbolicLink(Files.createSymbolicLink(root.resolve("l"), Path.of("b/c"))));
        show("real", () -> root.resolve("l/d").toRealPath());
        show("hard", () -> Files.getAttribute(Files.createLink(root.resolve("h"), a), "unix:nlink"));
        Files.setPosixFilePermissions(a, PosixFilePermissions.fromString("rw-r-----"));
        show("permissions", () -> PosixFilePermissions.toString(Files.getPosixFilePermissions(a)));
        show("owner", () -> Files.getOwner(a).getName().equals(System.getProperty("user.name")));
        show("move", () -> Files.move(root.resolve("h"), deep.resolve("h"), StandardCopyOption.ATOMIC_MOVE));
        show("store", () -> Files.getFileStore(root).type());
    }

    static void channels() throws IOException {
        try (FileChannel from = FileChannel.open(root.resolve("a"), StandardOpenOption.READ, StandardOpenOption.WRITE);
                FileChannel to = new FileOutputStream(root + "/t").getChannel();
                FileLock lock = from.lock()) {
            show("lock", () -> lock.isValid() + " " + lock.isShared());
            show("overlap", from::tryLock);
            MappedByteBuffer map = from.map(FileChannel.MapMode.READ_WRITE, 0, 8);
            map.put(5, "!?.".getBytes());
            map.force();
            show("transfer", () -> from.transferTo(1, 100, to));
            show("gather", () -> to.write(new ByteBuffer[] {ByteBuffer.wrap(new byte[] {65}), map.slice(0, 2)}));
            show("result", () -> Files.readString(root.resolve("t")) + " " + to.position() + " " + to.size());
        }
    }

    static void zips() throws IOException {
        byte[] text = "the quick brown fox ".repeat(500).getBytes();
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(root.resolve("z.zip")))) {
            for (int level = 0; level <= 9; level += 3) {
                out.setLevel(level);
                out.putNextEntry(new ZipEntry("level" + level));
                out.write(text);
            }
        }
        try (ZipFile zip = new ZipFile(root + "/z.zip")) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                show(entry + " " + entry.getCrc(), () -> Arrays.equals(zip.getInputStream(entry).readAllBytes(), text));
            }
        }
        Adler32 adler = new Adler32();
        adler.update(text);
        adler.update(1);
        show("adler", adler::getValue);
        show("corrupt", () -> new InflaterInputStream(new ByteArrayInputStream(text)).read());
        Deflater deflater = new Deflater();
        deflater.setDictionary(text, 0, 20);
        deflater.setInput(text);
        deflater.finish();
        ByteBuffer packed = ByteBuffer.allocateDirect(1000);
        deflater.deflate(packed);
        Inflater inflater = new Inflater();
        inflater.setInput(packed.flip());
        show("dictionary", () -> inflater.inflate(new byte[9]) + " " + inflater.needsDictionary());
        inflater.setDictionary(text, 0, 20);
        show("inflated", () -> inflater.inflate(new byte[20000]) + " " + inflater.finished());
    }

    public static void main(String[] args) throws IOException {
        root = Files.createTempDirectory("files").toRealPath();
        streams();
        paths();
        channels();
        zips();
        show("zone", () -> Instant.ofEpochSecond(1_500_000_000).atZone(ZoneId.of("Europe/Paris")));
        show("default zone", () -> TimeZone.getDefault().getID() + " " + ZoneId.systemDefault());
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                show("delete " + root.relativize(path), () -> Files.deleteIfExists(path));
            }
        }
    }
}
