#!/bin/sh
# Self-tests the portable zip; then installs silently, self-tests, uninstalls, and looks for leftovers.
# On Windows this replaces and removes the current user's own installation.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/windows
. "$root/packaging/common.sh"

if [ "$(uname)" = Linux ]; then
    . packaging/windows/wine.sh
    start_wine
    windows() { under_wine "$@"; }
    folder() { winepath -u "$(wine cmd /c echo "%$1%" | tr -d '\r')"; }
else
    # Git Bash would take a switch such as /S for a path.
    windows() { MSYS2_ARG_CONV_EXCL='*' "$@"; }
    folder() { cygpath -u "$(printenv "$1")"; }
fi
installed="$(folder LOCALAPPDATA)/Programs/VSVM Lab"
shortcut="$(folder APPDATA)/Microsoft/Windows/Start Menu/Programs/VSVM Lab.lnk"
is_registered() { windows reg query "HKCU\\Software\\$1" >/dev/null 2>&1; }

echo "Portable zip"
portable="$work/Travaux dirigés"
rm -rf "$portable"
uv run --no-project python -m zipfile --extract "dist/vsvm-lab-$version-windows-x64.zip" "$portable"
self_test_compiles_nothing windows "$portable/vsvm-lab/vsvm.exe"
windows "$portable/vsvm-lab/VSVM Lab.exe" self-test

echo "Installer"
windows "dist/vsvm-lab-$version-windows-x64-setup.exe" /S
[ -f "$shortcut" ] || fail "There is no Start menu entry."
is_registered 'Classes\.vsvm' || fail "Scenes are not associated with the lab."
is_registered 'Classes\.vsvmlesson' || fail "Lessons are not associated with the lab."
self_test_compiles_nothing windows "$installed/vsvm.exe"
windows "$installed/vsvm.exe" solve resources/examples/iris.vsvm

windows "$installed/Uninstall.exe" /S
# The uninstaller hands over to a copy of itself, and returns at once.
for _ in $(seq 120); do
    [ -d "$installed" ] || [ -d "$(folder LOCALAPPDATA)/vsvm-lab" ] || break
    sleep 1
done
for path in "$installed" "$shortcut" "$(folder LOCALAPPDATA)/vsvm-lab"; do
    [ ! -e "$path" ] || fail "The uninstaller left $path."
done
for key in 'Classes\.vsvm' 'Classes\VSVMLab.Scene' 'Classes\.vsvmlesson' 'Classes\VSVMLab.Lesson' \
    'Microsoft\Windows\CurrentVersion\Uninstall\VSVMLab'; do
    ! is_registered "$key" || fail "The uninstaller left the registry key $key."
done
echo "Uninstalled cleanly."
