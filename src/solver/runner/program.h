// A game's `print` statements as compiled code.
#pragma once

#include "codegen/module.h"
#include "plan/plan.h"
#include "solver/runner/shared.h"

// "enter_print", which is in print.inc.
typedef int (*PrintEntry)(PrintHost *host, int statement);

// For each measure, a claim with a formula is compiled in too. Returns NULL, with no error, where
// there is no compiler.
Module *compile_prints(Machine *machine, const Claim *claims);

// With a plan, this statement forgets what was solved, and prepares for the present parameters.
enum { PREPARING_STATEMENT = -1 };

// The same statements with the driver of a plan, which answers all their queries. It was made for
// the machine `planned`. With `has_batches` it answers PrintHost.batch instead. `remembers_input`
// is as translator_remembers_input says.
Module *compile_plan(Machine *machine, const Plan *plan, Machine *planned, bool has_batches,
                     bool *remembers_input);
