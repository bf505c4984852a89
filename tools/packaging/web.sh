#!/usr/bin/env bash
# The npm package. It is put together in a copy of bindings/web, so that the checkout gets no node_modules.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(dirname "$(dirname "$here")")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
install_packages run web
command -v npm >/dev/null || install_packages npm # a Node.js that is not Debian's has its own, and refuses Debian's

MOST_GZIPPED=300000
source=$root/bindings/web
work=$root/build/ports/web
PATH=$source/engine:$PATH
mkdir -p "$work" "$root/build/dist"
cd "$work"

find . -mindepth 1 -maxdepth 1 ! -name built ! -name node_modules -exec rm -rf {} +
tar --create --directory "$source" --exclude node_modules . | tar --extract
if ! cmp --silent package-lock.json node_modules/installed.json; then
  quietly npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/installed.json
fi

[ -f built/build.ninja ] || quietly meson setup built "$root" --cross-file "$source/engine/emscripten.ini" \
  -Dwerror=true -Dtools=disabled -Dstock_files=false
quietly ninja -C built src/libbrisance.a
python3 -B "$here/web_api.py" src/generated
quietly npx tsc
quietly npx esbuild src/{index,pixi,phaser}.ts --bundle --format=esm --target=es2022 --minify-syntax --minify-identifiers \
  --packages=external '--external:*/index.js' --outdir=dist
quietly emcc.sh -Os -Wall -Werror -I "$root/include" -o dist/brisance.wasm \
  engine/host.c src/generated/engine.c built/src/libbrisance.a --no-entry -sEXPORTED_FUNCTIONS=@src/generated/exports.json \
  -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB -sMAX_WEBGL_VERSION=2 -sERROR_ON_UNDEFINED_SYMBOLS=0 \
  -sWARN_ON_UNDEFINED_SYMBOLS=0

gzipped=$(gzip --stdout dist/{index.js,brisance.wasm} | wc --bytes)
echo "The engine and its JavaScript are $gzipped bytes gzipped, of at most $MOST_GZIPPED." >&2
[ "$gzipped" -le "$MOST_GZIPPED" ]

mkdir stock licences
tar --create --directory "$root" --files-from src/generated/stock.txt | tar --extract --directory stock
cp "$root/LICENSE" .
cp "$root/docs/web.md" README.md
for package in emscripten libstb-dev python3-glad; do
  cp "/usr/share/doc/$package/copyright" "licences/$package.txt"
done
npm pkg set version="$(project_version)"
npm pkg delete devDependencies
rm -f "$root"/build/dist/brisance-*.tgz
echo "$root/build/dist/$(npm pack --silent --pack-destination "$root/build/dist")"
