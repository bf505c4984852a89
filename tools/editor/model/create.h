// Effects and deaths that start from something else: a template, another tool's file, or a style.
#pragma once

#include "editor/model/model.h"
#include "new/new.h"

// Where an effect of this name belongs: in effects/ if the folder has one. Null for a name that a hull could not use.
char *create_effect_path(const model *self, const char *name);

// Each is false after logging why. The first two write a file, replace none, and open it.
bool create_effect(model *self, const char *path, const char *template_path); // a null template: one plain emitter
bool create_by_import(model *self, const char *path);

// Replaces the hull's events and the keys of its breakup with that style's. The rest of the file stays.
bool create_death(model *self, new_style style, uint32_t seed);
