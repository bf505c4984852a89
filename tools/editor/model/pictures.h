// The pictures that a script names, which must lie under its root.
#pragma once

#include "editor/model/model.h"

// What `doc` is to call the picture at this absolute path. One from outside is copied beside it first, and never over
// another. Null after logging why.
char *picture_bring_in(const model *self, const document *doc, const char *path);

// The picture outside the root that this problem is about; null for any other problem.
char *picture_astray(const model *self, const problem *found);
bool picture_fetch(model *self, const problem *found); // brings that one in, and mends the line
