// Puts tasks on the clock, and takes them off it.
#pragma once

#include "world/source.h"
#include "world/task.h"

// Starts the source's own effect, at its start_us.
void brs_start_script(brs_world *world, int source);

void brs_schedule_task(brs_world *world, brs_task task); // unless it is past its script's end or its source's stop
void brs_unschedule_task(brs_world *world, int index);   // the caller is left with its reference to the source

void brs_drop_tasks(brs_world *world, int source);   // with their references, but without finishing the source
void brs_cancel_tasks(brs_world *world, int source); // they let go at this instant, by their timers
