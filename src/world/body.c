#include "world/body.h"

brs_body_record brs_make_body(const brs_world *world, brs_body_kind kind, uint32_t seed) {
  return (brs_body_record){
      .motion.start_us = world->now_us,
      .born_us = world->now_us,
      .kind = kind,
      .fade_us = BRS_NEVER,
      .end_us = BRS_NEVER,
      .seed = seed,
      .shard = BRS_NONE,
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

const brs_breakable *brs_body_breakable(const brs_body_record *body) {
  if (!(body->kind & (BRS_SHARD | BRS_HULK)) || body->breakable >= body->hull->data->breakables.count)
    return NULL;
  const brs_breakable *breakable = &body->hull->data->breakables.items[body->breakable];
  return breakable->image && body->shard < breakable->shard_count ? breakable : NULL;
}

const brs_footprint *brs_body_footprint(const brs_body_record *body) {
  const brs_breakable *breakable = brs_body_breakable(body);
  return !breakable ? NULL : body->shard == BRS_NONE ? &breakable->whole : &breakable->shards[body->shard];
}
