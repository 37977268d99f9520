import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;

/** Logs through plug-ins that a configuration file names. */
public class Main {
    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("log.xml"), """
                <Configuration><Appenders><Console name="out">
                <PatternLayout pattern="%-5level %c %M:%L %X{user} %m %ex{short.message}%n"/></Console></Appenders>
                <Loggers><Root level="info"><AppenderRef ref="out"/></Root></Loggers></Configuration>""");
        System.setProperty("log4j.configurationFile", "log.xml");
        Logger log = LogManager.getLogger();
        ThreadContext.put("user", "ann");
        log.debug("hidden");
        log.info("{} of {}", 1, new int[] {2, 3});
        log.error("failed", new IllegalStateException("cause"));
    }
}
