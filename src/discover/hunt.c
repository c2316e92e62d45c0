// Tests a guess by search, on fresh drafts that are bred where it is most likely to be wrong: where
// one of its parts decides, where two numbers that it compares are equal, where a result is rare,
// and at the largest sizes that search reaches.
#include <math.h>

#include "base/numbers.h"
#include "discover/coverage.h"
#include "discover/occam.h"

enum {
    // Solving the smallest drafts that are left, where few could be solved at all.
    PERSISTENCE_STEPS = 16000000,
    // Counting the old rows that need each part.
    TALLY_STEPS = 6000000,
    // Looking near a counterexample for smaller ones and more of its kind.
    KINDRED_STEPS = 800000,
    // Solving a small draft that may be drawn.
    DOUBT_STEPS = 2000000,
    // Where a guess was hard to refute, the game has rare cases. So the next must stand so many
    // times as long, within a limit.
    WARINESS = 4,
    // A long guess that follows many wrong ones may only patch them. Each adds this to its test.
    PATCH_STEPS = 8000000,
    LONGEST_UNPATCHED = 12,
    MOST_HUNT_STEPS = 100000000,
    // One evaluation of the guess; and of a rival, which may have lost the end of its recursion.
    CLAIM_STEPS = 400000,
    RIVAL_STEPS = 20000,

    KINDRED_TRIES = 200,
    MOST_KINDRED = 32,
    MOST_CANDIDATES = 12, // of which the most novel is searched
    AMPLE_SUPPORT = 24,
    COMMON_SHARE = 12, // a part that this fraction of the rows needs is tested by any draw
};

// The cheap rounds come first, since most wrong guesses fail in those.
static const struct {
    int steps;
    int rows;
    int fair_steps;
    Scale most;
} rounds[] = {
    {3000000, 1000, 3000, {12, 255, BIAS_NONE}},
    {6000000, 3000, 3000, {12, 1 << 17, BIAS_NONE}},
    {6000000, 500, 25000, {LONGEST_TABLE_LIST, LARGEST_TABLE_MAGNITUDE, BIAS_NONE}},
    {3000000, 500, 25000, {LONGEST_TABLE_LIST, INT64_C(1) << 40, BIAS_NONE}},
    {10000000, 100, 250000, {64, LARGEST_TABLE_MAGNITUDE, BIAS_NONE}},
};

typedef struct {
    Discovery *discovery;
    Population *population;
    const Claim *claim;
    Rivals rivals;
    Support supports[MOST_RIVALS];
    int64_t tallied; // rows
    Breeder breeder;
    int64_t culprit; // a specimen that refutes the claim, or -1
} Hunt;

// Gives RESULT_UNKNOWN for an error of the formula, and RESULT_OUTSIDE where it takes too long.
static bool claimed_soon(Hunt *hunt, const Claim *claim, const Value *row, int64_t *claimed) {
    Task *task = hunt->discovery->task;
    Allowance outer = task_begin_attempt(task, claim == hunt->claim ? CLAIM_STEPS : RIVAL_STEPS);
    *claimed = claimed_at_row(hunt->discovery, claim, row, claimed) ? *claimed : RESULT_OUTSIDE;
    return task_end_attempt(task, outer);
}

typedef enum { ROW_AGREES, ROW_REFUTES, ROW_UNTESTED } Comparison;

// Compares the claim with a row of a specimen. One for a problem's own positions may hold a table
// that ends before the row, and so may one for inputs if the row is huge.
static bool compare_row(Hunt *hunt, const Specimen *specimen, int64_t index, Value *row,
                        Comparison *comparison) {
    Discovery *discovery = hunt->discovery;
    const Dataset *rows = &hunt->population->rows;
    int64_t claimed = 0;
    dataset_row(rows, index, row);
    bool done = claimed_soon(hunt, hunt->claim, row, &claimed);
    bool must_apply = !discovery->asked || (discovery->site && specimen_suits_table(specimen));
    *comparison = claimed == rows->results.items[index] ? ROW_AGREES
                  : result_is_known(claimed) || (claimed == RESULT_UNKNOWN && must_apply)
                      ? ROW_REFUTES
                      : ROW_UNTESTED;
    return done;
}

