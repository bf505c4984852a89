# Tools name each other's headers from here, as "common/stage.h".
tools_include = include_directories('.')
tools_args = ['-D_GNU_SOURCE', '-DFONT_PATH="@0@"'.format(get_option('font'))]
cjson_dep = dependency('libcjson', include_type: 'system')

subdir('common')
subdir('bench')
subdir('export')
subdir('import')
subdir('new')
subdir('editor')
subdir('bake')
subdir('cli')
subdir('art')
