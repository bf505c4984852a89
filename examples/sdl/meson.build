sdl_example = executable('sdl', 'atlas.c', 'host.c', 'main.c',
  dependencies: [brisance_dep, m_dep, sdl_dep, opengl_dep.partial_dependency(compile_args: true)])
