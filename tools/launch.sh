# shellcheck shell=sh
# Shared by the launchers, which set $root to the checkout and then call `launch`.
# A ready .venv is recognised here, without starting Python; bootstrap.py does everything else.

: "${root:?}"
dialogs=

# launch EXTRA ARGS...: become .venv's `python ARGS`. EXTRA is an extra of setup.cfg, or `base`.
launch() {
    extra=$1
    shift
    # -P keeps files in the working directory from shadowing our modules.
    is_ready 2>/dev/null && exec "$root/.venv/bin/python" -P "$@"
    find_python
    exec "$python" -I "$root/tools/bootstrap.py" --extra "$extra" ${dialogs:+--dialogs} -- "$@"
}

# Reads the receipts that bootstrap.py writes.
is_ready() {
    [ "$(cat "$root/.venv/receipts/$extra")" = \
        "$(printf '%s\n' "$root" && cat "$root/setup.cfg" "$root/pyproject.toml")" ] || return
    while IFS= read -r part; do
        [ -e "$root/.venv/$part" ] || return
    done <"$root/.venv/receipts/parts"
}

find_python() {
    remedy="Install it with your package manager or from https://www.python.org/downloads/, or install uv."
    problem="LAN Arcade needs Python 3.11 or newer. $remedy"
    if [ -n "${LANARCADE_PYTHON-}" ]; then
        problem="LANARCADE_PYTHON ($LANARCADE_PYTHON) is not Python 3.11 or newer. Correct it, or unset it."
        try_python "$LANARCADE_PYTHON" || fail "$problem"
        return
    fi
    set -- python3 python3.15 python3.14 python3.13 python3.12 python3.11 python
    stub=
    if [ "$(uname 2>/dev/null)" = Darwin ]; then
        stub=/usr/bin/python3 # It offers Apple's developer tools, whose Python is too old.
        set -- "$@" /opt/homebrew/bin/python3 /usr/local/bin/python3
        problem="LAN Arcade needs Python 3.11 or newer, and Apple's own is older."
        problem="$problem Install it from https://www.python.org/downloads/, or use the download, which needs none."
    fi
    for name; do
        [ "$(command -v "$name")" != "$stub" ] && try_python "$name" && return
    done
    # A desktop session often lacks the folder that uv installs itself in.
    if uv=$(command -v uv || command -v "${HOME-}/.local/bin/uv"); then
        try_uv_python && return
        echo "Fetching Python with uv..." >&2
        "$uv" python install 3.13 3>&1 >&2 </dev/null | show_progress
        try_uv_python && return
        problem="uv could not fetch Python; check the internet connection. $problem"
    fi
    fail "$problem"
}

# Sets $python to the interpreter behind $1, which may belong to the very .venv about to be rebuilt.
try_python() {
    python=$("$1" -I -c '
import os, sys
if sys.version_info < (3, 11):
    sys.exit(1)
try:
    import ensurepip, venv
except ImportError:
    print("%d.%d" % sys.version_info[:2])
    sys.exit(3)
print(os.path.realpath(sys._base_executable))' 2>/dev/null </dev/null)
    case $? in
    0) return 0 ;;
    3) problem="Python $python lacks its venv module. On Debian or Ubuntu: sudo apt install python$python-venv" ;;
    esac
    return 1
}

try_uv_python() {
    try_python "$(UV_PYTHON_PREFERENCE=only-managed "$uv" python find --system '>=3.11' 2>/dev/null)"
}

show_progress() {
    if [ -n "$dialogs" ]; then /bin/sh "$root/tools/dialog.sh" progress; else cat; fi
}

fail() {
    printf '%s\n' "$1" >&2
    printf '%s\n' "$1" 2>/dev/null >"$root/launcher.log"
    [ -z "$dialogs" ] || /bin/sh "$root/tools/dialog.sh" failure "$1"
    exit 1
}
