// What lies behind an explosion. It is fixed in the picture, wherever the camera looks.
#pragma once

#include <brisance/base.h>

typedef struct backdrop backdrop;

// `name` is RRGGBB, "transparent", "stars", "nebula" or the path of an image, which is scaled to cover the picture.
// Null after logging why.
backdrop *backdrop_create(const char *name, brs_logger logger);
void backdrop_destroy(backdrop *self); // once it has drawn, needs that context

bool backdrop_is_transparent(const backdrop *self);

// Replaces `viewport` of the framebuffer that is bound, which may not be multisampled, and turns the scissor test off.
// It is painted once for each change of size, and copied after that.
bool backdrop_draw(backdrop *self, brs_rect viewport);
