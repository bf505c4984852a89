// Lights a relief from the upper left, with cast shadows, ambient occlusion and the spill of its own lamps.
#pragma once

#include "canvas.h"
#include "image.h"

Image shade(const Canvas *canvas);
