package java.util;

import nanocoat.internal.*;

/** Finds the machine's time zone. */
@Patch(TimeZone.class)
final class TimeZonePatch {
    @Replace
    private static String getSystemTimeZoneID(String javaHome) {
        String id = System.getenv("TZ");
        if (id == null || id.isEmpty()) id = configuredZone();
        if (id.startsWith(":")) id = id.substring(1);
        return id.startsWith("posix/") ? id.substring("posix/".length()) : id;
    }

    /** A zone that has no name goes by its present offset. */
    @Add
    private static String configuredZone() {
        byte[] named = PosixFiles.contents("/etc/timezone");
        String id = named == null ? "" : Text.decode(named).trim();
        if (!id.isEmpty()) return id;
        byte[] buffer = new byte[PosixFiles.PATH_MAX + 1];
        PosixFiles.resolve(Posix.text("/etc/localtime"), false, buffer);
        String target = Memory.cString(Posix.address(buffer));
        int folder = target.indexOf("zoneinfo/");
        return folder < 0 ? getSystemGMTOffsetID() : target.substring(folder + "zoneinfo/".length());
    }

    @Replace
    private static String getSystemGMTOffsetID() {
        int offset = PosixHost.zoneOffset() / 60;
        if (offset == 0) return "GMT";
        int hours = Math.abs(offset) / 60;
        int minutes = Math.abs(offset) % 60;
        return (offset < 0 ? "GMT-" : "GMT+") + hours / 10 + hours % 10 + ":" + minutes / 10 + minutes % 10;
    }
}
