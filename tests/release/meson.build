# What each release promised, against this build. A release has a folder here, which is never written again.
abi = find_program('abi.sh')
headers = meson.project_source_root() / 'include/brisance'
test('the headers keep the API of 0.1', abi, args: ['headers', '0.1', headers], suite: 'release')
test('a break of the API is found', abi, args: ['breaks', '0.1', headers], suite: 'release', timeout: 120)
# A sanitized build has no types in its debugging information, and Clang has other names for C's own.
if cc.get_id() == 'gcc' and get_option('debug') and get_option('b_sanitize') == 'none'
  test('the library keeps the ABI of 0.1', abi, args: ['library', '0.1', libbrisance], suite: 'release')
endif

test('stored', executable('test_stored', 'test_stored.c', 'copies.c', 'viewer.c',
  dependencies: [test_dep, headless_dep, common_dep]), suite: 'release', timeout: 120)

executable('record', 'record.c', 'viewer.c', dependencies: [headless_dep, common_dep], build_by_default: false)
