// The commands, each in the file of its name, and what they share.
#pragma once

#include "cli/command.h"
#include "common/report.h"
#include "common/stage.h"

extern const command bake_command, bench_command, check_command, import_command, keys_command, new_command,
    render_command, state_command, timeline_command, view_command;

// False, after saying so, if the command's --root is not a folder.
bool root_is_usable(const arguments *given);

// Under the command's --root, with diagnostics on the terminal. `counts` may be null. Null after saying why.
brs_assets *create_assets(const arguments *given, report_counts *counts);

// Plays the command's one FILE standing still, with its --seed, through `use`. Returns the exit status.
int with_stage(arguments *given, bool (*use)(stage *subject, const void *user), const void *user);

// Where each FILE's result goes. In -o, {name} stands for a file's name without its extension, and a folder stands for
// {name} and `extension` inside it. With `is_pattern`, names are escaped for frame_name. Null after a usage error.
char **name_outputs(arguments *given, const char *extension, bool is_pattern);
void free_outputs(char **outputs);
bool output_is_per_file(const char *output);

// Where -o is per file, makes its folder if that is missing. False after saying why.
bool make_output_folder(const arguments *given);

// A line on standard output.
void print_result(const char *text);
