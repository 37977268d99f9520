#!/usr/bin/env bash
# The merger refuses what it cannot merge, names the cause, and harms nothing.
source "$(dirname "$0")/../support/common.sh"

make_hello
make_jar other Other <<<'public class Other { }'
nanocoat-aot hello.jar -o hello.zip
nanocoat-aot other.jar -o other.zip

# Usage: rewrite ZIP ENTRY SED_SCRIPT NEW_ZIP
rewrite() {
    rm -rf unpacked
    unzip -q "$1" -d unpacked
    sed -i "$3" "unpacked/$2"
    (cd unpacked && zip -qr "../$4" .)
}

common=$(comm -12 <(unzip -Z1 hello.zip | sort) <(unzip -Z1 other.zip | sort) | grep -m1 ^shared/char)
rewrite other.zip "$common" 's/")/x")/' clashing.zip
expect_error "hello.zip and clashing.zip: $common has different contents" nanocoat-merge hello.zip clashing.zip -o tree

rewrite hello.zip index/library 's/NC_FORMAT(.*)/NC_FORMAT(999)/' future.zip
expect_error "future.zip: the library has format version 999" nanocoat-merge future.zip -o tree

expect_error "hello.jar: not a NanoCoat library" nanocoat-merge hello.jar -o tree
expect_error "main class Helo is in none" nanocoat-merge hello.zip --main Helo -o tree
expect_error "Other has no method public static void main" nanocoat-merge other.zip -o tree
expect_error "--keep a.B matches no class" nanocoat-merge hello.zip --keep a.B -o tree
nanocoat-aot other.jar -o debug.zip --clutter debug
expect_error "debug.zip: a debug library cannot go into a release ROM" nanocoat-merge hello.zip debug.zip -o tree
expect_error "install one" nanocoat-merge hello.zip --jdk "$scratch" -o tree
expect_error "no JDK was found.*openjdk-17-jdk-headless" env -u JAVA_HOME PATH=/nowhere "$NANOCOAT_BUILD/bin/nanocoat-merge" hello.zip -o tree
[[ ! -e tree ]] || fail "a failed merge left a tree"

mkdir mine
echo precious >mine/file
expect_error "mine: this folder is not empty" nanocoat-merge hello.zip -o mine
expect_error "would overwrite an input" nanocoat-merge hello.zip -o hello.zip
expect_output precious cat mine/file

mkdir only-cmake
ln -s "$(command -v cmake)" only-cmake/
expect_error "no C compiler was found: install GCC or Clang" env -u CC PATH="$scratch/only-cmake" "$NANOCOAT_BUILD/bin/nanocoat" build hello.jar
