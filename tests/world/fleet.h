// Small hulls and effects in memory. They spell out each key that the world reads, and so owe nothing to stock.
#pragma once

#include <brisance/brisance.h>

#define MAX_OWN_FILES 8

typedef struct text_file {
  const char *path, *text;
} text_file;

// Files that take the place of the fleet's own. The first with no path ends them.
typedef struct own_files {
  text_file items[MAX_OWN_FILES + 1];
} own_files;

// Assets that read `own`, which may be null and must outlive them, and then the fleet's effects.
brs_assets *fleet_assets(own_files *own, brs_allocator allocator, brs_logger logger);

// A wedge with a hole, nose up and 256 units across, whose script is the file at `path`.
brs_hull_def fleet_hull_def(const char *path);

// Whether that wedge is opaque at a point from its middle.
bool fleet_is_opaque(brs_vec2 point);

typedef struct fleet {
  const brs_hull *warship, *boat;
  const brs_effect *trail, *bomb;
} fleet;

bool fleet_load(brs_assets *assets, fleet *ships);
