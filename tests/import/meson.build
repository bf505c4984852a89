foreach name, sources : {'import': [], 'model': ['simulation.c']}
  test(name,
    executable('test_' + name, 'test_@0@.c'.format(name), 'designs.c', sources,
      dependencies: [program_test_dep, import_dep, headless_dep]),
    depends: program, suite: 'import', timeout: 120)
endforeach
