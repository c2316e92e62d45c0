// cmocka with the headers that it needs first, and the checks that many tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include "rules/machine.h"

// Ends the test. Unlike cmocka's own checks, these tell the analyser that it does not go on.
#define FAIL(...) (print_error(__VA_ARGS__), print_error("\n"), fail(), abort())
#define REQUIRE(condition) ((condition) ? (void)0 : FAIL("%s is false", #condition))

// Checks that a call which reports through a task succeeded, and shows its message otherwise.
#define SUCCEEDS(task, call) ((call) ? (void)0 : FAIL("%s: %s", #call, (task)->error.message))

void assert_contains(const char *text, const char *part);

// Rules with a task and a WIDTH_64 machine.
typedef struct {
    Task task;
    Game *game;
    Machine *machine;
} Fixture;

// `rules` is their text, and `settings` is NULL or like "k=3 S=[1,3,4]".
Fixture *fixture_open(const char *rules, const char *settings);

// The same for a library game, a short form or a file.
Fixture *fixture_open_named(const char *name, const char *settings);

// Also checks that all memory charged to the task was freed.
void fixture_close(Fixture *fixture);

// Skips the test where the shared data folder is not beside the checkout. Otherwise appends the
// file at `path` within it, such as "tables/chomp.tsv".
void read_shared_data(const char *path, Text *text);
