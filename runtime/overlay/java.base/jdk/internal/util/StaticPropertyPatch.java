package jdk.internal.util;

import nanocoat.internal.*;

@Patch(StaticProperty.class)
final class StaticPropertyPatch {
    /** Whoever asks is about to read a file there. */
    @Replace
    @Enables(JdkFiles.FEATURE)
    public static String javaHome() {
        return Settings.JAVA_HOME;
    }
}
