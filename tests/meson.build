cmocka_dep = dependency('cmocka', required: tests_option)
if not cmocka_dep.found()
  subdir_done()
endif

# Tests may look inside the library. They find the tree, and the samples beside it, through SOURCE_DIR.
test_uses = declare_dependency(
  dependencies: [brisance_dep, cmocka_dep, m_dep],
  include_directories: [private_include, include_directories('.')],
  compile_args: ['-D_XOPEN_SOURCE=700', '-DSOURCE_DIR="@0@"'.format(meson.project_source_root())])
test_dep = declare_dependency(
  dependencies: test_uses,
  link_with: static_library('support', 'support.c', dependencies: test_uses))

# The others call on POSIX. tests/ports/windows.sh runs these under Wine.
if host_machine.system() == 'windows'
  subdir('fuzz')
  subdir('world')
  subdir_done()
endif

test('layers', python, args: [files('layers.py'), meson.project_source_root() / 'src', libbrisance_static],
  suite: 'layers')

guide_code = custom_target('guide code',
  input: meson.project_source_root() / 'docs/embedding.md',
  output: 'embedding.h',
  command: [python, files('examples/extract.py'), '@INPUT@', '@OUTPUT@'])

subdir('fuzz')
subdir('assets')
subdir('pictures')
subdir('world')
subdir('scene')
subdir('render')

if tools_option.allowed()
  subdir('cli')
  subdir('import')
  subdir('bake')
  subdir('editor')
  subdir('packaging')
  subdir('release')
endif
if tools_option.allowed() and examples_option.allowed()
  subdir('examples')
endif
