// Integer literals, as rules and typed positions both spell them.
#pragma once

#include <gmp.h>

#include "base/task.h"

enum { MOST_LITERAL_DIGITS = 100000 };

// Reads a whole word such as 1000, 1_000, 1e6, 2.5e5, 0xff or 0b101. It overwrites the word.
bool literal_parse(Task *task, Place place, char *word, mpz_t number);

// Fails if a number has more than MOST_LITERAL_DIGITS digits.
bool literal_check_size(Task *task, Place place, const mpz_t number);

// Always fails, naming that limit.
bool literal_too_long(Task *task, Place place);
