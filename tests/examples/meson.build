render_stand_in = '-Wl,--unresolved-symbols=ignore-in-object-files,--export-dynamic' # until src/render has its sources
test_battle = executable('test_battle', 'test_battle.c', dependencies: [test_dep, battle_dep], link_args: render_stand_in)
test('battle', test_battle, suite: 'examples', timeout: 120)
benchmark('an hour of battle with whole fleets', test_battle, args: 'full', timeout: 1200)
test_sandbox = executable('test_sandbox', 'test_sandbox.c', dependencies: [test_dep, sandbox_dep], link_args: render_stand_in)
test('sandbox', test_sandbox, suite: 'examples', timeout: 120)

guide_code = custom_target('guide code',
  input: meson.project_source_root() / 'docs/embedding.md',
  output: 'embedding.h',
  command: [python, files('extract.py'), '@INPUT@', '@OUTPUT@'])
test_guide = executable('test_guide', 'test_guide.c', guide_code, dependencies: [test_dep, kit_dep, headless_dep], link_args: render_stand_in)
