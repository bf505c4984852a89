#!/usr/bin/env bash
# The ways in which a game gets the library. Usage: packaging.sh TEST SOURCE_FOLDER BUILD_FOLDER
set -euo pipefail
test=$1 source=$2 build=$3
here=$source/tests/packaging
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

strict=(-Wall -Wextra -Wpedantic -Werror)
quick=(--buildtype plain -Dwerror=true)

fail() {
  echo "$*" >&2
  exit 1
}

# Fails if any line of the input matches.
forbid() {
  if grep --extended-regexp "$1"; then fail "$2"; fi
}

# Installs the build under the scratch folder, and sets $prefix, $libdir and the search paths to match.
install_build() {
  meson install -C "$build" --no-rebuild --quiet --destdir "$scratch/installed"
  PKG_CONFIG_PATH=$(dirname "$(find "$scratch/installed" -name brisance.pc)")
  prefix=$scratch/installed$(PKG_CONFIG_PATH=$PKG_CONFIG_PATH pkg-config --variable prefix brisance)
  sed --in-place "s|^prefix=.*|prefix=$prefix|" "$PKG_CONFIG_PATH/brisance.pc"
  export PKG_CONFIG_PATH
  libdir=$(pkg-config --variable libdir brisance)
  export LD_LIBRARY_PATH=$libdir
}

# Compiles with pkg-config's answer to the first argument. The others are the command.
with_flags() {
  local answer flags
  answer=$(xargs pkg-config <<<"$1")
  read -r -a flags <<<"$answer"
  "${@:2}" "${flags[@]}"
}

# From here on, pkg-config knows only of these packages and there is no C++ compiler.
offer_only() {
  mkdir offered
  for package; do
    cp "$(pkg-config --path "$package")" offered/
  done
  export PKG_CONFIG_LIBDIR=$scratch/offered PKG_CONFIG_PATH='' CXX=false CMAKE=false
}

declared_api() {
  sed --quiet --regexp-extended 's/^BRS_API [^(]*\b(brs_\w+)\(.*/\1/p' "$source"/include/brisance/*.h | sort
}

an_install_has_libraries_headers_program_and_data() {
  install_build
  diff --recursive "$source/include/brisance" "$prefix/include/brisance"
  diff --recursive --exclude meson.build "$source/effects" "$prefix/share/brisance/effects"
  diff --recursive --exclude meson.build "$source/hulls" "$prefix/share/brisance/hulls"
  "$prefix/bin/brisance" check --strict "$prefix/share/brisance/hulls/cruiser.ini"
  [ "$("$prefix/bin/brisance" --version)" = "brisance $(pkg-config --modversion brisance)" ] ||
    fail "the headers and meson.build give different versions"

  with_flags '--cflags --libs brisance' cc "$here/server.c" -o shared
  [[ $(ldd shared) == *"$libdir/libbrisance.so.0"* ]] || fail "the installed shared library was not linked"
  ./shared
  with_flags '--static --cflags --libs brisance' cc -static "$here/server.c" -o static
  ./static
}

the_minimal_example_builds_through_pkg_config_as_c_and_as_cpp() {
  install_build
  cp "$source/examples/minimal/main.c" main.c
  cp main.c main.cpp
  with_flags '--cflags --libs brisance glfw3 gl' cc -std=c11 "${strict[@]}" main.c -o as-c
  with_flags '--cflags --libs brisance glfw3 gl' c++ -std=c++11 "${strict[@]}" main.cpp -o as-cpp
  xvfb-run --auto-servernum sh -c './as-c 0.1 && ./as-cpp 0.1'
}

cmake_finds_an_install_that_has_been_moved() {
  install_build
  unset LD_LIBRARY_PATH
  local game=(cmake -G Ninja -S "$here/cmake_game" -DCMAKE_PREFIX_PATH="$prefix")
  "${game[@]}" -B built -DWANTED=0.1
  ninja -C built
  [[ $(ldd built/server) == *"$libdir/libbrisance.so.0"* ]] || fail "the installed shared library was not linked"
  built/server
  if "${game[@]}" -B too-new -DWANTED=0.99; then fail "it passed for a later release"; fi
}

each_public_header_compiles_alone_as_c_and_as_cpp() {
  for header in "$source"/include/brisance/*.h; do
    printf '#include <brisance/%s>\n' "${header##*/}" "${header##*/}" >twice.c
    cc -std=c99 "${strict[@]}" -fsyntax-only -I "$source/include" twice.c
    c++ -std=c++11 "${strict[@]}" -fsyntax-only -I "$source/include" -x c++ twice.c
  done
}

