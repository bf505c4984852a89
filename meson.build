project('brisance', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c11', 'cpp_std=c++11', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
# A fused multiply-add would make worlds differ between machines. GCC 12's vectorizer makes them even when told not to.
exact_maths_args = ['-ffp-contract=off', '-fno-tree-vectorize']
add_project_arguments(
  cc.get_supported_arguments(
    exact_maths_args,
    '-Wshadow', '-Wconversion', '-Wno-sign-conversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wformat=2', '-Wundef'),
  language: 'c')
if host_machine.system() == 'windows' # MinGW's isnan and isinf macros set this off for every double
  add_project_arguments(cc.get_supported_arguments('-Wno-float-conversion'), language: 'c')
endif

m_dep = cc.find_library('m', required: false)
stb_dep = dependency('stb', include_type: 'system', required: not meson.is_cross_build())
if not stb_dep.found() # the library takes only a header, so this machine's serves any target
  stb_dep = dependency('stb', include_type: 'system', native: true).partial_dependency(compile_args: true)
endif
no_inih_dep = declare_dependency(include_directories: 'src/assets/files/no_inih')
inih_dep = dependency('inih', include_type: 'system', required: false)
has_inih = inih_dep.found()
if not has_inih
  inih_dep = no_inih_dep
endif
python = find_program('python3')

# With -Dtools=disabled, or as a subproject, only the library is built, unless more is asked for.
tools_option = get_option('tools').disable_auto_if(meson.is_subproject())
tools_option = tools_option.require(get_option('stock_files'), error_message: 'the tools need the stock files')
examples_option = get_option('examples').disable_auto_if(not tools_option.allowed())
tests_option = get_option('tests').disable_auto_if(not tools_option.allowed())

public_include = include_directories('include')
subdir('effects')
subdir('hulls')
subdir('shaders')
subdir('src')

if tools_option.allowed()
  subdir('tools')
  program = executable('brisance', program_sources, program_resources, dependencies: program_deps, install: true)
endif
if examples_option.allowed()
  subdir('examples')
endif
if tests_option.allowed()
  subdir('tests')
endif
