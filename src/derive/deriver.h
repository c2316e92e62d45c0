// What the files of this folder share.
//
// No function here reports a failure: it stays in the task, nodes that are made from then on mean
// nothing, and derive_rules keeps the rules as written. A NULL node means that a rewrite does not
// apply.
#pragma once

#include "analysis/facts.h"
#include "base/numbers.h"
#include "rules/expression.h"

enum {
    LIGHT_BODY = 40,          // in nodes, of a helper that is written out in place of its calls
    SHORT_LIST = 8,           // going through no more items than this is as quick as an index
    LARGEST_TABLE = 10000000, // in items, for a table whose size is not that of a list of the input
};

// A growing array in the deriver's scratch arena. Copies share their items.
typedef struct {
    const Node **items;
    int count;
    int capacity;
} Nodes;

// The statement or helper that is being rewritten.
typedef struct Frame {
    Facts facts; // that hold at the present node
    int slot_count;
    bool repeats;      // the present node may be evaluated many times for one input
    bool in_rules;     // so it may use only parameters that are
    Nodes lets;        // the `let` clauses in scope
    bool is_table;     // it is the body of one
    bool names_tables; // it is a move, so it opens with a `let` for each table
    Nodes named;       // those clauses
    struct Frame *outer;
} Frame;

typedef struct Slicing Slicing;

typedef struct {
    Game *game;
    Task *task;
    Arena *arena; // the game's
    Arena scratch;
    Machine *blank; // has no parameter values, so facts hold for any input
    Frame *frame;
    Place place; // of the nodes being made
    int depth;
    VECTOR(const Helper *) helpers; // the rewritten form of each written helper, or NULL
    Nodes tables;                   // a call of each
    int64_t lookups;                // counts the loops that were replaced
    bool is_changed;                // in some other way
    Slicing *slicing;               // where this is not NULL, rewrite_by_ends is the only rewrite
} Deriver;

// derive.c

// In either case, end with deriver_close. It clears a failure that says the rules are invalid,
// which a rewrite can cause by nesting a tree too deeply.
bool deriver_open(Deriver *deriver, Game *game);
void deriver_close(Deriver *deriver);

// Whether a `param` may be outside its domain, which is checked before the input is read.
bool has_unchecked_parameter(const Game *game);

// A tuple of a move's new state or its parts, its score and its ways.
const Node *results_of(Deriver *deriver, const MoveRule *rule);

// Assumes that a move's new state is in the domain, as it is where `score` and `ways` are
// evaluated.
void assume_arrival(Deriver *deriver, const Node *const *state);

// A copy that lasts as long as the game.
const Node *const *keep_nodes(Deriver *deriver, Nodes nodes);

// Afterwards the facts say that no end condition holds.
void rewrite_endings(Deriver *deriver, EndRule *endings, int count);

// trees.c: building and reading typed trees.

void nodes_add(Deriver *deriver, Nodes *nodes, const Node *node);
void nodes_add_all(Deriver *deriver, Nodes *nodes, const Node *const *items, int count);

// Types a template in which the names A to F stand for typed nodes, as for EXPRESSION.
const Node *fill(Deriver *deriver, const char *template, const Node *const *holes);
#define FILL(deriver, template, ...) fill(deriver, template, (const Node *[6]){__VA_ARGS__})

// A copy of a node with other children, or the node itself if they are its own.
const Node *with_children(Deriver *deriver, const Node *node, const Node *const *children,
                          int count);

// A copy of a node that says which written node it stands for.
const Node *with_original(Deriver *deriver, const Node *node, const Node *original);

const Node *make_node(Deriver *deriver, Node model, const Node *const *children, int count);
const Node *make_integer(Deriver *deriver, int64_t integer);
const Node *make_variable(Deriver *deriver, const Variable *variable);
const Node *make_local(Deriver *deriver, const char *name, const Type *type);
const Node *make_tuple(Deriver *deriver, Nodes items);

// `source` is NULL for a NODE_IF, whose condition is `first`.
const Node *make_clause(Deriver *deriver, NodeKind kind, const Node *first, const Node *source);
const Node *make_comprehension(Deriver *deriver, const Node *item, Nodes clauses);

// first + sign * second, with the literals at their ends added up.
const Node *make_sum(Deriver *deriver, const Node *first, int sign, const Node *second);
const Node *make_shifted(Deriver *deriver, const Node *number, int64_t shift);

// The opposite of a condition, with `not` moved inside it where that is possible.
const Node *make_negation(Deriver *deriver, const Node *condition);

// `value` where all the conditions hold, and else `otherwise`.
const Node *make_guarded(Deriver *deriver, const Node *value, Nodes conditions,
                         const Node *otherwise);

const Type *list_type(Deriver *deriver, const Type *item);

// Replaces each outermost node for which `replace` gives another.
const Node *transform(Deriver *deriver, const Node *node, Replacer replace, void *data);

// Replaces a variable, which is given as a node.
const Node *substitute(Deriver *deriver, const Node *node, const Node *variable, const Node *value);

// The same for several variables at once.
const Node *substitute_all(Deriver *deriver, const Node *node, Nodes from, Nodes to);

// A copy in which `from` is replaced by `to`, and every other local variable by a new one.
const Node *with_new_locals(Deriver *deriver, const Node *node, Nodes from, Nodes to);

// For node_any: whether a node takes more than a few instructions, once the tables are built.
bool takes_work(const Node *node, const void *unused);

// The body of the helper that a node calls, with the arguments in it. NULL unless it is a call of
// a helper that does not recurse, with arguments that are quick to evaluate and cannot fail.
const Node *inline_call(Deriver *deriver, const Node *call);

