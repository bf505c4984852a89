#!/usr/bin/env bash
# A zip that is itself the example game. Its folder brisance/ is the module, with libraries for Linux and Windows.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
cd "$root"
install_packages run love

source_archive=$(tools/package source)
archive=${source_archive%-source.tar.gz}-love.zip
work=build/ports/love
drop=build/ports/source/brisance-source
module=$work/game/brisance
rm -rf $work/game "$archive"
mkdir -p $work/game
cp --recursive examples/love/. bindings/love/brisance $work/game
python3 -B tools/packaging/love_api.py $module
cp --recursive LICENSE $drop/licences $module
cp docs/love.md $module/README.md

# From the source drop, so that they need no other library. Each is named as LuaJIT names its system.
build_library() {
  quietly cmake -G Ninja -S $drop -B "$work/$1" -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS='-O2 -s' "${@:2}"
  quietly ninja -C "$work/$1"
  cp --dereference "$work/$1/libbrisance.${1#*.}" "$module/$1"
}
build_library "Linux-$(uname --machine | sed 's/x86_64/x64/; s/aarch64/arm64/').so"
build_library Windows-x64.dll -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc
cp /usr/share/doc/mingw-w64-common/copyright $module/licences/mingw-w64.txt

(cd $work/game && zip --quiet --recurse-paths - .) >"$archive"
echo "$archive"
