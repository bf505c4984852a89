#!/usr/bin/env bash
# The Windows zip under Wine, unpacked outside the checkout: windows.sh [TEST...]. The Linux program says what is right.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
# shellcheck source=tests/ports/wine.bash
source "$root/tests/ports/wine.bash"
# shellcheck source=tests/ports/desktop.bash
source "$root/tests/ports/desktop.bash"
ports=$root/build/ports/windows
cross=x86_64-w64-mingw32

brisance() {
  wine "$package/brisance.exe" "$@"
}

# refuses TEXT COMMAND...
refuses() {
  local said status=0
  said=$("${@:2}" 2>&1) || status=$?
  [[ $status == 1 && $said == *"$1"* ]] || fail "${*:2}: wanted \"$1\", and got status $status: $said"
}

# Runs a command in the folders windows and linux, on each system. Both must print the same. Windows gets its own slashes.
on_both() {
  (cd linux && "$root/build/brisance" "$@") >linux.out
  (cd windows && brisance "${@//\//\\}") >windows.out
  tr \\\\ / <linux.out | diff - <(tr \\\\ / <windows.out)
}

# Each system has its own sines and powers, so pictures may differ a little.
look_alike() {
  local psnr
  psnr=$(ffmpeg -nostdin -i "linux/$1" -i "windows/$1" -lavfi psnr -f null - 2>&1 | sed --quiet 's/.*average:\([0-9inf]*\).*/\1/p')
  [[ $psnr == inf || $psnr -ge 45 ]] || fail "$1 differs between the systems: $psnr dB"
}

