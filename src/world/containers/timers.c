// A binary heap that knows where each entry is, so that any of them can be moved or cancelled.
#include "world/containers/timers.h"

bool brs_timers_create(brs_timers *timers, const brs_context *context, const int capacities[BRS_TIMER_KINDS]) {
  *timers = (brs_timers){0};
  for (int kind = 0; kind < BRS_TIMER_KINDS; kind++) {
    timers->first_place[kind] = timers->capacity;
    timers->capacity += capacities[kind];
  }
  timers->heap = brs_alloc(context, (size_t)timers->capacity, sizeof(brs_timer));
  timers->places = brs_alloc(context, (size_t)timers->capacity, sizeof(int));
  return timers->heap && timers->places;
}

void brs_timers_destroy(brs_timers *timers, const brs_context *context) {
  brs_free(context, timers->heap);
  brs_free(context, timers->places);
}

static bool is_before(const brs_timer *a, const brs_timer *b) {
  if (a->time_us != b->time_us)
    return a->time_us < b->time_us;
  return a->rank != b->rank ? a->rank < b->rank : a->sequence < b->sequence;
}

static void put(brs_timers *timers, int place, brs_timer timer) {
  timers->heap[place] = timer;
  timers->places[timers->first_place[timer.kind] + timer.index] = place;
}

void brs_timers_copy(brs_timers *to, const brs_timers *from) {
  for (int place = 0; place < from->count; place++)
    put(to, place, from->heap[place]);
  to->count = from->count;
  to->last_sequence = from->last_sequence;
}

// Fills the hole at `place`, moving it up or down to where `timer` belongs.
static void settle(brs_timers *timers, int place, brs_timer timer) {
  brs_timer *heap = timers->heap;
  for (; place > 0 && is_before(&timer, &heap[(place - 1) / 2]); place = (place - 1) / 2)
    put(timers, place, heap[(place - 1) / 2]);
  for (int child = 2 * place + 1; child < timers->count; child = 2 * place + 1) {
    child += child + 1 < timers->count && is_before(&heap[child + 1], &heap[child]);
    if (!is_before(&heap[child], &timer))
      break;
    put(timers, place, heap[child]);
    place = child;
  }
  put(timers, place, timer);
}

static void remove_at(brs_timers *timers, int place) {
  if (place < --timers->count)
    settle(timers, place, timers->heap[timers->count]);
}

// Negative if the record has no timer.
static int place_of(const brs_timers *timers, brs_timer_kind kind, int index) {
  int place = timers->places[timers->first_place[kind] + index];
  return place < timers->count && timers->heap[place].kind == kind && timers->heap[place].index == index ? place : -1;
}

void brs_timer_cancel(brs_timers *timers, brs_timer_kind kind, int index) {
  int place = place_of(timers, kind, index);
  if (place >= 0)
    remove_at(timers, place);
}

brs_timer brs_timer_get(const brs_timers *timers, brs_timer_kind kind, int index) {
  int place = place_of(timers, kind, index);
  return place >= 0 ? timers->heap[place] : (brs_timer){.time_us = BRS_NEVER, .kind = kind, .index = index};
}

void brs_timer_put_back(brs_timers *timers, brs_timer timer) {
  if (timer.time_us != BRS_NEVER)
    settle(timers, timers->count++, timer);
}

void brs_timer_set(brs_timers *timers, brs_timer_kind kind, int index, int64_t time_us, uint64_t rank) {
  if (time_us == BRS_NEVER) {
    brs_timer_cancel(timers, kind, index);
    return;
  }
  int place = place_of(timers, kind, index);
  settle(timers, place >= 0 ? place : timers->count++,
         (brs_timer){time_us, rank, ++timers->last_sequence, kind, index});
}

bool brs_timers_pop(brs_timers *timers, int64_t time_us, brs_timer *due) {
  if (timers->count == 0 || timers->heap[0].time_us > time_us)
    return false;
  *due = timers->heap[0];
  remove_at(timers, 0);
  return true;
}
