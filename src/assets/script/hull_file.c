// Builds a hull: its names, its pictures and their size, its wreckage keys, and last its breakables.
#include "assets/art/outline_field.h"
#include "assets/files/text.h"
#include "assets/script/hull_build.h"
#include "assets/script/stand_ins.h"
#include "base/hash.h"
#include "base/maths.h"

#include <string.h>

// Every hull cracks by one seed, so that renaming a file leaves its shards as they were.
#define FRACTURE_SEED 1
#define MAX_BLASTS 256 // more than these could not make the shards any finer

static const char *config_text(brs_hull_build *h, brs_config_key key) {
  brs_value value;
  return brs_config_value(h, key, &value) ? brs_arena_text(&h->build->product->arena, value.text) : "";
}

static void read_names(brs_hull_build *h) {
  // A child's own name comes before its parent's guiname.
  const brs_layer *named = brs_config_layer(h, BRS_CONFIG_NAME), *titled = brs_config_layer(h, BRS_CONFIG_GUINAME);
  const char *name = config_text(h, BRS_CONFIG_NAME), *title = config_text(h, BRS_CONFIG_GUINAME);
  h->data->title = *title && (!named || titled <= named) ? title : name;
  h->data->race = config_text(h, BRS_CONFIG_RACE);

  const char *class_name = config_text(h, BRS_CONFIG_CLASS);
  brs_value value = {.choice = BRS_CRUISER};
  char error[BRS_MAX_TEXT];
  if (*class_name && !brs_value_parse(brs_config_key_find("classname"), class_name, &value, error))
    brs_warn(&h->build->report, brs_config_place(h, BRS_CONFIG_CLASS), "classname: %s It counts as a cruiser", error);
  h->data->hull_class = (brs_hull_class)value.choice;
}

// ---- Pictures and size

// The host's measures come turned by the nose that it named, and the file's own nose may turn them further.
static int turns_by_file(const brs_hull_build *h) {
  return (int)h->nose - (int)h->build->request->nose;
}

// In world units. A side that is not given follows the sprite's aspect.
static brs_vec2 read_size(brs_hull_build *h, brs_vec2 pixels) {
  brs_value width = {.number = 0}, height = {.number = 0};
  brs_config_value(h, BRS_CONFIG_WIDTH, &width);
  brs_config_value(h, BRS_CONFIG_HEIGHT, &height);
  const brs_layer *wide = brs_config_layer(h, BRS_CONFIG_WIDTH), *high = brs_config_layer(h, BRS_CONFIG_HEIGHT);
  const brs_layer *borrowed = h->borrows_art ? &h->layers[h->layer_count] : NULL;
  brs_vec2 size = h->build->request->size;
  if (size.x == 0 && size.y == 0)
    size = (brs_vec2){wide == borrowed && high && high != borrowed ? 0 : width.number,
                      high == borrowed && wide && wide != borrowed ? 0 : height.number};
  if (size.x == 0 && size.y == 0)
    return pixels;
  return (brs_vec2){size.x > 0 ? size.x : size.y * pixels.x / pixels.y,
                    size.y > 0 ? size.y : size.x * pixels.y / pixels.x};
}

static void refuse_clear_sprite(brs_hull_build *h) {
  brs_place place = brs_config_place(h, BRS_CONFIG_SPRITE);
  brs_value name;
  if (!h->build->request->pictures[BRS_PICTURE_SPRITE] && brs_config_value(h, BRS_CONFIG_SPRITE, &name))
    brs_error(&h->build->report, place, "cannot use the sprite \"%s\": it is wholly transparent", name.text);
  else
    brs_error(&h->build->report, place, "the sprite is wholly transparent");
}

static double length_in_class(const brs_hull_build *h, double length) {
  static const double least[] = {0, BRS_FRIGATE_LENGTH, BRS_CRUISER_LENGTH, INFINITY}; // by brs_hull_class
  const double *limits = &least[h->data->hull_class];
  return brs_config_layer(h, BRS_CONFIG_CLASS) ? brs_clamp(length, limits[0], limits[1] - 1) : length;
}

