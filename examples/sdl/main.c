// Brisance as a guest in an SDL2 game. The game draws its own living ships, and hands each over at its death.
// One dies every few seconds, or on Space. Escape quits, and so do as many seconds as the first argument says.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <SDL.h>
#include <brisance/brisance.h>

#include "host.h"

#define SHIPS 4
#define SCALE 2.0        // world units to a pixel of the atlas
#define DEATH_PERIOD 2.5 // seconds
#define ABSENCE 6.0      // from a death until the ship is back

typedef struct ship {
  sprite art;
  const brs_hull *hull;
  double back_at; // it is alive from this time on
} ship;

typedef struct game {
  ship ships[SHIPS];
  int next_victim;
  double time, next_death;
  brs_world *world;
  brs_renderer *renderer;
} game;

// ---- Brisance, told of the game's ways

static void print_diagnostic(void *user, const brs_diagnostic *diagnostic) {
  (void)user;
  SDL_Log("%s:%d: %s", diagnostic->file, diagnostic->line, diagnostic->text);
}

static brs_gl_function load_function(const char *name) {
  brs_gl_function function;
  *(void **)&function = SDL_GL_GetProcAddress(name);
  return function;
}

static const brs_hull *make_hull(brs_assets *assets, const char *name, const uint8_t *atlas, sprite art) {
  brs_hull_def def = brs_default_hull_def();
  def.name = name;
  def.text = "[config]\ninherit = generic\n[wreckage]\nfilter = nearest\n";
  def.sprite = (brs_pixels){atlas, ATLAS_WIDTH, ATLAS_HEIGHT, {art.x, art.y, art.width, art.height}};
  def.size = (brs_vec2){SCALE * art.width, SCALE * art.height};
  def.nose = BRS_NOSE_RIGHT;
  return brs_hull_create(assets, &def);
}

static brs_camera camera_of(view seen) {
  brs_camera camera = brs_default_camera(SCREEN_WIDTH, SCREEN_HEIGHT);
  camera.center = (brs_vec2){seen.x, seen.y};
  camera.angle = seen.angle;
  camera.zoom = seen.zoom;
  return camera;
}

// ---- The game

// The convoy flies round a circle.
static brs_pose pose_of(const game *self, int index) {
  const double radius = 100, spin = 0.2;
  double around = spin * self->time + 2 * BRS_PI * index / SHIPS, heading = around + BRS_PI / 2;
  return (brs_pose){brs_launch(around, radius), heading, brs_launch(heading, radius * spin), spin};
}

static void kill_next_ship(game *self) {
  int index = self->next_victim;
  if (self->ships[index].back_at > self->time)
    return;
  brs_death death = brs_make_death(self->world, self->ships[index].hull, pose_of(self, index));
  brs_death_play(self->world, &death);
  brs_world_fade_bodies(self->world, NULL, BRS_ALL_BODIES, 15 * BRS_SECOND, 2 * BRS_SECOND);
  self->ships[index].back_at = self->time + ABSENCE;
  self->next_victim = (index + 1) % SHIPS;
  self->next_death = self->time + DEATH_PERIOD;
}

static void draw(const game *self) {
  view seen = {30 * sin(0.3 * self->time), 0, 0.25 * sin(0.2 * self->time), 0.9};
  brs_camera camera = camera_of(seen);
  host_begin(seen);
  brs_render_prepare(self->renderer, self->world, &camera);
  for (int i = 0; i < 300; i++)
    host_draw(STAR_SPRITE, 400 * sin(i * i), 300 * sin(i * i * 0.37), 0, 1.2);
  brs_draw_wreckage(self->renderer);
  for (int i = 0; i < SHIPS; i++) {
    brs_pose pose = pose_of(self, i);
    double growth = fmin(4 * (self->time - self->ships[i].back_at), 1);
    if (growth > 0)
      host_draw(self->ships[i].art, pose.position.x, pose.position.y, pose.angle, SCALE * growth);
  }
  brs_draw_ships(self->renderer); // the dying ones
  brs_draw_effects(self->renderer);
  host_present();
}

static void play(game *self, double seconds) {
  uint64_t before_ms = SDL_GetTicks64();
  while (self->time < seconds) {
    uint64_t now_ms = SDL_GetTicks64();
    brs_world_advance(self->world, (int64_t)(now_ms - before_ms) * BRS_MILLISECOND);
    self->time += (double)(now_ms - before_ms) / 1000;
    before_ms = now_ms;
    for (SDL_Event event; SDL_PollEvent(&event);) {
      SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
      if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
        return;
      if (key == SDLK_SPACE)
        kill_next_ship(self);
    }
    if (self->time >= self->next_death)
      kill_next_ship(self);
    draw(self);
  }
}

static bool set_up(game *self, brs_assets *assets, const uint8_t *atlas) {
  const ship kinds[] = {{FREIGHTER_SPRITE, make_hull(assets, "freighter", atlas, FREIGHTER_SPRITE), -1},
                        {CORVETTE_SPRITE, make_hull(assets, "corvette", atlas, CORVETTE_SPRITE), -1}};
  for (int i = 0; i < SHIPS; i++)
    self->ships[i] = kinds[i % 2];
  brs_world_def world = brs_default_world_def();
  world.y_up = true;
  self->world = brs_world_create(assets, &world);
  brs_renderer_def renderer = brs_default_renderer_def(load_function);
  self->renderer = brs_renderer_create(assets, &renderer);
  return kinds[0].hull && kinds[1].hull && self->world && self->renderer;
}

int main(int argc, char **argv) {
  static uint8_t atlas[ATLAS_HEIGHT][ATLAS_WIDTH][4];
  atlas_paint(atlas);
  if (!host_open((const uint8_t *)atlas))
    return EXIT_FAILURE;
  brs_assets_def def = brs_default_assets_def();
  def.logger.log = print_diagnostic;
  brs_assets *assets = brs_assets_create(&def);
  game self = {0};
  bool is_ready = assets && set_up(&self, assets, (const uint8_t *)atlas);
  if (is_ready)
    play(&self, argc > 1 ? strtod(argv[1], NULL) : INFINITY);
  brs_renderer_destroy(self.renderer);
  brs_world_destroy(self.world);
  brs_assets_destroy(assets);
  host_close();
  return is_ready ? EXIT_SUCCESS : EXIT_FAILURE;
}
