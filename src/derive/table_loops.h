// The ends of the loops in the rules of a table (see table_rules.h).
#pragma once

#include "derive/table_rules.h"
#include "derive/terms.h"

// The work on one form of the statements. A statement is held as its clauses and then its results,
// as results_of gives them.
typedef struct {
    Deriver *deriver;
    const TableOrder *order;
    const MoveRule *rule; // the one that is being rewritten
    MoveForm form;
    bool drops_mirrors;
} RuleWriter;

// The nodes after a clause that binds `target`, with a value in its place.
Nodes with_value(Deriver *deriver, Nodes rest, const Node *target, const Node *value);

// Visits the inequalities which say that the results of a move are in the domain.
void visit_domain(const RuleWriter *writer, const Node *results,
                  void (*visit)(void *data, Inequality inequality), void *data);

// Gives the loop that `pending` starts with the writer's form, in place.
void reshape_loop(const RuleWriter *writer, Nodes pending);
