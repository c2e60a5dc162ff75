#!/bin/sh
# The test suite, set up on first use. Arguments go to pytest.
root=$(dirname -- "$(readlink -f -- "$0")")
# shellcheck source=tools/launch.sh
. "$root/tools/launch.sh"
cd "$root" || exit
launch test -m pytest "$@"
