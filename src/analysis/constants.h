// The numbers and characters that rules mention. A formula is likely to mention them too, and a
// guess is not tested until positions of their size have been seen.
#pragma once

#include "rules/machine.h"

// Each list is ascending, without repeats.
typedef struct {
    Integers numbers; // magnitudes, set parameters included; INT64_MAX for one beyond 64 bits
    Integers characters;
} Constants;

// A number up to this is met by any small test.
enum { SMALL_CONSTANT = 10 };

// Reads the moves, the end conditions and their helpers. `output` is NULL, or a part of `print`
// whose larger numbers count too. The machine is WIDTH_64. Whether or not it succeeds, end with
// constants_free.
bool constants_collect(Machine *machine, const Node *output, Constants *constants);

void constants_free(Constants *constants);

// 0 where there is none.
static inline int64_t constants_largest(const Constants *constants) {
    const Integers *numbers = &constants->numbers;
    return numbers->count > 0 ? numbers->items[numbers->count - 1] : 0;
}
