#include "battle/controls.h"

#define MOST_SLOWING 4
#define PAN_SPEED 800.0 // overlay units a second
#define WHEEL_STEP 1.2
#define LEAST_ZOOM 0.18
#define MOST_ZOOM 4.0
#define CRUISE_THRUST 0.45
#define BOOST_THRUST 1.9

static const key_help watching_help[] = {
    {"F", "Fly the ship nearest the pointer"},
    {"Drag, W A S D", "Pan"},
    {"Wheel", "Zoom"},
    {"C", "Follow the action"},
    {"Q  E", "Slower, faster"},
    {"P", "Pause"},
    {"H", "Hide this"},
};

static const key_help flying_help[] = {
    {"Pointer", "Steer and aim"}, {"W  S", "Full ahead, stop"},      {"A  D", "Slide"},
    {"Shift", "Boost"},           {"Left button, Space", "Guns"},    {"Right button, R", "Missiles"},
    {"Q  E", "Slower, faster"},   {"F", "Leave the ship and watch"}, {"H", "Hide this"},
};

static double zoomed(double zoom, const input *now) {
  return clamp(zoom * pow(WHEEL_STEP, now->wheel), LEAST_ZOOM, MOST_ZOOM);
}

static void board_nearest_ship(battle *scene, brs_vec2 point) {
  static const double zooms[RANKS] = {[FIGHTER] = 1.05, [FRIGATE] = 0.75, [CRUISER] = 0.55};
  const ship *ships = scene->game.ships;
  double least = INFINITY;
  for (int i = 0; i < SHIP_COUNT; i++) {
    double distance = vec_distance(point, ships[i].pose.position) - radius_of(&ships[i]);
    if (ships[i].alive && distance < least) {
      least = distance;
      scene->game.player = i;
      scene->director.zoom = zooms[ships[i].rank];
    }
  }
}

static void fly(battle *scene, const input *now, brs_vec2 pointer) {
  ship *self = &scene->game.ships[scene->game.player];
  brs_vec2 keys = key_direction(now);
  double ahead = keys.y < 0 ? 1 : keys.y > 0 ? 0 : CRUISE_THRUST;
  self->orders = (orders){
      .heading = heading_to(self->pose.position, pointer),
      .thrust = {now->down[GLFW_KEY_LEFT_SHIFT] || now->down[GLFW_KEY_RIGHT_SHIFT] ? BOOST_THRUST : ahead, keys.x},
      .aim = pointer,
      .guns = now->down[LEFT_BUTTON] || now->down[GLFW_KEY_SPACE],
      .missiles = now->down[RIGHT_BUTTON] || now->down[GLFW_KEY_R],
  };
  scene->director.zoom = zoomed(scene->director.zoom, now);
}

static void watch(battle *scene, const input *now, const brs_camera *camera, brs_vec2 pointer) {
  lens *view = &scene->lens;
  brs_vec2 pan = vec_scale(key_direction(now), PAN_SPEED * now->seconds / view->zoom);
  pan = vec_mul_add(pan, now->drag, -1 / camera->zoom);
  if (now->pressed[GLFW_KEY_C])
    scene->director.is_off = false;
  if (vec_length(pan) > 0)
    scene->director.is_off = true;
  view->center = vec_add(view->center, pan);
  if (now->wheel != 0) { // what is under the pointer stays there
    double zoom = zoomed(view->zoom, now);
    if (scene->director.is_off)
      view->center = vec_mix(pointer, view->center, view->zoom / zoom);
    view->zoom = scene->director.zoom = zoom;
  }
}

void controls_read(controls *self, battle *scene, const input *now) {
  self->slowing = (int)clamp(self->slowing + now->pressed[GLFW_KEY_Q] - now->pressed[GLFW_KEY_E], 0, MOST_SLOWING);
  self->is_paused ^= now->pressed[GLFW_KEY_P] % 2;
  self->hides_help ^= now->pressed[GLFW_KEY_H] % 2;

  brs_camera camera = lens_camera(&scene->lens, now->width, now->height);
  brs_vec2 pointer = point_at(&camera, now->pointer);
  if (now->pressed[GLFW_KEY_F] && scene->game.player == NOBODY)
    board_nearest_ship(scene, pointer);
  else if (now->pressed[GLFW_KEY_F])
    scene->game.player = NOBODY;

  if (scene->game.player == NOBODY)
    watch(scene, now, &camera, pointer);
  else
    fly(scene, now, pointer);
}

double controls_time_rate(const controls *self) {
  return self->is_paused ? 0 : 1.0 / (1 << self->slowing);
}

void controls_draw_help(const controls *self, const battle *scene, canvas *on) {
  if (self->hides_help)
    draw_key_help(on, &(key_help){"H", "Keys"}, 1);
  else if (scene->game.player == NOBODY)
    draw_key_help(on, watching_help, COUNT(watching_help));
  else
    draw_key_help(on, flying_help, COUNT(flying_help));
}
