#include "kit/lens.h"

#include <string.h>

#include "kit/vec.h"

#define WIDEST_SHAKE 14.0   // overlay units
#define WIDEST_TILT 0.008   // radians
#define SHORTEST_SHAKE 0.25 // seconds

void lens_listen(lens *self, const brs_world *world) {
  brs_events events = brs_world_get_events(world);
  for (int i = 0; i < events.count; i++) {
    const brs_event *cue = &events.items[i];
    if (cue->kind != BRS_EVENT_CUE || cue->late || strcmp(cue->name, "shake") != 0)
      continue;
    double nearness = 1 - vec_distance(cue->position, self->center) / cue->radius;
    double felt = fmin(cue->strength * nearness * fmin(self->zoom, 1), 1);
    if (nearness > 0 && felt > self->shake) {
      self->shake = felt;
      self->shake_fade = felt / fmax((double)cue->duration_us / BRS_SECOND, SHORTEST_SHAKE);
    }
  }
}

void lens_settle(lens *self, double seconds) {
  self->clock += seconds;
  self->shake = fmax(self->shake - self->shake_fade * seconds, 0);
}

// Two waves that never fall into step, so the shake has no rhythm.
static double tremor(const lens *self, double frequency) {
  return self->shake * (0.6 * sin(frequency * self->clock) + 0.4 * sin(1.618 * frequency * self->clock));
}

brs_camera lens_camera(const lens *self, int width, int height) {
  brs_camera camera = brs_default_camera(width, height);
  camera.center = vec_mul_add(self->center, vec(tremor(self, 47), tremor(self, 59)), WIDEST_SHAKE / self->zoom);
  camera.zoom = self->zoom * height / OVERLAY_HEIGHT;
  camera.angle = WIDEST_TILT * tremor(self, 37);
  return camera;
}

brs_camera overlay_camera(int width, int height) {
  brs_camera camera = brs_default_camera(width, height);
  camera.zoom = height / OVERLAY_HEIGHT;
  camera.center = vec(overlay_width(&camera) / 2, OVERLAY_HEIGHT / 2);
  return camera;
}

double overlay_width(const brs_camera *camera) {
  return OVERLAY_HEIGHT * camera->viewport.width / camera->viewport.height;
}

static brs_vec2 middle_of(const brs_camera *camera) {
  return vec(camera->viewport.width / 2.0, camera->viewport.height / 2.0);
}

brs_vec2 pixel_of(const brs_camera *camera, brs_vec2 point) {
  return vec_mul_add(middle_of(camera), vec_rotate(vec_sub(point, camera->center), -camera->angle), camera->zoom);
}

brs_vec2 point_at(const brs_camera *camera, brs_vec2 pixel) {
  return vec_mul_add(camera->center, vec_rotate(vec_sub(pixel, middle_of(camera)), camera->angle), 1 / camera->zoom);
}
