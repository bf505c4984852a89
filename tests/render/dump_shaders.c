// Writes each stage of each program as a file, named as in 7.vert: dump_shaders gl|gles FOLDER
#include "gl/programs.h"

#include <stdio.h>
#include <string.h>

static bool write_stage(const char *folder, brs_program program, GLenum stage, bool is_es) {
  char header[BRS_GLSL_HEADER_SIZE], path[4096];
  const char *texts[BRS_MAX_SOURCES];
  brs_write_glsl_header(header, 2048);
  int count = brs_program_sources(program, stage, is_es, header, texts);
  snprintf(path, sizeof path, "%s/%d.%s", folder, (int)program,
           stage == GL_VERTEX_SHADER     ? "vert"
           : stage == GL_FRAGMENT_SHADER ? "frag"
                                         : "comp");
  FILE *file = fopen(path, "w");
  for (int i = 0; i < count && file; i++)
    fputs(texts[i], file);
  return file && fclose(file) == 0;
}

int main(int argc, char **argv) {
  bool is_written = argc == 3, is_es = is_written && strcmp(argv[1], "gles") == 0;
  for (brs_program program = 0; program < BRS_PROGRAM_COUNT && is_written; program++) {
    is_written = brs_is_compute_shader(program) ? write_stage(argv[2], program, GL_COMPUTE_SHADER, is_es)
                                                : write_stage(argv[2], program, GL_VERTEX_SHADER, is_es) &&
                                                      write_stage(argv[2], program, GL_FRAGMENT_SHADER, is_es);
  }
  return !is_written;
}
