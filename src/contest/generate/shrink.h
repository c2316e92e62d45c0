// Makes a failing test as small as it can be and still fail.
#pragma once

#include "contest/generate/generator.h"

// Runs a solution on a test, and says whether it fails as it did on the first one.
typedef bool (*Trial)(void *data, const Test *test, bool *fails);

// Replaces the generator's latest test by ever smaller ones that fail, which last as long as it.
// `suspect` is the number of the case at fault, or 0. Where the task must stop, `test` is still the
// last that failed.
bool shrink_test(Generator *generator, Trial trial, void *data, int64_t suspect, Test *test);
