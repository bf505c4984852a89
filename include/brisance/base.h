// The plain types that every part of Brisance shares.
//
// Times are microseconds in an int64_t. Lengths are the host's world units, and speeds are units a second. Angles are
// radians, and turn +x towards +y.
//
// Start a struct that describes something to be created from its brs_default_*() function, and one that is an action
// or a question from its brs_make_*(). One that the library only fills in starts as {.size = sizeof it}, if it has a
// size. The functions that set a size are inline, so that it is the size which your program was compiled with.
//
// A program built against one release runs on every later libbrisance.so.0. So a struct that has been released never
// gains a field, unless it carries its size or is opaque, and no enumerator changes its value. New abilities come as
// new functions. An enum gains values only at its end, so pass over any that you do not know.
#ifndef BRISANCE_BASE_H
#define BRISANCE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BRS_BUILDING_SHARED)
#define BRS_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BRS_VISIBLE __attribute__((visibility("default")))
#else
#define BRS_VISIBLE
#endif

#ifdef __cplusplus
#define BRS_API extern "C" BRS_VISIBLE
#else
#define BRS_API BRS_VISIBLE
#endif

#define BRS_VERSION_MAJOR 0
#define BRS_VERSION_MINOR 2
#define BRS_VERSION_PATCH 0

#define BRS_PI 3.14159265358979323846
#define BRS_MILLISECOND INT64_C(1000)
#define BRS_SECOND INT64_C(1000000)

typedef struct brs_vec2 {
  double x, y;
} brs_vec2;

typedef struct brs_box {
  brs_vec2 min, max;
} brs_box;

// A rectangle of pixels.
typedef struct brs_rect {
  int x, y, width, height;
} brs_rect;

// sRGB from 0 to 1, with straight alpha.
typedef struct brs_color {
  float r, g, b, a;
} brs_color;

// Where something is, and how it moves. At angle 0 a sprite appears as it was drawn.
typedef struct brs_pose {
  brs_vec2 position;
  double angle;
  brs_vec2 velocity;
  double spin; // radians a second
} brs_pose;

// Both null: malloc and free. `allocate` returns memory aligned as malloc's is, or null.
typedef struct brs_allocator {
  void *(*allocate)(void *user, size_t size);
  void (*release)(void *user, void *memory);
  void *user;
} brs_allocator;

typedef enum brs_severity { BRS_WARNING, BRS_ERROR } brs_severity;

// The strings last until the logger returns. They quote files as they are, so escape them before display.
typedef struct brs_diagnostic {
  brs_severity severity;
  const char *file; // "" when no file is at fault
  int line;         // from 1, or 0 for the file as a whole
  const char *text;
} brs_diagnostic;

// Every refusal and failure is explained here. The library itself never prints.
typedef struct brs_logger {
  void (*log)(void *user, const brs_diagnostic *diagnostic);
  void *user;
} brs_logger;

// The version of the library that is running, such as "0.2.0".
BRS_API const char *brs_version(void);

#endif
