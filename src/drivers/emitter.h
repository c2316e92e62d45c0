// Writes a plan as code: the functions that answer the queries of `print`. `emit` puts them in a
// standalone program, and `run` in a module that it loads.
//
// A *driver* decides in which order positions are solved: a table, a recursion or a search. All
// write the rules through codegen/moves.h. What does not depend on the game is in templates/.
#pragma once

#include "codegen/moves.h"
#include "plan/plan.h"

// What the function that solves a position returns. Each is the number of the query that it
// answers.
typedef enum {
    WORTH_WINS = QUERY_WINS,     // in a game without draws
    WORTH_LOSES = QUERY_LOSES,   // likewise
    WORTH_OUTCOME = QUERY_KINDS, // 1 for a win, -1 for a loss and 0 for a draw; or see Plan.horizon
    WORTH_GRUNDY = QUERY_GRUNDY,
    WORTH_VALUE = QUERY_VALUE,
} Worth;

// See stripes.c. A table has stripes where `count` is more than 1.
typedef struct {
    int count;
    int variable;
    int64_t width;
    bool descends; // the first stripe has the greatest values
} Stripes;

typedef struct {
    const Game *game;
    const Plan *plan;
    Machine *machine;
    Translator *translator;
    bool python;
    bool hosted;
    bool prunes;  // see pruning.c
    bool retries; // a recursion may be started again after it gave up
    Worth worth;
    const char *solve;                // that function, which takes a state
    const char *queries[QUERY_KINDS]; // the function for each query that can be asked
    bool query_leaves_lists[QUERY_KINDS];
    const char *
        line_names[MOST_SWEPT_RULES]; // the records of each statement that is a line, or its queues
    Stripes stripes;
    const char
        *layer_flag; // NULL, or a variable that stays 1 once set, which later stripes must see
} Emitter;

#define FORMAT(...) translator_format(emitter->translator, __VA_ARGS__)

// emitter.c

// Makes the translator, and defines the function of each query that the plan answers. The caller
// sets the fields of the dialect that concern only its own code, and destroys the translator.
// Returns false where there is none.
bool emitter_open(Emitter *emitter, const Plan *plan, Machine *machine, Dialect dialect);

// Writes the statements that must precede the first query for some parameters, and those that
// forget what was solved for them.
void write_preparation(Emitter *emitter);
void write_forgetting(Emitter *emitter);

typedef struct {
    const char *placeholder;
    const char *text;
} Field;

// Adds the definitions of templates/NAME_c.inc or NAME_python.inc. The last field is empty.
void add_template(Emitter *emitter, const char *name, const Field *fields);

// Moves a text into the translator, and frees it.
const char *keep_text(Emitter *emitter, Text *text);

// Whether a function leaves lists behind, which a loop that calls it must give back.
bool leaves_lists(Emitter *emitter, const char *function);

// Takes a mark of memory if it does. The second call goes back to it, and does nothing for NULL.
const char *write_mark(Emitter *emitter, const char *function);
void write_release(Emitter *emitter, const char *mark);

// Charges the budget of hosted code for so many passes of a simple loop.
void write_charge(Emitter *emitter, double passes);

// Whether computing a number in that range has to be checked for overflow.
bool may_overflow(const Emitter *emitter, Interval range);

// The larger of two integers.
const char *larger_text(Emitter *emitter, const char *first, const char *second);

// moves.c

// Aborts where the bound state has left a range that was only assumed.
void write_range_checks(Emitter *emitter);

// Binds a position, with what the limits say of its variables.
void bind_within_limits(Emitter *emitter, const Operand *position);

// How a walk finds out about the position after a move. `of_state` gives the text for one state,
// and the results for the parts of a split are xored. Where sums are searched whole, `of_key` is
// the function that takes the key of the sum, or "" for the key itself.
typedef struct {
    const char *(*of_state)(Emitter *emitter, const Operand *position);
    const char *of_key;
    // Writes what is done for one move. `after` is what the above gave.
    void (*visit)(Emitter *emitter, const MoveRule *rule, const char *after, const void *data);
    const void *data;
    const char *others; // of a sum searched whole: the list of the components that do not move
    uint32_t skipped;   // a bit for each of the first statements that is left out
    bool checks_order;  // it fills a table, where a move must not stay in place
    bool defers;        // see deferred.c
    bool joins_halves;  // the two rules of `again (C)` may be one, with C deciding the worth's sign
    const Node *again;  // that C; this and the next are set by write_moves
    Emitter *emitter;
} Walk;

