program_sources = files('check.c', 'command.c', 'files.c', 'main.c', 'render.c', 'state.c', 'timeline.c')
program_deps = [export_dep, headless_dep]
