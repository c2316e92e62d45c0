// Large constants as variables.
//
// An automaton that compares with a constant must remember how much of it was matched, and those
// memories multiply. So the automata are built for a symbol in its place, and only at the end cut
// down to the symbol's real value.
#pragma once

#include "prove/terms/term.h"

// A constant of any size, as itself or, where the algebra uses symbols, through them.
Term symbols_constant(Algebra *algebra, const mpz_t number);
