# For tests that run the real program.
program_test_dep = declare_dependency(
  dependencies: [test_dep, common_dep, cjson_dep],
  include_directories: include_directories('.'),
  link_with: static_library('program', 'program.c',
    c_args: '-DPROGRAM="@0@"'.format(program.full_path()),
    dependencies: [test_dep, common_dep, cjson_dep]))

foreach name, suite : {'timeline': 'timeline', 'usage': 'cli', 'new': 'cli', 'sprites': 'cli', 'common': 'cli', 'export': 'cli',
                       'render': 'cli', 'wrecks': 'cli', 'bench': 'cli'}
  test('cli ' + name,
    executable('test_' + name, 'test_@0@.c'.format(name), dependencies: [program_test_dep, export_dep, new_dep, headless_dep]),
    depends: program, suite: suite, timeout: 120)
endforeach
