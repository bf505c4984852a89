import_sources = files('design.c', 'effect.c', 'foreign.c', 'import.c', 'texture.c', 'tiff.c')
plist_dep = dependency('libplist-2.0', required: false, include_type: 'system')
import_uses = [
  common_dep,
  declare_dependency(dependencies: plist_dep, compile_args: plist_dep.found() ? ['-DHAVE_PLIST'] : []),
  dependency('expat', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  dependency('libtiff-4', version: '>= 4.5', include_type: 'system'),
]
import_dep = declare_dependency(
  dependencies: import_uses,
  link_with: static_library('import', import_sources, dependencies: import_uses))
