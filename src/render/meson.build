# One table of OpenGL functions for each renderer, and no global pointers. glad writes include/glad/gl.h.
gl_loader = custom_target('gl loader',
  output: 'include',
  command: [find_program('glad'), '--quiet', '--reproducible', '--merge', '--api', 'gl:core=4.3,gles2=3.0',
    '--extensions=', '--out-path', '@OUTDIR@', 'c', '--mx', '--header-only'])

library_sources += gl_loader
library_sources += files(
  'atlas.c',
  'bloom.c',
  'catalog.c',
  'flares.c',
  'flash_limit.c',
  'gl.c',
  'host_state.c',
  'noise.c',
  'particles.c',
  'passes.c',
  'programs.c',
  'refraction.c',
  'renderer.c',
  'shoves.c',
  'splats.c',
  'sprites.c',
  'table.c',
)
