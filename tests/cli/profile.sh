#!/usr/bin/env bash
# A profile changes how a program is built, and never what it prints: not on other input, nor after an edit.
source "$(dirname "$0")/../support/common.sh"

make_shapes() {
    make_jar app Shapes <<JAVA
import java.util.function.IntUnaryOperator;
public class Shapes {
    static int apply(IntUnaryOperator step, int value) { return step.applyAsInt(value); }
    public static void main(String[] arguments) {
        IntUnaryOperator[] steps = {x -> x + 1, x -> x * 3, x -> x ^ $1, x -> -x, x -> 100 / (x & 3), x -> x >> 1};
        int kinds = Integer.parseInt(arguments[0]), value = 1;
        for (int i = 0; i < 100_000; i++) {
            try {
                value = apply(steps[i % kinds], value) + i;
            } catch (ArithmeticException e) {
                value += i < 100 ? e.getStackTrace()[1].getLineNumber() : 1; // HotSpot omits later traces.
            }
        }
        System.out.println(value);
        System.exit(kinds);
    }
}
JAVA
}

make_shapes 5
expect_error 'app.profile: no such profile' nanocoat build app.jar -o app --profile-use
nanocoat build app.jar -o app --profile-generate
echo "my notes" >app.profile
expect_error 'will not replace a file that is no profile' ./app 1
expect_error 'app.profile: not a profile' nanocoat build app.jar -o app --profile-use
expect_output "my notes" cat app.profile
rm app.profile
expect_same_as_java ./app app.jar Shapes 1
expect_same_as_java ./app app.jar Shapes 2

nanocoat-aot app.jar -o app.zip
nanocoat-merge app.zip -o tree --profile-use
grep -Eq 'NC_IN_RANGE.*Lambda.*NC_IN_RANGE.*Lambda.*NC_DISPATCH' tree/rom/release/main/hot_*.c ||
    fail "the receivers of both runs are not tested for before the table is used"
head -c 1000 app.profile >cut.profile
expect_error 'cut.profile: not a profile' nanocoat-merge app.zip -o tree --profile-use --profile-file cut.profile

make_shapes 6
nanocoat build app.jar -o app --profile-use
for kinds in 1 2 6; do
    expect_same_as_java ./app app.jar Shapes $kinds
done
