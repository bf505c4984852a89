#include "host.h"

#include <math.h>
#include <stdio.h>

#include <GL/glcorearb.h>
#include <SDL.h>

// clang-format off
#define GL_FUNCTIONS(X) \
  X(ATTACHSHADER, AttachShader) X(BINDFRAMEBUFFER, BindFramebuffer) X(BINDTEXTURE, BindTexture) \
  X(BINDVERTEXARRAY, BindVertexArray) X(BLITFRAMEBUFFER, BlitFramebuffer) X(CLEAR, Clear) X(CLEARCOLOR, ClearColor) \
  X(COMPILESHADER, CompileShader) X(CREATEPROGRAM, CreateProgram) X(CREATESHADER, CreateShader) \
  X(DRAWARRAYS, DrawArrays) X(FRAMEBUFFERTEXTURE, FramebufferTexture) X(GENFRAMEBUFFERS, GenFramebuffers) \
  X(GENTEXTURES, GenTextures) X(GENVERTEXARRAYS, GenVertexArrays) X(GETUNIFORMLOCATION, GetUniformLocation) \
  X(LINKPROGRAM, LinkProgram) X(SHADERSOURCE, ShaderSource) X(TEXIMAGE2D, TexImage2D) X(TEXPARAMETERI, TexParameteri) \
  X(UNIFORM4F, Uniform4f) X(UNIFORMMATRIX3FV, UniformMatrix3fv) X(USEPROGRAM, UseProgram) X(VIEWPORT, Viewport)
// clang-format on

#define DECLARE(TYPE, name) PFNGL##TYPE##PROC name;
static struct { GL_FUNCTIONS(DECLARE) } gl;

static SDL_Window *window;
static SDL_GLContext context;
static GLuint program, framebuffer;

static const char vertex_shader[] = //
    "#version 330 core\n"
    "uniform mat3 view;\n"
    "uniform vec4 place;\n" // x, y, and the scale times the cosine and the sine of the angle
    "uniform vec4 part;\n"
    "out vec2 texel;\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  texel = part.xy + corner * part.zw;\n"
    "  vec2 local = (corner - 0.5) * part.zw * vec2(1.0, -1.0);\n"
    "  vec2 point = place.xy + mat2(place.zw, -place.w, place.z) * local;\n"
    "  gl_Position = vec4((view * vec3(point, 1.0)).xy, 0.0, 1.0);\n"
    "}\n";

static const char fragment_shader[] = //
    "#version 330 core\n"
    "uniform sampler2D atlas;\n"
    "in vec2 texel;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "  color = texelFetch(atlas, ivec2(texel), 0);\n"
    "  if (color.a == 0.0) discard;\n"
    "}\n";

static bool load_gl(void) {
#define LOAD(TYPE, name) &&(*(void **)&gl.name = SDL_GL_GetProcAddress("gl" #name))
  return true GL_FUNCTIONS(LOAD);
}

static void attach_shader(GLenum stage, const char *source) {
  GLuint shader = gl.CreateShader(stage);
  gl.ShaderSource(shader, 1, &source, NULL);
  gl.CompileShader(shader);
  gl.AttachShader(program, shader);
}

static GLuint make_texture(int width, int height, const uint8_t *rgba) {
  GLuint texture;
  gl.GenTextures(1, &texture);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  return texture;
}

// The program, the vertex array, the atlas and the viewport are bound here once, and trusted to stay.
static void set_state(const uint8_t *atlas) {
  program = gl.CreateProgram();
  attach_shader(GL_VERTEX_SHADER, vertex_shader);
  attach_shader(GL_FRAGMENT_SHADER, fragment_shader);
  gl.LinkProgram(program);
  gl.UseProgram(program);
  GLuint vertex_array;
  gl.GenVertexArrays(1, &vertex_array);
  gl.BindVertexArray(vertex_array);
  gl.GenFramebuffers(1, &framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, make_texture(SCREEN_WIDTH, SCREEN_HEIGHT, NULL), 0);
  make_texture(ATLAS_WIDTH, ATLAS_HEIGHT, atlas);
  gl.Viewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
  gl.ClearColor(0.03f, 0.04f, 0.1f, 1);
}

bool host_open(const uint8_t *atlas) {
  if (SDL_Init(SDL_INIT_VIDEO) == 0) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG); // or macOS refuses
    window =
        SDL_CreateWindow("Brisance in SDL: Space blows up a ship", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                         2 * SCREEN_WIDTH, 2 * SCREEN_HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI);
  }
  if (!window || !(context = SDL_GL_CreateContext(window)) || !load_gl()) {
    fprintf(stderr, "Cannot open an OpenGL 3.3 window: %s\n", SDL_GetError());
    host_close();
    return false;
  }
  SDL_GL_SetSwapInterval(1);
  set_state(atlas);
  return true;
}

void host_close(void) {
  SDL_GL_DeleteContext(context);
  SDL_DestroyWindow(window);
  SDL_Quit();
}

void host_begin(view seen) {
  double c = cos(seen.angle), s = sin(seen.angle);
  double across = 2 * seen.zoom / SCREEN_WIDTH, up = 2 * seen.zoom / SCREEN_HEIGHT;
  const float columns[3][3] = {
      {(float)(across * c), (float)(-up * s), 0},
      {(float)(across * s), (float)(up * c), 0},
      {(float)(-across * (c * seen.x + s * seen.y)), (float)(-up * (c * seen.y - s * seen.x)), 1}};
  gl.UniformMatrix3fv(gl.GetUniformLocation(program, "view"), 1, GL_FALSE, columns[0]);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl.Clear(GL_COLOR_BUFFER_BIT);
}

void host_draw(sprite art, double x, double y, double angle, double scale) {
  gl.Uniform4f(gl.GetUniformLocation(program, "place"), (float)x, (float)y, (float)(scale * cos(angle)),
               (float)(scale * sin(angle)));
  gl.Uniform4f(gl.GetUniformLocation(program, "part"), (float)art.x, (float)art.y, (float)art.width, (float)art.height);
  gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void host_present(void) {
  int width, height;
  SDL_GL_GetDrawableSize(window, &width, &height);
  gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  gl.BlitFramebuffer(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  SDL_GL_SwapWindow(window);
}
