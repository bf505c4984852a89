library_sources += files('keys.c')
library_sources += files(
  'dds.c', 'distance_field.c', 'fracture.c', 'grid.c', 'hulk.c', 'image.c', 'image_decode.c', 'patch.c', 'plate.c',
  'silhouette.c', 'wreck.c')
