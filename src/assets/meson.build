library_sources += files('keys.c', 'measure.c')
library_sources += files(
  'dds.c', 'distance_field.c', 'fracture.c', 'grid.c', 'hulk.c', 'image.c', 'image_decode.c', 'patch.c', 'plate.c',
  'silhouette.c', 'wreck.c')
library_sources += files(
  'arena.c', 'assets.c', 'build.c', 'disk.c', 'effect_file.c', 'fields.c', 'files.c', 'hull_events.c', 'hull_file.c',
  'hull_layers.c', 'hull_mounts.c', 'ini_file.c', 'lookup.c', 'path.c', 'report.c', 'session.c', 'source.c', 'text.c',
  'texture.c', 'totals.c', 'value.c', 'inspect.c')
