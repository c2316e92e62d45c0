// All the drafts that a discovery has searched, for its tables and its tests alike, and the
// breeding of new ones from them.
#pragma once

#include "discover/discovery.h"
#include "positions/enumerate.h"
#include "positions/ray.h"
#include "positions/vary.h"

enum {
    SCARCE_ROWS = 200, // with fewer, every small draft is worth a long search
    RAYS = 24,
    RESULT_CLASSES = 8, // the first results met are a class each, and all others one more
    MOST_TRAITS = 64,
    SIZE_CLASSES = 16,
    NICHE_MEMBERS = 6,
    RESPECTS = BULK_PARTS + 2, // the bulk of each variable and of all, and length with magnitude
    GRADES = 128,
    // Tables hold nothing larger, since guessers work in 16 bits and their time grows with length.
    LARGEST_TABLE_MAGNITUDE = 16383,
    LONGEST_TABLE_LIST = 24,
};

// A draft that was searched.
typedef struct {
    const Value *values;
    int turn;
    Extent extent;
    int64_t steps; // that its search took; or was given in vain, or ENDLESS_STEPS for an error
    bool is_solved;
    bool is_presumed;  // to be drawn
    bool overflows;    // it has a result, but search cannot get that within 64 bits
    int64_t first_row; // of those that it added to Population.rows. An input may ask about several
    int64_t end_row;
} Specimen;

// The specimens of about one size that share a trait, such as their result.
typedef struct {
    int64_t count;
    int64_t members[NICHE_MEMBERS]; // a random few of them
    int64_t steps;                  // spent on their offspring
} Niche;

// The searches of drafts that are about as large in one respect, and how many were given up.
typedef struct {
    int64_t searches;
    int64_t failures;
} Record;

// Proposes drafts. Some lie along rays. The others are changes to specimens, and each niche gets
// about the same steps for those, so that a rare trait is explored as far as a common one.
typedef struct {
    struct Population *population;
    int64_t fair_steps; // for one search
    Scale most;
    Ray rays[RAYS];
    Niche niches[MOST_TRAITS * SIZE_CLASSES];
    int16_t occupied[MOST_TRAITS * SIZE_CLASSES];
    int occupied_count;
    Record records[RESPECTS][GRADES];
    int64_t dry_failures; // searches given up since the last that finished
    int64_t dry_draws;    // proposals since then
} Breeder;

// Where a proposal came from, which is a ray, a niche or neither, and how large it is.
typedef struct {
    Ray *ray;
    Niche *niche;
    Extent extent;
} Lineage;

typedef struct Population {
    Discovery *discovery;
    Draft *draft;
    Arena arena;
    KeySet keys; // numbered as the specimens
    VECTOR(Specimen) specimens;
    Dataset rows;
    int64_t unsolved_count;
    int64_t classes[RESULT_CLASSES];
    int64_t class_rows[RESULT_CLASSES];
    int class_count;
    Enumeration enumeration;
    bool has_long_play; // play from some small position was seen to go on and on
    bool is_endless;    // to ever larger positions, from one that search could not finish
    Breeder breeder;    // of the tables
    int64_t settled;    // so many specimens have been offered to that breeder
} Population;

// Makes it at the first call. Returns NULL on failure.
Population *discovery_population(Discovery *discovery);

int population_class(const Population *population, int64_t result);

// The result of a specimen's last row, or RESULT_UNKNOWN without one.
int64_t specimen_result(const Population *population, const Specimen *specimen);

// The row of a specimen that is a position, or an input with a site.
void specimen_row(const Population *population, const Specimen *specimen, Value *row);

// Whether its search was given up.
static inline bool specimen_is_open(const Specimen *specimen) {
    return !specimen->is_solved && specimen->steps != ENDLESS_STEPS;
}

static inline bool specimen_suits_table(const Specimen *specimen) {
    return specimen->extent.magnitude <= LARGEST_TABLE_MAGNITUDE &&
           specimen->extent.length <= LONGEST_TABLE_LIST;
}

bool specimen_load(Population *population, const Specimen *specimen);

typedef enum {
    ATTEMPT_FAILED,     // the reason is in the task
    ATTEMPT_SOLVED,     // just now
    ATTEMPT_REPEATED,   // it was solved before, or the rules fail there
    ATTEMPT_UNFINISHED, // now, or before with about as many steps
} Attempt;

// Searches the draft for at most `steps`. `*index` is its specimen.
Attempt population_solve(Population *population, int64_t steps, int64_t *index);

// Whether the draft has been solved.
bool population_knows(Population *population, bool *knows);

// Solves the next smallest drafts, until so many more rows or steps have come.
bool population_enumerate(Population *population, int64_t rows, int64_t steps);

// Gives `steps` to the smallest drafts that are not solved. Where search grows very steeply, they
// are all the evidence that can still be had.
bool population_persist(Population *population, int64_t steps);

// The geometric mean of the bulk of the specimens that search has solved.
double population_usual_bulk(const Population *population);

// The smallest specimen whose search was given up, or NULL.
const Specimen *population_smallest_open(const Population *population);

// Counts the rows of a specimen in their classes.
void population_count_rows(Population *population, const Specimen *specimen);

// Endless play.

// For a few of the first specimens, whose draft is still loaded, looks whether play goes on and on.
bool population_probe_play(Population *population, const Specimen *specimen);

// No search can show that endless play among ever new positions is a draw. This takes a draft for
// one if its search has not ended, although every search that has, of drafts up to twice its size,
// took under a quarter of those steps. Such rows serve only to guess and to test conjectures.
bool population_presume_draws(Population *population);

// Breeding.

// Makes the breeder one for drafts within `most` whose search takes about `fair_steps`.
void breeder_set_pace(Breeder *breeder, Population *population, int64_t fair_steps, Scale most);

// Enters a specimen in the niche of each trait that has a bit in `traits`.
void breeder_settle(Breeder *breeder, int64_t specimen, uint64_t traits);

// How thinly the niches of such a specimen are settled.
double breeder_novelty(const Breeder *breeder, const Extent *extent, uint64_t traits);

// Puts a valid draft in Population.draft, or gives FLOW_STOP where this try made none. Unless
// `goal` is NULL, the draft is steered to where that condition holds, or next to there.
Flow breeder_propose(Breeder *breeder, const Node *goal, Lineage *lineage);

// The same from the ray or the niche that the lineage names.
Flow breeder_make(Breeder *breeder, const Node *goal, Lineage *lineage);

// Like population_solve, and learns from what it cost.
Attempt breeder_solve(Breeder *breeder, const Lineage *lineage, int64_t *index);

// Whether nothing new has been solved for so long that nothing more is to be had at this pace.
bool breeder_is_dry(const Breeder *breeder);

// Changes the draft, which has just been solved as won, to where a winning move leads. That is
// lost, and solved already. It gives FLOW_STOP where there is no such draft.
Flow breeder_follow_winning_move(Breeder *breeder, const Specimen *specimen, Lineage *lineage);
