#!/bin/sh
# Builds the portable zip and the installer into dist/: in Git Bash on Windows, or through Wine on Linux.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/windows
. "$root/packaging/common.sh"

bundle=$work/dist/vsvm-lab
if [ "$(uname)" = Linux ]; then
    provide makensis:nsis
    . packaging/windows/wine.sh
    install_python
    start_wine
    freeze python_under_wine
    precompile under_wine "$bundle/vsvm.exe"
else
    is_present makensis || fail "The installer is made by NSIS: put makensis on the PATH."
    freeze_natively
    precompile "$bundle/vsvm.exe"
fi
mv "$bundle/_internal/licences" "$bundle"

archive=dist/vsvm-lab-$version-windows-x64.zip
installer=dist/vsvm-lab-$version-windows-x64-setup.exe
uv run --no-project python -m zipfile --create "$archive" "$bundle"
makensis -V2 -NOCD -DVERSION="$version" -DKILOBYTES="$(du -sk "$bundle" | cut -f1)" packaging/windows/installer.nsi
report_downloads "$archive" "$installer"
