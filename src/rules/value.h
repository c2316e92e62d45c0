// Values of the rule language. They are immutable, and carry no type: the syntax tree has it.
#pragma once

#include <gmp.h>

#include "rules/type.h"

typedef struct List List;

typedef union {
    int64_t integer;  // an integer, or a boolean as 0 or 1
    const List *list; // a list, a tuple, or a string with a code point an item
} Value;

// Lists may share their items, so a slice costs only this header.
struct List {
    int64_t length;
    const Value *items;
};

enum { LONGEST_LIST = 100000000 };

// How integers are held. A value belongs to one width, and value_convert moves it to the other.
typedef enum {
    // `integer` is the number, and a result that does not fit is FAILURE_OVERFLOW.
    WIDTH_64,
    // `integer` is the number where its magnitude is below 2^62. Otherwise it refers to digits in
    // an arena, and still has the right sign and the right order against every smaller number.
    WIDTH_EXACT,
} Width;

#define SMALLEST_BIG_INTEGER (INT64_C(1) << 62)

static inline Value integer_value(int64_t integer) {
    return (Value){.integer = integer};
}

static inline bool integer_is_big(Width width, Value value) {
    return width == WIDTH_EXACT &&
           (value.integer >= SMALLEST_BIG_INTEGER || value.integer <= -SMALLEST_BIG_INTEGER);
}

// Sets `number`, which is initialised, to an integer value.
void integer_to_gmp(Width width, Value value, mpz_t number);

// Makes a WIDTH_EXACT integer.
bool integer_from_gmp(Arena *arena, const mpz_t number, Value *value);

// Makes a list in `*list`, and returns its items for the caller to fill; NULL on failure, which
// includes a length above LONGEST_LIST.
Value *list_create(Arena *arena, int64_t length, Value *list);

// Makes a string from UTF-8.
bool string_create(Arena *arena, const char *bytes, size_t length, Value *string);

// Python's order: negative, zero or positive. The type may be that of either value.
int value_compare(Width width, const Type *type, Value first, Value second);

// The same, charging the task unless that is NULL: lists that share items can be vastly larger
// than their memory. It gives ORDER_UNKNOWN where the work must stop.
enum { ORDER_UNKNOWN = INT32_MIN };
int value_compare_charged(Task *task, Width width, const Type *type, Value first, Value second);

// The number of items in a value at every depth, or some number above `most`.
int64_t value_size(const Type *type, Value value, int64_t most);

// Two measures of a WIDTH_64 value: the largest magnitude or length in it, and the sum of them all.
// In the sum a magnitude counts for at most 2^32 - 1. Characters count only towards a length.
uint64_t value_reach(const Type *type, Value value);
int64_t value_bulk(const Type *type, Value value);

// Copies a value whole, so that it lives as long as the arena.
bool value_copy(Arena *arena, Width width, const Type *type, Value value, Value *copy);

// Copies a value into another width. One that does not fit 64 bits is FAILURE_OVERFLOW.
bool value_convert(Arena *arena, Width from, Width to, const Type *type, Value value, Value *copy);

// Whether every integer in a WIDTH_EXACT value fits 64 bits.
bool value_fits(const Type *type, Value value);

// Appends a compact key that is equal exactly for equal values of one type and width.
bool value_encode(Task *task, Bytes *key, Width width, const Type *type, Value value);

typedef enum {
    STYLE_FLAT,    // as `print` does: 1 2 abc
    STYLE_TYPED,   // as a position is typed: [1,2], and abc in quotes only where it needs them
    STYLE_LITERAL, // as rules write it: [1, 2], "abc"
} Style;

void value_print(Text *text, Width width, Style style, const Type *type, Value value);
