#include <stdio.h>

#include "sandbox/views.h"
#include "sandbox/widgets.h"

#define TOOLBAR_WIDTH 1150.0
#define TOOLBAR_HEIGHT 70.0
#define FORCE_STEP 10.0
#define CHARGE_COLOR 0xe8483au

static const uint32_t colors[MATERIALS] = {[WOOD] = 0xc08a4c, [ICE] = 0x9fdcf4, [STONE] = 0x9a948a, [STEEL] = 0x7489a6};

// ---- The scene

static void draw_stroke(canvas *on, brs_pose pose, brs_vec2 from, brs_vec2 to, double width, ink fill) {
  draw_line(on, pose_point(pose, from), pose_point(pose, to), width, fill);
}

static void draw_grain(canvas *on, brs_pose pose, brs_vec2 half) {
  brs_vec2 along = half.x >= half.y ? vec(half.x - 3, 0) : vec(0, half.y - 3);
  brs_vec2 across = half.x >= half.y ? vec(0, half.y / 3) : vec(half.x / 3, 0);
  for (int side = -1; side <= 1; side += 2)
    draw_stroke(on, pose, vec_mul_add(along, across, side), vec_mul_add(vec_scale(along, -1), across, side), 1,
                paint(0x40240c, 0.45));
  if (half.x != half.y)
    return;
  brs_vec2 corner = vec(half.x - 5, 5 - half.y); // a cube is a crate, with a brace and a frame
  draw_stroke(on, pose, corner, vec_scale(corner, -1), 7.5, paint(0x583414, 1));
  draw_stroke(on, pose, corner, vec_scale(corner, -1), 5.5, paint(0xd8a464, 1));
  draw_outline(on, box_on(pose, vec(0, 0), vec(2 * half.x - 7, 2 * half.y - 7)), 0, 5, paint(0xd8a464, 1));
}

static void draw_block(studio *tools, const block *self, int number) {
  canvas *on = tools->canvas;
  brs_pose pose = solid_pose(&self->solid);
  brs_vec2 half = vec_scale(self->size, 0.5);
  quad box = box_on(pose, vec(0, 0), self->size);
  draw_box(on, box, 2, paint(colors[self->material], self->material == ICE ? 0.6 : 1));
  if (self->material == WOOD) {
    draw_grain(on, pose, half);
  } else if (self->material == ICE) {
    draw_stroke(on, pose, vec(7 - half.x, 2), vec(2, 7 - half.y), 3, light(WHITE, 0.4));
    draw_stroke(on, pose, vec(7 - half.x, 11), vec(11, 7 - half.y), 1.2, light(WHITE, 0.3));
  } else if (self->material == STONE) { // cut from the sunny side of an asteroid
    brs_vec2 patch = vec_add(vec(0.3, 0.3), brs_launch(number, 0.05));
    canvas_picture(on, tools->scenery.asteroids[1], (brs_box){patch, vec_add(patch, vec(0.2, 0.2))}, box,
                   paint(WHITE, 0.85));
  } else {
    canvas_shape(on, (shape){.box = box, .corner = 2}, light(WHITE, 0.18), paint(BLACK, 0.25));
    for (int i = 0; i < 4; i++)
      draw_disc(on, pose_point(pose, vec((half.x - 7) * (i & 1 ? 1 : -1), (half.y - 7) * (i & 2 ? 1 : -1))), 2.2,
                paint(0x2c3648, 1));
  }
  box.size = vec_sub(box.size, vec(1, 1));
  draw_outline(on, box, 2, 1.3, self->material == ICE ? paint(0xe0f6ff, 0.9) : paint(BLACK, 0.6));
}

static void draw_charge(canvas *on, const tnt *scene) {
  brs_pose pose = solid_pose(&scene->charge);
  draw_ring(on, pose.position, scene->force, 1.2, paint(CHARGE_COLOR, 0.35)); // its reach
  for (int i = -1; i <= 1; i++) {
    quad stick = box_on(pose, vec(0, i * CHARGE_SIZE.y / 3), vec(CHARGE_SIZE.x, CHARGE_SIZE.y / 3));
    draw_box(on, stick, 3, paint(CHARGE_COLOR, 1));
    draw_outline(on, stick, 3, 1, paint(0x50100c, 1));
  }
  draw_box(on, box_on(pose, vec(0, 0), vec(15, CHARGE_SIZE.y + 1)), 1, paint(0x20242c, 1));
  draw_disc(on, pose.position, 2.5, paint(ACCENT_COLOR, 1));
  draw_glow(on, pose.position, 26, light(ACCENT_COLOR, 0.45 + 0.35 * sin(7 * scene->arena.lens.clock)));
}

