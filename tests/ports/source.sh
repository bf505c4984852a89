#!/usr/bin/env bash
# Builds games from the source drop, outside the checkout, with a compiler alone and with CMake.
set -euo pipefail
root=$(readlink -f "$(dirname "$(readlink -f "$0")")/../..")
archive=$root/$("$root/tools/package" source)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
tar --extract --file "$archive"
cp --recursive "$root"/tests/{world,packaging} .
drop=$scratch/brisance-source
includes=(-I "$drop/include" -I "$drop/src")
battle=(world/{pinned,battle,fleet}.c) # it fails unless it ends on the pinned hash
export CMAKE_GENERATOR=Ninja

fail() {
  echo "$*" >&2
  exit 1
}

for licence in LICENSE licences/{stb,glad}.txt; do
  grep --quiet 'Permission is hereby granted' "$drop/$licence" || fail "$licence holds no licence"
done

# These flags ask for fused multiply-adds wherever the processor has them, and the sources must refuse.
for compiler in gcc clang; do
  $compiler -O2 -march=native -Wall -Werror "${includes[@]}" "$drop"/src/*.c "${battle[@]}" -lm -o "$compiler-battle" &
done
wait
./gcc-battle
./clang-battle
cc -M "${includes[@]}" "$drop"/src/*.c >headers
if grep --extended-regexp '/usr/include/(stb|ini\.h|GL|KHR)' headers; then fail "it needs a package"; fi

if cc -ffast-math -fsyntax-only "${includes[@]}" "$drop/src/base_maths.c" 2>refusal; then
  fail "-ffast-math was let through"
fi
grep --quiet 'needs exact arithmetic' refusal

# The library keeps its arithmetic in a game that has given up its own.
cmake -S packaging/cmake_game -B inside -DDROP="$drop" -DCMAKE_C_FLAGS='-O1 -march=native -ffast-math'
cmake --build inside
inside/server
cc "${includes[@]}" "${battle[@]}" inside/brisance/libbrisance.a -lm -o cmake-battle
./cmake-battle

# Installed, shared, and with the stock files left out for the game to serve.
cmake -S "$drop" -B alone -DBUILD_SHARED_LIBS=ON -DBRISANCE_STOCK_FILES=OFF -DCMAKE_INSTALL_PREFIX="$scratch/installed"
cmake --build alone --target install
cmake -S packaging/cmake_game -B found -DWANTED=0.1 -DCMAKE_PREFIX_PATH="$scratch/installed"
cmake --build found
found/server || status=$?
[ "${status:-0}" = 1 ] || fail "the server should have run, and found no cruiser"
python3 "$root/tests/examples/extract.py" "$root/docs/embedding.md" embedding.h
cc -I . "${includes[@]}" packaging/served.c inside/brisance/libbrisance.a -lm -o whole
cc -I . -I installed/include packaging/served.c -L installed/lib -lbrisance -o lean
./whole >built-in
LD_LIBRARY_PATH=installed/lib ./lean "$drop/stock" | diff built-in -
