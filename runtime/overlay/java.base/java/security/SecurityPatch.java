package java.security;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.util.Properties;
import nanocoat.internal.*;

@Patch(Security.class)
final class SecurityPatch {
    private static Properties props;

    /** The original takes any URL for java.security.properties, and so reaches every protocol. */
    @Replace
    @Enables(JdkFiles.FEATURE)
    private static boolean loadProps(File defaults, String extra, boolean replacesAll) {
        if (defaults == null && extra == null) return false;
        String path = defaults != null ? defaults.getPath() : extra.startsWith("file:") ? extra.substring(5) : extra;
        byte[] text = PosixFiles.contents(path);
        if (text == null && (path.contains(":/") || path.contains("${") || path.contains("%"))) {
            throw LeftOutError.impossible("read java.security.properties from " + extra + ": give a plain path");
        }
        if (text == null) return false;
        if (replacesAll) props = new Properties();
        try {
            props.load(new ByteArrayInputStream(text));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
