#include "kit/canvas.h"

#include <stdlib.h>

#include "common/report.h"
#include "kit/lens.h"
#include "kit/vec.h"

#define MAX_QUADS 4096

// Five attributes of four floats. Lengths are pixels.
typedef struct record {
  float x, y, half_width, half_height;
  float cos, sin, margin, is_picture;
  float detail[4]; // a shape's corner, stroke and glow; a picture's two corners in its texture
  ink tail, head;
} record;

struct canvas {
  GLuint program, vertex_array, buffer;
  GLuint texture; // of the pictures that are waiting
  font font;
  brs_camera camera;
  int count;
  record waiting[MAX_QUADS];
};

static const char vertex_shader[] = //
    "#version 330 core\n"
    "layout(location = 0) in vec4 box;\n"
    "layout(location = 1) in vec4 setting;\n"
    "layout(location = 2) in vec4 detail;\n"
    "layout(location = 3) in vec4 tail;\n"
    "layout(location = 4) in vec4 head;\n"
    "uniform vec2 viewport;\n"
    "out vec2 local;\n"
    "out vec4 ink;\n"
    "flat out vec3 half_size_and_kind;\n"
    "flat out vec4 details;\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  local = (2.0 * corner - 1.0) * (box.zw + setting.z);\n"
    "  ink = mix(tail, head, corner.x);\n"
    "  half_size_and_kind = vec3(box.zw, setting.w);\n"
    "  details = detail;\n"
    "  vec2 pixel = box.xy + mat2(setting.xy, -setting.y, setting.x) * local;\n"
    "  gl_Position = vec4((2.0 * pixel / viewport - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] = //
    "#version 330 core\n"
    "in vec2 local;\n"
    "in vec4 ink;\n"
    "flat in vec3 half_size_and_kind;\n"
    "flat in vec4 details;\n"
    "uniform sampler2D picture;\n"
    "out vec4 color;\n"
    "const float SHARPEN = -0.6;\n"
    "float coverage(vec2 half_size, float corner, float stroke, float glow) {\n"
    "  vec2 past = abs(local) - half_size + corner;\n"
    "  float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - corner;\n"
    "  if (stroke > 0.0) outside = abs(outside) - stroke / 2.0;\n"
    "  if (glow > 0.0) return pow(clamp(1.0 - outside / glow, 0.0, 1.0), 3.0);\n"
    "  return clamp(0.5 - outside, 0.0, 1.0);\n"
    "}\n"
    "void main() {\n"
    "  vec2 half_size = half_size_and_kind.xy;\n"
    "  if (half_size_and_kind.z > 0.0)\n"
    "    color = ink * texture(picture, mix(details.xy, details.zw, 0.5 + 0.5 * local / half_size), SHARPEN);\n"
    "  else\n"
    "    color = ink * coverage(half_size, details.x, details.y, details.z);\n"
    "}\n";

// ---- Setting up

static void attach_shader(GLuint program, GLenum stage, const char *source) {
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

static bool link_program(canvas *self, brs_logger logger) {
  self->program = glCreateProgram();
  attach_shader(self->program, GL_VERTEX_SHADER, vertex_shader);
  attach_shader(self->program, GL_FRAGMENT_SHADER, fragment_shader);
  glLinkProgram(self->program);
  GLint linked;
  char complaint[512] = "";
  glGetProgramiv(self->program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(self->program, sizeof complaint, NULL, complaint);
  return linked || report_error(logger, "", "the game's shaders do not link: %s", complaint);
}

// All of this is set once, and never again: Brisance leaves OpenGL's state as it finds it.
static void set_state(canvas *self) {
  const size_t attribute_size = 4 * sizeof(float);
  glUseProgram(self->program);
  glGenVertexArrays(1, &self->vertex_array);
  glBindVertexArray(self->vertex_array);
  glGenBuffers(1, &self->buffer);
  glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
  for (GLuint i = 0; i < sizeof(record) / attribute_size; i++) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
    glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(record), (const void *)(i * attribute_size));
    glVertexAttribDivisor(i, 1);
    glEnableVertexAttribArray(i);
  }
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

canvas *canvas_create(brs_logger logger) {
  canvas *self = calloc(1, sizeof *self);
  if (!self || !link_program(self, logger) || !font_load(&self->font, logger)) {
    canvas_destroy(self);
    return NULL;
  }
  set_state(self);
  return self;
}

void canvas_destroy(canvas *self) {
  if (!self)
    return;
  glDeleteTextures(1, &self->font.texture);
  glDeleteBuffers(1, &self->buffer);
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteProgram(self->program);
  free(self);
}

const font *canvas_font(const canvas *self) {
  return &self->font;
}

// ---- Drawing

void canvas_flush(canvas *self) {
  brs_rect viewport = self->camera.viewport;
  if (self->count == 0)
    return;
  glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
  glUniform2f(glGetUniformLocation(self->program, "viewport"), (float)viewport.width, (float)viewport.height);
  glBindTexture(GL_TEXTURE_2D, self->texture);
  glBufferData(GL_ARRAY_BUFFER, self->count * (GLsizeiptr)sizeof(record), self->waiting, GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, self->count);
  self->count = 0;
}

void canvas_look(canvas *self, const brs_camera *camera) {
  canvas_flush(self);
  self->camera = *camera;
}

double canvas_pixel(const canvas *self) {
  return 1 / self->camera.zoom;
}

bool canvas_sees(const canvas *self, brs_vec2 center, double radius) {
  brs_vec2 screen = vec(self->camera.viewport.width, self->camera.viewport.height);
  return vec_within(center, self->camera.center, radius + vec_length(screen) / 2 / self->camera.zoom);
}

static float pixels(const canvas *self, double length) {
  return (float)(length * self->camera.zoom);
}

static record *add_record(canvas *self, quad place, ink tail, ink head) {
  if (self->count == MAX_QUADS)
    canvas_flush(self);
  brs_vec2 center = pixel_of(&self->camera, place.center), turn = brs_launch(place.angle - self->camera.angle, 1);
  record *added = &self->waiting[self->count++];
  *added = (record){.x = (float)center.x,
                    .y = (float)center.y,
                    .half_width = pixels(self, place.size.x / 2),
                    .half_height = pixels(self, place.size.y / 2),
                    .cos = (float)turn.x,
                    .sin = (float)turn.y,
                    .tail = tail,
                    .head = head};
  return added;
}

void canvas_shape(canvas *self, shape form, ink tail, ink head) {
  record *added = add_record(self, form.box, tail, head);
  added->margin = pixels(self, form.stroke / 2 + form.glow) + 1;
  added->detail[0] = fminf(pixels(self, form.corner), fminf(added->half_width, added->half_height));
  added->detail[1] = pixels(self, form.stroke);
  added->detail[2] = pixels(self, form.glow);
}

void canvas_picture(canvas *self, GLuint texture, brs_box part, quad place, ink tint) {
  if (texture != self->texture)
    canvas_flush(self);
  self->texture = texture;
  record *added = add_record(self, place, tint, tint);
  added->is_picture = 1;
  added->detail[0] = (float)part.min.x;
  added->detail[1] = (float)part.min.y;
  added->detail[2] = (float)part.max.x;
  added->detail[3] = (float)part.max.y;
}
