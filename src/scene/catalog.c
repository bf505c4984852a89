#include "scene/catalog.h"

#include "assets/script/inputs.h"
#include "assets/script/measure.h"
#include "scene/color.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer {
  brs_catalog *catalog;
  const brs_atlas *atlas;
  const brs_books *books;
  int rows_written;
} writer;

static const void *value_of(const brs_emitter *emitter, const brs_field *field) {
  return (const char *)emitter + field->offset;
}

// ---- Curves

typedef float curve_strip[BRS_CURVE_SAMPLES][4];

static void sample_curve(curve_strip *row, int channel, const brs_curve *curve) {
  for (int i = 0; i < BRS_CURVE_SAMPLES; i++)
    row[channel / 4][i][channel % 4] = (float)brs_curve_at(curve, i / (BRS_CURVE_SAMPLES - 1.0));
}

static void sample_gradient(curve_strip strip, const brs_gradient *gradient, bool as_light) {
  for (int i = 0; i < BRS_CURVE_SAMPLES; i++) {
    brs_color color = brs_gradient_at(gradient, i / (BRS_CURVE_SAMPLES - 1.0));
    color = as_light ? brs_light_of(color, 1) : color;
    memcpy(strip[i], &color, sizeof color);
  }
}

// `emitter` is null for the row of a ramp alone. Returns the row as a texture coordinate.
static float add_curves(writer *out, const brs_emitter *emitter, const brs_gradient *ramp) {
  const brs_section_table *keys = brs_section_table_of(BRS_SECTION_EMITTER);
  const brs_catalog *catalog = out->catalog;
  curve_strip row[BRS_MAX_STRIPS] = {0};
  sample_gradient(row[BRS_RAMP_STRIP], ramp, true);
  if (emitter)
    sample_gradient(row[BRS_COLOR_STRIP], &emitter->color, false);
  for (int i = 0; i < keys->field_count && emitter; i++)
    if (keys->fields[i].key.type == BRS_KEY_CURVE)
      sample_curve(row, catalog->layout.places[i], value_of(emitter, &keys->fields[i]));
  brs_rect area = {0, out->rows_written, catalog->layout.strips * BRS_CURVE_SAMPLES, 1};
  brs_send(catalog->table.device, (brs_upload){BRS_TEXTURE_CURVES, .area = area, .pixels = row});
  return ((float)out->rows_written++ + 0.5f) / (float)catalog->rows;
}

// The rows are a power of two, so that the middle of each is exact and no filter reaches the next. Those that are not
// in use are cleared, since a filter with a weight of 0 still takes a NaN.
static bool fit_curves(brs_catalog *catalog, int rows) {
  const brs_device *device = catalog->table.device;
  if (rows <= catalog->rows && catalog->rows > 0)
    return true;
  if (rows > device->max_side)
    return brs_refuse(device->context, "%d emitters and hulls are loaded, and this driver can draw %d", rows,
                      device->max_side);
  for (catalog->rows = 64; catalog->rows < rows;)
    catalog->rows *= 2;
  int width = catalog->layout.strips * BRS_CURVE_SAMPLES;
  const curve_strip blank[BRS_MAX_STRIPS] = {0};
  brs_send(device, (brs_upload){BRS_TEXTURE_CURVES, .area = {0, 0, width, catalog->rows}});
  for (int row = rows; row < catalog->rows; row++)
    brs_send(device, (brs_upload){BRS_TEXTURE_CURVES, .area = {0, row, width, 1}, .pixels = blank});
  return true;
}

// ---- Emitters

static bool is_used(brs_range range) {
  return !isnan(range.min) && (range.min != 0 || range.max != 0);
}

// That of its dearest key.
static brs_cost cost_of(const brs_emitter *emitter) {
  const brs_section_table *keys = brs_section_table_of(BRS_SECTION_EMITTER);
  brs_cost cost = brs_is_on_hull(emitter) || emitter->parent >= 0 || emitter->motion ? BRS_COST_EXTRA : BRS_COST_NONE;
  for (const brs_field *field = keys->fields; field < keys->fields + keys->field_count; field++) {
    const void *value = value_of(emitter, field);
    if (field->cost > cost &&
        (field->key.type == BRS_KEY_RANGE ? is_used(*(const brs_range *)value) : *(const double *)value != 0))
      cost = field->cost;
  }
  return cost;
}

