// Why a key does nothing, as its section stands.
#pragma once

#include "editor/model/sections.h"

// A sentence, or null if the key counts.
const char *key_idle_reason(const GString *text, const section *step, const char *key);
