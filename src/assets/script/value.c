// The values of keys, from text and back.
#include "assets/files/text.h"
#include "base/context.h"
#include "base/maths.h"

#include <brisance/authoring.h>

#include <stdio.h>
#include <string.h>

#define MAX_VALUE_BYTES 1024
#define MIN_SKEW 0.01
#define MAX_SKEW 100.0

typedef struct parser {
  const brs_key *key;
  char *error;
} parser;

static bool BRS_PRINTF(2, 3) fail(const parser *p, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (p->error)
    vsnprintf(p->error, BRS_MAX_TEXT, format, arguments);
  va_end(arguments);
  return false;
}

static bool has_decimal_comma(const char *text) {
  for (const char *comma = text; (comma = strchr(comma, ',')); comma++)
    if (comma > text && brs_is_digit(comma[-1]) && brs_is_digit(comma[1]))
      return true;
  return false;
}

static bool fail_as_not(const parser *p, const char *text, const char *wanted) {
  if (!*text)
    return fail(p, "needs %s", wanted);
  return fail(p, "\"%.60s\" is not %s%s", text, wanted,
              has_decimal_comma(text) ? "; decimals take a point, not a comma, and thousands take no mark" : "");
}

static bool check_bounds(const parser *p, double number, double min, double max) {
  char a[BRS_NUMBER_BYTES], b[BRS_NUMBER_BYTES], c[BRS_NUMBER_BYTES];
  return (number >= min && number <= max) ||
         fail(p, "%s is outside the limits of %s to %s", brs_format_number(number, a), brs_format_number(min, b),
              brs_format_number(max, c));
}

static bool parse_number(const parser *p, const char *text, double *number) {
  if (!brs_parse_number(text, number))
    return fail_as_not(p, text, "a number");
  return check_bounds(p, *number, p->key->min, p->key->max);
}

static bool parse_scalar(const parser *p, const char *text, double *number) {
  if (*p->key->choices && brs_same_word(text, p->key->choices)) {
    *number = INFINITY;
    return true;
  }
  return parse_number(p, text, number) &&
         (p->key->type != BRS_KEY_INTEGER || *number == floor(*number) || fail_as_not(p, text, "a whole number"));
}

static bool parse_switch(const parser *p, const char *text, int *choice) {
  static const char words[][6] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
  for (int i = 0; i < BRS_COUNT(words); i++) {
    if (brs_same_word(text, words[i])) {
      *choice = i % 2;
      return true;
    }
  }
  return fail_as_not(p, text, "yes or no");
}

// The start of one of a choice's words, or its end.
static const char *word_at(const char *words, int index, size_t *length) {
  for (; index > 0 && *words; index--) {
    words += strcspn(words, " ");
    words += *words == ' ';
  }
  *length = strcspn(words, " ");
  return words;
}

static bool parse_choice(const parser *p, const char *text, int *choice) {
  brs_speller speller = {.typed = text};
  size_t length;
  const char *word;
  for (*choice = 0; *(word = word_at(p->key->choices, *choice, &length)); ++*choice) {
    brs_speller_consider(&speller, word, length);
    if (speller.distance == 0)
      return true;
  }
  if (!*text)
    return fail(p, "needs one of: %s", p->key->choices);
  return fail(p, "\"%.60s\" is not one of: %s; did you mean \"%s\"?", text, p->key->choices, speller.nearest);
}

static bool parse_range(const parser *p, const char *text, brs_range *range) {
  *range = (brs_range){NAN, NAN, 1};
  if (*p->key->choices && brs_same_word(text, p->key->choices))
    return true;
  const char *at = brs_scan_number(text, &range->min);
  range->max = range->min;
  const char *high = at ? brs_after(brs_skip_blanks(at), "..") : NULL;
  if (high)
    at = *high == '.' ? NULL : brs_scan_number(brs_skip_blanks(high), &range->max); // 1...5 could end in 5 or in .5
  const char *skew = at ? brs_after(brs_skip_blanks(at), "^") : NULL;
  if (skew)
    at = brs_scan_number(brs_skip_blanks(skew), &range->skew);
  if (!at || *at)
    return fail_as_not(p, text, "a number or a range such as 1..3");
  return check_bounds(p, range->min, p->key->min, p->key->max) &&
         check_bounds(p, range->max, p->key->min, p->key->max) && check_bounds(p, range->skew, MIN_SKEW, MAX_SKEW);
}

