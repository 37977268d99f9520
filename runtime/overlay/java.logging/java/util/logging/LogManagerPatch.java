package java.util.logging;

import nanocoat.internal.*;

@Patch(LogManager.class)
final class LogManagerPatch {
    /** The default configuration is a file of the JDK, which names its handler and formatter. */
    @Enables(JdkFiles.FEATURE)
    @Keep({"java.util.logging.ConsoleHandler#<init>", "java.util.logging.SimpleFormatter#<init>"})
    native String getConfigurationFileName();
}
