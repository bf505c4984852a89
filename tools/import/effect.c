// Says a design in the effect language.
#include "import/design.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <brisance/authoring.h>

#include "common/path.h"
#include "common/report.h"

#define FRAME_SECONDS (1 / 60.0)
#define POOL_STEPS 400
#define FAINTEST_ALPHA 0.05
#define ALPHA_BITS 0xffu

typedef struct writer {
  const design *design;
  GString *out;
  double y_sign; // -1 mirrors a y-up design, and with it every angle and turn of its motion
} writer;

#define PUT(w, ...) g_string_append_printf((w)->out, __VA_ARGS__)
#define WARN(w, ...) report_warning((w)->design->logger, (w)->design->path, __VA_ARGS__)

// Prints a number within its key's range, to as many digits as the editors' floats have.
static void put_number(const writer *w, const char *name, double value) {
  const brs_key *key = brs_key_find(BRS_SECTION_EMITTER, name);
  double allowed = fmin(fmax(value, key->min), key->max);
  if (allowed != value)
    WARN(w, "a %s of %g is past the limit, and becomes %g", name, value, allowed);
  PUT(w, "%.6g", fabs(allowed) < 1e-6 ? 0 : allowed);
}

static void put_pair(const writer *w, const char *name, double first, const char *between, double second) {
  PUT(w, "%s = ", name);
  put_number(w, name, first);
  if (between) {
    PUT(w, "%s", between);
    put_number(w, name, second);
  }
  PUT(w, "\n");
}

static void put_value(const writer *w, const char *name, double value) {
  put_pair(w, name, value, NULL, 0);
}

static void put_range(const writer *w, const char *name, double middle, double variance) {
  put_pair(w, name, middle - fabs(variance), variance != 0 ? ".." : NULL, middle + fabs(variance));
}

static void put_unless_zero(const writer *w, const char *name, varied value, double sign) {
  if (value.base != 0 || value.variance != 0)
    put_range(w, name, sign * value.base, value.variance);
}

// The lives that are above 0. A particle with any other is never seen.
typedef struct lives {
  double shortest, longest, share;
} lives;

static lives find_lives(varied life) {
  double low = life.base - fabs(life.variance), high = life.base + fabs(life.variance);
  return (lives){fmax(low, 0), high, low < 0 ? high / (high - low) : 1};
}

// Where lives start at 0, their mean is above the lifespan, so the pool of maxParticles fills up and holds births back.
// Returns the mean rate of those that live.
static double pooled_rate(const design *d, lives life, double free_rate) {
  double steady_rate = d->max_particles / (life.longest / 2);
  if (d->duration < 0 || d->duration > 20 * life.longest)
    return steady_rate;
  double born[POOL_STEPS], step = d->duration / POOL_STEPS, total = 0;
  for (int i = 0; i < POOL_STEPS; i++) {
    double alive = 0;
    for (int k = 0; k < i; k++)
      alive += born[k] * fmax(1 - (i - k) * step / life.longest, 0);
    born[i] = fmin(free_rate * step, d->max_particles - alive);
    total += born[i];
  }
  return total / d->duration;
}

static void put_burst(const writer *w, lives life) {
  const design *d = w->design;
  double share_of_pool = d->life.base > FRAME_SECONDS ? FRAME_SECONDS / d->life.base : 1;
  put_value(w, "count", fmax(round(floor(d->max_particles) * share_of_pool * life.share), 1));
  if (d->duration > 2 * FRAME_SECONDS)
    WARN(w, "a lifespan of 0 becomes one burst; the original also replaces the particles that die in its first %g s",
         d->duration);
}

static void put_stream(const writer *w, lives life) {
  const design *d = w->design;
  double rate = d->life.base > 0 ? floor(d->max_particles) / d->life.base * life.share : INFINITY;
  double pooled = life.share < 1 ? pooled_rate(d, life, rate) : rate;
  if (pooled < 0.99 * rate) {
    PUT(w, "; The rate keeps about %.0f alive, which was the original's limit.\n", floor(d->max_particles));
    WARN(w, "the original emits faster until it has %.0f particles; the effect keeps one steady rate",
         floor(d->max_particles));
  }
  put_value(w, "rate", fmax(fmin(rate, pooled), 1e-3));
  if (d->duration < 0)
    PUT(w, "duration = endless\n");
  else
    put_value(w, "duration", 1000 * d->duration);
}

