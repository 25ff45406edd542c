#!/bin/sh
# Self-tests the portable archive as a student would meet it: unprivileged, with no Python on the path,
# in a read-only folder with a space and an accent in its name, and with no writable home.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/linux
. "$root/packaging/common.sh"

provide "$QT_NEEDS" "xvfb-run:xvfb xauth:xauth xz:xz-utils desktop-file-validate:desktop-file-utils"
# Always on a display of its own, because another user is given the key to it.
[ -n "${ON_OWN_DISPLAY:-}" ] || exec env ON_OWN_DISPLAY=1 xvfb-run --auto-servernum \
    --server-args="-screen 0 1280x720x24" sh packaging/linux/check.sh
desktop-file-validate packaging/linux/vsvm-lab.desktop

place=$(mktemp -d /tmp/vsvm-check.XXXXXX)
trap 'chmod -R u+w "$place"; rm -rf "$place"' EXIT
folder="$place/Travaux dirigés"
mkdir "$folder" "$place/home" "$place/tmp"
tar -C "$folder" -xf "dist/vsvm-lab-$version-linux-x86_64.tar.xz"
cp resources/examples/iris.vsvm "$folder/iris γ.vsvm"
cp "$XAUTHORITY" "$place/home/.Xauthority"
chmod -R a+rX,a-w "$place"
chmod 1777 "$place/tmp"
cd "$folder"

vsvm() {
    set -- env -i PATH=/nonexistent HOME="$place/home" TMPDIR="$place/tmp" DISPLAY="$DISPLAY" LANG=C.UTF-8 \
        "$folder/vsvm-lab/vsvm" "$@"
    [ "$(id -u)" != 0 ] || set -- setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
    "$@"
}

echo "First launch"
if grep -qw avx2 /proc/cpuinfo; then
    self_test_compiles_nothing vsvm
else
    vsvm self-test
fi
echo "Second launch"
self_test_compiles_nothing vsvm
echo "Command line"
vsvm solve "iris γ.vsvm"
vsvm render "iris γ.vsvm" -o "$place/tmp/iris.pdf"
grep -q "^%PDF" "$place/tmp/iris.pdf"
