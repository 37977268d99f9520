#!/usr/bin/env bash
# The conformance programs match java under Clang, tuned for size, and in a debug ROM.
source "$(dirname "$0")/../support/common.sh"

programs=(GcDeepStructures MonitorUnwind VmErrorSurvival TryLocals FloatEdges IntegerEdges ThreadSignals)
compile -g -d classes "$tests"/conformance/*.java
make_jar app All -cp classes <<JAVA
public class All { public static void main(String[] none) throws Exception { $(printf '%s.main(none); ' "${programs[@]}") } }
JAVA
CC=clang nanocoat build app.jar classes -o clang
nanocoat build app.jar classes --optimize size -o small
nanocoat build app.jar classes --clutter debug -o debug
for program in clang small debug; do
    expect_same_as_java "./$program" app.jar:classes All
done
grep -qa ThreadSignals.java debug || fail "the debug ROM has no Java line information"
