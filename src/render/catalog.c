#include "render/catalog.h"

#include "assets/script/measure.h"
#include "render/color.h"

#define EMITTER_TEXELS 25 // shaders/motion.glsl names them
#define PICTURE_LOOK 9

#define SAMPLES 128 // in each strip of a row of curves
enum { COLOR_STRIP, SHAPE_STRIP, FAMILY_STRIP, RAMP_STRIP, STRIPS };

// Forces that depend on the place are integrated in this many steps.
#define STEPS_FOR_PULLS 24
#define STEPS_FOR_FLOWS 6

typedef struct writer {
  const brs_gl *gl;
  brs_catalog *catalog;
  const brs_atlas *atlas;
  int rows_written;
} writer;

// ---- Curves

static brs_texel color_texel(brs_color color) {
  return brs_floats(color.r, color.g, color.b, color.a);
}

// `emitter` is null for a hull's row. Returns the row as a texture coordinate.
static float add_curves(writer *out, const brs_emitter *emitter, const brs_gradient *ramp) {
  brs_texel row[STRIPS][SAMPLES] = {0};
  for (int i = 0; i < SAMPLES; i++) {
    double t = i / (SAMPLES - 1.0);
    row[RAMP_STRIP][i] = color_texel(brs_light_of(brs_gradient_at(ramp, t), 1));
    if (!emitter)
      continue;
    row[COLOR_STRIP][i] = color_texel(brs_gradient_at(&emitter->color, t));
    row[SHAPE_STRIP][i] = brs_floats(brs_curve_at(&emitter->size_curve, t), brs_curve_at(&emitter->alpha, t),
                                     brs_curve_at(&emitter->additive, t), brs_curve_at(&emitter->dissolve, t));
    row[FAMILY_STRIP][i] = brs_floats(brs_curve_at(&emitter->heat_curve, t), brs_curve_at(&emitter->taper, t),
                                      brs_curve_at(&emitter->taper_life, t), 0);
  }
  out->gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, out->rows_written, STRIPS * SAMPLES, 1, GL_RGBA, GL_FLOAT, row);
  return ((float)out->rows_written++ + 0.5f) / (float)out->catalog->rows;
}

// The rows are a power of two, so that the middle of each is exact and no filter reaches the next.
static bool fit_curves(const brs_gl *gl, brs_catalog *catalog, int rows) {
  if (!catalog->curves)
    catalog->curves = brs_make_texture(gl, BRS_UNIT_CURVES, GL_LINEAR);
  brs_bind(gl, BRS_UNIT_CURVES, catalog->curves);
  if (rows <= catalog->rows && catalog->rows > 0)
    return true;
  int most = brs_gl_integer(gl, GL_MAX_TEXTURE_SIZE);
  if (rows > most)
    return brs_refuse(catalog->table.context, "%d emitters and hulls are loaded, and this driver can draw %d", rows,
                      most);
  for (catalog->rows = 64; catalog->rows < rows;)
    catalog->rows *= 2;
  gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, STRIPS * SAMPLES, catalog->rows, 0, GL_RGBA, GL_FLOAT, NULL);
  return true;
}

// ---- Emitters

static bool is_used(brs_range range) {
  return !isnan(range.min) && (range.min != 0 || range.max != 0);
}

static brs_texel range_texel(brs_range range, double unit, double extra) {
  return isnan(range.min) ? brs_floats(0, 0, 0, extra)
                          : brs_floats(range.min * unit, range.max * unit, range.skew, extra);
}

static int integration_steps(const brs_emitter *e) {
  if (is_used(e->radial) || is_used(e->tangential) || e->attraction != 0 || e->vortex != 0)
    return STEPS_FOR_PULLS;
  return e->turbulence != 0 ? STEPS_FOR_FLOWS : 0;
}

// Round, with no heat, and coloured by its gradient alone.
static bool is_plain_glow(const brs_emitter *e) {
  brs_color first = e->color_variance, last = e->end_color_variance;
  return e->look == BRS_LOOK_GLOW && e->aspect == 1 && e->stretch_ms == 0 && !is_used(e->heat) &&
         first.r + first.g + first.b + first.a + last.r + last.g + last.b + last.a == 0;
}

