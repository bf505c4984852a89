#include "new/script.h"

#include <math.h>
#include <string.h>

#include "common/path.h"

#define MAX_PLACES 64
#define MAX_TARGETS 8
#define MAX_LENGTHENING 1.6
#define TEMPO_SPREAD 0.12
#define MIN_CAPITAL_LENGTH 120 // pixels; a shorter ship dies as a fighter

#define LARGE_LENGTH 400
#define MODEL_LENGTH 500.0 // of the ship that the styles are written for

typedef struct ship_class {
  const char *name;
  int min_length;  // pixels
  double richness; // multiplies the style's counts
  double boldness; // and the scale of its local blasts
  int pods, targets;
} ship_class;

static const ship_class classes[] = {
    {"cruiser", LARGE_LENGTH, 1.0, 0.55, 10, MAX_TARGETS},
    {"cruiser", 200, 0.7, 0.75, 6, 6},
    {"frigate", MIN_CAPITAL_LENGTH, 0.45, 1.0, 3, 4},
    {"fighter", 0, 1.0, 1.0, 1, 2},
};

typedef struct plan {
  const shape *hull;
  random_stream *random;
  double tempo, richness;
  brs_vec2 places[MAX_PLACES];
  int next_place, next_key;
} plan;

static const ship_class *class_of(const shape *hull) {
  const ship_class *class = classes;
  while (hull->length < class->min_length)
    class ++;
  return class;
}

static int count_of(const plan *self, const event_run *each) {
  return each->count > 1 ? (int)fmax(1, round(each->count * self->richness)) : 1;
}

// Each of a run falls somewhere in its own share of the time, so they are uneven but stay in order.
static void write_run(FILE *out, plan *self, const event_run *each) {
  if (each->comment)
    fprintf(out, "\n; %s\n", each->comment);
  const char *effect = each->large_effect && self->hull->length >= LARGE_LENGTH ? each->large_effect : each->effect;
  int count = count_of(self, each);
  double scale = each->scale * (each->place != AT_CORE ? class_of(self->hull)->boldness : 1);
  for (int i = 0; i < count; i++) {
    double along = (i + random_between(self->random, 0.15, 0.85)) / count;
    double ms = each->wait_ms + self->tempo * (each->from_ms + along * (each->to_ms - each->from_ms));
    brs_vec2 grid =
        shape_to_grid(self->hull, each->place != ALONG_HULL ? self->hull->core : self->places[self->next_place++]);
    fprintf(out, "%d = %.0f,%g,%g,%s", self->next_key++, ms, grid.x, grid.y, effect);
    if (each->place == ON_TEAR)
      fputs(",scatter=tear", out);
    if (scale != 1)
      fprintf(out, ",scale=%.2g", scale);
    fputc('\n', out);
  }
}

static void write_explosions(FILE *out, const shape *hull, const event_run *runs, random_stream *random) {
  // A long, thin ship needs more blasts to cover it. Time follows size, up to what a player will wait for.
  double lengthening = fmin(pow((double)hull->length / hull->breadth, 0.3), MAX_LENGTHENING);
  double tempo = hull->length < MIN_CAPITAL_LENGTH ? 1 : fmin(pow(hull->length / MODEL_LENGTH, 0.85), 1.1);
  plan self = {
      .hull = hull,
      .random = random,
      .tempo = tempo * random_between(random, 1 - TEMPO_SPREAD, 1 + TEMPO_SPREAD),
      .richness = class_of(hull)->richness * lengthening,
  };
  int place_count = 0;
  for (const event_run *each = runs; each->effect; each++)
    place_count += each->place == ALONG_HULL ? count_of(&self, each) : 0;
  shape_spread(hull, random, self.places, place_count);

  fputs("\n[explosions]\n"
        "; key = milliseconds, x, y, effect. x and y run from 0 to 256 across the picture, from its top left.\n"
        "; Keys such as scale=1.5, angle=90 or chance=0.5 may follow.\n",
        out);
  for (const event_run *each = runs; each->effect; each++)
    write_run(out, &self, each);
}

static void write_targets(FILE *out, const shape *hull, const style *pattern, random_stream *random) {
  brs_vec2 places[MAX_TARGETS];
  shape_spread(hull, random, places, class_of(hull)->targets);
  fputs("\n[targets]\n; Where the living ship burns and sparks once it is hit.\n", out);
  for (int i = 0; i < class_of(hull)->targets; i++) {
    brs_vec2 grid = shape_to_grid(hull, places[i]);
    fprintf(out, "%d = %g,%g,1,0,%s", i, grid.x, grid.y, i % 3 == 1 ? pattern->deep_wound : pattern->wound);
    if (pattern->sparks)
      fprintf(out, ",(damage_sprite_sparks-%g-%g)", grid.x, grid.y);
    fputc('\n', out);
  }
}

void script_write(FILE *out, const char *sprite, const ship_sprite *art, const shape *hull, const style *pattern,
                  random_stream *random) {
  const char *quote = strchr(sprite, '#') ? "\"" : ""; // or a comment might start there
  fprintf(out,
          "; A first script in the %s style. `brisance view` plays it, and reloads it whenever it is saved.\n\n"
          "[config]\nname = %s%.*s%s\nsprite = %s%s%s\nclassname = %s\nescapepods = %d\n"
          "; Add width and height to set its size in world units, and hulktexture to give it a painted wreck.\n",
          pattern->name, quote, path_stem_length(sprite), path_name(sprite), quote, quote, sprite, quote,
          class_of(hull)->name, class_of(hull)->pods);
  sprite_write_config(art, out);
  if (pattern->ramp)
    fprintf(out, "ramp = %s\n", pattern->ramp);
  const death *chosen = hull->length < MIN_CAPITAL_LENGTH ? &pattern->fighter : &pattern->capital;
  write_explosions(out, hull, chosen->runs, random);
  fprintf(out, "\n[wreckage]\n; How it comes apart. `brisance keys` lists what may go here.\n%s", chosen->wreckage);
  sprite_write_wreckage(art, out);
  write_targets(out, hull, pattern, random);
}
