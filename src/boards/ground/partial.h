// Partial evaluation: runs the rules on a state whose cells are marks, not contents.
//
// Marks pass unread through whatever only moves items about. Anything else that meets one asks for
// its cell's content, and so splits the present case. All calls are made under for_each_case.
#pragma once

#include "boards/ground/cases.h"

typedef struct {
    Machine *machine;
    Cases cases;
    Value *frame;
    int nesting;
    KeySet unmarked; // the parameters and constant helpers that were seen to hold no mark
} Partial;

// Gives a value that may hold marks, in the scratch arena.
bool partial_evaluate(Partial *partial, const Node *node, Value *result);

// A frame for the helper that a node calls, with the arguments in it; NULL on failure. If none of
// them holds a mark, the interpreter can run the call.
Value *partial_call_frame(Partial *partial, const Node *call);
bool call_sees_cells(const Partial *partial, const Node *call, const Value *frame);

// Replaces each mark in a value by its cell's content.
bool partial_reveal(Partial *partial, const Type *type, Value *value);

// These mean nothing once the task has failed.
bool partial_is_true(Partial *partial, const Node *condition);
bool partial_equal(Partial *partial, const Type *type, Value first, Value second);

// Whether NODE_CONTAINS finds its item at one place of its sequence.
bool partial_occurs_at(Partial *partial, const Node *contains, Value item, Value sequence,
                       int64_t place);

// Whether a `min` or `max` seeks the nearest cell with some value, and its evaluation if so.
bool partial_is_scan(const Node *extreme);
bool partial_scan(Partial *partial, const Node *extreme, Value *result);

// Binds a clause's target in the frame.
bool partial_bind(Partial *partial, const Node *target, const Type *type, Value value);

// A run of clauses, and what to do for each pass through them.
typedef struct {
    Partial *partial;
    Clauses clauses;
    // Whether each pass has cases of its own. Otherwise all passes belong to the present case.
    bool is_separate;
    Flow (*visit)(void *data);
    void *data;
} Passes;

Flow partial_passes(Passes passes);
