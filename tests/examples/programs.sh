#!/usr/bin/env bash
# Runs the real example programs. Usage: programs.sh TEST PROGRAM
set -euo pipefail
test=$1 program=$(readlink -f "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}

record() {
  "$program" --ships 12 --from 12 --frames 2 --fps 2 --width 160 --height 90 --record "$scratch/$1" --seed "$2"
}

a_seeded_battle_records_the_same_frames_with_no_display() {
  # Xlib and the GLX driver leak, from modules that are unloaded before they can be named in a suppression. The tests
  # that need no window keep the check.
  export LSAN_OPTIONS=detect_leaks=0 DBUS_SESSION_BUS_ADDRESS=disabled:
  unset DISPLAY WAYLAND_DISPLAY
  record first 1
  record again 1
  record other 2
  cd "$scratch"
  [ "$(echo first/*)" = "first/0000.png first/0001.png" ] || fail "it wrote $(echo first/*)"
  diff --recursive first again
  if cmp --silent first/0000.png first/0001.png; then fail "nothing moved"; fi
  if cmp --silent first/0000.png other/0000.png; then fail "the seed changed nothing"; fi
}

# Gives the program's window these xdotool commands and then Escape, on a display of its own. It must end well.
play() {
  # Xlib and the GLX driver leak, from modules that are unloaded before they can be named in a suppression. The tests
  # that need no window keep the check.
  export LSAN_OPTIONS=detect_leaks=0 DBUS_SESSION_BUS_ADDRESS=disabled:
  # shellcheck disable=SC2016 # the inner shell expands these
  xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' bash -ec '
    timeout 60 "$0" $OPTIONS &
    window=$(timeout 60 xdotool search --sync --onlyvisible --name Brisance)
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window" "$@" key Escape
    wait $!' "$program" "$@"
}

the_battle_takes_input_and_quits() {
  OPTIONS='--ships 3 --width 320 --height 180' play mousemove 100 90 click 4 key q f space r sleep 1 click 1
}

the_sandbox_takes_input_and_quits() {
  OPTIONS=tnt play mousemove 620 575 click 1 key 1 space Tab sleep 1 key w click 1
}

the_sdl_example_takes_input_and_quits() {
  OPTIONS='' play key space sleep 1
}

"$test"
