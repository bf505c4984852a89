// WCAG 2.3.1 allows three flashes a second over more than about 2.8% of the screen. So two may pass as they are, and as
// more crowd in, the effects are pressed under a ceiling too low to count as a flash. The pressure comes from the
// world's recent past and not from earlier frames, so a seek gives the same picture as playing does.
#include "render/scene.h"

#define SMALL_AREA 0.014 // of the screen: half of what counts
#define ONSET 0.12       // seconds
#define WINDOW 1.0
#define RELEASE 3.0 // by when a flash is forgotten; slowly, or the release would be a flash itself

static double screen_share(const brs_view *view, brs_vec2 position, double radius) {
  brs_box lit = brs_box_around(brs_on_screen(view, position), radius * view->camera.zoom), screen = view->screen;
  double width = brs_min(lit.max.x, screen.max.x) - brs_max(lit.min.x, screen.min.x);
  double height = brs_min(lit.max.y, screen.max.y) - brs_max(lit.min.y, screen.min.y);
  return brs_max(width, 0) * brs_max(height, 0) / (4 * screen.max.x * screen.max.y);
}

double brs_calm_for(const brs_world *world, const brs_view *view) {
  double total = 0, largest = 0, second = 0;
  for (uint64_t i = 0; i < world->flash_count && i < BRS_FLASH_MEMORY; i++) {
    const brs_flash *flash = &world->flashes[i];
    double age = brs_seconds(world->now_us - flash->time_us);
    double weight = brs_smoothstep(0, ONSET, age) * (1 - brs_smoothstep(WINDOW, RELEASE, age));
    double share =
        weight > 0 ? weight * brs_min(screen_share(view, flash->position, flash->radius), 2 * SMALL_AREA) : 0;
    total += share;
    second = brs_max(second, brs_min(largest, share));
    largest = brs_max(largest, share);
  }
  return brs_smoothstep(0, 2 * SMALL_AREA, total - largest - second);
}
