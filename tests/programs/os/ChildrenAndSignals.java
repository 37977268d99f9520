import java.io.*;
import java.nio.file.*;
import java.util.List;

/** Child processes, and a shutdown hook that runs on SIGTERM. */
public class ChildrenAndSignals {
    interface Action {
        Object run() throws Exception;
    }

    static void show(String label, Action action) {
        String outcome;
        try {
            outcome = String.valueOf(action.run());
        } catch (Exception e) {
            outcome = e.toString();
        }
        System.out.println(label + ": " + outcome);
    }

    static ProcessBuilder shell(String command) {
        return new ProcessBuilder("sh", "-c", command);
    }

    static String outcomeOf(Process child) throws Exception {
        return new String(child.getInputStream().readAllBytes()) + "|"
                + new String(child.getErrorStream().readAllBytes()) + "|" + child.waitFor();
    }

    public static void main(String[] args) throws Exception {
        show("streams", () -> outcomeOf(shell("printf out; printf err >&2; exit 3").start()));
        show("merged", () -> outcomeOf(shell("printf out; printf err >&2").redirectErrorStream(true).start()));
        show("inherited", () -> shell("echo direct").inheritIO().start().waitFor());
        ProcessBuilder placed = shell("printf $PWD$WORD").directory(new File("/usr"));
        placed.environment().put("WORD", "-word");
        show("placed", () -> outcomeOf(placed.start()));
        show("pipeline", () -> outcomeOf(ProcessBuilder.startPipeline(List.of(shell("printf abc"), shell("tr a-z A-Z")))
                .get(1)));
        try {
            new ProcessBuilder("/no/such/program").start();
        } catch (IOException e) {
            // The rest of the message differs between updates of the JDK.
            show("missing", () -> e.getMessage().contains("No such file or directory"));
        }
        Path script = Files.writeString(Files.createTempFile("script", ""), "printf $1");
        script.toFile().deleteOnExit();
        script.toFile().setExecutable(true);
        show("script", () -> outcomeOf(new ProcessBuilder(script.toString(), "plain").start()));

        Process cat = new ProcessBuilder("cat", "-").start();
        cat.getOutputStream().write('x');
        cat.getOutputStream().flush();
        show("echoed", cat.getInputStream()::read);
        show("arguments", () -> List.of(cat.info().arguments().get()) + " " + cat.info().command().get());
        show("family", () -> cat.toHandle().parent().get().equals(ProcessHandle.current()) + " "
                + ProcessHandle.current().children().anyMatch(cat.toHandle()::equals));
        show("killed", () -> cat.destroyForcibly().onExit().get().exitValue() + " " + cat.toHandle().isAlive());

        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        shell("kill -TERM " + ProcessHandle.current().pid()).start();
        Thread.sleep(30_000);
    }
}
