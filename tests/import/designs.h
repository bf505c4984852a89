// Particle Designer files to test with.
#pragma once

#include "import/import.h"
#include "program.h"

#define DATA(name) (SOURCE_DIR "/tests/import/data/" name)

// The samples that import, under particle-designer/. Null ends the list.
extern const char *const sound_samples[];
const char *sample_path(const char *name);

// Writes a .pex of ten small white particles that live for a second. `elements` add to its keys, or replace them.
void write_pex(const char *path, const char *elements);

// Imports with a fresh log.
bool import_logged(import_def def, const char *output, test_log *log);