static bool parse_vector(const parser *p, const char *text, brs_vec2 *vector) {
  const char *at = brs_scan_number(text, &vector->x);
  vector->y = vector->x;
  const char *second = at ? brs_after(brs_skip_blanks(at), ",") : NULL;
  if (second)
    at = brs_scan_number(brs_skip_blanks(second), &vector->y);
  if (!at || *at)
    return fail_as_not(p, text, "a pair of numbers such as 4, -2");
  return check_bounds(p, vector->x, p->key->min, p->key->max) && check_bounds(p, vector->y, p->key->min, p->key->max);
}

// Of a colour with six digits. A variance is clear by default, and its alpha must not vary unless that is asked for.
static float implied_alpha(const brs_key *key) {
  return strcmp(key->default_text, "00000000") == 0 ? 0 : 1;
}

static bool parse_color(const parser *p, const char *text, brs_color *color) {
  const char *digits = text + (*text == '#');
  size_t length = strlen(digits);
  if ((length != 6 && length != 8) || strspn(digits, "0123456789abcdefABCDEF") != length)
    return fail(p, "\"%.60s\" is not a colour of 6 or 8 hex digits, such as ff8020", text);
  float channels[4] = {1, 1, 1, implied_alpha(p->key)};
  for (size_t i = 0; i < length; i += 2)
    channels[i / 2] = (float)(brs_hex_digit(digits[i]) * 16 + brs_hex_digit(digits[i + 1])) / 255;
  *color = (brs_color){channels[0], channels[1], channels[2], channels[3]};
  return true;
}

static double even_stop(int index, int count) {
  return count > 1 ? (double)index / (count - 1) : 0;
}

// Reads the positions of a curve's or a gradient's stops, and leaves each stop's value as text.
static bool parse_stops(const parser *p, char *list, int *count, double *at, const char **values) {
  const char *mixed = "either every stop has a position, as in 0.5:1, or none has; decimals take a point, not a comma";
  int placed = 0;
  for (char *stop; (stop = brs_next_field(&list)); ++*count) {
    if (*count == BRS_MAX_STOPS)
      return fail(p, "has more than the limit of %d stops", BRS_MAX_STOPS);
    char *colon = strchr(stop, ':');
    values[*count] = colon ? brs_trim(colon + 1) : stop;
    if (!colon)
      continue;
    if (placed < *count)
      return fail(p, "%s", mixed);
    *colon = '\0';
    if (!brs_parse_number(brs_trim(stop), &at[placed]) || at[placed] < 0 || at[placed] > 1)
      return fail_as_not(p, stop, "a stop's position from 0 to 1");
    if (placed > 0 && at[placed] < at[placed - 1])
      return fail(p, "the stop at %.60s comes after a later one", stop);
    placed++;
  }
  if (*count == 0)
    return fail(p, "needs at least one stop");
  if (placed > 0 && placed < *count)
    return fail(p, "%s", mixed);
  for (int i = placed; i < *count; i++)
    at[i] = even_stop(i, *count);
  return true;
}

static bool parse_curve(const parser *p, char *text, brs_curve *curve) {
  const char *values[BRS_MAX_STOPS];
  int count = 0;
  bool ok = parse_stops(p, text, &count, curve->at, values);
  curve->count = count;
  for (int i = 0; ok && i < count; i++)
    ok = parse_number(p, values[i], &curve->value[i]);
  return ok;
}

