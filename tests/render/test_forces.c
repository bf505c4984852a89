// Where the shader puts a particle, against formulas and a fine integration that share no code with it.
#include "lab.h"

TEST(drag_and_gravity_follow_their_closed_forms) {
  static const double drags[] = {0, 0.01, 0.12, 1, 4, 60}, times[] = {0.1, 0.45, 0.9};
  const brs_vec2 launch = {70 * cos(-BRS_PI / 3), 70 * sin(-BRS_PI / 3)}, gravity = {-30, 160};
  for (const double *k = drags; k < drags + BRS_COUNT(drags); k++) {
    play(emitter(format("speed = 70; direction = -60; gravity = -30, 160; drag = %g", *k)));
    for (const double *t = times; t < times + BRS_COUNT(times); t++) {
      double coasted = *k > 0 ? -expm1(-*k * *t) / *k : *t, fallen = *k > 0 ? (*t - coasted) / *k : *t * *t / 2;
      assert_at(measure(draw_at(1000 * *t)).center, launch.x * coasted + gravity.x * fallen,
                launch.y * coasted + gravity.y * fallen, 0.06);
    }
  }
}

TEST(gravity_keeps_its_way_however_the_effect_is_turned) {
  lab.instance.pose.angle = 2;
  assert_at(particle(500, "gravity = 80, 240; angle = 35").center, 10, 30, 0.06);
}

TEST(braking_stops_a_particle_for_good) {
  play(emitter("speed = 100; braking = 200"));
  assert_at(measure(draw_at(200)).center, 100 * 0.2 - 200 * 0.2 * 0.2 / 2, 0, 0.06);
  assert_at(measure(draw_at(900)).center, 100.0 * 100 / (2 * 200), 0, 0.06);
}

typedef struct forces {
  brs_vec2 gravity, attractor;
  double speed, drag, braking, radial, tangential, attraction, vortex, vortex_radius;
} forces;

static brs_vec2 towards(brs_vec2 v) {
  return brs_mul(v, 1 / hypot(v.x, v.y));
}

// Euler's method in steps of 10 microseconds, for a particle that heads outward from `p`.
static brs_vec2 integrate(const forces *f, brs_vec2 p, double seconds) {
  const double dt = 1e-5;
  brs_vec2 heading = towards(p), v = brs_mul(heading, f->speed);
  for (long i = lround(seconds / dt); i > 0; i--) {
    brs_vec2 away = towards(p), a = brs_mul_add(f->gravity, v, -f->drag);
    a = brs_mul_add(a, away, f->radial);
    a = brs_mul_add(a, (brs_vec2){-away.y, away.x}, f->tangential);
    a = brs_mul_add(a, towards(brs_sub(f->attractor, p)), f->attraction);
    a = brs_mul_add(a, heading, brs_dot(v, heading) > 0 ? -f->braking : 0);
    double whirl = f->vortex * BRS_DEGREE / (1 + brs_dot(p, p) / pow(f->vortex_radius, 2));
    p = brs_mul_add(p, brs_mul_add(v, (brs_vec2){-p.y, p.x}, whirl), dt);
    v = brs_mul_add(v, a, dt);
  }
  return p;
}

TEST(forces_with_no_closed_form_match_a_fine_integration) {
  static const forces cases[] = {
      {.speed = 120, .drag = 2, .braking = 150},
      {.radial = 70},
      {.speed = 30, .radial = -60, .gravity = {0, 40}},
      {.tangential = 90},
      {.speed = 20, .drag = 1.5, .radial = -50, .tangential = -120},
      {.attraction = 120, .attractor = {-30, 40}},
      {.speed = 60, .drag = 1, .attraction = 200, .attractor = {10, -35}},
      {.attraction = -60, .attractor = {30, 10}},
      {.vortex = 200, .vortex_radius = 20},
      {.vortex = -300, .vortex_radius = 60, .speed = 30, .drag = 1},
      {.vortex = 150, .vortex_radius = 40, .radial = 30, .tangential = 20, .gravity = {-20, 10}},
  };
  for (int i = 0; i < BRS_COUNT(cases); i++) {
    forces f = cases[i];
    f.vortex_radius += f.vortex == 0;
    play(emitter(format("shape = ring; extent = 20; aim = outward; speed = %g; drag = %g; braking = %g; "
                        "gravity = %g, %g; radial = %g; tangential = %g; attraction = %g; attractor = %g, %g; "
                        "vortex = %g; vortex_radius = %g",
                        f.speed, f.drag, f.braking, f.gravity.x, f.gravity.y, f.radial, f.tangential, f.attraction,
                        f.attractor.x, f.attractor.y, f.vortex, f.vortex_radius)));
    brs_vec2 start = brs_mul(towards(measure(draw()).center), 20);
    for (int ms = 300; ms <= 900; ms += 300) {
      brs_vec2 expected = integrate(&f, start, ms / 1000.0);
      assert_at(measure(draw_at(ms)).center, expected.x, expected.y, 0.3);
    }
  }
}

