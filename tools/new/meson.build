new_dep = declare_dependency(
  dependencies: common_dep,
  link_with: static_library('new', 'new.c', 'script.c', 'shape.c', 'styles.c', dependencies: common_dep))