static unsigned needs_of(const brs_emitter *e) {
  bool has_forces = integration_steps(e) > 0 || e->wander != 0 || is_used(e->orbit) || is_used(e->orbit_radius) ||
                    is_used(e->orbit_end_radius) || e->shove != 0 || e->shape >= BRS_SHAPE_HULL || e->parent >= 0 ||
                    e->ribbon_ms > 0 || e->lit != 0;
  unsigned look = e->texture                    ? BRS_NEEDS_PICTURES
                  : e->look == BRS_LOOK_NONE    ? 0
                  : e->look == BRS_LOOK_SHIMMER ? BRS_NEEDS_SHIMMER
                  : e->look >= BRS_LOOK_PUFF    ? BRS_NEEDS_CLOUDS
                  : is_plain_glow(e)            ? BRS_NEEDS_GLOWS
                                                : BRS_NEEDS_DOTS;
  return look && has_forces ? look | BRS_NEEDS_FORCES : look;
}

static double lowest(const brs_curve *curve) {
  double least = curve->value[0];
  for (int i = 1; i < curve->count; i++)
    least = brs_min(least, curve->value[i]);
  return least;
}

static double least_width(const brs_emitter *e) {
  double size = brs_min(e->size.min, e->size.max);
  size = isnan(e->end_size.min) ? size : brs_min(size, brs_min(e->end_size.min, e->end_size.max));
  return size * lowest(&e->size_curve) * lowest(&e->taper) * brs_min(e->aspect, 1);
}

static void add_emitter(writer *out, const brs_step *step, int parent_texel) {
  const brs_emitter *e = step->emitter;
  brs_cell cell = e->texture ? *brs_cell_of(out->atlas, e->texture) : (brs_cell){0};
  const brs_texel record[EMITTER_TEXELS] = {
      range_texel(e->life_ms, 1e-3, add_curves(out, e, &e->ramp)),
      brs_floats(e->extent.x, e->extent.y, e->shape, e->aim),
      brs_floats(e->direction * BRS_DEGREE, e->spread * BRS_DEGREE, e->clusters, e->cluster_spread * BRS_DEGREE),
      range_texel(e->speed, 1, e->inherit),
      range_texel(e->drag, 1, e->braking),
      brs_pair(e->gravity, e->attractor),
      range_texel(e->radial, 1, e->attraction),
      range_texel(e->tangential, 1, integration_steps(e)),
      brs_floats(e->vortex * BRS_DEGREE, e->vortex_radius, e->turbulence, e->turbulence_size),
      range_texel(e->orbit, BRS_DEGREE, e->wander),
      range_texel(e->orbit_radius, 1, e->wander_rate),
      range_texel(e->orbit_end_radius, 1, e->shove),
      brs_words(parent_texel, (int64_t)e->count, e->trigger == BRS_TRIGGER_DEATH, step->key),
      range_texel(e->size, 1, e->aspect),
      range_texel(e->end_size, 1, e->stretch_ms / 1000),
      range_texel(e->rotation, BRS_DEGREE, e->align || e->stretch_ms > 0),
      range_texel(e->end_rotation, BRS_DEGREE, e->texture ? PICTURE_LOOK : e->look),
      range_texel(e->spin, BRS_DEGREE, e->lit),
      range_texel(e->brightness, 1, e->ribbon_ms / 1000),
      range_texel(e->heat, 1, e->ribbon_segments),
      color_texel(e->color_variance),
      color_texel(e->end_color_variance),
      brs_cell_texel(&cell),
      brs_floats(floor(e->frames.x), floor(e->frames.y), e->frame_rate, cell.page),
      brs_floats(e->filter == BRS_FILTER_NEAREST, e->frame_blend, e->random_frame, 0),
  };
  BRS_TABLE_ADD(&out->catalog->table, record);
}

