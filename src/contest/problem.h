// A contest problem: how its input is laid out, what the answer is, and which outputs pass.
//
// A `.game` file is one kind of problem, and each puzzle is another. Every kind that has an input
// states it in the rule language, so all share one reader, one generator and one shrinker.
#pragma once

#include "contest/print/print.h"
#include "contest/tokens.h"
#include "contest/verdict.h"

typedef struct Problem Problem;
typedef struct Dialogue Dialogue;

// Each function works on the present case: the values of the machine's `read` variables.
typedef struct {
    const char *name; // NULL for a `.game` file, as with the next two
    const char *description;
    const char *format;       // its `cases` and `read` statements
    const Dialogue *dialogue; // an interactive problem has this, and none of the functions

    // Appends the right output.
    bool (*answer)(Problem *problem, Text *output);
    // Takes the case's part of an output, and judges it. NULL where only one output is right.
    bool (*check)(Problem *problem, Tokens *output, Judgement *judgement);
    // Appends lines that say why the right output is right.
    bool (*explain)(Problem *problem, Text *explanation);
} ProblemKind;

// What some cases add up to, for each `total` statement.
typedef struct {
    int64_t sums[MOST_TOTALS];
    int64_t limits[MOST_TOTALS];
} Totals;

// It must stay where it is.
struct Problem {
    Task *task;
    const ProblemKind *kind;
    Game *game;       // NULL for an interactive problem, as with `machine`
    Machine *machine; // has the present case; WIDTH_EXACT only where the input needs it (wide.h)
    Machine *narrow;  // WIDTH_64, and the solver's; usually the same machine
    Solver *solver;   // NULL for a puzzle, as with `printer`
    Printer *printer;
    int first_read; // the `read` variables are Game.parameters from this index on
    int64_t case_number;
    int64_t case_count; // 0 unless the cases come in order, as in a judge's input
    Totals totals;      // of the cases that input_next_case has read
    bool ignores_case;  // of letters in an output
    bool is_for_kattis; // which does not skip a byte-order mark in an output
    Arena next_list; // empty between reads, but keeps a block, so that a small case needs no malloc
    Integers lengths; // likewise, for the reader
    SolverOptions options;
    struct Sliced *sliced; // see sliced.h; NULL until it is wanted
    struct Restated *sum;  // see sums.h; likewise

    // See answer.h.
    struct Restated *rule;   // or NULL
    bool is_guessing;        // it has answered a case since the basis was last taken
    int64_t comparing_steps; // spent since then on exact answers
};

// These start a problem. In either case, end with problem_close. The first takes the game and the
// parameters of a machine, which it leaves as it is.
bool problem_open_game(Problem *problem, const Machine *model, const SolverOptions *options);
bool problem_open_puzzle(Problem *problem, Task *task, const ProblemKind *kind);

void problem_close(Problem *problem);

// Fails where a `param` has no value. The error says that `user` needs one.
bool problem_require_parameters(Problem *problem, const char *user);

// Sets the number of the present case, from 1.
bool problem_begin_case(Problem *problem, int64_t number);

// Appends the right output for the present case.
bool problem_answer(Problem *problem, Text *output);

// Makes tokens that are not yet started read as a judge reads a solution's output.
Tokens problem_as_output(const Problem *problem, Tokens tokens);

// Takes the present case's part of an output, and judges it given a right one.
bool problem_check(Problem *problem, const char *right, Tokens *output, Judgement *judgement);

// Takes as many tokens from an output as `right` has, and rejects it at the first that differs.
bool problem_compare(Tokens *right, Tokens *output, Judgement *judgement);

// Rejects an output that goes on after the last case.
bool problem_check_end(Tokens *output, Judgement *judgement);

// The weakest basis of the answers since the last call.
Basis problem_take_basis(Problem *problem);

static inline int problem_read_count(const Problem *problem) {
    return problem->game->parameter_count - problem->first_read;
}

// A `read` variable, counted from 0.
static inline const Declaration *problem_variable(const Problem *problem, int variable) {
    return &problem->game->parameters[problem->first_read + variable];
}

bool problem_set(Problem *problem, int variable, Value value);

// The value lasts until a variable changes.
static inline bool problem_get(Problem *problem, int variable, Value *value) {
    return machine_parameter(problem->machine, problem->first_read + variable, value);
}
