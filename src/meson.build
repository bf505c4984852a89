private_include = include_directories('.')
library_sources = files('base/context.c', 'base/maths.c', 'base/sort.c')
subdir('assets')
subdir('world')
subdir('render')

embed = [python, files('embed.py'), '@OUTPUT@']
library_sources += custom_target('stock files',
  input: stock_effects + stock_hulls,
  output: 'stock_files.c',
  command: embed + ['brs_stock_files', meson.project_source_root(), '@INPUT@'])
library_sources += custom_target('shader files',
  input: shader_files,
  output: 'shader_files.c',
  command: embed + ['brs_shader_files', meson.project_source_root() / 'shaders', '@INPUT@'])

libbrisance = both_libraries('brisance', library_sources,
  include_directories: [public_include, private_include],
  dependencies: [m_dep, inih_dep, stb_dep.partial_dependency(compile_args: true, includes: true)],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)

brisance_dep = declare_dependency(link_with: libbrisance.get_static_lib(), include_directories: public_include)
meson.override_dependency('brisance', brisance_dep)

install_subdir(meson.project_source_root() / 'include/brisance', install_dir: get_option('includedir'))
import('pkgconfig').generate(libbrisance, description: 'Particles and explosions for 2D games')
