# shellcheck shell=sh
# Windows' Python under Wine, for building and checking on Linux. Source this after common.sh.
# What is done here makes up for what Wine 8 lacks and Windows has; none of it is shipped.
: "${root:?}" "${work:?}"

provide "wine:wine xvfb-run:xvfb xauth:xauth ld:binutils objdump:binutils"
[ -n "${DISPLAY:-}" ] ||
    exec xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24" sh "packaging/windows/${0##*/}"

export WINEPREFIX="$root/$work/prefix" WINEDEBUG="${WINEDEBUG:--all}" LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d"

fetch_for_windows() {
    is_present micromamba || fail "Building for Windows on Linux needs micromamba, to fetch Windows' Python."
    [ -d "$work/$1" ] || micromamba create --quiet --yes --platform win-64 --prefix "$root/$work/$1" \
        --override-channels --channel conda-forge "$2"
}

install_python() {
    fetch_for_windows python "python=$PYTHON_VERSION"
    # To Windows this folder and Lib are the same.
    rm -rf "${work:?}/python/lib"
    install_locked --python-platform x86_64-pc-windows-msvc --python-version "$PYTHON_VERSION" \
        --link-mode copy --target "$work/python/Lib/site-packages"
}

# Qt expects the ICU of Windows. Each name that it imports is forwarded to conda-forge's ICU.
add_icu() {
    fetch_for_windows icu icu=78
    cp "$work"/icu/Library/bin/icuuc78.dll "$work"/icu/Library/bin/icudt78.dll "$1"
    {
        printf 'LIBRARY icuuc.dll\nEXPORTS\n'
        objdump -p "$work/python/Lib/site-packages/PySide6/Qt6Core.dll" |
            grep -io 'ucnv_[a-z_]*' | sed 's/.*/& = icuuc78.&_78/'
    } >"$work/icuuc.def"
    ld -m i386pep --shared -e 0 -o "$1/icuuc.dll" "$work/icuuc.def"
}

start_wine() {
    system=$WINEPREFIX/drive_c/windows/system32
    if [ ! -f "$system/icuuc.dll" ]; then
        wineboot --init
        wine winecfg -v win10
        wineserver --wait
        # Qt would read this profile through a function that Wine lacks.
        rm -f "$system"/spool/drivers/color/srgb*.icm
        # numpy needs complex functions that only Microsoft's C runtime has.
        cp "$work/python/ucrtbase.dll" "$system"
        add_icu "$system"
    fi
    WINEDLLOVERRIDES="$WINEDLLOVERRIDES;ucrtbase=n,b"
}

# Python under Wine cannot write to a stream that is a file, so the output goes through a pipe.
under_wine() {
    status=0
    output=$(wine "$@" 2>&1 </dev/null) || status=$?
    printf '%s\n' "$output"
    [ $status = 0 ] ||
        printf '%s\n' "$1 ended with status $status under Wine. WINEDEBUG=err+all shows Wine's own errors." >&2
    return $status
}

python_under_wine() (
    WINEPATH="$(winepath -w "$work/python");$(winepath -w "$work/python/Library/bin")"
    export WINEPATH
    under_wine "$work/python/python.exe" "$@"
)
