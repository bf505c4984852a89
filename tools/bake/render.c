// Marches rays through the gas, front to back, for one frame's heat, cover and light.
#include "bake/book.h"
#include "bake/parallel.h"

// Four lights, one in each place of a quad. They shine from +x, -x, +y and -y, and from a little in front.
static const int light_x[4] = {1, -1, 0, 0}, light_y[4] = {0, 0, 1, -1};

typedef struct view {
  book *book;
  int frame;
  const fire *fire;
  field shadow; // how much of each light reaches a cell of flow
  field glow;   // in `heat`, the fire's own light, spread through the soot
} view;

// How soot is drawn at some age.
typedef struct look {
  float wear;   // from 0 for solid smoke to 1 for none
  float solid;  // what is left of its body
  float level;  // soot thinner than this has worn away
  float warmth; // a flash at first, and embers that die as the smoke wears
  float pallor; // young soot is black beside the fire
  float density, haze, wisps;
} look;

// A loop's smoke ages as it crosses the frame, in which x and y run from 0 to 1.
static look look_of(const fire *f, float x, float y) {
  static const float solid_until[] = {[FIRE_BALL] = 0.45F, [FIRE_PLUME] = 0.45F, [FIRE_LOOP] = 0.42F};
  float age = f->recipe.kind == FIRE_LOOP ? length(xyz(x, 1.6F * (y - 0.5F), 0)) : f->age, soot = f->recipe.soot;
  float wear = saturate((age - solid_until[f->recipe.kind]) / (1 - solid_until[f->recipe.kind]));
  float solid = (1 - wear) * (1 - wear);
  float flash = f->recipe.kind == FIRE_BALL ? 0.4F : 0.15F;
  return (look){
      .wear = wear,
      .solid = solid,
      .level = 0.08F + (f->recipe.kind == FIRE_BALL ? 0.65F : 0.4F) * wear,
      .warmth = (1 - 0.9F * wear) * (1 + flash * ease(0.22F, 0, age)),
      .pallor = mix(0.25F, 1, ease(0.2F, 0.8F, age)),
      .density = 0.6F * soot * solid * (1 - wear) * lesser(1, 0.35F + 2 * age),
      .haze = (f->recipe.kind == FIRE_LOOP ? 0.3F : 0.7F) * soot * solid * ease(0.05F, 0.3F, age),
      .wisps = 0.26F * soot * saturate(2.5F * wear),
  };
}

static void cast_shadows(const view *v) {
  const field *shadow = &v->shadow, *coarse = &v->fire->coarse;
  int row = shadow->width;
  for (int z = 0; z < shadow->depth; z++)
    for (int y = 0; y < shadow->height; y++)
      for (int x = 0; x < row; x++) {
        look l = look_of(v->fire, (float)x / (float)row, (float)y / (float)shadow->height);
        float strength = 2.4F * v->fire->recipe.soot * mix(0.4F, 1, l.solid) / v->fire->fineness;
        bool is_open = z < 1 || x < 2 || y < 2 || x >= row - 2 || y >= shadow->height - 2;
        for (int k = 0; k < 4; k++) {
          float light = 1;
          if (!is_open) {
            int along = light_y[k] * row + light_x[k], across = light_x[k] * row + light_y[k];
            int i = cell_index(shadow, x, y, z - 1) + along;
            const quad *s = shadow->cells + i;
            light = 0.3F * (s->at[k] + s[along].at[k]) + 0.2F * (s[across].at[k] + s[-across].at[k]);
            light /= 1 + strength * greater(coarse->cells[i].soot - 0.7F * l.level, 0);
          }
          cell_at(shadow, x, y, z)->at[k] = greater(light, 1e-6F);
        }
      }
}

static void spread_glow(const view *v) {
  quad *cells = v->glow.cells;
  int count = (int)cell_count(&v->glow), strides[] = {1, v->glow.width, v->glow.width * v->glow.height};
  for (int i = 0; i < count; i++)
    cells[i].heat = powf(v->fire->coarse.cells[i].heat, 4) + 1e-9F;
  float carried = powf(0.6F, 1 / v->fire->fineness);
  for (int axis = 0; axis < 3; axis++) {
    for (int i = strides[axis]; i < count; i++)
      cells[i].heat = mix(cells[i].heat, cells[i - strides[axis]].heat, carried);
    for (int i = count - strides[axis] - 1; i >= 0; i--)
      cells[i].heat = mix(cells[i].heat, cells[i + strides[axis]].heat, carried);
  }
}

