// One attempt to build a hull or an effect. It carries on past errors, so as to find them all.
#pragma once

#include "assets/files/ini_file.h"
#include "assets/library.h"
#include "assets/script/keys.h"

// What messages call a script that came from text with no path and no name.
#define BRS_TEXT_FILE "<text>"

#define BRS_MIN_HULL_SIDE 0.001
#define BRS_MAX_HULL_SIDE 1e6

typedef struct brs_build {
  brs_session *session;
  brs_asset *asset;
  brs_product *product;
  brs_arena scratch;
  brs_files files;
  brs_report report;
  brs_map seen;       // the files, textures and effects that it has looked for
  uint64_t signature; // a hash of what it found
  bool missing;       // there is no such effect
} brs_build;

// One file of script.
typedef struct brs_document {
  const char *path;   // as messages give it; it lasts as long as the product
  const char *folder; // where its paths start from
  brs_scope scope;    // where its effects are looked for
  const brs_ini_section *sections;
} brs_document;

static inline bool brs_build_starved(const brs_build *build) {
  return build->scratch.failed || build->product->arena.failed;
}

static inline bool brs_build_failed(const brs_build *build) {
  return build->report.failed || brs_build_starved(build);
}

// build.c

// Past a limit it is an error, and the load reads no more.
bool brs_spend(brs_build *build, brs_place place, brs_budget budget, double amount);

// Reads a file, and notes that the product depends on what is there.
brs_file brs_build_read(brs_build *build, const char *path, size_t max_size);

// Says why a file could not be read. `what` is "texture", say.
void brs_refuse_file(brs_build *build, brs_place place, const char *what, const brs_file *file, size_t max_size);

// Parses a file and closes it. Its scope is the request's, with its own folder put first.
bool brs_open_document(brs_build *build, brs_file *file, brs_document *document);

// The same for the request's own text or file. An effect that is not there sets `missing`.
bool brs_open_request(brs_build *build, brs_document *document);

// lookup.c

// Looks for the file of the effect that is being built.
brs_file brs_find_effect_file(brs_build *build);
void brs_refuse_missing(brs_build *build, const brs_file *file);

typedef enum brs_effect_role { BRS_ROLE_BLAST, BRS_ROLE_ATTACHED } brs_effect_role;

// The effect of that name or path, or with a warning the role's stand-in. Null after an error.
const brs_effect *brs_use_effect(brs_build *build, const brs_document *document, brs_place place, const char *name,
                                 brs_effect_role role);

// texture.c

typedef struct brs_texture_use {
  int quarter_turns; // anticlockwise; stock art is never turned
  bool not_drawn;    // so it takes no slot in the table
} brs_texture_use;

// The product holds the picture. Null after an error.
const brs_image *brs_use_texture(brs_build *build, const brs_document *document, brs_place place, const char *name,
                                 brs_texture_use use);

// fields.c

#define BRS_MAX_FIELDS 80

// A section's struct, and the entry that sets each of its fields, if any.
typedef struct brs_fields {
  brs_section section;
  void *target;
  const brs_ini_entry *entries[BRS_MAX_FIELDS];
  const brs_document *documents[BRS_MAX_FIELDS];
} brs_fields;

// Gives each entry to the one of `sets` that has its key, over any earlier entry, or warns that none has.
void brs_gather_fields(brs_build *build, const brs_document *document, const brs_ini_entry *entries, brs_fields *sets,
                       int set_count);

// Parses what was gathered into the struct. The other fields take their defaults, or are left alone.
void brs_fill_fields(brs_build *build, const brs_fields *fields, bool with_defaults);

// The entry that was gathered for a key, or null.
const brs_ini_entry *brs_field_entry(const brs_fields *fields, const char *key);

// effect_file.c

void brs_build_effect(brs_build *build);
bool brs_has_effect_section(const brs_ini_section *sections);

// totals.c

// Seeds a step by a hash and by how often the build has met it.
uint32_t brs_step_key(brs_build *build, uint64_t hash);
void brs_sort_steps(brs_script *script);

// Finds the first breakup, and makes the step that leads to it certain, punctual and single.
void brs_find_breakup(brs_product *product);

// Adds up the product's steps and mounts, and refuses it past a limit.
bool brs_check_totals(brs_build *build, brs_product *product);

// hull_file.c

void brs_build_hull(brs_build *build);
bool brs_has_hull_section(const brs_ini_section *sections);