static void read_art(brs_hull_build *h) {
  brs_read_pictures(h);
  brs_vec2 pixels = {h->sprite ? h->sprite->width : 1, h->sprite ? h->sprite->height : 1};
  bool is_sideways = turns_by_file(h) % 2;
  brs_vec2 size = read_size(h, is_sideways ? (brs_vec2){pixels.y, pixels.x} : pixels), pivot = h->build->request->pivot;
  for (int i = 0; i < turns_by_file(h); i++) {
    size = (brs_vec2){size.y, size.x};
    pivot = (brs_vec2){pivot.y, 1 - pivot.x};
  }
  brs_rect opaque = h->sprite ? brs_opaque_bounds(h->sprite) : (brs_rect){0};
  if (opaque.width == 0 && (h->sprite || !brs_build_failed(h->build)))
    refuse_clear_sprite(h);
  if (opaque.width == 0)
    return;

  h->data->unit = (size.x * opaque.width / pixels.x + size.y * opaque.height / pixels.y) / 2 / BRS_NOMINAL_SIZE;
  h->length = length_in_class(h, brs_max(size.x * opaque.width / pixels.x, size.y * opaque.height / pixels.y));
  h->data->turn = (int)h->nose * BRS_PI / 2;
  size = (brs_vec2){size.x / h->data->unit, size.y / h->data->unit};
  h->box.min = (brs_vec2){-pivot.x * size.x, -pivot.y * size.y};
  h->box.max = brs_add(h->box.min, size);
  brs_vec2 middle = {(opaque.x + opaque.width / 2.0) / pixels.x, (opaque.y + opaque.height / 2.0) / pixels.y};
  h->middle = brs_from_grid(h->box, middle, 1);
}

static bool has_stock_silhouette(brs_hull_build *h) {
  brs_value name;
  if (h->borrows_art)
    return true;
  if (h->build->request->pictures[BRS_PICTURE_SPRITE] || !brs_config_value(h, BRS_CONFIG_SPRITE, &name))
    return false;
  const char *folder = brs_config_layer(h, BRS_CONFIG_SPRITE)->document.folder;
  return brs_same_word(brs_path_join(&h->build->scratch, folder, name.text),
                       BRS_STOCK "hulls/" BRS_STAND_IN_HULL ".png");
}

// The cells of a fighter's wreck atlas take the place of [hulks].
static void read_wrecks(brs_hull_build *h) {
  brs_value first = {.number = 0}, last = {.number = 0};
  bool has_first = brs_config_value(h, BRS_CONFIG_FIRST_WRECK, &first);
  bool has_last = brs_config_value(h, BRS_CONFIG_LAST_WRECK, &last);
  bool is_borrowed = h->borrows_art && brs_config_layer(h, BRS_CONFIG_HULK) == &h->layers[h->layer_count] &&
                     !h->build->request->pictures[BRS_PICTURE_HULK];
  if ((!has_first && !has_last) || !h->data->hulk || is_borrowed)
    return;
  if (!has_last)
    last = first;
  const double side = 1.0 / BRS_WRECK_ATLAS_SIDE;
  h->cutout_count = h->data->hulk_mount_count = 0;
  h->data->one_wreck = true;
  h->cutouts_file = brs_config_place(h, has_first ? BRS_CONFIG_FIRST_WRECK : BRS_CONFIG_LAST_WRECK).file;
  for (int cell = (int)brs_min(first.number, last.number); cell <= (int)brs_max(first.number, last.number); cell++) {
    int column = cell % BRS_WRECK_ATLAS_SIDE, row = cell / BRS_WRECK_ATLAS_SIDE;
    h->cutouts[h->cutout_count++] = (brs_box){{column * side, row * side}, {(column + 1) * side, (row + 1) * side}};
  }
}

// It stays out of the hull's hash, since the messages and saves of release 0.1 hold that hash.
static void use_stock_breach(brs_hull_build *h) {
  const brs_document *document = &h->layers[0].document;
  uint64_t hash = h->build->product->content_hash;
  h->data->art.breach =
      brs_use_effect(h->build, document, (brs_place){document->path, 0}, "hull_breach", BRS_ROLE_ATTACHED);
  h->build->product->content_hash = hash;
}

static int depth_of(const brs_hull_build *h, const char *file) {
  int depth = 0;
  while (depth < h->layer_count && strcmp(h->layers[depth].document.path, file) != 0)
    depth++;
  return depth;
}

// A hull that has drawn its own hulk keeps it, whatever the style of a death that it only inherits.
static void keep_own_hulk(brs_hull_build *h, const brs_ini_entry *style) {
  const brs_script *script = &h->build->product->script;
  const char *file = style ? style->place.file : NULL;
  for (int i = 0; !file && i < script->step_count; i++)
    file = isfinite(script->steps[i].play->effect->product->breakup_ms) ? script->steps[i].file : NULL;
  if (file && h->cutouts_file && depth_of(h, h->cutouts_file) < depth_of(h, file))
    h->data->breakup.style = BRS_BREAK_SHATTER;
}

