// The table of builtins as data, and the short forms that its rows are written in.
#include "rules/builtin.h"

#include <stddef.h>

#include "base/unicode.h"

// clang-format off
#define AT_LEAST(argument, low, wording) {NEED_BETWEEN, argument, low, INT64_MAX, wording}
#define NATURAL AT_LEAST(0, 0, "a number of 0 or more")
#define NONZERO(argument, wording) {NEED_NONZERO, argument, 0, 0, wording}
#define NEED(kind, argument) {NEED_##kind, argument, 0, 0, NULL}

#define CONSTANT(offset) {OF_ZERO, 0, 0, offset}
#define OF(measure, argument) {OF_##measure, argument, 1, 0}
#define SCALED(factor, measure, argument, offset) {OF_##measure, argument, factor, offset}
// clang-format on

const BuiltinRow builtin_rows[BUILTIN_NONE + 1] = {
#define BUILTIN(id, checker, interpreter, ...) [BUILTIN_##id] = {.name = __VA_ARGS__},
#include "rules/builtin_table.h"
#undef BUILTIN
};

char signature_argument(const char *signature, int index) {
    for (; index > 0 && signature[1] != '*'; index--) {
        signature += 1 + (signature[1] == '?');
    }
    return *signature;
}
