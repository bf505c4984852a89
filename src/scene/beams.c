// Beams and lightning, as lines between two ends. A bolt is a straight line bent at its middle, and so on for each
// half, by amounts that are a hash of the strike's number. So its ends may move while it keeps its shape.
#include "scene/strokes.h"

#define BEAM_STRETCHES 32 // for the curves along it
#define FLICKER_RATE 31.0
#define MOST_HALVINGS 8

#define STRIKES_PER_CHANNEL 3 // that share their broadest bends
#define BROAD_HALVINGS 2
#define CALM_RATE 2.0 // under the flash limit, strikes melt into one another, no more often than this

enum {
  ASK_PLACE,
  ASK_SIDE,
  ASK_ANGLE,
  ASK_LENGTH,
  ASK_GAIN,
  ASK_TWIG,
  ASK_FLICKER,
  ASK_STRIKES,
  ASK_CHANNELS,
  ASK_FORKS
};

// Gives the line its two ends, and the width and light that the stroke has by now.
static void start_line(const brs_pen *pen, brs_polyline *line) {
  const brs_placed *at = &pen->at;
  const brs_stroke *stroke = at->step->stroke;
  const brs_world *world = pen->scene->world;
  brs_vec2 end = at->source->has_end ? at->source->end : brs_frame_point(at->frame, (brs_vec2){stroke->length, 0});
  int64_t stop_us = brs_emission_stop_us(world, at->emission, at->step);
  double stopped_ms = stop_us > world->now_us ? 0 : 1000 * brs_seconds(world->now_us - stop_us);
  double left = stopped_ms > 0 ? brs_max(1 - stopped_ms / stroke->linger_ms, 0) : 1;
  double risen = 1000 * at->age < stroke->rise_ms ? brs_lerp(0.25, 1, 1000 * at->age / stroke->rise_ms) : 1;
  double depth = pen->scene->settings.reduced_flash ? 0 : stroke->flicker;
  double wavering = brs_flicker(brs_derive(at->emission->seed, ASK_FLICKER), at->age * FLICKER_RATE, depth);
  line->width = risen * sqrt(left * sqrt(wavering));
  line->gain = left * wavering;
  line->tapering = 0;
  line->count = 2;
  line->points[0] = (brs_line_point){brs_on_screen(&pen->scene->view, at->frame.origin), 0,
                                     -brs_wrap_tiles(stroke->scroll * at->age)};
  line->points[1] = (brs_line_point){brs_on_screen(&pen->scene->view, end), 1, line->points[0].tiles};
  double length = brs_distance(line->points[0].position, line->points[1].position);
  line->points[1].tiles += stroke->tile > 0 ? length / (stroke->tile * at->zoom) : 1;
}

static brs_line_point between(brs_line_point a, brs_line_point b, double share) {
  return (brs_line_point){brs_mul_add(a.position, brs_sub(b.position, a.position), share),
                          brs_lerp(a.along, b.along, share), brs_lerp(a.tiles, b.tiles, share)};
}

void brs_draw_beam(const brs_pen *pen) {
  brs_polyline line;
  start_line(pen, &line);
  brs_line_point near = line.points[0], far = line.points[1];
  for (line.count = 0; line.count <= BEAM_STRETCHES; line.count++)
    line.points[line.count] = between(near, far, (double)line.count / BEAM_STRETCHES);
  brs_draw_line(pen, &line);
}

// ---- Lightning

// Fills the line with a crooked way between two points, in stretches about as long as the bolt is wide.
static void zigzag(const brs_pen *pen, brs_polyline *line, brs_line_point from, brs_line_point to, uint32_t broad_seed,
                   uint32_t fine_seed) {
  const brs_stroke *stroke = pen->at.step->stroke;
  const double shortest = 3; // pixels
  double length = brs_distance(from.position, to.position), stretch = brs_max(stroke->width * pen->at.zoom, shortest);
  double handedness = pen->at.frame.mirrored != pen->scene->view.is_mirrored ? -1 : 1;
  int last = 2;
  while (last < 1 << MOST_HALVINGS && length / last > stretch)
    last *= 2;
  line->count = last + 1;
  line->points[0] = from;
  line->points[last] = to;
  uint32_t bend = 0;
  for (int half = last / 2, halving = 0; half > 0; half /= 2, halving++)
    for (int i = half; i < last; i += 2 * half, bend += 2) {
      uint32_t seed = halving < BROAD_HALVINGS ? broad_seed : fine_seed;
      brs_vec2 way = brs_sub(line->points[i + half].position, line->points[i - half].position);
      double jag = brs_min(stroke->jag, stroke->sway * pen->at.zoom / brs_max(brs_length(way), 1e-9));
      brs_line_point *point = &line->points[i];
      *point = between(line->points[i - half], line->points[i + half], 0.5 + 0.15 * brs_random_signed(seed, bend + 1));
      point->position =
          brs_mul_add(point->position, (brs_vec2){-way.y, way.x}, handedness * jag * brs_random_signed(seed, bend));
    }
}