the_shared_library_exports_the_api_and_nothing_else() {
  nm --dynamic --defined-only --just-symbols "$build/src/libbrisance.so" | sort >exported
  declared_api | diff - exported
}

# Constant tables of pointers lie in .data.rel.ro, which is read-only once it is loaded. Thread-local variables, which
# stb_image needs, are shared with nobody.
the_library_has_no_mutable_globals_and_never_prints_or_exits() {
  install_build
  nm --format sysv "$libdir/libbrisance.a" | grep --invert-match '|\.data\.rel\.ro' >symbols
  forbid '\|(\.data|\.bss|\*COM\*)' "these can be written to" <symbols
  nm --undefined-only --just-symbols "$libdir/libbrisance.a" >needed
  forbid '^(stdout|stderr|printf|puts|perror|exit|rand|setlocale|strtok)$' "these belong to the host" <needed
}

a_game_builds_it_as_a_subproject_from_git() {
  mkdir repository
  cp --recursive "$source"/{meson.build,meson_options.txt,effects,hulls,include,shaders,src} repository
  git -C repository init --quiet --initial-branch main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet -m Test

  cp --recursive "$here/game" "$source/examples/minimal/main.c" .
  mv main.c game
  mkdir game/subprojects
  printf '%s\n' '[wrap-git]' "url = file://$scratch/repository" 'revision = main' \
    '[provide]' 'dependency_names = brisance' >game/subprojects/brisance.wrap
  meson setup built game "${quick[@]}" --force-fallback-for brisance
  ninja -C built
  xvfb-run --auto-servernum built/game 0.1
}

the_library_alone_needs_no_glfw_egl_or_cpp() {
  offer_only stb inih
  meson setup built "$source" "${quick[@]}" -Dtools=disabled
  ninja -C built
  ninja -C built -t deps >headers
  forbid '/usr/include/(GLFW|EGL|GL|GLES.|KHR)/' "the library reads these headers" <headers
  cc -I "$source/include" "$here/server.c" -L built/src -lbrisance -Wl,-rpath,"$scratch/built/src" -o server
  ldd server >libraries
  forbid 'GL|glfw|stdc\+\+' "a server would need these" <libraries
  ./server
}

a_game_serves_the_stock_files_that_were_left_out() {
  cp "$build/tests/packaging/served" .
  meson setup built "$source" "${quick[@]}" -Dstock_files=false --prefix "$scratch/lean" --libdir lib
  meson install -C built --quiet
  if grep --quiet 'Navy Fighter' lean/lib/libbrisance.so; then fail "they are still in the library"; fi
  grep --quiet 'Navy Fighter' "$build/src/libbrisance.so"

  LD_LIBRARY_PATH=$build/src ./served >built-in
  LD_LIBRARY_PATH=lean/lib ./served lean/share/brisance | diff built-in -
  if LD_LIBRARY_PATH=lean/lib ./served 2>refusal; then fail "it played with no stock files"; fi
  grep 'leaves the stock files out' refusal
}

mingw_builds_a_dll_that_exports_the_api() {
  meson setup built "$source" "${quick[@]}" -Dtools=disabled --cross-file "$here/mingw.ini"
  ninja -C built src/libbrisance-0.dll
  x86_64-w64-mingw32-objdump --private-headers built/src/libbrisance-0.dll |
    sed --quiet --regexp-extended '/^\[Ordinal\/Name Pointer\]/,/^$/ s/^\s+\[.*\] //p' | sort >exported
  declared_api | diff - exported
  x86_64-w64-mingw32-gcc "${strict[@]}" -I "$source/include" "$here/server.c" -L built/src -lbrisance -o server.exe
}

"$test"
