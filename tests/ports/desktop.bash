# shellcheck shell=bash
# A display, a mod, and a short visit to the editor. Sourcing this starts the script again under Xvfb.
[ -n "${IS_ON_XVFB-}" ] || IS_ON_XVFB=1 exec xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' bash "$0" "$@"
export LC_ALL=C.UTF-8

fail() {
  echo "$*" >&2
  exit 1
}

eventually() {
  local deadline=$((SECONDS + 300))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never: $*"
    sleep 0.2
  done
}

# No code page but UTF-8 holds both of these names.
mod='мод 船'
hull=$mod/корабль.ini

make_mod() {
  mkdir "$mod"
  cp "${root:?}/hulls/frigate.png" "$mod/корабль.png"
  printf '%s\r\n' '[config]' 'name = Ours' 'sprite = корабль.png' '[explosions]' '4 = 460,0,0,EXP_STARTBREAKUP' >"$hull"
}

is_titled() {
  window=$(xdotool search --onlyvisible --name "$1" 2>/dev/null)
}

# try_editor COMMAND..., which opens $hull: adds an event, saves, sees a change from outside, and quits.
try_editor() {
  make_mod
  "$@" --paused --size 1120x640 &
  local editor=$!
  eventually is_titled '^корабль.ini - Ours'
  xdotool windowfocus --sync "$window" mousemove --window "$window" 390 230 click 1
  eventually is_titled '^корабль.ini\* - Ours'
  xdotool key ctrl+s
  eventually is_titled '^корабль.ini - Ours'
  grep --quiet $'^5 = .*EXP_DESTRUCTION_PLACED\r$' "$hull"
  sed --in-place s/Ours/Theirs/ "$hull"
  eventually is_titled '^корабль.ini - Theirs'
  xdotool key ctrl+q
  eventually test ! -e "/proc/$editor"
  wait "$editor"
}
