#!/usr/bin/env bash
# Everyday calls keep none of the bulky parts of the class library that they could reach, and no threads.
source "$(dirname "$0")/../support/common.sh"

make_jar app Everyday <<'JAVA'
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.logging.Logger;
import java.util.zip.GZIPInputStream;

public class Everyday {
    private static final Logger LOG = Logger.getLogger("everyday");

    public static void main(String[] args) throws Exception {
        Runnable task = () -> System.out.println(java.time.Instant.now() + " " + Math.random() + LOG.getName());
        task.run();
        byte[] bytes = new GZIPInputStream(Files.newInputStream(Path.of(args[0]))).readAllBytes();
        System.out.println(new String(bytes).replaceAll("a+", new ArrayBlockingQueue<String>(1).take()));
    }
}
JAVA
nanocoat why app.jar --for '**' | cut -f3 >kept.txt
grep -q "^java.util.zip.Inflater.inflate" kept.txt || fail "the list lacks what the program uses"
for part in java.lang.Thread.start java.util.concurrent.ForkJoinPool.\<clinit java.text. java.time.format. java.math. \
    java.lang.CharacterName sun.nio.cs.StandardCharsets jdk.internal.icu. java.util.stream.; do
    ! grep -F -m1 -- "$part" kept.txt || fail "$part is kept"
done
