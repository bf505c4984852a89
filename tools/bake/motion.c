// The motion from each frame to the next, by iterated Lucas-Kanade matching from coarse features to fine ones.
// It is read from the pictures, because the gas's own velocity predicts them badly: the fire's surface outruns it.
#include <glib.h>

#include "bake/book.h"
#include "bake/parallel.h"

// The size of the light's plane.
typedef struct image {
  quad *pixels;
  int width, height;
} image;

static image new_image(const book *b) {
  const plane *p = &b->planes[PLANE_LIGHT];
  return (image){g_new0(quad, (size_t)(p->width * p->height)), p->width, p->height};
}

static quad sample(const image *im, float x, float y) {
  x = lesser(greater(x, 0), (float)im->width - 1.01F);
  y = lesser(greater(y, 0), (float)im->height - 1.01F);
  const quad *p = im->pixels + (int)y * im->width + (int)x;
  float across = x - (float)(int)x;
  return blend(blend(p[0], p[1], across), blend(p[im->width], p[im->width + 1], across), y - (float)(int)y);
}

static void blur_line(quad *first, int count, int stride, float carried) {
  for (int i = 1; i < count; i++)
    first[i * stride] = blend(first[i * stride], first[(i - 1) * stride], carried);
  for (int i = count - 2; i >= 0; i--)
    first[i * stride] = blend(first[i * stride], first[(i + 1) * stride], carried);
}

static void blur(const image *im, float radius) {
  float carried = radius / (radius + 1);
  for (int i = 0; i < im->width * im->height; i++) // its tails would otherwise sink into slow, denormal numbers
    im->pixels[i] = add_scaled(im->pixels[i], (quad){{1, 1, 1, 1}}, 1e-12F);
  for (int y = 0; y < im->height; y++)
    blur_line(im->pixels + y * im->width, im->width, 1, carried);
  for (int x = 0; x < im->width; x++)
    blur_line(im->pixels + x, im->height, im->width, carried);
}

// Heat, cover and lit smoke, in a band of sizes about `radius`. Without the larger sizes, cooling is not taken for
// motion.
static image features(const book *b, int frame, float radius) {
  image fine = new_image(b), wide = new_image(b);
  for (int y = 0, i = 0; y < fine.height; y++)
    for (int x = 0; x < fine.width; x++, i++) {
      quad sum = {0};
      for (int k = 0; k < 4; k++) {
        int across = 2 * x + k % 2, down = 2 * y + k / 2;
        sum.x += (float)*book_texel(b, PLANE_HEAT, frame, across, down) * (2.0F / (4 * 255));
        sum.y += (float)*book_texel(b, PLANE_COVER, frame, across, down) * (1.0F / (4 * 255));
      }
      sum.z = sum.y * (float)*book_texel(b, PLANE_LIGHT, frame, x, y) / 255;
      fine.pixels[i] = wide.pixels[i] = sum;
    }
  blur(&fine, radius);
  blur(&wide, 4 * radius + 2);
  for (int i = 0; i < fine.width * fine.height; i++)
    fine.pixels[i] = minus(fine.pixels[i], wide.pixels[i]);
  g_free(wide.pixels);
  return fine;
}

static float dot(quad a, quad b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// Moves both pictures half way, and corrects the motion by least squares over a window about each pixel.
static void refine(const book *b, const image *motion, const image *before, const image *after, float window) {
  int width = motion->width, count = width * motion->height;
  image mean = new_image(b), change = new_image(b), slopes = new_image(b), errors = new_image(b);
  for (int y = 0, i = 0; y < motion->height; y++)
    for (int x = 0; x < width; x++, i++) {
      quad half = scaled(motion->pixels[i], 0.5F);
      quad from = sample(before, (float)x - half.x, (float)y - half.y);
      quad to = sample(after, (float)x + half.x, (float)y + half.y);
      mean.pixels[i] = blend(from, to, 0.5F);
      change.pixels[i] = minus(from, to);
    }
  for (int i = width; i < count - width; i++) {
    const quad *m = mean.pixels + i;
    quad dx = scaled(minus(m[1], m[-1]), 0.5F), dy = scaled(minus(m[width], m[-width]), 0.5F);
    slopes.pixels[i] = xyz(dot(dx, dx), dot(dy, dy), dot(dx, dy));
    errors.pixels[i] = xyz(dot(dx, change.pixels[i]), dot(dy, change.pixels[i]), 0);
  }
  blur(&slopes, window);
  blur(&errors, window);
  for (int i = 0; i < count; i++) {
    quad s = slopes.pixels[i], e = errors.pixels[i];
    float damping = 0.1F * (s.x + s.y) + 2e-6F, xx = s.x + damping, yy = s.y + damping;
    quad correction = xyz(yy * e.x - s.z * e.y, xx * e.y - s.z * e.x, 0);
    motion->pixels[i] = add_scaled(motion->pixels[i], correction, 1 / (xx * yy - s.z * s.z));
  }
  blur(motion, 0.4F * window);
  g_free(mean.pixels);
  g_free(change.pixels);
  g_free(slopes.pixels);
  g_free(errors.pixels);
}

static void find_for_frame(void *user, int frame) {
  book *b = user;
  image motion = new_image(b);
  bool has_next = b->loops || frame + 1 < b->frames;
  int first = !b->loops && frame == b->frames - 2 ? frame - 1 : frame; // an empty frame has nothing to match
  for (int level = 3; has_next && level >= 0; level--) {
    float radius = (float)(motion.width << level) / 400;
    image before = features(b, first, radius), after = features(b, (first + 1) % b->frames, radius);
    for (int pass = 0; pass < 3; pass++)
      refine(b, &motion, &before, &after, 2 * radius + 2.5F);
    g_free(before.pixels);
    g_free(after.pixels);
  }
  for (int y = 0; y < motion.height / 2; y++)
    for (int x = 0; x < motion.width / 2; x++) {
      quad pixels = sample(&motion, 2 * (float)x + 0.5F, 2 * (float)y + 0.5F);
      uint8_t *texel = book_texel(b, PLANE_MOTION, frame, x, y);
      texel[0] = signed_byte(pixels.x / (float)motion.width / BOOK_MOTION_RANGE);
      texel[1] = signed_byte(pixels.y / (float)motion.height / BOOK_MOTION_RANGE);
    }
  g_free(motion.pixels);
}

void motion_find(book *self, int threads) {
  parallel_for(threads, self->frames, find_for_frame, self);
}
