// The ways to put a shape on a canvas. Solids hide whatever is lower; the rest alter the surface already there.
#pragma once

#include "canvas.h"
#include "finish.h"

typedef struct Material {
  Colour colour;
  float gloss;
  Finish finish;
  float grain;
} Material;

// A solid's outline stands at height z, and its surface climbs by `rise` over the outermost `width`.
void slab(Canvas *canvas, Shape shape, Material material, float z, float width, float rise); // Along a flat bevel.
void dome(Canvas *canvas, Shape shape, Material material, float z, float width, float rise); // Along a curve.
void tube(Canvas *canvas, Shape limb_shape, Material material, float z);                     // Round in section.

// A tube that curves towards `bend` and tapers to a point.
void horn(Canvas *canvas, Point root, Point bend, Point tip, float radius, Material material, float z);

void recess(Canvas *canvas, Shape shape, Material floor, float drop);
void cut_away(Canvas *canvas, Shape shape);

void paint(Canvas *canvas, Shape shape, Colour colour);  // Chipped, and thin enough to show the plates beneath.
void enamel(Canvas *canvas, Shape shape, Colour colour); // The same without chips.
void hazard_stripes(Canvas *canvas, Shape shape, Colour colour);

// The light swells from the outline to a whiter core, `width` inside it.
void glow(Canvas *canvas, Shape shape, Colour colour, float width);

// Grime over everything, in blotches and in streaks that run aft.
void weather(Canvas *canvas, Colour grime, float amount);
