// What the files of the descent analysis share.
//
// A move is studied case by case. In a *case*, each `or`, each conditional and each loop over a
// literal goes one way. Helpers and `let` are written out, and equal trees are one node, so that
// the facts know `a[i]` as one number wherever it stands.
#pragma once

#include "analysis/descent.h"
#include "analysis/facts.h"

typedef struct Substitution {
    const Variable *variable;
    const Node *value;
    const struct Substitution *outer;
} Substitution;

typedef struct {
    const Node *condition;
    bool holds;
} Guard;

// The tally of the items of a list before a place. A place outside the list counts as its end.
typedef struct {
    const Node *list;
    const Node *index; // of the item at that place
    Linear place;
    Linear before;
} Cut;

typedef struct Choices Choices;

typedef struct {
    Facts facts;
    Trend trend;      // says what to tally
    const Node *list; // its state variable; NULL for the positions that are asked about
    Arena arena;      // holds the nodes and the substitutions
    KeySet keys;      // of `nodes`
    VECTOR(const Node *) nodes;
    int64_t work_left; // once it is negative, no result means anything
    // These are of the present case.
    Choices *choices; // NULL where cases are not told apart
    bool is_impossible;
    VECTOR(Guard) guards;
    VECTOR(const Node *) indexes; // the integer variables of the open loops
    VECTOR(Cut) cuts;
} Tally;

// ---- inlining.c

// The one node with the kind, type and contents of a model, and with these children.
const Node *shared_node(Tally *tally, Node model, const Node *const *children, int count);

const Node *shared_integer(Tally *tally, int64_t integer);
const Node *shared_item(Tally *tally, const Node *list, const Node *index);
const Node *fresh_variable(Tally *tally, const Type *type);

// A tree with its helpers and names written out, and with new variables for those that it binds.
const Node *inlined(Tally *tally, const Node *node, const Substitution *names);

// Adds what a clause's target takes from a value that is inlined already.
const Substitution *with_target(Tally *tally, const Node *target, const Node *value,
                                const Substitution *names);

// Gives the variables of a target new ones.
const Substitution *with_fresh_target(Tally *tally, const Node *target, const Substitution *names);

// ---- cases.c

typedef struct {
    FactsMark facts;
    int64_t guard_count;
    int64_t index_count;
    int64_t cut_count;
    bool is_impossible;
} CaseMark;

CaseMark case_mark(const Tally *tally);
void case_release(Tally *tally, CaseMark mark);

// Calls `study` once for each case, and gives the union of its results on those that may occur.
unsigned in_all_cases(Tally *tally, unsigned (*study)(Tally *tally, const void *data),
                      const void *data);

// One of so many ways, each in another case; or -1 where there are too many cases already.
int choose_case(Tally *tally, int ways);

// The branch of a conditional in this case, or NULL. Its condition is then assumed.
const Node *choose_branch(Tally *tally, const Node *conditional);

// These take inlined nodes.
void assume_guard(Tally *tally, const Node *condition, bool holds);
bool has_guard(const Tally *tally, const Node *condition, bool holds);
bool is_within(Tally *tally, const Node *list, Linear place);
bool evidently_differ(Tally *tally, const Node *first, const Node *second);

// Whether `item in list` is assumed to hold, or not to.
bool has_membership(Tally *tally, const Node *item, const Node *list, bool holds);

// A new variable for any index of a list.
const Node *any_index(Tally *tally, const Node *list);

// Assumes that clauses let a pass through, and adds the names that they bind.
const Substitution *enter_clauses(Tally *tally, Clauses clauses, const Substitution *names);

// ---- tally.c

// Exactly the measure of an inlined node, or NOT_LINEAR.
Linear tally_of(Tally *tally, const Node *node);

enum { MAY_RISE = 1, MAY_FALL = 2, MAY_STAY = 4 };

// How the second form may differ from the first.
unsigned possible_changes(Tally *tally, Linear before, Linear after);

// The list of which a node has some or all items, each at most as often; or NULL.
const Node *source_of_items(const Node *node);
