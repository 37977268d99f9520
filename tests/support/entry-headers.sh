#!/usr/bin/env bash
# Usage: entry-headers.sh BUILD FOLDER. Writes the generated headers that the samples and tests include, for clang-tidy.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1 headers=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$headers"

# Usage: make_header NAME SOURCE [OPTIONS]
make_header() {
    javac -cp "$build/share/java/nanocoat-api.jar:/usr/share/java/xz.jar" -d "$work/$1" "$2"
    "$build/bin/nanocoat-aot" --quiet "$work/$1" -o "$work/$1.zip"
    "$build/bin/nanocoat-merge" --quiet "$work/$1.zip" --kind static --name "$1" "${@:3}" -o "$work/$1.tree"
    cp "$work/$1.tree/include/$1.h" "$headers"
}
make_header xz samples/xz-library/Xz.java
make_header station samples/c-driver/Station.java
make_header Foo samples/binary-component/component/FooImplementation.java \
    --wiring samples/binary-component/component/BuildBinaryFoo.nc
make_header library tests/entries/Library.java
