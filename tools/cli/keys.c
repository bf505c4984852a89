// brisance keys: the manual's reference, written from the table that the parser and the editor read.
#include <string.h>

#include "cli/commands.h"

// clang-format off
static const struct {
  const char *name, *form;
} types[] = {
    [BRS_KEY_NUMBER] = {"number", "`2.5`"},
    [BRS_KEY_INTEGER] = {"integer", "`3`"},
    [BRS_KEY_SWITCH] = {"switch", "`yes` or `no`"},
    [BRS_KEY_CHOICE] = {"choice", "One of the key's words"},
    [BRS_KEY_RANGE] = {"range", "`2`; or `1..3`, picked at random each time; or `1..3 ^2`, where a skew above 1 favours the first number"},
    [BRS_KEY_VECTOR] = {"vector", "`4, -2`; one number stands for both"},
    [BRS_KEY_COLOR] = {"colour", "`ff8020`, or `ff802080` with an alpha"},
    [BRS_KEY_CURVE] = {"curve", "`0:0, 0.1:1, 1:0`, as place:value with places from 0 to 1; or evenly spaced values, `1, 0`"},
    [BRS_KEY_GRADIENT] = {"gradient", "A curve of colours: `0:ffffff, 1:ff2600`"},
    [BRS_KEY_TEXT] = {"text", "A line of text"},
    [BRS_KEY_TEXTURE] = {"picture", "The path of a picture"},
    [BRS_KEY_EFFECT] = {"effect", "The name or the path of an effect"},
};

static const char *const introductions[] = {
    [BRS_SECTION_EMITTER] = "A burst or a stream of particles.",
    [BRS_SECTION_DEBRIS] = "A shower of solid pieces, which blasts can push.",
    [BRS_SECTION_BREAKUP] = "Breaks the ship into shards, and leaves its hulk.",
    [BRS_SECTION_GLARE] = "A flash with a halo, rays and a lens streak.",
    [BRS_SECTION_SHOCKWAVE] = "A front that pushes bodies and bends what is behind it.",
    [BRS_SECTION_LIGHT] = "Lights hulls, wreckage and smoke, and is not seen itself.",
    [BRS_SECTION_PODS] = "Launches escape pods.",
    [BRS_SECTION_CUE] = "Tells the host to play a sound, shake the camera, or anything else.",
    [BRS_SECTION_PLAY] = "Plays another effect.",
    [BRS_SECTION_BEAM] = "A straight line of light between two ends.",
    [BRS_SECTION_LIGHTNING] = "A forked bolt between two ends, which strikes again and again.",
    [BRS_SECTION_TRAIL] = "One unbroken ribbon along the way that its source has come.",
    [BRS_SECTION_SHIELD] = "A ripple round the outline of the ship, from where it is played.",
    [BRS_SECTION_STEP] = "Each step takes these keys too, and they may trail an event in a hull's `[explosions]`.",
    [BRS_SECTION_INPUT] = "A value that the game sets, named by the label. A step's key follows it: `speed by throttle = 0.2, 1`.",
    [BRS_SECTION_EFFECT] = "About an effect file as a whole.",
    [BRS_SECTION_WRECKAGE] = "In a hull, where it also takes the keys of `[breakup]` and overrides them.",
};
// clang-format on

_Static_assert(sizeof types / sizeof *types == BRS_KEY_EFFECT + 1, "each type of key needs its line");

static void print_words(const char *words) {
  while (*words) {
    int length = (int)strcspn(words, " ");
    printf("`%.*s`%s", length, words, words[length] ? ", " : "");
    words += length + (words[length] != '\0');
  }
}

static void print_values(const brs_key *key) {
  if (key->type == BRS_KEY_CHOICE) {
    print_words(key->choices);
    return;
  }
  fputs(types[key->type].name, stdout);
  if (key->max > key->min)
    printf(", %.10g to %.10g%s%s", key->min, key->max, *key->unit ? " " : "", key->unit);
  if (*key->choices) {
    fputs(", or ", stdout);
    print_words(key->choices);
  }
}

static void print_key(const brs_key *key) {
  printf("| `%s` | ", key->name);
  print_values(key);
  const char *quote = *key->default_text ? "`" : "";
  printf(" | %s%s%s | %s |\n", quote, key->default_text, quote, key->help);
}

static bool has_groups(brs_section section) {
  const brs_key *key;
  for (int i = 1; (key = brs_key_at(section, i)); i++)
    if (strcmp(key->group, brs_key_at(section, 0)->group) != 0)
      return true;
  return false;
}

static void print_section(brs_section section) {
  if (section == BRS_SECTION_STEP)
    printf("\n## Time and place\n");
  else
    printf("\n## `[%s]`\n", brs_section_name(section));
  if (section < sizeof introductions / sizeof *introductions && introductions[section])
    printf("\n%s\n", introductions[section]);
  const brs_key *key;
  for (int i = 0; (key = brs_key_at(section, i)); i++) {
    if (i == 0 || strcmp(key->group, brs_key_at(section, i - 1)->group) != 0) {
      if (has_groups(section))
        printf("\n### %s\n", key->group);
      printf("\n| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
    }
    print_key(key);
  }
}

static int run(arguments *given) {
  (void)given;
  printf("# Keys\n\nEvery key of an effect file and of a hull's `[wreckage]`. This page is what `brisance keys` "
         "prints.\n\n"
         "| Type | Written as |\n|---|---|\n");
  for (size_t i = 0; i < sizeof types / sizeof *types; i++)
    printf("| %s | %s |\n", types[i].name, types[i].form);
  printf("\nA curve or a gradient has at most %d stops. Lengths are for a ship 256 units across, and scale with it.\n",
         BRS_MAX_STOPS);
  for (brs_section section = 0; brs_section_name(section); section++)
    if (brs_section_is_step(section))
      print_section(section);
  for (brs_section section = 0; brs_section_name(section); section++)
    if (!brs_section_is_step(section))
      print_section(section);
  return EXIT_OK;
}

const command keys_command = {
    .name = "keys",
    .usage = "",
    .summary = "Prints the reference of every effect key, as Markdown",
    .examples = "  brisance keys | grep turbulence\n",
    .run = run,
};
