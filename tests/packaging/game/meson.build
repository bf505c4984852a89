# A game's whole build. Its subprojects/brisance.wrap gives the git URL.
project('game', 'c')
executable('game', 'main.c',
  dependencies: [dependency('brisance'), dependency('glfw3'), dependency('gl')])
