// Turns expressions of the rule language into terms and facts.
//
// A number is translated exactly or not at all. A condition that automata cannot state is bounded
// from both sides. Every error that evaluation can raise is noted as a fault of the algebra, and
// anything else is declined, after which results are meaningless but safe to use.
#pragma once

#include "prove/terms/term.h"

// `must` implies the condition, which implies `may`. Where it is exact they are the same.
typedef struct {
    const Fact *may;
    const Fact *must;
} Truth;

typedef struct Scope Scope;
typedef struct Bag Bag;
typedef struct Window Window;
typedef struct Chain Chain;

// How the state is put into variables.
typedef enum {
    VIEW_INTEGERS,
    VIEW_BAG,         // a list or a string is known by its folds; see bag.h
    VIEW_WINDOW,      // the same, where order matters; see window.h
    VIEW_PRIME_COUNT, // see factored.c
    VIEW_EXPONENTS,
} View;

typedef enum {
    SYMBOLIC_NUMBER,
    SYMBOLIC_TRUTH,
    SYMBOLIC_ITEMS,    // a sequence of known length; in a string the items are code points
    SYMBOLIC_DEFERRED, // any other sequence, as the expression that makes it
    SYMBOLIC_BAG,      // see bag.h
    SYMBOLIC_CHAIN,    // see window.h
    SYMBOLIC_PLACE,    // the index or prime whose item is `number`, in the bag `part`
    SYMBOLIC_POWER,    // the picked prime to the power `number`
    // A positive integer with `number` prime factors. `count` identifies it, and `part` one that it
    // divides.
    SYMBOLIC_FACTORED,
} SymbolicKind;

typedef struct Symbolic {
    SymbolicKind kind;
    int count;
    const struct Symbolic *items;
    Term number;
    Truth truth;
    const Node *node;
    const Scope *scope;
    int part;
    const Chain *chain; // of a SYMBOLIC_CHAIN; or the one whose length a number is
} Symbolic;

// The variables that are bound, innermost first.
struct Scope {
    const Variable *variable;
    Symbolic value;
    const Scope *outer;
};

// A number in a move that is only bounded; see nonlinear_bounds.c.
typedef struct Nonlinear {
    int variable;
    const Fact *bounds;
    const struct Nonlinear *older;
} Nonlinear;

typedef struct {
    Algebra algebra;
    Machine *machine; // WIDTH_EXACT
    const Game *game;
    const Symbolic **parameters; // for each that has no value and was used, its variable
    bool fine;                   // bound conditions more closely, at a higher cost
    bool approximated;           // some condition was only bounded
    bool may_widen;  // take a parameter to have no limit, where its limit is a large constant
    bool widened;    // that was done, so the translation covers more values than the domain has
    int64_t modulus; // bounds are made to be close in their remainders by this
    int depth;
    View view;
    Bag *bag;       // or NULL
    Window *window; // or NULL
    int factored_count;
    const Nonlinear *nonlinear;
    bool bounds_nonlinear; // a move is being read, and no quantifier within it
    int64_t list_length;   // unless 0, a list in the state is taken to have just this length
} Translator;

static inline Logic *translator_logic(Translator *translator) {
    return &translator->algebra.logic;
}

static inline bool translator_failed(const Translator *translator) {
    return task_failed(translator->algebra.logic.task);
}

// Narrows the algebra's path, and returns the one to put back afterwards.
const Fact *translator_enter(Translator *translator, const Fact *condition);

// ---- truth.c ----

static inline Truth truth_exactly(const Fact *fact) {
    return (Truth){fact, fact};
}

Truth truth_not(Logic *logic, Truth truth);
Truth truth_and(Logic *logic, Truth first, Truth second);
Truth truth_or(Logic *logic, Truth first, Truth second);
Truth truth_exists(Logic *logic, Variables variables, Truth truth);
Truth truth_named(Logic *logic, const char *name, Truth truth);

// Narrows a truth by a fact.
Truth truth_where(Logic *logic, const Fact *fact, Truth truth);

// ---- symbolic.c ----

static inline Symbolic symbolic_number(Term number) {
    return (Symbolic){.kind = SYMBOLIC_NUMBER, .number = number};
}

static inline Symbolic symbolic_truth(Truth truth) {
    return (Symbolic){.kind = SYMBOLIC_TRUTH, .truth = truth};
}

// Declines, and returns a harmless value.
Symbolic symbolic_declined(Translator *translator, const char *what);

// Makes a sequence in `*sequence`, and returns its items for the caller to fill. After a failure
// the sequence is empty.
Symbolic *symbolic_sequence(Translator *translator, int64_t count, Symbolic *sequence);

Symbolic symbolic_of_value(Translator *translator, const Type *type, Value value);

// These decline what is not exactly of that kind.
const Fact *as_fact(Translator *translator, Truth truth);
Term as_number(Translator *translator, Symbolic value);
Truth as_truth(Translator *translator, Symbolic value);
Symbolic as_items(Translator *translator, Symbolic value);

Symbolic symbolic_choose(Translator *translator, const Fact *condition, Symbolic if_true,
                         Symbolic if_false);
const Fact *symbolic_compare(Translator *translator, Operation operation, Symbolic first,
                             Symbolic second);

const Scope *scope_with(Translator *translator, const Scope *outer, const Variable *variable,
                        Symbolic value);

// The value of a node that is a variable in the scope; otherwise NULL.
const Symbolic *scope_find(const Scope *scope, const Node *node);

// The items of two sequences, one after the other.
Symbolic symbolic_join(Translator *translator, Symbolic first, Symbolic second);

// ---- constant.c ----

// Has the machine evaluate a node whose variables all have known values. False where it cannot.
bool evaluate_known(Translator *translator, const Node *node, const Scope *scope, Value *value);
bool translate_known_value(Translator *translator, const Node *node, const Scope *scope,
                           Symbolic *result);

