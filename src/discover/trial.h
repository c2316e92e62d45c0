// The state of one discovery: its evidence, and the guesses that were put on trial.
#pragma once

#include "discover/oracle.h"
#include "discover/pattern.h"
#include "pattern/guess.h"

// Tables come in levels, each with about four times the rows or the work of the one before.
enum { LAST_LEVEL = 9 };

typedef struct {
    Machine *machine; // the caller's
    Task *task;
    Arena *arena;
    bool asked; // only the positions that the problem asks about matter
    Layout layout;
    Constants constants;
    Oracle oracle;
    Machine *evaluator; // for formulas, so that changing parameters costs the search nothing
    Random random;

    Table fitted;   // what guessers see
    Table ahead;    // the next level, on which their guesses are tested; it may have no rows yet
    int level;      // of `fitted`
    bool exhausted; // there will be no table after those two
    int64_t last_costs[2]; // the steps of the newest table, and of the one before
    int64_t search_steps;  // what all tables have cost
    int64_t needed_extent; // something is known to happen at a heap of this size

    Table examples;        // rows that formulas are fitted to, counterexamples among them
    Table counterexamples; // from the prover and from far tests
    Table denials;         // rows beyond search, each with a result that the prover has refuted
    KeySet tried;
    bool prover_engaged; // it has proved or refuted something, so it can state the rules
    bool prover_probed;
    bool fails_far;      // some guess held on the tables, but not beyond them
    bool stumped;        // what goes wrong first is too far away for any table or term to show
    bool no_conjectures; // a theorem or a suspect beyond 64 bits speaks against any

    Pattern best;
    int64_t best_size;
    int reviewed_level; // at which `best` last met the tables
} Discovery;

// About the steps that the table after the newest would cost.
int64_t discovery_next_cost(const Discovery *discovery);

// Computes `ahead`, if it is missing and affordable.
bool discovery_look_ahead(Discovery *discovery);

// Makes `ahead` the table that guessers see, where there is one.
bool discovery_advance(Discovery *discovery);

static inline const Table *discovery_newest(const Discovery *discovery) {
    return table_count(&discovery->ahead) > 0 ? &discovery->ahead : &discovery->fitted;
}

// Notes that something happens at a row, so that tables which reach it are worth more steps.
void discovery_need(Discovery *discovery, const Value *row);

typedef enum {
    FAR_HELD,
    FAR_FAILED,
    FAR_UNREACHED, // the rules have a constant that no test could reach
} FarResult;

// Tests a claim beyond the tables.
bool discovery_test_far(Discovery *discovery, const Claim *claim, FarResult *result);

// Appends what a table covers: "n = 0..1,023".
void discovery_describe(const Table *table, Text *text);

typedef enum {
    VERDICT_WRONG,    // counterexamples were added to the examples
    VERDICT_USELESS,  // it was tried before, or could be neither refuted nor trusted
    VERDICT_ACCEPTED, // as proved or conjectured; `best` may still be another
} Verdict;

// Tests a guess, asks the prover, and keeps it if it is better than `best`. With `proof_only`, a
// guess that is not proved is dropped.
bool discovery_try(Discovery *discovery, const Guess *guess, bool proof_only, Verdict *verdict);

// Drops a conjecture that later evidence refutes.
bool discovery_review(Discovery *discovery);

// Shows the prover a claim made at random, only to set `prover_engaged`. A failure stays in the
// task.
void discovery_probe_prover(Discovery *discovery);