static bool parse_gradient(const parser *p, char *text, brs_gradient *gradient) {
  const char *values[BRS_MAX_STOPS];
  int count = 0;
  bool ok = parse_stops(p, text, &count, gradient->at, values);
  gradient->count = count;
  for (int i = 0; ok && i < count; i++)
    ok = parse_color(p, values[i], &gradient->color[i]);
  return ok;
}

static bool parse_text(const parser *p, const char *text, char *value) {
  if (strlen(text) >= BRS_MAX_TEXT)
    return fail(p, "is longer than the limit of %d bytes", BRS_MAX_TEXT - 1);
  memcpy(value, text, strlen(text) + 1);
  return true;
}

static char *without_last_commas(char *text) {
  for (size_t length = strlen(text); length > 0 && strchr(", \t", text[length - 1]); length--)
    text[length - 1] = '\0';
  return brs_unquote(text);
}

static bool parse(const parser *p, char *text, brs_value *value) {
  if (p->key->type != BRS_KEY_TEXT)
    text = without_last_commas(text);
  switch (p->key->type) {
  case BRS_KEY_NUMBER:
  case BRS_KEY_INTEGER:
    return parse_scalar(p, text, &value->number);
  case BRS_KEY_SWITCH:
    return parse_switch(p, text, &value->choice);
  case BRS_KEY_CHOICE:
    return parse_choice(p, text, &value->choice);
  case BRS_KEY_RANGE:
    return parse_range(p, text, &value->range);
  case BRS_KEY_VECTOR:
    return parse_vector(p, text, &value->vector);
  case BRS_KEY_COLOR:
    return parse_color(p, text, &value->color);
  case BRS_KEY_CURVE:
    return parse_curve(p, text, &value->curve);
  case BRS_KEY_GRADIENT:
    return (*p->key->choices && brs_same_word(text, p->key->choices)) || parse_gradient(p, text, &value->gradient);
  default:
    return parse_text(p, text, value->text);
  }
}

bool brs_value_parse(const brs_key *key, const char *text, brs_value *value, char error[BRS_MAX_TEXT]) {
  char unwanted[BRS_MAX_TEXT];
  parser p = {.key = key};
  p.error = error ? error : unwanted;
  if (!key || !text || !value)
    return fail(&p, "has no %s", !key ? "key" : !text ? "text" : "place to go");
  char copy[MAX_VALUE_BYTES];
  text = brs_skip_blanks(text);
  if (strlen(text) >= sizeof copy)
    return fail(&p, "is longer than the limit of %d bytes", MAX_VALUE_BYTES - 1);
  memcpy(copy, text, strlen(text) + 1);
  brs_value parsed;
  memset(&parsed, 0, sizeof parsed);
  if (!parse(&p, brs_unquote(copy), &parsed))
    return false;
  *value = parsed;
  return true;
}

// ---- Formatting

typedef struct writer {
  char text[MAX_VALUE_BYTES];
  size_t length;
} writer;

static void BRS_PRINTF(2, 3) put(writer *w, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(w->text + w->length, sizeof w->text - w->length, format, arguments);
  va_end(arguments);
  w->length += strlen(w->text + w->length);
}

static void put_number(writer *w, const char *before, double number) {
  char text[BRS_NUMBER_BYTES];
  put(w, "%s%s", before, brs_format_number(number, text));
}

static unsigned channel_byte(float channel) {
  return (unsigned)floor(brs_clamp(channel, 0, 1) * 255 + 0.5);
}

static void put_color(writer *w, brs_color color, float implied) {
  put(w, "%02x%02x%02x", channel_byte(color.r), channel_byte(color.g), channel_byte(color.b));
  if (channel_byte(color.a) != channel_byte(implied))
    put(w, "%02x", channel_byte(color.a));
}

static void put_range(writer *w, brs_range range) {
  if (isnan(range.min)) {
    put(w, "none");
    return;
  }
  put_number(w, "", range.min);
  if (range.max != range.min)
    put_number(w, "..", range.max);
  if (range.skew != 1)
    put_number(w, " ^", range.skew);
}

