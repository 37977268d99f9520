#!/usr/bin/env bash
# Runs clang-format, clang-tidy and shellcheck over all our sources. Needs the build folder of tools/test.sh.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

# From version 22, clang-tidy passes over the system's headers, and takes a third of the time.
install_missing clang-format clang-tidy-22 git shellcheck
git ls-files -z '*.c' '*.h' '*.cpp' '*.hpp' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources --source-path=SCRIPTDIR
# clang-tidy needs the command for each file, and not for a batch. Nothing is built in this folder.
cmake --preset test -B build/lint -DNANOCOAT_UNITY=OFF >/dev/null
tests/support/entry-headers.sh build build/lint/entry-headers
git ls-files -z '*.c' '*.cpp' | xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build/lint --quiet 2>&1 | sed '/warnings\? generated/d'
echo "clang-format, shellcheck and clang-tidy found nothing"
