// Drives the public API in a test.
#pragma once

#include "grundy.h"
#include "support/testing.h"

// A handle with a game loaded: rules where `game` holds a space, and otherwise a name.
grundy *open_game(const char *game);

void set_option(grundy *handle, const char *name, const char *value);

// Checks a call's status, and shows its report otherwise.
void expect_status(grundy *handle, grundy_status status, grundy_status wanted);

// Checks a field of the report; NULL wants it absent or null.
void expect_field(grundy *handle, const char *path, const char *wanted);
