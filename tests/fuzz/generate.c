#include "generate.h"

#include "base/context.h"
#include "base/hash.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// As labels, as parents and as effects.
static const char *const names[] = {"a", "b", "c", "EXP_STARTBREAKUP", "EXP_BLASTGLARE"};

int generate_index(uint32_t *seed, int count) {
  *seed = brs_derive(*seed, 0);
  return (int)(*seed % (uint32_t)count);
}

static const char *pick_name(uint32_t *seed) {
  return names[generate_index(seed, BRS_COUNT(names))];
}

static double pick_number(uint32_t *seed, const brs_key *key) {
  int digits = generate_index(seed, 2000) - 500;
  double modest = digits / pow(10, generate_index(seed, 4));
  double choices[] = {key->min, key->max, 0, 1, modest, modest, modest, modest};
  double number = fmin(fmax(choices[generate_index(seed, BRS_COUNT(choices))], key->min), key->max);
  return key->type == BRS_KEY_INTEGER ? floor(number) : number;
}

static brs_color pick_color(uint32_t *seed) {
  float channels[4];
  for (int i = 0; i < 4; i++)
    channels[i] = (float)generate_index(seed, 256) / 255;
  return (brs_color){channels[0], channels[1], channels[2], channels[3]};
}

static int pick_stops(uint32_t *seed, double *at) {
  int count = 1 + generate_index(seed, BRS_MAX_STOPS);
  for (int i = 0, hundredths = 0; i < count; i++) {
    hundredths += 10 * generate_index(seed, 4);
    at[i] = fmin(hundredths / 100.0, 1);
  }
  return count;
}

static int count_words(const char *words) {
  int count = 1;
  for (; *words; words++)
    count += *words == ' ';
  return count;
}

brs_value generate_value(uint32_t *seed, const brs_key *key) {
  brs_value value;
  memset(&value, 0, sizeof value);
  double a = pick_number(seed, key), b = pick_number(seed, key);
  switch (key->type) {
  case BRS_KEY_NUMBER:
  case BRS_KEY_INTEGER:
    value.number = *key->choices && generate_index(seed, 8) == 0 ? INFINITY : a;
    break;
  case BRS_KEY_SWITCH:
  case BRS_KEY_CHOICE:
    value.choice = generate_index(seed, key->type == BRS_KEY_SWITCH ? 2 : count_words(key->choices));
    break;
  case BRS_KEY_RANGE:
    value.range = (brs_range){a, b, (double[]){1, 1, 0.01, 100}[generate_index(seed, 4)]};
    break;
  case BRS_KEY_VECTOR:
    value.vector = (brs_vec2){a, b};
    break;
  case BRS_KEY_COLOR:
    value.color = pick_color(seed);
    break;
  case BRS_KEY_CURVE:
    value.curve.count = pick_stops(seed, value.curve.at);
    for (int i = 0; i < value.curve.count; i++)
      value.curve.value[i] = pick_number(seed, key);
    break;
  case BRS_KEY_GRADIENT:
    value.gradient.count = pick_stops(seed, value.gradient.at);
    for (int i = 0; i < value.gradient.count; i++)
      value.gradient.color[i] = pick_color(seed);
    break;
  default:
    snprintf(value.text, sizeof value.text, "%s", key->type == BRS_KEY_TEXTURE ? "ship.tga" : pick_name(seed));
  }
  return value;
}

static void BRS_PRINTF(2, 3) append(char *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + strlen(text), GENERATED_BYTES - strlen(text), format, arguments);
  va_end(arguments);
}

brs_section generate_kind(uint32_t *seed) {
  int count = 1;
  while (brs_section_name((brs_section)count))
    count++;
  return (brs_section)generate_index(seed, count);
}

void generate_entry(uint32_t *seed, brs_section section, char *text) {
  int count = 1;
  while (brs_key_at(section, count))
    count++;
  const brs_key *key = brs_key_at(section, generate_index(seed, count));
  brs_value value = generate_value(seed, key);
  char formatted[BRS_MAX_TEXT];
  brs_value_format(key, &value, formatted, sizeof formatted);
  append(text, "%s = %s\n", key->name, formatted);
}

void generate_section(uint32_t *seed, char *text) {
  brs_section section = generate_kind(seed);
  while (!brs_section_is_step(section))
    section = generate_kind(seed);
  append(text, "[%s %s]\n", brs_section_name(section), pick_name(seed));
  for (int i = generate_index(seed, 6); i > 0; i--)
    generate_entry(seed, generate_index(seed, 3) ? section : BRS_SECTION_STEP, text);
}

void generate_event(uint32_t *seed, char *text) {
  append(text, "%d = ", generate_index(seed, 20));
  for (int i = 0; i < 3; i++)
    append(text, "%d,", generate_index(seed, 300));
  append(text, "%s,", pick_name(seed));
  if (generate_index(seed, 2))
    generate_entry(seed, BRS_SECTION_STEP, text);
  else
    append(text, "\n");
}
