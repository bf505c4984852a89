// An emitter as Particle Designer describes it: in seconds, degrees and pixels, on the file's own axes.
#pragma once

#include <glib.h>

#include <brisance/assets.h>

// Of a file, and of its texture once unpacked.
#define DESIGN_MAX_MIB 64
#define DESIGN_MAX_BYTES ((size_t)DESIGN_MAX_MIB << 20)

// Each particle gets base + variance * uniform(-1, 1).
typedef struct varied {
  double base, variance;
} varied;

enum { GRAVITY_MODE, RADIAL_MODE };

// OpenGL's blend factors.
enum {
  ONE = 1,
  SRC_COLOR = 768,
  ONE_MINUS_SRC_COLOR,
  SRC_ALPHA,
  ONE_MINUS_SRC_ALPHA,
  DST_ALPHA,
  SRC_ALPHA_SATURATE = 776
};

// As a finish size or radius.
#define SAME_AS_START (-1)

typedef struct design {
  const char *path; // these two are for diagnostics
  brs_logger logger;

  bool is_plist, y_up;
  double y_flipped; // as the file has it
  double mode, max_particles, duration;
  varied life, angle;
  brs_vec2 position_variance;

  varied speed, radial, tangential; // in gravity mode
  brs_vec2 gravity;
  double rotation_is_direction;
  varied start_radius, end_radius, orbit; // in radial mode

  varied start_size, end_size, start_rotation, end_rotation;
  varied start_color[4], end_color[4];
  double blend_source, blend_destination;
  char *texture_name, *texture_data; // either may be null
} design;

// design.c

// Reads a .plist or a .pex, telling them apart by what they hold. Free the result even after a failure.
bool design_read(design *out, brs_bytes file, const char *path, brs_logger logger);
void design_free(design *self);

// foreign.c

// What a file that is not XML is instead, to follow "it is". Null if it may be XML.
const char *name_foreign_file(brs_bytes file);

bool is_binary_plist(brs_bytes file);
char *binary_plist_to_xml(brs_bytes file, const char *path, brs_logger logger); // null after saying why

// texture.c

// A picture file that the library can read. The caller frees `bytes` and `origin`, which are null with no texture.
typedef struct texture_file {
  char *bytes;
  size_t size;
  const char *extension;
  char *origin; // for messages
} texture_file;

// Takes `override` if it is not null, or else the named file beside the design, or else the embedded picture.
bool design_find_texture(const design *self, const char *override, texture_file *out);

// Null after saying why.
char *read_small_file(const char *path, size_t *size, brs_logger logger);

// tiff.c

bool is_tiff(brs_bytes file);
bool tiff_to_png(brs_bytes tiff, GString *png, char *error, size_t error_capacity);

// effect.c

// The text of an effect file, for the caller to free. `texture` may be null.
char *design_write_effect(const design *self, const char *texture);

// Leaves only letters, digits and +-. so that nothing can end or upset a value in an effect file.
void make_plain(char *name);
