// A move statement in symbols. It is read as a union of pieces, each of which is "for all integer
// unknowns that meet this condition, the heap may become these parts".
//
// Nothing here returns a failure. What cannot be expressed, an overflow or a failed allocation
// sets Reader.declined and gives a harmless stand-in, and whoever reads a result tests that flag.
#pragma once

#include "analysis/linear.h"
#include "analysis/totality.h"
#include "heap/shape/shape.h"

enum {
    UNKNOWN_HEAP,
    UNKNOWN_AMOUNT, // the heap minus all parts
    UNKNOWN_PART,   // the first of MOST_PARTS
    FIRST_OWN_UNKNOWN = UNKNOWN_PART + MOST_PARTS,
    MOST_UNKNOWNS = 16,
};

// No number in a form is larger in magnitude, so that adding 1 or negating is always safe.
#define LARGEST_COEFFICIENT (INT64_C(3) << 61)

typedef enum {
    ROLE_FREE, // a loop variable, or one of the unknowns that all pieces have
    // A function of the operands.
    ROLE_PRODUCT,
    ROLE_QUOTIENT,  // by a positive constant
    ROLE_REMAINDER, // likewise
    ROLE_POWER,
    ROLE_ROOT,   // isqrt of the first
    ROLE_OPAQUE, // any value that follows from Piece.dependencies
} Role;

typedef struct {
    Role role;
    const Linear *operands[2]; // of earlier unknowns; NULL for the first and the last role
} Unknown;

typedef enum {
    CONDITION_TRUE,
    CONDITION_FALSE,
    CONDITION_NOT_NEGATIVE, // form >= 0
    CONDITION_IN_SPANS,     // form is in `spans`
    CONDITION_IN_FAMILY,    // form is in `family`, with `base` for powers
    CONDITION_AND,
    CONDITION_OR,
    CONDITION_NOT, // of `left`
} ConditionKind;

typedef struct Condition {
    ConditionKind kind;
    const struct Condition *left;
    const struct Condition *right;
    const Linear *form;
    Spans spans;
    FamilyKind family;
    const Linear *base;
} Condition;

typedef struct Dependency {
    const Linear *form;
    const struct Dependency *next;
} Dependency;

struct Piece {
    int unknown_count;
    Unknown unknowns[MOST_UNKNOWNS];
    const Dependency *dependencies;
    const Condition *condition;
    int part_count;
    const Linear *parts[MOST_PARTS];
    const Linear *amount; // only in a Family
};

typedef struct Reader Reader;

// Receives each piece, and may set `declined`.
typedef void (*PieceHandler)(Reader *reader, Piece *piece);

struct Reader {
    Machine *machine;
    Arena *arena;
    const MoveRule *rule;
    bool unroll; // a loop over constants gives a piece for each item, and not an unknown
    bool could_unroll;
    bool declined;
    int64_t effort;     // grows with the work done, which is bounded
    int64_t items_left; // to unroll
    int depth;
    Piece piece; // the one being read
    PieceHandler handle;
    void *data;
    bool knows_totality;
    Totality totality; // of the rule, found when first needed
};

// ---- forms.c ----

extern const Linear form_zero;
extern const Condition condition_true;
extern const Condition condition_false;

// Zeroed memory; NULL after declining.
void *reader_allocate(Reader *reader, size_t size);

// addend + first * second.
int64_t reader_multiply_add(Reader *reader, int64_t addend, int64_t first, int64_t second);

const Linear *form_of_constant(Reader *reader, int64_t constant);
const Linear *form_of_unknown(Reader *reader, int unknown);

// first + factor * second.
const Linear *form_add(Reader *reader, const Linear *first, int64_t factor, const Linear *second);
const Linear *form_shift(Reader *reader, const Linear *form, int64_t constant);

// A bit for each unknown that the form uses.
unsigned form_unknowns(const Linear *form);

// The unknown with that definition, which is added unless the piece has it already.
const Linear *reader_unknown(Reader *reader, Role role, const Linear *first, const Linear *second);

const Condition *condition_create(Reader *reader, Condition condition);
const Condition *condition_not_negative(Reader *reader, const Linear *form);
const Condition *condition_and(Reader *reader, const Condition *left, const Condition *right);
const Condition *condition_or(Reader *reader, const Condition *left, const Condition *right);
const Condition *condition_not(Reader *reader, const Condition *condition);

unsigned condition_unknowns(const Condition *condition);

// Replaces an unknown everywhere in a piece.
void piece_substitute(Reader *reader, Piece *piece, int unknown, const Linear *image);

enum { MOST_CONJUNCTS = 64 };

typedef struct {
    int count;
    const Condition *items[MOST_CONJUNCTS];
} Conjuncts;

// Appends the conditions that `condition` is the `and` of.
void conjuncts_collect(Reader *reader, const Condition *condition, Conjuncts *conjuncts);

// ---- clauses.c ----

Totality reader_totality(Reader *reader);

// Calls the handler for each piece of the reader's rule.
void reader_read_rule(Reader *reader);

// ---- cells.c ----

// The heaps that a move leaves, by how their sizes compare. With the heaps in ascending order, bit
// i is set where heap i is the last of its size. So 0 is no heap, 1 is one, 2 is two equal heaps,
// 3 is two unequal ones, and 4..7 are three.
enum { LAYOUT_COUNT = 1 << MOST_PARTS };

// For each layout, the amounts for which every move of that layout is legal, and for which some
// may be. The rules have a shape where the two agree.
typedef struct {
    SpanList surely[LAYOUT_COUNT];
    SpanList possibly[LAYOUT_COUNT];
} Coverage;

// Adds a piece whose unknowns are all free. Returns whether it left no doubt.
bool coverage_add(Reader *reader, Piece *piece, Coverage *coverage);

// ---- families.c ----

// Describes a piece with one part, and declines unless its amounts are independent of the heap.
void family_describe(Reader *reader, Piece *piece, Family *family);
