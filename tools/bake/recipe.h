// What to bake: the [fire] section of a recipe file.
#pragma once

#include <brisance/authoring.h>

typedef enum fire_kind { FIRE_BALL, FIRE_PLUME, FIRE_LOOP } fire_kind;

// The table of keys in recipe.c says what each means.
typedef struct recipe {
  fire_kind kind;
  int seed, size, frames, grid, detail, lobes, spurts;
  float fuel, soot, turbulence;
} recipe;

// Null past the last.
const brs_key *recipe_key_at(int index);

// False after logging every error.
bool recipe_read(recipe *out, const char *path, brs_logger logger);
