#!/usr/bin/env bash
# nanocoat-svm: every opcode, the faults, the command line, damaged images and the stock natives.
source "$(dirname "$0")/../support/scode.sh"

suite write suite.scode
suite check nanocoat-svm suite.scode
if can_isolate; then
    isolated python3 -m unittest launcher_test
else
    python3 -m unittest launcher_test
fi
