library_sources += files(
  'atlas.c', 'batching.c', 'beams.c', 'books.c', 'budget.c', 'catalog.c', 'damage_maps.c', 'flares.c', 'flash_limit.c', 'fronts.c', 'mipmaps.c',
  'lineage.c', 'lines.c', 'noise.c', 'particles.c', 'passes.c',
  'plating.c', 'records.c', 'rehearsal.c', 'scene.c', 'shields.c', 'sprite.c', 'sprites.c', 'strokes.c', 'table.c', 'trails.c')
