// What the `read` and `require` statements mean for making input: which variable depends on which.
#pragma once

#include "contest/problem.h"

typedef struct {
    bool pinned;         // the user gave its value
    bool is_length;      // the length of a later variable depends on it
    bool has_dependants; // anything in the domain of a later variable does
} Role;

// One operand of the `and` of all requirements.
typedef struct {
    const Node *node;
    Place place;       // of its statement
    int last_variable; // it can be tested once this one is known
    int64_t failures;  // how often it made a draw fail
} Condition;

// Make it before any case is read, since it takes the variables that are set as pinned.
typedef struct {
    Problem *problem;
    int variable_count;
    Role *roles;
    VECTOR(Condition) conditions;
    const Node *decision; // the first condition that chooses between outputs; or NULL
    bool numbers_cases;   // the output shows `case`
} Format;

// In either case, end with format_close.
bool format_open(Format *format, Problem *problem);

void format_close(Format *format);
