// Emitted solutions, built and run as a judge would.
#pragma once

#include "emit/emit.h"
#include "support/contest.h"

void assert_source_prints(Language language, const char *source, const char *input,
                          const char *output);

// Emits the contest's problem, and returns the source, which lasts until its next call.
const char *emit_source(Contest *contest, const char *language, grundy_status status);

// Checks that the solutions in C and in Python print what `run` does, and that
// the one in C++ compiles. All must be certain, and use that `method` unless it is NULL.
void assert_emitted_agree(Contest *contest, const char *method, const char *input);

// The same where the output is known.
void assert_emitted_print(Contest *contest, const char *method, const char *input,
                          const char *output);
