minimal_example = executable('minimal', 'main.c',
  dependencies: [brisance_dep, glfw_dep, opengl_dep])