it_needs_only_the_dlls_of_windows_and_exports_the_api() {
  $cross-objdump --private-headers "$package"/{brisance.exe,lib/*.dll} | sed --quiet 's/.*DLL Name: //p' >needed
  grep --quiet KERNEL32 needed
  if grep -Eiv '^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|opengl32|shell32|user32|winmm|ws2_32)\.dll$' needed; then
    fail "Windows lacks these"
  fi
  $cross-objdump --private-headers "$package"/lib/*.dll |
    sed --quiet --regexp-extended '/^\[Ordinal\/Name Pointer\]/,/^$/ s/^\s+\[.*\] //p' | sort >exported
  sed --quiet --regexp-extended 's/^BRS_API [^(]*\b(brs_\w+)\(.*/\1/p' "$package"/include/brisance/*.h | sort | diff - exported
  if grep --only-matching --text '/usr/share/fonts' "$package/brisance.exe"; then fail "a font's path is built in"; fi
}

the_worlds_tests_pass() {
  bash "$root/tools/packaging/windows/build.sh" tests/world/test_world.exe
  cp "$ports/built/tests/world/test_world.exe" .
  sed --quiet 's/^int test_\(\w*\)(void);/\1/p' "$root/tests/world/scene.h" >groups
  grep --quiet determinism groups
  quietly xargs --max-procs 2 --max-args 1 --arg-file groups wine test_world.exe
}

games_link_with_the_dll() {
  make_mod
  cp "$package/lib/libbrisance-0.dll" .
  sed "s|\"cruiser\"|\"$hull\"|" "$root/tests/packaging/server.c" >server.c
  local flags=(-std=c11 -Wall -Wextra -Werror -I "$package/include" -L "$package/lib" -lbrisance)
  $cross-gcc server.c -o server.exe "${flags[@]}"
  wine server.exe
  rm -r "$mod"
  if wine server.exe; then fail "it did not read the hull"; fi
  $cross-gcc "$root/examples/minimal/main.c" -o game.exe "${flags[@]}" \
    -I "$ports/libraries/include" -L "$ports/libraries/lib" -lglfw3 -lgdi32 -lopengl32
  wine game.exe 0.1
}

# Between them, these need each library that reads a format.
make_inputs() {
  cd "$mod"
  cp "$root/tests/import/data/fountain-binary.plist" .
  ffmpeg -nostdin -loglevel error -i корабль.png -lossless 1 絵.webp -compression_algo deflate -s 16x16 spark.tiff
  printf '<particleEmitterConfig><maxParticles value="9"/><particleLifeSpan value="1"/>%s<texture data="%s"/></particleEmitterConfig>' \
    '<startParticleSize value="9"/><startColor alpha="1"/>' "$(gzip <spark.tiff | base64 --wrap 0)" >tiff.pex
  printf '%s\n' '[fire]' 'size = 64' 'grid = 16' 'detail = 2' 'frames = 4' >огонь.ini
}

every_command_does_as_on_linux() {
  mkdir linux
  (cd linux && make_mod && make_inputs)
  cp --recursive linux windows
  on_both --version
  on_both keys
  on_both new "$mod/корабль.png" -o "$mod/новый.ini"
  on_both new "$mod/絵.webp"
  on_both new "$mod/корабль.png" -o снаружи.ini --root .
  on_both import "$mod/tiff.pex" -o "$mod/火.ini"
  on_both import "$mod/fountain-binary.plist" -o "$mod/искры.ini"
  on_both check "$mod/новый.ini" "$mod/火.ini"
  on_both timeline "$mod/новый.ini"
  on_both state "$mod/новый.ini" --at 3000
  diff --recursive linux windows
  on_both render "$mod/новый.ini" --sheet 3x2 --size 160x160 -o "$mod/лист.png"
  look_alike "$mod/лист.png"
  on_both render flak --fps 10 --to 300 --size 64x64 -o кадры/
  look_alike кадры/flak_0001.png
  on_both bake "$mod/огонь.ini" --preview огонь.png
  look_alike огонь.png
  brisance bench fountain --count 100 --frames 2 --size 64x64 | grep --quiet frame_ms
}

paths_work_as_windows_users_type_them() {
  make_mod
  brisance check "$(winepath --windows "$PWD/$hull")" "$mod\\КОРАБЛЬ.INI"
  echo '[emitter' >"$mod/плохой.ini"
  refuses 'плохой.ini:1: error' brisance check "$mod\\*.ini"
  refuses 'this is the picture itself' brisance new "$mod/корабль.png" -o "$mod\\Корабль.PNG" --force
  refuses 'the export is drawn from this file' brisance render "$hull" --at 0 -o "$mod\\Корабль.png"
  cmp "$package/hulls/frigate.png" "$mod/корабль.png"
}

films_go_through_ffmpeg() {
  local film=(brisance render flak --fps 10 --to 1000 --size 300x300 -o "$mod\\фильм.mp4")
  mkdir "$mod" programs
  $cross-windres -I "$root/tools/system" "$root/tools/system/windows.rc" manifest.o
  $cross-gcc -O1 "$root/tests/ports/ffmpeg_for_windows.c" manifest.o -o programs/ffmpeg.exe
  refuses 'needs ffmpeg on the PATH' "${film[@]}"
  WINEPATH=$(winepath --windows programs)
  export WINEPATH
  FFMPEG_COMPLAINT='no such codec' refuses 'ffmpeg failed: no such codec' "${film[@]}"
  [ -z "$(ls -A "$mod")" ] || fail "a failed film left a file"
  "${film[@]}"
  "${film[@]}" # over the first
  find "$mod" -type f -printf '%f %s\n' | diff - <(echo "фильм.mp4 $((11 * 300 * 300 * 4))")
}

the_editor_opens_edits_saves_and_follows_the_file() {
  try_editor brisance view "${hull//\//\\}"
  ls "$WINEPREFIX"/drive_c/users/*/AppData/Local/brisance/unsaved
}

the_windows_code_passes_lint() {
  (cd "$root" && quietly clang-tidy -p "$ports/built" --quiet tools/system/windows.c &&
    quietly clang-tidy --quiet tests/ports/ffmpeg_for_windows.c -- --target=$cross)
}

quietly ninja -C "$root/build" brisance
zip=$("$root/tools/package" windows)
scratch=$(mktemp -d)
trap 'stop_wine; rm -rf "$scratch"' EXIT
start_wine
unset XDG_CONFIG_HOME XDG_DATA_HOME
rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Local/brisance
unzip -q "$zip" -d "$scratch/Программы"
package=$(echo "$scratch"/Программы/*)

[ $# -gt 0 ] || set -- it_needs_only_the_dlls_of_windows_and_exports_the_api the_worlds_tests_pass games_link_with_the_dll \
  every_command_does_as_on_linux paths_work_as_windows_users_type_them films_go_through_ffmpeg \
  the_editor_opens_edits_saves_and_follows_the_file the_windows_code_passes_lint
failures=0
for test; do
  mkdir "$scratch/$test"
  (
    cd "$scratch/$test"
    "$test"
  ) & # a subshell before || would go on past its errors
  if wait $!; then echo "ok: $test"; else echo "FAILED: $test" && failures=$((failures + 1)); fi
done
[ $failures -eq 0 ]
