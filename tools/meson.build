# Tools name each other's headers from here, as "common/stage.h".
tools_include = include_directories('.')
tools_args = ['-D_XOPEN_SOURCE=700']

subdir('common')
