// Fixed pools of records. A record in use waits in one of its pool's queues, oldest first, and may also be on a list of
// its owner's. Nothing is cleared ahead of use, so a reset costs the same however large the pool is.
#pragma once

#include "base/context.h"

#define BRS_NONE (-1)
#define BRS_MAX_QUEUES 6
#define BRS_HIGHEST_RANK 3

typedef struct brs_link {
  int previous, next;
} brs_link;

typedef struct brs_list {
  int first, last, count;
} brs_list;

#define BRS_EMPTY_LIST ((brs_list){BRS_NONE, BRS_NONE, 0})

void brs_list_append(brs_list *list, brs_link *links, int index);
void brs_list_insert_after(brs_list *list, brs_link *links, int index, int previous); // BRS_NONE: at the front
void brs_list_remove(brs_list *list, brs_link *links, int index);

typedef struct brs_slot {
  uint32_t generation; // 0 while free
  int queue;
} brs_slot;

typedef struct brs_pool {
  void *items;
  size_t item_size;
  brs_slot *slots;
  brs_link *queue_links; // a free slot's `next` is the next free one
  brs_link *owner_links;
  brs_list queues[BRS_MAX_QUEUES];
  int capacity;
  int used; // no slot from here on has been taken since the last reset
  int first_free;
  uint32_t last_generation;                         // survives a reset, so that older handles stay stale
  int outranking[BRS_MAX_QUEUES][BRS_HIGHEST_RANK]; // up to each of these, all in the queue are above that rank
  uint64_t *stamps; // the epoch in which each record last changed; null unless all changes go through brs_pool_edit
  uint64_t epoch;
  void *digests; // a few bytes beside each record, which change only with it; or null
  size_t digest_size;
} brs_pool;

bool brs_pool_create(brs_pool *pool, const brs_context *context, int capacity, size_t item_size);
void brs_pool_destroy(brs_pool *pool, const brs_context *context);
void brs_pool_reset(brs_pool *pool);
size_t brs_pool_bytes(const brs_pool *pool);

// In a large battle the records do not fit in the cache, so a loop over them asks for each this many turns early.
#define BRS_LOOK_AHEAD 8

static inline void brs_prefetch(const void *memory, size_t size) {
#if defined(__GNUC__)
  for (size_t line = 0; line < size; line += 64)
    __builtin_prefetch((const char *)memory + line);
  __builtin_prefetch((const char *)memory + size - 1);
#else
  (void)memory, (void)size;
#endif
}

// ---- Copies

bool brs_pool_track_changes(brs_pool *pool, const brs_context *context, size_t digest_size);

// A record that is about to be changed, in a pool that tracks that.
static inline void *brs_pool_edit(const brs_pool *pool, int index, size_t item_size) {
  pool->stamps[index] = pool->epoch;
  return (char *)pool->items + (size_t)index * item_size;
}

// `tracked` is one of the two. They were alike at the end of its `epoch`, so only what it has changed since is copied;
// 0 copies all.
void brs_pool_copy(brs_pool *to, const brs_pool *from, const brs_pool *tracked, uint64_t epoch);

// ---- Records

// A zeroed record at the back of `queue`, or BRS_NONE if the pool is full.
int brs_pool_take(brs_pool *pool, int queue);
void brs_pool_requeue(brs_pool *pool, int index, int queue);
void brs_pool_give_back(brs_pool *pool, int index);

// The oldest of the lowest rank in a queue that is not empty. It remembers what it has passed over, so call
// brs_pool_rerank whenever a rank may have fallen.
int brs_pool_least(brs_pool *pool, int queue, int (*rank_of)(const void *user, int index), const void *user);
void brs_pool_rerank(brs_pool *pool);

static inline int brs_pool_count(const brs_pool *pool) {
  int count = 0;
  for (int queue = 0; queue < BRS_MAX_QUEUES; queue++)
    count += pool->queues[queue].count;
  return count;
}

// For a pool of histories. Its last eighth is kept for owners that hold few, so that long ones cannot take it all.
static inline bool brs_pool_is_full_for(const brs_pool *pool, const brs_list *held) {
  const int few = 32;
  return brs_pool_count(pool) >= pool->capacity - (held->count > few ? pool->capacity / 8 : 0);
}

// The index that a handle names, or BRS_NONE if it is stale.
static inline int brs_pool_find(const brs_pool *pool, uint32_t index, uint32_t generation) {
  bool is_live = generation != 0 && index < (uint32_t)pool->used && pool->slots[index].generation == generation;
  return is_live ? (int)index : BRS_NONE;
}

// The body of the loop must not take `index` out of the queue.
#define BRS_EACH_IN_QUEUE(index, pool, queue)                                                                          \
  for (int(index) = (pool).queues[queue].first; (index) != BRS_NONE; (index) = (pool).queue_links[index].next)

#define BRS_EACH_OWNED(index, pool, list)                                                                              \
  for (int(index) = (list).first; (index) != BRS_NONE; (index) = (pool).owner_links[index].next)
