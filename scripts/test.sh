#!/bin/sh
# Sets up whatever is missing and runs the tests on all cores. Any arguments go to pytest; -n 0 takes one core.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/setup.sh"

provide "$QT_NEEDS" "$TEST_NEEDS"
sync_environment --dev
cd "$root"
# The workers take a core each.
export OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1

compile() {
    uv run --no-sync python -c "from vsvm_gui.solvers.$1.warm_up import warm_up; warm_up()"
}
# Or every worker would compile the same functions at the same time. A failure is left to the tests to report.
echo "Compiling the solvers, unless they are in the cache" >&2
compile version_space &
compile interval || true
wait
exec uv run --no-sync pytest -n auto --dist worksteal "$@"
