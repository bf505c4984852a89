// Bakes a recipe into a book.
#pragma once

#include <stdio.h>

#include <brisance/base.h>

typedef struct bake_def {
  const char *recipe, *output;
  const char *preview; // may be null
  int threads;         // from 1 to MAX_THREADS; the result does not depend on it
  FILE *progress;      // may be null
  brs_logger logger;
} bake_def;

// False after logging why. Each file is written whole or not at all.
bool bake(const bake_def *def);