// Gives up on a table where a condition shows that play may repeat.
void write_repetition_check(Emitter *emitter, const char *condition);

// Writes the loops over all moves from the bound state.
void write_moves(Emitter *emitter, Walk walk);

// Begins a function of one position, which is a state or else a whole sum, and returns its
// parameters.
const char *bind_position(Emitter *emitter, const char **sum);

// Like write_moves, for such a position.
void write_position_moves(Emitter *emitter, const char *sum, Walk walk);

// What a move gains for its mover, from the margin or outcome after it.
const char *gain_text(Emitter *emitter, const MoveRule *rule, const char *after);

// fold.c

// Defines a function that gives a position's worth from those after its moves. With `resumes` it
// takes one more argument: what write_lane_fold has gathered from the skipped statements.
void write_evaluate(Emitter *emitter, const char *name, Walk lookups, bool resumes);

// What a lane gathers: its type in C, and its value before any move.
const char *lane_type(Emitter *emitter);
const char *lane_start(Emitter *emitter);

// A lane has a bit for each Grundy value below this.
enum { LANE_BITS = 32 };

// Writes what one move adds to a lane. `condition` is NULL, or says whether there is that move.
// `block` is NULL, or tells which LANE_BITS Grundy values the lane gathers.
void write_lane_fold(Emitter *emitter, const MoveRule *rule, const char *lane, const char *after,
                     const char *condition, const char *block);

// Whether hosted code pays for the loops of a position at once, rather than as they run.
bool is_prepaid(const Emitter *emitter);

// Writes the first payment for a position. After its moves, call translator_prepay with false.
void write_position_charge(Emitter *emitter);

// table.c

// The cell of a position. `layer` is NULL, or the number of its layer.
const char *table_cell(Emitter *emitter, const Operand *position, const char *layer);

// Brings those of some variables that the table caps back to its last value, for a look-up.
void cap_position(Emitter *emitter, unsigned variables, Operand *position);
const char *table_layer(Emitter *emitter, const Operand *position);

// The index of one variable of a position; and what an axis adds to a skewed layer's number, so
// that none is negative.
const char *table_index(Emitter *emitter, const Operand *position, int variable);
int64_t table_layer_offset(const Emitter *emitter, Axis axis);

// The first and the last value of a variable in the table, where those before it are bound.
const char *table_first(Emitter *emitter, int variable);
const char *table_last(Emitter *emitter, int variable);

// Opens the loop of one level of the order, and binds its variable.
void open_axis(Emitter *emitter, int level, Operand *position);

// Whether hosted code pays for the positions of a table a row at a time, and that payment.
bool pays_by_rows(const Emitter *emitter);
void write_row_charge(Emitter *emitter, const char *first, const char *last);

// Opens a loop over the turn, where the game has one.
void open_turns(Emitter *emitter, Operand *position);

// stripes.c

Stripes choose_stripes(const Emitter *emitter);

// Limits the first or the last value of a loop to the stripe that is being filled.
const char *within_stripe(Emitter *emitter, int variable, const char *end, bool is_last);

// To be written first in the loop over the layers.
void write_layer_start(Emitter *emitter);

// Defines `fill_table()` from `fill_layers(pace, stripe_start)`.
void write_stripes(Emitter *emitter);

// across.c and rows.c

// Defines what write_rows needs. That writes the loops which fill a table a row at a time.
void define_rows(Emitter *emitter, Walk lookups);
void write_rows(Emitter *emitter);

// lines.c

// Defines the records of a table's lines, if it has any, with `note_position(STATE, worth)` and
// `clear_lines()`.
void define_lines(Emitter *emitter);

// Writes a `return` for a winning move on any line. `stuck` is NULL, or is cleared by any move.
void write_line_wins(Emitter *emitter, const char *stuck);

// Writes a `return` of the least Grundy value that is on no line and has no such stamp, or NULL.
void write_line_mex(Emitter *emitter, const char *stamp);

// queues.c

