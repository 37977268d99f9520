#!/usr/bin/env bash
# Installs what is missing, builds NanoCoat, translates the sample together with XZ for Java, and runs it.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

install_missing "${build_packages[@]}" libxz-java
[[ -f build/build.ninja ]] || cmake --preset release
cmake --build build
JAVA_HOME=$(sed -n 's/^NANOCOAT_JDK:PATH=//p' build/CMakeCache.txt) PATH=$PWD/build/bin:$PATH \
    samples/log-archiver/run.sh build/samples
