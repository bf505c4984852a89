// The library's only platform code: one half for Windows, and one for POSIX.
#ifndef _WIN32
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "assets/files/disk.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char *or_here(const char *path) {
  return *path ? path : ".";
}

static bool is_dots(const char *name) {
  return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool widen(const char *path, wchar_t wide[BRS_MAX_PATH]) {
  return MultiByteToWideChar(CP_UTF8, 0, or_here(path), -1, wide, BRS_MAX_PATH) > 0;
}

static bool narrow(const wchar_t *wide, char *path, int capacity) {
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, capacity, NULL, NULL) > 0;
}

brs_disk_kind brs_disk_kind_of(const char *path) {
  wchar_t wide[BRS_MAX_PATH];
  DWORD attributes = widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
  if (attributes == INVALID_FILE_ATTRIBUTES)
    return BRS_DISK_NOTHING;
  bool is_folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) && !(attributes & FILE_ATTRIBUTE_REPARSE_POINT);
  return is_folder ? BRS_DISK_FOLDER : BRS_DISK_OTHER;
}

bool brs_disk_real_path(const char *path, char real[BRS_MAX_PATH]) {
  wchar_t wide[BRS_MAX_PATH];
  if (!widen(path, wide))
    return false;
  HANDLE handle = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (handle == INVALID_HANDLE_VALUE)
    return false;
  DWORD length = GetFinalPathNameByHandleW(handle, wide, BRS_MAX_PATH, VOLUME_NAME_NT);
  CloseHandle(handle);
  if (length == 0 || length >= BRS_MAX_PATH || !narrow(wide, real, BRS_MAX_PATH))
    return false;
  for (char *slash = real; (slash = strchr(slash, '\\'));)
    *slash = slash[1] ? '/' : '\0';
  return true;
}

FILE *brs_disk_open(const char *path, uint64_t *size) {
  wchar_t wide[BRS_MAX_PATH];
  FILE *file = widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
  struct _stat64 status;
  if (file && _fstat64(_fileno(file), &status) == 0 && (status.st_mode & _S_IFMT) == _S_IFREG) {
    *size = (uint64_t)status.st_size;
    return file;
  }
  if (file)
    fclose(file);
  return NULL;
}

void brs_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user) {
  char name[BRS_MAX_PATH];
  wchar_t pattern[BRS_MAX_PATH];
  WIN32_FIND_DATAW entry;
  if (snprintf(name, sizeof name, "%s/*", or_here(folder)) >= BRS_MAX_PATH || !widen(name, pattern))
    return;
  HANDLE listing = FindFirstFileW(pattern, &entry);
  if (listing == INVALID_HANDLE_VALUE)
    return;
  do {
    if (narrow(entry.cFileName, name, BRS_MAX_PATH) && !is_dots(name) && !visit(user, name))
      break;
  } while (FindNextFileW(listing, &entry));
  FindClose(listing);
}

#else

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

_Static_assert(BRS_MAX_PATH >= PATH_MAX, "realpath needs room for PATH_MAX bytes");

brs_disk_kind brs_disk_kind_of(const char *path) {
  struct stat status;
  if (lstat(or_here(path), &status) != 0)
    return BRS_DISK_NOTHING;
  return S_ISDIR(status.st_mode) ? BRS_DISK_FOLDER : BRS_DISK_OTHER;
}

bool brs_disk_real_path(const char *path, char real[BRS_MAX_PATH]) {
  return realpath(or_here(path), real) != NULL;
}

FILE *brs_disk_open(const char *path, uint64_t *size) {
  int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0)
    return NULL;
  struct stat status;
  FILE *file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? fdopen(descriptor, "rb") : NULL;
  if (file)
    *size = (uint64_t)status.st_size;
  else
    close(descriptor);
  return file;
}

void brs_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user) {
  DIR *listing = opendir(or_here(folder));
  if (!listing)
    return;
  for (const struct dirent *entry; (entry = readdir(listing));)
    if (!is_dots(entry->d_name) && !visit(user, entry->d_name))
      break;
  closedir(listing);
}

#endif
