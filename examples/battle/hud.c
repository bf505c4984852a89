#include "battle/hud.h"

#include "battle/weapons.h"

#define MAP_WIDTH 208.0
#define SHIELD_COLOR 0x7fe0ffu
#define HULL_COLOR 0x8be08bu
#define DANGER_COLOR 0xff5a48u

static uint32_t hull_color(const ship *self) {
  return self->hull < 0.35 ? DANGER_COLOR : HULL_COLOR;
}

// ---- Marks in the world, which keep their weight on the screen at any zoom

static void draw_lock(const battle *scene, canvas *on, const ship *prey) {
  double unit = 1 / scene->lens.zoom, reach = radius_of(prey) + 8 * unit, arm = 9 * unit;
  brs_vec2 center = battle_present(scene, prey->pose).position;
  for (int i = 0; i < 4; i++) {
    brs_pose corner = {.position = center, .angle = i * QUARTER_TURN};
    brs_vec2 tip = pose_point(corner, vec(reach, reach));
    draw_line(on, tip, pose_point(corner, vec(reach - arm, reach)), 1.6 * unit, paint(DANGER_COLOR, 0.9));
    draw_line(on, tip, pose_point(corner, vec(reach, reach - arm)), 1.6 * unit, paint(DANGER_COLOR, 0.9));
  }
  quad gauge = {{center.x, center.y + reach + 7 * unit}, {2 * reach, 3 * unit}, 0};
  draw_gauge(on, gauge, prey->shield, SHIELD_COLOR);
  gauge.center.y += 5 * unit;
  draw_gauge(on, gauge, prey->hull, hull_color(prey));
}

static void draw_sights(const battle *scene, canvas *on, const ship *player) {
  double unit = 1 / scene->lens.zoom, radius = radius_of(player) + 14 * unit;
  brs_pose pose = battle_present(scene, player->pose);
  draw_ring(on, pose.position, radius, 1.2 * unit, paint(WHITE, 0.3));
  for (int side = -1; side <= 1; side += 2)
    draw_line(on, pose_point(pose, vec(radius + 11 * unit, 0)),
              pose_point(pose, vec(radius + 4 * unit, 6 * side * unit)), 1.8 * unit, paint(WHITE, 0.8));
  draw_ring(on, player->orders.aim, 9 * unit, 1.4 * unit, paint(ACCENT_COLOR, 0.9));
  draw_disc(on, player->orders.aim, 1.5 * unit, paint(ACCENT_COLOR, 0.9));
  int lock = player_lock(&scene->game);
  if (lock != NOBODY)
    draw_lock(scene, on, &scene->game.ships[lock]);
}

// ---- The overlay

static void draw_score(const game *state, canvas *on, double middle) {
  static const char *const names[FLEETS] = {[NAVY] = "NAVY", [LUMEN] = "LUMEN"};
  draw_panel(on, box_at(middle - 210, MARGIN, 420, 50));
  for (fleet side = NAVY; side < FLEETS; side++) {
    double outward = side == NAVY ? -1 : 1;
    int afloat = game_count_ships(state, side), lost = state->losses[side];
    alignment inner = side == NAVY ? FROM_RIGHT : FROM_LEFT, outer = side == NAVY ? FROM_LEFT : FROM_RIGHT;
    draw_text(on, vec(middle + 196 * outward, 34), outer, 17, paint(fleet_colors[side], 1), "%s", names[side]);
    draw_text(on, vec(middle + 12 * outward, 34), inner, 14, paint(TEXT_COLOR, 1), "%d ships, %d lost", afloat, lost);
    quad gauge = {{middle + 104 * outward, 53}, {184, 4}, side == NAVY ? BRS_PI : 0};
    draw_gauge(on, gauge, (double)afloat / state->strength, fleet_colors[side]);
  }
}

static brs_vec2 within_box(brs_vec2 point, quad box) {
  return vec(clamp(point.x, box.center.x - box.size.x / 2, box.center.x + box.size.x / 2),
             clamp(point.y, box.center.y - box.size.y / 2, box.center.y + box.size.y / 2));
}

// What is off the map shows at its edge.
static brs_vec2 on_map(quad map, brs_vec2 point) {
  return within_box(vec_mul_add(map.center, point, map.size.x / FIELD_SIZE.x), map);
}

