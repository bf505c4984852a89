#include "editor/model/sections.h"

#include <math.h>
#include <string.h>

#include <brisance/world.h>

#include "common/path.h"
#include "editor/model/disk.h"

#define LARGEST_FACTOR 1000

// A new section starts with keys that show something.
static const char *starter_keys(brs_section kind) {
  switch (kind) {
  case BRS_SECTION_EMITTER:
    return "count = 60\nlife = 400..900\nspeed = 40..240\ndrag = 2\nsize = 8..18\ncolor = fff0c0, ff8020, c02000\n"
           "brightness = 2\n";
  case BRS_SECTION_BEAM:
    return "color = ff4020\nhalo = 1\n";
  case BRS_SECTION_LIGHTNING:
    return "color = 5878ff\nhalo = 1\n";
  case BRS_SECTION_CUE:
    return "name = shake\nduration = 400\n";
  case BRS_SECTION_PLAY:
    return "effect = EXP_DESTRUCTION_PLACED\n";
  default:
    return "";
  }
}

static bool read_header(const GString *text, const brs_line *line, brs_section wanted, section *read) {
  g_autofree char *label = span_copy(text, line->value);
  g_strlcpy(read->label, label, sizeof read->label);
  for (read->kind = 0; brs_section_name(read->kind); read->kind++)
    if ((wanted == BRS_SECTION_STEP ? brs_section_is_step(read->kind) : read->kind == wanted) &&
        span_is(text, line->name, brs_section_name(read->kind)))
      return true;
  return false;
}

// What a header has between its brackets.
static span header_span(const brs_line *line) {
  return (span){line->name.start, line->written.end};
}

static const char *unused_id(id_set *taken, const char *header) {
  for (int occurrence = 0;; occurrence++) {
    g_autofree char *name = g_strdup_printf("%s/%d", header, occurrence);
    const char *id = g_intern_string(name);
    if (g_hash_table_add(taken, (void *)id))
      return id;
  }
}

GArray *sections_of_kind(const GString *text, brs_section kind) {
  GArray *sections = g_array_new(false, false, sizeof(section));
  g_autoptr(GArray) lines = ini_scan(text);
  g_autoptr(GHashTable) taken = id_set_create();
  for (unsigned i = 0; i < lines->len; i++) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    g_autofree char *header = line->parts.kind == BRS_LINE_HEADER ? span_copy(text, header_span(&line->parts)) : NULL;
    section step = {.index = line->section};
    if (header && read_header(text, &line->parts, kind, &step)) {
      step.id = unused_id(taken, header);
      g_array_append_val(sections, step);
    }
  }
  return sections;
}

GArray *sections_read(const GString *text) {
  return sections_of_kind(text, BRS_SECTION_STEP);
}

bool section_find(const GString *text, const char *id, section *found) {
  g_autoptr(GArray) sections = sections_read(text);
  for (unsigned i = 0; i < sections->len; i++) {
    *found = g_array_index(sections, section, i);
    if (found->id == id)
      return true;
  }
  return false;
}

