#include "editor/model/parts.h"

#include "editor/model/fields.h"

#include <math.h>
#include <string.h>

enum { TARGET_X, TARGET_Y, TARGET_EMITS, TARGET_DAMAGED, TARGET_BOX };
#define BOX_FIELDS 4

// (emit-X-Y-NAME) on a hulk, and (NAME-X-Y) on a target. A name may have dashes, and a number a minus sign.
#define MOUNT_POINT " *- *(?<x>-?[0-9.]+) *- *(?<y>-?[0-9.]+) *"
#define HULK_MOUNT "^\\( *emit" MOUNT_POINT "- *(?<name>.+?) *\\)$"
#define TARGET_MOUNT "^\\( *(?<name>.+?)" MOUNT_POINT "\\)$"

const char *part_section(part_kind kind) {
  return kind == PART_HULK ? "hulks" : "targets";
}

double part_grid(part_kind kind) {
  return kind == PART_HULK ? 512 : 256;
}

static brs_vec2 read_point(const GString *value, int field) {
  return (brs_vec2){field_number(value, field), field_number(value, field + 1)};
}

static brs_vec2 on_grid(part_kind kind, brs_vec2 point) {
  return (brs_vec2){CLAMP(point.x, 0, part_grid(kind)), CLAMP(point.y, 0, part_grid(kind))};
}

static void write_point(GString *value, int field, brs_vec2 point) {
  field_set_number(value, field, point.x);
  field_set_number(value, field + 1, point.y);
}

static brs_box sorted(brs_vec2 a, brs_vec2 b) {
  return (brs_box){{fmin(a.x, b.x), fmin(a.y, b.y)}, {fmax(a.x, b.x), fmax(a.y, b.y)}};
}

static bool has_box(part_kind kind, const GString *value) {
  return kind == PART_HULK || field_number(value, TARGET_DAMAGED) == 1;
}

static int box_field(part_kind kind) {
  return kind == PART_HULK ? 0 : TARGET_BOX;
}

// They may be left in a line whose damage flag is off.
static bool has_corners(const GString *target) {
  return !isnan(field_number(target, TARGET_BOX));
}

static int emitter_field(const GString *target) {
  return TARGET_BOX + (has_corners(target) ? BOX_FIELDS : 0);
}

// Null if the target names none.
static char *emitter_name(const GString *target) {
  g_autofree char *name = field_get(target, emitter_field(target));
  return *name && *name != '(' ? g_strdup(name) : NULL;
}

// Mounts are the fields in brackets. Past the last, this gives the number of fields.
static int mount_field(const GString *value, int index) {
  int count = field_count(value);
  for (int i = 0; i < count; i++) {
    g_autofree char *text = field_get(value, i);
    if (*text == '(' && index-- == 0)
      return i;
  }
  return count;
}

bool part_read(part_kind kind, const GString *value, part *read) {
  *read = (part){.point = read_point(value, 0), .has_box = has_box(kind, value)};
  for (const char *at = value->str; (at = strchr(at, '(')); at++)
    read->mount_count++;
  if (kind == PART_TARGET) {
    g_autofree char *emitter = emitter_name(value);
    if (emitter && field_number(value, TARGET_EMITS) == 1)
      g_strlcpy(read->emitter, emitter, sizeof read->emitter);
  }
  brs_vec2 third = read_point(value, 2);
  brs_vec2 a = read->has_box ? read_point(value, box_field(kind)) : read->point;
  brs_vec2 b = read->has_box ? read_point(value, box_field(kind) + 2) : read->point;
  read->box = sorted(a, b);
  return !isnan(read->point.x + read->point.y + third.x + third.y + a.x + a.y + b.x + b.y);
}

bool part_read_mount(part_kind kind, const GString *value, int index, mount *read) {
  static GRegex *patterns[2];
  if (!patterns[kind])
    patterns[kind] =
        g_regex_new(kind == PART_HULK ? HULK_MOUNT : TARGET_MOUNT, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autofree char *text = field_get(value, mount_field(value, index));
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(patterns[kind], text, 0, &match))
    return false;
  g_autofree char *x = g_match_info_fetch_named(match, "x");
  g_autofree char *y = g_match_info_fetch_named(match, "y");
  g_autofree char *name = g_match_info_fetch_named(match, "name");
  read->point = (brs_vec2){g_ascii_strtod(x, NULL), g_ascii_strtod(y, NULL)};
  g_strlcpy(read->effect, name, sizeof read->effect);
  return true;
}

list_entry *parts_add_hulk(list *hulks, brs_box box) {
  list_entry *entry = list_add(hulks, "0,0,0,0");
  part_set_box(PART_HULK, entry->value, &box);
  return entry;
}

list_entry *parts_add_target(list *targets, brs_vec2 point) {
  list_entry *entry = list_add(targets, "0,0,0,0");
  write_point(entry->value, TARGET_X, on_grid(PART_TARGET, point));
  return entry;
}

void part_set_box(part_kind kind, GString *value, const brs_box *box) {
  if (kind == PART_TARGET)
    field_set_number(value, TARGET_DAMAGED, box != NULL);
  if (kind == PART_TARGET && has_corners(value) != (box != NULL)) {
    for (int i = 0; i < BOX_FIELDS; i++)
      if (box)
        field_insert(value, TARGET_BOX, "0");
      else
        field_remove(value, TARGET_BOX);
  }
  if (box) {
    brs_box corners = sorted(on_grid(kind, box->min), on_grid(kind, box->max));
    write_point(value, box_field(kind), corners.min);
    write_point(value, box_field(kind) + 2, corners.max);
  }
}

void part_set_emitter(GString *target, const char *effect) {
  g_autofree char *old = emitter_name(target);
  field_set_number(target, TARGET_EMITS, *effect != '\0');
  if (*effect && old)
    field_set(target, emitter_field(target), effect);
  else if (*effect)
    field_insert(target, emitter_field(target), effect);
}

void part_set_mount(part_kind kind, GString *value, int index, const mount *changed) {
  brs_vec2 point = on_grid(kind, changed->point);
  number_text x = format_number(point.x), y = format_number(point.y);
  g_autofree char *text = kind == PART_HULK ? g_strdup_printf("(emit-%s-%s-%s)", x.text, y.text, changed->effect)
                                            : g_strdup_printf("(%s-%s-%s)", changed->effect, x.text, y.text);
  int field = mount_field(value, index);
  if (field < field_count(value))
    field_set(value, field, text);
  else
    field_insert(value, field, text);
}

void part_remove_mount(GString *value, int index) {
  field_remove(value, mount_field(value, index));
}

static brs_vec2 moved(brs_vec2 point, brs_vec2 offset) {
  return (brs_vec2){point.x + offset.x, point.y + offset.y};
}

void part_move(part_kind kind, GString *value, brs_vec2 offset) {
  part old;
  if (!part_read(kind, value, &old))
    return;
  offset.x = fmax(-old.box.min.x, fmin(offset.x, part_grid(kind) - old.box.max.x));
  offset.y = fmax(-old.box.min.y, fmin(offset.y, part_grid(kind) - old.box.max.y));
  if (offset.x == 0 && offset.y == 0)
    return;
  if (kind == PART_TARGET)
    write_point(value, TARGET_X, on_grid(kind, moved(old.point, offset)));
  if (old.has_box)
    part_set_box(kind, value, &(brs_box){moved(old.box.min, offset), moved(old.box.max, offset)});
  mount each;
  for (int i = 0; i < old.mount_count; i++)
    if (part_read_mount(kind, value, i, &each)) {
      each.point = moved(each.point, offset);
      part_set_mount(kind, value, i, &each);
    }
}
