library_sources += files(
  'files/disk.c', 'files/files.c', 'files/ini_file.c', 'files/ini_line.c', 'files/path.c', 'files/report.c',
  'files/text.c')
library_sources += files(
  'art/book.c', 'art/breakable.c', 'art/cuts.c', 'art/bc7.c', 'art/dds.c', 'art/paint.c', 'art/distance_field.c', 'art/footprint.c',
  'art/fracture.c', 'art/grid.c', 'art/hulk.c', 'art/hulk_damage.c', 'art/image.c', 'art/image_decode.c',
  'art/outline_field.c', 'art/silhouette.c', 'art/tears.c')
library_sources += files(
  'script/build.c', 'script/effect_file.c', 'script/fields.c', 'script/hull_cuts.c', 'script/hull_events.c', 'script/hull_file.c',
  'script/hull_layers.c', 'script/hull_lists.c', 'script/hull_mounts.c', 'script/hull_pictures.c', 'script/input_file.c', 'script/inputs.c',
  'script/keys.c', 'script/lookup.c',
  'script/measure.c', 'script/named_pictures.c', 'script/peaks.c', 'script/sections.c', 'script/texture.c', 'script/totals.c', 'script/value.c')
library_sources += files(
  'asset.c', 'assets.c', 'inspect.c', 'load.c', 'nesting.c', 'unload.c')
