test('editor model',
  executable('test_editor_model', 'test_model.c', 'test_edits.c', 'test_files.c', 'test_preview.c', 'bench.c',
    dependencies: [test_dep, model_dep]),
  suite: 'editor', timeout: 120)
