// The automata of the facts that have no operands.
#pragma once

#include "prove/logic/fact.h"

// In Fibonacci numeration it is right wherever no variable has two ones in a row. NULL on failure.
const Automaton *atom_automaton(Logic *logic, const Fact *atom);

// Accepts where the variable has no two ones in a row. NULL on failure.
const Automaton *zeckendorf_automaton(Logic *logic, int32_t variable);