static void draw_map(const battle *scene, canvas *on, double width) {
  const double scale = MAP_WIDTH / FIELD_SIZE.x, padding = 8;
  brs_vec2 size = vec_scale(FIELD_SIZE, scale);
  quad map = box_at(width - MARGIN - padding - size.x, OVERLAY_HEIGHT - MARGIN - padding - size.y, size.x, size.y);
  draw_panel(on, (quad){map.center, {size.x + 2 * padding, size.y + 2 * padding}, 0});
  for (int i = 0; i < ASTEROID_COUNT; i++) {
    brs_circle rock = scene->game.asteroids[i];
    draw_disc(on, on_map(map, rock.center), rock.radius * scale, paint(DIM_TEXT_COLOR, 0.3));
  }
  for (int i = 0; i < SHIP_COUNT; i++) {
    const ship *each = &scene->game.ships[i];
    if (each->alive)
      draw_disc(on, on_map(map, each->pose.position), 1 + each->rank, paint(fleet_colors[each->fleet], 1));
    if (each->alive && i == scene->game.player)
      draw_ring(on, on_map(map, each->pose.position), 5, 1.5, paint(WHITE, 1));
  }
  brs_vec2 reach = vec_scale(vec(width, OVERLAY_HEIGHT), 0.5 / scene->lens.zoom);
  brs_vec2 near = on_map(map, vec_sub(scene->lens.center, reach)),
           far = on_map(map, vec_add(scene->lens.center, reach));
  draw_outline(on, box_at(near.x, near.y, far.x - near.x, far.y - near.y), 0, 1, paint(WHITE, 0.45));
}

static double missile_readiness(const ship *self) {
  double least = INFINITY;
  for (int i = 0; i < mount_count(self); i++)
    if (class_of(self)->mounts[i].weapon->kind == MISSILE)
      least = fmin(least, self->guns[i].reloading);
  return clamp(1 - least / PLAYER_MISSILE_RELOAD, 0, 1);
}

static void draw_instruments(const ship *player, canvas *on, double middle) {
  const struct {
    const char *name;
    double share;
    uint32_t color;
  } gauges[] = {{"Shield", player->shield, SHIELD_COLOR},
                {"Hull", player->hull, hull_color(player)},
                {"Missiles", missile_readiness(player), ACCENT_COLOR}};
  double top = OVERLAY_HEIGHT - MARGIN - 90, left = middle - 126;
  draw_panel(on, box_at(middle - 140, top, 280, 90));
  draw_text(on, vec(left, top + 18), FROM_LEFT, 17, paint(fleet_colors[player->fleet], 1), "%s",
            class_of(player)->name);
  draw_text(on, vec(middle + 126, top + 18), FROM_RIGHT, 15, paint(TEXT_COLOR, 1), "Kills: %d", player->kills);
  for (int i = 0; i < COUNT(gauges); i++) {
    double y = top + 40 + 17 * i;
    draw_text(on, vec(left, y), FROM_LEFT, 14, paint(DIM_TEXT_COLOR, 1), "%s", gauges[i].name);
    draw_gauge(on, box_at(left + 62, y - 3, 190, 6), gauges[i].share, gauges[i].color);
  }
  if (!player->alive)
    draw_text(on, vec(middle, 200), CENTERED, 28, paint(TEXT_COLOR, 1), "Ship lost. Another warps in: %.0f",
              ceil(class_of(player)->relief - player->since_hit));
}

void hud_draw(const battle *scene, canvas *on, const brs_camera *camera, double time_rate) {
  const ship *player = scene->game.player == NOBODY ? NULL : &scene->game.ships[scene->game.player];
  if (player && player->alive)
    draw_sights(scene, on, player);

  brs_camera overlay = overlay_camera(camera->viewport.width, camera->viewport.height);
  double width = overlay_width(camera);
  canvas_look(on, &overlay);
  draw_score(&scene->game, on, width / 2);
  draw_map(scene, on, width);
  if (player)
    draw_instruments(player, on, width / 2);
  if (time_rate == 0)
    draw_text(on, vec(width / 2, 88), CENTERED, 20, paint(ACCENT_COLOR, 1), "Paused");
  else if (time_rate < 1)
    draw_text(on, vec(width / 2, 88), CENTERED, 20, paint(ACCENT_COLOR, 1), "Time x 1/%.0f", 1 / time_rate);
}
