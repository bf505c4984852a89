#!/usr/bin/env bash
# The playground: a static site, built on the npm package.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(dirname "$(dirname "$here")")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"

tarball=$(bash "$here/web.sh")
site=$root/build/dist/playground
cd "$root/build/ports/web/playground"
echo '{"type": "module"}' >package.json
quietly npm install --offline --no-audit --no-fund "$tarball"
PATH=$PWD/../node_modules/.bin:$PATH
quietly tsc
quietly vite build --base ./ --outDir "$site" --emptyOutDir --assetsInlineLimit 0

cp --recursive node_modules/brisance/{LICENSE,licences} "$site"
for notice in ../node_modules/{@codemirror/*,@lezer/*,@marijn/*,@fontsource-variable/*,crelt,style-mod,w3c-keyname,fflate,mediabunny}/LICENSE; do
  name=${notice#../node_modules/}
  cp "$notice" "$site/licences/${name//\//-}.txt"
done
echo "$site"
