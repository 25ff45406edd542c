#!/bin/sh
# Builds VSVM Lab.app, and the disk image that holds it, into dist/. It runs on macOS only.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/macos
. "$root/packaging/common.sh"

[ "$(uname)" = Darwin ] || fail "The macOS app can be built only on macOS."
# Nothing is precompiled: numba ties machine code to the exact release of macOS.
freeze_natively

volume=$work/volume
rm -rf "$volume"
mkdir "$volume"
ditto "$work/dist/VSVM Lab.app" "$volume/VSVM Lab.app"
ln -s /Applications "$volume/Applications"
ln -s "VSVM Lab.app/Contents/Resources/licences" "$volume/Licences"
image=dist/vsvm-lab-$version-macos-$(uname -m).dmg
hdiutil create -ov -volname "VSVM Lab" -srcfolder "$volume" -format ULMO "$image"
report_downloads "$image"
