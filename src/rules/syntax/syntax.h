// Rules as they were written: the statements of a Game, with trees that have names and no types.
#pragma once

#include "rules/game.h"

// `def name(arguments) = body`, or `def name = body` where `callable` is false.
typedef struct {
    const char *name;
    Place place;
    bool callable;
    const Node *arguments; // a NODE_TUPLE of names
    const Node *body;
} Definition;

// A declaration before its domain is understood.
typedef struct {
    const char *name;
    Place place;
    Origin origin;
    int line;
    const Node *lengths;  // a NODE_TUPLE, with NODE_OMITTED for `[]`
    const Node *items;    // or NULL
    const Node *fallback; // or NULL
    bool is_column;       // `lengths` starts with the N of `times N`
} WrittenDeclaration;

// A move's target is in its `parts` until it is typed.
typedef struct {
    MoveRule rule;
    bool splits;
    const Node *again_if; // the C of `again (C)`, or NULL
} WrittenMove;

typedef VECTOR(WrittenDeclaration) WrittenDeclarations;

typedef struct {
    const char *description;
    WrittenDeclarations state;
    WrittenDeclarations parameters;
    WrittenDeclarations inputs;
    int read_count;
    VECTOR(Definition) definitions;
    VECTOR(WrittenMove) moves;
    VECTOR(EndRule) endings;
    VECTOR(PrintRule) prints; // a `choose` has its items as `choices` too
    VECTOR(Total) totals;
    VECTOR(Requirement) requirements;
    VECTOR(const Node *) hints;
    VECTOR(const char *) slips; // see slips.h
    const Node *final_payoff;
    const Node *canon;
    const Node *cases; // how many there may be
    bool cases_until;
    const Node *sentinel; // NULL for `until end`
    Place canon_place;
    Place misere_place; // NOWHERE without that statement
} Syntax;

// Parses normalised text into a zeroed Syntax. End with syntax_free, on failure too.
bool syntax_parse(Arena *arena, const char *text, size_t length, Syntax *syntax);

void syntax_free(Syntax *syntax);

// Parses a game's source again, and types it once `edit` has changed its statements with trees from
// the arena. Returns NULL on failure, and with no error where `edit` returns false.
typedef bool (*SyntaxEditor)(void *data, Arena *arena, Syntax *syntax);
Game *game_parse_edited(const Game *original, SyntaxEditor edit, void *data);

// Parses text that is one formula: an expression, with any helpers before it and `let` clauses
// after it. Returns NULL on failure.
const Node *syntax_parse_expression(Arena *arena, const char *text);
