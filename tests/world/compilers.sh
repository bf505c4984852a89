#!/usr/bin/env bash
# Builds the loaders and the world with another compiler, and requires the pinned hash of them:
# compilers.sh LIBRARY COMPILER [FLAGS]. The library supplies the stock files and the decoders, which no hash depends on.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$here/../..
library=$(readlink -f "$1")
shift
command -v "$1" >/dev/null || {
  echo "skipped: $1 is not installed"
  exit 77
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mapfile -t sources < <(find "$root"/src/{base,assets,world} -name '*.c' ! -name image_decode.c ! -name dds.c)
read -ra inih < <(pkg-config --cflags --libs inih)
"$@" -std=c11 -I "$root/include" -I "$root/src" -o "$work/pinned" \
  "$here"/{pinned,battle,fleet}.c "${sources[@]}" "$library" "${inih[@]}" -lm
"$work/pinned"
