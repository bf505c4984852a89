library_sources += files(
  'atlas.c', 'batching.c', 'catalog.c', 'flares.c', 'flash_limit.c', 'fronts.c', 'noise.c', 'particles.c', 'passes.c',
  'records.c', 'scene.c', 'sprites.c', 'table.c')
