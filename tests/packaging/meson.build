packaging_script = find_program('packaging.sh')
foreach name : [
  'an_install_has_libraries_headers_program_and_data',
  'each_public_header_compiles_alone_as_c_and_as_cpp',
  'the_library_has_no_mutable_globals_and_never_prints_or_exits',
  'the_library_alone_needs_no_glfw_egl_or_cpp',
]
  test(name, packaging_script, args: [name, meson.project_source_root(), meson.project_build_root()],
    depends: [program, libbrisance, libbrisance_static], suite: 'packaging', timeout: 150)
endforeach
