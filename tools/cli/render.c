// brisance render
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "common/headless.h"
#include "common/path.h"
#include "common/picture.h"
#include "export/export.h"
#include "system/system.h"

#define BAR_WIDTH 30
#define HIT_INTERVAL_US (150 * BRS_MILLISECOND)
#define LAST_HIT_US (700 * BRS_MILLISECOND) // before time 0, so that its chip has parted and its fire has caught
#define END_MARGIN 100.0
#define MIN_EXTENT 1e-6

// ---- Options

static bool has(const arguments *given, const char *name) {
  return option_text(given, name) != NULL;
}

static export_layout choose_layout(arguments *given) {
  bool spans = has(given, "from") || has(given, "to") || has(given, "fps");
  if (has(given, "at") + has(given, "sheet") + has(given, "atlas") > 1)
    usage_error(given, "give only one of --at, --sheet and --atlas");
  else if (has(given, "at") && spans)
    usage_error(given, "--at is one frame, so it takes no --from, --to or --fps");
  else if (has(given, "sheet") && has(given, "fps"))
    usage_error(given, "a sheet takes --from and --to, but no --fps");
  else if (has(given, "atlas") && has(given, "to") && has(given, "fps"))
    usage_error(given, "an atlas has a fixed number of frames, so it takes --to or --fps, but not both");

  if (has(given, "at"))
    return EXPORT_FRAME;
  if (has(given, "atlas"))
    return EXPORT_ATLAS;
  return !has(given, "sheet") && (spans || export_names_a_run(option_text(given, "output"))) ? EXPORT_RUN
                                                                                             : EXPORT_SHEET;
}

static unsigned read_layers(arguments *given) {
  static const struct {
    const char *name;
    unsigned layer;
  } known[] = {
      {"ship", EXPORT_SHIP}, {"wreck", EXPORT_WRECKAGE}, {"wreckage", EXPORT_WRECKAGE}, {"effects", EXPORT_EFFECTS}};
  const char *word = option_text(given, "layers");
  unsigned layers = word ? 0 : EXPORT_ALL_LAYERS;
  while (word) {
    word += strspn(word, " ");
    size_t length = strcspn(word, ","), i = 0;
    while (i < sizeof known / sizeof *known &&
           (strlen(known[i].name) != length || strncmp(known[i].name, word, length) != 0))
      i++;
    if (i < sizeof known / sizeof *known)
      layers |= known[i].layer;
    else
      usage_error(given, "--layers takes ship, wreck and effects, with commas between, not \"%.*s\"", (int)length,
                  word);
    word = word[length] ? word + length + 1 : NULL;
  }
  return layers;
}

static bool read_end(arguments *given, brs_vec2 *end) {
  double numbers[2] = {0};
  bool is_given = option_numbers(given, "end", numbers, 2);
  *end = (brs_vec2){numbers[0], numbers[1]};
  return is_given;
}

static void read_inputs(arguments *given, stage_def *subject) {
  for (const char *text; !given->wrong && (text = option_nth(given, "input", subject->input_count));) {
    stage_input input = {0};
    size_t length = strcspn(text, "=");
    const char *number = text + length + (text[length] == '=');
    char *end;
    input.value = strtod(number, &end);
    if (length == 0 || length >= sizeof input.name || end == number || *end) {
      usage_error(given, "--input takes NAME=VALUE, such as throttle=0.15, not \"%s\"", text);
    } else if (subject->input_count == BRS_MAX_INPUTS) {
      usage_error(given, "an effect has at most %d inputs", BRS_MAX_INPUTS);
    } else {
      memcpy(input.name, text, length);
      subject->inputs[subject->input_count++] = input;
    }
  }
}

static void read_hits(arguments *given, battle *fought) {
  for (double numbers[3]; !given->wrong && option_nth_numbers(given, "hit", fought->hit_count, numbers, 3);) {
    brs_hit hit = brs_make_hit((brs_vec2){numbers[0], numbers[1]}, (brs_vec2){0, 0}, numbers[2]);
    if (!(hit.radius > 0))
      usage_error(given, "--hit takes X,Y,RADIUS, with a radius above 0");
    else if (fought->hit_count == BATTLE_MAX_HITS)
      usage_error(given, "--hit can be given at most %d times", BATTLE_MAX_HITS);
    else
      fought->hits[fought->hit_count++] = (battle_hit){hit, HIT_INTERVAL_US};
  }
  if (fought->hit_count > 0)
    fought->hits[fought->hit_count - 1].wait_us = LAST_HIT_US;
}

// Unless the user frames the picture, it holds both ends of a beam, and what plays at them.
static brs_box box_around_ends(arguments *given) {
  brs_vec2 end;
  if (!read_end(given, &end) || has(given, "extent") || has(given, "tight"))
    return (brs_box){0};
  double margin = fmax(END_MARGIN, hypot(end.x, end.y) / 10);
  return (brs_box){{fmin(end.x, 0) - margin, fmin(end.y, 0) - margin},
                   {fmax(end.x, 0) + margin, fmax(end.y, 0) + margin}};
}

