# shellcheck shell=bash
# What tools/run and tools/test share. They set $root to the top of the tree first.
: "${root:?}"

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs whatever is missing of the named groups of tools/packages.txt.
install_packages() {
  local group package packages missing=()
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. The list is in tools/packages.txt." >&2
    return
  fi
  local installed
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
  while read -r group packages; do
    [[ " $* " == *" $group "* ]] || continue
    for package in $packages; do
      [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
  done <"$root/tools/packages.txt"
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing ${missing[*]}" >&2
  if ! { as_root apt-get update -qq &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"; } >&2 </dev/null; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# Sets up a build folder with these meson options, or changes those of one that is there.
configure() {
  local folder=$1
  shift
  if [ -f "$folder/build.ninja" ]; then
    meson configure "$folder" "$@"
  else
    meson setup "$folder" "$root" "$@"
  fi
}

project_version() {
  sed --quiet "s/^  version: '\(.*\)',/\1/p" "$root/meson.build"
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    local status=$?
    printf '%s\n' "$output" >&2
    return "$status"
  }
}
