# shellcheck shell=bash
# Sourced by the tests of the scode VM, in place of common.sh.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export PYTHONPATH=$tests/scode PYTHONDONTWRITEBYTECODE=1

suite() { python3 "$tests/scode/suite.py" "$@"; }

can_isolate() { unshare --map-root-user --net true 2>/dev/null; }

# Runs a command where the only network is a loopback of its own.
isolated() { unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' isolated "$@"; }
