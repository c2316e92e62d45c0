// What a solver has learnt about its game: solved positions, heap tables and patterns. Only the
// files of this folder see it.
#pragma once

#include "search/search.h"
#include "solver/solver.h"

enum { LAST_HEAP_FOR_PATTERN = 1 << 25, MOST_FORMULA_NUMBERS = 400 };

// Where a pattern holds.
typedef enum {
    SCOPE_INSTANCE, // every position, with the present parameters
    SCOPE_PROBLEM,  // every position, on any input
    SCOPE_GENERAL,  // every position, on any input and with any value of each `param`
    SCOPE_ASKED,    // only the positions that the problem asks about, on any input
    SCOPE_KINDS,
} PatternScope;

// The best pattern of one scope so far.
typedef struct {
    Pattern pattern;
    Explorer *explorer;  // NULL until it is first needed, and once it has nothing left to try
    int depths_done;     // how many, from DEPTH_QUICK on
    int64_t steps_given; // to the last discovery that ran out of them
} Finding;

// What is known of one measure of one heap, for the present parameters.
typedef struct {
    bool heap_tried;
    Heap *heap;        // NULL where the rules have no shape
    HeapPeriod period; // the best so far
    int64_t examined;  // the last heap that a search for the period was asked to reach
    Pattern periodic;  // `period` as a pattern
} Knowledge;

typedef struct Planned Planned;
typedef struct Regions Regions;
typedef struct StripSolver StripSolver;

struct Solver {
    Machine *machine;
    Game *game;
    Task *task;
    SolverOptions options;
    Basis basis;
    Error overflow;                                        // see solver_overflow
    Search *search;                                        // NULL until it is first needed
    OfferResult (*offer_handler)(void *data, Offer offer); // or NULL
    void *offer_data;
    // For each measure, NULL or what the present command is about; see planned.h.
    Planned *planned[MEASURE_KINDS];
    StripSolver *strip; // see strips.h; NULL until a long strip is met
    Regions *regions;   // see regions.h; NULL or the last board, for the present parameters
    int region_trust;   // it rises where regions answer, and falls where they do not

    int64_t revision;       // of the machine, when `knowledge` was started
    int64_t revision_count; // how many sets of parameters it has been used with
    bool off_domain;        // a present `param` is outside its domain, which wider scopes cover
    Knowledge knowledge[MEASURE_KINDS];
    Finding findings[MEASURE_KINDS][SCOPE_KINDS];
    AnswerSeeker *seeker;          // NULL until it is first needed
    const AnswerRule *answer_rule; // NULL until one is found
    Arena arena;                   // for the present parameters
    Arena lasting_arena;           // for the scopes that outlast them
    int vain_instances;            // sets of parameters for which discovery found nothing

    // These add up over all questions, so that many that are each cheap still lead to a pattern.
    int64_t case_number;
    int64_t case_count;
    int64_t cases_left; // that must each be solved anew
    int64_t exact_steps;
    int64_t counting_steps; // of searches that count winning moves, which the schedule does not see
    int64_t earlier_steps;  // those from before the basis was last taken
    int64_t next_review;    // the `exact_steps` at which the stages run even for cheap questions
    int64_t guess_due;      // and at which a conjecture takes over
    int64_t guess_count;    // the questions that one has answered
};

// The knowledge of a measure, started afresh if the parameters have changed. Its heap is opened.
// Returns NULL on failure.
Knowledge *knowledge_of(Solver *solver, Measure measure);

// Whether every parameter of the rules has a value that fits 64 bits.
bool solver_has_all_parameters(Solver *solver);

// Returns NULL on failure.
Search *search_of(Solver *solver);

void solver_drop_plans(Solver *solver);

// Tries to ground the rules, as search_find_board does.
BoardKind solver_board(Solver *solver, const Position *position, int64_t steps_in_vain);

// Those steps of search, with what is known of the work so far.
Offer solver_offer(const Solver *solver, int64_t steps, bool is_optional);

// Offers steps to the handler of solver_set_offer_handler, and returns whether it took them. Where
// it has answered the case, the task has failed.
bool offer_steps(Solver *solver, Offer offer);

// The strongest pattern found so far that holds for every position, or NULL.
const Pattern *known_pattern(Solver *solver, Measure measure);

// periods.c

// It refers to `found`, and has neither its formula nor `checked` yet.
Pattern pattern_of_period(const HeapPeriod *found, Measure measure);

// Appends "n = 0..1,000", for the heaps that are computed, if any are.
void append_heaps_checked(Text *text, const char *name, const Heap *heap);

// Looks for the period of one heap up to `last`, for at most `steps` (0 for no limit of its own).
// Without a shape, it does so where the theorem for bounded moves applies.
bool seek_period(Solver *solver, Measure measure, int64_t last, int64_t steps);

// Gives a period its formula, which only a pattern that is shown needs.
bool write_out_period(Solver *solver, Measure measure);

// patterns.c

// Drops the conjectures that the heap's table or a theorem has come to refute.
bool drop_refuted_guesses(Solver *solver, Measure measure);

// Tests a conjecture one move deep, along a line of play from a position that it is about to
// answer, and drops it if it fails there.
bool drop_if_inconsistent(Solver *solver, Measure measure, const Position *position);

// How likely a scope is to have a pattern that discovery can find.
typedef enum {
    PROSPECT_NONE, // it is the same as a narrower scope, or has been in vain too often
    PROSPECT_POOR,
    PROSPECT_GOOD,
} Prospect;

bool scope_prospect(Solver *solver, PatternScope scope, Prospect *prospect);

// Guesses and proves as far as a depth, for at most `steps`, unless the scope has had as much
// before.
bool discover_in(Solver *solver, Measure measure, PatternScope scope, Depth depth, int64_t steps);

// Makes `seeker`, unless there is one.
bool open_seeker(Solver *solver);

// Looks for a rule over the input as far as a depth, and sets `answer_rule` where there is one.
bool seek_answer_rule(Solver *solver, Depth depth, const AnswerRule **rule);

// Turns what is known of Grundy values or margins into patterns of the outcomes.
bool derive_outcomes(Solver *solver, Measure finer);