// ---- expression.c ----

Symbolic translate(Translator *translator, const Node *node, const Scope *scope);
Term translate_number(Translator *translator, const Node *node, const Scope *scope);
Truth translate_truth(Translator *translator, const Node *node, const Scope *scope);

// ---- domain.c ----

// Makes variables for a state variable, as the view has it, in `count` copies of which
// the first is fixed and the others come after a move. The bounds are read in `scope`.
void domain_state_variables(Translator *translator, const Declaration *declaration,
                            const Scope *scope, int count, Symbolic *copies);

const Fact *domain_contains(Translator *translator, const Domain *domain, const Scope *scope,
                            Symbolic value);

const Fact *bounds_contain(Translator *translator, const Bounds *bounds, const Scope *scope,
                           Symbolic value);

// A parameter that has no value, as variables that are assumed to be in its domain.
Symbolic domain_parameter(Translator *translator, int index);

// Whether a variable stands for a parameter.
bool domain_is_parameter(const Translator *translator, int variable);

// ---- sequence.c ----

// The items of a sequence, or the passes through clauses, for all values of `variables` that meet
// the condition.
typedef struct {
    Variables variables;
    Truth condition;
    Symbolic item;
    const Scope *scope; // of a pass through clauses
    int picks;          // how many times it has picked an item of a bag
} Branch;

typedef struct {
    const Branch *items;
    int count;
} Branches;

typedef enum {
    WALK_AS_SET,   // order and repeats do not matter
    WALK_IN_ORDER, // each branch is one item at most, without variables
} Walk;

Branches translate_each_item(Translator *translator, const Node *node, const Scope *scope,
                             Walk walk);
Branches symbolic_walk(Translator *translator, Symbolic sequence, bool string, Walk walk);
Branches translate_passes(Translator *translator, Clauses clauses, const Scope *scope, Walk walk);
Truth translate_membership(Translator *translator, Symbolic item, const Node *sequence,
                           const Scope *scope);

// Binds the targets of `let` clauses.
const Scope *scope_with_lets(Translator *translator, const Scope *scope, Clauses lets);

// Binds the target of a `for` clause.
const Scope *scope_with_item(Translator *translator, const Scope *scope, const Node *loop,
                             Symbolic item);

typedef VECTOR(Branch) BranchList;

void branches_add(Translator *translator, BranchList *list, Branch branch);

// Frees the list, and returns its branches.
Branches branches_finish(Translator *translator, BranchList *list);

// ---- family.c ----

// The branches of a call that lists primes, powers, divisors and the like; false for other nodes.
bool family_walk(Translator *translator, const Node *node, const Scope *scope, Branches *branches);

Truth family_is_prime(Translator *translator, Term number);

// The base is positive.
Truth family_is_power(Translator *translator, int64_t base, int variable);

// Both are positive.
Truth family_divides(Translator *translator, Term divisor, Term number);

// ---- nonlinear_bounds.c ----

// False, unless a move is being read and the operation is beyond automata.
bool nonlinear_binary(Translator *translator, Operation operation, Term first, Term second,
                      Term *result);

// Only while `bounds_nonlinear`.
Term nonlinear_root(Translator *translator, Term number);
Term nonlinear_common_divisor(Translator *translator, Term first, Term second);

// Binds the nonlinear variables of a move's condition, inside the quantifiers of its clauses.
Truth nonlinear_settle(Translator *translator, Truth truth);

// ---- factored.c ----

// `multiple` identifies a number that it divides, or is 0.
Symbolic symbolic_factored(Translator *translator, Term count, int multiple);

Term factored_count(Translator *translator, Symbolic value);

// For VIEW_PRIME_COUNT. They are false for nodes that need nothing special.
bool translate_factored(Translator *translator, const Node *node, const Scope *scope,
                        Symbolic *result);
bool factored_walk(Translator *translator, const Node *node, const Scope *scope,
                   Branches *branches);

// A loop over a range or the primes, and then the clause `if n % d == 0`, as one over divisors.
bool factored_trial_walk(Translator *translator, const Node *loop, const Node *next,
                         const Scope *scope, Branches *branches);

// ---- builtin.c ----

// A call that gives a number or a truth.
Symbolic translate_builtin_call(Translator *translator, const Node *node, const Scope *scope);

// ---- numeral.c ----

// A node that asks about digits: `ctz(n)`, `sum(digits(n))`, `zeckendorf(n)[0]`. False for others.
bool translate_numeral(Translator *translator, const Node *node, const Scope *scope, Term *result);

// `n // p % base` as a digit, where a clause chooses p. False for other quotients.
bool numeral_digit(Translator *translator, const Node *quotient, const Scope *scope, int64_t base,
                   Term *digit);

// The branches of `digits` and `zeckendorf`; false for other nodes.
bool numeral_walk(Translator *translator, const Node *node, const Scope *scope, Branches *branches);

// ---- items.c ----

// A node that makes a sequence of known length from others, or indexes one.
Symbolic translate_items(Translator *translator, const Node *node, const Scope *scope);

static inline bool node_lists_numbers(const Node *node) {
    return node_row(node)->group == CLASS_NUMBER_LIST || node_row(node)->group == CLASS_FAMILY;
}

// The remainder in `a % b == 0` or `a % b != 0`; NULL for any other node.
static inline const Node *node_zero_remainder(const Node *node) {
    if (node->kind != NODE_COMPARE || node->operation > OPERATION_UNEQUAL) {
        return NULL;
    }
    const Node *left = node->children[0];
    const Node *right = node->children[1];
    return node_applies(left, OPERATION_REMAINDER) && node_is_integer(right, 0) ? left : NULL;
}