static void read_wreckage(brs_hull_build *h) {
  h->data->breakup = h->build->product->breakup;
  h->data->breakup_ms = h->build->product->breakup_ms;
  brs_fields sets[] = {{.section = BRS_SECTION_WRECKAGE, .target = &h->data->art},
                       {.section = BRS_SECTION_BREAKUP, .target = &h->data->breakup}};
  for (int i = h->layer_count - 1; i >= 0; i--) {
    const brs_document *document = &h->layers[i].document;
    for (const brs_ini_section *section = document->sections; section; section = section->next)
      if (brs_same_word(section->kind, brs_section_name(BRS_SECTION_WRECKAGE)))
        brs_gather_fields(h->build, document, section->entries, sets, BRS_COUNT(sets));
  }
  brs_fill_fields(h->build, &sets[0], true);
  brs_fill_fields(h->build, &sets[1], false);
  keep_own_hulk(h, brs_field_entry(&sets[1], "style"));
  if (!h->data->art.breach && h->data->art.breach_ms > 0)
    use_stock_breach(h);
  brs_value ramp;
  if (brs_config_value(h, BRS_CONFIG_RAMP, &ramp) && ramp.gradient.count > 0)
    h->data->ramp = h->data->breakup.ramp = ramp.gradient;
}

// ---- Breakables

static int shard_count(const brs_hull_build *h) {
  double width = h->data->art.shard_size;
  if (width == 0)
    return (int)h->data->breakup.shards;
  size_t pixels = (size_t)h->sprite->width * h->sprite->height;
  uint64_t cover = 0;
  for (size_t i = 0; i < pixels; i++)
    cover += h->sprite->rgba[4 * i + 3];
  brs_vec2 size = brs_box_size(h->box);
  double area = size.x * size.y * (double)cover / (255.0 * (double)pixels);
  const brs_key *key = brs_key_find(BRS_SECTION_BREAKUP, "shards");
  return (int)brs_clamp(floor(area / width / width + 0.5), key->min, key->max);
}

static int find_blasts(const brs_product *product, brs_vec2 blasts[MAX_BLASTS]) {
  int count = 0;
  for (int i = 0; i < product->event_count && count < MAX_BLASTS; i++) {
    const brs_step *step = &product->script.steps[product->events[i]];
    if (step->delay_ms <= product->breakup_ms && step->scatter == BRS_SCATTER_NONE &&
        !step->play->effect->product->has_own_breakup)
      blasts[count++] = step->position;
  }
  return count;
}

// A picture is told by its address, since the last product keeps its own alive.
static uint64_t hash_breakables_def(const brs_breakables_def *def) {
  const double numbers[] = {
      def->pixel_art,   def->shard_count,  def->focus,      def->wants_hulk, def->cutouts_are_wrecks,
      def->hulk_pieces, def->fewest_slabs, def->most_slabs, def->peel,       def->coarseness};
  uint64_t hash = brs_hash_integer(brs_hash_integer(BRS_HASH_START, (uintptr_t)def->sprite), (uintptr_t)def->hulk);
  hash = brs_hash_contents(brs_hash_contents(hash, numbers, sizeof numbers), &def->box, sizeof def->box);
  hash = brs_hash_contents(hash, def->blasts, (size_t)def->blast_count * sizeof *def->blasts);
  for (const brs_cut *cut = def->cuts; cut < def->cuts + def->cut_count; cut++)
    hash = brs_hash_contents(brs_hash_integer(hash, cut->seed), cut->points, (size_t)cut->count * sizeof *cut->points);
  return brs_hash_contents(hash, def->cutouts, (size_t)def->cutout_count * sizeof *def->cutouts);
}

static brs_shared_breakables *share_breakables(brs_build *build, const brs_breakables_def *def) {
  const brs_context *context = build->scratch.context;
  uint64_t hash = hash_breakables_def(def);
  const brs_product *last = build->last;
  if (last && last->breakables->hash == hash) {
    last->breakables->references++;
    return last->breakables;
  }
  brs_shared_breakables *shared = brs_alloc(context, 1, sizeof *shared);
  if (shared && brs_breakables_build(context, build->textures->table, def, &shared->breakables)) {
    shared->hash = hash;
    shared->references = 1;
    return shared;
  }
  brs_free(context, shared);
  build->scratch.failed = true;
  return NULL;
}

