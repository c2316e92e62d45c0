// Answers whole cases by a compiled plan: the code that `emit` would write, made for the input at
// hand. It reports no error in the rules. It gives the case up, and the interpreter does it again.
#pragma once

#include "plan/plan.h"
#include "solver/runner/shared.h"
#include "solver/solver.h"

typedef struct Runner Runner;

// The host gets the lines of output. Returns NULL on failure.
Runner *runner_create(Machine *machine, PrintHost *host, bool compiles_at_once, int threads);

void runner_destroy(Runner *runner);

// Says that the machine has a new case, whose `read` variables are in their domains.
void runner_begin_case(Runner *runner, int64_t number, int64_t count);

// Answers the case if the code that answered an earlier one serves. A few steps at most are lost
// where it does not.
OfferResult runner_repeat(Runner *runner);

// For a host with a batch: answers that by the code that answered an earlier one, with no limit of
// its own on the steps.
OfferResult runner_continue(Runner *runner);

// The plan of that code, or NULL.
const Plan *runner_answering_plan(const Runner *runner);

// Makes a plan, compiles it and runs it, as far as each is worth the work.
OfferResult runner_take_offer(Runner *runner, Offer offer);
