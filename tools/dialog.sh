#!/bin/sh
# Talks to a player who has no terminal, through whichever dialog program the desktop has.
#   dialog.sh failure TEXT   returns at once, leaving the dialog up
#   dialog.sh progress       shows that set-up is working until standard input closes

title="LAN Arcade"

has() { command -v "$1" >/dev/null; }

# show error|info TEXT: become the dialog, so that it can be closed by process id.
show() {
    if has osascript; then
        exec osascript -e 'on run argv' -e 'display alert (item 1 of argv) message (item 2 of argv)' \
            -e 'end run' "$title" "$2"
    elif [ -z "${DISPLAY-}${WAYLAND_DISPLAY-}" ]; then
        return
    elif has zenity; then
        exec zenity "--$1" --title "$title" --width 420 --no-markup --text "$2"
    elif has kdialog; then
        [ "$1" = error ] && exec kdialog --title "$title" --error "$2"
        exec kdialog --title "$title" --msgbox "$2"
    elif has xmessage; then
        exec xmessage -title "$title" -center "$(printf '%s\n' "$2" | fold -s -w 72)"
    elif has notify-send; then
        exec notify-send -- "$title" "$2"
    fi
}

# A dialog must not hold open the pipes of whatever started the launcher.
exec >/dev/null 2>&1
case $1 in
failure)
    show error "$2" &
    ;;
progress)
    show info "Setting up LAN Arcade. This can take a minute; the game opens by itself." &
    # The pipe closes however set-up ends, even by SIGKILL.
    read -r _
    kill "$!"
    ;;
esac
