package nanocoat.internal;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.List;
import sun.net.www.ParseUtil;

/** The resources in the ROM. The URL of one is resource:/LIBRARY/NAME. */
public final class Resources {
    public static final String PROTOCOL = "resource";

    /** Whose resources a look-up sees. */
    public enum Owner {
        JDK,
        APPLICATION
    }

    private record Entry(String library, int contents) {
        byte[] bytes() {
            return new Metadata(contents).bytes();
        }
    }

    private Resources() {}

    /** In class path order. With a null owner, everyone's. */
    private static List<Entry> find(String name, Owner owner) {
        List<Entry> found = new ArrayList<>();
        Metadata table = Metadata.global(Section.RESOURCES);
        for (int row = table.firstRow(name.hashCode()); table.hasKey(row, name.hashCode()); row++) {
            Metadata entry = new Metadata(table.valueAt(row));
            boolean matches = entry.string().equals(name);
            String library = entry.string();
            Owner actual = entry.number() == 0 ? Owner.JDK : Owner.APPLICATION;
            if (matches && (owner == null || owner == actual)) found.add(new Entry(library, entry.position()));
        }
        if (found.isEmpty() && owner == Owner.APPLICATION && name.endsWith(".class")
                && Classes.wasLeftOut(name.substring(0, name.length() - ".class".length()).replace('/', '.'))) {
            throw LeftOutError.impossible("read the class file " + name + ": its classes have been translated to C");
        }
        return found;
    }

    /** Null if there is none. A file of the JDK's folder goes by its path from there. */
    public static byte[] read(String name, Owner owner) {
        List<Entry> found = find(name, owner);
        return found.isEmpty() ? null : found.get(0).bytes();
    }

    public static InputStream open(String name, Owner owner) {
        byte[] bytes = read(name, owner);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    public static List<URL> urls(String name, Owner owner) {
        List<URL> urls = new ArrayList<>();
        for (Entry entry : find(name, owner)) {
            try {
                urls.add(new URL(PROTOCOL, null, -1, "/" + entry.library + "/" + ParseUtil.encodePath(name, false),
                        new Handler()));
            } catch (MalformedURLException e) {
                throw new AssertionError(e);
            }
        }
        return urls;
    }

    public static URL url(String name, Owner owner) {
        List<URL> urls = urls(name, owner);
        return urls.isEmpty() ? null : urls.get(0);
    }

    public static final class Handler extends URLStreamHandler {
        @Override
        protected URLConnection openConnection(URL url) {
            return new Connection(url);
        }
    }

    private static final class Connection extends URLConnection {
        private byte[] bytes;

        Connection(URL url) {
            super(url);
        }

        @Override
        public void connect() throws IOException {
            if (connected) return;
            String path = ParseUtil.decode(url.getPath());
            int slash = path.indexOf('/', 1);
            for (Entry entry : find(path.substring(slash + 1), null)) {
                if (bytes == null && slash > 0 && entry.library.equals(path.substring(1, slash))) bytes = entry.bytes();
            }
            if (bytes == null) throw new FileNotFoundException(url.toString());
            connected = true;
        }

        @Override
        public InputStream getInputStream() throws IOException {
            connect();
            return new ByteArrayInputStream(bytes);
        }

        @Override
        public long getContentLengthLong() {
            try {
                connect();
                return bytes.length;
            } catch (IOException e) {
                return -1;
            }
        }
    }
}
