#!/bin/sh
# Sets up whatever is missing and opens the lab. Any arguments go to `vsvm`.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/setup.sh"

sync_environment --no-dev
# Only the window needs these, and under Wayland not all of them.
provide "$QT_NEEDS" || echo "Starting without them." >&2
exec uv run --project "$root" --no-sync vsvm "$@"
