# glad writes a tree of folders, of which only the one header is wanted.
gl_api = custom_target('gl api',
  output: 'gl_api.h',
  command: ['sh', '-c', '''"$0" --quiet --reproducible --merge --api gl:compatibility=4.6,gles2=3.2 --extensions= --out-path "$1" c --header-only && cp "$1/include/glad/gl.h" "$2"''',
    find_program('glad'), '@PRIVATE_DIR@', '@OUTPUT@'])

# OpenGL calls and an off-screen target, for any context.
gl_include = [tools_include, public_include, include_directories('.')]
gl_dep = declare_dependency(
  sources: gl_api,
  include_directories: gl_include,
  link_with: static_library('gl', 'gl.c', 'target.c', gl_api, include_directories: gl_include))

# The same, with a context that needs no display.
headless_dep = declare_dependency(
  dependencies: gl_dep,
  link_with: static_library('headless', 'headless.c', dependencies: [gl_dep, dependency('egl')]))

# The rest, over the library: stages, backdrops, pictures, files and diagnostics.
webp_dep = dependency('libwebp', required: false, include_type: 'system')
common_uses = declare_dependency(
  dependencies: [brisance_dep, gl_dep, stb_dep, m_dep, webp_dep],
  compile_args: tools_args + (webp_dep.found() ? ['-DHAVE_WEBP'] : []))
common_dep = declare_dependency(
  dependencies: common_uses,
  link_with: static_library('common',
    'atomic_file.c', 'backdrop.c', 'path.c', 'picture.c', 'picture_decode.c', 'report.c', 'sky.c', 'stage.c',
    dependencies: common_uses))
