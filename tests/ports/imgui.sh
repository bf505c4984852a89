#!/usr/bin/env bash
# The editor with a current Dear ImGui and GLFW, which come from conda-forge.
set -euo pipefail
root=$(readlink -f "$(dirname "$0")/../..")
command -v micromamba >/dev/null || {
  echo "skipped: micromamba is not installed"
  exit 77
}
# shellcheck source=tools/setup.sh
source "$root/tools/setup.sh"
# shellcheck source=tests/ports/desktop.bash
source "$root/tests/ports/desktop.bash"

version=1.92.8
work=$root/build/ports/imgui-$version
[ -f "$work/lib/libimgui.so" ] ||
  quietly micromamba create --yes --prefix "$work" --override-channels --channel conda-forge --no-deps imgui=$version glfw=3.4

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Only ui.cpp sees ImGui. Its new object leads the program's own link command, so the old one stays in its archive.
cd "$root/build"
quietly ninja brisance
c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -isystem "$work/include" -I ../include -I ../tools \
  -c ../tools/editor/ui/ui.cpp -o "$scratch/ui.o"
link=$(ninja -t commands brisance | tail --lines 1)
eval "${link%% -o brisance *}" '-o "$scratch/brisance" "$scratch/ui.o" "$work"/lib/lib{imgui,glfw}.so -Wl,-rpath,"$work/lib"' \
  "${link#* -o brisance }"

cd "$scratch"
[[ $(ldd brisance) == *"$work/lib/libimgui.so"* ]] || fail "the new ImGui was not linked"
export XDG_CONFIG_HOME=$scratch/home XDG_DATA_HOME=$scratch/home XDG_RUNTIME_DIR=$scratch
try_editor ./brisance view "$hull"
