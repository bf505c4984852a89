// What every program starts with. src/gl/programs.c lists the files of each, and defines its stage. Before this come the
// constants and accessors of src/scene/records.h.
//
// Screen space is in pixels from the middle of the viewport, with y down. Times are ages, in seconds.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
precision highp sampler3D;
#endif

#ifdef VERTEX
#define PLACING
#define VARYING out
#define FLAT flat out
layout(location = 0) in int vertex_number; // within its instance
#endif
#ifdef FRAGMENT
#define SHADING
#define VARYING in
#define FLAT flat in
layout(location = 0) out vec4 fragment;
#endif
#ifdef COMPUTE // does the work of both, and passes values between them in plain variables
#define PLACING
#define SHADING
#define VARYING
#define FLAT
#endif

const float PI = 3.14159265;
const float TAU = 2.0 * PI;

uniform uvec4 u_pass[UNIFORMS_TEXELS];

mat2 mat2_from_bits(uvec4 bits) {
  return mat2(uintBitsToFloat(bits.xy), uintBitsToFloat(bits.zw));
}

// Reads the part of a surface that is in use, and nothing beyond it.
vec4 read_area(sampler2D surface, vec4 area, vec2 uv) {
  return textureLod(surface, min(uv * area.xy, area.xy - 0.51) * area.zw, 0.0);
}

// Detail fades as a thing gets small on the screen. A FAR program is for those that have none left, and skips the work.
#ifdef FAR
#define DETAIL(nearness, without, with) (without)
#else
#define DETAIL(nearness, without, with) mix(without, with, nearness)
#endif

// ---- Randomness: the twin of src/base/hash.h

uint mix_bits(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

uint derive(uint seed, uint index) {
  return mix_bits(seed + 0x9e3779b9u * (index + 1u));
}

float random(uint seed, uint question) {
  return float(int(derive(seed, question) >> 8)) / 16777216.0;
}

// Four coarse values for the price of one.
vec4 random4(uint seed, uint question) {
  return (vec4(ivec4((uvec4(derive(seed, question)) >> uvec4(0, 8, 16, 24)) & 255u)) + 0.5) / 256.0;
}

// ---- Geometry

vec2 direction_of(float angle) {
  return vec2(cos(angle), sin(angle));
}

vec2 perpendicular(vec2 v) {
  return vec2(-v.y, v.x);
}

// Turns `v` by the angle whose direction is `turn`.
vec2 rotate(vec2 v, vec2 turn) {
  return turn.x * v + turn.y * perpendicular(v);
}

vec2 unit_or(vec2 v, vec2 fallback) {
  float square = dot(v, v);
  return square > 1e-12 ? v * inversesqrt(square) : fallback;
}

float saturate(float x) {
  return clamp(x, 0.0, 1.0);
}

float square(float x) {
  return x * x;
}

// ---- Colour

float luminance(vec3 light) {
  return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// Nearly white and as bright, but a channel that a tint has taken away stays dark.
vec3 white_hot(vec3 light) {
  float peak = max(max(light.r, light.g), max(light.b, 1e-9));
  return peak * pow(max(light / peak, 1e-30), vec3(0.14)) * step(1e-9, light);
}

vec3 decode_srgb(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 encode_srgb(vec3 c) {
  return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

// Blending cannot clamp, and half floats end at 65,504, after which sums turn to infinity and then to NaN. So strong
// light also hides a little of what is under it, which takes any sum towards BRIGHTEST and never past twice that. Light
// too weak for this is also too weak to change so large a half float.
const float BRIGHTEST = 16384.0;

vec4 bounded(vec4 color) {
  const float weak = 8.0;
  vec3 light = clamp(color.rgb, -BRIGHTEST, BRIGHTEST), size = abs(light);
  return vec4(light, mix(saturate(color.a), 1.0, max(max(max(size.r, size.g), size.b) - weak, 0.0) / BRIGHTEST));
}

// ---- Curves: a row for each emitter and hull, in strips

uniform sampler2D u_curves;

// `row` is a texture coordinate.
vec4 curve_at(float row, int strip, float t) {
  float column = float(strip) * CURVE_SAMPLES + 0.5 + saturate(t) * (CURVE_SAMPLES - 1.0);
  return textureLod(u_curves, vec2(column / (float(CURVE_STRIPS) * CURVE_SAMPLES), row), 0.0);
}

// Light rises steeply with heat, so that the tone curve takes fire through yellow to white.
vec3 heat_light(float row, float heat) {
  heat = max(heat, 0.0);
#ifdef FAR // where no band between two samples is as wide as a pixel
  ivec2 nearest = ivec2(float(RAMP_STRIP) * CURVE_SAMPLES + 0.5 + saturate(heat) * (CURVE_SAMPLES - 1.0), row * float(textureSize(u_curves, 0).y));
  vec3 hue = texelFetch(u_curves, nearest, 0).rgb;
#else
  vec3 hue = curve_at(row, RAMP_STRIP, heat).rgb;
#endif
  return hue * (HEAT_LIGHT * heat * heat * heat);
}

// ---- The light of blasts on what is near them

uniform sampler2D u_light_map;

vec3 blast_light(vec2 position) {
  return read_area(u_light_map, u_light_map_area, 0.5 + 0.5 * position * u_to_clip).rgb;
}

// ---- Cell noise. xyz is the way from the nearest cell's middle, and w is 1 there and about 0.4 between cells.

uniform sampler3D u_noise;

vec4 cells_at(vec3 place) {
  return textureLod(u_noise, place / NOISE_CELLS, 0.0);
}
