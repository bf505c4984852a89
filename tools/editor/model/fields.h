// Reads and changes one field of a value such as "120, 143, 163, EXP_PLUMES, scale=1.5,", and keeps the rest as typed.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct number_text {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} number_text;

// To two decimal places at most, whatever the locale.
number_text format_number(double number);

int field_count(const GString *value);                // a trailing comma adds none
char *field_get(const GString *value, int index);     // "" past the last
double field_number(const GString *value, int index); // NaN unless the field is a finite number

void field_set(GString *value, int index, const char *text);
void field_set_number(GString *value, int index, double number); // leaves an equal number's spelling alone
void field_insert(GString *value, int index, const char *text);  // after the first field
void field_remove(GString *value, int index);                    // any but the first

// Fields such as "scale=1.5". Null is an option that is not there.
char *option_get(const GString *value, const char *name);
void option_set(GString *value, const char *name, const char *plain); // quotes it if need be