static brs_box read_crop(arguments *given) {
  double sides[4];
  if (!option_numbers(given, "crop", sides, 4))
    return box_around_ends(given);
  if (!(sides[2] - sides[0] >= MIN_EXTENT && sides[3] - sides[1] >= MIN_EXTENT))
    usage_error(given, "--crop needs RIGHT to be more than LEFT, and BOTTOM more than TOP, since y runs down");
  return (brs_box){{sides[0], sides[1]}, {sides[2], sides[3]}};
}

static export_def read_options(arguments *given) {
  export_def def = export_default_def(choose_layout(given));
  def.at_us = option_time_us(given, "at", 0);
  def.from_us = option_time_us(given, "from", def.from_us);
  def.to_us = option_time_us(given, "to", def.to_us);
  def.fps = option_number(given, "fps", 0.1, 1000, def.fps);
  option_pair(given, def.layout == EXPORT_ATLAS ? "atlas" : "sheet", EXPORT_MAX_CELLS_ACROSS, &def.columns, &def.rows);
  option_pair(given, "size", PICTURE_MAX_SIDE, &def.width, &def.height);
  def.extent = option_number(given, "extent", MIN_EXTENT, 1e9, def.extent);
  def.crop = read_crop(given);
  def.tight = has(given, "tight");
  if (has(given, "fade"))
    def.fade = option_number(given, "fade", 0, 50, 0) / 100;
  def.loop = has(given, "loop");
  def.background = option_text(given, "background");
  def.premultiplied = has(given, "premultiplied");
  def.layers = read_layers(given);
  def.settings.quality = (brs_quality)option_choice(given, "quality", BRS_QUALITY_HIGH);
  def.settings.reduced_flash = has(given, "reduced-flash");
  def.settings.refraction = !has(given, "no-refraction");
  def.logger = terminal_logger(NULL);
  return def;
}

// ---- Exporting

static volatile sig_atomic_t stop_signal;

static void note_signal(int number) {
  stop_signal = number;
}

// The cursor goes back to the start of the line, so that whatever is printed next covers the bar.
static void show_progress(double progress) {
  char bar[BAR_WIDTH + 1] = "";
  memset(bar, '#', (size_t)(progress * BAR_WIDTH));
  fprintf(stderr, "[%-*s] %3.0f%%\r", BAR_WIDTH, bar, 100 * progress);
}

static bool run_export(brs_assets *assets, brs_renderer *renderer, const export_def *def) {
  export_job *job = export_start(assets, renderer, def);
  if (!job)
    return false;
  bool on_terminal = isatty(STDERR_FILENO);
  export_status status = EXPORT_RUNNING;
  while (status == EXPORT_RUNNING && !stop_signal) {
    if (on_terminal)
      show_progress(export_progress(job));
    status = export_step(job);
  }
  if (on_terminal)
    fputs("\033[K", stderr);
  export_destroy(job);
  if (status == EXPORT_DONE)
    print_result(def->output);
  return status == EXPORT_DONE;
}

// One bad file does not keep the others from being rendered.
static bool run_exports(const arguments *given, const export_def *defs, int count) {
  headless *context = headless_open(has(given, "gles") ? HEADLESS_GLES : HEADLESS_GL, terminal_logger(NULL));
  brs_assets *assets = context ? create_assets(given, NULL) : NULL;
  brs_renderer_def renderer_def = brs_default_renderer_def(headless_load);
  brs_renderer *renderer = assets ? brs_renderer_create(assets, &renderer_def) : NULL;
  bool succeeded = renderer != NULL;
  system_catch_stop(note_signal); // so that the export can clear away its unfinished file
  for (int i = 0; renderer && i < count && !stop_signal; i++)
    succeeded &= run_export(assets, renderer, &defs[i]);
  brs_renderer_destroy(renderer);
  brs_assets_destroy(assets);
  headless_close(context);
  return succeeded;
}

// Makes one export of each file, or one sheet of them all. Returns how many; the arguments say if any is wrong.
static int plan_exports(arguments *given, const export_def *shared, char **outputs, battle *fought, stage_def *subjects,
                        export_def *defs) {
  stage_def subject = {.root = option_text(given, "root"),
                       .seed = option_seed(given),
                       .motion = (stage_motion)option_choice(given, "motion", STAGE_AUTO),
                       .logger = shared->logger};
  subject.has_end = !given->wrong && read_end(given, &subject.end);
  read_inputs(given, &subject);
  read_hits(given, fought);
  subject.battle = fought->hit_count > 0 ? fought : NULL;
  int count = outputs ? given->operand_count : 1;
  for (int i = 0; i < given->operand_count; i++) {
    subjects[i] = subject;
    subjects[i].path = given->operands[i];
  }
  for (int i = 0; i < count && !given->wrong; i++) {
    defs[i] = *shared;
    defs[i].subjects = &subjects[i];
    defs[i].subject_count = outputs ? 1 : given->operand_count;
    defs[i].output = outputs ? outputs[i] : option_text(given, "output");
    const char *fault = export_find_fault(&defs[i]);
    if (fault)
      usage_error(given, "%s", fault);
  }
  return count;
}

