// The one choice of a method for a problem, from what analysis/ can tell of its rules and limits.
// src/drivers/ writes a plan as code, which `emit` prints and `run` compiles and loads.
#pragma once

#include "analysis/packing.h"
#include "discover/pattern.h"
#include "plan/retrograde.h"
#include "plan/sweep.h"

typedef enum { LANGUAGE_C, LANGUAGE_CPP, LANGUAGE_PYTHON } Language;

typedef enum {
    METHOD_SEARCH,     // only the positions that play reaches, of any type, and they may repeat
    METHOD_RECURSION,  // the same by recursion, where the state is integers
    METHOD_PACKED,     // the same where the state has short lists
    METHOD_RETROGRADE, // all that play reaches, in an array, and then back from the ends
    METHOD_LINE,       // a table of one heap, which grows as far as is asked
    METHOD_WINDOW,     // the same, until its last values repeat
    METHOD_BOX,        // a table that nested loops fill
    METHOD_PARTS,      // Grundy values of the independent parts, in the game of restate_set
    METHOD_PATTERN,    // the claim's formula or automaton
} Method;

enum { CELLS_PER_BLOCK = 16 }; // as in drivers/templates/blocks_c.inc

// Where a recursion keeps the worths of positions.
typedef struct {
    bool is_dense; // an array with a cell for every key, and otherwise a hash table
    // A hash table of blocks, along which only this variable changes, counted from 1; or 0.
    int block_axis;
    bool has_bands; // drivers/bands.c takes the place of the recursion. The keys are then its rows
    End cells;      // the number of keys
    int key_bits;   // with 64, the key is one or more whole words
    unsigned word_starts; // a bit for each variable, or the turn, that starts a further word
    unsigned long_words;  // a bit for each packed list whose low 64 bits are one more word
    // A bit for each variable that is no part of the key, since play from one position gives it one
    // value for each key. They make a *tag* in the cell, and a cell with another tag is
    // overwritten.
    unsigned tagged;
    End tags;      // the number of those
    double bytes;  // of an array
    double passes; // of a simple loop, that take as long as solving a position adds to its moves
} Store;

// The caller sets the first group of fields and zeroes the rest. End one with plan_free.
typedef struct {
    Language language;      // whose speed decides what fits
    bool plain;             // no theorem may end a table early
    bool whole_sums;        // a position is a list of components, since they have no Grundy values
    bool shuns_tables;      // one has failed, or is too large for the input
    bool shuns_words;       // lists must not be packed, since one did not fit
    bool expects_cycles;    // play was seen to repeat a position
    bool favours_brevity;   // a table that is quick anyway is filled by plain loops
    bool is_hosted;         // `run` is to load the code
    int threads;            // that such code may use
    bool stripes_any_table; // however small; see drivers/stripes.c

    Method method;
    Measure measure; // what the method gives; every query but `length` follows from it
    Basis basis;
    Pattern pattern;
    const char *answer; // a formula for the output that the `print` statements now hold, or NULL
    TableOrder order;
    int64_t window; // of the theorem for bounded moves, or 0
    TableSize size;
    Sweep sweep;
    Store store;
    // These are for METHOD_PACKED, down to `kept_worths`.
    Packing packing;
    bool has_store;      // positions are in the store, and otherwise in records
    bool has_list_rules; // besides those on words, for lists that are out of order or do not fit
    bool drops_any_item; // a move does, so play reaches all sublists
    bool fills_sublists; // all sublists are solved from the shortest up, with no recursion
    bool is_bounded;     // only an operation on words can make the recursion give up
    bool has_reserve;    // a search takes over where the recursion gives up
    bool searches_words; // that search holds the lists in words too
    Interval kept_worths;
    // The method fails where play goes in a circle. Retrograde analysis then takes over if it has a
    // layout, and otherwise a search.
    bool may_repeat;
    Retrograde retrograde;
    Limits limits;
    End longest_play; // in moves; UNBOUNDED unless all play is known to end
    // Where lengths are asked for and all play ends, this is more than any length, and otherwise 0.
    // A table or a recursion then keeps a win in n moves as horizon - n, and a loss as n - horizon.
    // METHOD_PACKED has one for other play too, and gives up where a length is about to reach it.
    End horizon;
    Interval margins;
    Interval worths;       // the measure of every position that is stored
    double solving_passes; // to solve all positions for one setting of the parameters
    double pass_digits;    // the logarithm of the most passes of a simple loop that it can take
    double bytes;          // of a table
} Plan;

// Chooses among the exact methods for all that `print` can ask. A `read` variable that has no value
// in the machine may have any within its limits.
bool plan_problem(Plan *plan, Machine *machine);

// The same for one measure of one state.
bool plan_position(Plan *plan, Machine *machine, Measure measure, const Value *state);

// Lowers `solving_passes` of a table to what some of its positions suggest, since the longest loops
// are often rare. Every parameter has a value. A failure stays in the task.
void plan_sample_table(Plan *plan, Machine *machine); // sample.c

// Changes a problem's plan to answer from a pattern, which has a formula or an automaton.
bool plan_take_pattern(Plan *plan, Machine *machine, const Pattern *pattern);

// Changes the plan of a problem that restate_set gave to solve its positions by parts.
void plan_take_parts(Plan *plan);

void plan_free(Plan *plan);

static inline bool plan_has_table(const Plan *plan) {
    return plan->method == METHOD_LINE || plan->method == METHOD_WINDOW ||
           plan->method == METHOD_BOX;
}

// Whether it is a table whose later layers take the place of earlier ones.
static inline bool plan_has_rolling_array(const Plan *plan) {
    int variable = plan->order.axes[plan->sweep.is_skewed].variable;
    return plan->method == METHOD_BOX &&
           plan->sweep.layers < table_axis_size(&plan->size, variable);
}

// Whether the worths of a table or a recursion tell lengths; see `horizon`.
static inline bool plan_counts_moves(const Plan *plan) {
    return plan->horizon && (plan->method == METHOD_RECURSION || plan->method == METHOD_PACKED ||
                             plan_has_table(plan));
}

// The most calls of METHOD_PACKED on the stack, each of a few hundred bytes.
static inline int packed_depth(const Plan *plan) {
    return plan->is_hosted ? 600 : 1500;
}

static inline bool plan_has_narrow_bands(const Plan *plan) {
    return plan->store.has_bands && plan->order.has_narrow_bands;
}

// Whether its code has the search of METHOD_SEARCH.
static inline bool plan_searches(const Plan *plan) {
    return plan->method == METHOD_SEARCH || (plan->may_repeat && !plan->retrograde.cells) ||
           (plan->method == METHOD_PACKED && plan->has_reserve);
}

static inline bool game_has_draw_ending(const Game *game) {
    bool has = false;
    for (int i = 0; i < game->ending_count; i++) {
        has = has || game->endings[i].outcome == OUTCOME_DRAW;
    }
    return has;
}

// The size of the narrowest integer that holds a range: 1, 2, 4 or else 8.
int cell_bytes(Interval range);

// Whether it surely ends within a judge's usual time.
bool plan_fits(const Plan *plan);

// Appends a warning where the method is estimated to take more time or memory than a judge allows.
void plan_warn_of_size(const Plan *plan, Text *warning);

// Whether a solution in C may abort within the limits, for lack of bits.
bool plan_may_pass_128_bits(const Plan *plan);
