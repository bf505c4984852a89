// Arenas are lists of blocks that grow by doubling. Maps use open addressing.
#include "base/arena.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

#define FIRST_BLOCK_BYTES 1024
#define LARGEST_BLOCK_BYTES 262144
#define FIRST_MAP_SLOTS 16

typedef union cell {
  double number;
  uint64_t integer;
  void *pointer;
} cell;

struct brs_block {
  struct brs_block *next;
  size_t used, capacity; // in cells
  cell cells[];
};

static struct brs_block *add_block(brs_arena *arena, size_t cells) {
  size_t capacity = arena->blocks ? 2 * arena->blocks->capacity : FIRST_BLOCK_BYTES / sizeof(cell);
  if (capacity > LARGEST_BLOCK_BYTES / sizeof(cell))
    capacity = LARGEST_BLOCK_BYTES / sizeof(cell);
  if (capacity < cells)
    capacity = cells;
  struct brs_block *block = brs_alloc(arena->context, 1, sizeof *block + capacity * sizeof(cell));
  if (!block)
    return NULL;
  block->next = arena->blocks;
  block->capacity = capacity;
  return arena->blocks = block;
}

void *brs_arena_alloc(brs_arena *arena, size_t count, size_t size) {
  if (arena->failed)
    return NULL;
  size_t cells = (count * size + sizeof(cell) - 1) / sizeof(cell); // the limits on files keep this small
  struct brs_block *block = arena->blocks;
  if (!block || block->capacity - block->used < cells)
    block = add_block(arena, cells);
  if (!block) {
    arena->failed = true;
    return NULL;
  }
  block->used += cells;
  return block->cells + block->used - cells;
}

void brs_arena_free(brs_arena *arena) {
  while (arena->blocks) {
    struct brs_block *block = arena->blocks;
    arena->blocks = block->next;
    brs_free(arena->context, block);
  }
}

char *brs_arena_copy(brs_arena *arena, const char *text, size_t length) {
  char *copy = brs_arena_alloc(arena, length + 1, 1);
  return copy && length ? memcpy(copy, text, length) : copy;
}

const char *brs_arena_text(brs_arena *arena, const char *text) {
  const char *copy = brs_arena_copy(arena, text, strlen(text));
  return copy ? copy : "";
}

const char *brs_arena_format(brs_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = brs_arena_alloc(arena, size, 1);
  if (!text)
    return "";
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

struct brs_map_slot {
  uint64_t key;
  brs_map_value value;
  bool used;
};

static struct brs_map_slot *slot_for(const brs_map *map, uint64_t key) {
  size_t i = brs_derive((uint32_t)key, (uint32_t)(key >> 32));
  while (map->slots[i % map->capacity].used && map->slots[i % map->capacity].key != key)
    i++;
  return &map->slots[i % map->capacity];
}

brs_map_value *brs_map_find(const brs_map *map, uint64_t key) {
  struct brs_map_slot *slot = map->capacity ? slot_for(map, key) : NULL;
  return slot && slot->used ? &slot->value : NULL;
}

static bool grow(brs_map *map, brs_arena *arena) {
  brs_map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : FIRST_MAP_SLOTS};
  grown.slots = brs_arena_alloc(arena, grown.capacity, sizeof *grown.slots);
  if (!grown.slots)
    return false;
  for (size_t i = 0; i < map->capacity; i++)
    if (map->slots[i].used)
      *slot_for(&grown, map->slots[i].key) = map->slots[i];
  *map = grown;
  return true;
}

brs_map_value *brs_map_insert(brs_map *map, brs_arena *arena, uint64_t key) {
  if (2 * map->count >= map->capacity && !grow(map, arena)) {
    map->spare.number = 0;
    return &map->spare;
  }
  struct brs_map_slot *slot = slot_for(map, key);
  map->count += !slot->used;
  slot->used = true;
  slot->key = key;
  return &slot->value;
}
