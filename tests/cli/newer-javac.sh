#!/usr/bin/env bash
# Class files of a newer javac, with pattern switches, run as on that JDK.
source "$(dirname "$0")/../support/common.sh"

newer=${NANOCOAT_NEWER_JDK:-$(grep -ls 'JAVA_VERSION="2[1-5]' /usr/lib/jvm/*/release | tail -1 | xargs -r dirname || true)}
[[ -x $newer/bin/javac ]] || skip "no JDK 21 to 25 is installed, and NANOCOAT_NEWER_JDK names none"

cat >Patterns.java <<'JAVA'
public class Patterns {
    sealed interface Shape { }
    enum Unit implements Shape { POINT, LINE { } }
    record Pair(Object left, Object right) implements Shape { }
    record Faulty(int value) implements Shape {
        public int value() { throw new IllegalStateException("accessor"); }
    }

    static String shape(Shape shape) {
        return switch (shape) {
            case null -> "nothing";
            case Unit.POINT -> "point";
            case Unit.LINE -> "line";
            case Pair(Integer n, String s) when n > 0 -> "positive " + s;
            case Pair(Pair(var a, var b), var c) -> "nested " + a + b + c;
            case Pair p -> p.toString();
            case Faulty(int value) -> "value " + value;
        };
    }

    static String others(Unit unit, Character letter, String text) {
        return switch (unit) { case POINT -> "p"; case Unit u when u.ordinal() > 0 -> "u"; default -> "?"; }
                + switch (letter) { case 'a' -> 1; case Character c -> 2; }
                + switch (text) { case "x" -> 3; case String s when s.isEmpty() -> 4; default -> 5; };
    }

    public static void main(String[] args) {
        for (Shape shape : new Shape[] {null, Unit.POINT, Unit.LINE, new Pair(1, "a"), new Pair(-1, "a"), new Pair(new Pair(1, 2), 3.5)}) {
            System.out.println(shape(shape));
        }
        System.out.println(others(Unit.POINT, 'a', "x") + " " + others(Unit.LINE, 'b', ""));
        try {
            shape(new Faulty(1));
        } catch (MatchException e) {
            System.out.println(e + " " + e.getCause());
        }
    }
}
JAVA
"$newer/bin/javac" -Xlint:all -Werror -d classes Patterns.java
"$newer/bin/java" -cp classes Patterns >expected.txt
nanocoat run classes --main Patterns | diff expected.txt -
