package sun.util.resources;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import nanocoat.internal.Patch;
import nanocoat.internal.Replace;
import nanocoat.internal.Resources;

/**
 * The contents of the JDK's bundles of locale data, which the merger has turned from code into resources. Each value
 * starts with two bytes: its kind, or the place of an earlier value that it repeats.
 */
public final class PackedBundles {
    private static final int STRING = 0, STRINGS = 1, OBJECTS = 2, FIRST_REPEAT = 4;

    private final DataInputStream in;
    private final List<Object> earlier = new ArrayList<>();

    private PackedBundles(InputStream in) {
        this.in = new DataInputStream(in);
        earlier.add(null);
    }

    public static Object[][] contentsOf(Object bundle) {
        try {
            return (Object[][]) new PackedBundles(Resources.open(bundle.getClass().getName(), null)).next();
        } catch (IOException e) {
            throw new InternalError(e);
        }
    }

    private Object next() throws IOException {
        int kind = in.readUnsignedShort();
        if (kind >= FIRST_REPEAT) return earlier.get(kind - FIRST_REPEAT);
        if (kind == STRING) {
            String text = in.readUTF();
            earlier.add(text);
            return text;
        }
        int length = in.readUnsignedShort();
        Object[] array = kind == STRINGS ? new String[length] : kind == OBJECTS ? new Object[length]
                : new Object[length][];
        earlier.add(array);
        for (int i = 0; i < length; i++) array[i] = next();
        return array;
    }

    @Patch(java.util.ListResourceBundle.class)
    static final class ListPatch {
        @Replace Object[][] getContents() { return contentsOf(this); }
    }

    @Patch(OpenListResourceBundle.class)
    static final class OpenPatch {
        @Replace Object[][] getContents() { return contentsOf(this); }
    }

    @Patch(ParallelListResourceBundle.class)
    static final class ParallelPatch {
        @Replace Object[][] getContents() { return contentsOf(this); }
    }

    @Patch(TimeZoneNamesBundle.class)
    static final class ZonesPatch {
        @Replace Object[][] getContents() { return contentsOf(this); }
    }
}
