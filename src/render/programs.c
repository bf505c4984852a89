#include "render/programs.h"

#include "base/embedded.h"

#include <string.h>

typedef struct recipe {
  const char *switches;
  const char *files[8]; // after common.glsl
} recipe;

#define ON(name) "#define " #name "\n"
#define PARTICLE "records", "atlas", "motion", "particle", "clouds", "looks"
#define SPRITE "records", "atlas", "sprite"

static const recipe recipes[BRS_PROGRAM_COUNT] = {
    [BRS_PROGRAM_PLAIN_GLOWS] = {ON(GLOWS), {PARTICLE}},
    [BRS_PROGRAM_PLAIN_DOTS] = {ON(DOTS), {PARTICLE}},
    [BRS_PROGRAM_PLAIN_PICTURES] = {ON(PICTURES), {PARTICLE}},
    [BRS_PROGRAM_DOTS] = {ON(EVERY_FORCE) ON(DOTS), {PARTICLE}},
    [BRS_PROGRAM_COARSE_CLOUDS] = {ON(EVERY_FORCE) ON(CLOUDS) ON(COARSE), {PARTICLE}},
    [BRS_PROGRAM_CLOUDS] = {ON(EVERY_FORCE) ON(CLOUDS), {PARTICLE}},
    [BRS_PROGRAM_ANY_PARTICLE] = {ON(EVERY_FORCE) ON(DOTS) ON(CLOUDS) ON(PICTURES), {PARTICLE}},
    [BRS_PROGRAM_SHIMMER] = {ON(EVERY_FORCE) ON(SHIMMER), {PARTICLE}},
    [BRS_PROGRAM_SPRITES] = {"", {SPRITE}},
    [BRS_PROGRAM_GLOWING_SPRITES] = {ON(GLOWING), {SPRITE}},
    [BRS_PROGRAM_SHARDS_IN_FRONT] = {ON(GLOWING) ON(IN_FRONT), {SPRITE}},
    [BRS_PROGRAM_LIGHTS] = {"", {"records", "light"}},
    [BRS_PROGRAM_GLARES] = {"", {"records", "glare"}},
    [BRS_PROGRAM_RINGS] = {"", {"records", "ring"}},
    [BRS_PROGRAM_BENDING_RINGS] = {ON(BENDING), {"records", "ring"}},
    [BRS_PROGRAM_GATHER] = {ON(GATHER), {"screen", "bloom"}},
    [BRS_PROGRAM_BLUR] = {"", {"screen", "bloom"}},
    [BRS_PROGRAM_REFRACT] = {"", {"screen", "refract"}},
    [BRS_PROGRAM_LAY] = {"", {"screen", "lay"}},
    [BRS_PROGRAM_COMPOSITE] = {"", {"screen", "composite"}},
    [BRS_PROGRAM_LIMIT] = {"", {"screen", "limit"}},
    [BRS_PROGRAM_RESOLVE_SPLATS] = {"", {"screen", "splat"}},
    [BRS_PROGRAM_SPLAT_PLAIN_GLOWS] = {ON(GLOWS), {PARTICLE, "splat"}},
    [BRS_PROGRAM_SPLAT_DOTS] = {ON(EVERY_FORCE) ON(DOTS), {PARTICLE, "splat"}},
    [BRS_PROGRAM_SPLAT_PICTURES] = {ON(EVERY_FORCE) ON(PICTURES), {PARTICLE, "splat"}},
};

static const char *const sampler_names[BRS_UNIT_COUNT] = {
    [BRS_UNIT_SOURCE] = "u_source",       [BRS_UNIT_SECOND_SOURCE] = "u_second_source",
    [BRS_UNIT_LIGHT_MAP] = "u_light_map", [BRS_UNIT_FRAME] = "u_frame",
    [BRS_UNIT_CATALOG] = "u_catalog",     [BRS_UNIT_CURVES] = "u_curves",
    [BRS_UNIT_NOISE] = "u_noise",         [BRS_UNIT_ATLAS] = "u_atlas",
};

static const char *text_of(const char *stem) {
  const brs_embedded_file *file = brs_shader_files;
  while (strcmp(file->stem, stem) != 0)
    file++;
  return (const char *)file->data;
}

