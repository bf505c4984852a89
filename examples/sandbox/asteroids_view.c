#include "sandbox/views.h"

#define SUIT_COLOR 0xe8ecf2u
#define SUIT_SHADE 0x9aa6b8u
#define TRIM_COLOR 0xff9a40u
#define SIGHT_TICKS 360 // of a missile's path that are shown ahead

static const key_help help[] = {
    {"A  D", "Walk"}, {"W, Space", "Jump"}, {"Pointer", "Aim"}, {"Left button", "Fire"}, {"R", "Reset"},
};

// The walker's own frame has y down, and is flipped so that +x is the way that it aims.
typedef struct figure {
  brs_pose pose;
  double facing;
} figure;

static brs_vec2 joint(figure self, double x, double y) {
  return pose_point(self.pose, vec(self.facing * x, y));
}

static void draw_leg(canvas *on, figure self, const walker *source, double phase, uint32_t color) {
  bool is_standing = source->ground >= 0;
  double pace = is_standing ? fmin(vec_length(self.pose.velocity) / 60, 1) : 0;
  double stance = 3.5 * cos(phase);
  phase += self.facing * source->stride / 9;
  brs_vec2 foot =
      vec(mix(stance, 8 * sin(phase), pace), WALKER_RADIUS - (is_standing ? 2.5 + 4 * pace * fmax(cos(phase), 0) : 6));
  brs_vec2 knee = joint(self, foot.x / 2 + (is_standing ? 2 : 5), (4 + foot.y) / 2);
  draw_line(on, joint(self, 0, 4), knee, 6, paint(color, 1));
  draw_line(on, knee, joint(self, foot.x, foot.y), 5, paint(color, 1));
  draw_line(on, joint(self, foot.x, foot.y), joint(self, foot.x + 4, foot.y), 5, paint(TRIM_COLOR, 1));
}

static void draw_walker(canvas *on, const walker *source) {
  figure self = {solid_pose(&source->solid), copysign(1, angle_between(source->up, source->orders.aim))};
  self.pose.angle = source->up + QUARTER_TURN;
  draw_leg(on, self, source, BRS_PI, SUIT_SHADE);
  draw_box(on, (quad){joint(self, -9, -4), {8, 16}, self.pose.angle}, 3, paint(TRIM_COLOR, 1));
  draw_leg(on, self, source, 0, SUIT_COLOR);
  draw_box(on, (quad){joint(self, 0, -2), {14, 19}, self.pose.angle}, 6, paint(SUIT_COLOR, 1));
  draw_disc(on, joint(self, 1, -17), 8.5, paint(SUIT_COLOR, 1));
  draw_box(on, (quad){joint(self, 4, -17), {10, 8}, self.pose.angle}, 4, paint(0x1c4470, 1));
  draw_disc(on, joint(self, 6, -18.5), 1.4, light(WHITE, 0.8));

  brs_pose launcher = {.position = self.pose.position, .angle = source->orders.aim};
  double recoil = 14 * fmax(source->reloading, 0);
  draw_box(on, box_on(launcher, vec(7 - recoil, 0), vec(30, 7)), 2, paint(0x46526a, 1));
  draw_box(on, box_on(launcher, vec(20 - recoil, 0), vec(5, 9)), 1, paint(TRIM_COLOR, 1));
}

static void draw_sight(canvas *on, const walker *owner) {
  brs_pose pose = missile_at_launch(owner);
  for (int i = 1; i < SIGHT_TICKS && brs_nearest_surface(pose.position, asteroid_field, ASTEROID_COUNT, 0) < 0; i++) {
    pose = missile_flown(pose);
    if (i % 8 == 0)
      draw_disc(on, pose.position, 1.8, paint(ACCENT_COLOR, 0.8 * (1 - (double)i / SIGHT_TICKS)));
  }
}

static void draw_scene(const asteroids *scene, studio *tools, const brs_camera *camera) {
  brs_render_prepare(tools->renderer, scene->arena.world, camera);
  draw_sky(tools->canvas, &tools->scenery, camera);
  draw_asteroids(tools->canvas, &tools->scenery, asteroid_field, ASTEROID_COUNT);
  studio_pass(tools, brs_draw_wreckage);
  studio_pass(tools, brs_draw_ships);
  draw_sight(tools->canvas, &scene->walker);
  draw_walker(tools->canvas, &scene->walker);
  for (int i = 0; i < MAX_MISSILES; i++)
    if (scene->missiles[i].fuel > 0)
      draw_missile(tools->canvas, scene->missiles[i].pose, 1, TRIM_COLOR);
  studio_pass(tools, brs_draw_effects);
}

void asteroids_frame(asteroids *scene, const input *now, studio *tools) {
  if (now->pressed[GLFW_KEY_R])
    asteroids_reset(scene);
  brs_camera camera = lens_camera(&scene->arena.lens, now->width, now->height);
  walker *player = &scene->walker;
  player->orders = (walker_orders){
      .walk = key_direction(now).x,
      .aim = heading_to(solid_pose(&player->solid).position, point_at(&camera, now->pointer)),
      .jump = key_direction(now).y < 0 || now->down[GLFW_KEY_SPACE],
      .fire = now->down[LEFT_BUTTON],
  };
  asteroids_advance(scene, llround(now->seconds * BRS_SECOND));

  draw_scene(scene, tools, &camera);
  brs_camera overlay = overlay_camera(now->width, now->height);
  canvas_look(tools->canvas, &overlay);
  draw_key_help(tools->canvas, help, COUNT(help));
  draw_text(tools->canvas, vec(overlay_width(&overlay) / 2, 34), CENTERED, 16, paint(DIM_TEXT_COLOR, 1),
            "Aim %.0f degrees. %d hits destroy the cruiser.", round(-player->orders.aim * 180 / BRS_PI) + 0.0,
            DERELICT_HITS);
}
