if not tools_option.allowed() # the context comes from tools/common
  subdir_done()
endif

test_image = executable('test_image',
  'easel.c', 'keys.c', 'lab.c', 'main.c', 'shot.c', 'test_births.c', 'test_colors.c', 'test_compute.c',
  'test_culling.c', 'test_families.c', 'test_flares.c', 'test_flashes.c', 'test_forces.c', 'test_frames.c',
  'test_guest.c', 'test_pictures.c', 'test_targets.c', 'test_wreckage.c',
  dependencies: [test_dep, headless_dep])

# Mesa is held to the oldest versions that the library claims.
oldest = {
  'gl': ['MESA_GL_VERSION_OVERRIDE=3.3', 'MESA_GLSL_VERSION_OVERRIDE=330',
    'MESA_EXTENSION_OVERRIDE=-GL_ARB_compute_shader'],
  'gles': ['MESA_GLES_VERSION_OVERRIDE=3.0'],
}
foreach api, limits : oldest
  test(api, test_image, args: api, env: limits, suite: 'image', timeout: 300, priority: 1)
endforeach
test('compute', test_image, args: 'compute', suite: 'image', timeout: 120)

glslang = find_program('glslangValidator', required: tests_option)
if glslang.found()
  test('glsl', executable('test_glsl', 'test_glsl.c', gl_loader, dependencies: test_dep),
    args: glslang.full_path(), suite: 'image', timeout: 120)
endif