// Fills in its listing, and puts it next after its root in the chain of its family.
static void list_emitter(const brs_script *script, int index, brs_listing *listings) {
  const brs_step *step = &script->steps[index];
  const brs_emitter *e = step->emitter;
  double particles = 1;
  int root = index;
  for (; script->steps[root].emitter->parent >= 0; root = script->steps[root].emitter->parent)
    particles *= script->steps[root].emitter->count;

  brs_listing *listing = &listings[index];
  listing->needs = particles > 0 ? needs_of(e) : 0;
  listing->is_additive = lowest(&e->additive) >= 1;
  listing->particles = (int)brs_min(particles, INT32_MAX);
  listing->quads = (int)brs_min(particles * (e->ribbon_ms > 0 ? e->ribbon_segments : 1), INT32_MAX);
  listing->life_ms = brs_lineage_life_ms(script, step);
  listing->least = least_width(e);
  listing->largest =
      brs_particle_size(e) * brs_curve_peak(&e->taper) * brs_max(e->aspect, 1) + brs_particle_streak(script, step);
  if (root != index) {
    listing->next = listings[root].next;
    listings[root].next = index;
  }
}

static void add_script(writer *out, const brs_script *script, brs_listing *listings) {
  int texel = out->catalog->table.count;
  for (int i = 0; i < script->step_count; i++) {
    listings[i] = (brs_listing){.texel = texel, .next = -1};
    texel += script->steps[i].kind == BRS_SECTION_EMITTER ? EMITTER_TEXELS : 0;
  }
  for (const brs_step *step = script->steps; step < script->steps + script->step_count; step++)
    if (step->kind == BRS_SECTION_EMITTER)
      add_emitter(out, step, step->emitter->parent < 0 ? -1 : listings[step->emitter->parent].texel);
  for (int i = script->step_count - 1; i >= 0; i--) // backwards, so that the chains run forwards
    if (script->steps[i].kind == BRS_SECTION_EMITTER)
      list_emitter(script, i, listings);
}

// ---- Hulls

static void add_points(brs_table *table, const brs_hull_point *points) {
  for (int i = 0; i < BRS_HULL_POINTS; i++) {
    brs_texel point = brs_pair(points[i].position, points[i].normal);
    brs_table_add(table, &point, 1);
  }
}

static void add_hull(writer *out, const brs_hull_data *hull, brs_script_listing *listing) {
  listing->ramp_row = add_curves(out, NULL, &hull->breakup.ramp);
  listing->hull_points = out->catalog->table.count;
  add_points(&out->catalog->table, hull->breakables.silhouette.area);
  add_points(&out->catalog->table, hull->breakables.silhouette.outline);
}

bool brs_catalog_update(const brs_gl *gl, brs_catalog *catalog, const brs_assets *assets, const brs_atlas *atlas,
                        size_t *bytes_uploaded) {
  const brs_context *context = catalog->table.context;
  int steps = 0, rows = 0;
  for (int i = 0; i < assets->effect_count; i++) {
    steps += assets->effects[i]->script->step_count;
    rows += assets->effects[i]->script->emitter_count + (assets->effects[i]->hull != NULL);
  }
  if (!brs_reserve(context, &catalog->scripts, &catalog->script_capacity, assets->effect_count,
                   sizeof *catalog->scripts) ||
      !brs_reserve(context, &catalog->steps, &catalog->step_capacity, steps + 1, sizeof *catalog->steps) ||
      !fit_curves(gl, catalog, rows))
    return false;

  writer out = {gl, catalog, atlas, 0};
  brs_table_reset(&catalog->table);
  for (int i = 0, first = 0; i < assets->effect_count; first += assets->effects[i++]->script->step_count) {
    const brs_effect *effect = assets->effects[i];
    catalog->scripts[i].first = first;
    add_script(&out, effect->script, &catalog->steps[first]);
    if (effect->hull)
      add_hull(&out, effect->hull->data, &catalog->scripts[i]);
  }
  *bytes_uploaded += (size_t)rows * STRIPS * SAMPLES * sizeof(brs_texel);
  return brs_table_upload(gl, &catalog->table, BRS_UNIT_CATALOG, bytes_uploaded);
}
