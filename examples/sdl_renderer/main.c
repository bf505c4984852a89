// Brisance in a game that draws with SDL_Renderer, and makes no OpenGL call of its own. Click a ship to blow it up.
// Escape quits. Given a file's name, it saves the first explosion there as a BMP instead.
#include <math.h>
#include <stdlib.h>

#include <SDL.h>
#include <brisance/brisance.h>

#include "../sdl/atlas.h"

#define SCREEN_WIDTH 480 // of the texture that the game draws to
#define SCREEN_HEIGHT 270
#define SHIPS 5
#define SCALE 2   // screen pixels to one of the atlas
#define SPEED 24  // pixels a second
#define MARGIN 60 // off the screen, where ships come and go
#define BAR_HEIGHT 6

typedef struct ship {
  sprite art;
  const brs_hull *hull;
  brs_pose pose;
  bool is_dead;
} ship;

typedef struct game {
  SDL_Renderer *sdl;
  SDL_Texture *atlas, *screen;
  brs_world *world;
  brs_renderer *renderer;
  ship ships[SHIPS];
} game;

static void require(bool met, const char *what) {
  if (!met) {
    SDL_Log("This example needs %s. %s", what, SDL_GetError());
    exit(EXIT_FAILURE);
  }
}

static brs_gl_function load_function(const char *name) {
  brs_gl_function function;
  *(void **)&function = SDL_GL_GetProcAddress(name);
  return function;
}

static void open_screen(game *self, SDL_Window *window, const uint8_t *atlas) {
  // SDL might otherwise pick Direct3D or Metal. The variable SDL_RENDER_DRIVER overrides this.
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
  self->sdl = SDL_CreateRenderer(window, -1, SDL_RENDERER_TARGETTEXTURE | SDL_RENDERER_PRESENTVSYNC);
  SDL_RendererInfo info;
  require(self->sdl && SDL_GetRendererInfo(self->sdl, &info) == 0 && SDL_strstr(info.name, "opengl"),
          "one of SDL's OpenGL back ends");
  SDL_RenderSetLogicalSize(self->sdl, SCREEN_WIDTH, SCREEN_HEIGHT);
  self->screen =
      SDL_CreateTexture(self->sdl, SDL_PIXELFORMAT_ABGR8888, SDL_TEXTUREACCESS_TARGET, SCREEN_WIDTH, SCREEN_HEIGHT);
  self->atlas =
      SDL_CreateTexture(self->sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, ATLAS_WIDTH, ATLAS_HEIGHT);
  require(self->screen && self->atlas, "two textures");
  SDL_UpdateTexture(self->atlas, NULL, atlas, 4 * ATLAS_WIDTH);
  SDL_SetTextureBlendMode(self->atlas, SDL_BLENDMODE_BLEND);
}

static ship make_ship(brs_assets *assets, const uint8_t *atlas, sprite art) {
  brs_hull_def def = brs_default_hull_def();
  def.text = "[config]\ninherit = generic\n[wreckage]\nfilter = nearest\n";
  def.sprite = (brs_pixels){atlas, ATLAS_WIDTH, ATLAS_HEIGHT, {art.x, art.y, art.width, art.height}};
  def.size = (brs_vec2){SCALE * art.width, SCALE * art.height};
  def.nose = BRS_NOSE_RIGHT;
  return (ship){.art = art, .hull = brs_hull_create(assets, &def)};
}

static SDL_FRect rect_of(const ship *self) {
  float width = (float)(SCALE * self->art.width), height = (float)(SCALE * self->art.height);
  return (SDL_FRect){(float)self->pose.position.x - width / 2, (float)self->pose.position.y - height / 2, width,
                     height};
}

static void kill_ship(game *self, ship *victim) {
  brs_death death = brs_make_death(self->world, victim->hull, victim->pose);
  brs_death_play(self->world, &death);
  brs_world_fade_bodies(self->world, NULL, BRS_ALL_BODIES, 10 * BRS_SECOND, BRS_SECOND);
  victim->is_dead = true;
}

static void update(game *self, double seconds) {
  brs_world_advance_seconds(self->world, seconds);
  for (ship *each = self->ships; each < self->ships + SHIPS; each++) {
    each->pose.position.x += SPEED * seconds;
    if (each->pose.position.x > SCREEN_WIDTH + MARGIN) {
      each->pose.position.x = -MARGIN;
      each->is_dead = false;
    }
  }
}

