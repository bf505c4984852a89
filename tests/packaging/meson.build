served = executable('served', 'served.c', guide_code, c_args: '-Wno-unused-function',
  include_directories: [public_include, include_directories('..')], link_with: libbrisance)

packaging_script = find_program('packaging.sh')
foreach name : [
  'an_install_has_libraries_headers_program_and_data',
  'the_minimal_example_builds_through_pkg_config_as_c_and_as_cpp',
  'cmake_finds_an_install_that_has_been_moved',
  'each_public_header_compiles_alone_as_c_and_as_cpp',
  'the_shared_library_exports_the_api_and_nothing_else',
  'the_library_has_no_mutable_globals_and_never_prints_or_exits',
  'a_game_builds_it_as_a_subproject_from_git',
  'the_library_alone_needs_no_glfw_egl_or_cpp',
  'a_game_serves_the_stock_files_that_were_left_out',
  'mingw_builds_a_dll_that_exports_the_api',
]
  test(name, packaging_script, args: [name, meson.project_source_root(), meson.project_build_root()],
    depends: [program, libbrisance, libbrisance_static, served], suite: 'packaging', timeout: 150)
endforeach
