#include "gl/programs.h"

#include "base/embedded.h"

#include <string.h>

typedef struct recipe {
  const char *switches;
  const char *files[14]; // after common.glsl
  unsigned option;
} recipe;

#define ON(name) "#define " #name "\n"
#define PARTICLE                                                                                                       \
  "quads", "atlas", "birth", "motion", "collide", "particle", "particle_look", "book", "particle_quad", "clouds",      \
      "looks"
#define SPRITE(variant, switches)                                                                                      \
  [BRS_PROGRAM_SPRITES + (variant)] = {                                                                                \
      switches, {"quads", "atlas", "plating", "shards", "decks", "slabs", "damage", "relief", "sprite"}, 0}
#define SPRITES(variant, switches)                                                                                     \
  SPRITE(variant, switches), SPRITE((variant) + BRS_FOR_GLOW, switches ON(GLOWING)),                                   \
      SPRITE((variant) + BRS_FOR_FAR, switches ON(FAR)),                                                               \
      SPRITE((variant) + BRS_FOR_FAR + BRS_FOR_GLOW, switches ON(FAR) ON(GLOWING))

static const recipe recipes[BRS_PROGRAM_COUNT] = {
    [BRS_PROGRAM_PLAIN_GLOWS] = {ON(GLOWS), {PARTICLE}, 0},
    [BRS_PROGRAM_PLAIN_DOTS] = {ON(DOTS), {PARTICLE}, 0},
    [BRS_PROGRAM_PLAIN_PICTURES] = {ON(PICTURES), {PARTICLE}, 0},
    [BRS_PROGRAM_DOTS] = {ON(EVERY_FORCE) ON(DOTS), {PARTICLE}, 0},
    [BRS_PROGRAM_SMALL_VEILS] = {ON(EVERY_FORCE) ON(CLOUDS) ON(COARSE) ON(FAR), {PARTICLE}, 0},
    [BRS_PROGRAM_COARSE_CLOUDS] = {ON(EVERY_FORCE) ON(CLOUDS) ON(COARSE), {PARTICLE}, 0},
    [BRS_PROGRAM_CLOUDS] = {ON(EVERY_FORCE) ON(CLOUDS), {PARTICLE}, 0},
    [BRS_PROGRAM_ANY_PARTICLE] = {ON(EVERY_FORCE) ON(DOTS) ON(CLOUDS) ON(PICTURES), {PARTICLE}, 0},
    [BRS_PROGRAM_BOOKS] = {ON(EVERY_FORCE) ON(BOOKS), {PARTICLE}, 0},
    [BRS_PROGRAM_FAR_BOOKS] = {ON(EVERY_FORCE) ON(BOOKS) ON(FAR), {PARTICLE}, 0},
    [BRS_PROGRAM_POINT_PLAIN_GLOWS] = {ON(POINTS) ON(GLOWS), {PARTICLE}, 0},
    [BRS_PROGRAM_POINT_DOTS] = {ON(POINTS) ON(EVERY_FORCE) ON(DOTS), {PARTICLE}, 0},
    [BRS_PROGRAM_POINT_PICTURES] = {ON(POINTS) ON(EVERY_FORCE) ON(PICTURES), {PARTICLE}, 0},
    [BRS_PROGRAM_SHIMMER] = {ON(EVERY_FORCE) ON(SHIMMER), {PARTICLE}, BRS_OPTION_REFRACTION},
    [BRS_PROGRAM_SPLAT_PLAIN_GLOWS] = {ON(GLOWS), {PARTICLE, "splat"}, BRS_OPTION_COMPUTE},
    [BRS_PROGRAM_SPLAT_DOTS] = {ON(EVERY_FORCE) ON(DOTS), {PARTICLE, "splat"}, BRS_OPTION_COMPUTE},
    [BRS_PROGRAM_SPLAT_PICTURES] = {ON(EVERY_FORCE) ON(PICTURES), {PARTICLE, "splat"}, BRS_OPTION_COMPUTE},
    [BRS_PROGRAM_STROKES] = {"", {"quads", "atlas", "stroke"}, 0},
    [BRS_PROGRAM_SHIELDS] = {"", {"quads", "atlas", "shield"}, 0},
    SPRITES(0, ""),
    SPRITES(BRS_FOR_SHEETS, ON(SHEETS)),
    SPRITES(BRS_FOR_TEARS, ON(TORN)),
    SPRITES(BRS_FOR_DAMAGE, ON(TORN) ON(DAMAGED)),
    [BRS_PROGRAM_LIGHTS] = {"", {"quads", "light"}, 0},
    [BRS_PROGRAM_GLARES] = {"", {"quads", "glare"}, 0},
    [BRS_PROGRAM_RINGS] = {"", {"quads", "ring"}, 0},
    [BRS_PROGRAM_BENDING_RINGS] = {ON(BENDING), {"quads", "ring"}, BRS_OPTION_REFRACTION},
    [BRS_PROGRAM_CLEAR_SPLATS] = {ON(CLEAR), {"splat"}, BRS_OPTION_COMPUTE},
    [BRS_PROGRAM_RESOLVE_SPLATS] = {"", {"screen", "splat"}, BRS_OPTION_COMPUTE},
    [BRS_PROGRAM_SOFTEN] = {"", {"screen", "soften"}, 0},
    [BRS_PROGRAM_GATHER] = {ON(GATHER), {"screen", "bloom"}, BRS_OPTION_BLOOM},
    [BRS_PROGRAM_BLUR] = {"", {"screen", "bloom"}, BRS_OPTION_BLOOM},
    [BRS_PROGRAM_REFRACT] = {"", {"screen", "refract"}, BRS_OPTION_REFRACTION},
    [BRS_PROGRAM_OVERLAY] = {"", {"screen", "overlay"}, 0},
    [BRS_PROGRAM_MAGNIFY] = {ON(MAGNIFY), {"screen", "overlay"}, 0},
    [BRS_PROGRAM_COMPOSITE] = {"", {"screen", "composite"}, 0},
    [BRS_PROGRAM_LIMIT] = {"", {"screen", "limit"}, 0},
};

