sdl_example = executable('sdl', 'atlas.c', 'host.c', 'main.c',
  link_args: '-Wl,--unresolved-symbols=ignore-in-object-files,--export-dynamic', # until src/render has its sources
  dependencies: [brisance_dep, m_dep, sdl_dep, opengl_dep.partial_dependency(compile_args: true)])
