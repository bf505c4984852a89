#!/usr/bin/env bash
# Tries the LÖVE package outside the checkout: its linters, its cover of the headers, its tests and its example.
set -euo pipefail
shopt -s extglob
root=$(readlink -f "$(dirname "$(readlink -f "$0")")/../..")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
install_packages test lua
archive=$root/$("$root/tools/package" love)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unzip -q "$archive" -d game
export XDG_DATA_HOME=$scratch/saves DBUS_SESSION_BUS_ADDRESS=disabled:

fail() {
  echo "$*" >&2
  exit 1
}

on_a_display() {
  xvfb-run --auto-servernum --server-args '-screen 0 1280x720x24' timeout 900 "$@"
}

luacheck --quiet --config "$root/.luacheckrc" game "$root/tests/ports/love"

# Debian has no type checker for Lua, and conda-forge has.
checker=$root/build/ports/love/luals
PATH=$PATH:$checker/bin
if ! command -v lua-language-server && command -v micromamba; then
  micromamba create --quiet --yes --prefix "$checker" --channel conda-forge lua-language-server=3.17
fi
if command -v lua-language-server; then
  lua-language-server --check game --configpath "$root/bindings/love/luarc.json" --logpath checker-log
else
  echo "The types were not checked: that needs lua-language-server or micromamba." >&2
fi

# Each function of the game's headers is called by the module, and each library has all that are not inline. One is left
# out, since LÖVE cannot do without its state.
functions() {
  sed --quiet --regexp-extended "s/^($1) [^(]*\b(brs_\w+)\(.*/\2/p" "$root"/include/brisance/!(authoring).h | sort
}
grep --only-matching --no-filename --perl-regexp '(?<!function )\b(C|inline)\.\Kbrs_\w+' game/brisance/*.lua |
  sort --unique >called
functions 'BRS_API|static inline' | grep --invert-match --line-regexp brs_renderer_set_keeps_state | diff - called ||
  fail "the module and the headers differ"
x86_64-w64-mingw32-objdump --private-headers game/brisance/Windows-x64.dll >windows
nm --dynamic --defined-only game/brisance/Linux-*.so >linux
for name in $(functions BRS_API); do
  [ "$(grep --word-regexp --files-with-matches "$name" linux windows | wc --lines)" = 2 ] || fail "a library lacks $name"
done
if grep 'DLL Name' windows | grep --invert-match --extended-regexp 'KERNEL32|msvcrt' ||
  ldd game/brisance/Linux-*.so | grep '=>' | grep --invert-match --extended-regexp 'lib[cm]\.so'; then
  fail "a player would need these"
fi

# The package as it is, with real input. An error would end it with a status of 1.
# shellcheck disable=SC2016 # the inner shell expands these
on_a_display bash -ec '
  love "$0" &
  window=$(xdotool search --sync --onlyvisible --name Brisance)
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window" mousemove 700 270 mousedown 1 sleep 2 key r Escape
  wait $!' "$archive"

mv game/main.lua game/example.lua
cp "$root"/tests/ports/love/*.lua "$root/hulls/fighter.png" game
(cd game && zip --quiet --recurse-paths ../tests.love .)
on_a_display love tests.love world files graphics example
on_a_display love game --gamma graphics

# A server has no display. With no library of its own, the module takes the system's.
mv game/brisance/Linux-*.so libbrisance.so
LD_LIBRARY_PATH=$scratch DISPLAY='' love game --server world files
