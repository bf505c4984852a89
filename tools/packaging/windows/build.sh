#!/usr/bin/env bash
# Builds targets for Windows in build/ports/windows/built, after whatever they need: build.sh TARGET...
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(readlink -f "$here/../../..")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
install_packages run windows

work=$root/build/ports/windows
libraries=$work/libraries
recipe=$(cat "$here"/{libintl.h,libraries.sh,mingw.ini} | sha256sum)
if [ "$(cat "$libraries/recipe" 2>/dev/null)" != "$recipe" ]; then
  echo "Building the libraries for Windows. This takes some minutes, once." >&2
  rm -rf "$work"
  bash "$here/libraries.sh" "$libraries"
  rm -rf "$libraries/work"
  echo "$recipe" >"$libraries/recipe"
fi

export PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_PATH=''
[ -f "$work/built/build.ninja" ] || quietly meson setup "$work/built" "$root" --cross-file "$here/mingw.ini" \
  -Dwerror=true -Ddebug=false -Dtools=enabled -Dexamples=disabled -Dtests=enabled
quietly ninja -C "$work/built" "$@"
