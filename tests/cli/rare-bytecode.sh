#!/usr/bin/env bash
# Instructions that javac does not write run as on java, and code that is not type-safe is refused.
source "$(dirname "$0")/../support/common.sh"

asm=(--add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED)
compile "${asm[@]}" -d generator "$tests/support/RareBytecode.java"
java "${asm[@]}" -cp generator RareBytecode good bad

nanocoat build good --main Rare -o rare
expect_same_as_java ./rare good Rare
grep -qx "exit code 0" expected.txt || fail "java does not accept the generated class"

for class in bad/*; do
    name=$(basename "$class")
    expect_error VerifyError java -cp "$class" "$name"
    expect_error "$name.*does not verify" nanocoat why "$class" --main "$name" --for "$name"
done
