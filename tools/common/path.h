// The parts of a path, what it names, and strings made to measure.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Of "ships/red.v2.png": "red.v2.png", ".png", and the 6 of "red.v2". With no extension, the end of the path.
const char *path_name(const char *path);
const char *path_extension(const char *path);
int path_stem_length(const char *path);

// Of "ships/", the part before the name.
int path_folder_length(const char *path);

bool path_has_extension(const char *path, const char *extension); // in any letter case

// With a forward slash on every system, so that paths compare as text. The caller frees it.
#define path_join(...) g_build_path("/", __VA_ARGS__, NULL)

// Without "." and "..", and with forward slashes on every system. A null `folder` is the working one.
char *path_absolute(const char *path, const char *folder);

bool is_same_file(const char *path, const char *other);
bool is_taken(const char *path); // by anything, even a broken link
bool file_holds(const char *path, const void *wanted, size_t wanted_size);

// The caller frees it. Ends the program if there is no memory for a string.
char *format_text(const char *format, ...) G_GNUC_PRINTF(1, 2) __attribute__((returns_nonnull));
