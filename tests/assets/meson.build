test_assets = executable('test_assets',
  'fixture.c', 'main.c', 'test_effects.c', 'test_files.c', 'test_hulls.c', 'test_inherit.c', 'test_limits.c',
  'test_lines.c', 'test_memory.c', 'test_nulls.c', 'test_properties.c', 'test_reload.c', 'test_typing.c',
  c_args: has_inih and cc.has_header_symbol('ini.h', 'ini_allow_no_value', dependencies: inih_dep) ? '-DHAS_INIH_OPTIONS' : [],
  dependencies: [test_dep, fuzz_dep, inih_dep])

foreach group : ['effects', 'files', 'hulls', 'inherit', 'lines', 'memory', 'nulls', 'properties', 'reload', 'typing']
  test(group, test_assets, args: group, suite: 'assets', timeout: 120)
endforeach

# A sanitizer cannot run under a cap on memory.
test('limits', test_assets, args: 'limits', suite: 'assets', timeout: 120,
  env: get_option('b_sanitize') == 'none' ? ['CAP_RESOURCES=1'] : [])

if has_inih
  without_inih = static_library('without_inih', '../../src/assets/files/ini_line.c',
    c_args: '-Dbrs_line_next=line_next_without_inih', include_directories: [public_include, private_include],
    dependencies: no_inih_dep)
  folders = []
  foreach folder : ['effects', 'examples', 'hulls', 'tests', 'tools']
    folders += meson.project_source_root() / folder
  endforeach
  test('the stand-in for inih reads as it does',
    executable('test_no_inih', 'test_no_inih.c', '../fuzz/replay.c', link_with: without_inih, dependencies: fuzz_dep),
    args: folders, suite: 'assets', timeout: 120)
endif

# Few machines have a German locale installed, so the build makes its own.
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  german = custom_target('german locale', output: 'de_DE',
    command: [localedef, '--inputfile=de_DE', '--charmap=ISO-8859-1', '@OUTPUT@'])
  test('german', test_assets, args: 'german', suite: 'assets', timeout: 120, depends: german,
    env: ['LOCPATH=' + meson.current_build_dir()])
endif

benchmark('loading', executable('bench_loading', 'bench_loading.c', dependencies: [brisance_dep, m_dep]))

# Its own table takes the place of the library's, as -Dstock_files=false would make it.
stock_names = custom_target('stock names', input: stock_effects + stock_hulls, output: 'stock_names.c',
  command: embed + ['brs_stock_files', 'names', meson.project_source_root(), '@INPUT@'])
test('served stock', executable('test_served_stock', 'test_served_stock.c', stock_names, dependencies: test_dep),
  suite: 'assets')
benchmark('unloading', executable('bench_unloading', 'bench_unloading.c', dependencies: [brisance_dep, m_dep]))
