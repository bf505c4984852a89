#include "bake/parallel.h"

#include <glib.h>

typedef struct loop {
  void (*work)(void *user, int index);
  void *user;
  int count, next;
} loop;

static void *take_turns(void *shared) {
  loop *self = shared;
  for (int index; (index = g_atomic_int_add(&self->next, 1)) < self->count;)
    self->work(self->user, index);
  return NULL;
}

void parallel_for(int threads, int count, void (*work)(void *user, int index), void *user) {
  loop shared = {work, user, count, 0};
  GThread *others[MAX_THREADS];
  int started = 0;
  while (started < MIN(threads, count) - 1)
    others[started++] = g_thread_new("bake", take_turns, &shared);
  take_turns(&shared);
  while (started > 0)
    g_thread_join(others[--started]);
}
