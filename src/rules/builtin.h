// What is known about each builtin function. The rows are in builtin_table.h.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Nothing may depend on the order of these: use the columns of BuiltinRow.
typedef enum {
#define BUILTIN(id, ...) BUILTIN_##id,
#include "rules/builtin_table.h"
#undef BUILTIN
    BUILTIN_NONE, // the number of builtins; it has an empty row
} Builtin;

typedef enum {
    CLASS_OTHER,
    CLASS_NUMBER,      // integers to an integer or a boolean
    CLASS_NUMBER_LIST, // integers to a short list of integers
    CLASS_FAMILY,      // integers to a list of integers that is walked without being built
    CLASS_FOLD,        // a sequence, the first argument, to one value
    CLASS_SELECTIONS,  // a sequence to a list of selections from it, which are strings for a string
    CLASS_DERIVED,     // only derived rules call it, and rules as written cannot name it
} BuiltinClass;

typedef enum {
    NEED_NOTHING,
    NEED_BETWEEN,  // low <= the argument <= high, where a high of INT64_MAX is no bound
    NEED_NONZERO,  // the argument is not 0
    NEED_LENGTH,   // as NEED_BETWEEN, of the argument's length
    NEED_ITEM,     // the argument is not empty, or else the call has a second one as a default
    NEED_INDEX,    // -length <= the argument < length, with the length of the first argument
    NEED_CONTENTS, // something about its items that this table cannot say
} BuiltinNeedKind;

// One part of a precondition. A call whose arguments meet every part has a value, unless it passes
// a limit on size.
typedef struct {
    BuiltinNeedKind kind;
    int argument;
    int64_t low;
    int64_t high;
    const char *wording; // completes "isqrt needs ..."
} BuiltinNeed;

typedef enum {
    OF_NOTHING,   // there is no bound
    OF_ZERO,      // the bound is its offset alone
    OF_VALUE,     // the argument itself
    OF_MAGNITUDE, // abs(argument)
    OF_BITS,      // bit_length(argument)
    OF_ROOT,      // isqrt(max(argument, 0))
    OF_LENGTH,    // len(argument)
} BuiltinMeasure;

// factor * measure(argument) + offset
typedef struct {
    BuiltinMeasure measure;
    int argument;
    int factor;
    int offset;
} BuiltinBound;

// Where the values in a result come from, which bounds them too.
typedef enum {
    FROM_ELSEWHERE,
    FROM_ARGUMENT,   // it is one of the arguments
    FROM_ITEM,       // it is an item of the first argument, or it is the second argument
    FROM_ITEMS,      // each of its items is an item of the first argument
    FROM_SELECTIONS, // each item is made of items of the first argument, and is no longer than it
} BuiltinOrigin;

// A column that a row leaves out claims nothing, except that no `needs` means it cannot fail.
typedef struct {
    const char *name; // what rules call it

    // The signature has a letter for each argument, then > and one for the
    // result: i integer, b boolean, s string, I list of integers, S list of strings, l any
    // sequence, v any value. In rules, an argument before ? may be left out, and one before * may
    // be repeated. A second integer that is left out is the `keyword` argument or `fallback`, where
    // the row has a keyword.
    const char *signature;
    const char *keyword;
    int64_t fallback;

    BuiltinNeed needs[2];

    // The range of a result, whenever there is one. `low` and each `high` bound an integer, or
    // each item of a list of integers. A `longest` below 0 means that the result is empty.
    BuiltinBound low;
    BuiltinBound high[2];
    BuiltinBound shortest;
    BuiltinBound longest;
    BuiltinOrigin origin;

    // The function in codegen/support/*.inc, or NULL where codegen/builtins.c writes the code.
    const char *c;

    // A call in Python. $N is argument N, @N the same as something to walk, #N as the subject of a
    // method, and %N as an integer to be shown. A star in place of N stands for all of them.
    const char *python;

    bool python_iterates; // the Python call gives an iterator or a list, of which the value is made
    bool c_takes_shape;   // the C function first takes the shape of the items that it compares
    bool cheap; // it takes a few instructions, so generated code does not remember its results
    BuiltinClass group;
} BuiltinRow;

extern const BuiltinRow builtin_rows[BUILTIN_NONE + 1];

static inline const char *builtin_name(Builtin builtin) {
    return builtin_rows[builtin].name;
}

// The letter of a signature for an argument, which a call with that signature may have.
char signature_argument(const char *signature, int index);

// Whether a builtin or a query has that name.
bool name_is_builtin(const char *name);
