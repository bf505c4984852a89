// Finds the fronts that have passed over a run of particles, for `shove` in shaders/particle.glsl.
#include "render/scene.h"
#include "world/front.h"

#define MOST_SHOVERS 4
#define SETTLING 3.0 // a second, as in the shader

// A front in screen space.
typedef struct brs_shover {
  brs_vec2 position;
  double reach, force, speed;
  double age, since_end;
  int texel; // or 0 until a particle needs it
} brs_shover;

bool brs_reserve_shovers(brs_scene *scene, int count) {
  return brs_scene_reserve(scene, &scene->shovers, &scene->shover_capacity, count, sizeof(brs_shover));
}

static brs_shover shover_of(const brs_scene *scene, const brs_front *front) {
  double zoom = scene->view.camera.zoom;
  return (brs_shover){
      .position = brs_on_screen(&scene->view, front->position),
      .reach = front->reach * zoom,
      .force = front->force * zoom,
      .speed = front->reach * zoom / brs_seconds(front->end_us - front->start_us),
      .age = brs_seconds(scene->world->now_us - front->start_us),
      .since_end = brs_seconds(scene->world->now_us - front->end_us),
  };
}

// From left to right, so that a search can skip most of them.
void brs_gather_shovers(brs_scene *scene) {
  const brs_world *world = scene->world;
  const double farthest = 1e12;
  int count = 0;
  scene->shover_count = 0;
  scene->longest_reach = 0;
  if (!brs_reserve_shovers(scene, brs_pool_count(&world->fronts)) ||
      !brs_reserve_order(scene, brs_pool_count(&world->fronts)))
    return;
  for (int queue = 0; queue < BRS_FRONT_QUEUES; queue++)
    BRS_EACH_IN_QUEUE (index, world->fronts, queue) {
      const brs_front *front = brs_front_at(world, index);
      double x = brs_clamp(brs_on_screen(&scene->view, front->position).x, -farthest, farthest);
      if (front->force > 0 && front->reach > 0)
        scene->order[count++] = (brs_sort_item){(uint64_t)(1000 * (x + farthest)), index};
    }
  brs_sort(scene->order, count);
  for (int i = 0; i < count; i++) {
    scene->shovers[scene->shover_count++] = shover_of(scene, brs_front_at(world, scene->order[i].index));
    scene->longest_reach = brs_max(scene->longest_reach, scene->shovers[i].reach);
  }
}

static int first_right_of(const brs_scene *scene, double x) {
  int low = 0, high = scene->shover_count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (scene->shovers[middle].position.x < x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int texel_of(brs_scene *scene, brs_shover *shover) {
  const brs_texel record[] = {brs_floats(shover->position.x, shover->position.y, shover->reach, 0),
                              brs_floats(shover->force, shover->age, shover->speed, 0)};
  if (!shover->texel)
    shover->texel = BRS_TABLE_ADD(&scene->table, record);
  return shover->texel;
}

brs_texel brs_find_shovers(brs_scene *scene, brs_vec2 center, double radius, double age, double *farthest) {
  struct {
    brs_shover *shover;
    double strength;
  } best[MOST_SHOVERS + 1] = {0};
  double reach = scene->longest_reach + radius;
  for (int i = first_right_of(scene, center.x - reach); i < scene->shover_count; i++) {
    brs_shover *shover = &scene->shovers[i];
    if (shover->position.x > center.x + reach)
      break;
    double strength = shover->force * (1 - brs_distance(shover->position, center) / (shover->reach + radius));
    if (strength <= best[MOST_SHOVERS - 1].strength || shover->since_end > age)
      continue;
    int place = MOST_SHOVERS;
    for (; place > 0 && best[place - 1].strength < strength; place--)
      best[place] = best[place - 1];
    best[place].shover = shover;
    best[place].strength = strength;
  }

  brs_texel found = brs_words(-1, -1, -1, -1);
  *farthest = 0;
  for (int i = 0; i < MOST_SHOVERS && best[i].shover; i++) {
    found.u[i] = texel_of(scene, best[i].shover);
    *farthest += best[i].shover->force / SETTLING;
  }
  return found;
}
