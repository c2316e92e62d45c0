// What a solver has learnt about its game: solved positions, heap tables and patterns. Only the
// files of this folder see it.
#pragma once

#include "heap/heap.h"
#include "search/search.h"
#include "solver/print/print.h"

enum { DEFAULT_HUNT = 1 << 25, MOST_FORMULA_NUMBERS = 400 };

// What is known of one measure, for the present parameters.
typedef struct {
    bool heap_tried;
    Heap *heap;        // NULL where the rules have no shape
    HeapPeriod period; // the heap's best so far
    int64_t hunted;    // the last heap that a hunt for the period was asked to reach
    bool discovery_tried;
    Pattern discovered;
    Pattern periodic; // `period` as a pattern
} Knowledge;

// A pattern in which parameters are variables. It outlasts their changes.
typedef struct {
    bool tried;
    Pattern pattern;
} GeneralKnowledge;

// The last query about a state of one integer, since a `print` may repeat one millions of times.
typedef struct {
    bool valid;
    Query query;
    int64_t heap;
    int turn;
    Value result;
} LastQuery;

struct Solver {
    Machine *machine;
    Game *game;
    Task *task;
    SolverOptions options;
    Basis basis;
    Search *search; // NULL until it is first needed

    int64_t revision;       // of the machine, when `knowledge` was started
    int64_t revision_count; // how many sets of parameters it has been used with
    Knowledge knowledge[MEASURE_KINDS];
    Arena arena; // for `knowledge`

    int64_t times_to_come; // for search_expect

    GeneralKnowledge general[MEASURE_KINDS];
    // A present parameter is outside its domain, which is all that `general` covers.
    bool off_domain;
    // These hold only for the positions that `print` asks about.
    GeneralKnowledge asked[MEASURE_KINDS];
    Arena general_arena;
    Printer *printer;
    bool printing;
    LastQuery last_query; // only while printing

    // Over all positions, so that many cases that are each cheap still lead to a pattern.
    int64_t search_steps;
    double heap_seconds;
    bool guessed_briefly[MEASURE_KINDS];
    double patience_used; // the seconds of search while a conjecture was at hand
    bool search_gave_up;  // so later positions get only a short try before a conjecture
    int vain_discoveries; // for single sets of parameters
};

// The knowledge of a measure, started afresh if the parameters have changed. Its heap is opened.
// Returns NULL on failure.
Knowledge *knowledge_of(Solver *solver, Measure measure);

// Returns NULL on failure.
Search *search_of(Solver *solver);

// That fraction of the time that is left, or of a minute where more is left.
double share_of_time(const Solver *solver, double fraction);

// The strongest pattern found so far, or NULL.
const Pattern *known_pattern(Solver *solver, Measure measure);

// It refers to `found`, and has neither its formula nor `checked` yet.
Pattern pattern_of_period(const HeapPeriod *found, Measure measure);

// Appends "n = 0..1,000", for the heaps that are computed, if any are.
void append_heaps_checked(Text *text, const char *name, const Heap *heap);

// Looks for the heap's period up to `last`, for at most `seconds` (0 for no limit of its own).
bool hunt_period(Solver *solver, Measure measure, int64_t last, double seconds);

// Guesses and proves, unless that was done before, for at most `seconds` and `steps` (0 for no
// limit of its own). Only the first call may be limited by steps; if they run out, a later one
// starts again.
bool discover_once(Solver *solver, Measure measure, double seconds, int64_t steps);

// Gives a period its formula, which only a pattern that is shown needs.
bool write_out_period(Solver *solver, Measure measure);
