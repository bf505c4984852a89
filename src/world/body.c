#include "world/body.h"

brs_body_record brs_make_body(const brs_world *world, brs_body_kind kind, uint32_t seed) {
  return (brs_body_record){
      .motion.start_us = world->now_us,
      .born_us = world->now_us,
      .kind = kind,
      .fade_us = BRS_NEVER,
      .end_us = BRS_NEVER,
      .seed = seed,
      .piece.shard = BRS_NONE,
      .surface = BRS_NONE,
      .attached = BRS_EMPTY_LIST,
  };
}

double brs_body_fade_out(const brs_body_record *body, int64_t time_us) {
  if (time_us <= body->fade_us)
    return 1;
  return time_us >= body->end_us ? 0 : (double)(body->end_us - time_us) / (double)(body->end_us - body->fade_us);
}

double brs_body_opacity(const brs_body_record *body, int64_t time_us) {
  double age_us = (double)(time_us - body->born_us);
  return (body->fade_in_us > 0 ? brs_smoothstep(0, (double)body->fade_in_us, age_us) : 1) *
         brs_body_fade_out(body, time_us);
}

// ---- What it is drawn from

const brs_footprint *brs_piece_footprint(const brs_hull *hull, brs_piece piece) {
  const brs_breakables *all = &hull->data->breakables;
  const brs_breakable *breakable = piece.breakable < all->count ? &all->items[piece.breakable] : NULL;
  if (!breakable || !breakable->image || piece.shard >= breakable->shard_count)
    return NULL;
  return piece.shard == BRS_NONE ? &breakable->whole : &breakable->shards[piece.shard];
}

brs_piece brs_closest_piece(const brs_body_record *body,
                            double (*difference)(const brs_body_record *, const brs_footprint *)) {
  const brs_breakables *all = &body->hull->data->breakables;
  bool is_of_sprite = body->piece.breakable == 0, is_whole = body->piece.shard == BRS_NONE;
  brs_piece closest = body->piece;
  double least = INFINITY;
  for (int i = is_of_sprite ? 0 : 1; i < (is_of_sprite ? 1 : all->count); i++)
    for (int n = 0; all->items[i].image && n < (is_whole ? 1 : all->items[i].shard_count); n++) {
      brs_piece piece = {i, is_whole ? BRS_NONE : n};
      double gap = difference(body, brs_piece_footprint(body->hull, piece));
      bool is_retired = i > 0 && all->tear_count > 0 && !all->items[i].is_slab; // only for the bodies that had it
      if (gap < least && (gap == 0 || !is_retired)) {
        closest = piece;
        least = gap;
      }
    }
  return closest;
}

static double distance_from(const brs_body_record *body, const brs_footprint *footprint) {
  return brs_distance(body->piece_center, footprint->center);
}

static brs_piece find_piece(const brs_body_record *body) {
  const brs_footprint *known = brs_piece_footprint(body->hull, body->piece);
  bool is_same = known && known->center.x == body->piece_center.x && known->center.y == body->piece_center.y;
  return is_same ? body->piece : brs_closest_piece(body, distance_from);
}

const brs_footprint *brs_body_footprint(const brs_body_record *body) {
  return body->kind & (BRS_SHARD | BRS_HULK) && !body->chip ? brs_piece_footprint(body->hull, find_piece(body)) : NULL;
}

const brs_breakable *brs_body_breakable(const brs_body_record *body) {
  return brs_body_footprint(body) ? &body->hull->data->breakables.items[find_piece(body).breakable] : NULL;
}

static bool bind_to_first(brs_body_record *body, const brs_effect *effect, brs_section kind) {
  for (int i = 0; effect && i < effect->script->step_count; i++) {
    const brs_step *step = &effect->script->steps[i];
    if (step->kind == kind) {
      body->effect = effect;
      body->step = brs_step_ref_at(effect, i);
      return true;
    }
    if (step->kind == BRS_SECTION_PLAY && bind_to_first(body, step->play->effect, kind))
      return true;
  }
  return false;
}

void brs_rebind_body(brs_body_record *body) {
  const brs_footprint *footprint = brs_body_footprint(body);
  if (footprint) {
    body->piece = find_piece(body);
    body->piece_center = footprint->center;
  }
  if (body->kind & (BRS_SHARD | BRS_HULK))
    return;
  brs_section kind = body->kind == BRS_POD ? BRS_SECTION_PODS : BRS_SECTION_DEBRIS;
  if (brs_find_step(body->effect, body->step, kind))
    body->step.index = brs_step_index(body->effect->script, body->step);
  else if (!bind_to_first(body, body->effect, kind) && body->hull)
    bind_to_first(body, &body->hull->death, kind);
}
