#include "world/containers/pool.h"

#include <string.h>

void brs_list_insert_after(brs_list *list, brs_link *links, int index, int previous) {
  int next = previous == list->last ? BRS_NONE : previous == BRS_NONE ? list->first : links[previous].next;
  links[index] = (brs_link){previous, next};
  *(previous == BRS_NONE ? &list->first : &links[previous].next) = index;
  *(next == BRS_NONE ? &list->last : &links[next].previous) = index;
  list->count++;
}

void brs_list_append(brs_list *list, brs_link *links, int index) {
  brs_list_insert_after(list, links, index, list->last);
}

void brs_list_remove(brs_list *list, brs_link *links, int index) {
  brs_link link = links[index];
  *(link.previous == BRS_NONE ? &list->first : &links[link.previous].next) = link.next;
  *(link.next == BRS_NONE ? &list->last : &links[link.next].previous) = link.previous;
  list->count--;
}

bool brs_pool_create(brs_pool *pool, const brs_context *context, int capacity, size_t item_size) {
  *pool = (brs_pool){.capacity = capacity, .item_size = item_size, .epoch = 1};
  brs_pool_reset(pool);
  pool->items = brs_alloc(context, (size_t)capacity, item_size);
  pool->slots = brs_alloc(context, (size_t)capacity, sizeof(brs_slot));
  pool->queue_links = brs_alloc(context, (size_t)capacity, sizeof(brs_link));
  pool->owner_links = brs_alloc(context, (size_t)capacity, sizeof(brs_link));
  return pool->items && pool->slots && pool->queue_links && pool->owner_links;
}

void brs_pool_destroy(brs_pool *pool, const brs_context *context) {
  brs_free(context, pool->items);
  brs_free(context, pool->slots);
  brs_free(context, pool->queue_links);
  brs_free(context, pool->owner_links);
  brs_free(context, pool->stamps);
  brs_free(context, pool->digests);
}

void brs_pool_reset(brs_pool *pool) {
  pool->used = 0;
  pool->first_free = BRS_NONE;
  for (int i = 0; i < BRS_MAX_QUEUES; i++)
    pool->queues[i] = BRS_EMPTY_LIST;
  brs_pool_rerank(pool);
}

size_t brs_pool_bytes(const brs_pool *pool) {
  size_t stamp = pool->stamps ? sizeof *pool->stamps + pool->digest_size : 0;
  return (size_t)pool->capacity * (pool->item_size + sizeof(brs_slot) + 2 * sizeof(brs_link) + stamp);
}

// ---- Copies

bool brs_pool_track_changes(brs_pool *pool, const brs_context *context, size_t digest_size) {
  pool->stamps = brs_alloc(context, (size_t)pool->capacity, sizeof *pool->stamps);
  pool->digests = brs_alloc(context, (size_t)pool->capacity, digest_size);
  pool->digest_size = digest_size;
  return pool->stamps && pool->digests;
}

static void copy_range(void *to, const void *from, size_t size, int first, int end) {
  memcpy((char *)to + first * size, (const char *)from + first * size, (end - first) * size);
}

// The records from `known` on are copied whatever their stamps.
static void copy_changed(brs_pool *to, const brs_pool *from, const uint64_t *stamps, uint64_t epoch, int known) {
  for (int first = 0; first < from->used; first++) {
    int end = first;
    for (; end < from->used && (stamps[end] > epoch || end >= known); end++)
      to->stamps[end] = to->epoch;
    if (end == first)
      continue;
    copy_range(to->items, from->items, from->item_size, first, end);
    copy_range(to->digests, from->digests, from->digest_size, first, end);
    first = end;
  }
}

void brs_pool_copy(brs_pool *to, const brs_pool *from, const brs_pool *tracked, uint64_t epoch) {
  size_t used = (size_t)from->used;
  if (tracked->stamps)
    copy_changed(to, from, tracked->stamps, epoch, epoch == 0 ? 0 : tracked == to ? from->used : to->used);
  else
    memcpy(to->items, from->items, used * from->item_size);
  memcpy(to->slots, from->slots, used * sizeof *to->slots);
  memcpy(to->queue_links, from->queue_links, used * sizeof *to->queue_links);
  memcpy(to->owner_links, from->owner_links, used * sizeof *to->owner_links);
  memcpy(to->queues, from->queues, sizeof to->queues);
  memcpy(to->outranking, from->outranking, sizeof to->outranking);
  to->used = from->used;
  to->first_free = from->first_free;
  to->last_generation = from->last_generation;
}

// ---- Records

int brs_pool_take(brs_pool *pool, int queue) {
  int index = pool->first_free;
  if (index != BRS_NONE)
    pool->first_free = pool->queue_links[index].next;
  else if (pool->used < pool->capacity)
    index = pool->used++;
  else
    return BRS_NONE;
  pool->last_generation = pool->last_generation % UINT32_MAX + 1;
  pool->slots[index] = (brs_slot){pool->last_generation, queue};
  if (pool->stamps)
    pool->stamps[index] = pool->epoch;
  memset((char *)pool->items + (size_t)index * pool->item_size, 0, pool->item_size);
  brs_list_append(&pool->queues[queue], pool->queue_links, index);
  return index;
}

static void leave_queue(brs_pool *pool, int index) {
  int queue = pool->slots[index].queue;
  for (int rank = 0; rank < BRS_HIGHEST_RANK; rank++)
    if (pool->outranking[queue][rank] == index)
      pool->outranking[queue][rank] = pool->queue_links[index].previous;
  brs_list_remove(&pool->queues[queue], pool->queue_links, index);
}

void brs_pool_requeue(brs_pool *pool, int index, int queue) {
  leave_queue(pool, index);
  brs_list_append(&pool->queues[queue], pool->queue_links, index);
  pool->slots[index].queue = queue;
}

void brs_pool_give_back(brs_pool *pool, int index) {
  leave_queue(pool, index);
  pool->slots[index].generation = 0;
  pool->queue_links[index].next = pool->first_free;
  pool->first_free = index;
}

int brs_pool_least(brs_pool *pool, int queue, int (*rank_of)(const void *user, int index), const void *user) {
  for (int rank = 0; rank < BRS_HIGHEST_RANK; rank++) {
    int *passed = &pool->outranking[queue][rank];
    int index = *passed == BRS_NONE ? pool->queues[queue].first : pool->queue_links[*passed].next;
    for (; index != BRS_NONE; *passed = index, index = pool->queue_links[index].next)
      if (rank_of(user, index) <= rank)
        return index;
  }
  return pool->queues[queue].first;
}

void brs_pool_rerank(brs_pool *pool) {
  for (int queue = 0; queue < BRS_MAX_QUEUES; queue++)
    for (int rank = 0; rank < BRS_HIGHEST_RANK; rank++)
      pool->outranking[queue][rank] = BRS_NONE;
}
