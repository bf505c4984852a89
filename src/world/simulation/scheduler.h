// Runs scripts: a task that wakes fires its step, and leaves tasks for what comes next.
#pragma once

#include "world/world.h"

void brs_task_wake(brs_world *world, int index);
