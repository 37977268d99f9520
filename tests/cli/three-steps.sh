#!/usr/bin/env bash
# A ROM tree builds anywhere, with either compiler, no warnings and no JDK.
source "$(dirname "$0")/../support/common.sh"

compile -d classes "$tests/conformance/TryLocals.java"
jar --create --file app.jar --main-class TryLocals -C classes .
nanocoat-aot app.jar -o app.zip
nanocoat-merge app.zip -o tree
nanocoat-merge app.zip -o tree.zip
for file in CMakeLists.txt rom/release/main/{main.c,CMakeLists.txt} lib/release/main/app/app.c runtime/runtime.cmake; do
    [[ -f tree/$file ]] || fail "the tree lacks $file"
done
! grep -rlF -e "$scratch" -e "$NANOCOAT_BUILD" -e "$JAVA_HOME" tree || fail "the tree has an absolute path"

unzip -q app.zip -d library
for file in library/shared/*/*; do
    [[ ! -f tree/${file#library/} ]] || cmp "$file" "tree/${file#library/}"
done

unzip -q tree.zip -d "möved tree"
diff -r -x rom-files.txt tree "möved tree"
for compiler in gcc clang; do
    build_tree "möved tree" "build-$compiler" -DCMAKE_C_COMPILER=$compiler -DNANOCOAT_LIBRARIES=ON
    expect_same_as_java "build-$compiler/app" app.jar TryLocals
done
! ldd build-gcc/app | grep -Ei 'jvm|java' || fail "the program needs a JDK"

# Merging again touches nothing, and spares what is not the merger's.
echo mine >tree/notes.txt
touch marker
nanocoat-merge app.zip -o tree
[[ -z $(find tree -type f -newer marker ! -name rom-files.txt) && -f tree/notes.txt ]] || fail "the second merge changed files"
