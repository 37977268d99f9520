#!/usr/bin/env bash
# A program takes -Xmx, -Xss and -D from NANOCOAT_OPTIONS, and reports uncaught exceptions as java does.
source "$(dirname "$0")/../support/common.sh"

make_jar app App <<'JAVA'
import java.util.ArrayList;
import java.util.List;

public class App {
    static int depth;
    static void recurse() { depth++; recurse(); }
    static int divide(int by) { return 1 / by; }

    public static void main(String[] args) {
        if (args[0].equals("properties")) {
            System.out.println(System.getProperty("built") + " " + System.getProperty("given"));
        } else if (args[0].equals("heap")) {
            for (int round = 0; round < 3; round++) {
                List<long[]> hoard = new ArrayList<>();
                try {
                    while (true) hoard.add(new long[round == 1 ? 100_000 : 10]);
                } catch (OutOfMemoryError e) {
                    long megabytes = hoard.size() * (16L + 8 * hoard.get(0).length) >> 20;
                    hoard = null;
                    System.out.print(megabytes > 16 && megabytes <= 32 ? "full " : megabytes + " MB ");
                }
            }
        } else if (args[0].equals("stack")) {
            try {
                recurse();
            } catch (StackOverflowError e) {
                System.out.println(depth);
            }
        } else {
            try {
                List.of(0).forEach(by -> divide(by));
            } catch (ArithmeticException e) {
                throw new IllegalStateException("wrapped", e);
            }
        }
    }
}
JAVA
nanocoat build app.jar -Dbuilt=early -o app
expect_output "early two words" env NANOCOAT_OPTIONS="-Dgiven='two words'" ./app properties
expect_output "late null" env NANOCOAT_OPTIONS=-Dbuilt=late ./app properties
expect_output "full full full " env NANOCOAT_OPTIONS=-Xmx32m ./app heap
(($(NANOCOAT_OPTIONS=-Xss16m ./app stack) > 10 * $(NANOCOAT_OPTIONS=-Xss512k ./app stack))) || fail "-Xss has no effect"
expect_error "not a size.*-Xmxlots" env NANOCOAT_OPTIONS=-Xmxlots ./app properties
expect_error "build it with -Dfile.encoding=latin1" env NANOCOAT_OPTIONS=-Dfile.encoding=latin1 ./app properties

outcome oracle -jar app.jar throw >expected.txt 2>&1
outcome ./app throw >actual.txt 2>&1
diff expected.txt actual.txt