// Adds the variables that clauses at or below a node bind.
void add_bound_variables(Deriver *deriver, Nodes *variables, const Node *node);

bool uses_any(const Node *node, Nodes variables);

// Whether a node depends on nothing but the parameters and these variables.
bool uses_only(Deriver *deriver, const Node *node, Nodes variables);

static inline bool is_constant(Deriver *deriver, const Node *node) {
    return uses_only(deriver, node, (Nodes){0});
}

// Whether two trees are equal, apart from the names of the variables that they bind.
bool is_same_tree(Deriver *deriver, const Node *first, const Node *second);

// frames.c: what is evident at the present node, and the tables.

// Starts to work on a tree that sees only the parameters. End with close_frame.
void open_frame_for(Deriver *deriver, Frame *frame, int slot_count, bool in_rules);
void close_frame(Deriver *deriver);

// Whether a node evidently has a value here, or for a clause, whether it cannot fail.
bool is_total(Deriver *deriver, const Node *node);

// Whether `low + gap <= high` is evident.
bool shows(Deriver *deriver, const Node *low, int64_t gap, const Node *high);

// Adds `low <= high`, or with a gap of 1 `low < high`, to the conditions unless it is evident.
void require_order(Deriver *deriver, Nodes *conditions, const Node *low, int gap, const Node *high);

Interval interval_here(Deriver *deriver, const Node *node);

// The same for a constant, whatever conditions hold here. A table may be built before those are
// tested.
Interval interval_anywhere(Deriver *deriver, const Node *constant);

// `factor * P + shift`, for a parameter P that makes it evidently at least `number` and at most
// LARGEST_TABLE; or NULL. P is not negative.
const Node *parameter_bound(Deriver *deriver, const Node *number, int factor, int shift);

// Whether a sequence is built whole before any of its items is used.
bool is_built(const Node *sequence);

// The name of the first list of the input that a node mentions, or else `otherwise`.
const char *subject_of(const Node *node, const char *otherwise);

// A call of the helper that holds a constant's value, which has `type` or, if that is NULL, its
// own. Equal constants share one.
const Node *make_table(Deriver *deriver, const char *name, const Node *constant, const Type *type);

// What to write here for a table that cannot fail and is sure to be worth building.
const Node *name_table(Deriver *deriver, const Node *table, const char *name);

// A table for a constant that takes some work; otherwise NULL.
const Node *hoist(Deriver *deriver, const Node *node);

// rewrite.c

const Node *rewrite(Deriver *deriver, const Node *node);

// The same, but the node itself stays of its kind.
const Node *rewrite_children(Deriver *deriver, const Node *node);

// Rewrites clauses, and assumes them. `*rest` is what they lead to, which is left for the caller
// to rewrite.
Nodes rewrite_clauses(Deriver *deriver, Clauses clauses, const Node **rest);

// invariants.c. A list of clauses ends with what they lead to. A result is empty or NULL where
// nothing changes.

// Whether the present node is evaluated at each position of a game whose state is integers.
bool is_integer_play(const Deriver *deriver);

void add_conjuncts(Deriver *deriver, Nodes *conjuncts, const Node *condition);
const Node *make_filter(Deriver *deriver, Nodes conjuncts);

// The conjuncts of the `if` clauses before which nothing can fail.
Nodes movable_conjuncts(Deriver *deriver, Nodes clauses);

void add_clauses_without(Deriver *deriver, Nodes *result, Nodes clauses, Nodes dropped);

// For clauses that start with an `if`, of which a part evidently holds.
Nodes drop_evident(Deriver *deriver, Nodes clauses);

// Puts before a loop one condition, or a `let` of one costly number, that does not change in it.
Nodes lift_invariant(Deriver *deriver, Nodes loop);

// The body of a short helper without loops, in place of its call.
const Node *inline_light_call(Deriver *deriver, const Node *node);

// Makes a move fetch the constant list of a node like `best[i]` only once. Gives any other as it
// is.
const Node *name_indexed_table(Deriver *deriver, const Node *node);

// members.c

// Whether a node or any below it tests one bit of a mask.
bool tests_bits(const Node *node);

// For clauses that start with a `for` or a `let`.
Nodes respell_members(Deriver *deriver, Nodes clauses);

// masks.c

// In a game on a mask, looks up a costly number that depends on one or two items, as `gcd(a[i],
// a[j])`.
const Node *derive_item_table(Deriver *deriver, const Node *node);

// Answers a sum or xor over the bits of a mask from a table for each half of the mask.
const Node *derive_bit_sum(Deriver *deriver, const Node *node);

// For a loop over the bits of a mask, with a condition on the input.
Nodes derive_mask(Deriver *deriver, Nodes clauses);

// slice_ends.c: a use of a state variable that is a slice, or a query, in terms of the ends.
const Node *rewrite_by_ends(Deriver *deriver, const Node *node);

// windows.c and window_tables.c

// Answers a sum, count, test or extreme over a stretch of the input from a table.
const Node *derive_window(Deriver *deriver, const Node *node);

// indexes.c

// Answers `in`, `count`, `index` and `neighbours` on a constant list from an index.
const Node *derive_search(Deriver *deriver, const Node *node);

// These two take a `for` clause, the clauses after it, and last what they lead to. They give the
// same for a loop that skips the items which the clauses reject, or nothing.

// joins.c: for a loop over a constant list that looks for a key, as in `for u, w in edges if u ==
// v`.
Nodes derive_join(Deriver *deriver, Nodes loop);

// candidates.c: for a loop over a range, as in `for w in 1..N if (v, w) in edges`.
Nodes derive_candidates(Deriver *deriver, Nodes clauses);