TEST(an_orbit_circles_the_emitter_between_its_two_radii) {
  assert_at(particle(500, "orbit = 120; orbit_radius = 40").center, 20, 40 * sin(BRS_PI / 3), 0.06);
  assert_at(particle(750, "orbit = -120; orbit_radius = 50; orbit_end_radius = 10").center, 0, -20, 0.06);
}

typedef struct walk {
  double farthest, length, fastest;
} walk;

static walk follow(const char *keys) {
  const int frames = 20;
  walk seen = {0};
  brs_vec2 last = particle(0, keys).center;
  assert_at(last, 0, 0, 0.06);
  for (int frame = 1; frame < frames; frame++) {
    brs_vec2 place = measure(draw_at(1000.0 * frame / frames)).center;
    seen.farthest = brs_max(seen.farthest, brs_length(place));
    seen.fastest = brs_max(seen.fastest, brs_distance(place, last) * frames);
    seen.length += brs_distance(place, last);
    last = place;
  }
  return seen;
}

TEST(a_wanderer_strays_within_its_reach_at_its_rate) {
  walk slow = follow("wander = 40; wander_rate = 1"), fast = follow("wander = 40; wander_rate = 3");
  assert_between(slow.farthest, 10, 40);
  assert_between(fast.farthest, 10, 40);
  assert_near(fast.length / slow.length, 3, 1);
  assert_above(find_dots(emitted(500, "count = 12; size = 3; wander = 60")).count, 8); // each its own way
}

TEST(turbulence_carries_neighbours_together_and_parts_those_in_other_eddies) {
  assert_between(follow("turbulence = 50").fastest, 5, 51);

  const char *patch = "count = 200; size = 3; shape = disc; extent = 12; turbulence = 90";
  blob still = particle(0, patch);
  blob carried = particle(600, format("%s; turbulence_size = 2000", patch));
  assert_above(brs_distance(carried.center, still.center), 8);
  assert_near(carried.length, still.length, 1.5);
  assert_above(particle(600, format("%s; turbulence_size = 20", patch)).length, 1.4 * still.length);
}

static double shoved(const char *keys, double ms) {
  play(format("%s[shockwave]; delay = 200; force = 100; speed = 200; brightness = 0", emitter(keys)));
  blob dot = measure(draw_at(ms));
  assert_near(dot.center.y, 0, 0.06);
  return dot.center.x - 20;
}

TEST(a_front_shoves_a_particle_outward_once_it_gets_there) {
  assert_near(shoved("position = 20, 0; shove = 1", 295), 0, 0.06);
  double moved = shoved("position = 20, 0; shove = 1", 900);
  assert_between(moved, 8, 80 / 3.0);
  assert_near(shoved("position = 20, 0; shove = 2", 900), 2 * moved, 0.1);
  assert_near(shoved("position = 20, 0; shove = 0", 900), 0, 0.06);
  assert_near(shoved("position = 20, 0; shove = 1; delay = 400", 900), 0, 0.06); // born behind it
}

int test_forces(void) {
  const struct CMUnitTest tests[] = {
      lab_test(drag_and_gravity_follow_their_closed_forms),
      lab_test(gravity_keeps_its_way_however_the_effect_is_turned),
      lab_test(braking_stops_a_particle_for_good),
      lab_test(forces_with_no_closed_form_match_a_fine_integration),
      lab_test(an_orbit_circles_the_emitter_between_its_two_radii),
      lab_test(a_wanderer_strays_within_its_reach_at_its_rate),
      lab_test(turbulence_carries_neighbours_together_and_parts_those_in_other_eddies),
      lab_test(a_front_shoves_a_particle_outward_once_it_gets_there),
  };
  return cmocka_run_group_tests_name("forces", tests, NULL, NULL);
}
