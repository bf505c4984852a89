// Reads [hulks] and [targets]: patches of a hull's textures, and the emitters that ride on them.
#include "assets/files/text.h"
#include "assets/script/hull_build.h"
#include "base/maths.h"

#include <string.h>

#define HULK_FORM "key = x1, y1, x2, y2, (emit-x-y-EFFECT), ..."
#define TARGET_FORM "key = x, y, emitter flag, damage flag, x1, y1, x2, y2, EFFECT, (EFFECT-x-y), ..."

typedef struct mount_list {
  brs_hull_build *hull;
  double grid_size;
  brs_mount *items;
  int count;
  bool is_full;
} mount_list;

// There is room for a mount in each field.
static mount_list start_mounts(brs_hull_build *h, brs_hull_list list, double grid_size) {
  size_t room = 0;
  for (int i = 0; i < list.count; i++)
    for (const char *at = list.lines[i].fields; at && room < BRS_MAX_MOUNTS; at = strchr(at + (*at != '\0'), ','))
      room++;
  return (mount_list){h, grid_size, brs_arena_alloc(&h->build->product->arena, room, sizeof(brs_mount)), 0, false};
}

static void add_mount(mount_list *mounts, const brs_list_line *line, const char *name, brs_vec2 grid, int carrier) {
  brs_build *build = mounts->hull->build;
  if (mounts->count == BRS_MAX_MOUNTS) {
    if (!mounts->is_full)
      brs_error(&build->report, line->place, "the section has more than the limit of %d emitters", BRS_MAX_MOUNTS);
    mounts->is_full = true;
    return;
  }
  const brs_effect *effect = brs_use_effect(build, line->document, line->place, name, BRS_ROLE_ATTACHED);
  if (mounts->items)
    mounts->items[mounts->count++] =
        (brs_mount){effect, brs_from_grid(mounts->hull->box, grid, mounts->grid_size), carrier, 0};
}

// The inside of "(...)", or null.
static char *unwrap(char *field) {
  size_t length = strlen(field);
  if (field[0] != '(' || field[length - 1] != ')')
    return NULL;
  field[length - 1] = '\0';
  return brs_trim(field + 1);
}

// Reads "-12.5", where the dash is no sign, and returns what follows; or null.
static const char *scan_part(const char *text, double *number) {
  text = text ? brs_after(brs_skip_blanks(text), "-") : NULL;
  text = text ? brs_scan_number(brs_skip_blanks(text), number) : NULL;
  return text && fabs(*number) <= BRS_MAX_GRID ? brs_skip_blanks(text) : NULL;
}

static bool refuse_field(brs_build *build, const brs_list_line *line, const char *field, const char *form) {
  double number;
  bool is_cut = brs_parse_number(field, &number) || (field[0] == '(' && !strchr(field, ')'));
  return brs_error(&build->report, line->place, "\"%.60s\" does not fit \"%s\"%s", field, form,
                   is_cut ? "; decimals take a point, not a comma" : "");
}

// In either order.
static bool take_corners(brs_build *build, brs_list_line *line, const char *form, brs_box *corners) {
  brs_vec2 a, b;
  if (!brs_take_point(build, line, form, &a) || !brs_take_point(build, line, form, &b))
    return false;
  *corners = brs_box_union((brs_box){a, a}, (brs_box){b, b});
  return true;
}

// ---- [hulks]

static bool read_hulk_mount(mount_list *mounts, const brs_list_line *line, char *field, int breakable) {
  brs_vec2 grid = {0, 0};
  const char *inside = unwrap(field);
  const char *rest = scan_part(scan_part(inside ? brs_after(inside, "emit") : NULL, &grid.x), &grid.y);
  if (!rest || *rest != '-' || !rest[1])
    return refuse_field(mounts->hull->build, line, inside ? inside : field, HULK_FORM);
  add_mount(mounts, line, brs_skip_blanks(rest + 1), grid, breakable);
  return true;
}

static double share_of_texture(double grid) {
  return brs_clamp(grid / BRS_HULK_GRID, 0, 1);
}

