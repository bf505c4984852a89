test('embedding guide',
  executable('test_guide', 'test_guide.c', guide_code, dependencies: [test_dep, kit_dep, headless_dep]),
  suite: 'examples', timeout: 120)

test_battle = executable('test_battle', 'test_battle.c', dependencies: [test_dep, battle_example_dep])
test('battle', test_battle, suite: 'examples', timeout: 120)
benchmark('an hour of battle with whole fleets', test_battle, args: 'full', timeout: 1200)
test('sandbox', executable('test_sandbox', 'test_sandbox.c', dependencies: [test_dep, sandbox_dep]),
  suite: 'examples', timeout: 120)

programs_script = find_program('programs.sh')
foreach name, example : {
  'a_seeded_battle_records_the_same_frames_with_no_display': battle_example,
  'the_battle_takes_input_and_quits': battle_example,
  'the_sandbox_takes_input_and_quits': sandbox_example,
  'the_sdl_example_takes_input_and_quits': sdl_example,
  'the_sdl_renderer_example_takes_input_and_quits': sdl_renderer_example,
  'sdl_renderer_shows_the_fire_on_the_ship_on_both_opengl_back_ends': sdl_renderer_example,
}
  test(name, programs_script, args: [name, example], suite: 'examples', timeout: 120)
endforeach
