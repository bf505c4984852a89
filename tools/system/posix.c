#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// ---- The process

bool system_start(int argc) {
  (void)argc;
  signal(SIGXFSZ, SIG_IGN); // a write past the size limit then fails like any other, and is cleaned up
  return false;
}

void system_catch_stop(void (*handler)(int number)) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND | SA_RESTART}, before;
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(numbers[i], &action, NULL);
}

double system_cpu_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// ---- Files

// The time of the last change of status, since a copy may keep its source's time of writing.
file_stamp system_stamp(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return (file_stamp){0};
  return (file_stamp){status.st_dev, status.st_ino, status.st_size,
                      (uint64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec};
}

char *system_real_path(const char *path) {
  return realpath(path, NULL);
}

int system_lock(const char *path) {
  int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0)
    return file;
  close(file);
  return -1;
}

// ---- A child process

int system_spawn(system_child *out, char *const arguments[]) {
  *out = (system_child){.complaints = tmpfile()};
  int ends[2]; // a socket, since a pipe cannot be written to without the risk of SIGPIPE
  if (!out->complaints || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return errno;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(out->complaints), STDERR_FILENO);
  pid_t process;
  int error = posix_spawnp(&process, arguments[0], &actions, NULL, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error)
    close(ends[1]);
  else
    *out = (system_child){process, ends[1], out->complaints};
  return error;
}

bool system_send(system_child *child, const uint8_t *bytes, size_t size) {
  for (const uint8_t *end = bytes + size; bytes < end;) {
    ssize_t sent = send(child->input, bytes, (size_t)(end - bytes), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR)
      return false;
    bytes += sent > 0 ? sent : 0;
  }
  return true;
}

bool system_wait(system_child *child, bool kill_it) {
  if (kill_it)
    kill((pid_t)child->process, SIGKILL);
  close(child->input);
  int status = -1;
  while (waitpid((pid_t)child->process, &status, 0) < 0 && errno == EINTR)
    continue;
  child->process = 0;
  return status == 0;
}
