package jdk.internal.misc;

import java.nio.channels.FileChannel.MapMode;
import nanocoat.internal.*;

/** The original reaches the private constructor through a method handle. */
@Patch(ExtendedMapMode.class)
final class ExtendedMapModePatch {
    public static MapMode READ_ONLY_SYNC = (MapMode) (Object) new MapModePatch("READ_ONLY_SYNC");
    public static MapMode READ_WRITE_SYNC = (MapMode) (Object) new MapModePatch("READ_WRITE_SYNC");

    @Patch(MapMode.class)
    static final class MapModePatch {
        MapModePatch(String name) {}
    }
}