static void put_births(const writer *w) {
  const design *d = w->design;
  lives life = find_lives(d->life);
  PUT(w, "; Births. Times are in milliseconds, and each particle picks its own value from a range.\n");
  if (life.share < 1)
    PUT(w, "; The original's lifespan dips below 0, so %.0f%% of its particles never show. They are left out.\n",
        100 * (1 - life.share));
  if (d->duration >= 0 && (d->duration <= FRAME_SECONDS || d->life.base <= 0))
    put_burst(w, life);
  else
    put_stream(w, life);
  put_pair(w, "life", 1000 * life.shortest, life.shortest < life.longest ? ".." : NULL, 1000 * life.longest);
}

static void put_direction(const writer *w, double turn) {
  varied angle = w->design->angle;
  double spread = 2 * fabs(angle.variance), direction = fmod(w->y_sign * angle.base + turn, 360);
  if (spread < 360)
    put_value(w, "direction", direction < 0 ? direction + 360 : direction);
  put_value(w, "spread", fmin(spread, 360));
  if (spread > 360 && fabs(remainder(spread, 360)) > 1)
    WARN(w, "an angle variance of %g laps itself, which favours some directions; the effect spreads evenly",
         fabs(angle.variance));
}

static void put_gravity_mode(const writer *w) {
  const design *d = w->design;
  PUT(w, "\n; Motion, with one unit to a pixel. y is down, and angles run clockwise from the right.\n");
  if (d->position_variance.x != 0 || d->position_variance.y != 0) {
    PUT(w, "shape = box\n");
    put_pair(w, "extent", fabs(d->position_variance.x), ", ", fabs(d->position_variance.y));
  }
  put_direction(w, 0);
  put_unless_zero(w, "speed", d->speed, 1);
  if (d->gravity.x != 0 || d->gravity.y != 0)
    put_pair(w, "gravity", d->gravity.x, ", ", w->y_sign * d->gravity.y);
  put_unless_zero(w, "radial", d->radial, 1);
  put_unless_zero(w, "tangential", d->tangential, w->y_sign);
  if (d->rotation_is_direction != 0) {
    PUT(w, "align = yes\n");
    WARN(w, "rotationIsDir points a particle along its path at birth only; the effect does so all its life");
  }
}

// A particle starts on the far side of the emitter from its angle.
static void put_radial_mode(const writer *w) {
  const design *d = w->design;
  PUT(w, "\n; Orbits, with one unit to a pixel. y is down, and angles run clockwise from the right.\n");
  put_direction(w, 180);
  put_range(w, "orbit_radius", d->start_radius.base, d->start_radius.variance);
  if (d->end_radius.base != SAME_AS_START)
    put_range(w, "orbit_end_radius", d->end_radius.base, d->end_radius.variance);
  put_unless_zero(w, "orbit", d->orbit, w->y_sign);
}

// A picture's rotation is clockwise on the screen, whichever way y points.
static void put_size_and_turn(const writer *w) {
  const design *d = w->design;
  varied start = d->start_rotation, end = d->end_rotation;
  PUT(w, "\n; Size and turn, at birth and at death.\n");
  put_range(w, "size", d->start_size.base, d->start_size.variance);
  if (d->end_size.base != SAME_AS_START)
    put_range(w, "end_size", d->end_size.base, d->end_size.variance);
  put_unless_zero(w, "rotation", start, 1);
  if (start.base != end.base || start.variance != 0 || end.variance != 0)
    put_range(w, "end_rotation", end.base, end.variance);
}

static uint32_t pack_color(const writer *w, const varied color[4], bool variances) {
  uint32_t rgba = 0;
  for (int c = 0; c < 4; c++) {
    double value = variances ? fabs(color[c].variance) : color[c].base, allowed = fmin(fmax(value, 0), 1);
    if (fabs(value - allowed) > 0.01)
      WARN(w, "a colour %s of %g is outside 0 to 1, and becomes %g", variances ? "variance" : "channel", value,
           allowed);
    rgba = rgba << 8 | (uint32_t)lround(255 * allowed);
  }
  return rgba;
}

