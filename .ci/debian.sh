# shellcheck shell=bash
# Shared by the scripts in this folder.

install_missing() {
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# A failed check does not stop the rest, so one run shows everything that is wrong.
failed=()
check() {
    printf '\n== %s\n' "$*"
    "$@" || failed+=("$*")
}

report() {
    ((${#failed[@]})) || return 0
    printf '\nFailed: %s' "${failed[@]}" >&2
    echo >&2
    exit 1
}
