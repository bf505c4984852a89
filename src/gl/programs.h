// The shader programs: which files and switches make each one.
#pragma once

#include "gl/driver.h"
#include "scene/passes.h"

// What a renderer can do without, if the driver refuses it.
enum { BRS_OPTION_COMPUTE = 1, BRS_OPTION_REFRACTION = 2, BRS_OPTION_BLOOM = 4 };

typedef struct brs_programs {
  GLuint names[BRS_PROGRAM_COUNT];
  GLint uniforms[BRS_PROGRAM_COUNT]; // where u_pass is, once it has been used
  brs_program_set used, refused;
  unsigned options; // those that work
} brs_programs;

bool brs_is_compute_shader(brs_program program);

#define BRS_MAX_SOURCES 20

// The texts that make up one stage of a program, in order. `header` is brs_write_glsl_header's. Returns how many.
int brs_program_sources(brs_program program, GLenum stage, bool is_es, const char *header,
                        const char *texts[BRS_MAX_SOURCES]);

// Builds those that it has not yet, and drops each option that the driver refuses. False if it refuses any other, which
// is logged the first time. `side` is for the header.
bool brs_build_programs(const brs_driver *driver, brs_programs *programs, brs_program_set wanted, int side,
                        const brs_context *context);
void brs_use_program(const brs_gl *gl, brs_programs *programs, brs_program program);

// Turns an option off, and says so if it was on.
void brs_drop_option(brs_programs *programs, unsigned option, const brs_context *context, const char *cause);