int brs_program_sources(brs_program_id id, GLenum stage, bool is_es, const char *texts[BRS_MAX_SOURCES]) {
  int count = 0;
  texts[count++] = brs_needs_compute(id) ? "#version 430 core\n" : is_es ? "#version 300 es\n" : "#version 330 core\n";
  texts[count++] = stage == GL_VERTEX_SHADER ? ON(VERTEX) : stage == GL_FRAGMENT_SHADER ? ON(FRAGMENT) : ON(COMPUTE);
  texts[count++] = recipes[id].switches;
  texts[count++] = text_of("common");
  for (const char *const *file = recipes[id].files; *file; file++)
    texts[count++] = text_of(*file);
  return count;
}

static void attach(const brs_gl *gl, GLuint program, brs_program_id id, GLenum stage) {
  const char *texts[BRS_MAX_SOURCES];
  GLuint shader = gl->CreateShader(stage);
  gl->ShaderSource(shader, brs_program_sources(id, stage, brs_gl_is_es(gl), texts), texts, NULL);
  gl->CompileShader(shader);
  gl->AttachShader(program, shader);
  gl->DeleteShader(shader); // it goes when the program does
}

static bool check(const brs_gl *gl, GLuint program, brs_program_id id, const brs_context *context) {
  GLint is_linked = 0;
  gl->GetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked)
    return true;
  char cause[400] = "";
  GLuint shaders[2];
  GLsizei count = 0;
  gl->GetAttachedShaders(program, BRS_COUNT(shaders), &count, shaders);
  for (int i = 0; i < count && !*cause; i++)
    gl->GetShaderInfoLog(shaders[i], sizeof cause, NULL, cause);
  if (!*cause)
    gl->GetProgramInfoLog(program, sizeof cause, NULL, cause);
  return brs_refuse(context, "the driver refused shader program %d: %s", (int)id, cause);
}

static brs_program look_into(const brs_gl *gl, GLuint name) {
  gl->UseProgram(name);
  for (brs_unit unit = 0; unit < BRS_UNIT_COUNT; unit++)
    gl->Uniform1i(gl->GetUniformLocation(name, sampler_names[unit]), (GLint)unit);
  return (brs_program){
      .name = name,
      .to_clip = gl->GetUniformLocation(name, "u_to_clip"),
      .pixel = gl->GetUniformLocation(name, "u_pixel"),
      .world_turn = gl->GetUniformLocation(name, "u_world_turn"),
      .batch = gl->GetUniformLocation(name, "u_batch"),
      .blur = gl->GetUniformLocation(name, "u_blur"),
      .gain = gl->GetUniformLocation(name, "u_gain"),
      .limit = gl->GetUniformLocation(name, "u_limit"),
      .pixels = gl->GetUniformLocation(name, "u_pixels"),
      .tone = gl->GetUniformLocation(name, "u_tone"),
      .decode = gl->GetUniformLocation(name, "u_decode"),
      .encode = gl->GetUniformLocation(name, "u_encode"),
      .scene = gl->GetUniformLocation(name, "u_scene"),
  };
}

// All are linked before any is asked about, so that a driver may work on them side by side.
bool brs_build_programs(const brs_gl *gl, brs_program programs[BRS_PROGRAM_COUNT], const brs_context *context) {
  brs_program_id end = brs_gl_can_compute(gl) ? BRS_PROGRAM_COUNT : BRS_PROGRAM_RESOLVE_SPLATS;
  for (brs_program_id id = 0; id < end; id++) {
    programs[id].name = gl->CreateProgram();
    attach(gl, programs[id].name, id, brs_is_compute_shader(id) ? GL_COMPUTE_SHADER : GL_VERTEX_SHADER);
    if (!brs_is_compute_shader(id))
      attach(gl, programs[id].name, id, GL_FRAGMENT_SHADER);
    gl->LinkProgram(programs[id].name);
  }
  for (brs_program_id id = 0; id < end; id++) {
    if (!check(gl, programs[id].name, id, context))
      return false;
    programs[id] = look_into(gl, programs[id].name);
  }
  return true;
}
