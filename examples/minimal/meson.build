minimal_example = executable('minimal', 'main.c',
  link_args: '-Wl,--unresolved-symbols=ignore-in-object-files,--export-dynamic', # until src/render has its sources
  dependencies: [brisance_dep, glfw_dep, opengl_dep])