void brs_read_hulks(brs_hull_build *h) {
  brs_hull_list list = brs_merge_art_list(h, BRS_HULKS_SECTION, BRS_MAX_CUTOUTS);
  mount_list mounts = start_mounts(h, list, BRS_HULK_GRID);
  for (int i = 0; i < list.count; i++) {
    brs_list_line *line = &list.lines[i];
    brs_box c;
    if (!take_corners(h->build, line, HULK_FORM, &c))
      continue;
    c = (brs_box){{share_of_texture(c.min.x), share_of_texture(c.min.y)},
                  {share_of_texture(c.max.x), share_of_texture(c.max.y)}};
    if (c.min.x == c.max.x || c.min.y == c.max.y) {
      brs_warn(&h->build->report, line->place, "the piece has no area on the 512 x 512 grid, and is left out");
      continue;
    }
    h->cutouts[h->cutout_count++] = c; // the sprite is breakable 0
    h->cutouts_file = line->place.file;
    for (char *field; (field = brs_next_field(&line->fields));)
      if (*field && !read_hulk_mount(&mounts, line, field, h->cutout_count))
        break;
  }
  h->data->hulk_mounts = mounts.items;
  h->data->hulk_mount_count = mounts.count;
}

// ---- [targets]

static bool take_flag(brs_build *build, brs_list_line *line, const char *what, bool *flag) {
  double number;
  if (!brs_take_number(build, line, what, TARGET_FORM, &number))
    return false;
  *flag = number == 1;
  return number == 0 || number == 1 ||
         brs_error(&build->report, line->place, "%s must be 0 or 1; decimals take a point, not a comma", what);
}

// A name may have dashes of its own, so the point starts at the first dash that leaves just two numbers.
static bool read_sparks(mount_list *mounts, const brs_list_line *line, char *inside, int target) {
  for (char *dash = inside; *dash && (dash = strchr(dash + 1, '-'));) {
    brs_vec2 grid = {0, 0};
    const char *rest = scan_part(scan_part(dash, &grid.x), &grid.y);
    if (rest && !*rest) {
      *dash = '\0';
      add_mount(mounts, line, brs_trim(inside), grid, target);
      return true;
    }
  }
  return refuse_field(mounts->hull->build, line, inside, TARGET_FORM);
}

static void read_target(mount_list *mounts, brs_list_line *line, int index) {
  brs_hull_build *h = mounts->hull;
  brs_target *target = &h->data->targets[index];
  brs_vec2 grid;
  bool emits;
  if (!brs_take_point(h->build, line, TARGET_FORM, &grid) || !take_flag(h->build, line, "the emitter flag", &emits) ||
      !take_flag(h->build, line, "the damage flag", &target->has_patch))
    return;
  target->position = brs_from_grid(h->box, grid, BRS_EVENT_GRID);

  // Corners may be left in a line whose damage flag has been turned off.
  double number;
  brs_box corners = {{0, 0}, {0, 0}};
  bool has_corners = target->has_patch || brs_scan_number(brs_skip_blanks(line->fields), &number);
  if (has_corners && !take_corners(h->build, line, TARGET_FORM, &corners))
    return;
  target->patch =
      (brs_box){brs_from_grid(h->box, corners.min, BRS_EVENT_GRID), brs_from_grid(h->box, corners.max, BRS_EVENT_GRID)};

  bool ok = true;
  for (char *field; ok && (field = brs_next_field(&line->fields));) {
    char *inside = unwrap(field);
    if (inside)
      ok = read_sparks(mounts, line, inside, index);
    else if (*field == '(' || brs_parse_number(field, &number))
      ok = refuse_field(h->build, line, field, TARGET_FORM);
    else if (*field && emits)
      add_mount(mounts, line, field, grid, index);
  }
}

void brs_read_targets(brs_hull_build *h) {
  brs_hull_list list = brs_merge_art_list(h, BRS_TARGETS_SECTION, BRS_MAX_TARGETS);
  h->data->targets = brs_arena_alloc(&h->build->product->arena, (size_t)list.count, sizeof(brs_target));
  if (!h->data->targets)
    return;
  mount_list mounts = start_mounts(h, list, BRS_EVENT_GRID);
  for (int i = 0; i < list.count; i++)
    read_target(&mounts, &list.lines[i], i);
  h->data->target_count = list.count;
  h->data->target_mounts = mounts.items;
  h->data->target_mount_count = mounts.count;
}
