#!/bin/sh
# The LAN Arcade window, for a double-click in the macOS Finder.
exec /bin/sh "$(dirname -- "$(readlink -f -- "$0")")/run-client.sh" "$@"
