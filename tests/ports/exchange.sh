#!/usr/bin/env bash
# One battle gives one hash on every platform, and each of them finishes it from the save of each other.
# A platform is a name in this list, and two functions: one builds tests/world/pinned.c, and one runs it.
platforms=(linux windows aarch64 web)

set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
# shellcheck source=tests/ports/wine.bash
source "$root/tests/ports/wine.bash"
ports=$root/build/ports

build_linux() {
  quietly ninja -C "$root/build" tests/world/pinned
}

run_linux() {
  "$root/build/tests/world/pinned" "$@"
}

build_windows() {
  bash "$root/tools/packaging/windows/build.sh" tests/world/pinned.exe
  start_wine
}

run_windows() {
  wine "$ports/windows/built/tests/world/pinned.exe" "$@" | tr --delete '\r'
}

build_aarch64() {
  install_packages aarch64
  [ -f "$ports/aarch64/build.ninja" ] ||
    quietly meson setup "$ports/aarch64" "$root" --cross-file "$root/tests/ports/aarch64.ini" -Dwerror=true \
      -Ddebug=false -Dtools=disabled
  quietly ninja -C "$ports/aarch64" src/libbrisance.a
  aarch64-linux-gnu-gcc -std=c11 -O2 -static -I "$root/include" -I "$root/src" -o "$ports/aarch64/pinned" \
    "$root"/tests/world/{pinned,battle,fleet}.c "$ports/aarch64/src/libbrisance.a" -lm
}

run_aarch64() {
  qemu-aarch64 "$ports/aarch64/pinned" "$@"
}

# The library is the package's. Emscripten finds no main that Clang 15 has compiled, so the rest takes its own Clang.
build_web() {
  quietly "$root/tools/package" web
  python3 "$root/src/embed.py" art.c brs_stock_files whole "$root" "$root"/effects/art/*.png # its only stock files
  quietly emcc -std=c11 -O0 -I "$root/include" -I "$root/src" -o "$ports/web/built/pinned.js" \
    "$root"/tests/world/{pinned,battle,fleet}.c art.c "$ports/web/built/src/libbrisance.a" \
    -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sWASM_ASYNC_COMPILATION=0
  mv "$ports"/web/built/pinned.{js,cjs}
}

run_web() {
  node "$ports/web/built/pinned.cjs" "$@"
}

scratch=$(mktemp -d)
trap 'stop_wine; rm -rf "$scratch"' EXIT
cd "$scratch"

for platform in "${platforms[@]}"; do
  "build_$platform"
  "run_$platform" "$platform.save" >"$platform.hashes"
  diff --unified "${platforms[0]}.hashes" "$platform.hashes"
  cmp "${platforms[0]}.save" "$platform.save"
done
for reader in "${platforms[@]}"; do
  for writer in "${platforms[@]}"; do
    "run_$reader" spare.save "$writer.save" | diff --unified --label "$reader, from the save of $writer" - "$writer.hashes"
  done
done
echo "${platforms[*]}: $(xargs <"${platforms[0]}.hashes")"
