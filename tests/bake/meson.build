test('bake', executable('test_bake', 'test_bake.c', dependencies: [program_test_dep, glib_dep]),
  depends: program, suite: 'bake', timeout: 300)
