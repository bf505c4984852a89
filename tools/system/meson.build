# All that differs between systems.
if host_machine.system() == 'windows'
  system_source = files('windows.c')
  headless_source = files('headless_glfw.c')
  headless_uses = dependency('glfw3')
  program_resources = import('windows').compile_resources('windows.rc', depend_files: 'windows.manifest')
else
  system_source = files('posix.c')
  headless_source = files('headless_egl.c')
  headless_uses = dependency('egl')
  program_resources = []
endif
