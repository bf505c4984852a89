// The short forms of a row of keys. Each ends with its help, and stands for an ANY_KEY, which its reader defines.
#pragma once

// clang-format off
#define NUMBER_KEY(name, field, fallback, min, max, unit, ...) ANY_KEY(name, field, NUMBER, fallback, min, max, "", unit, __VA_ARGS__)
#define INTEGER_KEY(name, field, fallback, min, max, ...) ANY_KEY(name, field, INTEGER, fallback, min, max, "", "", __VA_ARGS__)
#define RANGE_KEY(name, field, fallback, min, max, unit, ...) ANY_KEY(name, field, RANGE, fallback, min, max, "", unit, __VA_ARGS__)
#define OPTIONAL_KEY(name, field, min, max, unit, ...) ANY_KEY(name, field, RANGE, "none", min, max, "none", unit, __VA_ARGS__)
#define VECTOR_KEY(name, field, fallback, min, max, unit, ...) ANY_KEY(name, field, VECTOR, fallback, min, max, "", unit, __VA_ARGS__)
#define CURVE_KEY(name, field, fallback, max, ...) ANY_KEY(name, field, CURVE, fallback, 0, max, "", "", __VA_ARGS__)
#define CHOICE_KEY(name, field, fallback, choices, ...) ANY_KEY(name, field, CHOICE, fallback, 0, 0, choices, "", __VA_ARGS__)
#define PLAIN_KEY(type, name, field, fallback, ...) ANY_KEY(name, field, type, fallback, 0, 0, "", "", __VA_ARGS__)
