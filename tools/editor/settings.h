// What the editor remembers from one start to the next: its panels, and how it last exported.
#pragma once

#include "editor/app.h"

void settings_load(app *self); // whatever is missing or out of range keeps its default
void settings_save(app *self); // if any has changed
