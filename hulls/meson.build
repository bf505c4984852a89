stock_hulls = files('cruiser.png', 'cruiser_damage.png', 'cruiser_hulk.png')
