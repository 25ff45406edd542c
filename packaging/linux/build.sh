#!/bin/sh
# Builds the portable archive and the .deb into dist/.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/linux
. "$root/packaging/common.sh"
umask 022

provide "$QT_NEEDS" "objdump:binutils xz:xz-utils dpkg-deb:dpkg" \
    "libwayland-client.so.0:libwayland-client0 libwayland-cursor.so.0:libwayland-cursor0"
freeze_natively
bundle=$work/dist/vsvm-lab
# These come with large symbol tables. Others are left alone, as strip can break a library that patchelf has edited.
(cd "$bundle/_internal" && find libpython* python3* llvmlite kiwisolver fontTools -type f -name '*.so*' \
    -exec strip --strip-unneeded {} +)
precompile env QT_QPA_PLATFORM=offscreen "$bundle/vsvm"
mv "$bundle/_internal/licences" "$bundle"
chmod -R u+w,go-w,a+rX "$bundle"

archive=dist/vsvm-lab-$version-linux-x86_64.tar.xz
tar -C "$work/dist" --owner=0 --group=0 --use-compress-program "xz -2 -T0" -cf "$archive" vsvm-lab

tree=$work/deb
rm -rf "$tree"
mkdir -p "$tree/DEBIAN" "$tree/opt" "$tree/usr/bin"
cp -al "$bundle" "$tree/opt"
ln -s /opt/vsvm-lab/vsvm "$tree/usr/bin/vsvm"
install -Dm644 -t "$tree/usr/share/applications" packaging/linux/vsvm-lab.desktop
install -Dm644 -t "$tree/usr/share/mime/packages" packaging/linux/vsvm-lab.xml
install -Dm644 LICENSE "$tree/usr/share/doc/vsvm-lab/copyright"
ln -s /opt/vsvm-lab/licences "$tree/usr/share/doc/vsvm-lab/licences"
install -Dm644 resources/icons/vsvm.png "$tree/usr/share/icons/hicolor/256x256/apps/vsvm-lab.png"

glibc=$(find "$bundle" -type f -name '*.so*' -exec objdump -p {} + | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p' | sort -V | tail -1)
libraries=$(awk '!/^#/ && $2 != "libc6" && !seen[$2]++ { printf ", %s", $2 }' packaging/linux/host-libraries.txt)
# Debian wants a name and an address. Unless the builder gives them, they are those of the last commit.
maintainer=${MAINTAINER:-$(git log -1 --format='%an <%ae>')}
# The triggers of shared-mime-info and desktop-file-utils register the file type, so no script is needed.
cat >"$tree/DEBIAN/control" <<END
Package: vsvm-lab
Version: $version
Architecture: amd64
Section: science
Priority: optional
Maintainer: $maintainer
Installed-Size: $(du -sk "$tree" | cut -f1)
Depends: libc6 (>= $glibc)$libraries, xkb-data
Recommends: shared-mime-info, desktop-file-utils, hicolor-icon-theme
Description: desktop lab for version space SVMs and interval SVMs
 Draw points and boxes, and see support vector machines that know their
 limits solve them live. It includes its own Python and Qt.
END
package=dist/vsvm-lab_${version}_amd64.deb
dpkg-deb --root-owner-group -Zxz -z2 --build "$tree" "$package"
report_downloads "$archive" "$package"
