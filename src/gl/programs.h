// The shader programs: which files and switches make each one.
#pragma once

#include "gl/driver.h"
#include "scene/passes.h"

// What a renderer can do without, if the driver refuses it.
enum { BRS_OPTION_COMPUTE = 1, BRS_OPTION_REFRACTION = 2, BRS_OPTION_BLOOM = 4 };

typedef struct brs_programs {
  GLuint names[BRS_PROGRAM_COUNT];
  GLint uniforms[BRS_PROGRAM_COUNT]; // where u_pass is
  unsigned options;                  // those that work
} brs_programs;

// The option that it belongs to, or 0.
unsigned brs_option_of(brs_program program);
bool brs_is_compute_shader(brs_program program);

#define BRS_MAX_SOURCES 20

// The texts that make up one stage of a program, in order. `header` is brs_write_glsl_header's. Returns how many.
int brs_program_sources(brs_program program, GLenum stage, bool is_es, const char *header,
                        const char *texts[BRS_MAX_SOURCES]);

// Leaves out the options that the context cannot run, and warns once for each that it refuses. `side` is for the
// header.
bool brs_build_programs(const brs_driver *driver, brs_programs *programs, int side, const brs_context *context);

// Turns an option off, and says so if it was on.
void brs_drop_option(brs_programs *programs, unsigned option, const brs_context *context, const char *cause);
