// A trail is a line along its source's remembered path. Its points are at fixed ticks from the emission's start, so
// they stay put and their number is bounded. Between two ticks it keeps the sharpest corner, or breaks at a teleport.
#include "scene/strokes.h"
#include "world/changes.h"

typedef struct tracer {
  const brs_pen *pen;
  int segment; // that it has come to; BRS_NONE for the current one
  brs_polyline line;
} tracer;

static const brs_segment *segment_at(const tracer *self, int index) {
  return index == BRS_NONE ? &self->pen->at.source->path.current
                           : brs_segment_at(&self->pen->scene->world->segments, index);
}

static int next_segment(const tracer *self) {
  return self->pen->scene->world->segments.owner_links[self->segment].next;
}

static bool ends_by(const tracer *self, int64_t time_us) {
  return self->segment != BRS_NONE && segment_at(self, next_segment(self))->motion.start_us <= time_us;
}

static brs_vec2 position_at(const tracer *self, int segment, int64_t time_us) {
  const brs_placed *at = &self->pen->at;
  const brs_scene *scene = self->pen->scene;
  brs_pose pose = brs_motion_pose(&segment_at(self, segment)->motion, time_us);
  const brs_change *change = brs_change_after(scene->world, at->source, time_us);
  brs_vec2 arm = brs_frame_point(brs_offset_before(scene->world, at->source, change), at->emission->frame.origin);
  return brs_on_screen(&scene->view, brs_add(pose.position, brs_rotate(arm, brs_quick_direction(pose.angle))));
}

static void add_point(tracer *self, brs_vec2 position, int64_t time_us) {
  const brs_placed *at = &self->pen->at;
  const brs_stroke *stroke = at->step->stroke;
  double age_ms = 1000 * brs_seconds(self->pen->scene->world->now_us - time_us), along = age_ms / stroke->linger_ms;
  double tiles = stroke->tile > 0 ? age_ms / stroke->tile - brs_wrap_tiles(1000 * at->age / stroke->tile) : along;
  self->line.points[self->line.count++] =
      (brs_line_point){position, along, tiles - brs_wrap_tiles(stroke->scroll * at->age)};
}

// From the head, as the texture runs.
static void finish_line(tracer *self) {
  brs_line_point *points = self->line.points;
  for (int i = 0, j = self->line.count - 1; i < j; i++, j--) {
    brs_line_point swapped = points[i];
    points[i] = points[j];
    points[j] = swapped;
  }
  brs_draw_line(self->pen, &self->line);
  self->line.count = 0;
}

// Adds the way from the last point up to a tick.
static void trace_to(tracer *self, int64_t tick_us) {
  const double rounding = 0.05; // pixels
  int first = self->segment;
  while (ends_by(self, tick_us))
    self->segment = next_segment(self);
  brs_vec2 from = self->line.points[self->line.count - 1].position, to = position_at(self, self->segment, tick_us);
  brs_vec2 corner = from;
  int64_t corner_us = BRS_NEVER;
  double detour = brs_distance(from, to) + rounding;
  bool is_broken = false;
  for (self->segment = first; ends_by(self, tick_us); self->segment = next_segment(self)) {
    int64_t joint_us = segment_at(self, next_segment(self))->motion.start_us;
    brs_vec2 left = position_at(self, self->segment, joint_us), joint = position_at(self, next_segment(self), joint_us);
    bool jumps = brs_distance(left, joint) > rounding;
    if (jumps && !is_broken) {
      add_point(self, left, joint_us);
      finish_line(self);
    }
    is_broken |= jumps;
    double way = brs_distance(from, joint) + brs_distance(joint, to);
    if (is_broken ? jumps : way > detour) {
      detour = way;
      corner = joint;
      corner_us = joint_us;
    }
  }
  if (corner_us != BRS_NEVER)
    add_point(self, corner, corner_us);
  add_point(self, to, tick_us);
}

void brs_draw_trail(const brs_pen *pen) {
  const brs_world *world = pen->scene->world;
  const brs_placed *at = &pen->at;
  int64_t life_us = brs_us_from_ms(at->step->stroke->linger_ms), start_us = at->emission->start_us;
  int64_t tick_us = life_us / (int64_t)brs_max(at->step->stroke->segments, 1) + 1;
  int64_t head_us = brs_earlier(world->now_us, brs_emission_stop_us(world, at->emission, at->step));
  int64_t time_us = brs_later(start_us, world->now_us - life_us);
  tracer self;
  self.pen = pen;
  self.segment = at->source->path.history.first;
  self.line.width = self.line.gain = 1;
  self.line.tapering = self.line.count = 0;
  while (ends_by(&self, time_us))
    self.segment = next_segment(&self);
  add_point(&self, position_at(&self, self.segment, time_us), time_us);
  while (time_us < head_us) {
    time_us = brs_earlier(time_us + tick_us - (time_us - start_us) % tick_us, head_us);
    trace_to(&self, time_us);
  }
  finish_line(&self);
}