// A bit for the class of the row's result, and after those one for each part that the row needs.
static uint64_t traits_of(Hunt *hunt, const Value *row, int64_t result) {
    Task *task = hunt->discovery->task;
    uint64_t traits = UINT64_C(1) << population_class(hunt->population, result);
    for (int i = 0; i < hunt->rivals.rival_count && !task_failed(task); i++) {
        int64_t claimed = result;
        if (!hunt->supports[i].is_settled) {
            (void)claimed_soon(hunt, &hunt->rivals.rivals[i].claim, row, &claimed);
            hunt->supports[i].is_settled = claimed == RESULT_OUTSIDE;
        }
        traits |= (uint64_t)(claimed != result) << (RESULT_CLASSES + i);
    }
    return traits;
}

// Counts a row on which the claim is right as evidence, and lets its specimen breed.
static void tally(Hunt *hunt, int64_t index, const Value *row, int64_t result) {
    uint64_t traits = traits_of(hunt, row, result);
    double bulk = hunt->population->specimens.items[index].extent.bulk;
    hunt->tallied++;
    for (int i = 0; i < hunt->rivals.rival_count; i++) {
        Support *support = &hunt->supports[i];
        if (traits >> (RESULT_CLASSES + i) & 1) {
            support->largest_bulk = fmax(support->largest_bulk, bulk);
            support->is_settled |=
                ++support->rows >= AMPLE_SUPPORT && COMMON_SHARE * support->rows >= hunt->tallied;
        }
    }
    breeder_settle(&hunt->breeder, index, traits);
}

// Compares the claim with the rows of a specimen.
static bool examine(Hunt *hunt, int64_t index, bool tallies) {
    const Specimen *specimen = &hunt->population->specimens.items[index];
    for (int64_t i = specimen->first_row; i < specimen->end_row && hunt->culprit < 0; i++) {
        Value row[MOST_COLUMNS];
        Comparison comparison;
        if (!compare_row(hunt, specimen, i, row, &comparison)) {
            return false;
        }
        if (comparison == ROW_REFUTES) {
            hunt->culprit = index;
        } else if (comparison == ROW_AGREES && tallies) {
            tally(hunt, index, row, hunt->population->rows.results.items[i]);
        }
    }
    return !task_failed(hunt->discovery->task);
}

// Examines the specimens that have a row from `first_row` on, in a scattered order.
static bool examine_since(Hunt *hunt, int64_t first_row) {
    Task *task = hunt->discovery->task;
    int64_t count = hunt->population->specimens.count;
    int64_t last_step = task_steps(task) + TALLY_STEPS;
    int64_t stride = scattering_stride(count);
    bool done = true;
    for (int64_t i = 0, index = 0; done && i < count && hunt->culprit < 0; i++) {
        const Specimen *specimen = &hunt->population->specimens.items[index];
        bool has_time = task_steps(task) < last_step;
        bool is_optional =
            !specimen_suits_table(specimen) && task_steps(task) > last_step + TALLY_STEPS;
        done = specimen->first_row < first_row || is_optional || examine(hunt, index, has_time);
        index = (index + stride) % count;
    }
    return done;
}

// How much the draft would add to the evidence, if the claim is right about it.
static double novelty(Hunt *hunt, const Lineage *lineage) {
    Discovery *discovery = hunt->discovery;
    Draft *draft = hunt->population->draft;
    Value row[MOST_COLUMNS];
    int64_t claimed = 0;
    bool is_known = true;
    make_row(&discovery->layout, draft->values, &(Position){draft->state, 1, draft->turn}, row);
    if (!population_knows(hunt->population, &is_known) || is_known ||
        !claimed_soon(hunt, hunt->claim, row, &claimed)) {
        return 0;
    }
    return breeder_novelty(&hunt->breeder, &lineage->extent, traits_of(hunt, row, claimed));
}

