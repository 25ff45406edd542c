# shellcheck shell=sh
# Functions shared by the commands that set themselves up. Source this with $root set to the checkout.
: "${root:?set root to the checkout before sourcing setup.sh}"

# A need is FILE:PACKAGE, a library or program and the Debian package that holds it.
QT_NEEDS="libGL.so.1:libgl1 libEGL.so.1:libegl1 libglib-2.0.so.0:libglib2.0-0 libdbus-1.so.3:libdbus-1-3
    libfontconfig.so.1:libfontconfig1 libX11-xcb.so.1:libx11-xcb1 libxkbcommon-x11.so.0:libxkbcommon-x11-0
    libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4 libxcb-keysyms.so.1:libxcb-keysyms1
    libxcb-randr.so.0:libxcb-randr0 libxcb-shape.so.0:libxcb-shape0 libxcb-sync.so.1:libxcb-sync1
    libxcb-xfixes.so.0:libxcb-xfixes0"
TEST_NEEDS="xvfb-run:xvfb xauth:xauth xdotool:xdotool rsvg-convert:librsvg2-bin pdftoppm:poppler-utils"
export QT_NEEDS TEST_NEEDS

is_present() {
    case $1 in
        lib*.so*) PATH="$PATH:/sbin:/usr/sbin" ldconfig -p | grep -qF "$1 " ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif [ -t 0 ]; then
        sudo "$@"
    else
        sudo -n "$@"
    fi
}

apt_install() {
    if is_present apt-get; then
        echo "Installing system packages: $*" >&2
        # One dead source fails the update, though the others may hold all that is needed.
        as_root apt-get -qq -o Acquire::Retries=3 update >&2 || true
        as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o Acquire::Retries=3 \
            -o DPkg::Lock::Timeout=120 --no-install-recommends install "$@" >&2 && return
    fi
    echo "Some system packages are missing. On Debian or Ubuntu, an administrator installs them with:" >&2
    echo "    sudo apt-get install $*" >&2
    return 1
}

# Installs whichever of the given needs are missing; if it cannot, it names them and fails.
provide() {
    [ "$(uname)" = Linux ] || return 0
    missing=
    # shellcheck disable=SC2048 # each argument is a list
    for need in $*; do
        is_present "${need%:*}" || missing="$missing ${need#*:}"
    done
    # shellcheck disable=SC2086
    [ -z "$missing" ] || apt_install $missing
}

# Puts uv on the PATH, fetching a private copy into .tools/ if there is none.
provide_uv() {
    PATH="$root/.tools/bin:$PATH"
    uv --version >/dev/null 2>&1 && return
    python3 -m pip --version >/dev/null 2>&1 || apt_install python3-pip
    echo "Installing uv into $root/.tools" >&2
    python3 -m pip install --quiet --upgrade --target "$root/.tools" uv >&2
    hash -r
}

# Brings .venv up to the lock file, and leaves any other package in it alone.
sync_environment() {
    provide_uv
    uv sync --project "$root" --locked --inexact "$@"
}