// One of `values` and `colors` is null.
static void put_stops(writer *w, int count, const double *at, const double *values, const brs_color *colors) {
  count = count < BRS_MAX_STOPS ? count : BRS_MAX_STOPS;
  bool even = true;
  for (int i = 0; i < count; i++)
    even = even && at[i] == even_stop(i, count);
  for (int i = 0; i < count; i++) {
    put(w, "%s", i > 0 ? ", " : "");
    if (!even) {
      put_number(w, "", at[i]);
      put(w, ":");
    }
    if (values)
      put_number(w, "", values[i]);
    else
      put_color(w, colors[i], 1);
  }
}

// In quotes, where a file would otherwise take part of it for a comment.
static void put_text(writer *w, const char *text) {
  const char *quote = !strpbrk(text, ";#") && !strstr(text, "//") ? "" : strchr(text, '"') ? "'" : "\"";
  put(w, "%s%s%s", quote, text, quote);
}

static void put_choice(writer *w, const char *words, int choice) {
  size_t length;
  const char *word = word_at(words, choice, &length);
  put(w, "%.*s", (int)length, word);
}

void brs_value_format(const brs_key *key, const brs_value *value, char *text, size_t capacity) {
  if (!text || capacity == 0)
    return;
  *text = '\0';
  if (!key || !value)
    return;
  writer w = {.length = 0};
  switch (key->type) {
  case BRS_KEY_NUMBER:
  case BRS_KEY_INTEGER:
    if (isinf(value->number))
      put(&w, "endless");
    else
      put_number(&w, "", value->number);
    break;
  case BRS_KEY_SWITCH:
    put_choice(&w, "no yes", value->choice != 0);
    break;
  case BRS_KEY_CHOICE:
    put_choice(&w, key->choices, value->choice);
    break;
  case BRS_KEY_RANGE:
    put_range(&w, value->range);
    break;
  case BRS_KEY_VECTOR:
    put_number(&w, "", value->vector.x);
    put_number(&w, ", ", value->vector.y);
    break;
  case BRS_KEY_COLOR:
    put_color(&w, value->color, implied_alpha(key));
    break;
  case BRS_KEY_CURVE:
    put_stops(&w, value->curve.count, value->curve.at, value->curve.value, NULL);
    break;
  case BRS_KEY_GRADIENT:
    put(&w, "%s", value->gradient.count == 0 ? key->choices : "");
    put_stops(&w, value->gradient.count, value->gradient.at, NULL, value->gradient.color);
    break;
  default:
    put_text(&w, value->text);
  }
  snprintf(text, capacity, "%s", w.text);
}

// ---- Sampling

// The stops on either side of `at`, and how far it is from the first to the second.
static double find_stops(const double *stops, int count, double at, int *before, int *after) {
  int next = 0;
  while (next < count && stops[next] <= at)
    next++;
  *before = next > 0 ? next - 1 : 0;
  *after = next < count ? next : *before;
  return *before == *after ? 0 : (at - stops[*before]) / (stops[*after] - stops[*before]);
}

double brs_curve_at(const brs_curve *curve, double at) {
  if (!curve)
    return 0;
  int before, after;
  double t = find_stops(curve->at, curve->count, at, &before, &after);
  return brs_lerp(curve->value[before], curve->value[after], t);
}

brs_color brs_gradient_at(const brs_gradient *gradient, double at) {
  if (!gradient)
    return (brs_color){0, 0, 0, 0};
  int before, after;
  double t = find_stops(gradient->at, gradient->count, at, &before, &after);
  brs_color a = gradient->color[before], b = gradient->color[after];
  return (brs_color){(float)brs_lerp(a.r, b.r, t), (float)brs_lerp(a.g, b.g, t), (float)brs_lerp(a.b, b.b, t),
                     (float)brs_lerp(a.a, b.a, t)};
}
