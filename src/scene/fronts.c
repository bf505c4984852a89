// Finds the fronts that have passed over a run of particles, for `shove` in shaders/particle.glsl.
#include "scene/scene.h"
#include "world/front.h"

#define MOST_FRONTS 4

static brs_screen_front front_on_screen(const brs_scene *scene, const brs_front *front) {
  double zoom = scene->view.camera.zoom;
  return (brs_screen_front){
      .position = brs_on_screen(&scene->view, front->position),
      .reach = front->reach * zoom,
      .force = front->force * zoom,
      .speed = front->reach * zoom / brs_seconds(front->end_us - front->start_us),
      .age = brs_seconds(scene->world->now_us - front->start_us),
      .since_end = brs_seconds(scene->world->now_us - front->end_us),
  };
}

// From left to right, so that a search can skip most of them.
void brs_gather_fronts(brs_scene *scene) {
  const brs_world *world = scene->world;
  const double farthest = 1e12;
  int count = 0;
  scene->front_count = 0;
  scene->longest_reach = 0;
  if (!brs_reserve_fronts(scene, brs_pool_count(&world->fronts)) ||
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
    scene->fronts[scene->front_count++] = front_on_screen(scene, brs_front_at(world, scene->order[i].index));
    scene->longest_reach = brs_max(scene->longest_reach, scene->fronts[i].reach);
  }
}

static int first_right_of(const brs_scene *scene, double x) {
  int low = 0, high = scene->front_count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (scene->fronts[middle].position.x < x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int texel_of(brs_scene *scene, brs_screen_front *front) {
  brs_front_record record = {brs_to_vec2(front->position), .reach = (float)front->reach, .force = (float)front->force,
                             .age = (float)front->age, .speed = (float)front->speed};
  if (!front->texel)
    front->texel = brs_table_add(&scene->table, &record, sizeof record);
  return front->texel;
}

brs_gpu_ivec4 brs_strongest_fronts(brs_scene *scene, brs_vec2 center, double radius, double age, double *farthest) {
  struct {
    brs_screen_front *front;
    double strength;
  } best[MOST_FRONTS + 1] = {0};
  double reach = scene->longest_reach + radius;
  for (int i = first_right_of(scene, center.x - reach); i < scene->front_count; i++) {
    brs_screen_front *front = &scene->fronts[i];
    if (front->position.x > center.x + reach)
      break;
    if (fabs(front->position.y - center.y) > reach || front->since_end > age)
      continue;
    double strength = front->force * (1 - brs_distance(front->position, center) / (front->reach + radius));
    if (strength <= best[MOST_FRONTS - 1].strength)
      continue;
    int place = MOST_FRONTS;
    for (; place > 0 && best[place - 1].strength < strength; place--)
      best[place] = best[place - 1];
    best[place].front = front;
    best[place].strength = strength;
  }

  brs_gpu_ivec4 found = {{-1, -1, -1, -1}};
  *farthest = 0;
  for (int i = 0; i < MOST_FRONTS && best[i].front; i++) {
    found.at[i] = texel_of(scene, best[i].front);
    *farthest += best[i].front->force / BRS_SETTLING;
  }
  return found;
}
