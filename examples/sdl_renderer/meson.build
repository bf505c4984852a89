sdl_renderer_example = executable('sdl_renderer', 'main.c', '../sdl/atlas.c', dependencies: [brisance_dep, m_dep, sdl_dep])
