// Decides facts, and finds the numbers that satisfy them.
#pragma once

#include "prove/logic/fact.h"

// Whether no values of its free variables satisfy a fact. False once the task has failed.
bool fact_is_impossible(Logic *logic, const Fact *fact);

// Sets `least` to the least value of a variable with which a fact can hold. False where there is
// none, and on failure.
bool fact_least(Logic *logic, const Fact *fact, int variable, mpz_t least);

// That a variable is a natural number of any size.
const Fact *fact_is_number(Logic *logic, int variable, const mpz_t number);

// Makes a table of the logic's base, whose `next` and `output` are zeroed for the caller to fill.
typedef struct {
    const DigitAutomaton *table; // NULL on failure
    int32_t *next;
    int64_t *output;
} BlankTable;

BlankTable table_create(Logic *logic, int track_count, int64_t state_count);
