// Everything that the generator can draw. Each function expects a clear canvas of the size that main.c gives it.
#pragma once

#include "canvas.h"

enum { DEBRIS_CELL_PX = 48, TURRET_PX = 96 };

void draw_navy_fighter(Canvas *canvas);
void draw_navy_frigate(Canvas *canvas);
void draw_navy_cruiser(Canvas *canvas);
void draw_navy_dreadnought(Canvas *canvas);
void draw_bare_navy_frigate(Canvas *canvas); // Without their turrets.
void draw_bare_navy_cruiser(Canvas *canvas);
void draw_navy_turret(Canvas *canvas);
void draw_escape_pod(Canvas *canvas);

void draw_lumen_fighter(Canvas *canvas);
void draw_lumen_frigate(Canvas *canvas);
void draw_lumen_cruiser(Canvas *canvas);
void draw_lumen_station(Canvas *canvas);
void draw_lumen_turret(Canvas *canvas);

void draw_brood_fighter(Canvas *canvas);
void draw_brood_cruiser(Canvas *canvas);
void draw_brood_turret(Canvas *canvas);

void draw_metal_debris(Canvas *canvas, int cell);
void draw_organic_debris(Canvas *canvas, int cell);
