stock_effects = files('art/debris.png', 'art/debris_organic.png', 'art/pod.png')
