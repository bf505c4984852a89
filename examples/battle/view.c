#include "battle/view.h"

#include "battle/weapons.h"

#define TRACER_SECONDS 0.045 // of its flight that a bolt's streak shows

// A white-hot core in a halo of the fleet's colour, both fading towards the tail. From afar it keeps a pixel's width.
static void draw_tracer(canvas *on, const shot *self, brs_pose pose, uint32_t color) {
  const weapon *arm = self->weapon;
  double length = arm->speed * fmin(self->age, TRACER_SECONDS * (0.4 + arm->scale));
  double width = fmax(3.2 * arm->scale, canvas_pixel(on)), strength = smoothstep(0, 0.25, shot_fuel(self));
  quad streak = box_on(pose, vec(-length / 2, 0), vec(length, width));
  canvas_shape(on, (shape){.box = streak, .corner = width, .glow = 4.5 * width}, light(color, 0),
               light(color, 0.9 * strength));
  canvas_shape(on, (shape){.box = streak, .corner = width}, light(color, 0), light(WHITE, strength));
}

static void draw_shots(const battle *scene, canvas *on, bool missiles) {
  for (int i = 0; i < MAX_SHOTS; i++) {
    const shot *each = &scene->game.shots[i];
    if (!each->weapon || (each->weapon->kind == MISSILE) != missiles || !canvas_sees(on, each->pose.position, 100))
      continue;
    brs_pose pose = battle_present(scene, each->pose);
    uint32_t color = fleet_colors[scene->game.ships[each->owner].fleet];
    if (missiles)
      draw_missile(on, pose, each->weapon->scale, color);
    else
      draw_tracer(on, each, pose, color);
  }
}

void view_draw(const battle *scene, studio *tools, const brs_camera *camera) {
  brs_render_prepare(tools->renderer, scene->effects.world, camera);
  draw_sky(tools->canvas, &tools->scenery, camera);
  draw_asteroids(tools->canvas, &tools->scenery, scene->game.asteroids, ASTEROID_COUNT);
  studio_pass(tools, brs_draw_wreckage);
  studio_pass(tools, brs_draw_ships);
  draw_shots(scene, tools->canvas, true);
  studio_pass(tools, brs_draw_effects);
  draw_shots(scene, tools->canvas, false);
}
