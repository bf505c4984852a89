#!/usr/bin/env bash
# Builds what the program and its tests link with, for Windows, from Debian's source packages: libraries.sh FOLDER
# FOLDER/pkgconfig then describes them, and FOLDER/licences has their terms, each under its package's name and version.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$here/../../..
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
prefix=$1
cross=x86_64-w64-mingw32
mkdir -p "$prefix"/{include,lib,pkgconfig,licences,work/{apt/lists/partial,apt/cache}}
cd "$prefix/work"
export PKG_CONFIG_LIBDIR=$prefix/pkgconfig PKG_CONFIG_PATH='' CFLAGS='-O1 -w'

# apt, with lists of its own that hold the sources of this machine's Debian archives.
apt_sources() {
  apt-get -qq -o Dir::Etc::sourcelist="$PWD/apt/sources.list" -o Dir::Etc::sourceparts=- \
    -o Dir::State::lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt/cache" "$@"
}

fetch() {
  local package release
  release=$(sed --quiet 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016 # these are apt's own variables
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Identifier: Packages' |
    sort --unique >apt/sources.list
  quietly apt_sources update
  for package; do
    apt_sources source --download-only "$package" &>/dev/null || {
      echo "The archive lacks the newest $package, so this takes that of the last point release." >&2
      quietly apt_sources source --download-only "$package/$release"
    }
    quietly dpkg-source --extract "$package"_*.dsc "$package"
    cp "$package/debian/copyright" "$prefix/licences/$(basename "$package"_*.dsc .dsc).txt"
  done
}

# describe NAME SOURCE_PACKAGE LINK_FLAGS [COMPILE_FLAGS]
describe() {
  local version=1
  [ ! -d "$2" ] || version=$(dpkg-parsechangelog --file "$2/debian/changelog" --show-field Version)
  printf '%s\n' "Name: $1" "Description: $1" "Version: $version" "Libs: -L\${pcfiledir}/../lib $3" \
    "Cflags: -I\${pcfiledir}/../include ${4-}" >"$prefix/pkgconfig/$1.pc"
}

# archive LIBRARY COMPILER_ARGUMENTS..., which have whole paths
archive() {
  mkdir "objects-$1"
  (cd "objects-$1" && "$cross-gcc" -O1 -w -c "${@:2}" && "$cross-ar" rcs "$prefix/lib/lib$1.a" ./*.o)
}

# with_cmake FOLDER TARGET OPTIONS...
with_cmake() {
  quietly cmake -S "$1" -B "$1/built" -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_C_COMPILER=$cross-gcc -DCMAKE_CXX_COMPILER=$cross-g++ -DCMAKE_RC_COMPILER=$cross-windres \
    -DCMAKE_FIND_ROOT_PATH=/usr/$cross -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF -DCMAKE_ARCHIVE_OUTPUT_DIRECTORY="$prefix/lib" "${@:3}"
  quietly ninja -C "$1/built" "$2"
}

build_pcre2() {
  with_cmake pcre2 pcre2-8-static -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
  cp pcre2/built/pcre2.h "$prefix/include"
  describe libpcre2-8 pcre2 -lpcre2-8 -DPCRE2_STATIC
}

# Only its core, with its messages in English.
build_glib() {
  build_pcre2
  sed --in-place --regexp-extended "/^libffi_dep|^subdir\('(gobject|gthread|gmodule|gio|fuzzing|tools|docs)/d" \
    glib2.0/meson.build
  mkdir glib2.0/subprojects/proxy-libintl
  cp "$here/libintl.h" glib2.0/subprojects/proxy-libintl
  printf '%s\n' "project('intl')" "intl_dep = declare_dependency(include_directories: '.')" \
    >glib2.0/subprojects/proxy-libintl/meson.build
  quietly meson setup glib2.0/built glib2.0 --cross-file "$here/mingw.ini" --default-library static --wrap-mode nodownload \
    -Doptimization=1 -Ddebug=false -Dwarning_level=0 -Dtests=false -Dnls=disabled -Dglib_debug=disabled
  quietly ninja -C glib2.0/built glib/libglib-2.0.a
  # The archive that meson leaves names its objects, and does not hold them.
  find glib2.0/built/glib -name '*.obj' -exec "$cross-ar" rcs "$prefix/lib/libglib-2.0.a" {} +
  (cd glib2.0 && cp --parents glib/*.h glib/deprecated/*.h "$prefix/include")
  cp glib2.0/glib/glib.h glib2.0/built/glib/glibconfig.h "$prefix/include"
  describe glib-2.0 glib2.0 '-lglib-2.0 -lpcre2-8 -lws2_32 -lwinmm -lole32 -luuid'
}

build_window() {
  with_cmake glfw3 glfw -DGLFW_BUILD_{EXAMPLES,TESTS,DOCS}=OFF
  cp --recursive glfw3/include/GLFW "$prefix/include"
  describe glfw3 glfw3 '-lglfw3 -lgdi32'
  archive imgui -I"$PWD/imgui" "$PWD"/imgui/{imgui{,_draw,_tables,_widgets},backends/imgui_impl_opengl3}.cpp
  (cd imgui && cp --parents ./*.h backends/imgui_impl_opengl3.h "$prefix/include")
  describe imgui imgui '-limgui -limm32'
}

build_pictures() {
  with_cmake tiff tiff -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF
  cp tiff/libtiff/tiff{,io,vers}.h tiff/built/libtiff/tiffconf.h "$prefix/include"
  describe libtiff-4 tiff '-ltiff -lz'
  archive webp -I"$PWD/libwebp" "$PWD"/libwebp/src/{dec,utils}/*.c \
    "$PWD"/libwebp/src/dsp/{cpu,{alpha_processing,dec,filters,lossless,rescaler,upsampling,yuv}*}.c
  cp --recursive libwebp/src/webp "$prefix/include"
  describe libwebp libwebp -lwebp
  cp /usr/include/stb/stb_*.h "$prefix/include"
  archive stb -DSTB_{IMAGE,IMAGE_WRITE,IMAGE_RESIZE,TRUETYPE,PERLIN}_IMPLEMENTATION \
    -x c /usr/include/stb/stb_{image,image_write,image_resize,truetype,perlin}.h
  describe stb - -lstb
}

build_formats() {
  sed --in-place 's/^#cmakedefine XML_DTD$/& 1/' expat/expat/expat_config.h.cmake # as Debian's patches expect
  with_cmake expat/expat expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_SHARED_LIBS=OFF
  cp expat/expat/lib/expat{,_external}.h "$prefix/include"
  describe expat expat -lexpat -DXML_STATIC
  archive cjson -DCJSON_HIDE_SYMBOLS "$PWD/cjson/cJSON.c"
  cp cjson/cJSON.h "$prefix/include"
  describe libcjson cjson -lcjson -DCJSON_HIDE_SYMBOLS
  archive plist -I"$PWD"/libplist/{src,include,libcnary/include} "$PWD"/libplist/{src/*,libcnary/node*}.c
  cp --recursive libplist/include/plist "$prefix/include"
  describe libplist-2.0 libplist -lplist
  with_cmake cmocka cmocka-static -DWITH_STATIC_LIB=ON -DWITH_EXAMPLES=OFF
  cp cmocka/include/cmocka.h "$prefix/include"
  describe cmocka cmocka -lcmocka-static
}

fetch glib2.0 pcre2 glfw3 imgui tiff libwebp expat cjson libplist cmocka
cp /usr/$cross/lib/libz.a "$prefix/lib" # apart from its DLL's import library, which would be preferred
describe zlib - -lz
# GLib spends most of its time configuring, on one processor.
build_glib &
build_window
build_pictures
build_formats
wait $!