// Round, with no heat, and coloured by its gradient alone.
static bool is_plain_glow(const brs_emitter *e) {
  brs_color first = e->color_variance, last = e->end_color_variance;
  return brs_shading_of(e) == BRS_SHADING_DOT && e->look == BRS_LOOK_GLOW && e->aspect == 1 && e->stretch_ms == 0 &&
         !is_used(e->heat) && first.r + first.g + first.b + first.a + last.r + last.g + last.b + last.a == 0;
}

static unsigned needs_of(const brs_step *step) {
  const brs_emitter *e = step->emitter;
  static const unsigned needs[] = {[BRS_SHADING_DOT] = BRS_NEEDS_DOTS,
                                   [BRS_SHADING_CLOUD] = BRS_NEEDS_CLOUDS,
                                   [BRS_SHADING_PICTURE] = BRS_NEEDS_PICTURES,
                                   [BRS_SHADING_BOOK] = BRS_NEEDS_BOOKS,
                                   [BRS_SHADING_SHIMMER] = BRS_NEEDS_SHIMMER};
  unsigned look = is_plain_glow(e) && !brs_key_follows(step, "aspect") ? BRS_NEEDS_GLOWS : needs[brs_shading_of(e)];
  look |= look == BRS_NEEDS_CLOUDS && e->look == BRS_LOOK_PUFF ? BRS_NEEDS_DETAIL : 0;
  bool is_thinned = brs_key_follows(step, "count") || brs_key_follows(step, "rate");
  return look && (cost_of(e) != BRS_COST_NONE || is_thinned || e->family_collides) ? look | BRS_NEEDS_FORCES : look;
}

static double lowest(const brs_curve *curve) {
  double least = curve->value[0];
  for (int i = 1; i < curve->count; i++)
    least = brs_min(least, curve->value[i]);
  return least;
}

static bool is_paint(const brs_emitter *e) {
  return (brs_shading_of(e) == BRS_SHADING_DOT || brs_shading_of(e) == BRS_SHADING_PICTURE) &&
         brs_curve_peak(&e->additive) == 0 && !is_used(e->heat) && e->lit == 0 &&
         brs_max(e->brightness.min, e->brightness.max) <= 1;
}

double brs_least_width(const brs_emitter *e) {
  double size = brs_min(e->size.min, e->size.max);
  size = isnan(e->end_size.min) ? size : brs_min(size, brs_min(e->end_size.min, e->end_size.max));
  return size * lowest(&e->size_curve) * lowest(&e->taper) * brs_min(e->aspect, 1);
}

static void add_emitter(writer *out, const brs_step *step, int book_texel) {
  static const int integration_steps[] = {[BRS_COST_FLOW] = 6, [BRS_COST_PULL] = 24};
  const brs_emitter_layout *layout = &out->catalog->layout;
  const brs_emitter *e = step->emitter;
  brs_cell cell = e->texture ? *brs_cell_of(out->atlas, e->texture) : (brs_cell){0};
  brs_cell motion = e->motion ? *brs_cell_of(out->atlas, e->motion) : (brs_cell){0};
  brs_emitter_record head = {
      .curve_row = add_curves(out, e, &e->ramp),
      .shading = brs_shading_of(e),
      .steps = integration_steps[cost_of(e)],
      .is_on_hull = brs_is_on_hull(e),
      .step_key = step->key,
      .page = (float)cell.page,
      .is_aligned = e->align || e->stretch_ms > 0,
      .cell = brs_cell_to_vec4(&cell),
      .motion_cell = brs_cell_to_vec4(&motion),
      .motion_page = (float)motion.page,
      .book = book_texel,
      .is_paint = is_paint(e),
      .is_additive = lowest(&e->additive) >= 1,
  };
  uint32_t record[4 * BRS_MAX_EMITTER_KEYS] = {0};
  brs_pack_emitter(layout, &head, e, record);
  brs_table_add(&out->catalog->table, record, (size_t)layout->texels * BRS_TEXEL_SIZE);
}

