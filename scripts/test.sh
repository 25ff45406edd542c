#!/bin/sh
# Sets up whatever is missing and runs the tests. Any arguments go to pytest.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/setup.sh"

provide "$QT_NEEDS" "$TEST_NEEDS"
sync_environment --dev
cd "$root"
exec uv run --no-sync pytest "$@"