static void draw_deck(canvas *on) {
  const double far = 4000, plate = 122;
  for (int side = -1; side <= 1; side += 2) {
    quad wall = {{side * (WALL_X + 20), DECK_Y - far / 2}, {40, far}, side < 0 ? BRS_PI : 0};
    canvas_shape(on, (shape){.box = wall}, light(0x4aa0ff, 0.3), light(0x4aa0ff, 0));
  }
  draw_box(on, box_at(-far, DECK_Y, 2 * far, far), 0, paint(0x141a26, 1));
  for (int i = -16; i < 16; i++) {
    draw_box(on, box_at(i * plate + 1, DECK_Y, plate - 2, 26), 1, paint(0x3a465a, 1));
    draw_box(on, box_at(i * plate + 1, DECK_Y, plate - 2, 3), 1, paint(0x8494ac, 1));
    draw_box(on, box_at((i + 0.5) * plate - 14, DECK_Y + 12, 28, 4), 2, paint(ACCENT_COLOR, 0.7));
  }
}

// The deck comes last, and hides the half of the fireball that would be under it.
static void draw_scene(const tnt *scene, studio *tools, const brs_camera *camera) {
  brs_render_prepare(tools->renderer, scene->arena.world, camera);
  draw_sky(tools->canvas, &tools->scenery, camera);
  studio_pass(tools, brs_draw_wreckage);
  for (int i = 0; i < scene->block_count; i++)
    draw_block(tools, &scene->blocks[i], i);
  if (scene->charge.body)
    draw_charge(tools->canvas, scene);
  studio_pass(tools, brs_draw_effects);
  draw_deck(tools->canvas);
}

// ---- The controls

static quad toolbar_box(const brs_camera *camera) {
  return box_at((overlay_width(camera) - TOOLBAR_WIDTH) / 2, OVERLAY_HEIGHT - MARGIN - TOOLBAR_HEIGHT, TOOLBAR_WIDTH,
                TOOLBAR_HEIGHT);
}

// Takes the next place in the toolbar from the left of `rest`.
static quad next_place(quad *rest, double width) {
  const double gap = 10;
  quad place = {
      {rest->center.x - rest->size.x / 2 + gap + width / 2, rest->center.y}, {width, rest->size.y - 2 * gap}, 0};
  rest->center.x += (gap + width) / 2;
  rest->size.x -= gap + width;
  return place;
}

// A key adds its block at the pointer, and a button drops one from above.
static void run_block_button(tnt *scene, canvas *on, const input *now, quad box, material kind, brs_vec2 pointer) {
  char label[32], caption[48];
  int key = GLFW_KEY_1 + (int)kind;
  snprintf(label, sizeof label, "%c  %s", key, materials[kind].name);
  snprintf(caption, sizeof caption, "density %g, friction %g", materials[kind].density, materials[kind].friction);
  if (button(on, now, box, key, label, caption, colors[kind]))
    tnt_add_block(scene, kind, now->pressed[key] ? pointer : vec(pointer.x, -300), vec(BLOCK_SIDE, BLOCK_SIDE));
}

static void run_toolbar(tnt *scene, canvas *on, const input *now, quad rest, brs_vec2 pointer) {
  draw_panel(on, rest);
  for (material kind = WOOD; kind < MATERIALS; kind++)
    run_block_button(scene, on, now, next_place(&rest, 155), kind, pointer);

  quad track = next_place(&rest, 200);
  draw_text(on, vec_add(track.center, vec(0, -13)), CENTERED, 16, paint(TEXT_COLOR, 1), "Force %.0f", scene->force);
  track.center.y += 11;
  double force = MOST_FORCE * slider(on, now, track, scene->force / MOST_FORCE);
  tnt_set_force(scene, FORCE_STEP * round(force / FORCE_STEP + now->wheel));

  if (button(on, now, next_place(&rest, 110), GLFW_KEY_SPACE, "Detonate", "Space", CHARGE_COLOR))
    tnt_detonate(scene);
  if (button(on, now, next_place(&rest, 70), GLFW_KEY_R, "Reset", "R", DIM_TEXT_COLOR))
    tnt_reset(scene);
  if (button(on, now, next_place(&rest, 70), GLFW_KEY_C, "Clear", "C", DIM_TEXT_COLOR))
    tnt_clear(scene);
}

void tnt_frame(tnt *scene, const input *now, studio *tools) {
  brs_camera overlay = overlay_camera(now->width, now->height);
  brs_camera camera = lens_camera(&scene->arena.lens, now->width, now->height);
  quad toolbar = toolbar_box(&overlay);
  brs_vec2 pointer = point_at(&camera, now->pointer);
  if (now->pressed[LEFT_BUTTON] && !pressed_on(now, toolbar))
    tnt_grab(scene, point_at(&camera, now->press));
  if (!now->down[LEFT_BUTTON])
    tnt_release(scene);
  tnt_drag(scene, pointer);
  tnt_advance(scene, llround(now->seconds * BRS_SECOND));

  draw_scene(scene, tools, &camera);
  canvas_look(tools->canvas, &overlay);
  run_toolbar(scene, tools->canvas, now, toolbar, pointer);
  draw_text(tools->canvas, vec(overlay_width(&overlay) / 2, 34), CENTERED, 16, paint(DIM_TEXT_COLOR, 1),
            "Drag the charge and the blocks. The wheel sets the force.");
}
