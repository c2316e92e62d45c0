// Ways to fill a table faster than by one move at a time, and in less memory.
//
// A *row* is the positions of the innermost loop, and each of them is a *lane*. A statement goes
// *across* a row where it makes the same move in every lane, into an earlier row. Its loops then
// stand outside the loop over the lanes, which the C compiler turns into vector instructions.
//
// A *layer* is the rows of one pass of the outermost loop. Where moves change either of two
// variables, as at the two ends of an interval, the layers are *skewed*: they are the diagonals of
// those two, so that no move stays in its row.
//
// A statement is a *line* where its moves go 1, 2, 3, ... steps in one direction. It costs one
// look-up: each line of the table keeps its latest loss, or the set of its Grundy values. Where
// moves stop short of the line's end, it keeps the latest place of each Grundy value instead.
//
// In a game of points, a statement is *queued* where its moves are a window that slides from one
// position to the next. A monotone queue then gives the best of them.
#pragma once

#include "derive/table_rules.h"
#include "rules/claim.h"

enum { MOST_SWEPT_RULES = MOST_TABLE_RULES, MOST_ROW_CLAUSES = 16, MOST_SHARED_TERMS = 4 };

// The search for a mex among the places of a line's Grundy values takes so many at a time.
enum { WINDOW_BLOCK = 32 };

// A longer row would leave the caches, and take too long to be interrupted.
enum { LONGEST_ROW = 1 << 20 };

// What a clause is to a statement that goes across.
typedef enum {
    CLAUSE_OWN,       // each lane evaluates it
    CLAUSE_SHARED,    // it is the same in every lane
    CLAUSE_GUARDED,   // likewise, but it may fail unless some lane comes to it
    CLAUSE_LIMITING,  // comparisons that hold in one run of lanes
    CLAUSE_STRETCHED, // a `for` whose end differs between lanes
} ClauseRole;

typedef struct {
    MoveForm form;
    unsigned char roles[MOST_ROW_CLAUSES];
    // A stretched loop runs as far as this part of its end goes in any lane, and all parts limit
    // the lanes.
    unsigned char least_parts[MOST_ROW_CLAUSES];
    // The last is a condition that each lane weighs its move by, so the loop has no branch.
    bool is_masked;
    bool is_eager; // all parts of that condition can be evaluated, whatever the others give
} RowClauses;

typedef struct {
    int steps[MOST_AXES]; // what one step adds to each variable
    int pivot;            // a variable for which that is 1 or -1
    bool is_whole;        // its moves reach all earlier positions of the line
    int far_end;          // which end of its range, 0 or 1, gives the longest move
} TableLine;

// A move stays the same where the variable at `level` of the order gains 1 and that of its loop
// gains `counter_step`. Its score then changes as the terms do, with their signs, and by `slope`.
typedef struct {
    int loop; // which clause that is
    int level;
    int counter_step;
    const Node *terms[MOST_SHARED_TERMS];
    int signs[MOST_SHARED_TERMS];
    int term_count;
    int64_t slope;
    bool is_reversed; // new moves join at the start of the loop's range, not at its end
    bool expires;     // and old ones leave at the other
    int64_t capacity; // a power of 2
} MoveQueue;

typedef struct {
    const Game *rules; // NULL, or those that the table is to be written from
    uint32_t across;   // a bit for each such statement
    RowClauses clauses[MOST_SWEPT_RULES];
    bool endings_limit_lanes; // so play goes on in one run of each row
    bool is_skewed;
    int lane;             // the variable that counts the lanes
    int steps[MOST_AXES]; // what each variable gains from one lane to the next

    uint32_t lined; // a bit for each statement that is a line
    TableLine lines[MOST_SWEPT_RULES];
    bool has_windows; // those keep the latest place of each Grundy value, since one is not whole

    uint32_t queued; // a bit for each statement that is queued
    MoveQueue queues[MOST_SWEPT_RULES];

    int64_t layers; // how many are kept: each takes the place of an earlier one
    double cells;
    double line_bytes;
    double passes; // of a simple loop, for one position
} Sweep;

// What a sweep is made for. The limits cover the whole table.
typedef struct {
    Machine *machine;
    const Limits *limits;
    const TableOrder *order;
    const TableSize *size;
    Measure measure;
    const Game *rules; // sweep_find sets them
} SweepRequest;

// Without `may_rewrite` it keeps to machine_rules. A failure stays in the task.
void sweep_find(const SweepRequest *request, bool may_rewrite, Sweep *sweep);

static inline bool sweep_has_rows(const Sweep *sweep) {
    return sweep->across || sweep->is_skewed;
}

// The weight of a variable in the number of a layer: 1, -1 or 0. The number rises as the table is
// filled.
int sweep_layer_weight(const Sweep *sweep, const TableOrder *order, int variable);

// lanes.c

// What a node gains from lane to lane, where the state variables gain `steps`. Returns false unless
// that is a constant.
bool node_slope(const Node *node, const int *steps, int *slope);

bool is_same_in_all_lanes(const Node *node, const int *steps);

// Whether a condition holds, or fails, exactly in one run of lanes whose ends are sums.
bool limits_lanes(Analyser *analyser, const Node *condition, bool holds, const int *steps);

// The parts of a loop's end such as `min(K, a) - 1`, which is the least of them plus `offset`.
typedef struct {
    const Node *const *parts;
    int count;
    int64_t offset;
} LoopEnd;

LoopEnd loop_end(const Node *sequence);

// Whether a statement can be done for all lanes at once, wherever its moves lead. The analyser has
// the state bound.
bool split_row_clauses(Analyser *analyser, const MoveRule *rule, const Sweep *sweep,
                       const TableOrder *order, RowClauses *clauses);

// lines.c

// How many lines of the table there are in one direction, along one of the other variables.
int64_t line_axis_size(const TableSize *size, const TableLine *line, int variable);

// Finds the statements that are lines, where that saves time. The facts are those of a position
// of the table, and `rule_passes` has the most moves of each statement.
void find_lines(Facts *facts, const SweepRequest *request, const double *rule_passes, Sweep *sweep);

// queues.c

// Whether a statement can be queued, given the most moves that it makes.
bool find_queue(const SweepRequest *request, int index, double passes, MoveQueue *queue);
