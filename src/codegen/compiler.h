// Runs the user's C compiler, $CC or else cc, and loads what it makes.
#pragma once

#include "base/text.h"

// Loads up to `most` copies of the code, each with globals of its own, and returns how many handles
// it wrote. 0 comes with an error only where the task must stop; otherwise it means that no
// compiler works here.
int compiler_load(const Text *source, void **codes, int most);

void compiler_unload(void *code);

// A function that the code exports, to be cast to its real type.
void (*compiler_function(void *code, const char *name))(void);
