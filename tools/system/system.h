// What the program needs of its system, and neither C nor GLib gives. No other folder in tools/ asks which that is.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// ---- The process

// For the start of main. True if the program was opened from the desktop, with no arguments and no terminal to read.
bool system_start(int argc);

// The handler takes the first signal that asks the program to stop. A second one ends it.
void system_catch_stop(void (*handler)(int number));

double system_cpu_ms(void); // of all its threads

// ---- Files

// The first two tell a file from every other, and the rest changes when it does. All zero for one that is not there.
typedef struct file_stamp {
  uint64_t device, number, size, changed;
} file_stamp;

file_stamp system_stamp(const char *path);

// Absolute, with forward slashes and its links resolved; null if it is not there. The caller frees it.
char *system_real_path(const char *path);

// Makes the file if need be, and holds it until the descriptor is closed or the process ends. -1 if another does.
int system_lock(const char *path);

// ---- A child process, which is found on the PATH and fed through its standard input. No shell is involved.

typedef struct system_child {
  intptr_t process;
  int input;
  FILE *complaints; // its standard error, which the caller closes
} system_child;

int system_spawn(system_child *out, char *const arguments[]); // returns an errno value
bool system_send(system_child *child, const uint8_t *bytes, size_t size);
bool system_wait(system_child *child, bool kill_it); // closes its input, and says if it succeeded