// The coarse shadows, and the small ones that the gas just beside a point casts on it.
static quad light_at(const view *v, const look *l, quad point, quad in_flow) {
  quad light = sample_linear(&v->shadow, in_flow);
  for (int k = 0; k < 4; k++) {
    quad towards = xyz((float)light_x[k], (float)light_y[k], -0.55F);
    float soot = greater(sample_linear(&v->fire->gas, add_scaled(point, towards, 3.2F)).soot - 0.6F * l->level, 0);
    light.at[k] /= 1 + mix(5, 12, l->solid) * soot * soot;
  }
  return light;
}

// The mean, between two samples, of a peak about one value. Point samples of so thin a sheet would speckle.
static float sheet(float from, float to, float middle, float width) {
  float low = lesser(from, to), high = greater(from, to) + 0.001F, first = middle - width, last = middle + width;
  return high < first || low > last ? 0 : (ease(first, last, high) - ease(first, last, low)) * width / (high - low);
}

// Hot soot is clearer, so that fire has depth. Old soot tears into holes, and only a thin sheet of it shows, as wisps.
static float extinction(const fire *f, const look *l, quad before, quad gas, quad in_flow) {
  float level = l->level, kept = 1;
  if (l->wear > 0) {
    float luck = sample_linear(&f->noise, scaled(in_flow, 1.1F / f->fineness)).w * saturate(4 * l->wear);
    level *= 1 - 0.3F * l->wear * luck;
    kept = ease(-1, 1, 1.4F * luck + 2.2F - 4 * l->wear);
  }
  float body = gas.soot * saturate(3 * (gas.soot - level)) * (1 - 0.6F * saturate(2 * gas.heat - 0.5F));
  float wisp = sheet(before.soot, gas.soot, greater(level + 0.1F, 0.1F), 0.06F);
  return kept * (l->density * body + l->wisps * wisp) + l->haze * lesser(gas.soot, 0.15F);
}

// It shines only outside the soot, and most along one sheet, which is bright where it is seen edge on.
static float thin_flame(const look *l, quad before, quad gas) {
  float light = 0.013F * sheet(before.flame, gas.flame, 0.42F, 0.07F) + 0.028F * gas.flame * gas.flame * gas.flame;
  return light * ease(0.55F, 0.05F, l->wear) * ease(0.6F, 0.15F, gas.soot);
}

typedef struct ray {
  float clear, shine;
  quad light;
} ray;

// Samples circle about the ray, or the cells' rows would show.
static const quad wobble[4] = {
    {{0.3F, 0.1F, 0, 0}}, {{-0.1F, 0.3F, 0, 0}}, {{-0.3F, -0.1F, 0, 0}}, {{0.1F, -0.3F, 0, 0}}};

// x and y are in pixels.
static ray march(const view *v, const look *l, float x, float y, bool is_lit) {
  const fire *f = v->fire;
  float detail = (float)f->recipe.detail, zoom = (float)f->gas.width / (float)f->recipe.size;
  float per_cell = 256 / (float)f->gas.width; // so that the look does not depend on the grid
  quad p = xyz(x * zoom - 0.5F, y * zoom - 0.5F, 0);
  int column = cell_index(&f->flow, (int)(x * zoom / detail), (int)(y * zoom / detail), 0);
  ray r = {.clear = 1};
  quad gas = {0};
  while (p.z < (float)f->gas.depth - 2 && r.clear > 0.01F) {
    if (!f->near[column + (int)(p.z / detail) * f->flow.width * f->flow.height]) {
      p.z += detail;
      continue;
    }
    quad before = gas, here = add_scaled(p, wobble[(int)(2 * p.z) % 4], 1);
    gas = sample_linear(&f->gas, here);
    bool is_fine = !is_lit && r.clear > 0.15F && (gas.heat > 0.1F || gas.flame > 0.1F);
    float stride = gas.soot + gas.flame < 0.003F ? 1.5F : is_fine ? 0.5F : 1;
    p.z += stride;
    if (stride > 1)
      continue;

    quad in_flow = add_scaled(scaled(xyz(1, 1, 1), 0.5F / detail - 0.5F), here, 1 / detail);
    float path = stride * per_cell, depth = path * extinction(f, l, before, gas, in_flow);
    float stopped = 1 - 1 / (1 + depth + 0.5F * depth * depth);
    float reflected = r.clear * stopped * l->pallor * ease(0.5F, 0.1F, gas.heat);
    if (is_lit && reflected > 0.0003F)
      r.light = add_scaled(r.light, light_at(v, l, here, in_flow), reflected);
    float heat = gas.heat / (1 - 0.5F * saturate(1 - gas.soot)) * l->warmth, squared = heat * heat;
    float embers = 0.02F * gas.fuel * squared * squared * (1 + 3 * saturate(1 - gas.soot));
    float glow = stopped > 0.002F ? 0.012F * l->solid * sample_linear(&v->glow, in_flow).heat : 0;
    r.shine += r.clear * stopped * (0.6F * squared * squared * squared + glow);
    r.shine += r.clear * path * (embers + thin_flame(l, before, gas));
    r.clear *= 1 - stopped;
  }
  // Flame hides about as much as it shines. Mere added light would turn pink over a blue sky.
  r.clear *= ease(0.27F, -0.02F, sqrtf(r.shine)) / ease(0.27F, -0.02F, 0);
  return r;
}