static void choose_pieces(const brs_hull_build *h, brs_breakables_def *def) {
  const double plates_per_shard = 3; // only a few peel, so they are finer
  const brs_breakup *breakup = &h->data->breakup;
  bool tears = breakup->style == BRS_BREAK_TEAR && breakup->hulk;
  if (tears) {
    def->fewest_slabs = (int)brs_min(breakup->slabs.min, breakup->slabs.max);
    def->most_slabs = (int)brs_max(breakup->slabs.min, breakup->slabs.max);
    def->peel = breakup->peel;
    def->shard_count = (int)brs_min(def->shard_count * plates_per_shard, BRS_MAX_SHARDS);
  }
  if (h->cut_count > 0 || (tears && def->cutouts_are_wrecks)) {
    def->hulk = def->cutouts_are_wrecks ? NULL : def->hulk;
    def->cutout_count = 0;
    def->cutouts_are_wrecks = h->data->one_wreck = false;
  }
}

// A ship that is small both in pixels and in the world has no use for fine cracks. Its maps have a few texels to each
// pixel or unit, whichever it has more of. A map decides the shards, and so the world's hash: of the ships that
// shatter as in release 0.1, only the tiny ones change unasked.
static double coarseness_of(const brs_hull_build *h) {
  const double usual_detail = 3, fewest_texels = 48, tiny = 40;
  const brs_breakup *breakup = &h->data->breakup;
  brs_rect opaque = brs_opaque_bounds(h->sprite);
  double across = brs_max((opaque.width + opaque.height) / 2.0, h->data->unit * BRS_NOMINAL_SIZE);
  if (across >= tiny && breakup->style != BRS_BREAK_TEAR && breakup->detail == 0)
    return 1;
  double texels_each = breakup->detail > 0 ? breakup->detail : usual_detail;
  return BRS_NOMINAL_SIZE / brs_clamp(texels_each * across, fewest_texels, BRS_NOMINAL_SIZE);
}

static void make_outline_field(brs_build *build, brs_hull_data *data) {
  const brs_context *context = build->scratch.context;
  bool is_as_before = build->last && build->last->breakables == build->product->breakables;
  const brs_image *field = is_as_before ? brs_image_retain(build->last->hull.outline_field)
                                        : brs_outline_field_create(context, build->textures->table, &data->breakables);
  data->outline_field = brs_hold_image(build->product, field);
  build->scratch.failed |= !field;
  brs_image_release(context, build->textures->table, field);
}

static void make_breakables(brs_hull_build *h) {
  brs_hull_data *data = h->data;
  brs_vec2 blasts[MAX_BLASTS];
  brs_breakables_def def = {.sprite = h->sprite,
                            .box = h->box,
                            .pixel_art = data->art.filter == BRS_FILTER_NEAREST,
                            .coarseness = coarseness_of(h),
                            .seed = FRACTURE_SEED,
                            .shard_count = shard_count(h),
                            .focus = data->breakup.focus,
                            .blasts = blasts,
                            .blast_count = find_blasts(h->build->product, blasts),
                            .wants_hulk = data->breakup.hulk,
                            .hulk = data->hulk,
                            .cutouts = h->cutouts,
                            .cutout_count = h->cutout_count,
                            .cutouts_are_wrecks = data->one_wreck,
                            .hulk_pieces = (int)data->breakup.hulk_pieces,
                            .cuts = h->cuts,
                            .cut_count = h->cut_count};
  choose_pieces(h, &def);
  h->build->product->breakables = share_breakables(h->build, &def);
  if (!h->build->product->breakables)
    return;
  data->breakables = h->build->product->breakables->breakables;
  brs_check_cuts(h);
  brs_seat_hulk_mounts(h);
  make_outline_field(h->build, data);
}

void brs_build_hull(brs_build *build) {
  brs_hull_build *h = brs_arena_alloc(&build->scratch, 1, sizeof *h);
  if (!h)
    return;
  h->build = build;
  h->data = &build->product->hull;
  if (!brs_read_layers(h))
    return;
  read_names(h);
  read_art(h);
  brs_read_events(h, has_stock_silhouette(h));
  brs_read_hulks(h);
  read_wrecks(h);
  brs_read_cuts(h);
  brs_read_targets(h);
  read_wreckage(h);
  if (!brs_build_failed(build))
    brs_check_totals(build, build->product);
  if (!brs_build_failed(build))
    make_breakables(h);
}

void brs_visit_entries(brs_build *build, const char *section, brs_entry_visitor visit, void *user) {
  brs_hull_build *h = brs_arena_alloc(&build->scratch, 1, sizeof *h);
  if (!h)
    return;
  h->build = build;
  h->data = &build->product->hull;
  if (brs_read_layers(h) && brs_is_sized(h->layers, h->layer_count, section)) {
    read_names(h);
    read_art(h);
  }
  brs_show_entries(h, section, visit, user);
}
