# Each target is NAME.c here, with seeds and past findings in corpus/NAME. The tests replay those; tools/fuzz fuzzes.
fuzz_args = ['-D_XOPEN_SOURCE=700']
fuzz_include = [private_include, include_directories('.')]
fuzz_dep = declare_dependency(
  link_with: static_library('fuzzing', 'mod.c', 'play.c', 'generate.c', 'cost.c',
    dependencies: [brisance_dep, m_dep], include_directories: fuzz_include, c_args: fuzz_args),
  dependencies: [brisance_dep, m_dep],
  include_directories: fuzz_include,
  compile_args: fuzz_args)

# The world's tests and its fuzz target play the same battle.
battle_dep = declare_dependency(
  link_with: static_library('battle', '../world/battle.c', '../world/fleet.c',
    dependencies: brisance_dep, include_directories: private_include),
  include_directories: include_directories('../world'))

# Both entries are optional: what the target needs, and what only libFuzzer's build of it takes.
fuzz_targets = {
  'dds': {},
  'effect': {'mutator': 'mutate.c'},
  'hull': {'mutator': 'mutate.c'},
  'world': {'dependencies': battle_dep},
}
if tools_option.allowed()
  fuzz_targets += {'import': {'dependencies': import_dep}}
endif

foreach name, target : fuzz_targets
  deps = [fuzz_dep, target.get('dependencies', [])]
  test('replay ' + name, executable('replay_' + name, name + '.c', 'replay.c', dependencies: deps),
    args: meson.current_source_dir() / 'corpus' / name, suite: 'fuzz', timeout: 120)
  if cc.get_id() == 'clang'
    executable('fuzz_' + name, name + '.c', target.get('mutator', []),
      dependencies: deps, link_args: '-fsanitize=fuzzer', build_by_default: false)
  endif
endforeach
