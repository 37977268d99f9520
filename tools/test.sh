#!/usr/bin/env bash
# Installs what is missing, builds NanoCoat and runs the tests. With "long", runs the long ones instead.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/packages.sh

mapfile -t workload_packages < <(cat tests/workloads/*/packages)
install_missing "${build_packages[@]}" "${workload_packages[@]}" catch2 clang iproute2 make python3 time tzdata unzip zip
cmake --preset test
cmake --build --preset test
ctest --preset "${1:-test}" --parallel 2
