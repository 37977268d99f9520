#!/usr/bin/env bash
# An image in the ROM: its translation passes the suite, and another image is interpreted in its place.
source "$(dirname "$0")/../support/scode.sh"

suite write suite.scode
nanocoat-merge --scode suite.scode -o tree
build_tree tree out
suite check out/svm
suite check out/svm suite.scode

assemble other.scode <<<'image.method("main", 2, 0, "LoadIntU1 42; ReturnPop")'
expect_status 42 out/svm other.scode
cp other.scode kits.scode
expect_status 42 out/svm --plat

# Methods that differ only in what they name share a fragment.
assemble twins.scode <<'END'
for name in "ab":
    image.method(name, 0, 0, f"LoadStr {name}; ReturnPop")
image.method("main", 2, 0, "Call a; Call b; ObjEq; ReturnPop")
END
nanocoat-merge --scode twins.scode -o twins
expect_output 2 sh -c 'grep -l NC_SCODE_METHOD twins/shared/code/* | wc -l'

head -c 100 suite.scode >cut.scode
expect_error "cut.scode: it has 100 bytes" nanocoat-merge --scode cut.scode -o no
expect_error "suite.scode: it is little-endian" nanocoat-merge --scode suite.scode --platform linux-powerpc -o no
expect_error "no input" nanocoat-merge --platform host -o no

make_hello
nanocoat-aot hello.jar -o hello.zip
nanocoat-merge hello.zip -o plain
[[ -z $(find plain -ipath '*scode*') ]] || fail "a ROM without scode has some of the VM"
