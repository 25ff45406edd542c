#!/bin/sh
# Self-tests the app from its read-only disk image.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/macos
. "$root/packaging/common.sh"

volume=$(mktemp -d)
hdiutil attach -readonly -nobrowse -mountpoint "$volume" "dist/vsvm-lab-$version-macos-$(uname -m).dmg"
trap 'hdiutil detach -force "$volume"' EXIT
codesign --verify --deep "$volume/VSVM Lab.app"
vsvm="$volume/VSVM Lab.app/Contents/MacOS/vsvm"
"$vsvm" self-test
self_test_compiles_nothing "$vsvm"
"$vsvm" solve resources/examples/iris.vsvm
