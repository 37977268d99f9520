#!/usr/bin/env bash
# The porting guide works as written, and a faulty port is told apart from a good one.
source "$(dirname "$0")/../support/common.sh"
guide=$tests/../docs/porting.md

mkdir "my port"
cd "my port"
awk '/^`[^ `]+`$/ { name = substr($0, 2, length($0) - 2); getline; next }
     /^```$/ { name = "" }
     name { print > name }' "$guide"
bash -c "$(grep '^nanocoat test' "$guide")" >suite.txt </dev/null || fail "$(cat suite.txt)"
grep -qx "0 failed" suite.txt || fail "the console shows '$(cat suite.txt)'"

make_hello
sed -i 's/result << 16/0/' main.c
expect_output hello nanocoat run hello.jar --platform platform.xml </dev/null
expect_error "ended with exit code 0" nanocoat test --platform platform.xml </dev/null
expect_error "no place for arguments" nanocoat run hello.jar --platform platform.xml -- word
