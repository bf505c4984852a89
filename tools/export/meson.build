export_dep = declare_dependency(
  dependencies: common_dep,
  link_with: static_library('export',
    'atlas.c', 'export.c', 'fade.c', 'frame_name.c', 'framing.c', 'inputs.c', 'label.c', 'loop.c', 'moments.c', 'video.c',
    dependencies: [common_dep, cjson_dep]))