// Evaluating the claim is cheap, so several drafts are proposed for one search.
static Flow propose_novel(Hunt *hunt, Lineage *lineage) {
    Task *task = hunt->discovery->task;
    Draft *draft = hunt->population->draft;
    Arena arena = {.task = task};
    Specimen best = {0};
    double most = 0;
    int64_t last_step = task_steps(task) + hunt->breeder.fair_steps / 2;
    for (int i = 0;
         i < MOST_CANDIDATES && !task_failed(task) && (i < 2 || task_steps(task) < last_step);
         i++) {
        Lineage candidate;
        double worth = breeder_propose(&hunt->breeder, NULL, &candidate) == FLOW_CONTINUE
                           ? novelty(hunt, &candidate)
                           : 0;
        if (worth > most) {
            most = worth;
            best = (Specimen){draft_copy_values(draft, &arena), .turn = draft->turn};
            *lineage = candidate;
        }
    }
    const Value *values = best.values;
    arena_release(&draft->arena, (ArenaMark){0});
    bool done = !task_failed(task) &&
                (!values ||
                 (draft_load(draft, values) && (values = draft_copy_values(draft, &draft->arena)) &&
                  draft_load(draft, values)));
    draft->turn = best.turn;
    arena_free(&arena);
    return !done ? FLOW_FAILED : values ? FLOW_CONTINUE : FLOW_STOP;
}

static bool hunt_once(Hunt *hunt) {
    Breeder *breeder = &hunt->breeder;
    Population *population = hunt->population;
    Random *random = &population->draft->random;
    const Rivals *rivals = &hunt->rivals;
    bool has_one_row = !hunt->discovery->asked || hunt->discovery->site;
    const Node *boundary =
        rivals->boundary_count > 0 && has_one_row && one_in(random, 3)
            ? rivals->boundaries[random_between(random, 0, rivals->boundary_count - 1)]
            : NULL;
    Lineage lineage;
    int64_t index = 0;
    Flow flow = has_one_row && one_in(random, 3) ? propose_novel(hunt, &lineage)
                                                 : breeder_propose(breeder, boundary, &lineage);
    while (flow == FLOW_CONTINUE && breeder_solve(breeder, &lineage, &index) == ATTEMPT_SOLVED &&
           examine(hunt, index, true) && hunt->culprit < 0) {
        flow = breeder_follow_winning_move(breeder, &population->specimens.items[index], &lineage);
    }
    return !task_failed(hunt->discovery->task);
}

static bool run_round(Hunt *hunt, int round) {
    Task *task = hunt->discovery->task;
    Population *population = hunt->population;
    int64_t last_step = task_steps(task) + rounds[round].steps;
    int64_t last_row = dataset_count(&population->rows) + rounds[round].rows;
    breeder_set_pace(&hunt->breeder, population, rounds[round].fair_steps, rounds[round].most);
    bool done = true;
    while (done && hunt->culprit < 0 && task_steps(task) < last_step &&
           dataset_count(&population->rows) < last_row && !breeder_is_dry(&hunt->breeder)) {
        done = hunt_once(hunt);
    }
    int64_t first_row = dataset_count(&population->rows);
    return done && (hunt->culprit >= 0 ||
                    (population_presume_draws(population) && examine_since(hunt, first_row)));
}

// Where search solves few drafts, breeding mostly wastes steps on those that are too large.
static bool hunt_among_few(Hunt *hunt) {
    Population *population = hunt->population;
    int64_t first_row = dataset_count(&population->rows);
    return population_enumerate(population, SCARCE_ROWS, PERSISTENCE_STEPS / 4) &&
           (dataset_count(&population->rows) >= SCARCE_ROWS ||
            population_persist(population, PERSISTENCE_STEPS)) &&
           examine_since(hunt, first_row);
}

