// Picks the route to each answer (kernel, period, search or formula), and records its basis.
#pragma once

#include "discover/answer.h"
#include "heap/heap.h"

typedef struct Solver Solver;

typedef struct {
    bool plain;             // `--engine plain`
    bool compiles_at_once;  // `--engine compiled`
    bool certain_only;      // where only a conjecture would answer, fail as unable
    bool for_problem;       // its caller can answer by a rule over the input, where queries fail
    bool seeks_clues;       // a pattern that is not found comes with clues for a person
    int threads;            // 1 or more
    int64_t up_to;          // the last heap that a search for a period may compute; 0 for a default
    const char *checkpoint; // or NULL
} SolverOptions;

// Makes a solver for a WIDTH_64 machine, which outlives it. Set `read` variables on that machine
// between calls: what was solved stays while machine_revision does. A `param` must keep its value.
Solver *solver_create(Machine *machine, const SolverOptions *options);

void solver_destroy(Solver *solver);

// The weakest basis of all answers since the last call of this function.
Basis solver_take_basis(Solver *solver);

// Whether one of those answers was a conjecture.
bool solver_has_guessed(const Solver *solver);

// The overflow in play that stopped the search for one of those answers; or NULL.
const Error *solver_overflow(const Solver *solver);

// Answers a query as the rule language does, for a state that is in the domain.
bool solver_query(Solver *solver, Query query, const Value *arguments, int turn, Value *result);

// The same for a WIDTH_EXACT machine with the solver's parameters, and any that do not fit 64 bits.
// The result is in that machine's scratch arena.
bool solver_query_exactly(Solver *solver, Machine *exact, Query query, const Value *arguments,
                          int turn, Value *result);

// The claim that may answer every further query of a measure for the present parameters, or NULL: a
// proved one, or any once the answers are conjectured anyway. Whoever has very many queries may
// evaluate it instead, and its basis is noted. With `seeks` a period is looked for briefly.
bool solver_standing_claim(Solver *solver, Measure measure, bool seeks, const Claim **claim);

// The measure of a WIDTH_64 position. Grundy values that repetition rules out are FAILURE_INVALID.
bool solver_measure(Solver *solver, Measure measure, const Position *position, int64_t *result);

// See search_audit_canon.
bool solver_audit_canon(Solver *solver, Measure measure, const Position *position,
                        const int64_t *result, int64_t steps);

// Whether a position was seen to repeat, so that the game has no Grundy values after all.
bool solver_found_repetition(const Solver *solver);

typedef enum {
    OFFER_DECLINED,   // the solver's own search is to have the steps
    OFFER_UNFINISHED, // they are used up, or the task has failed
    OFFER_FINISHED,   // the query is no longer needed, and fails with FAILURE_LIMIT
} OfferResult;

typedef enum {
    NO_BOARD,
    WHOLE_BOARD, // see search_boards_stay_whole
    SPLITTING_BOARD,
} BoardKind;

// The steps that the schedule is about to give to a search.
typedef struct {
    int64_t steps;
    int64_t steps_so_far; // of all exact work
    bool is_optional;     // see task_begin_optional_attempt
    bool has_met_cycle;   // the search has seen play return to a position
    bool may_meet_board;  // see search_may_find_board
    bool is_brief;        // another measure is to be tried if this one takes long
    BoardKind board;      // of the position at hand
} Offer;

// Gives the caller the first offer of those steps, to answer its whole case by a compiled plan.
void solver_set_offer_handler(Solver *solver, OfferResult (*handler)(void *data, Offer offer),
                              void *data);

// Says which case of how many the next `print` is for, counting from 1.
void solver_expect_cases(Solver *solver, int64_t number, int64_t count);

// The best pattern for the present parameters; those without a value stay variables. It lasts until
// the solver is next used with other parameters.
bool solver_pattern(Solver *solver, Measure measure, const Pattern **pattern);

// The pattern that the problem's queries would be answered from at its largest inputs, or NULL. The
// `read` variables have no value. With `is_brief` it looks only briefly, and only for a proof.
bool solver_problem_pattern(Solver *solver, Measure measure, bool looks_at_moves, bool is_brief,
                            const Pattern **pattern);

// Whether the options and parameters allow a conjectured rule over the input to answer.
bool solver_may_guess_answers(const Solver *solver);

// The rule that the stages of the schedule have found, or NULL. Queries that neither a pattern nor
// a brief search answers then fail as unable.
const AnswerRule *solver_answer_rule(const Solver *solver);

// Looks for a rule for the problem's output over its input, as far as it has not yet done so.
// With `briefly` it tries only the quick guessers.
bool solver_seek_answer_rule(Solver *solver, bool briefly, const AnswerRule **rule);

// Gives a claim with a period its formula too, unless that would list more than so many numbers.
bool claim_write_period(Game *game, Claim *claim, int64_t most_numbers);

// Of the heaps that solver_pattern computed for a game with a shape; otherwise its count is 0.
bool solver_heap_statistics(Solver *solver, Measure measure, HeapStatistics *statistics);

typedef struct {
    int64_t component;
    const Value *parts; // what replaces that component
    int64_t part_count;
    bool again;
    Value score;
    // What it is worth to the player who makes it, where the game has that and it is known.
    Outcome outcome;
    Value margin;
    bool has_length;
    int64_t length; // of the rest of the game, this move included
} Choice;

// Its values are WIDTH_EXACT.
typedef struct {
    Basis basis;
    Outcome outcome;
    const Pattern *pattern; // the rule behind it, or NULL
    Value grundy;
    Value value;
    int64_t length;
    const Choice *moves; // distinct; with points, the best first
    int64_t move_count;
    bool all_moves_listed;
    bool has_grundy;
    bool has_value;
    bool has_length;
    bool ended; // by an end condition; from solver_list_moves, also for lack of a move
} Answer;

// Solves a WIDTH_EXACT position of any size, listing at most `most_moves` winning moves. `exact` is
// a WIDTH_EXACT machine with the solver's parameters, and any that do not fit 64 bits. The answer
// is in `arena`. Where there is none it fails as unable, saying how far it got.
bool solver_solve(Solver *solver, Machine *exact, const Position *position, int64_t most_moves,
                  Arena *arena, Answer *answer);

// The same, but it lists every legal move, the best first. At a position too large to search it
// lists winning moves and some others.
bool solver_list_moves(Solver *solver, Machine *exact, const Position *position, Arena *arena,
                       Answer *answer);
