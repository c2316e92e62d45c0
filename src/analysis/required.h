#pragma once

#include "analysis/facts.h"

// Assumes what the requirements say of the variables of some clauses, which are assumed already.
// That holds only for input that was read and checked.
void facts_assume_required(Facts *facts, Clauses clauses);
