// windows.manifest makes UTF-8 the process's code page, so arguments and paths are UTF-8 in every narrow call.
#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <io.h>
#include <share.h>
#include <signal.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define LONGEST_PATH 4096

// ---- The process

int _dowildcard = -1; // has MinGW expand *.ini among the arguments, as no shell here does

static UINT first_code_page;

static void restore_console(void) {
  SetConsoleOutputCP(first_code_page);
}

bool system_start(int argc) {
  _fmode = _O_BINARY; // no file has its line ends changed, however it is opened
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  first_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_console);
  DWORD mode, only_process;
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (!GetConsoleMode(console, &mode))
    return false;
  SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  return argc == 1 && GetConsoleProcessList(&only_process, 1) == 1;
}

void system_catch_stop(void (*handler)(int number)) {
  signal(SIGINT, handler);
  signal(SIGBREAK, handler);
}

double system_cpu_ms(void) {
  FILETIME unused, kernel, user; // in ticks of 100 ns
  GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
  return (0x1p32 * (kernel.dwHighDateTime + user.dwHighDateTime) + kernel.dwLowDateTime + user.dwLowDateTime) / 1e4;
}

// ---- Files

static HANDLE open_to_ask(const char *path) {
  return CreateFileA(path, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                     OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

// FAT keeps no time of change, and a copy may keep its source's time of writing, so both count.
file_stamp system_stamp(const char *path) {
  HANDLE file = open_to_ask(path);
  if (file == INVALID_HANDLE_VALUE)
    return (file_stamp){0};
  BY_HANDLE_FILE_INFORMATION info = {0};
  FILE_BASIC_INFO times = {0};
  GetFileInformationByHandle(file, &info);
  GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
  CloseHandle(file);
  return (file_stamp){info.dwVolumeSerialNumber, (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                      (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                      (uint64_t)times.ChangeTime.QuadPart + times.LastWriteTime.QuadPart};
}

char *system_real_path(const char *path) {
  HANDLE file = open_to_ask(path);
  if (file == INVALID_HANDLE_VALUE)
    return NULL;
  char real[LONGEST_PATH];
  DWORD length = GetFinalPathNameByHandleA(file, real, sizeof real, VOLUME_NAME_DOS);
  CloseHandle(file);
  if (length == 0 || length >= sizeof real)
    return NULL;
  g_strdelimit(real, "\\", '/');
  return g_str_has_prefix(real, "//?/UNC/") ? g_strconcat("//", real + strlen("//?/UNC/"), NULL)
                                            : g_strdup(real + strlen("//?/"));
}

int system_lock(const char *path) {
  return _sopen(path, _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

// ---- A child process

// tmpfile would make its file at the top of the drive, where few users may write.
static FILE *open_scratch_file(void) {
  g_autofree char *name = g_uuid_string_random(), *path = g_build_filename(g_get_tmp_dir(), name, NULL);
  return fopen(path, "w+bD");
}

static HANDLE as_handle(intptr_t number) {
  return (HANDLE)number; // NOLINT(performance-no-int-to-ptr): a handle is a number
}

static HANDLE handle_of(int descriptor) {
  return as_handle(_get_osfhandle(descriptor));
}

// No argument may hold a quotation mark or end in a backslash, and no file's name can.
int system_spawn(system_child *out, char *const arguments[]) {
  *out = (system_child){.complaints = open_scratch_file()};
  int ends[2];
  if (!out->complaints || _pipe(ends, 1 << 20, _O_BINARY | _O_NOINHERIT) != 0)
    return errno;
  SetHandleInformation(handle_of(ends[0]), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SetEnvironmentVariableA("NoDefaultCurrentDirectoryInExePath", "1"); // the folder may be a stranger's mod
  g_autofree char *words = g_strjoinv("\" \"", (char **)arguments), *line = g_strconcat("\"", words, "\"", NULL);
  STARTUPINFOA start = {.cb = sizeof start,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = handle_of(ends[0]),
                        .hStdError = handle_of(_fileno(out->complaints))};
  PROCESS_INFORMATION process;
  bool started = CreateProcessA(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &process);
  int error = started ? 0 : GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
  _close(ends[0]);
  if (error) {
    _close(ends[1]);
    return error;
  }
  CloseHandle(process.hThread);
  *out = (system_child){(intptr_t)process.hProcess, ends[1], out->complaints};
  return 0;
}

bool system_send(system_child *child, const uint8_t *bytes, size_t size) {
  return _write(child->input, bytes, (unsigned)size) == (int)size;
}

bool system_wait(system_child *child, bool kill_it) {
  HANDLE process = as_handle(child->process);
  if (kill_it)
    TerminateProcess(process, 1);
  _close(child->input);
  DWORD status = 1;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  child->process = 0;
  return status == 0;
}
