#!/bin/sh
# Builds the source distribution, and the wheel from it, into dist/.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/wheel
. "$root/packaging/common.sh"

uv build --quiet
report_downloads "dist/vsvm_gui-$version-py3-none-any.whl" "dist/vsvm_gui-$version.tar.gz"
