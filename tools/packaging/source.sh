#!/usr/bin/env bash
# The source drop: the library as plain C, with all that the build would generate or take from packages.
set -euo pipefail
root=$(dirname "$(readlink -f "$0")")/../..
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
cd "$root"
install_packages run

work=build/ports/source
drop=$work/brisance-source
recipe=tools/packaging/source
quietly configure $work/whole -Dtools=disabled
quietly configure $work/names -Dtools=disabled -Dstock_files=false
quietly ninja -C $work/whole src/stock_files.c src/shader_files.c src/gl/include
quietly ninja -C $work/names src/stock_files.c
version=$(project_version)

rm -rf $drop
mkdir -p $drop/{src,stock,licences} build/dist
cp --recursive LICENSE include $drop
cp examples/minimal/main.c $drop/example.c
for file in CMakeLists.txt README.md; do
  sed "s/@version@/$version/" $recipe/$file >$drop/$file
done

# The sources lie side by side, so that one pattern names them all and no two objects share a name.
while read -r file; do
  { echo '#include "exact_maths.h"' && cat "src/$file"; } >"$drop/src/${file//\//_}"
done < <(find src -name '*.c' -printf '%P\n')
find src -name '*.h' ! -name ini.h -exec cp --parents --target-directory $drop {} +
stb_image=$(pkg-config --variable includedir stb)/stb_image.h
cp $recipe/exact_maths.h src/assets/files/no_inih/ini.h $work/whole/src/shader_files.c $drop/src
printf '%s\n' '#ifdef __GNUC__' '#pragma GCC system_header' '#endif' | cat - "$stb_image" >$drop/src/stb_image.h
cp --recursive $work/whole/src/gl/include $drop/src/gl

cp $work/whole/src/stock_files.c $drop/src/stock_whole.inc
cp $work/names/src/stock_files.c $drop/src/stock_names.inc
printf '%s\n' '#ifdef BRS_NO_STOCK_FILES' '#include "stock_names.inc"' '#else' '#include "stock_whole.inc"' '#endif' \
  >$drop/src/stock_files.c
sed --quiet 's/^{"\([^"]*\)".*/\1/p' $drop/src/stock_names.inc | xargs cp --parents --target-directory $drop/stock

sed --quiet '/^This software is available under 2 licenses/,/^\*\//p' "$stb_image" | sed '$d' >$drop/licences/stb.txt
cp /usr/share/doc/python3-glad/copyright $drop/licences/glad.txt
cp /usr/share/common-licenses/Apache-2.0 $drop/licences/Apache-2.0.txt

tar --create --gzip --owner 0 --group 0 --directory $work --file "build/dist/brisance-$version-source.tar.gz" brisance-source
echo "build/dist/brisance-$version-source.tar.gz"
