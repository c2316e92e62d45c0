// Runs the built program as a user would.
#pragma once

#include "base/process.h"

typedef struct {
    Task task;
    ProcessResult result;
    int status;
    const char *output;
    const char *errors;
} Run;

// The path of the program under test: GRUNDY_PROGRAM, or else build/grundy.
const char *grundy_program(void);

// Runs a command, given as an array that ends with NULL. The test fails unless it exits by itself.
Run *run_command(const char *input, const char *const *arguments);

// RUN_GRUNDY("", "solve", "nim", "3")
#define RUN_GRUNDY(input, ...)                                                                     \
    run_command(input, (const char *const[]){grundy_program(), __VA_ARGS__, NULL})

void run_free(Run *run);

// A pipe that every process started from now on inherits, so it closes only when all are gone.
typedef struct {
    int ends[2];
} Witness;

Witness witness_open(void);

// Checks that no such process is left, and closes the pipe.
void assert_no_survivor(Witness witness);
