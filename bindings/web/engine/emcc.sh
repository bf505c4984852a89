#!/usr/bin/env bash
# Debian's Emscripten, with Clang 15. Its own Clang 14 can pass a struct by value from a place that has been reused,
# which gives a ship other shards than it has elsewhere. It also stops all inlining when it optimises for size.
EM_CLANG_ADD_VERSION=15 NODE_PATH=/usr/share/nodejs exec /usr/bin/emcc "$@" -sINLINING_LIMIT=0
