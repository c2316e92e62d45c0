// Functions of the digits of natural numbers, in the numeration of the proof.
//
// A count of digits grows too slowly for an automaton to relate it to other numbers. It is a tally,
// which can be compared with constants and taken modulo a constant. Lengths can also be compared
// with each other, through the powers that they stand for.
#pragma once

#include "prove/terms/algebra.h"

// `weights` has an entry for each digit.
Linear digits_tally(Algebra *algebra, int variable, const uint8_t *weights);

// How many digits it has; none for 0.
Linear digits_length(Algebra *algebra, int variable);

// Where a tally is a length, the base to that power as a variable; otherwise -1.
int digits_ceiling(Algebra *algebra, int64_t tally);

// The worth of its lowest or highest place whose digit is not zero; 0 for 0.
int digits_lowest_place(Algebra *algebra, int variable);
int digits_highest_place(Algebra *algebra, int variable);

// The number that has its digits and then a zero.
int digits_shifted(Algebra *algebra, int variable);

// In base 2, the bit `2 * x + y` of `truths` is the result for the bits x and y. Bit 0 is clear.
int digits_bitwise(Algebra *algebra, int truths, int first, int second);

// That it is written as a one and then zeros, whose number is a multiple of `stride`.
const Fact *digits_are_power(Algebra *algebra, int variable, int stride);

// That `place` is a one and then zeros, and that the number has this digit there.
const Fact *digits_have(Algebra *algebra, int variable, int place, int digit);

// For algebra.c: whether it has a tally; a comparison with 0 where it has; and an expression
// without tallies that has the same remainder.
bool digits_in_use(const Algebra *algebra, Linear linear);
const Fact *digits_compare(Algebra *algebra, Linear difference, bool exactly);
Linear digits_reduce(Algebra *algebra, Linear linear, int64_t modulus);