// The players premultiply the texture, and for 1/771 the colour too. So 1/771 is ordinary alpha blending, and
// 770/771 differs only by what texture.c does to the texture.
static bool blends_additively(const writer *w) {
  double source = w->design->blend_source, destination = w->design->blend_destination;
  bool additive = destination == ONE || destination == DST_ALPHA || destination == ONE_MINUS_SRC_COLOR ||
                  destination == SRC_ALPHA || destination == SRC_COLOR;
  if ((source != ONE && source != SRC_ALPHA) || (destination != ONE && destination != ONE_MINUS_SRC_ALPHA))
    WARN(w, "the blend function %g/%g has no equal; the nearest is %s", source, destination,
         additive ? "additive" : "ordinary alpha blending");
  return additive;
}

static bool reads_alpha(double factor) {
  return factor == SRC_ALPHA || factor == ONE_MINUS_SRC_ALPHA || factor == SRC_ALPHA_SATURATE;
}

// cocos2d 1.x does not multiply the colour by its alpha, so with 1/771 the alpha says only how much a particle covers.
// Later players do, and would show nothing of such a design, so it must have been made for the first.
static bool glows_without_alpha(const design *d) {
  varied start = d->start_color[3], end = d->end_color[3];
  return d->blend_source == ONE && d->blend_destination == ONE_MINUS_SRC_ALPHA &&
         fmax(start.base, end.base) <= FAINTEST_ALPHA &&
         fmax(fabs(start.variance), fabs(end.variance)) <= 4 * FAINTEST_ALPHA;
}

static void put_look(const writer *w, const char *texture) {
  const design *d = w->design;
  uint32_t start = pack_color(w, d->start_color, false), end = pack_color(w, d->end_color, false);
  uint32_t start_variance = pack_color(w, d->start_color, true), end_variance = pack_color(w, d->end_color, true);
  PUT(w, "\n; Look. Colours are RRGGBBAA, at birth and at death.\n");
  bool glows = glows_without_alpha(d);
  if (glows)
    WARN(w, "the blend function 1/771 with a colour alpha of about 0 adds light, as in cocos2d 1.x; later players "
            "show nothing");
  if (glows || (!reads_alpha(d->blend_source) && !reads_alpha(d->blend_destination))) {
    PUT(w, "; The original's blend function adds their light whatever their alpha, so that is full here.\n");
    start |= ALPHA_BITS;
    end |= ALPHA_BITS;
    start_variance &= ~ALPHA_BITS;
    end_variance &= ~ALPHA_BITS;
  }
  PUT(w, "%s = %s\n", texture ? "texture" : "look", texture ? texture : "glow");
  PUT(w, "color = %08x, %08x\n", start, end);
  if (start_variance)
    PUT(w, "color_variance = %08x\n", start_variance);
  if (end_variance)
    PUT(w, "end_color_variance = %08x\n", end_variance);
  PUT(w, "alpha = 1\nadditive = %d\n", blends_additively(w) || glows);
}

void make_plain(char *name) {
  while (*name) {
    gunichar character = g_utf8_get_char_validated(name, -1);
    if (g_unichar_isalnum(character) || g_unichar_ismark(character) || strchr("+-.", *name))
      name = g_utf8_next_char(name);
    else
      *name++ = '_';
  }
}

char *design_write_effect(const design *self, const char *texture) {
  writer w = {self, g_string_new(""), self->y_up ? -1 : 1};
  char source[200];
  snprintf(source, sizeof source, "%s", path_name(self->path));
  make_plain(source);
  PUT(&w, "[effect]\ndescription = Imported from %s\n\n[emitter main]\n", source);
  put_births(&w);
  if (self->mode == RADIAL_MODE)
    put_radial_mode(&w);
  else
    put_gravity_mode(&w);
  PUT(&w, "inherit = 0\n");
  put_size_and_turn(&w);
  put_look(&w, texture);
  return g_string_free(w.out, false);
}
