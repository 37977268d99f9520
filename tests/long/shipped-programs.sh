#!/usr/bin/env bash
# Debian's own Java programs, built from their JARs as shipped, print and write what they do on java.
source "$(dirname "$0")/../support/common.sh"

# Usage: build NAME CLASS JAR...
build() {
    name=$1 class=$2
    shift 2
    local jars=("${@/#//usr/share/java/}")
    class_path=$(IFS=:; echo "${jars[*]}")
    nanocoat build "${jars[@]}" --main "$class" -o "$name"
}

# Usage: run_in RESULT COMMAND... The folder has the same name for every run, as messages may show it.
run_in() {
    rm -rf "$1"
    cp -r inputs work
    (cd work && outcome "${@:2}" >output.txt 2>&1)
    mv work "$1"
}

# Usage: compare EXIT_CODE ARGUMENTS... Runs the last program that was built, and java, each in a copy of inputs/.
compare() {
    local status=$1
    shift
    run_in expected oracle -cp "$class_path" "$class" "$@"
    run_in actual "../$name" "$@"
    grep -qx "exit code $status" expected/output.txt || fail "$name $* on java: $(cat expected/output.txt)"
    # The solver's comments are timings and facts about the machine.
    sed -i '/^c /d' {expected,actual}/output.txt
    diff -r expected actual || fail "$name $* differs from java"
}

mkdir inputs
cat >inputs/sum.jj <<'GRAMMAR'
options { STATIC = false; UNICODE_INPUT = true; }
PARSER_BEGIN(Sum) public class Sum {} PARSER_END(Sum)
SKIP: { " " | "\n" }
TOKEN: { <NUMBER: (["0"-"9"])+> }
int sum(): { int a, b; } { a = term() ("+" b = term() { a += b; })* { return a; } }
int term(): { Token t; int a; } { t = <NUMBER> { return Integer.parseInt(t.image); } | "(" a = sum() ")" { return a; } }
GRAMMAR
cat >inputs/sum.cup <<'GRAMMAR'
terminal PLUS, TIMES;
terminal Integer NUMBER;
non terminal Integer sum;
precedence left PLUS;
precedence left TIMES;
sum ::= sum:a PLUS sum:b {: RESULT = a + b; :} | sum:a TIMES sum:b {: RESULT = a * b; :} | NUMBER:n {: RESULT = n; :};
GRAMMAR
cat >inputs/Sum.g4 <<'GRAMMAR'
grammar Sum;
sum: sum '*' sum # product | sum '+' sum # total | NUMBER # number;
NUMBER: [0-9]+;
SPACE: [ \n] -> skip;
GRAMMAR
cat >inputs/words.flex <<'GRAMMAR'
%%
%class Words
%unicode
%int
%%
[:letter:]+ { return 1; }
[^] { }
GRAMMAR
echo 'this is no grammar' >inputs/bad.txt
printf 'p cnf 3 4\n1 2 0\n-1 3 0\n-2 -3 0\n-3 1 0\n' >inputs/yes.cnf
printf 'p cnf 2 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 0\n' >inputs/no.cnf

build javacc javacc javacc.jar
compare 0 sum.jj
compare 1 bad.txt

build cup java_cup.Main cup.jar
compare 0 -parser Sum sum.cup
compare 1 bad.txt

build sat4j org.sat4j.BasicLauncher org.sat4j.core.jar
compare 10 yes.cnf
compare 20 no.cnf
compare 10 MiniSATHeap yes.cnf

build antlr4 org.antlr.v4.Tool antlr4.jar antlr4-runtime.jar antlr3-runtime.jar stringtemplate4.jar treelayout.jar
compare 0 -visitor Sum.g4
compare 1 bad.txt

build jflex jflex.Main jflex.jar
compare 0 words.flex
