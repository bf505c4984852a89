// Shares a loop among threads.
#pragma once

#define MAX_THREADS 256

// Calls `work` once for each index below `count`, in any order. Each call must write only what no other touches, and
// then the result is the same for any number of threads.
void parallel_for(int threads, int count, void (*work)(void *user, int index), void *user);
