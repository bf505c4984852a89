// Everything that will ever happen by itself is a timer in one heap, which is why the size of a step cannot matter.
// Each record of the world has one timer, named by its kind and its index.
#pragma once

#include "base/context.h"

#define BRS_NEVER INT64_MAX

typedef enum brs_timer_kind {
  BRS_TIMER_TASK,
  BRS_TIMER_SOURCE,
  BRS_TIMER_EMISSION,
  BRS_TIMER_BODY,
  BRS_TIMER_FRONT,
  BRS_TIMER_KINDS
} brs_timer_kind;

// Within one microsecond things end, then scripts run, then fronts push. Tasks take the ranks between these.
#define BRS_RANK_FIRST UINT64_C(0)
#define BRS_RANK_LAST UINT64_MAX

typedef struct brs_timer {
  int64_t time_us;
  uint64_t rank;
  uint64_t sequence; // settles what is still a tie: first set, first run
  brs_timer_kind kind;
  int index;
} brs_timer;

typedef struct brs_timers {
  brs_timer *heap;
  int count, capacity;
  int *places; // of each record's timer in the heap; meaningless unless the heap agrees
  int first_place[BRS_TIMER_KINDS];
  uint64_t last_sequence;
} brs_timers;

bool brs_timers_create(brs_timers *timers, const brs_context *context, const int capacities[BRS_TIMER_KINDS]);
void brs_timers_destroy(brs_timers *timers, const brs_context *context);

void brs_timers_copy(brs_timers *to, const brs_timers *from); // `to` has at least the room, of each kind

// Replaces the record's timer. BRS_NEVER leaves it with none.
void brs_timer_set(brs_timers *timers, brs_timer_kind kind, int index, int64_t time_us, uint64_t rank);
void brs_timer_cancel(brs_timers *timers, brs_timer_kind kind, int index);

// For saves. A record with no timer has one at BRS_NEVER, and a timer that is put back keeps its place among ties.
brs_timer brs_timer_get(const brs_timers *timers, brs_timer_kind kind, int index);
void brs_timer_put_back(brs_timers *timers, brs_timer timer);

// Takes the first timer, if it is due by `time_us`.
bool brs_timers_pop(brs_timers *timers, int64_t time_us, brs_timer *due);
