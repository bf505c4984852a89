// Brisance: particles and explosions for 2D games. This header is all that a game needs.
//
//   base.h      units, plain types, and the rules that every header follows
//   assets.h    hulls and effects, loaded once and shared
//   world.h     ships, effects and wreckage as a function of time; needs no OpenGL
//   parts.h     turrets and modules that ride on ships
//   damage.h    rays, hits and killing shots
//   steering.h  which way to point
//   render.h    draws a world into the host's framebuffer
//
// Editors and other tools also include authoring.h.
#ifndef BRISANCE_H
#define BRISANCE_H

#include <brisance/assets.h>
#include <brisance/damage.h>
#include <brisance/parts.h>
#include <brisance/render.h>
#include <brisance/steering.h>
#include <brisance/world.h>

#endif
