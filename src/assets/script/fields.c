// Fills a section's struct from its entries, by the key table.
#include "assets/files/text.h"
#include "assets/script/build.h"

#include <assert.h>
#include <string.h>

static int index_of(brs_section section, const char *key) {
  const brs_section_table *table = brs_section_table_of(section);
  assert(table->field_count <= BRS_MAX_FIELDS);
  for (int i = 0; i < table->field_count; i++)
    if (brs_same_word(table->fields[i].key.name, key))
      return i;
  return -1;
}

const brs_ini_entry *brs_field_entry(const brs_fields *fields, const char *key) {
  int index = index_of(fields->section, key);
  return index >= 0 ? fields->entries[index] : NULL;
}

static void warn_of_unknown(brs_build *build, const brs_ini_entry *entry, const brs_fields *sets, int set_count) {
  if (build->report.counts[BRS_WARNING] > BRS_MAX_LOAD_MESSAGES)
    return;
  brs_speller speller = {.typed = entry->key};
  const brs_key *key;
  for (int s = 0; s < set_count; s++)
    for (int i = 0; (key = brs_key_at(sets[s].section, i)); i++)
      brs_speller_consider(&speller, key->name, strlen(key->name));
  brs_warn(&build->report, entry->place, "unknown key \"%s\"; did you mean \"%s\"?", entry->key, speller.nearest);
}

static bool gather(brs_build *build, const brs_document *document, const brs_ini_entry *entry, brs_fields *fields) {
  int index = index_of(fields->section, entry->key);
  if (index < 0)
    return false;
  if (fields->entries[index] && fields->documents[index] == document)
    brs_warn(&build->report, entry->place, "\"%s\" is also set on line %d; the later one counts", entry->key,
             fields->entries[index]->place.line);
  fields->entries[index] = entry;
  fields->documents[index] = document;
  return true;
}

void brs_gather_fields(brs_build *build, const brs_document *document, const brs_ini_entry *entries, brs_fields *sets,
                       int set_count) {
  for (const brs_ini_entry *entry = entries; entry; entry = entry->next) {
    bool taken = !brs_ini_has_key(&build->report, entry);
    for (int s = 0; s < set_count && !taken; s++)
      taken = gather(build, document, entry, &sets[s]);
    if (!taken)
      warn_of_unknown(build, entry, sets, set_count);
  }
}

static const size_t value_sizes[] = {
    [BRS_KEY_NUMBER] = sizeof(double),   [BRS_KEY_INTEGER] = sizeof(double),  [BRS_KEY_SWITCH] = sizeof(int),
    [BRS_KEY_CHOICE] = sizeof(int),      [BRS_KEY_RANGE] = sizeof(brs_range), [BRS_KEY_VECTOR] = sizeof(brs_vec2),
    [BRS_KEY_COLOR] = sizeof(brs_color), [BRS_KEY_CURVE] = sizeof(brs_curve), [BRS_KEY_GRADIENT] = sizeof(brs_gradient),
};

size_t brs_value_size(brs_key_type type) {
  return (int)type < BRS_COUNT(value_sizes) ? value_sizes[type] : 0;
}

static void store(brs_build *build, const brs_document *document, brs_place place, const brs_key *key,
                  const brs_value *value, void *field) {
  const char *text = value->text;
  if (key->type == BRS_KEY_TEXT) {
    *(const char **)field = *text ? brs_arena_text(&build->product->arena, text) : "";
  } else if (key->type == BRS_KEY_TEXTURE) {
    brs_texture_use use = {.is_book = strcmp(key->choices, "book") == 0};
    *(const brs_image **)field = *text ? brs_use_texture(build, document, place, text, use) : NULL;
  } else if (key->type == BRS_KEY_EFFECT) {
    brs_effect_role role = key == brs_key_find(BRS_SECTION_PLAY, key->name) ? BRS_ROLE_BLAST : BRS_ROLE_ATTACHED;
    *(const brs_effect **)field = *text ? brs_use_effect(build, document, place, text, role) : NULL;
  } else {
    memcpy(field, value, value_sizes[key->type]);
  }
}

void brs_fill_fields(brs_build *build, const brs_fields *fields, bool with_defaults) {
  const brs_document stock = {.path = "", .folder = BRS_STOCK};
  const brs_section_table *table = brs_section_table_of(fields->section);
  for (int i = 0; i < table->field_count; i++) {
    const brs_key *key = &table->fields[i].key;
    const brs_ini_entry *entry = fields->entries[i];
    void *field = (char *)fields->target + table->fields[i].offset;
    brs_value value;
    char error[BRS_MAX_TEXT];
    if (entry && brs_value_parse(key, entry->value, &value, error)) {
      store(build, fields->documents[i], entry->place, key, &value, field);
      continue;
    }
    if (entry)
      brs_error(&build->report, entry->place, "%s: %s", key->name, error);
    if (with_defaults && brs_value_parse(key, key->default_text, &value, error))
      store(build, &stock, (brs_place){build->product->path, 0}, key, &value, field);
  }
}