// Whatever the simulation did, nothing reaches the frame's edge, or its last frame.
static float fade_at(const view *v, const look *l, float x, float y) {
  const plane *p = &v->book->planes[PLANE_HEAT];
  float inset = lesser(lesser(x, (float)p->width - x), lesser(y, (float)p->height - y)) - BOOK_MARGIN;
  return ease(0, 0.04F * (float)p->height, inset) * ease(1, 0.78F, l->wear);
}

// The engine's light goes by the cube of heat. The shoulder keeps some detail in what is white hot.
static float heat_of(ray r) {
  return cbrtf(r.shine / (1 + 0.6F * r.shine));
}

static float cover_of(ray r) {
  return saturate((1 - r.clear) / 0.99F);
}

// The mean of the four lights, and how it leans. It is not wholly divided by the cover, which dims thin smoke: the
// screen's curve would lift that to match a bright sky, and so hide the soft edge that it makes.
static void store_light(uint8_t *texel, const look *l, ray r) {
  const float prior = 0.01F; // an even light, which is all there is where there is no smoke
  quad light = add_scaled(r.light, (quad){{0.8F, 0.8F, 0.8F, 0.8F}}, prior);
  float mean = (light.at[0] + light.at[1] + light.at[2] + light.at[3]) / 4;
  texel[0] = unsigned_byte(mean * powf(cover_of(r) + prior, mix(0, -0.75F, l->wear)));
  texel[1] = signed_byte((light.at[0] - light.at[1]) / (3 * mean));
  texel[2] = signed_byte((light.at[2] - light.at[3]) / (3 * mean));
}

// Two rows of heat and cover, and one of light.
static void render_rows(void *user, int half_y) {
  const view *v = user;
  int width = v->book->planes[PLANE_HEAT].width;
  float height = (float)v->book->planes[PLANE_HEAT].height;
  for (int y = 2 * half_y; y < 2 * half_y + 2; y++)
    for (int x = 0; x < width; x++) {
      look l = look_of(v->fire, (float)x / (float)width, (float)y / height);
      float px = (float)x + 0.5F, py = (float)y + 0.5F, fade = fade_at(v, &l, px, py);
      ray r = fade > 0 ? march(v, &l, px, py, false) : (ray){.clear = 1};
      *book_texel(v->book, PLANE_HEAT, v->frame, x, y) = unsigned_byte(heat_of(r) * fade);
      *book_texel(v->book, PLANE_COVER, v->frame, x, y) = unsigned_byte(cover_of(r) * fade);
    }
  for (int x = 0; x < width / 2; x++) {
    look l = look_of(v->fire, (float)(2 * x) / (float)width, (float)(2 * half_y) / height);
    store_light(book_texel(v->book, PLANE_LIGHT, v->frame, x, half_y), &l,
                march(v, &l, (float)(2 * x + 1), (float)(2 * half_y + 1), true));
  }
}

void render_frame(book *self, int frame, fire *subject) {
  // Between steps the simulation has no use for these two fields.
  view v = {self, frame, subject, .shadow = subject->spare_flow, .glow = subject->wind};
  cast_shadows(&v);
  spread_glow(&v);
  parallel_for(subject->threads, self->planes[PLANE_LIGHT].height, render_rows, &v);
}
