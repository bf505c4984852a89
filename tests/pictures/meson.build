foreach name : ['image', 'dds', 'fracture', 'hulk', 'tears']
  test(name, executable('test_' + name, 'test_' + name + '.c', 'pictures.c', dependencies: [test_dep, stb_dep]),
    suite: 'pictures', timeout: 120)
endforeach
