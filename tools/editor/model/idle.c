#include "editor/model/idle.h"

#include <math.h>
#include <string.h>

#define ANY_KIND BRS_SECTION_STEP
#define EMITTER BRS_SECTION_EMITTER

// Keys are idle when all of the terms hold. A term is "key" if it is set or above zero, or "key=word|word" for a
// choice, and "!" turns it round. A key that the section does not take is not set.
static const struct rule {
  brs_section kind;
  const char *keys, *terms, *reason;
} rules[] = {
    {EMITTER, "color color_variance end_color_variance", "heat !look=puff !book",
     "Heat colours it, by the ramp. Set heat to 0."},
    {EMITTER, "color color_variance end_color_variance", "heat texture !book",
     "Heat colours it, by the ramp. Set heat to 0."},
    {EMITTER, "heat_curve ramp", "!heat", "Needs some heat."},
    {EMITTER, "count", "rate !parent", "The rate takes its place."},
    {EMITTER, "extent", "shape=point", "A point has no size. Pick a shape."},
    {EMITTER, "cluster_spread", "!clusters", "Needs clusters."},
    {EMITTER, "direction spread", "!speed !orbit_radius !orbit_end_radius !align !stretch !shape=cone",
     "Needs some speed."},
    {EMITTER, "bounciness", "!collide=bounce", "Needs collide to be bounce."},
    {EMITTER, "braking gravity radial tangential vortex attraction turbulence wander orbit", "!collide=none",
     "A particle that collides feels only its launch and drag."},
    {EMITTER, "vortex_radius", "!vortex", "Needs a vortex."},
    {EMITTER, "attractor", "!attraction", "Needs some attraction."},
    {EMITTER, "turbulence_size", "!turbulence", "Needs some turbulence."},
    {EMITTER, "wander_rate", "!wander", "Needs some wander."},
    {EMITTER, "look texture frames frame_blend motion motion_range", "book", "The book takes its place."},
    {EMITTER, "playback", "!book", "Needs a book."},
    {EMITTER, "motion_range", "!motion", "Needs a motion map."},
    {EMITTER, "look", "texture", "The texture takes its place."},
    {EMITTER, "filter picture_aspect frames frame_count frame_rate frame_blend random_frame motion", "!texture !book",
     "Needs a texture."},
    {EMITTER, "dissolve", "texture !book", "Only a puff, a flame, a wisp or a book wears away."},
    {EMITTER, "dissolve", "!look=puff|flame|wisp !book", "Only a puff, a flame, a wisp or a book wears away."},
    {EMITTER, "ribbon_segments", "!ribbon", "Needs a ribbon."},
    {EMITTER, "trigger taper_life", "!parent", "Needs a parent."},
    {EMITTER, "taper", "!parent !ribbon", "Needs a parent or a ribbon."},
    {BRS_SECTION_DEBRIS, "life", "permanent", "Permanent pieces stay."},
    {BRS_SECTION_DEBRIS, "cooling ramp", "!heat", "Needs some heat."},
    {BRS_SECTION_BREAKUP, "hulk_pieces crossfade hulk_speed hulk_spin hulk_drag hulk_mass smoulder", "!hulk",
     "There is no hulk."},
    {BRS_SECTION_BREAKUP, "slabs peel charring blackout backlit torn_end", "style=shatter", "Needs the tear style."},
    {BRS_SECTION_LIGHTNING, "fork_length", "!forks", "Needs forks."},
    {ANY_KIND, "tile scroll", "!texture !noise", "Needs a texture or some noise."},
    {ANY_KIND, "delay jitter chance repeat interval", "parent", "It takes its parent's time."},
    {ANY_KIND, "interval", "!repeat", "Needs a repeat above 1."},
};

static bool is_among(const char *word, const char *words, const char *separator) {
  g_auto(GStrv) each = g_strsplit(words, separator, -1);
  return g_strv_contains((const char *const *)each, word);
}

static bool is_set(const brs_key *key, const brs_value *value) {
  switch (key->type) {
  case BRS_KEY_NUMBER:
  case BRS_KEY_INTEGER:
    return value->number != (strcmp(key->name, "repeat") == 0);
  case BRS_KEY_RANGE:
    return fabs(value->range.min) + fabs(value->range.max) > 0;
  case BRS_KEY_SWITCH:
    return value->choice;
  default:
    return *value->text;
  }
}

static bool holds(const GString *text, const section *step, const char *term) {
  if (*term == '!')
    return !holds(text, step, term + 1);
  g_auto(GStrv) sides = g_strsplit(term, "=", 2);
  const brs_key *key = section_key(step, sides[0]);
  if (!key)
    return false;
  brs_value value = section_value(text, step, key->name);
  g_auto(GStrv) words = g_strsplit(key->choices, " ", -1);
  return sides[1] ? is_among(words[value.choice], sides[1], "|") : is_set(key, &value);
}

const char *key_idle_reason(const GString *text, const section *step, const char *key) {
  for (const struct rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
    bool applies = (rule->kind == step->kind || rule->kind == ANY_KIND) && strstr(rule->keys, key) &&
                   is_among(key, rule->keys, " ");
    g_auto(GStrv) terms = applies ? g_strsplit(rule->terms, " ", -1) : NULL;
    for (char **term = terms; applies && *term; term++)
      applies = holds(text, step, *term);
    if (applies)
      return rule->reason;
  }
  return NULL;
}
