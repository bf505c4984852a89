// Small pictures of hulls, effects and textures. Each is made when it is first asked for, a few between two frames.
#pragma once

#include "common/target.h"
#include "editor/model/catalog.h"

typedef struct thumbnail {
  target target; // has no texture until it is made, or if it cannot be
  bool bottom_up;
  brs_vec2 size; // of a texture's file, in pixels
  bool is_made;
  unsigned version;
  char *root;
} thumbnail;

typedef struct thumbnails {
  const workspace *work;
  brs_gl_loader load;
  brs_assets *assets; // apart from the preview's, which reads all that it holds at every edit
  brs_renderer *renderer;
  const char *book_path, *book_script;
  GHashTable *by_path;
  GQueue due; // of its keys
} thumbnails;

void thumbnails_init(thumbnails *self, const workspace *work, brs_gl_loader load);
void thumbnails_close(thumbnails *self);

const thumbnail *thumbnail_of_script(thumbnails *self, const catalog_entry *entry, const char *root);
const thumbnail *thumbnail_of_picture(thumbnails *self, const char *path); // or of a book

bool thumbnails_make_one(thumbnails *self); // false if none was due
