package sun.security.util;

import nanocoat.internal.*;

/** Tracing is there only if the build sets java.security.debug. Each class that could trace is the smaller for it. */
@Patch(Debug.class)
final class DebugPatch {
    private static String args;

    static {
        if (isWanted()) args = marshal(System.getProperty("java.security.debug"));
    }

    private static native String marshal(String options);

    @Add
    @Fact("property java.security.debug")
    private static native boolean isWanted();

    @Original("getInstance")
    private static native Debug instanceIfOn(String option, String prefix);

    @Replace
    public static Debug getInstance(String option, String prefix) {
        return isWanted() ? instanceIfOn(option, prefix) : null;
    }
}
