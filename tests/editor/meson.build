test('editor model',
  executable('test_editor_model', 'test_model.c', 'test_edits.c', 'test_effects.c', 'test_files.c', 'test_hits.c',
    'test_preview.c', 'fixture.c',
    dependencies: [test_dep, model_dep]),
  suite: 'editor', timeout: 120)

test('editor window',
  executable('test_editor_window', 'test_window.c', 'display.c',
    dependencies: [program_test_dep, glib_dep, dependency('x11')]),
  depends: program, suite: 'editor', timeout: 420)
