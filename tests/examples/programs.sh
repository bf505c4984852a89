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

the_sdl_renderer_example_takes_input_and_quits() {
  OPTIONS='' play mousemove 820 230 click 1 sleep 1
}

# Sets $red, $green and $blue to the means over a part of the picture, given as WIDTH:HEIGHT:X:Y.
measure() {
  read -r red green blue < <(ffmpeg -v error -i "$scratch/picture.bmp" -vf "crop=$1" -f rawvideo -pix_fmt rgb24 - |
    od --address-radix n --format u1 --width=3 --output-duplicates |
    awk '{ r += $1; g += $2; b += $3 } END { print int(r / NR), int(g / NR), int(b / NR) }')
}

sdl_renderer_shows_the_fire_on_the_ship_on_both_opengl_back_ends() {
  export LSAN_OPTIONS=detect_leaks=0 DBUS_SESSION_BUS_ADDRESS=disabled:
  for driver in opengl opengles2; do
    SDL_RENDER_DRIVER=$driver xvfb-run --auto-servernum "$program" "$scratch/picture.bmp"
    measure 60:40:120:60
    ((red > 100 && red > blue + 30)) || fail "$driver: the dying ship is $red $green $blue, which is no fire"
    measure 60:40:120:170
    ((red < 70)) || fail "$driver: there is fire where the ship would be upside down"
    measure 300:4:0:265
    [ "$red $green $blue" = "98 188 120" ] || fail "$driver: the bar that SDL draws afterwards is $red $green $blue"
  done
  if SDL_RENDER_DRIVER=software xvfb-run --auto-servernum "$program" "$scratch/picture.bmp" &>"$scratch/log"; then
    fail "it ran with no OpenGL"
  fi
  grep "needs one of SDL's OpenGL back ends" "$scratch/log"
}

"$test"
