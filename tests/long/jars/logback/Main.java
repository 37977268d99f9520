import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logs through appenders that only a configuration file names. */
public class Main {
    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("log.xml"), """
                <configuration><appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>INFO</level></filter>
                <encoder><pattern>%-5level %logger %method:%line %X{user} %msg %ex{short}%n</pattern></encoder>
                </appender><root level="debug"><appender-ref ref="out"/></root></configuration>""");
        System.setProperty("logback.configurationFile", "log.xml");
        Logger log = LoggerFactory.getLogger(Main.class);
        MDC.put("user", "ann");
        log.debug("hidden");
        log.info("{} of {}", 1, new int[] {2, 3});
        log.error("failed", new IllegalStateException("cause"));
    }
}
