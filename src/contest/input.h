// Reads a judge's input into a problem's variables, case by case.
//
// Input that is short, left over or out of range is an error that names the case, the line and the
// variable.
#pragma once

#include "contest/problem.h"

// Reads the number of cases, which is 1 where the format has none.
bool input_read_count(Problem *problem, Tokens *tokens, int64_t *count);

// Makes the next case the present one, and checks its domains and requirements.
bool input_read_case(Problem *problem, Tokens *tokens, int64_t number);

// Fails where anything is left after the last case.
bool input_read_end(Problem *problem, Tokens *tokens);

// The number of cases as a variable, for a problem that has `cases`.
Declaration input_count_declaration(const Game *game);

// problem_answer for a case that was read, so that a failure says which case it is about.
bool input_answer_case(Problem *problem, Text *output);
