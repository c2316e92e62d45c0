// Particular positions in a model: fixing its variables, and reading them back.
#pragma once

#include "prove/model.h"

// That a term is a number of any size.
const Fact *term_is_number(Algebra *algebra, Term term, const mpz_t number);

// That a symbolic value is a WIDTH_EXACT value.
const Fact *symbolic_is_value(Algebra *algebra, Symbolic symbolic, Value value);

// Narrows a fact to where a term that is never negative is least, and sets `least` to that. A fact
// that is impossible stays so.
const Fact *minimise_term(Algebra *algebra, const Fact *fact, Term term, mpz_t least);

// Narrows a fact to one value of a symbolic one, the least in magnitude, and makes that value in
// the arena. The fact is possible.
const Fact *choose_value(Algebra *algebra, const Fact *fact, Symbolic symbolic, Arena *arena,
                         Value *value);

// Given a fact that fixes the position and the parameters, it fixes symbols and anchors too.
const Fact *fix_anchors(Algebra *algebra, const Fact *position);
