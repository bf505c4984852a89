test_world = executable('test_world',
  'main.c', 'scene.c', 'test_blasts.c', 'test_breakup.c', 'test_budgets.c', 'test_clock.c', 'test_debris.c', 'test_determinism.c',
  'test_edits.c', 'test_guest.c', 'test_messages.c', 'test_parts.c', 'test_pods.c', 'test_saves.c', 'test_ships.c', 'test_slabs.c',
  'test_damage.c', 'test_rays.c', 'test_snapshots.c', 'test_steps.c', 'test_surfaces.c', 'test_unloading.c', 'test_weapons.c',
  '../fuzz/world.c',
  dependencies: [test_dep, fuzz_dep, battle_dep, dependency('threads')])

foreach group : ['blasts', 'breakup', 'budgets', 'clock', 'damage', 'debris', 'determinism', 'edits', 'guest', 'messages', 'parts',
                 'pods', 'rays', 'saves', 'ships', 'slabs', 'snapshots', 'steps', 'surfaces', 'unloading', 'weapons']
  test(group, test_world, args: group, suite: 'timeline', timeout: 120)
endforeach

executable('pinned', 'pinned.c', dependencies: [brisance_dep, battle_dep, m_dep], include_directories: private_include,
  build_by_default: false)

test('index', executable('test_index', 'test_index.c', dependencies: test_dep), suite: 'timeline')

if get_option('b_sanitize') == 'none' # these link with this build's library
  foreach compiler : ['gcc', 'clang']
    foreach flags : [['-O0'], ['-O2', '-march=native']]
      test(' '.join(['pinned hash with', compiler] + flags), files('compilers.sh'),
        args: [libbrisance_static, compiler, flags, exact_maths_args], suite: 'compilers', timeout: 300)
    endforeach
  endforeach
endif

benchmark('mods', executable('bench_mods', 'bench_mods.c', dependencies: [brisance_dep, m_dep]), timeout: 300)
executable('skirmish', 'skirmish.c', dependencies: brisance_dep, build_by_default: false)