// A branch off a line, which thins to nothing. It is at most `longest` pixels long.
static void branch(const brs_pen *pen, const brs_polyline *trunk, uint32_t seed, double longest, brs_polyline *fork) {
  double place = brs_lerp(0.08, 0.8, brs_random(seed, ASK_PLACE));
  int last = trunk->count - 1, index = (int)(place * last);
  brs_line_point from = between(trunk->points[index], trunk->points[index + 1], place * last - index),
                 to = trunk->points[last];
  brs_vec2 way = brs_sub(to.position, from.position);
  double share =
      brs_min(0.8, longest / brs_max(brs_length(way), 1e-9)) * brs_lerp(0.35, 1, brs_random(seed, ASK_LENGTH));
  bool turns_left = (brs_random(seed, ASK_SIDE) < 0.5) != (pen->at.frame.mirrored != pen->scene->view.is_mirrored);
  double angle = brs_lerp(20, 55, brs_random(seed, ASK_ANGLE)) * (turns_left ? -BRS_DEGREE : BRS_DEGREE);
  to = between(from, to, share);
  to.position = brs_mul_add(from.position, brs_rotate(way, brs_quick_direction(angle)), share);
  double left = 1 - trunk->tapering * place;
  fork->width = 0.65 * trunk->width * sqrt(left);
  fork->gain = trunk->gain * left * brs_lerp(0.35, 0.75, brs_random(seed, ASK_GAIN));
  fork->tapering = 1;
  zigzag(pen, fork, from, to, ~seed, ~seed);
  brs_draw_line(pen, fork);
}

static void strike(const brs_pen *pen, int64_t number, double gain) {
  const brs_stroke *stroke = pen->at.step->stroke;
  uint32_t seed = brs_derive(brs_derive(pen->at.emission->seed, ASK_STRIKES), (uint32_t)number);
  uint32_t channel =
      brs_derive(brs_derive(pen->at.emission->seed, ASK_CHANNELS), (uint32_t)(number / STRIKES_PER_CHANNEL));
  brs_polyline trunk, fork, twig;
  start_line(pen, &trunk);
  trunk.gain *= gain;
  zigzag(pen, &trunk, trunk.points[0], trunk.points[1], channel, seed);
  brs_draw_line(pen, &trunk);
  for (uint32_t i = 0; i < stroke->forks; i++) {
    uint32_t fork_seed = brs_derive(~seed, ASK_FORKS + i);
    branch(pen, &trunk, fork_seed, stroke->fork_length * pen->at.zoom, &fork);
    branch(pen, &fork, brs_derive(fork_seed, ASK_TWIG), INFINITY, &twig);
  }
}

void brs_draw_lightning(const brs_pen *pen) {
  const double dimmest = 0.4, afterglow = 0.07; // of a strike, by the next one; and of its ghost just after that
  double rate = pen->at.step->stroke->rate;
  bool is_calm = pen->scene->settings.reduced_flash;
  double strikes = pen->at.age * (is_calm ? brs_min(rate, CALM_RATE) : rate), since = strikes - floor(strikes);
  int64_t number = (int64_t)strikes;
  if (is_calm) {
    double melted = brs_smoothstep(0, 1, since);
    strike(pen, number, dimmest * (1 - melted));
    strike(pen, number + 1, dimmest * melted);
    return;
  }
  strike(pen, number, brs_lerp(dimmest, 1, (1 - since) * (1 - since)));
  if (number > 0)
    strike(pen, number - 1, afterglow * (1 - since));
}
