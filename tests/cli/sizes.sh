#!/usr/bin/env bash
# The size budgets. One stray reference in the overlay can bring in a megabyte of the class library.
source "$(dirname "$0")/../support/common.sh"

# Usage: expect_on_chip JAR FLASH RAM. The linker refuses a program that exceeds either.
expect_on_chip() {
    export LDFLAGS="-Wl,--defsym=flash_size=$2,--defsym=ram_size=$3"
    expect_output "$(oracle -jar "$1")" nanocoat run "$1" --platform mps2-an385 </dev/null
    nanocoat build "$1" --platform mps2-an385 -o chip
    arm-none-eabi-size chip | awk -v name="$1" 'NR == 2 { print name ": " $1 + $2 " bytes of flash" }'
    unset LDFLAGS
}

# Usage: expect_hello_within BYTES [OPTIONS]
expect_hello_within() {
    nanocoat build hello.jar -o hello "${@:2}"
    strip hello
    expect_output hello ./hello
    stat -c "hello ${*:2}: %s bytes" hello
    (($(stat -c %s hello) <= $1)) || fail "that is over its budget of $1"
}

make_hello
expect_on_chip hello.jar 32000 8000
LDFLAGS=-Wl,--defsym=flash_size=4000 expect_error "flash" nanocoat build hello.jar --platform mps2-an385 -o too-large
if [[ $(uname -m) == x86_64 ]]; then
    expect_hello_within 50000 --optimize size
    expect_hello_within 150000
fi

make_jar words Words <<'END'
import java.util.*;

public class Words {
    public static void main(String[] args) {
        Map<String, Integer> counts = new HashMap<>();
        List<String> words = new ArrayList<>();
        // Far more garbage than the chip has RAM.
        for (int round = 0; round < 200; round++) {
            words.clear();
            for (int i = args.length; i < 40; i++) words.add(new StringBuilder("w").append(i % 7).toString());
            words.forEach(word -> counts.merge(word, 1, (a, b) -> a + b));
        }
        System.out.println(counts);
        try {
            words.get(99);
        } catch (IndexOutOfBoundsException e) {
            System.out.println("caught " + e.getMessage());
        }
    }
}
END
expect_on_chip words.jar 64000 32000

make_jar report Report <<<'public class Report { public static void main(String[] a) {
    System.out.printf("%-5s|%04x|%3d%n", "id", 255 + a.length, a.length); } }'
expect_on_chip report.jar 64000 32000
