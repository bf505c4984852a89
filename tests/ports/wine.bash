# shellcheck shell=bash
# Wine, with a Windows of its own under build/. Source tools/setup.sh first.
export WINEPREFIX=${root:?}/build/ports/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'

start_wine() {
  install_packages wine
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  wineboot --init &>"$WINEPREFIX/boot.log"
}

# Ends only what runs in this Windows.
stop_wine() {
  if wineserver --kill 2>/dev/null; then wineserver --wait; fi
}
