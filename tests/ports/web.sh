#!/usr/bin/env bash
# Tries the npm package as a game outside the checkout would, in Node and in Chromium. Then it lints all that is for the web.
# web.sh [TEST...] runs only those of web/*.test.js.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(dirname "$(dirname "$here")")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
install_packages test ports
work=$root/build/ports/web

"$root/tools/package" playground >/dev/null # which packs the package first
quietly ninja -C "$root/build" brisance tests/world/skirmish

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ln -s "$work/node_modules" "$scratch/node_modules" # the game's other packages, and the tests' tools
cp --recursive "$here/web" "$scratch/game"
cd "$scratch/game"
echo '{"type": "module"}' >package.json
quietly npm install --offline --no-audit --no-fund "$root"/build/dist/brisance-*.tgz
cp node_modules/brisance/stock/hulls/frigate.png ship.png

export BRISANCE_ROOT=$root
for test in "${@:-*}"; do
  # shellcheck disable=SC2231 # the default is a pattern
  for file in ./$test.test.js; do node "$file"; done
done
[ $# -eq 0 ] || exit 0

npx tsc --noEmit --strict --skipLibCheck --module nodenext --target es2022 typed.ts
cd "$work"
cp --recursive "$here/web" tests
rm tests/typed.ts # it belongs to no project here
npx eslint --max-warnings 0
quietly clang-tidy --quiet "$root/bindings/web/engine/host.c" -- -I "$root/include"
