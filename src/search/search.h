// Exact values of any game, by searching its positions.
//
// A search keeps what it has solved until machine_revision changes. After a failure, running out
// of an attempt included, it stays valid and keeps what it had finished. Positions are WIDTH_64 and
// inside the domain, and answers are for the player to move.
#pragma once

#include "rules/claim.h"
#include "rules/states.h"

typedef struct Search Search;

typedef struct {
    bool plain;            // only the interpreter and the textbook method, with no `canon`
    bool compiles_at_once; // rather than once the work is large
} SearchOptions;

// The machine is WIDTH_64, and outlives the search.
Search *search_create(Machine *machine, const SearchOptions *options);

void search_destroy(Search *search);

// Says that about `times` as much work is to come as has been done, which may repay compiling
// sooner.
void search_expect(Search *search, int64_t times);

// For work whose result is only nice to have. While it is on, a search that has gone through
// millions of positions to ones larger than its start, or added thousands of items to its lists,
// fails with FAILURE_LIMIT, since it is likely to have no end.
void search_shun_growth(Search *search, bool shuns);

// Says that play may go on without bound, so that the next search for an outcome spends about its
// first `steps` on the nearest positions, rather than on one line of play.
void search_expect_endless_play(Search *search, int64_t steps);

// Gives a measure that other code has solved. It returns false, perhaps with no failure, where it
// cannot.
typedef bool (*Oracle)(void *data, Measure measure, const Position *position, int64_t *result);

// Until it is set to NULL, the oracle is asked first about each position that is passed in, its
// parts and its options; and by search_cycle about any that play reaches.
void search_use_oracle(Search *search, Oracle oracle, void *data);

// Frees all that was solved.
void search_forget(Search *search);

// How many positions it holds.
int64_t search_position_count(const Search *search);

// Whether compiled code is in use for the present parameters.
bool search_is_compiled(const Search *search);

// Whether the rules are grounded on a position's board, so that it is solved by its parts. The more
// steps the position has taken in vain, the harder it tries to ground them. A failure stays in the
// task.
bool search_find_board(Search *search, const Position *position, int64_t steps_in_vain);

// Whether an impartial board was seen never to split, so that its parts are no gain.
bool search_boards_stay_whole(const Search *search);

// Whether a position larger than those so far may have a board that splits.
bool search_may_find_board(const Search *search);

// The outcome as an Outcome, the Grundy value or the margin. A measure that the game does not have
// is FAILURE_INVALID.
bool search_measure(Search *search, Measure measure, const Position *position, int64_t *result);

// Whether the measure of a single position is solved already, which takes only a look-up. It never
// fails, and finds only what is in a dense box, in a game without `canon`.
bool search_recall(Search *search, Measure measure, const Position *position, int64_t *result);

// Whether a result since the last search_clear_assumptions rests on `canon`, which is tested and
// never proved. One that a search without `canon` has confirmed does not.
bool search_assumes_canon(const Search *search);
void search_clear_assumptions(Search *search);

// Notes that other code has given a result which rests on it.
void search_assume_canon(Search *search);

// For a position that other code solves by `canon`: the tests that search_measure makes before it
// starts, with a NULL `result`, and those after it has taken `steps` to find that result. Returns
// false, perhaps with no failure, where that code must not go on.
bool search_audit_canon(Search *search, Measure measure, const Position *position,
                        const int64_t *result, int64_t steps);

// Tests the `canon` of a game with no position asked, for the queries that have a bit in `queries`:
// on the smallest positions and on random ones, with every parameter that has no value varied too.
// A false claim about integers is an error. Where `canon` only fails on lists that may never occur,
// changes lengths or makes cycles, this says so in `flaw`, and the caller should do without it.
bool search_test_canon(Machine *machine, unsigned queries, Text *flaw);

// Whether a position was seen to repeat, so that the game has no Grundy values after all.
bool search_found_repetition(const Search *search);

// Whether a search for an outcome or a length has ever seen play return to a position.
bool search_has_met_cycle(const Search *search);

// Whether an outcome was lately found past a line of play whose end search could not reach. That is
// a sign that the game has no bound, and no proof of it.
bool search_may_be_endless(const Search *search);

// Follows moves that keep a draw, from a position that was just solved as one, until a position
// repeats. It gives the positions of that cycle, in `arena` and as they are stored; or none, where
// an end condition draws the game first.
bool search_cycle(Search *search, const Position *position, Arena *arena, Position **cycle,
                  int64_t *count);

// The moves played when the winner hurries and the loser stalls. An error for a draw or points.
bool search_length(Search *search, const Position *position, int64_t *length);

bool search_count_winning_moves(Search *search, const Position *position, int64_t *count);

// What a move is worth to the player who makes it.
typedef struct {
    int64_t component; // the part of the position that it moves in
    const Move *move;
    Outcome outcome;
    int64_t margin; // in a game played for points, with the move's own score
} Option;

typedef Flow (*OptionVisitor)(void *data, const Option *option);

// Visits every legal move with its worth, component by component, in the order of the rules.
Flow search_options(Search *search, const Position *position, OptionVisitor visit, void *data);

// The same within an attempt, but it passes over moves that lead past 64 bits or would use up the
// attempt, and then sets `*skipped`.
Flow search_easy_options(Search *search, const Position *position, OptionVisitor visit, void *data,
                         bool *skipped);

// Gets the measures of `count` states: this one, and those after it along the last variable.
typedef bool (*RunVisitor)(void *data, const Value *state, const int64_t *values, int64_t count);

// Visits the measure of every state of integers that is within the ranges and the domain, with the
// last variable changing fastest. No range is empty, and the number of states fits 64 bits.
bool search_table(Search *search, Measure measure, const Range *ranges, int turn, RunVisitor visit,
                  void *data);
