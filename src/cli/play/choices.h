// The moves that the user can choose from, and which of them a typed line means.
#pragma once

#include "cli/invocation.h"

// The moves of a grundy_moves report, in an order that does not give the best one away.
typedef struct {
    const json_t *report;
    const json_t **moves;
    int64_t count;
    bool drops_empty_heaps; // the report has none, so a typed position should lose its own
} Choices;

// They last as long as the report. End with choices_free.
bool choices_open(Task *task, const json_t *report, bool drops_empty_heaps, Choices *choices);

void choices_free(Choices *choices);

// The number, from 1, under which a move of the report is listed.
int64_t choices_number(const Choices *choices, const json_t *move);

// Appends the numbered list, of at most `most` moves.
void choices_append_list(const Choices *choices, const Terminal *terminal, int64_t most,
                         Text *text);

// Appends a move with the points and the extra turn that it brings.
void choices_append_move(const json_t *report, const json_t *move, const Terminal *terminal,
                         Text *text);

// The move that a line names by its number, or by the position or the parts that it leaves. Where
// there is none, it returns NULL and appends why.
const json_t *choices_find(const Choices *choices, Invocation *invocation, const char *line,
                           Text *why_not);
