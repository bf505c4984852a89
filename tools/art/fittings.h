// Hardware that is bolted to more than one ship. Each stands on whatever is already drawn at its position.
#pragma once

#include "draw.h"

extern const Material STEEL, GUNMETAL, MACHINERY, GRILLE, COPPER, GLASS;

// At scale 1 a turret is about 26 pixels across.
void turret(Canvas *canvas, Point at, float degrees, float scale, int barrels, Colour marking);
void flak_gun(Canvas *canvas, Point at, float degrees);
void missile_cells(Canvas *canvas, Point corner, int columns, int rows, Colour warhead);
void dish(Canvas *canvas, Point at, float radius);
void fan(Canvas *canvas, Point at, float radius);
void windows(Canvas *canvas, Point from, Point to, Colour light);
void lamp(Canvas *canvas, Point at, Colour light);

// These hang at a given height instead.
void pipe_run(Canvas *canvas, Point from, Point to, float radius, Material material, float z);
void tank(Canvas *canvas, Point from, Point to, float radius, float z); // Along the ship.
void nozzle(Canvas *canvas, Point mouth, float radius, float z, Colour flame);
