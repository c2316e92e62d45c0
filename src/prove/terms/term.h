// Integers of either sign and any size, as linear expressions by cases.
//
// Operations have the meaning that the rule language gives them. One that can raise an error notes
// a fault; wherever no fault holds, exactly one piece of a term applies.
#pragma once

#include "prove/terms/algebra.h"

typedef struct {
    const Fact *guard;
    Linear value;
} Piece;

typedef struct {
    const Piece *pieces;
    int count;
} Term;

typedef VECTOR(Piece) Pieces;

// Adds a case to a term that is being built.
void pieces_add(Algebra *algebra, Pieces *pieces, const Fact *guard, Linear value);

// Adds the pieces of a term, where a guard holds.
void pieces_add_term(Algebra *algebra, Pieces *pieces, const Fact *guard, Term term);

// Frees the pieces, and returns their term.
Term pieces_finish(Algebra *algebra, Pieces *pieces);

Term term_linear(Algebra *algebra, Linear linear);
Term term_constant(Algebra *algebra, int64_t constant);
Term term_variable(Algebra *algebra, int variable);

// Whether it is one constant everywhere, and which.
bool term_as_constant(Term term, int64_t *constant);

// Whether its form alone shows that it is never negative.
bool term_is_natural(Term term);

// The likely range; see algebra_range.
bool term_range(const Algebra *algebra, Term term, int64_t *low, int64_t *high);

// Makes every piece a constant, or returns false where the likely range is too wide for that.
bool term_enumerate(Algebra *algebra, Term term, Term *constants);

// A variable that equals the term wherever that is not negative.
int term_natural(Algebra *algebra, Term term);

Term term_choose(Algebra *algebra, const Fact *condition, Term if_true, Term if_false);

// 1 where it holds, and 0 elsewhere.
Term term_of_fact(Algebra *algebra, const Fact *fact);

// `operation` is OPERATION_EQUAL or one after it.
const Fact *term_compare(Algebra *algebra, Operation operation, Term first, Term second);
const Fact *term_compare_constant(Algebra *algebra, Operation operation, Term term,
                                  int64_t constant);

// first + factor * second.
Term term_sum(Algebra *algebra, Term first, int64_t factor, Term second);

// factor * term + constant.
Term term_times(Algebra *algebra, Term term, int64_t factor, int64_t constant);

Term term_minimum(Algebra *algebra, Term first, Term second);
Term term_maximum(Algebra *algebra, Term first, Term second);
Term term_magnitude(Algebra *algebra, Term term);

// Any operation of NODE_BINARY.
Term term_binary(Algebra *algebra, Operation operation, Term first, Term second);

// For term_binary: the quotient or remainder by a divisor that is not a small constant.
Term anchored_division(Algebra *algebra, Operation operation, Linear dividend, Linear divisor);
