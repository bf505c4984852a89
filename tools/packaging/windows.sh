#!/usr/bin/env bash
# A zip for 64-bit Windows: the program, the DLL with its import library and headers, the stock files and the manual.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(dirname "$(dirname "$here")")
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
work=$root/build/ports/windows
bash "$here/windows/build.sh" brisance.exe src/libbrisance-0.dll

name=brisance-$(project_version)-windows-x64
rm -rf "${work:?}/$name" "$root/build/dist/$name.zip"
mkdir -p "$root/build/dist" "$work/$name/lib"
cd "$work/$name"
cp "$work/built/brisance.exe" .
cp "$work"/built/src/libbrisance{-0.dll,.dll.a} lib
x86_64-w64-mingw32-strip brisance.exe lib/*.dll
cp --recursive "$root"/{README.md,docs,effects,hulls,include} "$work/libraries/licences" .
cp "$root/LICENSE" LICENSE.txt
rm {effects,hulls}/meson.build

# What comes from Debian's binary packages, and the whole texts that Debian's notices point to.
for package in fonts-{inter,font-awesome,dejavu-core,droid-fallback} libstb-dev python3-glad libz-mingw-w64-dev \
  mingw-w64-common gcc-mingw-w64-base; do
  cp "/usr/share/doc/$package/copyright" "licences/$package.txt"
done
mkdir licences/common-licenses
cp --dereference /usr/share/common-licenses/* licences/common-licenses
rm licences/cmocka_* # only the tests link it

cd "$work"
zip --quiet --recurse-paths "$root/build/dist/$name.zip" "$name"
echo "$root/build/dist/$name.zip"
