sandbox_dep = declare_dependency(
  dependencies: [kit_dep, chipmunk_dep],
  link_with: static_library('sandbox_logic', 'arena.c', 'asteroids.c', 'derelict.c', 'tnt.c',
    dependencies: [kit_dep, chipmunk_dep]))

sandbox_example = executable('sandbox', 'asteroids_view.c', 'main.c', 'tnt_view.c', 'widgets.c',
  dependencies: sandbox_dep)
