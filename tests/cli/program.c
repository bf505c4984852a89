#include "program.h"

#include <dirent.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/path.h"

#define MAX_KEPT 4096
#define NOT_STARTED 127

const char reference_path[] = SOURCE_DIR "/tests/data/reference.ini";
const char ship_path[] = SOURCE_DIR "/tests/cli/data/ship.ini";
const char blaze_path[] = SOURCE_DIR "/tests/cli/data/blaze.ini";

static char *scratch;
static void *kept[MAX_KEPT];
static int kept_count;
static cJSON *parsed;
static FILE *out_file, *err_file;

int enter_scratch(void **state) {
  (void)state;
  scratch = keep(format_text("%s/brisance-test-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir));
  parsed = cJSON_CreateArray();
  return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

int leave_scratch(void **state) {
  (void)state;
  int status = chdir("/") | nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  cJSON_Delete(parsed);
  while (kept_count > 0)
    free(kept[--kept_count]);
  return status;
}

void *keep(void *memory) {
  assert_true(memory && kept_count < MAX_KEPT);
  return kept[kept_count++] = memory;
}

// Closes the file, and adds a zero byte to its contents.
static char *read_all(FILE *file, size_t *size) {
  assert_non_null(file);
  assert_int_equal(fseek(file, 0, SEEK_END), 0);
  *size = (size_t)ftell(file);
  rewind(file);
  char *text = keep(calloc(*size + 1, 1));
  assert_int_equal(fread(text, 1, *size, file), *size);
  fclose(file);
  return text;
}

pid_t start_program(launch how) {
  out_file = tmpfile();
  err_file = tmpfile();
  assert_true(out_file && err_file);
  pid_t child = fork();
  assert_true(child >= 0);
  if (child > 0)
    return child;
  dup2(fileno(out_file), STDOUT_FILENO);
  dup2(fileno(err_file), STDERR_FILENO);
  signal(SIGHUP, SIG_DFL); // the tests send these two, and a runner such as nohup may pass them on ignored
  signal(SIGTERM, SIG_DFL);
  if (how.max_file_bytes)
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){how.max_file_bytes, how.max_file_bytes});
  if (how.path)
    setenv("PATH", how.path, 1);
  execv(PROGRAM, (char *const *)how.arguments);
  _exit(NOT_STARTED);
}

outcome finish_program(pid_t child) {
  int status;
  size_t size;
  assert_int_equal(waitpid(child, &status, 0), child);
  return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_all(out_file, &size),
                   read_all(err_file, &size)};
}

outcome check_outcome(outcome result, int status, const char *complaint, const char *file, int line) {
  if (result.status != status || !strstr(result.err, complaint)) {
    print_error("wanted status %d and \"%s\", but got status %d and:\n%s", status, complaint, result.status,
                result.err);
    _fail(file, line);
  }
  return result;
}

static void write_bytes(const char *path, const char *bytes, size_t size) {
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(bytes, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) {
  write_bytes(path, text, strlen(text));
}

const char *read_text(const char *path) {
  size_t size;
  return read_all(fopen(path, "rb"), &size);
}

void copy_file(const char *from, const char *to) {
  size_t size;
  const char *bytes = read_all(fopen(from, "rb"), &size);
  write_bytes(to, bytes, size);
}

const char *list_folder(const char *path) {
  struct dirent **entries;
  int count = scandir(path, &entries, NULL, alphasort);
  assert_true(count >= 0);
  char *names = format_text("%s", "");
  for (int i = 0; i < count; i++) {
    if (strcmp(entries[i]->d_name, ".") != 0 && strcmp(entries[i]->d_name, "..") != 0) {
      char *longer = format_text("%s%s ", names, entries[i]->d_name);
      free(names);
      names = longer;
    }
    free(entries[i]);
  }
  free(entries);
  return keep(names);
}

const cJSON *parse_json(const char *text) {
  cJSON *value = cJSON_ParseWithOpts(text, NULL, true);
  assert_non_null(value);
  cJSON_AddItemToArray(parsed, value);
  return value;
}

const cJSON *member(const cJSON *object, const char *name) {
  const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, name);
  if (!value)
    fail_msg("the JSON has no \"%s\"", name);
  return value;
}

double number_in(const cJSON *object, const char *name) {
  assert_true(cJSON_IsNumber(member(object, name)));
  return cJSON_GetNumberValue(member(object, name));
}
