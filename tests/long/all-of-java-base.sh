#!/usr/bin/env bash
# Every method of java.base translates, and every one of its fragments compiles.
source "$(dirname "$0")/../support/common.sh"

nanocoat-aot "$JAVA_HOME/jmods/java.base.jmod" -o base.zip
unzip -q base.zip -d base
build_tree base/lib/release/main/java.base build -DCMAKE_PREFIX_PATH="$NANOCOAT_BUILD"
fragments=$(find base/shared/code -name '*.c' | wc -l)
compiled=$(nm build/liblib-java.base.a | grep -c ' t code_')
((fragments == compiled && fragments > 20000)) || fail "$compiled of $fragments fragments were compiled"