bool brs_is_compute_shader(brs_program program) {
  return recipes[program].option == BRS_OPTION_COMPUTE && program != BRS_PROGRAM_RESOLVE_SPLATS;
}

static const char *text_of(const char *stem) {
  const brs_embedded_file *file = brs_shader_files;
  while (strcmp(file->stem, stem) != 0)
    file++;
  return (const char *)file->data;
}

int brs_program_sources(brs_program program, GLenum stage, bool is_es, const char *header,
                        const char *texts[BRS_MAX_SOURCES]) {
  const recipe *made_of = &recipes[program];
  int count = 0;
  if (made_of->option == BRS_OPTION_COMPUTE)
    texts[count++] = is_es ? "#version 310 es\n" : "#version 430 core\n";
  else
    texts[count++] = is_es ? "#version 300 es\n" : "#version 330 core\n";
  texts[count++] = stage == GL_VERTEX_SHADER ? ON(VERTEX) : stage == GL_FRAGMENT_SHADER ? ON(FRAGMENT) : ON(COMPUTE);
  texts[count++] = made_of->switches;
  texts[count++] = header;
  texts[count++] = text_of("common");
  for (const char *const *file = made_of->files; *file; file++)
    texts[count++] = text_of(*file);
  return count;
}

void brs_drop_option(brs_programs *programs, unsigned option, const brs_context *context, const char *cause) {
  const char *loss = option == BRS_OPTION_COMPUTE      ? "small particles are drawn without compute shaders"
                     : option == BRS_OPTION_REFRACTION ? "there is no refraction"
                                                       : "there is no bloom";
  if (programs->options & option)
    brs_log(context, BRS_WARNING, "", 0, "%s, since the driver refused it: %s", loss, cause);
  programs->options &= ~option;
}

// The second is 0 for a compute shader.
typedef struct stages {
  GLuint shaders[2];
} stages;

static stages link(const brs_driver *driver, GLuint name, brs_program program, const char *header) {
  const brs_gl *gl = &driver->gl;
  const GLenum kinds[] = {brs_is_compute_shader(program) ? GL_COMPUTE_SHADER : GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
  stages made = {{0}};
  for (int i = 0; i < (brs_is_compute_shader(program) ? 1 : 2); i++) {
    const char *texts[BRS_MAX_SOURCES];
    int count = brs_program_sources(program, kinds[i], !brs_has(driver, BRS_HAS_DESKTOP), header, texts);
    made.shaders[i] = gl->CreateShader(kinds[i]);
    gl->ShaderSource(made.shaders[i], count, texts, NULL);
    gl->CompileShader(made.shaders[i]);
    gl->AttachShader(name, made.shaders[i]);
  }
  gl->LinkProgram(name);
  return made;
}

// Lets go of the shaders, but only once their logs are read, as WebGL demands.
static bool finish(const brs_gl *gl, GLuint name, stages made, char *cause, int capacity) {
  GLint is_linked = 0;
  gl->GetProgramiv(name, GL_LINK_STATUS, &is_linked);
  for (int i = 0; i < BRS_COUNT(made.shaders) && made.shaders[i]; i++) {
    if (!is_linked && !*cause)
      gl->GetShaderInfoLog(made.shaders[i], capacity, NULL, cause);
    gl->DeleteShader(made.shaders[i]);
  }
  if (!is_linked && !*cause)
    gl->GetProgramInfoLog(name, capacity, NULL, cause);
  return is_linked;
}

void brs_use_program(const brs_gl *gl, brs_programs *programs, brs_program program) {
  GLuint name = programs->names[program];
  gl->UseProgram(name);
  if (programs->used & brs_one_program(program))
    return;
  programs->used |= brs_one_program(program);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++)
    gl->Uniform1i(gl->GetUniformLocation(name, brs_units[unit].sampler), (GLint)unit);
  programs->uniforms[program] = gl->GetUniformLocation(name, "u_pass");
}

static bool is_missing(const brs_programs *programs, brs_program_set wanted, brs_program program) {
  return (wanted & brs_one_program(program)) && !programs->names[program] &&
         !(recipes[program].option & ~programs->options);
}

// All are linked before any is asked about, so that a driver may work on them side by side.
bool brs_build_programs(const brs_driver *driver, brs_programs *programs, brs_program_set wanted, int side,
                        const brs_context *context) {
  const brs_gl *gl = &driver->gl;
  char header[BRS_GLSL_HEADER_SIZE];
  stages made[BRS_PROGRAM_COUNT] = {0};
  *header = 0;
  for (brs_program program = 0; program < BRS_PROGRAM_COUNT; program++)
    if (is_missing(programs, wanted, program)) {
      if (!*header)
        brs_write_glsl_header(header, side);
      programs->names[program] = gl->CreateProgram();
      made[program] = link(driver, programs->names[program], program, header);
    }

  for (brs_program program = 0; program < BRS_PROGRAM_COUNT; program++) {
    char cause[400] = "";
    if (!made[program].shaders[0])
      continue;
    if (finish(gl, programs->names[program], made[program], cause, sizeof cause))
      continue;
    if (recipes[program].option) {
      brs_drop_option(programs, recipes[program].option, context, cause);
    } else {
      if (!(programs->refused & wanted))
        brs_refuse(context, "the driver refused shader program %d: %s", (int)program, cause);
      programs->refused |= brs_one_program(program);
    }
  }
  return !(programs->refused & wanted);
}
