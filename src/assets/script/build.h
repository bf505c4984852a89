// One attempt to build a hull or an effect. It carries on past errors, so as to find them all.
#pragma once

#include "assets/files/files.h"
#include "assets/files/ini_file.h"
#include "assets/script/keys.h"
#include "assets/script/product.h"

// What messages call a script that came from text with no path and no name.
#define BRS_TEXT_FILE "<text>"

#define BRS_MIN_HULL_SIDE 0.001
#define BRS_MAX_HULL_SIDE 1e6

typedef enum brs_budget {
  BRS_BUDGET_EFFECTS,
  BRS_BUDGET_SECTIONS,
  BRS_BUDGET_TEXTURES,
  BRS_BUDGET_SCRIPT_BYTES,
  BRS_BUDGET_PICTURE_BYTES,
  BRS_BUDGET_PIXELS,
  BRS_BUDGET_COUNT
} brs_budget;

// What one of the host's hulls or effects has used up.
typedef struct brs_spending {
  double spent[BRS_BUDGET_COUNT];
  int messages[2]; // by severity
  int search_entries;
  bool halted; // it has passed a limit, so nothing more is read for it
} brs_spending;

// Each picture that a product holds, by its content.
typedef struct brs_texture_cache {
  brs_image_table *table;
  struct brs_cached_image *items;
  int count, capacity;
  struct brs_named_picture *named; // the host's
  int named_count, named_capacity;
} brs_texture_cache;

typedef struct brs_build {
  const brs_request *request;
  bool must_exist;         // the host asked for it, so a missing file is an error
  const brs_product *last; // the last good build, or null
  brs_product *product;
  brs_spending *spending;
  brs_texture_cache *textures;
  brs_arena scratch;
  brs_files files;
  brs_report report;
  brs_map seen;       // the files, textures and effects that it has looked for
  uint64_t signature; // a hash of what it found
  bool missing;       // there is no such effect

  // The only way back up to the loader, which may start another build. Null if the effect is missing or broken, and
  // `missing` says which.
  const brs_effect *(*load_nested)(struct brs_build *build, brs_place place, const brs_request *request, bool *missing);
} brs_build;

// One file of script.
typedef struct brs_document {
  const char *path;   // as messages give it; it lasts as long as the product
  const char *folder; // where its paths start from
  brs_scope scope;    // where its effects are looked for
  const brs_ini_section *sections;
} brs_document;

static inline bool brs_build_out_of_memory(const brs_build *build) {
  return build->scratch.failed || build->product->arena.failed;
}

static inline bool brs_build_failed(const brs_build *build) {
  return build->report.failed || brs_build_out_of_memory(build);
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

// The same for the request's own text.
bool brs_open_text(brs_build *build, brs_document *document);

// The scope with a folder put first.
brs_scope brs_scope_with(const brs_scope *scope, const char *folder);

// sections.c

#define BRS_NO_SECTION (-1)
#define BRS_EVENTS_SECTION "explosions"
#define BRS_HULKS_SECTION "hulks"
#define BRS_CUTS_SECTION "cuts"
#define BRS_TARGETS_SECTION "targets"

// The brs_section of a header that an effect file may have, which is a step or [effect]; or BRS_NO_SECTION.
int brs_effect_section(const char *name);
bool brs_has_effect_section(const brs_ini_section *sections);
bool brs_has_hull_section(const brs_ini_section *sections);

// Each warns of a section that such a file does not take.
void brs_check_effect_section(brs_report *report, const brs_ini_section *section);
void brs_check_hull_section(brs_report *report, const brs_ini_section *section);

// lookup.c

// Parses the request's text, or finds its file. One that is not there sets `missing`.
bool brs_open_request(brs_build *build, brs_document *document);

typedef enum brs_effect_role { BRS_ROLE_BLAST, BRS_ROLE_ATTACHED } brs_effect_role;

// The effect of that name or path, or with a warning the role's stand-in. Null after an error.
const brs_effect *brs_use_effect(brs_build *build, const brs_document *document, brs_place place, const char *name,
                                 brs_effect_role role);

// texture.c

typedef struct brs_texture_use {
  int quarter_turns; // anticlockwise; stock art is never turned
  bool is_book;      // a book is wanted, and not a picture
  bool not_drawn;    // so it takes no slot in the table
} brs_texture_use;

// The product holds the picture. Null after an error.
const brs_image *brs_use_texture(brs_build *build, const brs_document *document, brs_place place, const char *name,
                                 brs_texture_use use);

// The product keeps a reference. Null if the picture is, or if memory ran out.
const brs_image *brs_hold_image(brs_product *product, const brs_image *image);

// Likewise, a region of a picture, turned, and without the paint that is less opaque than `solid`.
const brs_image *brs_use_cut(brs_build *build, const brs_image *whole, brs_rect region, int quarter_turns,
                             double solid);

// Lets go of the pictures that no product holds.
void brs_sweep_textures(const brs_context *context, brs_texture_cache *cache);

// named_pictures.c

// Keeps a reference to the picture, in place of any other of that name. Null only forgets. False if memory ran out.
bool brs_name_picture(const brs_context *context, brs_texture_cache *cache, const char *name, const brs_image *image);
void brs_forget_named_pictures(const brs_context *context, brs_texture_cache *cache);

// A hash of its pixels, or 0 if there is none.
uint64_t brs_named_picture_state(const brs_texture_cache *cache, const char *name);

// Null if there is none. Either way, it notes that the product depends on that.
const brs_image *brs_find_named_picture(brs_build *build, const char *name);

// fields.c

#define BRS_MAX_FIELDS 96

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

size_t brs_value_size(brs_key_type type); // 0 for one that is held as a pointer

// The entry that was gathered for a key, or null.
const brs_ini_entry *brs_field_entry(const brs_fields *fields, const char *key);

// effect_file.c

void brs_build_effect(brs_build *build);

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

// Reads only the hull's files, and its sprite if its size has a say, for brs_hull_visit_entries.
void brs_visit_entries(brs_build *build, const char *section, brs_entry_visitor visit, void *user);
