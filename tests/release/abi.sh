#!/usr/bin/env bash
# Holds the API to what a release promised. RELEASE is one of the folders beside this script.
#
#   abi.sh describe RELEASE HEADERS   writes the release's description, from its own include/brisance
#   abi.sh headers RELEASE HEADERS    fails if these headers break it; additions pass
#   abi.sh library RELEASE LIBRARY    likewise for a shared library that has debugging information
#   abi.sh breaks RELEASE HEADERS     tries breaks and additions on copies of the headers, to show that it can tell
set -euo pipefail
release=$(dirname "$(readlink -f "$0")")/$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if [ "$(uname --machine)" != x86_64 ]; then
  echo "skipped: the description is of x86-64"
  exit 77
fi

# Makes a library of the headers, with an empty body for each function. It has every public type and no private one.
build_stub() {
  local api=$scratch/api.c
  rm -rf "$scratch/brisance" "$scratch/stub.so"
  cp --recursive "$1" "$scratch/brisance"
  sed --in-place --null-data --regexp-extended 's/(\nBRS_API [^;]*\));/\1 {}/g' "$scratch"/brisance/*.h
  (cd "$scratch" && printf '#include <%s>\n' brisance/*.h) >"$api"
  gcc -I "$scratch" -E -dM "$api" | grep '^#define BRS_' | grep -Ev 'BRS_(VERSION_|API|VISIBLE)' |
    LC_ALL=C sort >"$scratch/macros"
  (cd "$scratch" && gcc -std=c11 -w -g -I . -shared -fPIC -Wl,-soname,libbrisance.so.0 api.c -o stub.so)
}

library() {
  abidiff --no-added-syms --no-architecture --fail-no-debug-info "$release/api.abi" "$(readlink -f "$1")"
}

# abidiff sees no macros, and takes a renamed field for harmless. Both would break a program that is compiled again.
headers() {
  build_stub "$1" || exit
  library "$scratch/stub.so" || return
  abidiff --no-added-syms --no-architecture --harmless "$release/api.abi" "$scratch/stub.so" >"$scratch/harmless" || true
  LC_ALL=C comm -23 "$release/macros.txt" "$scratch/macros" | sed 's/^/has gone or changed: /' >>"$scratch/harmless"
  ! grep -E "name of '.*' changed|^has gone" "$scratch/harmless"
}

describe() {
  build_stub "$1"
  abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed --no-parameter-names \
    --out-file "$release/api.abi" "$scratch/stub.so"
  cp "$scratch/macros" "$release/macros.txt"
}

# try VERDICT WHAT HEADER EDIT
try() {
  local verdict=passes
  rm -rf "$scratch/edited"
  cp --recursive "$original" "$scratch/edited"
  sed --in-place --regexp-extended "$4" "$scratch/edited/$3"
  if cmp --silent "$original/$3" "$scratch/edited/$3"; then
    verdict="no longer matches $3"
  elif ! headers "$scratch/edited" >"$scratch/report"; then
    verdict=fails
  fi
  echo "$2: $verdict"
  [ "$verdict" = "$1" ]
}

breaks() {
  original=$1
  try fails 'a field at the end of a def' world.h 's/^\} brs_world_def;/int more;&/'
  try fails 'a field in the padding of an event' world.h 's/^  bool late;/&bool more;/'
  try fails 'a field in a struct that only a callback gets' base.h 's/^\} brs_diagnostic;/int column;&/'
  try fails 'a longer array' authoring.h 's/char text\[BRS_MAX_TEXT\]/char text[BRS_MAX_TEXT + 4096]/'
  try fails 'two fields swapped' base.h 's/int x, y, width, height;/int x, y, height, width;/'
  try fails 'a field of another type' render.h 's/float exposure;/int exposure;/'
  try fails 'a renamed field' world.h 's/int max_pods;/int max_lifeboats;/'
  try fails 'a section that renumbers the rest' authoring.h 's/^  BRS_SECTION_STEP,/BRS_SECTION_MORE,&/'
  try fails 'a renamed enumerator' world.h 's/BRS_SHIP_BROKEN/BRS_SHIP_WRECKED/'
  try fails 'another parameter' world.h 's/(brs_world_reset\(brs_world \*world)/\1, int more/'
  try fails 'another result' world.h 's/int64_t brs_world_time/double brs_world_time/'
  try fails 'a function removed' steering.h '/^BRS_API brs_vec2 brs_launch/d'
  try fails 'a longer message' world.h 's/BRS_DEATH_SIZE 112/BRS_DEATH_SIZE 120/'
  try passes 'a section at the end' authoring.h 's/^\} brs_section;/, BRS_SECTION_MORE&/'
  try passes 'a new macro, struct and function' world.h \
    's/^#endif/#define BRS_MORE 1\ntypedef struct brs_more {size_t size;} brs_more;\nBRS_API void brs_get_more(brs_more *more);\n&/'
}

"$1" "$3"
