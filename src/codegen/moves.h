// The one writer of a game's rules, for compiled search and for emitted solutions alike. The caller
// writes only what it does with each move or ending.
//
// A position is an array of operands: one for each state variable, and then the turn, which is 0 in
// a game that is not partizan. The rules are those of the position that is bound.
#pragma once

#include "codegen/statements.h"
#include "rules/claim.h"

// A copy of the bound position; and what binds another until the scope closes.
Operand *translator_position(Translator *translator);
void translator_bind_position(Translator *translator, const Operand *position);

// "a, b" for a call, with the turn where the game is partizan.
const char *translate_arguments(Translator *translator, const Operand *position);

// Evaluates `canon`, and gives the position that results.
const Operand *translate_canon(Translator *translator);

// One pass through a move statement's clauses.
typedef struct {
    const MoveRule *rule;
    const Operand **parts; // the position after a move, or the parts that a split spells out
    int part_count;
    const char *list;   // in place of those, the `List` of a split that computes its parts
    const char *turn;   // after the move
    const char *inside; // that all parts are in the domain; standalone code may use none otherwise
} MoveCode;

typedef void (*MoveWriter)(void *data, const MoveCode *move);

// Writes the loops of each move statement around what `write` adds, and closes the blocks that it
// leaves open.
void translate_moves(Translator *translator, MoveWriter write, void *data);

// The same for one statement.
void translate_move(Translator *translator, const MoveRule *rule, MoveWriter write, void *data);

// Evaluates the position that one expression for each state variable gives after a rule's move.
const Operand *translate_target(Translator *translator, const MoveRule *rule,
                                const Node *const *expressions);

// Opens a loop over a move's `list`, and gives the part.
const Operand *translate_listed_part(Translator *translator, const MoveCode *move);

// A move's `score` and `ways`, or their defaults. Hosted code evaluates them here.
const char *translate_score(Translator *translator, const MoveRule *rule);
const char *translate_ways(Translator *translator, const MoveRule *rule);

// Writes a `return` of what `result` gives for each end condition, or of 0 if `result` is NULL.
void translate_endings(Translator *translator,
                       const char *(*result)(void *data, const EndRule *ending), void *data);

// A payoff, which is 0 for NULL.
const char *translate_payoff(Translator *translator, const Node *payoff);

// An outcome as the answer to `wins`, `loses` or `draws`; or for QUERY_KINDS as 1, -1 or 0.
const char *translate_outcome(Translator *translator, Outcome outcome, Query query);

// Writes statements that return the answer of a claim's formula to a query, or to QUERY_KINDS.
void translate_claim(Translator *translator, const Claim *claim, Query query);
