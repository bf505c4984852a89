#include "world/containers/pool.h"

#include <string.h>

void brs_list_append(brs_list *list, brs_link *links, int index) {
  links[index] = (brs_link){list->last, BRS_NONE};
  *(list->last == BRS_NONE ? &list->first : &links[list->last].next) = index;
  list->last = index;
  list->count++;
}

void brs_list_remove(brs_list *list, brs_link *links, int index) {
  brs_link link = links[index];
  *(link.previous == BRS_NONE ? &list->first : &links[link.previous].next) = link.next;
  *(link.next == BRS_NONE ? &list->last : &links[link.next].previous) = link.previous;
  list->count--;
}

bool brs_pool_create(brs_pool *pool, const brs_context *context, int capacity, size_t item_size) {
  *pool = (brs_pool){.capacity = capacity, .item_size = item_size};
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
}

void brs_pool_reset(brs_pool *pool) {
  pool->used = 0;
  pool->first_free = BRS_NONE;
  for (int i = 0; i < BRS_MAX_QUEUES; i++)
    pool->queues[i] = BRS_EMPTY_LIST;
}

size_t brs_pool_bytes(const brs_pool *pool) {
  return (size_t)pool->capacity * (pool->item_size + sizeof(brs_slot) + 2 * sizeof(brs_link));
}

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
  memset((char *)pool->items + (size_t)index * pool->item_size, 0, pool->item_size);
  brs_list_append(&pool->queues[queue], pool->queue_links, index);
  return index;
}

void brs_pool_requeue(brs_pool *pool, int index, int queue) {
  brs_list_remove(&pool->queues[pool->slots[index].queue], pool->queue_links, index);
  brs_list_append(&pool->queues[queue], pool->queue_links, index);
  pool->slots[index].queue = queue;
}

void brs_pool_give_back(brs_pool *pool, int index) {
  brs_list_remove(&pool->queues[pool->slots[index].queue], pool->queue_links, index);
  pool->slots[index].generation = 0;
  pool->queue_links[index].next = pool->first_free;
  pool->first_free = index;
}
