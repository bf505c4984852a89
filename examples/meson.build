examples_include = include_directories('.')
glfw_dep = dependency('glfw3', required: examples_option)
kit_uses = declare_dependency(dependencies: [common_dep, glfw_dep], include_directories: examples_include)
kit_dep = declare_dependency(
  dependencies: kit_uses,
  link_with: static_library('kit',
    files('kit/asteroid.c', 'kit/canvas.c', 'kit/draw.c', 'kit/font.c', 'kit/lens.c', 'kit/scenery.c', 'kit/studio.c', 'kit/texture.c', 'kit/window.c'),
    dependencies: kit_uses))
subdir('battle')
