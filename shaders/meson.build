shader_files = files('common.glsl')
