// Each function reduces its argument to a short interval and sums a Taylor series there, to about 1e-15. The
// loops are unrolled so that their divisions become constants.
#include "base/maths.h"

#if defined(__wasm__) && defined(__OPTIMIZE__) && __clang_major__ < 15
#error "Clang 14 miscompiles structs that are passed by value in WebAssembly: use Clang 15 or later"
#endif

#define LN_2 0.69314718055994530942
#define SQRT_HALF 0.70710678118654752440
#define TAN_PI_12 0.26794919243112270647
#define SQRT_3 1.73205080756887729353

double brs_exp(double x) {
  x = brs_clamp(x, -700, 700);
  double doublings = floor(x / LN_2 + 0.5);
  double rest = x - doublings * LN_2;
  double sum = 1;
#pragma GCC unroll 16
  for (int n = 12; n > 0; n--)
    sum = 1 + sum * rest * (1.0 / n);
  return ldexp(sum, (int)doublings);
}

// x + sign x^3 / 3 + x^5 / 5 + sign x^7 / 7 ...: atanh for a sign of 1, and atan for -1.
static double odd_series(double x, double sign) {
  double sum = 0;
#pragma GCC unroll 16
  for (int n = 25; n > 0; n -= 2)
    sum = 1.0 / n + sum * sign * x * x;
  return sum * x;
}

double brs_ln(double x) {
  int exponent;
  double mantissa = frexp(x, &exponent);
  if (mantissa < SQRT_HALF) {
    mantissa *= 2;
    exponent--;
  }
  return exponent * LN_2 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1);
}

double brs_pow(double base, double exponent) {
  if (exponent == 1 || base <= 0)
    return base;
  return brs_exp(exponent * brs_ln(base));
}

static double atan_of_fraction(double x) {
  if (x <= TAN_PI_12)
    return odd_series(x, -1);
  return BRS_PI / 6 + odd_series((SQRT_3 * x - 1) / (SQRT_3 + x), -1);
}

double brs_atan2(double y, double x) {
  double across = fabs(x), up = fabs(y);
  if (across == 0 && up == 0)
    return 0;
  double angle = up <= across ? atan_of_fraction(up / across) : BRS_PI / 2 - atan_of_fraction(across / up);
  if (x < 0)
    angle = BRS_PI - angle;
  return y < 0 ? -angle : angle;
}

double brs_wrap_angle(double angle) {
  return fabs(angle) <= BRS_PI ? angle : remainder(angle, BRS_TAU);
}

brs_vec2 brs_direction(double angle) {
  if (angle == 0) // as that of most frames is
    return (brs_vec2){1, angle};
  angle = brs_wrap_angle(angle);
  double quarters = floor(angle * (2 / BRS_PI) + 0.5);
  double x = angle - quarters * (BRS_PI / 2);
  double c = 1, s = 1;
#pragma GCC unroll 16
  for (int n = 16; n > 0; n -= 2) {
    c = 1 - c * x * x * (1.0 / (n * (n - 1)));
    s = 1 - s * x * x * (1.0 / (n * (n + 1)));
  }
  s *= x;
  if (quarters == 0)
    return (brs_vec2){c, s};
  if (fabs(quarters) == 1)
    return (brs_vec2){-s * quarters, c * quarters};
  return (brs_vec2){-c, -s};
}