// Defines the monotone queues of a table, if it has any, with `clear_lines()`.
void define_queues(Emitter *emitter);

// Writes statements that raise `best` to the best move of each statement that has a queue.
void write_queues(Emitter *emitter, const char *best);

// keys.c

// Defines what the keys below need.
void write_keys(Emitter *emitter);

// A state as a `Value`, after `canon`. It holds the turn unless it is part of a whole sum.
const char *state_key(Emitter *emitter, const Operand *position);

// A whole sum as a `Value`; and the list of its components with one more.
const char *sum_key(Emitter *emitter, const char *sum, const char *turn);
const char *sum_with(Emitter *emitter, const char *sum, const Operand *position);
const char *empty_sum(Emitter *emitter);

// Binds the state to a component of a whole sum.
void bind_component(Emitter *emitter, const char *component);

// The arguments that bind_position takes, from a key; and a key's shape in C.
const char *key_arguments(Emitter *emitter, const char *key);
const char *key_shape(Emitter *emitter);

// endless.c

// A failure stays in the task.
bool play_may_be_endless(const Emitter *emitter);

// store.c

// Defines `recall_cell(key)`, `keep_cell(key, cell)` and `forget_cells()`. A cell is a number from
// 1 to `largest`, or 0 where none was kept.
void write_store(Emitter *emitter, End largest);

// The call that gives the cell of a position of integers, and the one that keeps a cell for it.
const char *store_recall(Emitter *emitter, const Operand *position, End largest);
const char *store_keep(Emitter *emitter, const Operand *position, End largest, const char *cell);

// A position's key as one number, for `home_slot`.
const char *store_mixed_key(Emitter *emitter, const Operand *position);

// The narrowest type of C that holds a range.
const char *narrowest_type(Interval range);

// deferred.c

// Whether a recursion can list the options of a position first, and may gain by that.
bool can_defer(const Emitter *emitter);

// Gives the walk for write_evaluate, given the walk's usual `of_state`, and the cells of the store.
// The driver sets `deferred_count` to 0 after it has given up.
Walk define_deferring(Emitter *emitter, const char *(*solved)(Emitter *, const Operand *),
                      End largest, const char *offset);

// Returns the worth after that walk. `stuck` is the one with no move.
const char *begin_deferring(Emitter *emitter, const char *stuck);

// pruning.c

// Calls the writer of a recursion, and makes that prune by alpha-beta where it may pay.
void write_pruned(Emitter *emitter, void (*write_driver)(Emitter *emitter));

// The condition that a position must be evaluated, given a cell that is its worth plus an offset.
const char *is_unsettled(Emitter *emitter, const char *cell, const char *offset);

// The worth of a position whose margin is known.
const char *exact_worth(Emitter *emitter, const char *margin);

// Sets a walk's visitor, and returns the worth after the walk. `stuck` is the margin with no move.
const char *begin_pruning(Emitter *emitter, Walk *walk, const char *stuck);

// The drivers. Each defines `solve`.

void write_pattern(Emitter *emitter);    // pattern.c
void write_table(Emitter *emitter);      // table.c
void write_recursion(Emitter *emitter);  // recursion.c
void write_bands(Emitter *emitter);      // bands.c
void write_retrograde(Emitter *emitter); // retrograde.c
void write_packed(Emitter *emitter);     // packed.c

// packed.c: whether `count_winning_moves` can make its moves on words, and the writer of that.
typedef void (*CounterWriter)(Emitter *emitter, const char *name, bool tells_stuck);
bool counts_on_words(const Emitter *emitter);
void write_count_on_words(Emitter *emitter, CounterWriter write_counter);

// Whether standalone code turned out to need a search on lists, since its rules on words may give
// up.
bool lacks_reserve(Emitter *emitter);

// search.c: it returns whether it had to allow for play with no bound.
bool write_search(Emitter *emitter);

// queries.c

// What the plan's driver gives for a position.
Worth driver_worth(const Plan *plan, const Game *game);

// Sets `worth`, and takes the names of the functions.
void name_queries(Emitter *emitter);

void write_queries(Emitter *emitter);

// The call of a query's function. The arguments end with the turn.
const char *query_call(Emitter *emitter, Query query, const char *const *arguments);