static int run(arguments *given) {
  const char *output = option_text(given, "output");
  if (!output)
    return usage_error(given, "-o OUT is missing");
  export_def shared = read_options(given);
  char **outputs = NULL;
  if (shared.layout != EXPORT_SHEET || output_is_per_file(output)) {
    bool is_pattern = shared.layout == EXPORT_RUN && !export_names_a_video(output);
    outputs = name_outputs(given, is_pattern ? "_%04d.png" : ".png", is_pattern);
  }
  stage_def *subjects = calloc((size_t)given->operand_count, sizeof *subjects);
  export_def *defs = calloc((size_t)given->operand_count, sizeof *defs);
  battle fought = {0};
  int count = subjects && defs ? plan_exports(given, &shared, outputs, &fought, subjects, defs) : 0;
  int status = given->wrong                                                                ? EXIT_BAD_USAGE
               : count > 0 && make_output_folder(given) && run_exports(given, defs, count) ? EXIT_OK
                                                                                           : EXIT_BAD_INPUT;
  free(defs);
  free(subjects);
  free_outputs(outputs);
  if (stop_signal) {
    fflush(stdout);
    raise(stop_signal);
  }
  return status;
}

const command render_command = {
    .name = "render",
    .usage = "FILE... -o OUT [OPTIONS]",
    .summary = "Draws a frame, a contact sheet, a film or a flipbook, with no display",
    .details =
        "With no layout given, a .png is a contact sheet, and a .gif, an .mp4 or a name like f%04d.png is a run\n"
        "of frames. Several files share one sheet, at true relative size, unless OUT is a folder or holds {name}.\n",
    .examples = "  brisance render cruiser -o sheet.png\n"
                "  brisance render ship.ini --at 520 --size 1920x1080 --background nebula -o frame.png\n"
                "  brisance render ship.ini --from -300 --to 4000 --fps 60 -o death.mp4\n"
                "  brisance render engine_plume --atlas 8x4 --loop --tight -o exhaust.png\n"
                "  brisance render hulls/*.ini --atlas 8x8 --layers effects -o 'flipbooks/{name}.png'\n",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .options =
        {
            {"output", "OUT", "Where to write"},
            {"at", "MS", "One frame, this long after detonation; -1 is the living ship"},
            {"sheet", "CxR", "A contact sheet of this many columns and rows, with times (default 6x5)"},
            {"atlas", "CxR", "A flipbook, and beside it a .json in TexturePacker's hash layout"},
            {"from", "MS", "The start of a run, an atlas or an evenly spaced sheet (default 0)"},
            {"to", "MS", "Its end (default: when the fire and smoke have gone)"},
            {"fps", "N", "Frames a second (default 30; an atlas spreads its frames over the time)"},
            {"loop", NULL, "Prewarms an endless effect, and makes it repeat without a seam; --to is the length"},
            {"size", "WxH", "Pixels in a frame, or in one cell of a sheet or an atlas"},
            {"extent", "UNITS", "The width of world shown (default: all the fire and smoke)"},
            {"tight", NULL, "Closes in on what is drawn, off centre if need be"},
            {"crop", "LEFT,TOP,RIGHT,BOTTOM", "The part of the world shown, in units from the origin"},
            {"fade", "PERCENT", "Fades all out towards the edges, over this much of the frame (default 0; tight: 5)"},
            {"background", "WHAT",
             "RRGGBB, transparent, stars, nebula or an image (default stars; atlas: transparent)"},
            {"premultiplied", NULL, "Writes transparent pictures premultiplied, which is exact over any scene"},
            {"layers", "LIST", "Draws only these of ship,wreck,effects"},
            {"quality", "low|medium|high", "Trades detail for speed (default high)"},
            {"reduced-flash", NULL, "Keeps within the flash limit of WCAG 2.3.1"},
            {"no-refraction", NULL, "Shockwaves and heat do not bend what is behind them"},
            {"motion", "auto|still|flying", "Whether an effect flies in a loop (auto: endless trails and plumes do)"},
            {"input", "NAME=VALUE", "Sets an input of the effect, such as throttle=0.15; repeat it for others"},
            {"end", "X,Y", "Where beams and lightning end, in units from the origin (default: their length along +x)"},
            {"hit", "X,Y,RADIUS", "Hits a hull on its 256 grid, with a radius in units; repeat it. The last one kills"},
            {"gles", NULL, "Draws with OpenGL ES 3.0 rather than OpenGL 3.3"},
            SEED_OPTION,
            ROOT_OPTION,
        },
    .run = run,
};
