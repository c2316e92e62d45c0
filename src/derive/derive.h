// Rewrites rules to use what a contestant would compute from the input first: prefix sums, sparse
// tables, adjacency lists and hash tables. Each such table is a helper without arguments, so the
// interpreter and all generated code build it when it is first used, once for each input.
//
// Derived rules make the same moves in the same order, with the same values and the same errors.
// That rests on the declared domains of the parameters.
#pragma once

#include "rules/machine.h"

// Makes a new machine run derived rules (see machine_rules). Every value that its parameters get
// must be in their domains. Rules that gain nothing stay as written.
bool derive_rules(Machine *machine);

// The same for a machine whose parameters will not change. It checks their domains.
bool derive_for_parameters(Machine *machine);

// Whether all that have a value are in their domains, and all that the rules use have one. A
// failure stays in the task.
bool parameters_keep_to_domains(Machine *machine);
