// Runs the user's C compiler, $CC or else cc, and loads what it makes.
#pragma once

#include "base/text.h"

// Returns a handle of the loaded code. NULL comes with an error only where the task must stop;
// otherwise it means that no compiler works here.
void *compiler_load(const Text *source);

void compiler_unload(void *code);

// A function that the code exports, to be cast to its real type.
void (*compiler_function(void *code, const char *name))(void);
