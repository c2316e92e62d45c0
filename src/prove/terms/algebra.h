// The variables of a proof, and comparisons between them.
//
// A variable is free, or is defined as a total function of others, or is a tally of another's
// digits. Only free ones are left in the facts made here: a defined one is bound, together with its
// definition, around each comparison that uses it. Since it has exactly one value, that is exact
// under any negation.
#pragma once

#include "analysis/interval.h"
#include "prove/logic/decide.h"

// A sum over a number's digits, from the first that is not zero.
typedef struct {
    int variable;
    uint8_t weights[LARGEST_RADIX]; // what each digit adds
} Tally;

enum { NO_BOUND = -1 };

typedef struct {
    const char *name;       // or NULL
    const Fact *definition; // or NULL
    const Tally *tally;     // or NULL
    bool fixed;             // the position and the parameters determine it
    int counterpart;        // for a variable of the position after a move, the same one before it
    int64_t most;           // a likely bound, on which nothing may rest; or NO_BOUND
    int64_t modulus;        // if not 0, it is `source % modulus`
    bool zero_with_source;  // it is 0 exactly where `source` is
    Linear source;
} Quantity;

// Where evaluating the rules may raise an error, or leave what the translation covers.
typedef struct {
    const Fact *condition; // with the variables of enclosing clauses free
    const char *what;
    bool picked; // it arises only once an item of a bag is picked
} Fault;

// A stand-in for the largest multiple of `modulus` that is not above `dividend`.
typedef struct {
    Linear dividend;
    Linear modulus;
    int multiple;
    int quotient; // or -1 while none was needed
} Anchor;

// A variable that stands for a large constant; see symbols.h.
typedef struct {
    int variable;
    Value value; // WIDTH_EXACT
} Symbol;

enum { MOST_SYMBOLS = 3 };

// Start one with algebra_init. It must not be moved.
typedef struct {
    Logic logic;
    Arena *arena; // the logic's
    VECTOR(Quantity) quantities;
    KeySet recipes;       // of the defined variables
    Integers products;    // the variable for each recipe
    const Fact *assumed;  // holds for the true values of the parameters and the anchors
    const Fact *path;     // holds wherever the present expression is evaluated
    VECTOR(Fault) faults; // a translation is exact only where none of them holds
    VECTOR(Anchor) anchors;
    int64_t largest_exact_modulus; // larger ones get anchors
    int64_t refused_modulus;       // one that was larger, and no symbol; or 0
    int reach;                     // how many multiples on either side of an anchor are tried
    uint32_t wanted_bases;         // a bit for each other numeration that would have served better
    const Fact *actual;            // the symbols have their real values
    Symbol symbols[MOST_SYMBOLS];
    int symbol_count;
    bool picked; // on the present path; see Fault
    bool uses_symbols;
    bool wants_symbols; // a constant was too large without them
} Algebra;

void algebra_init(Algebra *algebra, Task *task, int base, int64_t largest_exact_modulus);
void algebra_free(Algebra *algebra);

// Gives up: `what` completes "the prover does not cover ...".
void algebra_decline(Algebra *algebra, const char *what);

// Whether the numeration is this one. If not, that it was wanted is noted.
bool algebra_prefers(Algebra *algebra, int base);

// The same, but it declines `what` otherwise.
bool algebra_needs(Algebra *algebra, int base, const char *what);

// Notes the fault of a condition failing on the present path.
void algebra_require(Algebra *algebra, const Fact *condition, const char *what);

// Makes a free variable.
int algebra_variable(Algebra *algebra, const char *name, bool fixed, int64_t most);

// Valid until the next variable is made.
static inline Quantity *algebra_quantity(const Algebra *algebra, int64_t variable) {
    return &algebra->quantities.items[variable];
}

typedef enum {
    RECIPE_NATURAL,
    RECIPE_QUOTIENT,
    RECIPE_REMAINDER,
    RECIPE_BITWISE,
    RECIPE_TALLY,
    RECIPE_TALLY_REMAINDER,
    RECIPE_CEILING,
    RECIPE_PLACE,
    RECIPE_SHIFTED,
} Recipe;

// The variable for a function of two operands and a detail. Where `*fresh` is set the caller
// completes it, with algebra_define or a tally.
int algebra_derive(Algebra *algebra, Recipe recipe, int64_t detail, Linear first, Linear second,
                   bool *fresh);

// The definition holds for exactly one value of the variable, whatever the others are.
void algebra_define(Algebra *algebra, int variable, const Fact *definition, int64_t most);

bool algebra_is_fixed(const Algebra *algebra, Linear linear);

// The likely range of a linear expression. It is unbounded where a variable has no likely bound.
Interval algebra_range(const Algebra *algebra, Linear linear);

// Its upper end, or NO_BOUND.
int64_t algebra_most(const Algebra *algebra, Linear linear);

// A variable for the larger of `linear` and 0. It is never a tally.
int algebra_natural(Algebra *algebra, Linear linear);

const Fact *algebra_at_most(Algebra *algebra, Linear first, Linear second);
const Fact *algebra_less(Algebra *algebra, Linear first, Linear second);
const Fact *algebra_equal(Algebra *algebra, Linear first, Linear second);

// As fact_residue.
const Fact *algebra_residue(Algebra *algebra, Linear linear, int64_t modulus,
                            const uint8_t *allowed);

// The divisor is positive.
const Fact *algebra_divisible(Algebra *algebra, Linear linear, int64_t divisor);

// As fact_table. The table is NULL after a failure.
const Fact *algebra_table(Algebra *algebra, const DigitAutomaton *table, const int *variables,
                          int64_t output);

static inline Linear algebra_linear(Algebra *algebra, int variable) {
    return linear_variable(algebra->arena, variable);
}
