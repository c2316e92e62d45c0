// Compiled plans for `solve`, `play` and `table`. The positions that a command is about are stated
// as a problem that prints their measure, which the runner plans and compiles as it does for `run`.
#pragma once

#include "solver/knowledge.h"
#include "solver/tabulate.h"

// For one WIDTH_64 position and its options. A sum gets a plan only for its Grundy value. This and
// the next do no planning yet, and return NULL on failure.
Planned *planned_for_position(Solver *solver, Measure measure, const Position *position);

// For the rows of a table of integers.
Planned *planned_for_table(Solver *solver, const TableRequest *table);

void planned_destroy(Planned *planned);

// Whether it was made for that position, with the solver's present parameters. It may be NULL.
bool planned_covers(const Planned *planned, const Position *position);

// Makes it cover a position that one move reaches from its own, where that saves work.
// After a result of false it can only be destroyed. It may be NULL.
bool planned_follow(Planned *planned, const Position *position);

// Whether the general search has worked long enough on its positions for a plan to be considered.
bool planned_is_due(const Planned *planned);

// Offers steps for a position that it covers. With OFFER_FINISHED it has set `*result`.
OfferResult planned_take_offer(Planned *planned, const Position *position, Offer offer,
                               int64_t *result);

// The passes of simple loops that its plan has taken, if that has given an answer; otherwise 0.
int64_t planned_passes(const Planned *planned);

// Whether its answer came from retrograde analysis, which has then solved all that play reaches.
bool planned_has_whole_graph(const Planned *planned);

// An Oracle for the options of the position that it has answered, and for the parts of those.
bool planned_measure(void *planned, Measure measure, const Position *position, int64_t *result);

// Like search_table, by a plan as far as that is worth compiling and does not give up.
bool planned_table_rows(Solver *solver, const TableRequest *table, RunVisitor visit, void *data);