// Adds the rows of a specimen that refute the claim to the counterexamples, and counts them.
static bool keep_wrong_rows(Hunt *hunt, const Specimen *specimen, bool keeps, int64_t *count) {
    bool done = true;
    for (int64_t i = specimen->first_row; done && i < specimen->end_row; i++) {
        Value row[MOST_COLUMNS];
        Comparison comparison;
        done = compare_row(hunt, specimen, i, row, &comparison) &&
               (comparison != ROW_REFUTES || !keeps ||
                add_counterexample(hunt->discovery, row, hunt->population->rows.results.items[i]));
        *count += comparison == ROW_REFUTES;
    }
    return done;
}

// Given one counterexample a guesser only adds an exception, while several show it the missing
// rule. So this mutates the culprit, and every smaller counterexample that turns up. One that is
// too large for a table is kept only if no other is found.
static bool keep_kindred(Hunt *hunt) {
    Task *task = hunt->discovery->task;
    Population *population = hunt->population;
    Breeder *breeder = &hunt->breeder;
    int64_t last_step = task_steps(task) + KINDRED_STEPS;
    int64_t wrong = 0;
    bool done = true;
    for (int i = 0;
         done && i < KINDRED_TRIES && wrong < MOST_KINDRED && task_steps(task) < last_step; i++) {
        Niche niche = {1, {hunt->culprit}, 0};
        Lineage lineage = {.niche = &niche};
        int64_t index = 0;
        int64_t before = wrong;
        if (breeder_make(breeder, NULL, &lineage) == FLOW_CONTINUE &&
            population_solve(population, KINDRED_STEPS / 4, &index) <= ATTEMPT_REPEATED &&
            !task_failed(task)) {
            const Specimen *specimens = population->specimens.items;
            done = keep_wrong_rows(hunt, &specimens[index], specimen_suits_table(&specimens[index]),
                                   &wrong);
            bool is_smaller = specimens[index].extent.bulk < specimens[hunt->culprit].extent.bulk;
            hunt->culprit = wrong > before && is_smaller ? index : hunt->culprit;
        }
        done = done && !task_failed(task);
    }
    const Specimen *culprit = &population->specimens.items[hunt->culprit];
    Value row[MOST_COLUMNS];
    dataset_row(&population->rows, culprit->first_row, row);
    discovery_need(hunt->discovery, row);
    return done && keep_wrong_rows(hunt, culprit, true, &wrong);
}

// Whether play may be endless at a small draft that the claim calls decided.
static bool doubts_an_ending(Hunt *hunt, bool *doubts) {
    Population *population = hunt->population;
    double small = population->is_endless ? population_usual_bulk(population) : -1;
    bool done = true;
    for (int64_t i = 0; done && i < population->specimens.count && !*doubts && hunt->culprit < 0;
         i++) {
        const Specimen *specimen = &population->specimens.items[i];
        Value row[MOST_COLUMNS];
        int64_t claimed = 0;
        int64_t index = 0;
        if (!specimen_is_open(specimen) || specimen->extent.bulk > small) {
            continue;
        }
        specimen_row(population, specimen, row);
        done = claimed_soon(hunt, hunt->claim, row, &claimed);
        if (done && claimed != discovery_draw_result(hunt->discovery)) {
            *doubts = !specimen_load(population, specimen) ||
                      population_solve(population, DOUBT_STEPS, &index) != ATTEMPT_SOLVED;
            done = *doubts ? !task_failed(hunt->discovery->task) : examine(hunt, index, true);
        }
    }
    return done;
}

