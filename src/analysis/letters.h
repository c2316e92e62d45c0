// Which letters of its alphabet a string of the state can have in play.
#pragma once

#include "analysis/limits.h"

// A bit for each letter of `alphabet`, which has at most 64, that may be in these state variables
// when they are asked about or after a move.
uint64_t letters_in_play(Machine *machine, const Limits *limits, uint64_t variables,
                         const List *alphabet);
