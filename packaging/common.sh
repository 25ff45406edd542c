# shellcheck shell=sh
# Steps that all targets share. Source this with $root set to the checkout, and $work to a folder under build/.
: "${root:?}" "${work:?}"
. "$root/scripts/setup.sh"
cd "$root" || exit
provide_uv
mkdir -p dist "$work"

version=$(sed -n 's/^__version__ = "\(.*\)".*/\1/p' vsvm_gui/__init__.py)
# Bundles carry this Python. The wheel is tested on the others as well.
PYTHON_VERSION=3.11
LARGEST_DOWNLOAD=160000000

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

# Installs the locked libraries and the lab's wheel. The arguments tell `uv pip` where.
install_locked() {
    uv export --quiet --locked --no-dev --group bundle --no-emit-project -o "$work/requirements.txt"
    uv build --quiet --clear --out-dir "$work/wheel"
    uv pip sync --quiet "$@" "$work/requirements.txt"
    uv pip install --quiet --no-deps --reinstall "$@" "$work/wheel/vsvm_gui-$version-py3-none-any.whl"
}

# Leaves the bundle in $work/dist. The arguments are the command that runs Python.
freeze() {
    # -P keeps the checkout off the path, where it would hide the installed wheel.
    "$@" -P -m PyInstaller --noconfirm --log-level WARN --workpath "$work/freeze" --distpath "$work/dist" \
        packaging/vsvm.spec
}

freeze_natively() {
    uv venv --quiet --clear --python "$PYTHON_VERSION" "$work/venv"
    install_locked --python "$work/venv"
    freeze "$(uv python find "$work/venv")"
}

# Compiles the solvers by running the self-test, and puts the machine code in the bundle.
# The arguments are the command that runs the bundle.
precompile() {
    rm -rf "$work/state"
    report=$(unset NUMBA_CACHE_DIR && VSVM_HOME="$work/state" "$@" self-test) || fail "$report"
    printf '%s\n' "$report"
    ! echo "$report" | grep -q "^Not reached" || fail "Add those functions to their solver's warm_up."
    cp -R "$work/state/cache/numba/vsvm_gui" "$work/dist/vsvm-lab/_internal/vsvm_gui/solvers/precompiled"
}

# Runs the self-test, and fails if it had to compile. The arguments are the command that runs the lab.
self_test_compiles_nothing() {
    report=$("$@" self-test) || fail "$report"
    printf '%s\n' "$report"
    echo "$report" | grep -q "^Compiled 0 functions" || fail "The solvers were compiled again."
}

report_downloads() {
    for download; do
        size=$(wc -c <"$download")
        echo "$download: $((size / 1000000)).$((size / 100000 % 10)) MB"
        [ "$size" -le $LARGEST_DOWNLOAD ] || fail "A download may have $LARGEST_DOWNLOAD bytes at most."
    done
}
