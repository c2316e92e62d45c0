// Statements in whichever language a translator writes, so that one caller serves C and Python.
#pragma once

#include "codegen/translator.h"

// Adds a simple statement, given without its semicolon.
void translator_statement(Translator *translator, const char *format, ...) PRINTF_LIKE(2);

// Leaves the last line out unless the rest of its function needs the definition `purpose`.
void translator_only_for(Translator *translator, const char *purpose);

// Declares a variable named like `wanted`, and returns its name.
const char *translator_variable(Translator *translator, const Type *type, const char *wanted,
                                const char *value);

// These open blocks, which translator_close closes. The condition "1" opens none.
void translator_open_if(Translator *translator, const char *condition);

// A loop over low..high, or down from high to low. Returns the name of its variable.
const char *translator_open_count(Translator *translator, const char *wanted, const char *low,
                                  const char *high, bool descending);

// A loop of C, given up to its brace, that gives back the memory of each pass.
void translator_open_loop(Translator *translator, const char *header);

// A loop over a built list, which keeps the memory of its passes. Returns the item, a `Value`.
const char *translator_open_items(Translator *translator, const char *wanted, const char *list);

// A statement under a condition.
void translator_statement_if(Translator *translator, const char *condition, const char *format, ...)
    PRINTF_LIKE(3);

// Ends a function as translator_end_function does. `result` is its type in C.
void translator_end_routine(Translator *translator, Scope scope, const char *name,
                            const char *result, const char *parameters);

// Ends the function that is the whole program, and returns it for translator_finish.
const char *translator_end_main(Translator *translator, Scope scope);

// Defines an array of the integers in `items`, and returns its name.
const char *translator_table(Translator *translator, const char *wanted, const char *items);

// "Int n" for a list of parameters, or in Python "n".
const char *translate_declarator(Translator *translator, const Type *type, const char *name);

// Conditions. The operands of `both` are comparisons, such conjunctions, or "1".
const char *translate_both(Translator *translator, const char *first, const char *second);
const char *translate_negation(Translator *translator, const char *condition);

// None of the three may be a choice itself.
const char *translate_choice(Translator *translator, const char *condition, const char *if_true,
                             const char *if_false);

// A node as what may stand left of `+`; and as any part of a choice.
const char *translate_term(Translator *translator, const Node *node);
const char *translate_guard(Translator *translator, const Node *node);

// No value of an integer expression is less.
End translator_least_value(Translator *translator, const Node *node);

// Several values as one `Value`, for a key: a tuple, or the only one itself.
const char *translate_pack(Translator *translator, const char *const *values,
                           const Type *const *types, int count);

// One of the `count` values in such a key.
const char *translate_field(Translator *translator, const char *key, int index, int count,
                            const Type *type);