GStrv split_follower(const char *name) {
  static GRegex *by;
  by = by ? by : g_regex_new("[ \t]+by[ \t]+", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  return g_regex_split_full(by, name, -1, 0, 0, 2, NULL);
}

// A curve of factors, or for a colour a gradient.
static const brs_key *follower_key(const section *step, const char *name) {
  static GHashTable *keys; // by kind and name, for as long as the process, as the library's own last
  keys = keys ? keys : g_hash_table_new(g_str_hash, g_str_equal);
  g_auto(GStrv) sides = split_follower(name);
  const brs_key *led = sides && sides[1] ? section_key(step, sides[0]) : NULL;
  if (!led)
    return NULL;
  g_autofree char *id = g_strdup_printf("%d %s", step->kind, name);
  bool is_color = led->type == BRS_KEY_COLOR;
  brs_key made = {g_intern_string(name),
                  is_color ? BRS_KEY_GRADIENT : BRS_KEY_CURVE,
                  is_color ? "ffffff" : "1",
                  led->min < 0 ? -LARGEST_FACTOR : 0,
                  LARGEST_FACTOR,
                  "",
                  "",
                  "Inputs",
                  "Multiplies that key, as the input goes from its min to its max."};
  if (!g_hash_table_contains(keys, id))
    g_hash_table_insert(keys, g_strdup(id), g_memdup2(&made, sizeof made));
  return g_hash_table_lookup(keys, id);
}

const brs_key *section_key(const section *step, const char *name) {
  if (strpbrk(name, " \t"))
    return follower_key(step, name);
  const brs_key *key = brs_key_find(step->kind, name);
  return key ? key : brs_key_find(BRS_SECTION_STEP, name);
}

bool key_names_a_file(const brs_key *key) {
  return key->type == BRS_KEY_TEXTURE;
}

bool key_takes_label(const section *step, const char *name) {
  return (step->kind == BRS_SECTION_PLAY && strcmp(name, "effect") == 0) ||
         (step->kind == BRS_SECTION_CUE && strcmp(name, "name") == 0);
}

brs_value section_value(const GString *text, const section *step, const char *name) {
  const brs_key *key = section_key(step, name);
  g_autofree char *written = key ? ini_get(text, INI_AT(step->index), name) : NULL;
  brs_value value;
  memset(&value, 0, sizeof value);
  char error[BRS_MAX_TEXT];
  if (key && !(written && brs_value_parse(key, written, &value, error)))
    brs_value_parse(key, key_takes_label(step, name) ? step->label : key->default_text, &value, error);
  return value;
}

void section_set(GString *text, const section *step, const char *name, brs_value value) {
  char written[2 * BRS_MAX_TEXT];
  brs_value_format(section_key(step, name), &value, written, sizeof written);
  ini_set(text, INI_AT(step->index), name, written);
}

// ---- Families

int section_parent(const GString *text, const GArray *sections, const section *step) {
  brs_value parent = section_value(text, step, "parent");
  for (unsigned i = 0; *parent.text && i < sections->len; i++) {
    const section *other = &g_array_index(sections, section, i);
    if (other->kind == BRS_SECTION_EMITTER && other->id != step->id &&
        g_ascii_strcasecmp(other->label, parent.text) == 0)
      return (int)i;
  }
  return -1;
}

GArray *sections_with_children(const GString *text, id_set *ids) {
  g_autoptr(GArray) all = sections_read(text);
  GArray *taken = g_array_new(false, false, sizeof(section));
  for (unsigned i = 0; i < all->len; i++) {
    int at = (int)i;
    for (unsigned steps = 0; at >= 0 && !id_set_has(ids, g_array_index(all, section, at).id); steps++) // or a cycle
      at = steps < all->len ? section_parent(text, all, &g_array_index(all, section, at)) : -1;
    if (at >= 0)
      g_array_append_val(taken, g_array_index(all, section, i));
  }
  return taken;
}

// ---- Places

static brs_vec2 turn(brs_vec2 point, double degrees, double scale) {
  return brs_launch(atan2(point.y, point.x) + degrees * G_PI / 180, hypot(point.x, point.y) * scale);
}

brs_vec2 axes_to_world(axes place, brs_vec2 point) {
  point = turn(point, place.angle, place.scale);
  return (brs_vec2){place.origin.x + point.x, place.origin.y + point.y};
}

brs_vec2 axes_from_world(axes place, brs_vec2 point) {
  return turn((brs_vec2){point.x - place.origin.x, point.y - place.origin.y}, -place.angle, 1 / place.scale);
}

axes section_axes(const GString *text, const section *step, axes effect) {
  return (axes){axes_to_world(effect, section_value(text, step, "position").vector),
                effect.angle + section_value(text, step, "angle").number,
                effect.scale * section_value(text, step, "scale").number};
}

void sections_move_paths(GString *text, const char *from, const char *to) {
  g_autoptr(GArray) sections = sections_read(text);
  for (unsigned i = 0; g_path_is_absolute(from) && g_strcmp0(from, to) != 0 && i < sections->len; i++) {
    const section *step = &g_array_index(sections, section, i);
    const brs_key *key;
    for (int k = 0; (key = brs_key_at(step->kind, k)); k++) {
      g_autofree char *name = key_names_a_file(key) ? ini_get(text, INI_AT(step->index), key->name) : NULL;
      g_autofree char *path = name ? path_absolute(g_strdelimit(name, "\\", '/'), from) : NULL;
      g_autofree char *moved = path && to ? path_from(to, path) : g_strdup(path);
      if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        ini_set(text, INI_AT(step->index), key->name, moved);
    }
  }
}

// ---- Time

static double one_length_ms(const GString *text, const section *step) {
#define VALUE(name) section_value(text, step, name)
  switch (step->kind) {
  case BRS_SECTION_EMITTER:
    if (VALUE("rate").number > 0 && VALUE("duration").number == 0)
      return INFINITY;
    return VALUE("duration").number + VALUE("life").range.max;
  case BRS_SECTION_DEBRIS:
  case BRS_SECTION_PODS:
    return VALUE("life").range.max;
  case BRS_SECTION_BREAKUP:
    return VALUE("shard_life").range.max;
  case BRS_SECTION_SHOCKWAVE:
    return 1000 * (VALUE("reach").number > 0 ? VALUE("reach").number : VALUE("force").number) / VALUE("speed").number;
  case BRS_SECTION_TRAIL:
    return VALUE("duration").number + VALUE("life").number;
  case BRS_SECTION_CUE:
    return VALUE("duration").number;
  default:
    return VALUE("life").number;
  }
#undef VALUE
}

double section_length_ms(const GString *text, const section *step) {
  double repeat = section_value(text, step, "repeat").number;
  double interval_ms = section_value(text, step, "interval").number;
  return isinf(repeat) ? repeat : (repeat - 1) * interval_ms + one_length_ms(text, step);
}

void section_silence(GString *text, const section *step) {
  if (step->kind == BRS_SECTION_EMITTER) {
    ini_set(text, INI_AT(step->index), "texture", NULL);
    ini_set(text, INI_AT(step->index), "look", "none");
  } else {
    ini_set(text, INI_AT(step->index), "chance", "0");
  }
}

// ---- Adding and naming

static const char *id_at(const GString *text, int index) {
  g_autoptr(GArray) sections = sections_read(text);
  const char *id = NULL;
  for (unsigned i = 0; i < sections->len && g_array_index(sections, section, i).index <= index; i++)
    id = g_array_index(sections, section, i).id;
  return id;
}

// "sparks", or else "sparks_2" and so on: the label seeds a section, and is how a sub-emitter finds its parent.
static char *unused_header(const GString *text, brs_section kind, const char *label) {
  for (int number = 1;; number++) {
    g_autofree char *header = number == 1 ? g_strdup_printf("%s %s", brs_section_name(kind), label)
                                          : g_strdup_printf("%s %s_%d", brs_section_name(kind), label, number);
    g_autofree char *id = g_strconcat(header, "/0", NULL);
    section found;
    if (!section_find(text, g_intern_string(id), &found))
      return g_strdup(header);
  }
}

const char *section_add(GString *text, brs_section kind) {
  g_autofree char *header = unused_header(text, kind, "new");
  ini_append_section(text, header, starter_keys(kind));
  return id_at(text, G_MAXINT);
}

const char *section_add_child(GString *text, const section *parent) {
  section named = *parent;
  if (!*parent->label) {
    g_autofree char *header = unused_header(text, BRS_SECTION_EMITTER, "parent");
    section_find(text, section_rename(text, parent, strchr(header, ' ') + 1), &named);
  }
  g_autofree char *header = unused_header(text, BRS_SECTION_EMITTER, "trail"),
                  *link = ini_format_entry("parent", named.label);
  g_autofree char *keys = g_strconcat(link, "count = 8\nlife = 300..500\ninherit = 0\nsize = 4..7\n", NULL);
  ini_append_section(text, header, keys);
  return id_at(text, G_MAXINT);
}

const char *section_copy(GString *text, const GString *source, const section *step) {
  g_autoptr(GArray) lines = ini_scan(source);
  g_autoptr(GString) body = g_string_new("");
  g_autofree char *header = NULL;
  for (unsigned i = 0; i < lines->len; i++) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    g_autofree char *words = span_copy(source, span_trim(source, line->parts.whole));
    if (line->section == step->index && line->parts.kind == BRS_LINE_ENTRY)
      g_string_append_printf(body, "%s\n", words);
    else if (line->section == step->index && line->parts.kind == BRS_LINE_HEADER && !header)
      header = step->kind == BRS_SECTION_EMITTER && *step->label ? unused_header(text, step->kind, step->label)
                                                                 : span_copy(source, header_span(&line->parts));
  }
  ini_append_section(text, header, body->str);
  return id_at(text, G_MAXINT);
}

const char *section_rename(GString *text, const section *step, const char *label) {
  g_autofree char *plain = g_strstrip(g_strdelimit(g_strdup(label), "[];#/\"", '_'));
  g_autofree char *header = g_strchomp(g_strconcat(brs_section_name(step->kind), " ", plain, NULL));
  g_autoptr(GArray) lines = ini_scan(text);
  for (int i = (int)lines->len - 1; i >= 0; i--) {
    const ini_line *line = &g_array_index(lines, ini_line, i);
    g_autofree char *key = span_copy(text, line->parts.name);
    g_autofree char *value = span_copy(text, line->parts.value);
    if (line->parts.kind == BRS_LINE_HEADER && line->section == step->index)
      span_replace(text, header_span(&line->parts), header);
    else if (line->parts.kind == BRS_LINE_ENTRY && step->kind == BRS_SECTION_EMITTER && *step->label &&
             g_ascii_strcasecmp(key, "parent") == 0 && g_ascii_strcasecmp(value, step->label) == 0)
      ini_replace_value(text, &line->parts, plain);
  }
  return id_at(text, step->index);
}
