# shellcheck shell=bash
# Shared by the system tests. Each ends with: main "$@"
set -euo pipefail
set -o errtrace
trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

main() {
  [ $# -gt 0 ] || exec "${0%/*}/machine" "$0"
  "$@"
}

# Ends the test with the status that Automake's tests have for this.
skip() { echo "$1" && exit 77; }

# ~/.local/bin is not on this PATH, as it often is not on a compositor's.
as_tester() {
  setpriv --reuid 4242 --regid 4242 --clear-groups env -i LANG=C.UTF-8 USER=tester HOME=/run/home PATH=/usr/bin:/bin \
    XDG_RUNTIME_DIR=/run/user/4242 DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/4242/bus "$@"
}

as_user() { as_tester "$0" "$@"; }

boot() {
  as_tester /lib/systemd/systemd --user --log-target=console &
  manager=$!
  eventually as_tester systemctl --user is-active default.target
}

shut_down() {
  as_tester systemctl --user exit
  wait "$manager"
}

eventually() {
  local deadline=$((SECONDS + 40))
  until "$@" >/dev/null 2>&1; do
    [ $SECONDS -lt $deadline ] || { echo "Never true: $*" >&2 && "$@" && return; return 1; }
    sleep 0.05
  done
}

install_vigil() {
  scripts/install install /run/work/bin ~/.local ''
  systemctl --user enable --now vigil.socket
}

ctl() { PATH=$HOME/.local/bin:$PATH command ctl "$@"; }
is() { [ "$(ctl get "$1")" = "$2" ]; }
says() { local output && output=$("${@:2}" 2>&1 || true) && echo "$output" && grep -qE -- "$1" <<<"$output"; }

# Without -noreset the server restarts whenever a screenshot was its only client, and refuses others meanwhile.
# shellcheck disable=SC2120  # Most callers take the usual size.
start_x() {
  local number
  read -r number < <(Xvfb -noreset -displayfd 1 -nolisten tcp -screen 0 "${1:-1280x300}x24")
  export DISPLAY=:$number
}

start_sway() {
  WLR_BACKENDS=headless WLR_RENDERER=pixman WLR_LIBINPUT_NO_DEVICES=1 sway --config "$1" &
  # shellcheck disable=SC2034  # For the caller.
  sway=$!
  export WAYLAND_DISPLAY=wayland-1
  eventually grim /dev/null
}

icon_is_registered() {
  says '^as [1-9]' busctl --user get-property org.kde.StatusNotifierWatcher /StatusNotifierWatcher \
    org.kde.StatusNotifierWatcher RegisteredStatusNotifierItems
}

icon_property() { busctl --user get-property vigil.Tray /StatusNotifierItem org.kde.StatusNotifierItem "$1"; }

start_dunst() {
  stdbuf -oL dunst -print >~/dunst.log &
  # shellcheck disable=SC2034  # For the caller.
  dunst=$!
  eventually says Notifications busctl --user list --acquired
}

# dunst also prints an alert that takes the place of itself, so they are counted by their ids.
alerts() { [ "$(sed -n "/summary: 'Fasting goal reached'/,/^}/{/^.id: /p}" ~/dunst.log | sort -u | wc -l)" = "$1" ]; }

picture() { import -silent -window root "/run/out/$1.png"; }

# find_word PICTURE WORD: prints its place on the screen. For light letters, $ink has the options that make them dark.
find_word() {
  picture "$1"
  # shellcheck disable=SC2086  # These are options.
  convert "/run/out/$1.png" -colorspace Gray ${ink-} -resize 200% png:- | OMP_THREAD_LIMIT=1 tesseract - - --psm 11 tsv 2>/dev/null |
    awk -v word="$2" '$12 == word { print int($7 / 2) + 8, int($8 / 2) + 6; found = 1; exit } END { exit !found }'
}

# Prints the words in a picture.
read_picture() { convert "$1" -colorspace Gray -negate -resize 300% png:- | OMP_THREAD_LIMIT=1 tesseract - - --psm 6 2>/dev/null; }
