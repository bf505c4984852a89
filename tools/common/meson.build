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
  link_with: static_library('headless', headless_source, dependencies: [gl_dep, headless_uses]))

# fontconfig says where the fonts are, by their PostScript names, and they are built in.
font_search = get_option('font_folder') == '' ? 'fc-list' : ['fc-scan', get_option('font_folder')]
font_list = run_command(font_search, '--format=%{postscriptname}\t%{file}\n', check: true).stdout().split('\n')
font_files = {'DroidSansFallback': []} # the tools can do without this one
foreach extension : ['.otf', '.ttf']
  foreach line : font_list
    font_files += line.endswith(extension) ? {line.split('\t')[0]: line.split('\t')[1]} : {}
  endforeach
endforeach
font_files += get_option('font') == '' ? {} : {'DejaVuSans': get_option('font')}
fonts = []
foreach name, font : {
  'regular': 'Inter-Regular', 'medium': 'Inter-Medium', 'bold': 'Inter-SemiBold', 'icons': 'FontAwesome',
  'sans': 'DejaVuSans', 'mono': 'DejaVuSansMono', 'chinese': 'DroidSansFallback',
}
  assert(font in font_files, 'The tools need the font @0@, as a .ttf or an .otf.'.format(font))
  fonts += custom_target(input: ['font.py', font_files[font]], output: 'font_@0@.c'.format(name),
    command: [python, '@INPUT0@', '@OUTPUT@', 'font_' + name, font_files[font]])
endforeach

# The rest, over the library: stages, backdrops, pictures, fonts, files and diagnostics.
webp_dep = dependency('libwebp', required: false, include_type: 'system')
common_uses = declare_dependency(
  dependencies: [brisance_dep, gl_dep, glib_dep, stb_dep, m_dep, webp_dep],
  compile_args: ['-D_GNU_SOURCE'] + (webp_dep.found() ? ['-DHAVE_WEBP'] : []))
common_dep = declare_dependency(
  dependencies: common_uses,
  link_with: static_library('common',
    'atomic_file.c', 'backdrop.c', 'battle.c', 'path.c', 'picture.c', 'picture_decode.c', 'report.c', 'sky.c',
    'stage.c', system_source, fonts,
    dependencies: common_uses))