static double mean_of(brs_range range) {
  return brs_lerp(range.min, range.max, 1 / (1 + range.skew));
}

static double typical_width(const brs_emitter *e) {
  double size = brs_max(isnan(e->end_size.min) ? mean_of(e->size) : (mean_of(e->size) + mean_of(e->end_size)) / 2, 0);
  double along_life = 0;
  for (int i = 0; i < 8; i++)
    along_life += brs_curve_at(&e->size_curve, (i + 0.5) / 8) / 8;
  return size * along_life * brs_curve_peak(&e->taper);
}

// Fills in its info, and puts it next after its root in the chain of its family.
static void describe_emitter(const brs_script *script, int index, brs_emitter_info *infos) {
  const brs_step *step = &script->steps[index];
  const brs_emitter *e = step->emitter;
  double particles = 1;
  int root = index;
  for (; script->steps[root].emitter->parent >= 0; root = script->steps[root].emitter->parent)
    particles *= script->steps[root].emitter->count;

  brs_emitter_info *info = &infos[index];
  info->needs = particles > 0 ? needs_of(step) : 0;
  info->is_paint = is_paint(e);
  info->is_additive = lowest(&e->additive) >= 1;
  info->particles = (int)brs_min(particles, INT32_MAX);
  info->quads = (int)brs_min(particles * (e->ribbon_ms > 0 ? e->ribbon_segments : 1), INT32_MAX);
  info->life_ms = brs_lineage_life_ms(script, step);
  info->least = brs_least_width(e);
  info->largest =
      brs_particle_size(e) * brs_curve_peak(&e->taper) * brs_max(e->aspect, 1) + brs_particle_streak(script, step);
  const brs_emitter *first = script->steps[root].emitter;
  info->widest = brs_particle_size(e) * brs_curve_peak(&e->taper);
  if (root != index && e->trigger != BRS_TRIGGER_DEATH && e->count > 0)
    info->spacing = brs_particle_reach(script, &script->steps[e->parent], info->life_ms) / e->count;
  info->width = typical_width(e);
  info->length = info->width * e->aspect + brs_particle_streak(script, step) / 4;
  if (e->ribbon_ms > 0)
    info->length = fabs(mean_of(e->speed)) * brs_min(e->ribbon_ms, info->life_ms) / 1000 / e->ribbon_segments;
  info->alive = first->rate > 0 ? first->rate * info->life_ms / 1000 : first->count;
  static const int primes[] = {2, 3, 5, 7, 11}; // there are fewer jets than their product
  int prime = 0;
  while (first->clusters > 0 && (int)first->clusters % primes[prime] == 0)
    prime++;
  info->thinning = primes[prime];
  if (root != index) {
    info->next = infos[root].next;
    infos[root].next = index;
  }
}

static void add_script(writer *out, const brs_script *script, brs_emitter_info *infos) {
  brs_table *table = &out->catalog->table;
  for (int i = 0; i < script->step_count; i++) {
    const brs_image *book = script->steps[i].kind == BRS_SECTION_EMITTER ? script->steps[i].emitter->book : NULL;
    infos[i] = (brs_emitter_info){.book = book ? brs_add_book(table, out->books, book) : 0, .next = -1};
  }
  for (int i = 0, texel = table->count; i < script->step_count; i++) {
    infos[i].texel = texel;
    texel += script->steps[i].kind == BRS_SECTION_EMITTER ? out->catalog->layout.texels : 0;
  }
  for (int i = 0; i < script->step_count; i++) {
    const brs_emitter *e = script->steps[i].emitter;
    if (script->steps[i].kind == BRS_SECTION_EMITTER)
      add_emitter(out, &script->steps[i], infos[i].book);
    out->catalog->has_paint |= script->steps[i].kind == BRS_SECTION_EMITTER && is_paint(e);
  }
  for (int i = script->step_count - 1; i >= 0; i--) // backwards, so that the chains run forwards
    if (script->steps[i].kind == BRS_SECTION_EMITTER)
      describe_emitter(script, i, infos);
}

