battle_example_dep = declare_dependency(
  dependencies: kit_dep,
  link_with: static_library('battle_logic',
    'battle.c', 'classes.c', 'director.c', 'effects.c', 'game.c', 'hits.c', 'pilot.c', 'weapons.c',
    dependencies: kit_dep))

battle_example = executable('battle', 'controls.c', 'hud.c', 'main.c', 'record.c', 'view.c',
  dependencies: [battle_example_dep, headless_dep])
