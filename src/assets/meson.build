library_sources += files('keys.c')
