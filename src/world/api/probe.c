// Blasts for the host's own bodies: finds the instant at which a front meets a body that moves in a straight line.
#include "world/api/accept.h"
#include "world/front.h"

#include <string.h>

_Static_assert(sizeof(brs_hits) == sizeof((brs_probe){0}.felt), "a probe holds a brs_hits");

brs_probe brs_make_probe(const brs_world *world, brs_vec2 position, uint32_t seed) {
  int64_t now_us = brs_world_time(world);
  return (brs_probe){.position = position, .time_us = now_us, .created_us = now_us, .seed = seed};
}

typedef struct track {
  brs_vec2 from, to;
  int64_t from_us, to_us;
} track;

static brs_vec2 position_on(const track *way, int64_t time_us) {
  if (time_us <= way->from_us)
    return way->from_us == way->to_us ? way->to : way->from;
  double share = (double)(time_us - way->from_us) / (double)(way->to_us - way->from_us);
  return brs_mul_add(way->from, brs_sub(way->to, way->from), share);
}

// How far outside the front the body is. Between the front's start and its end this is convex in time.
static double lead_at(const brs_front *front, const track *way, int64_t time_us) {
  return brs_distance(position_on(way, time_us), front->position) - brs_front_radius(front, time_us);
}

// The first microsecond at which a body that starts outside is inside, or BRS_NEVER.
static int64_t meeting_us(const brs_front *front, const track *way, int64_t early_us, int64_t late_us) {
  double travel = brs_distance(way->from, way->to);
  if (lead_at(front, way, late_us) > travel)
    return BRS_NEVER;
  while (early_us < late_us) { // finds where it is first inside, or else stops closing in
    int64_t middle_us = early_us + (late_us - early_us) / 2;
    double lead = lead_at(front, way, middle_us);
    if (lead <= 0 || lead_at(front, way, middle_us + 1) > lead)
      late_us = middle_us;
    else
      early_us = middle_us + 1;
  }
  return lead_at(front, way, early_us) <= 0 ? early_us : BRS_NEVER;
}

// When the front pushes a body that it has not pushed before, or BRS_NEVER.
static int64_t crossing_us(const brs_front *front, const track *way, const brs_probe *probe, const brs_hits *hits) {
  if (brs_was_hit(hits, front->serial))
    return BRS_NEVER;
  int64_t early_us = brs_later(way->from_us, front->start_us), late_us = brs_earlier(way->to_us, front->end_us);
  if (lead_at(front, way, early_us) > 0)
    return late_us > early_us ? meeting_us(front, way, early_us, late_us) : BRS_NEVER;
  // It starts inside: at the very centre, or behind a front that came late, or made there after the front went by.
  bool is_news = front->known_us >= way->from_us && brs_can_remember(hits, front->serial);
  return is_news && front->start_us >= probe->created_us ? early_us : BRS_NEVER;
}

brs_vec2 brs_probe_impulse(const brs_world *world, brs_probe *probe, brs_vec2 position) {
  brs_vec2 sum = {0, 0};
  if (!brs_accept_pointer(world, "a probe", probe) || !brs_accept_vector(world, "a probe's position", position))
    return sum;
  brs_hits before;
  memcpy(&before, probe->felt, sizeof before);
  if (probe->time_us > world->now_us || before.newest > world->last_front) { // the world has gone back
    *probe = brs_make_probe(world, position, probe->seed);
    before = (brs_hits){0};
  }
  track way = {probe->position, position, probe->time_us, world->now_us};
  if (way.from_us <= world->unfelt_us && brs_is_news(world, BRS_NEWS_OF_PROBES))
    brs_log(
        &world->context, BRS_WARNING, "", 0,
        "a probe has missed blasts, since more than max_blasts (%d) came in one step: raise it, or take shorter steps",
        world->def.max_blasts);
  brs_hits after = before;
  for (int queue = 0; queue < BRS_FRONT_QUEUES; queue++)
    for (int i = world->fronts.queues[queue].last; i != BRS_NONE; i = world->fronts.queue_links[i].previous) {
      const brs_front *front = brs_front_at(world, i);
      if (brs_later(front->end_us, front->known_us) < way.from_us)
        break; // it was spent before the last call, and so were the rest
      int64_t time_us = crossing_us(front, &way, probe, &before);
      if (time_us == BRS_NEVER)
        continue;
      brs_record_hit(&after, front->serial);
      sum = brs_add(sum, brs_front_impulse(front, position_on(&way, time_us), probe->seed));
    }
  probe->position = position;
  probe->time_us = world->now_us;
  memcpy(probe->felt, &after, sizeof after);
  return sum;
}

uint64_t brs_world_count_unfelt_blasts(const brs_world *world) {
  return world ? world->unfelt_fronts : 0;
}
