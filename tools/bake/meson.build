# Several times faster with vector instructions. None of these flags changes a result.
bake_args = cc.get_supported_arguments('-O3', '-ftree-vectorize', '-fno-math-errno', '-fno-trapping-math')
bake_dep = declare_dependency(
  dependencies: common_dep,
  link_with: static_library('bake',
    'bake.c', 'book.c', 'fire.c', 'flow.c', 'gas.c', 'motion.c', 'noise.c', 'parallel.c', 'pressure.c',
    'preview.c', 'recipe.c', 'render.c', 'sources.c',
    c_args: bake_args, dependencies: common_dep))
