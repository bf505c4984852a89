// Adds small additive particles into a buffer of integers, one invocation for each. That skips the rasteriser, which
// spends more on setting up a tiny quad than on filling it. With FRAGMENT, this turns the buffer back into light.
#ifdef SHADING // a vertex shader need not be allowed any buffer

#define PIXELS ivec2(u_viewport)

// Atomic adds are most of the cost, and most of theirs is waiting for memory. So one word holds a little of all three
// channels of a pixel, and only what overflows there goes to three more. A channel's sum is exactly its two parts.
layout(std430, binding = 0) buffer Sums {
#ifdef CLEAR
  ivec4 sums[];
#else
  int sums[]; // the first word of every pixel, and then the other three of each
#endif
};

// Pixels are in tiles of 4 x 4, each a cache line. src/gl/surfaces.c sizes the buffer.
int word_of(ivec2 pixel) {
  return 16 * ((pixel.y >> 2) * ((PIXELS.x + 3) >> 2) + (pixel.x >> 2)) + 4 * (pixel.y & 3) + (pixel.x & 3);
}

int overflow_of(int word) {
  return 16 * ((PIXELS.x + 3) >> 2) * ((PIXELS.y + 3) >> 2) + 3 * word;
}

const float STEPS = 2048.0; // to a light of 1
const ivec3 SHIFTS = ivec3(0, 11, 22), MASKS = ivec3(2047, 2047, 1023);

ivec3 unpack(int bits) {
  return ivec3(bits) >> SHIFTS & MASKS;
}

#endif
#ifdef COMPUTE
layout(local_size_x = SPLAT_GROUP) in;

int invocation() {
  return int((gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.x + gl_LocalInvocationID.x);
}

#ifdef CLEAR
void main() {
  sums[min(invocation(), overflow_of(0) - 1)] = ivec4(0);
}
#else

const int FULL = int(BRIGHTEST * STEPS);

// Returns which channels it has taken past FULL.
bvec3 add(int word, ivec3 steps) {
  ivec3 fields = (steps & MASKS) << SHIFTS;
  int bits = fields.r | fields.g | fields.b, before = atomicAdd(sums[word], bits), overflow = overflow_of(word);
  ivec3 rest = steps - (unpack(before + bits) - unpack(before)), after = ivec3(0);
  if (rest != ivec3(0))
    after = rest + ivec3(atomicAdd(sums[overflow], rest.r), atomicAdd(sums[overflow + 1], rest.g), atomicAdd(sums[overflow + 2], rest.b));
  return greaterThan(after, ivec3(FULL));
}

// Whichever add takes a sum past FULL is followed by its own exchange, so the sum cannot end up wrapped around.
void limit(int word, bvec3 is_over) {
  for (int channel = 0; channel < 3; channel++)
    if (is_over[channel])
      atomicExchange(sums[overflow_of(word) + channel], FULL);
}

void main() {
  int number = invocation();
  Quad quad = find_quad(max(min(number, u_quads - 1), 0), vec2(0.0));
  Footprint print = footprint_of(quad);
  ivec2 low = ivec2(clamp(ceil(print.middle - print.reach - 0.5), vec2(0.0), u_viewport));
  ivec2 high = ivec2(clamp(ceil(print.middle + print.reach - 0.5), vec2(0.0), u_viewport));
  if (!quad.is_shown || number >= u_quads || low.x >= high.x)
    return;

  float rounding = random(uint(number), 0u); // at random, so that many faint particles still add up
  for (ivec2 pixel = low; pixel.y < high.y;) { // the limit is outside the inner loop, since a software driver would always run it
    bvec3 is_over = bvec3(false);
    int word = 0;
    for (; pixel.y < high.y && !any(is_over); pixel = pixel.x + 1 < high.x ? pixel + ivec2(1, 0) : ivec2(low.x, pixel.y + 1)) {
      v_uv = print.to_uv * (vec2(pixel) + 0.5 - print.middle);
      word = word_of(pixel);
      ivec3 steps = ivec3(shade(print.to_uv).rgb * STEPS + rounding);
      if (max(abs(v_uv.x), abs(v_uv.y)) < 1.0 && steps != ivec3(0))
        is_over = add(word, steps);
    }
    limit(word, is_over);
  }
}
#endif
#endif

#ifdef FRAGMENT
void main() {
  ivec2 pixel = min(ivec2(v_uv * u_viewport), PIXELS - 1);
  int word = word_of(pixel), overflow = overflow_of(word);
  ivec3 sum = unpack(sums[word]) + ivec3(sums[overflow], sums[overflow + 1], sums[overflow + 2]);
  fragment = bounded(vec4(vec3(sum) / STEPS * u_gain, 0.0));
}
#endif
