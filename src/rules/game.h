// A Game is a rule file, parsed and typed. It holds no parameter values: a Machine does.
#pragma once

#include "rules/node.h"

enum { LONGEST_RULES = 16 << 20, MOST_STATE_VARIABLES = 64, MOST_TOTALS = 8 };

// The integers low..high, where NULL is an open end; or else the items of a list or string.
typedef struct {
    const Node *low;
    const Node *high;
    const Node *members;
} Bounds;

// `a[N][1..] in 0..9` has depth 2. With a string as `items.members` the innermost level is a string
// over that alphabet, and at depth 0 one character of it.
typedef struct {
    int depth;
    const Bounds *lengths; // outermost first; `low == high` (one node, not NULL) for a fixed length
    Bounds items;          // `low` is the literal 0 where the declaration gives none
} Domain;

typedef enum {
    ORIGIN_STATE,
    ORIGIN_PARAM,
    ORIGIN_READ,
    ORIGIN_CASE, // the variable `case`
} Origin;

typedef struct {
    Variable variable;
    Origin origin;
    Place place;
    Domain domain;
    const Node *fallback; // a `param`'s default, or NULL
    int line;             // which `read` statement declares it, from 0
    bool in_rules;        // the state's domain, a move, an end condition or `canon` can reach it
    // Its `read` ends with `times N`: N is its first length, and each row of input has one item.
    bool is_column;
} Declaration;

typedef struct {
    const Node *const *items; // NODE_FOR, NODE_LET and NODE_IF
    int count;
} Clauses;

static inline Clauses clauses_of(const Node *comprehension) {
    return (Clauses){comprehension->children + 1, comprehension->count - 1};
}

// A statement with `again (C)` becomes two rules, with the clauses `if C` and `if not C`.
typedef struct {
    Place place;
    Clauses clauses;
    // For `move`, one expression for each state variable. NULL for `split`.
    const Node *const *state;
    // For `split`, a sequence of positions: tuples where the state has several variables.
    const Node *parts;
    const Node *score; // or NULL
    const Node *ways;  // or NULL
    bool again;
    const Node *name; // `as E`, of any type; or NULL. It is no part of play
} MoveRule;

typedef enum { OUTCOME_LOSS = 0, OUTCOME_WIN = 1, OUTCOME_DRAW = -1 } Outcome;

// `win if`, `lose if`, `draw if` or `payoff E if`.
typedef struct {
    Place place;
    const Node *condition;
    const Node *payoff; // NULL unless the game is played for points
    Outcome outcome;    // where `payoff` is NULL
} EndRule;

// For `choose`, the clauses and items are those of a `print` that writes only the first line.
typedef struct {
    Place place;
    Clauses clauses;
    const Node *items; // a NODE_LIST
    // For `choose`, a comprehension with the items of each line that is right. NULL for `print`.
    const Node *choices;
} PrintRule;

typedef struct {
    Place place;
    const Node *condition;
} Requirement;

// `total amount <= limit`, over all cases. The limit does not depend on the input.
typedef struct {
    Place place;
    const Node *amount;
    const Node *limit;
} Total;

typedef struct Checker Checker;

typedef struct {
    Task *task;
    Arena arena; // never released to a mark: machines find their code by the addresses of its nodes
    const char *source;       // as UTF-8 with "\n" line ends
    const char *description;  // the first comment, on one line; "" without one
    const char *const *slips; // warnings about what is valid, but likely to be a mistake
    int slip_count;

    int state_count;
    const Declaration *state;
    const Variable *turn;
    int parameter_count;
    const Declaration *parameters; // every `param`, then `case` (with `cases`), then every `read`

    int move_count;
    const MoveRule *moves;
    int ending_count;
    const EndRule *endings;
    const Node *final_payoff; // `payoff E`, for a player with no move; or NULL
    const Node *const *canon; // one expression for each state variable; or NULL
    Place canon_place;

    bool misere;
    bool partizan; // the rules use `turn`
    bool points;   // the rules use `score` or `payoff`
    bool splits;   // some move is a `split`
    bool again;    // some move has `again`

    bool cases_until;    // the input does not open with the number of cases
    const Bounds *cases; // how many there may be; or NULL
    // The C of `cases until C`, or NULL. It is tested once the first `sentinel_count` of the `read`
    // variables are read, and those may then be outside their domains.
    const Node *sentinel;
    int sentinel_count;
    int read_count; // of `read` statements
    int requirement_count;
    const Requirement *requirements; // with what `total` and `cases until` ask of a single case
    const Total *totals;
    int total_count;
    int print_count;
    const PrintRule *prints;

    // What `hint` offers the guessers: expressions of any type over the state, `turn` and the
    // parameters. They ask the solver nothing, and may fail to evaluate.
    int hint_count;
    const Node *const *hints;

    VECTOR(Helper *) helpers; // some may be unreachable; a formula may add more
    int slot_count;           // the largest frame of a statement: state, turn, then locals
    Checker *checker;
} Game;

// Parses and types rules in any of the forms that unicode_normalise takes. `misere` adds that
// statement. Returns NULL on failure; the error's place is in the normalised text. A game, and all
// that is made from it, belongs to one thread at a time.
Game *game_parse(Task *task, const char *text, size_t length, bool misere);

void game_destroy(Game *game);

// Whether the rules allow Grundy values. They exist if, besides, no position repeats.
static inline bool game_allows_grundy(const Game *game) {
    return !game->misere && !game->partizan && !game->points && !game->again &&
           game->ending_count == 0;
}

// Whether every state variable is an integer.
bool game_has_integer_state(const Game *game);

// Whether a bound of the domain, at any depth, mentions the variable.
bool domain_uses(const Domain *domain, const Variable *variable);

// A parameter's declaration without the bounds that need input which the rules do not use. For
// `read N, K in 1..N` it gives `K in 1..`, since K can be set without N.
Declaration game_sure_parameter(const Game *game, int index);

// How many variables a `read ... times` has from this one on.
int game_column_count(const Game *game, const Declaration *column);

// The index of a parameter, or -1.
int game_find_parameter(const Game *game, const char *name);

// Types a tree of rules/expression.h that may hold nodes which are typed already. The variables
// that it binds take slots from `*slot_count` on, which it raises. Returns NULL on failure.
const Node *game_type_tree(Game *game, const Node *tree, int *slot_count);

TypeTable *game_types(Game *game);

// An expression over the state, `turn`, parameters and helpers. It lives as long as its game.
typedef struct {
    const char *text;
    const Node *root; // its places are in `text`
    int slot_count;
} Formula;

// Parses a formula that gives an integer; or, with `condition`, any value as a boolean. The place
// of an error is in `text`. It may open with helpers of its own, which hide those of the rules, and
// end with `let` clauses: `def f(x) = x // 2; f(m) + m let m = max(a)`.
const Formula *formula_parse(Game *game, const char *text, bool condition);