// ---- Hulls

static void add_points(brs_table *table, const brs_hull_point *points) {
  for (int i = 0; i < BRS_HULL_POINTS; i++) {
    brs_hull_point_record point = {brs_to_vec2(points[i].position), brs_to_vec2(points[i].normal)};
    brs_table_add(table, &point, sizeof point);
  }
}

static void add_hull(writer *out, const brs_hull_data *hull, brs_script_info *info) {
  info->ramp_row = add_curves(out, NULL, &hull->breakup.ramp);
  info->hull_points = out->catalog->table.count;
  add_points(&out->catalog->table, hull->breakables.silhouette.area);
  add_points(&out->catalog->table, hull->breakables.silhouette.outline);
}

// ---- Ramps

static int by_id(const void *a, const void *b) {
  return (((const brs_ramp *)a)->id > ((const brs_ramp *)b)->id) -
         (((const brs_ramp *)a)->id < ((const brs_ramp *)b)->id);
}

const brs_ramp *brs_find_ramp(const brs_catalog *catalog, uint32_t id) {
  return id && catalog->ramps
             ? bsearch(&(brs_ramp){.id = id}, catalog->ramps, catalog->ramp_count, sizeof(brs_ramp), by_id)
             : NULL;
}

static bool list_ramp(brs_catalog *catalog, const brs_gradient *gradient) {
  uint32_t id = brs_ramp_id(gradient);
  if (!id || brs_find_ramp(catalog, id))
    return true;
  if (!brs_reserve(catalog->table.device->context, &catalog->ramps, &catalog->ramp_capacity, catalog->ramp_count + 1,
                   sizeof(brs_ramp)))
    return false;
  int place = catalog->ramp_count++;
  for (; place > 0 && catalog->ramps[place - 1].id > id; place--)
    catalog->ramps[place] = catalog->ramps[place - 1];
  catalog->ramps[place] = (brs_ramp){id, 0, gradient};
  return true;
}

static bool list_ramps(brs_catalog *catalog, const brs_effect *effect) {
  const brs_script *script = effect->script;
  bool is_well = !effect->hull || list_ramp(catalog, &effect->hull->data->ramp);
  for (const brs_step *step = script->steps; is_well && step < script->steps + script->step_count; step++)
    is_well = step->kind != BRS_SECTION_PLAY || list_ramp(catalog, &step->play->ramp);
  return is_well;
}

bool brs_catalog_update(brs_catalog *catalog, const brs_assets *assets, const brs_atlas *atlas,
                        const brs_books *books) {
  const brs_context *context = catalog->table.device->context;
  int steps = 0, rows = 0;
  catalog->ramp_count = 0;
  catalog->has_paint = catalog->has_heavy_effects = false;
  for (int i = 0; i < assets->effect_count; i++) {
    if (!list_ramps(catalog, assets->effects[i]))
      return false;
    catalog->has_heavy_effects |= assets->effects[i]->script->peaks.is_heavy;
    steps += assets->effects[i]->script->step_count;
    rows += assets->effects[i]->script->emitter_count + (assets->effects[i]->hull != NULL);
  }
  if (!brs_reserve(context, &catalog->scripts, &catalog->script_capacity, assets->effect_count,
                   sizeof *catalog->scripts) ||
      !brs_reserve(context, &catalog->steps, &catalog->step_capacity, steps + 1, sizeof *catalog->steps) ||
      !fit_curves(catalog, rows + catalog->ramp_count))
    return false;

  writer out = {catalog, atlas, books, 0};
  for (int i = 0; i < catalog->ramp_count; i++)
    catalog->ramps[i].row = add_curves(&out, NULL, catalog->ramps[i].gradient);
  brs_table_reset(&catalog->table);
  for (int i = 0, first = 0; i < assets->effect_count; first += assets->effects[i++]->script->step_count) {
    const brs_effect *effect = assets->effects[i];
    catalog->scripts[i].first = first;
    add_script(&out, effect->script, &catalog->steps[first]);
    if (effect->hull)
      add_hull(&out, effect->hull->data, &catalog->scripts[i]);
  }
  return brs_table_upload(&catalog->table);
}
