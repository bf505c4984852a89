// WCAG 2.3.1 allows three flashes a second over more than about 2.8% of the screen. So two may pass as they are, and as
// more crowd in, shaders/limit.glsl holds the effects to a change too small to count as one. The pressure comes from
// the world's recent past and not from earlier frames, so a seek gives the same picture as playing does.
#include "assets/script/measure.h"
#include "scene/scene.h"

#define SMALL_AREA 0.014 // of the screen: half of what counts
#define ONSET 0.04       // seconds
#define WINDOW 1.0
#define RELEASE 3.0 // by when a flash is forgotten; slowly, or the release would be a flash itself

static double screen_share(const brs_view *view, brs_vec2 position, double radius) {
  brs_box lit = brs_box_around(brs_on_screen(view, position), radius * view->camera.zoom), screen = view->screen;
  double width = brs_min(lit.max.x, screen.max.x) - brs_max(lit.min.x, screen.min.x);
  double height = brs_min(lit.max.y, screen.max.y) - brs_max(lit.min.y, screen.min.y);
  return brs_max(width, 0) * brs_max(height, 0) / (4 * screen.max.x * screen.max.y);
}

// ---- What can flash again and again by itself

static int peaks_of(const brs_curve *curve) {
  int peaks = 0;
  for (int i = 0; i < curve->count; i++)
    peaks += (i == 0 || curve->value[i] > curve->value[i - 1]) &&
             (i == curve->count - 1 || curve->value[i] >= curve->value[i + 1]);
  return peaks;
}

static bool emitter_strobes(const brs_step *step) {
  const double steady = 8; // particles of a stream that are alive at once
  const brs_emitter *e = step->emitter;
  brs_curve shade = {.count = e->color.count};
  for (int i = 0; i < shade.count; i++)
    shade.value[i] = (e->color.color[i].r + e->color.color[i].g + e->color.color[i].b) * e->color.color[i].a;
  double rate = e->rate > 0 ? e->rate : e->duration_ms > 1000 / 3.0 ? 1000 * e->count / e->duration_ms : 0;
  return (isinf(step->repeat) && step->interval_ms < 1000 * WINDOW) ||
         (rate > 2 && rate * brs_min(e->life_ms.min, e->life_ms.max) < 1000 * steady) ||
         (e->texture && e->frame_rate > 0) || peaks_of(&e->alpha) > 2 || peaks_of(&e->size_curve) > 2 ||
         peaks_of(&e->heat_curve) > 2 || peaks_of(&shade) > 2;
}

static bool strobes(const brs_scene *scene, const brs_emission *emission, int root) {
  const brs_step *steps = emission->effect->script->steps, *step = &steps[root];
  const brs_emitter_info *infos = brs_emitter_infos(&scene->catalog, emission->effect);
  if (step->kind == BRS_SECTION_GLARE || step->kind == BRS_SECTION_LIGHT)
    return peaks_of(step->kind == BRS_SECTION_GLARE ? &step->glare->curve : &step->light->curve) > 2;
  for (int member = root; member >= 0 && step->kind == BRS_SECTION_EMITTER; member = infos[member].next)
    if (emitter_strobes(&steps[member]))
      return true;
  return false;
}

static double strobing_share(const brs_scene *scene, const brs_emission *emission) {
  const brs_world *world = scene->world;
  const brs_script *script = emission->effect->script;
  int root = brs_step_index(script, emission->step);
  if (root == BRS_NONE || !strobes(scene, emission, root))
    return 0;
  const brs_source *source = brs_source_at(world, emission->source);
  brs_frame offset = brs_frame_compose(brs_source_offset(world, source), emission->frame);
  brs_frame frame = brs_frame_on(brs_source_pose(world, source), offset);
  return screen_share(&scene->view, frame.origin, brs_flash_radius(script, &script->steps[root]) * frame.scale);
}

// ---- The pressure

static double weight_of(const brs_world *world, const brs_flash *flash) {
  double age = brs_seconds(world->now_us - flash->time_us);
  return brs_smoothstep(0, ONSET, age) * (1 - brs_smoothstep(WINDOW, RELEASE, age));
}

// All but the two largest.
static double recent_share(const brs_world *world, const brs_view *view) {
  double total = 0, largest = 0, second = 0;
  for (uint64_t i = 0; i < world->flash_count && i < BRS_FLASH_MEMORY; i++) {
    const brs_flash *flash = &world->flashes[i];
    double weight = weight_of(world, flash);
    double share =
        weight > 0 ? weight * brs_min(screen_share(view, flash->position, flash->radius), 2 * SMALL_AREA) : 0;
    total += share;
    second = brs_max(second, brs_min(largest, share));
    largest = brs_max(largest, share);
  }
  return total - largest - second;
}

double brs_flash_damping(const brs_scene *scene) {
  const brs_world *world = scene->world;
  double share = recent_share(world, &scene->view);
  for (int queue = 0; queue < BRS_EMISSION_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->emissions, queue) {
      share += share < 2 * SMALL_AREA ? strobing_share(scene, brs_emission_at(world, index)) : 0;
    }

  // Once the world has forgotten flashes of the last second, they may have been anywhere.
  const brs_flash *oldest = &world->flashes[world->flash_count % BRS_FLASH_MEMORY];
  double age = world->flash_count > BRS_FLASH_MEMORY ? brs_seconds(world->now_us - oldest->time_us) : INFINITY;
  return brs_max(brs_smoothstep(0, 2 * SMALL_AREA, share), 1 - brs_smoothstep(WINDOW / 2, WINDOW, age));
}