// Small drafts that overflow may be all those on which the claim is wrong. So it must account for
// each of them, by overflowing too.
static bool doubts_an_overflow(Hunt *hunt, bool *doubts) {
    Population *population = hunt->population;
    bool has_one_row = !hunt->discovery->asked || hunt->discovery->site;
    bool done = true;
    for (int64_t i = 0; done && i < population->specimens.count && !*doubts; i++) {
        const Specimen *specimen = &population->specimens.items[i];
        if (specimen->overflows && specimen_suits_table(specimen)) {
            Value row[MOST_COLUMNS];
            int64_t claimed = 0;
            specimen_row(population, specimen, row);
            done = !has_one_row || claimed_soon(hunt, hunt->claim, row, &claimed);
            *doubts = claimed != RESULT_UNKNOWN;
        }
    }
    return done;
}

static bool pursue(Hunt *hunt, const Guess *guess, bool is_vouched, Finding *finding) {
    Population *population = hunt->population;
    Discovery *discovery = hunt->discovery;
    int64_t start = task_steps(discovery->task);
    breeder_set_pace(&hunt->breeder, population, 1, ANY_SCALE);
    bool done =
        rivals_find(hunt->discovery, guess, hunt->claim, &hunt->rivals) && examine_since(hunt, 0);
    for (int i = 0; done && i < COUNT_OF(rounds) && hunt->culprit < 0; i++) {
        bool is_scarce = i > 0 && dataset_count(&population->rows) < SCARCE_ROWS;
        done = !is_scarce ? run_round(hunt, i) : i > 1 || hunt_among_few(hunt);
    }
    int64_t patches = guess->size > LONGEST_UNPATCHED ? discovery->refutation_count : 0;
    int64_t last_step =
        start + smaller(larger(WARINESS * discovery->hardest_refutation, patches * PATCH_STEPS),
                        MOST_HUNT_STEPS);
    for (int i = 0; done && hunt->culprit < 0 && i < WARINESS * COUNT_OF(rounds) &&
                    task_steps(discovery->task) < last_step;
         i++) {
        done = run_round(hunt, COUNT_OF(rounds) - 1 - i % COUNT_OF(rounds));
    }
    if (hunt->culprit >= 0) {
        discovery->refutation_count++;
        discovery->hardest_refutation =
            larger(discovery->hardest_refutation, task_steps(discovery->task) - start);
    }
    // Where no example has met the conditions of a `choose`, nothing is known of inputs that do.
    bool doubts = discovery->site && site_was_always_empty(discovery->site);
    done = done && (hunt->culprit >= 0 || doubts_an_ending(hunt, &doubts)) &&
           (hunt->culprit >= 0 || doubts_an_overflow(hunt, &doubts));
    bool is_covered = true;
    done = done && (hunt->culprit >= 0 || rows_cover_guess(population, guess, &is_covered));
    *finding =
        hunt->culprit >= 0 ? FINDING_REFUTED
        : done && !doubts && is_covered &&
                (is_vouched || evidence_suffices(population, guess, &hunt->rivals, hunt->supports))
            ? FINDING_HELD
            : FINDING_UNREACHED;
    hunt->breeder.fair_steps = larger(hunt->breeder.fair_steps, KINDRED_STEPS / 8);
    return done && (hunt->culprit < 0 || keep_kindred(hunt));
}

bool hunt_counterexample(Discovery *discovery, const Guess *guess, const Claim *claim,
                         bool is_vouched, Finding *finding) {
    Population *population = discovery_population(discovery);
    Hunt *hunt = population ? memory_allocate(discovery->task, 1, sizeof *hunt) : NULL;
    *finding = FINDING_UNREACHED;
    if (!hunt) {
        return false;
    }
    hunt->discovery = discovery;
    hunt->population = population;
    hunt->claim = claim;
    hunt->culprit = -1;
    population->draft->sampler.numbers = &hunt->rivals.numbers;
    bool done = pursue(hunt, guess, is_vouched, finding);
    population->draft->sampler.numbers = &discovery->constants.numbers;
    VECTOR_FREE(&hunt->rivals.numbers);
    discovery->fails_beyond_tables |= *finding == FINDING_REFUTED;
    memory_free(hunt);
    return done;
}
