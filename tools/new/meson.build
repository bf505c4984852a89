new_dep = declare_dependency(
  dependencies: common_dep,
  link_with: static_library('new',
    'flood.c', 'keying.c', 'new.c', 'script.c', 'shape.c', 'sheet.c', 'sprite.c', 'traits.c', 'styles.c', dependencies: common_dep))
