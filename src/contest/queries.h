// Finds out what the `print` statements ask the solver in the present case.
#pragma once

#include "contest/problem.h"

typedef struct {
    Query query;
    const Value *arguments;
    int turn;
    Value result;
} Asked;

typedef struct {
    const Asked *items; // in the order of asking
    int64_t count;
    bool complete; // no more were asked
} AskedList;

// Lists the first `most` queries, in the arena.
bool queries_record(Problem *problem, int64_t most, Arena *arena, AskedList *list);

// Solves the sum of the positions that some queries are about, with at most one winning move. The
// position and the answer are WIDTH_EXACT, and in the arena.
bool queries_solve(Problem *problem, const Asked *asked, int64_t count, Arena *arena,
                   Position *position, Answer *answer);

// Whether the rules' only query is `grundy` in an `xor`, which makes its positions one sum.
bool queries_form_a_sum(const Game *game);
