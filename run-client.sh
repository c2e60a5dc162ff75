#!/bin/sh
# The LAN Arcade window, set up on first use.
root=$(dirname -- "$(readlink -f -- "$0")")
# shellcheck source=tools/launch.sh
. "$root/tools/launch.sh"
if [ -t 0 ] || [ -t 1 ] || [ -t 2 ]; then
    launch base -m lanarcade.client "$@"
else
    dialogs=yes
    launch base "$root/tools/no_terminal.py" "$@"
fi
