private_include = include_directories('.')
library_sources = files('base/arena.c', 'base/context.c', 'base/maths.c', 'base/sort.c')
subdir('assets')
subdir('world')
subdir('scene')
subdir('gl')

embed = [python, files('embed.py'), '@OUTPUT@']
library_sources += custom_target('stock files',
  input: stock_effects + stock_hulls,
  output: 'stock_files.c',
  command: embed + ['brs_stock_files', get_option('stock_files') ? 'whole' : 'names', meson.project_source_root(), '@INPUT@'])
library_sources += custom_target('shader files',
  input: shader_files,
  output: 'shader_files.c',
  command: embed + ['brs_shader_files', 'code', meson.project_source_root() / 'shaders', '@INPUT@'])

# A game that has this as a subproject links the static library, and installs nothing of it.
is_standalone = not meson.is_subproject()
library_settings = {
  'include_directories': [public_include, private_include],
  'dependencies': [m_dep, inih_dep, stb_dep.partial_dependency(compile_args: true, includes: true)],
  'gnu_symbol_visibility': 'hidden',
  'install': is_standalone,
}
if host_machine.system() == 'emscripten' # which has no shared libraries
  libbrisance = static_library('brisance', library_sources, kwargs: library_settings)
else
  libbrisance = shared_library('brisance', library_sources, kwargs: library_settings,
    c_args: '-DBRS_BUILDING_SHARED', version: meson.project_version(), build_by_default: is_standalone)
endif

# A DLL's objects would export the whole API from any program that they were linked into.
if host_machine.system() == 'windows'
  libbrisance_static = static_library('brisance', library_sources, kwargs: library_settings)
elif host_machine.system() == 'emscripten'
  libbrisance_static = libbrisance
else
  libbrisance_static = static_library('brisance', kwargs: library_settings,
    objects: libbrisance.extract_all_objects(recursive: false))
endif

brisance_dep = declare_dependency(link_with: libbrisance_static, include_directories: public_include)
meson.override_dependency('brisance', brisance_dep)

if is_standalone
  install_subdir(meson.project_source_root() / 'include/brisance', install_dir: get_option('includedir'))
  import('pkgconfig').generate(libbrisance, libraries_private: [m_dep, inih_dep],
    description: 'Particles and explosions for 2D games')
  foreach name : ['BrisanceConfig.cmake', 'BrisanceConfigVersion.cmake']
    configure_file(input: 'cmake' / name + '.in', output: name, install_dir: get_option('libdir') / 'cmake/Brisance',
      configuration: {
        'version': meson.project_version(),
        'libdir': get_option('prefix') / get_option('libdir'),
        'includedir': get_option('prefix') / get_option('includedir'),
      })
  endforeach
  # The library has these built in. The copies are for reading, and for starting one's own from.
  foreach folder : ['effects', 'hulls']
    install_subdir(meson.project_source_root() / folder, install_dir: get_option('datadir') / 'brisance',
      exclude_files: 'meson.build')
  endforeach
endif
