bench_dep = declare_dependency(
  dependencies: [common_dep, headless_dep],
  link_with: static_library('bench', 'bench.c', 'scenes.c', dependencies: [common_dep, headless_dep]))

# Bound lazily, so that it starts on a release that lacks functions which the scene does not call.
executable('brisance-bench', 'main.c', '../cli/bench.c', '../cli/command.c',
  dependencies: [declare_dependency(link_with: libbrisance), bench_dep],
  link_args: cc.get_supported_link_arguments('-Wl,-z,lazy', '-Wl,--enable-new-dtags'))
