// Memory that is freed all at once, and a hash map that lives in it.
//
// An arena remembers that memory ran out, and then the functions that make text give "". So a loader can carry on to
// its end, and ask once whether it failed.
#pragma once

#include "base/context.h"

typedef struct brs_arena {
  const brs_context *context;
  struct brs_block *blocks;
  bool failed;
} brs_arena;

// Zeroed, or null.
void *brs_arena_alloc(brs_arena *arena, size_t count, size_t size);
void brs_arena_free(brs_arena *arena);

const char *brs_arena_text(brs_arena *arena, const char *text);
const char *brs_arena_format(brs_arena *arena, const char *format, ...) BRS_PRINTF(2, 3);

// A copy to write on, with a zero after it; or null.
char *brs_arena_copy(brs_arena *arena, const char *text, size_t length);

typedef union brs_map_value {
  uint64_t number;
  const void *pointer;
} brs_map_value;

// From hashes to values. All zero is an empty map.
typedef struct brs_map {
  struct brs_map_slot *slots;
  size_t count, capacity;
  brs_map_value spare; // stands in when memory runs out
} brs_map;

// Null if the key is absent. Both results last until the next insertion.
brs_map_value *brs_map_find(const brs_map *map, uint64_t key);

// Never null: a key that was absent has a value of zero.
brs_map_value *brs_map_insert(brs_map *map, brs_arena *arena, uint64_t key);
