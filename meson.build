project('brisance', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'cpp_std=c++11', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-ffp-contract=off', # a fused multiply-add would make worlds differ between machines
    '-Wshadow', '-Wconversion', '-Wno-sign-conversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wformat=2', '-Wundef'),
  language: 'c')

m_dep = cc.find_library('m', required: false)
stb_dep = dependency('stb', include_type: 'system')
inih_dep = dependency('inih', include_type: 'system')
python = find_program('python3')

# A subproject builds only the library, unless it is asked for more.
tools_option = get_option('tools').disable_auto_if(meson.is_subproject())
examples_option = get_option('examples').disable_auto_if(meson.is_subproject())
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())

public_include = include_directories('include')
subdir('effects')
subdir('hulls')
subdir('shaders')
subdir('src')

if tools_option.allowed()
  subdir('tools')
  program = executable('brisance', program_sources, dependencies: program_deps, install: true,
    link_args: '-Wl,--unresolved-symbols=ignore-in-object-files,--export-dynamic') # until src/render has its sources
endif
if examples_option.allowed()
  subdir('examples')
endif
if tests_option.allowed()
  subdir('tests')
endif
