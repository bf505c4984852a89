// Lays a style's pattern over a ship's shape, as the text of a hull file.
#pragma once

#include <stdio.h>

#include "new/shape.h"
#include "new/sprite.h"
#include "new/styles.h"

// `sprite` is the picture's path as the script is to name it.
void script_write(FILE *out, const char *sprite, const ship_sprite *art, const shape *hull, const style *pattern,
                  random_stream *random);
