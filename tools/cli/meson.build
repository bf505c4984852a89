program_sources = files('bake.c', 'bench.c', 'check.c', 'command.c', 'files.c', 'import.c', 'keys.c', 'main.c', 'new.c', 'render.c', 'state.c', 'timeline.c', 'view.c')
program_deps = [bake_dep, bench_dep, editor_dep, export_dep, import_dep, new_dep, headless_dep]
