test('scene', executable('test_scene', 'test_scene.c', dependencies: test_dep), suite: 'scene', timeout: 300)
