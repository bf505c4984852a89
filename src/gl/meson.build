# One table of OpenGL functions for each renderer, and no global pointers. glad writes include/glad/gl.h.
# The extensions are those whose state a host may leave on, and with --alias their functions go by the core names.
gl_extensions = [
  'ARB_clip_control', 'EXT_clip_control', 'EXT_clip_cull_distance', 'EXT_sRGB_write_control', 'ARB_viewport_array',
  'OES_viewport_array', 'ARB_draw_buffers_blend', 'EXT_draw_buffers_indexed', 'OES_draw_buffers_indexed',
  'ARB_sample_shading', 'OES_sample_shading', 'ARB_transform_feedback2', 'EXT_depth_bounds_test',
  'NV_conservative_raster', 'NV_polygon_mode']
gl_loader = custom_target('gl loader',
  output: 'include',
  command: [find_program('glad'), '--quiet', '--reproducible', '--merge', '--api', 'gl:compatibility=4.6,gles2=3.2',
    '--extensions', 'GL_' + ',GL_'.join(gl_extensions), '--out-path', '@OUTDIR@', 'c', '--mx', '--alias', '--header-only'])

library_sources += gl_loader
library_sources += files(
  'driver.c', 'host_state.c', 'host_target.c', 'passes.c', 'programs.c', 'renderer.c', 'surfaces.c', 'textures.c')
