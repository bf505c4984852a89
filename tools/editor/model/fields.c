#include "editor/model/fields.h"

#include "editor/model/ini.h"

#include <math.h>
#include <string.h>

number_text format_number(double number) {
  number_text out;
  g_ascii_formatd(out.text, sizeof out.text, "%.12g", round(number * 100) / 100 + 0.0); // the sum turns -0 into 0
  return out;
}

// A comma between double quotes does not end it.
static int field_end(const GString *value, int at) {
  for (; value->str[at] && value->str[at] != ','; at++) {
    const char *close = value->str[at] == '"' ? strchr(value->str + at + 1, '"') : NULL;
    at = close ? (int)(close - value->str) : at;
  }
  return at;
}

// With the spaces around it.
static span raw_field(const GString *value, int index) {
  int start = 0;
  for (; index > 0 && value->str[start]; index--)
    start = MIN(field_end(value, start) + 1, (int)value->len);
  return (span){start, field_end(value, start)};
}

static span field(const GString *value, int index) {
  return span_trim(value, raw_field(value, index));
}

int field_count(const GString *value) {
  int commas = 0;
  for (int at = field_end(value, 0); value->str[at]; at = field_end(value, at + 1))
    commas++;
  span last = field(value, commas);
  return commas + (last.end > last.start);
}

char *field_get(const GString *value, int index) {
  static const brs_key unquoted = {.type = BRS_KEY_TEXT};
  g_autofree char *written = span_copy(value, field(value, index));
  brs_value read;
  return g_strdup(brs_value_parse(&unquoted, written, &read, NULL) ? read.text : written);
}

double field_number(const GString *value, int index) {
  g_autofree char *text = field_get(value, index);
  char *end;
  double number = g_ascii_strtod(text, &end);
  return end > text && !*end && isfinite(number) ? number : (double)NAN;
}

void field_set(GString *value, int index, const char *text) {
  span_replace(value, field(value, index), text);
}

void field_set_number(GString *value, int index, double number) {
  if (field_number(value, index) != number)
    field_set(value, index, format_number(number).text);
}

void field_insert(GString *value, int index, const char *text) {
  g_autofree char *added = g_strconcat(strstr(value->str, ", ") ? ", " : ",", text, NULL);
  g_string_insert(value, field(value, index - 1).end, added);
}

void field_remove(GString *value, int index) {
  if (index < field_count(value))
    span_replace(value, (span){raw_field(value, index).start - 1, field(value, index).end}, "");
}

static int find_option(const GString *value, const char *name, span *setting) {
  for (int i = field_count(value) - 1; i > 0; i--) {
    span whole = field(value, i);
    int equals = whole.start + (int)strcspn(value->str + whole.start, "=");
    if (equals >= whole.end)
      continue;
    g_autofree char *key = span_copy(value, span_trim(value, (span){whole.start, equals}));
    *setting = span_trim(value, (span){equals + 1, whole.end});
    if (g_ascii_strcasecmp(key, name) == 0)
      return i;
  }
  return -1;
}

char *option_get(const GString *value, const char *name) {
  span setting;
  return find_option(value, name, &setting) < 0 ? NULL : span_copy(value, setting);
}

void option_set(GString *value, const char *name, const char *plain) {
  g_autofree char *text = plain && strchr(plain, ',') ? g_strconcat("\"", plain, "\"", NULL) : g_strdup(plain);
  span setting;
  int index = find_option(value, name, &setting);
  if (index >= 0 && text) {
    span_replace(value, setting, text);
  } else if (index >= 0) {
    field_remove(value, index);
  } else if (text) {
    g_autofree char *option = g_strconcat(name, "=", text, NULL);
    field_insert(value, field_count(value), option);
  }
}
