#!/bin/sh
# A dedicated server, set up on first use.
root=$(dirname -- "$(readlink -f -- "$0")")
# shellcheck source=tools/launch.sh
. "$root/tools/launch.sh"
launch base -m lanarcade serve "$@"
