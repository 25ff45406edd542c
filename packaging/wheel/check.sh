#!/bin/sh
# Usage: check.sh [PYTHON [wheel|sdist|git|lowest]...]
# Installs with pip into a new environment outside the checkout, and self-tests there. The libraries are
# the newest that pyproject.toml allows, as for any user of pip. `git` installs the last commit.
# `lowest` installs the wheel with the oldest libraries allowed, and so must come last.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd) work=build/wheel
. "$root/packaging/common.sh"

python=${1:-$PYTHON_VERSION}
[ $# -gt 1 ] || set -- "$python" wheel
shift
provide "$QT_NEEDS"
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
cd "$place"
uv venv --quiet --seed --python "$python" venv

for form; do
    case $form in
        wheel | lowest) source=$root/dist/vsvm_gui-$version-py3-none-any.whl ;;
        sdist) source=$root/dist/vsvm_gui-$version.tar.gz ;;
        git) source=git+file://$root ;;
        *) fail "The form must be wheel, sdist, git or lowest, not $form." ;;
    esac
    echo "The $form on $(venv/bin/python --version)"
    if [ "$form" = lowest ]; then
        # The wheel's own requirements would not count as direct ones.
        uv pip install --quiet --python venv --upgrade --resolution lowest-direct -r "$root/pyproject.toml"
    fi
    venv/bin/pip install --quiet --no-compile "$source"
    QT_QPA_PLATFORM=offscreen venv/bin/vsvm self-test
    venv/bin/pip uninstall --quiet --yes vsvm-gui
done
