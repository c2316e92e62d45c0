// A temporary folder for one test, and shell scripts that run in it.
#pragma once

#include "support/program.h"

typedef struct {
    Task task;
    Arena arena; // holds the strings that the functions below return
    const char *folder;
} Scratch;

Scratch *scratch_open(void);

// Removes the folder with all that is in it.
void scratch_close(Scratch *scratch);

const char *scratch_path(Scratch *scratch, const char *name);

void scratch_write(Scratch *scratch, const char *name, const char *contents);

const char *scratch_read(Scratch *scratch, const char *name);

// The command that runs a script with `sh` in the folder, where `grundy` is the program under test,
// and text is 100 columns wide. It ends with NULL.
const char *const *scratch_command(Scratch *scratch, const char *script);

// Runs that command, with no input.
Run *run_script(Scratch *scratch, const char *script);

// Checks a script's exit status and its whole standard output.
void assert_script_prints(const char *script, int status, const char *output);

// Checks a script's exit status, and that its standard error holds `part`.
void assert_script_says(const char *script, int status, const char *part);
