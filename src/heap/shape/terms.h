// Integer expressions in symbols: linear forms under `//`, `min`, `max` and conditionals.
#pragma once

#include "heap/shape/piece.h"

typedef enum { TERM_FRACTION, TERM_MIN, TERM_MAX, TERM_CHOICE } TermKind;

typedef struct Term {
    TermKind kind;
    const Linear *numerator; // a fraction is numerator // divisor
    int64_t divisor;         // positive
    const struct Term *left;
    const struct Term *right;
    const Condition *condition; // a choice is `left if condition else right`
} Term;

// ---- terms.c ----

const Term *term_of_form(Reader *reader, const Linear *form);
const Term *term_of_constant(Reader *reader, int64_t constant);
const Term *term_branch(Reader *reader, TermKind kind, const Term *left, const Term *right,
                        const Condition *condition);

const Term *term_add(Reader *reader, const Term *first, const Term *second);
const Term *term_scale(Reader *reader, const Term *term, int64_t factor);
const Term *term_divide(Reader *reader, const Term *term, int64_t divisor);

bool term_is_constant(const Term *term, int64_t *constant);

// A form that is equal to the term, with a new unknown where that takes one.
const Linear *term_to_form(Reader *reader, const Term *term);

// first + gap <= second.
const Condition *term_at_most(Reader *reader, const Term *first, int64_t gap, const Term *second);

// Notes that some opaque unknown follows from the term.
void term_depend(Reader *reader, const Term *term);

// ---- expressions.c ----

// A variable has a term, or else a constant value.
typedef struct Binding {
    const Variable *variable;
    const Term *term;
    Value value;
    const struct Binding *next;
} Binding;

typedef struct {
    const Binding *bindings;
    int slot_count;
} Scope;

Scope scope_bind(Reader *reader, Scope scope, const Variable *variable, const Term *term,
                 Value value);

// Binds a variable to an expression that is read in the scope `source`.
Scope scope_bind_node(Reader *reader, Scope scope, const Variable *variable, const Node *node,
                      Scope source);

// The scope of the body of a helper that is called.
Scope scope_enter_helper(Reader *reader, const Node *call, Scope scope);

// A frame with the scope's constants, for the machine; NULL after declining.
Value *scope_frame(Reader *reader, Scope scope);

bool node_is_constant(const Node *node, Scope scope);

// Evaluates a constant node. Returns false after declining.
bool read_constant(Reader *reader, const Node *node, Scope scope, Value *value);

const Term *read_term(Reader *reader, const Node *node, Scope scope);
const Condition *read_condition(Reader *reader, const Node *node, Scope scope);

// The condition that `item` is in a sequence of integers; NULL where none can express it.
const Condition *read_membership(Reader *reader, const Term *item, const Node *sequence,
                                 Scope scope);

// A new opaque unknown that follows from what the node uses.
const Term *read_opaque(Reader *reader, const Node *node, Scope scope);
