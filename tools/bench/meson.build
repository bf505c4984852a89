bench_dep = declare_dependency(
  dependencies: [common_dep, headless_dep],
  link_with: static_library('bench', 'bench.c', 'scenes.c', dependencies: [common_dep, headless_dep]))
