if not tools_option.allowed() # the context comes from tools/common
  subdir_done()
endif

test_image = executable('test_image',
  'easel.c', 'lab.c', 'main.c', 'shot.c', 'strict.c', 'test_births.c', 'test_books.c', 'test_colors.c', 'test_compute.c',
  'test_collisions.c', 'test_layers.c', 'test_parts.c', 'test_setters.c',
  'test_culling.c', 'test_detail.c', 'test_families.c', 'test_flares.c', 'test_flashes.c', 'test_forces.c', 'test_frames.c',
  'test_guest.c', 'test_hits.c', 'test_keys.c', 'test_light.c', 'test_pictures.c', 'test_ramps.c',
  'test_refusals.c', 'test_slabs.c', 'test_state.c',
  'test_targets.c', 'test_unloading.c', 'test_weapons.c', 'test_wreckage.c',
  dependencies: [test_dep, headless_dep])

# Mesa is held to the oldest versions that the library claims.
oldest = {
  'gl': ['MESA_GL_VERSION_OVERRIDE=3.3', 'MESA_GLSL_VERSION_OVERRIDE=330',
    'MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader -GL_ARB_draw_buffers_blend -GL_ARB_viewport_array -GL_ARB_clip_control'],
  'gles': ['MESA_GLES_VERSION_OVERRIDE=3.0',
    'MESA_EXTENSION_OVERRIDE=-GL_EXT_sRGB_write_control -GL_OES_draw_buffers_indexed -GL_EXT_draw_buffers_indexed'],
}
foreach api, limits : oldest
  test('oldest ' + api, test_image, args: [api, 'all'], env: limits, suite: 'image', timeout: 300, priority: 1)
endforeach
foreach arguments : [['compatibility', 'host'], ['gles', 'host'], ['gl', 'refusals'], ['gl', 'keys']]
  test(' '.join(arguments), test_image, args: arguments, suite: 'image', timeout: 120)
endforeach

dump_shaders = executable('dump_shaders', 'dump_shaders.c', gl_loader, dependencies: test_dep)
glslang = find_program('glslangValidator', required: tests_option)
if glslang.found()
  test('glsl', python, args: [files('check_glsl.py'), dump_shaders, glslang.full_path()], suite: 'image', timeout: 120)
endif

test('drivers', python, args: [files('check_drivers.py'), program], suite: 'drivers', timeout: 120)