static void draw(const game *self) {
  SDL_SetRenderTarget(self->sdl, self->screen);
  SDL_SetRenderDrawColor(self->sdl, 12, 16, 36, 255);
  SDL_RenderClear(self->sdl);
  SDL_SetRenderDrawColor(self->sdl, 150, 160, 200, 255);
  for (int i = 0; i < 120; i++)
    SDL_RenderDrawPoint(self->sdl, i * i * 37 % SCREEN_WIDTH, i * 101 % SCREEN_HEIGHT);

  brs_camera camera = brs_default_camera(SCREEN_WIDTH, SCREEN_HEIGHT);
  camera.center = (brs_vec2){SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}; // so the world's coordinates are SDL's
  camera.flip_y = true;                                                // for a texture, and not for the window
  SDL_RenderFlush(self->sdl);                                          // SDL batches its draws
  brs_render_prepare(self->renderer, self->world, &camera);
  brs_draw_wreckage(self->renderer);

  int living = 0;
  for (const ship *each = self->ships; each < self->ships + SHIPS; each++) {
    SDL_Rect art = {each->art.x, each->art.y, each->art.width, each->art.height};
    SDL_FRect place = rect_of(each);
    if (!each->is_dead)
      SDL_RenderCopyF(self->sdl, self->atlas, &art, &place);
    living += !each->is_dead;
  }
  SDL_RenderFlush(self->sdl);
  brs_draw_ships(self->renderer); // the dying ones
  brs_draw_effects(self->renderer);

  SDL_SetRenderDrawColor(self->sdl, 98, 188, 120, 255);
  SDL_RenderFillRect(self->sdl, &(SDL_Rect){0, SCREEN_HEIGHT - BAR_HEIGHT, SCREEN_WIDTH * living / SHIPS, BAR_HEIGHT});
}

static void present(const game *self) {
  SDL_SetRenderTarget(self->sdl, NULL);
  SDL_SetRenderDrawColor(self->sdl, 0, 0, 0, 255);
  SDL_RenderClear(self->sdl);
  SDL_RenderCopy(self->sdl, self->screen, NULL, NULL);
  SDL_RenderPresent(self->sdl);
}

static void shoot(game *self, float x, float y) {
  for (ship *each = self->ships; each < self->ships + SHIPS; each++) {
    SDL_FRect place = rect_of(each);
    if (!each->is_dead && SDL_PointInFRect(&(SDL_FPoint){x, y}, &place))
      kill_ship(self, each);
  }
}

static void play(game *self) {
  for (uint64_t before_ms = SDL_GetTicks64();;) {
    uint64_t now_ms = SDL_GetTicks64();
    update(self, (double)(now_ms - before_ms) / 1000);
    before_ms = now_ms;
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
        return;
      if (event.type == SDL_MOUSEBUTTONDOWN)
        shoot(self, (float)event.button.x, (float)event.button.y);
    }
    draw(self);
    present(self);
  }
}

static void save_picture(game *self, const char *path) {
  update(self, 0.4);
  draw(self);
  SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
  require(picture &&
              SDL_RenderReadPixels(self->sdl, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) == 0 &&
              SDL_SaveBMP(picture, path) == 0,
          "to write its picture");
  SDL_FreeSurface(picture);
}

int main(int argc, char **argv) {
  static uint8_t atlas[ATLAS_HEIGHT][ATLAS_WIDTH][4];
  atlas_paint(atlas);
  require(SDL_Init(SDL_INIT_VIDEO) == 0, "a display");
  SDL_Window *window = SDL_CreateWindow("Brisance with SDL_Renderer", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        2 * SCREEN_WIDTH, 2 * SCREEN_HEIGHT, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  require(window, "a window");
  game self = {0};
  open_screen(&self, window, (const uint8_t *)atlas);

  brs_assets *assets = brs_assets_create(NULL);
  const ship kinds[] = {make_ship(assets, (const uint8_t *)atlas, FREIGHTER_SPRITE),
                        make_ship(assets, (const uint8_t *)atlas, CORVETTE_SPRITE)};
  for (int i = 0; i < SHIPS; i++) {
    self.ships[i] = kinds[i % 2];
    self.ships[i].pose = (brs_pose){.position = {fmod(140 + 250 * i, 440), 80 + 35 * i}, .velocity = {SPEED, 0}};
  }
  self.world = brs_world_create(assets, NULL);
  brs_renderer_def def = brs_default_renderer_def(load_function);
  self.renderer = brs_renderer_create(assets, &def);
  require(kinds[0].hull && kinds[1].hull && self.world, "two hulls and a world");
  require(self.renderer, "OpenGL 3.3 or OpenGL ES 3.0");

  kill_ship(&self, &self.ships[0]);
  if (argc > 1)
    save_picture(&self, argv[1]);
  else
    play(&self);

  brs_renderer_destroy(self.renderer); // while SDL's context is still there
  brs_world_destroy(self.world);
  brs_assets_destroy(assets);
  SDL_DestroyRenderer(self.sdl);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return EXIT_SUCCESS;
}
