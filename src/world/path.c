#include "world/path.h"

// A move after a longer silence than this is a start from rest, and not one long frame.
#define LONGEST_FRAME_US (125 * BRS_MILLISECOND)

// Shorter segments are joined, so that a host at 1000 frames a second needs no more of them than one at 120.
#define SHORTEST_SEGMENT_US (8 * BRS_MILLISECOND)

static void drop(brs_pool *segments, brs_path *path, int index) {
  brs_list_remove(&path->history, segments->owner_links, index);
  brs_pool_give_back(segments, index);
}

brs_path brs_make_path(brs_motion motion, double rate) {
  return (brs_path){.current = {motion, 0, rate},
                    .history = BRS_EMPTY_LIST,
                    .moved_us = motion.start_us,
                    .jumped_us = motion.start_us};
}

void brs_path_forget(brs_world *world, brs_path *path) {
  while (path->history.count > 0)
    drop(&world->segments, path, path->history.first);
}

static void forget_before(brs_pool *segments, brs_path *path, int64_t time_us) {
  while (path->history.count > 0) {
    int next = segments->owner_links[path->history.first].next;
    if ((next == BRS_NONE ? &path->current : brs_segment_at(segments, next))->motion.start_us > time_us)
      return;
    drop(segments, path, path->history.first);
  }
}

// Ends the current segment at `time_us`. When the pool is full, the trail loses its far end.
static void cut(brs_world *world, brs_path *path, int64_t time_us) {
  brs_pool *segments = &world->segments;
  brs_segment *current = &path->current;
  if (time_us <= current->motion.start_us)
    return;
  forget_before(segments, path, time_us - path->memory_us);
  if (brs_pool_is_full_for(segments, &path->history) && path->memory_us > 0) {
    world->evicted++;
    if (path->history.count > 0)
      drop(segments, path, path->history.first);
  }
  int index = path->memory_us > 0 ? brs_pool_take(segments, 0) : BRS_NONE;
  if (index != BRS_NONE) {
    *brs_segment_at(segments, index) = *current;
    brs_list_append(&path->history, segments->owner_links, index);
  }
  *current =
      (brs_segment){brs_motion_from(&current->motion, time_us), brs_segment_flow(current, time_us), current->rate};
}

static bool may_bend(const brs_path *path, const brs_segment *segment, int64_t now_us) {
  int64_t start_us = segment->motion.start_us;
  return start_us >= path->jumped_us && start_us < now_us && start_us >= now_us - LONGEST_FRAME_US;
}

static void join_short_segments(brs_pool *segments, brs_path *path, int64_t now_us) {
  int last = path->history.last, previous = segments->owner_links[last].previous;
  if (previous == BRS_NONE)
    return;
  const brs_segment *a = brs_segment_at(segments, previous), *b = brs_segment_at(segments, last);
  if (b->motion.start_us - a->motion.start_us < SHORTEST_SEGMENT_US && may_bend(path, a, now_us) && a->rate == b->rate)
    drop(segments, path, last);
}

static void aim(brs_motion *motion, int64_t time_us, brs_pose target) {
  double per_second = 1 / brs_seconds(time_us - motion->start_us);
  motion->pose.velocity = brs_mul(brs_sub(target.position, motion->pose.position), per_second);
  motion->pose.spin = brs_wrap_angle(target.angle - motion->pose.angle) * per_second;
  motion->slowing = 0;
}

static bool is_on_course(const brs_motion *motion, int64_t time_us, brs_pose pose) {
  const double rounding = 1e-9;
  brs_pose expected = brs_motion_pose(motion, time_us);
  return brs_distance(expected.position, pose.position) < rounding && fabs(expected.angle - pose.angle) < rounding &&
         brs_distance(expected.velocity, pose.velocity) < rounding && fabs(expected.spin - pose.spin) < rounding;
}

void brs_path_move(brs_world *world, brs_path *path, brs_pose pose) {
  int64_t now_us = world->now_us;
  int64_t since_us = brs_later(path->moved_us, now_us - LONGEST_FRAME_US);
  path->moved_us = now_us;
  if (is_on_course(&path->current.motion, now_us, pose))
    return;
  cut(world, path, since_us);
  cut(world, path, now_us);
  path->current.motion = (brs_motion){now_us, pose, 0};
  if (path->history.count == 0)
    return;
  join_short_segments(&world->segments, path, now_us);
  brs_segment *last = brs_segment_at(&world->segments, path->history.last);
  if (may_bend(path, last, now_us))
    aim(&last->motion, now_us, pose);
}

void brs_path_jump(brs_world *world, brs_path *path, brs_motion motion) {
  int64_t time_us = brs_later(motion.start_us, path->current.motion.start_us);
  cut(world, path, time_us);
  path->current.motion = brs_motion_from(&motion, time_us);
  path->moved_us = path->jumped_us = time_us;
}

void brs_path_set_rate(brs_world *world, brs_path *path, double rate) {
  int64_t now_us = world->now_us;
  if (rate == path->current.rate)
    return;
  cut(world, path, brs_later(path->moved_us, now_us - LONGEST_FRAME_US)); // a move may yet bend the rest
  cut(world, path, now_us);
  path->current.rate = rate;
}

const brs_segment *brs_path_segment_at(const brs_pool *segments, const brs_path *path, int64_t time_us) {
  const brs_segment *segment = &path->current;
  for (int i = path->history.last; i != BRS_NONE && segment->motion.start_us > time_us;
       i = segments->owner_links[i].previous)
    segment = brs_segment_at(segments, i);
  return segment;
}
