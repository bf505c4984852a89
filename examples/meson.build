# With -Dexamples=auto, an example whose library is missing is left out.
glfw_dep = dependency('glfw3', required: examples_option, disabler: true)
opengl_dep = dependency('gl', required: examples_option, disabler: true)
sdl_dep = dependency('sdl2', required: examples_option, disabler: true, include_type: 'system')
chipmunk_dep = cc.find_library('chipmunk', required: examples_option, disabler: true)

kit_uses = declare_dependency(dependencies: [common_dep, glfw_dep], include_directories: include_directories('.'))
kit_dep = declare_dependency(
  dependencies: kit_uses,
  link_with: static_library('kit',
    'kit/asteroid.c', 'kit/canvas.c', 'kit/draw.c', 'kit/font.c', 'kit/lens.c', 'kit/scenery.c', 'kit/studio.c',
    'kit/texture.c', 'kit/window.c',
    dependencies: kit_uses))

subdir('minimal')
subdir('sdl')
subdir('sdl_renderer')
subdir('battle')
subdir('sandbox')
