#include "export/framing.h"

#include <math.h>
#include <stdlib.h>

#include "common/report.h"
#include "common/target.h"
#include "export/export.h"

#define SIDE 128
#define MOMENTS 12
#define FAINTEST 4 // of 255
#define PARTICLE_BUDGET 50000
#define MAX_LOOKS 5 // each is up to ZOOM times closer than the one before
#define ZOOM 6

typedef struct survey {
  target target;
  uint8_t rgba[4 * SIDE * SIDE];
  uint8_t peaks[SIDE * SIDE]; // the most light or cover that each pixel has had
} survey;

bool draw_layers(brs_renderer *renderer, const stage *subject, const brs_camera *camera, unsigned layers) {
  if (!brs_render_prepare(renderer, subject->world, camera))
    return false;
  if (layers & EXPORT_WRECKAGE)
    brs_draw_wreckage(renderer);
  if (layers & EXPORT_SHIP)
    brs_draw_ships(renderer);
  if (layers & EXPORT_EFFECTS)
    brs_draw_effects(renderer);
  return true;
}

// The moments crowd towards the start, where a burst is over soonest.
static bool look(survey *self, brs_renderer *renderer, stage *subject, const framing_def *def,
                 const brs_camera *camera) {
  for (int i = 0; i < SIDE * SIDE; i++)
    self->peaks[i] = 0;
  for (int moment = 0; moment < (def->to_us > def->from_us ? MOMENTS : 1); moment++) {
    double along = pow(moment / (MOMENTS - 1.0), 1.6);
    target_bind(&self->target);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!stage_seek(subject, def->from_us + llround(along * (double)(def->to_us - def->from_us))) ||
        !draw_layers(renderer, subject, camera, def->layers))
      return false;
    target_read(&self->target, self->rgba);
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
      if (self->rgba[i] >= FAINTEST && self->rgba[i] > self->peaks[i / 4])
        self->peaks[i / 4] = self->rgba[i];
  }
  return true;
}

// How many lines of pixels, from one side, hold no more than `share` of all. `step` leads to the next line, and
// `along` to the next pixel in one.
static int spare_lines(const uint8_t *first, int step, int along, double share) {
  double sums[SIDE] = {0}, total = 0;
  for (int line = 0; line < SIDE; line++) {
    for (int i = 0; i < SIDE; i++)
      total += first[line * step + i * along];
    sums[line] = total;
  }
  int lines = 0;
  while (lines < SIDE && sums[lines] <= share * total)
    lines++;
  return lines;
}

static bool close_in(survey *self, brs_renderer *renderer, stage *subject, const framing_def *def, brs_box *box) {
  double extent = stage_extent(subject, 1, 1);
  *box = (brs_box){{-extent / 2, -extent / 2}, {extent / 2, extent / 2}};
  brs_camera camera = stage_camera(SIDE, SIDE, extent);
  for (int looks = 0; looks < MAX_LOOKS && !stage_is_heavy(subject); looks++) { // each look plays all of it
    if (!look(self, renderer, subject, def, &camera))
      return false;
    const uint8_t *last = &self->peaks[SIDE * SIDE - 1];
    int left = spare_lines(self->peaks, 1, SIDE, def->left_out), right = spare_lines(last, -1, -SIDE, def->left_out);
    int top = spare_lines(self->peaks, SIDE, 1, def->left_out), bottom = spare_lines(last, -SIDE, -1, def->left_out);
    if (left == SIDE) {
      camera.zoom *= ZOOM; // what is drawn may be too small to show
      continue;
    }
    brs_vec2 center = camera.center;
    *box = (brs_box){{center.x + (left - SIDE / 2.0) / camera.zoom, center.y + (top - SIDE / 2.0) / camera.zoom},
                     {center.x + (SIDE / 2.0 - right) / camera.zoom, center.y + (SIDE / 2.0 - bottom) / camera.zoom}};
    double pixels = SIDE - fmin(left + right, top + bottom);
    if (pixels > SIDE / 4.0)
      break;
    camera.center = (brs_vec2){(box->min.x + box->max.x) / 2, (box->min.y + box->max.y) / 2};
    camera.zoom *= fmin(ZOOM, SIDE / (2 * pixels));
  }
  return true;
}

bool find_drawn_box(brs_renderer *renderer, stage *subject, const framing_def *def, brs_box *box) {
  brs_render_settings settings = brs_default_render_settings();
  settings.bloom = 0;
  settings.refraction = false;
  settings.particle_budget = PARTICLE_BUDGET;
  brs_renderer_configure(renderer, &settings);
  survey *self = calloc(1, sizeof *self);
  if (!self)
    return report_error(subject->def.logger, "", "out of memory");
  bool found = target_create(&self->target, SIDE, SIDE) ? close_in(self, renderer, subject, def, box)
                                                        : report_error(subject->def.logger, "", "out of memory");
  target_destroy(&self->target);
  free(self);
  return found;
}
