// What the files of the translator share.
#pragma once

#include <stdarg.h>

#include "codegen/statements.h"

typedef struct {
    const char *text;        // NULL while only declared
    const char *declaration; // or NULL
    bool is_used;
    bool is_support; // it may call what it is given, so its text does not show all that it reaches
    bool is_shared;  // first_twin may give it
    bool runs_once;  // it is a function that computes its value once an era, and remembers it
} Definition;

typedef struct {
    const char *text; // NULL for a line that turned out not to be needed
    int depth;
    const char *purpose; // NULL, or the definition without which the line is not needed
} Line;

typedef struct {
    const Variable *variable;
    Operand operand;
} Binding;

typedef struct {
    const char *text;
    int depth; // of the block that declares it
} LocalName;

// Lines whose need is known only once their scope closes.
typedef struct {
    int64_t line;
    const char *name;    // of a variable that may be unused; NULL for a loop
    int64_t release;     // for a loop: the line that gives back memory, with `line` taking the mark
    int64_t allocations; // for a loop: Translator.allocations at its start
} Pending;

struct WordLoop {
    const char *word;
    const char *rest; // the variable that holds the word without the items before the index
    int function_depth;
};

// A chain of the copies of helpers that take words.
typedef struct WordCopy {
    const char *key; // says which helper, and how its arguments and its result are packed
    const char *name;
    bool allocates;
    bool is_doubted;
    const struct WordCopy *next;
} WordCopy;

struct Translator {
    const Game *game;
    Task *task;
    Dialect dialect;
    Arena arena;

    VECTOR(Definition) definitions;
    KeySet global_names;
    Integers definition_of; // for each global name, its index in `definitions` or -1
    KeySet past_local_names;
    int64_t serial; // numbers the names of hosted code
    const char **parameters;
    Columns *columns; // for each parameter
    const HeldHelper *held;
    int held_count;
    VECTOR(const char *) helper_names; // by Helper.index; NULL until it is called
    VECTOR(const Helper *) helpers_to_write;

    VECTOR(Line) lines;
    VECTOR(Binding) bindings;
    Analyser analyser; // knows the parameters, and the interval of each binding
    VECTOR(LocalName) names;
    VECTOR(Pending) pending;
    int depth;
    int function_depth;
    int64_t allocations;      // counts translated expressions that take scratch memory
    bool keeps_all;           // see translator_keep_lists
    bool keeps_memory;        // loops now opened must not give it back
    const Needless *needless; // see translator_trust
    bool is_prepaid;          // see translator_prepay
    // With no more bindings than this, code runs once for each setting of the parameters.
    int64_t constant_bindings;
    bool remembers_input;
    bool has_nested_shape; // some shape is of a sequence with a sequence in it
    bool uses_words;
    int64_t doubts; // counts built words that may be NO_WORD, and that nothing has checked
    int word_call_depth;
    const WordCopy *word_copies;
    Operand spare_position[MOST_STATE_VARIABLES + 1]; // stands in for one that memory ran out for
};

// How tightly a piece of C binds. Operators that compilers warn about mixing share a level.
typedef enum {
    BINDS_CONDITIONAL,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_BITS,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_UNARY,
    BINDS_PRIMARY,
} Binds;

typedef struct {
    const char *text;
    Binds binds;
} Code;

#define CODE(binds, ...) ((Code){translator_format(translator, __VA_ARGS__), binds})
#define CALL(...) CODE(BINDS_PRIMARY, __VA_ARGS__)

// translator.c

__attribute__((format(printf, 2, 0))) const char *
format_list(Translator *translator, const char *format, va_list arguments);

// Moves a text into the translator's arena.
const char *finish_text(Translator *translator, Text *text);

// names.c

// A name for a variable of the block that is about to open.
const char *name_in_next_block(Translator *translator, const char *wanted);

// The number of a global name, which is taken from now on; -1 on failure.
int64_t reserve_global_name(Translator *translator, const char *name, size_t length);

// Finds the next identifier that is not in a comment or literal, and not a member. NULL at the end.
const char *next_identifier(const char **cursor, size_t *length);

bool mentions(const char *text, const char *name);

// definitions.c

void add_standard_support(Translator *translator);
bool is_defined(Translator *translator, const char *name);

// For a function or an array that was just defined: the name of an earlier one with the same text
// in standalone C, or else its own.
const char *first_twin(Translator *translator, const char *name);

Definition *definition_named(Translator *translator, const char *name, size_t length);

// compact.c

// Standalone C with its short blocks on one line each. Other code stays as it is.
const char *compacted(Translator *translator, const char *code);

// Adds a line like `static Int m;` to the last one of a program, if that is like `static Int n;`.
// Returns whether it did.
bool append_to_declaration(Text *program, const char *line);

// reclaim.c

// Changes the definitions, and returns what is to replace `rest`.
const char *simplify_memory(Translator *translator, const char *rest);

// statements.c

// A sum with 1 or -1 added, as a person would write it.
const char *shifted(Translator *translator, const char *sum, int change);

// "Int n", or in Python "n".
const char *declarator(Translator *translator, const char *type, const char *name);

// blocks.c

// Declares a variable. Standalone code drops the line if nothing mentions it.
Operand declare_operand(Translator *translator, const char *type, const char *wanted,
                        const char *value);

// Ends a function like translator_end_function, and returns its lines, `outdent` levels further
// out.
const char *take_body(Translator *translator, Scope scope, int outdent);

// Bounds let generated code skip checks, and use C's own operators where those mean the same. The
// interval of a number is never empty.
Interval interval_of(Translator *translator, const Node *node);
Interval interval_of_items(Translator *translator, const Node *sequence);

const Binding *find_binding(const Translator *translator, const Variable *variable);

// overflow.c

// Whether an operation has to be checked for overflow, where its operands do not rule that out.
bool is_checked(const Translator *translator, const Node *node);

// Whether wide standalone code can go on where a node passes 128 bits. Its saturated text can then
// be compared, added to, or tested against a domain. For any other node that is its usual text.
bool may_saturate(Translator *translator, const Node *node);
const char *saturated_text(Translator *translator, const Node *node);

// Like translate_operand, for an operand that may be saturated.
Operand saturated_operand(Translator *translator, const Node *node, const Type *type,
                          const char *wanted);

// An operation that is exact although an operand may saturate. Its text is NULL for any other node.
Code translate_beyond_overflow(Translator *translator, const Node *node);

// expression.c

Code translate_code(Translator *translator, const Node *node, const Type *type);

// In brackets, if it binds less tightly than `least`.
const char *bracketed(Translator *translator, Code code, Binds least);
const char *integer_text(Translator *translator, const Node *node, Binds least);

// Whether a node is sure to be a string of one character, which has a code point.
bool is_character(Translator *translator, const Node *node);
const char *code_point_text(Translator *translator, const Node *node);
const char *letter_text(Translator *translator, int64_t code);

// Whether an index node needs no check and does not count from the end. Only hosted code must catch
// an index that is too large.
bool is_direct_index(Translator *translator, const Node *node);

// An operand of a type as a `Value`, and as `Int` or `List`.
const char *boxed_operand(Translator *translator, Operand operand, const Type *type);
const char *operand_text(Translator *translator, Operand operand);
const char *boxed_text(Translator *translator, const char *text, const Type *type);

// The type of a sequence's items, or of the widest in a tuple; the integer for a string.
const Type *stored_type(const Type *sequence);

// A list of the given `Value`s, or with `of_integers` of `Int`s.
const char *list_of_texts(Translator *translator, const char *const *items, int count,
                          bool of_integers);

// lists.c

Code translate_list_literal(Translator *translator, const Node *node);
Code translate_string(Translator *translator, const List *string);
Code translate_concatenation(Translator *translator, const Node *node);
Code translate_slice(Translator *translator, const Node *node);
Code translate_contains(Translator *translator, const Node *item, const Node *sequence);

// An item of a list of literals, from a plain array. NULL where the node is no such index.
const char *translate_lookup(Translator *translator, const Node *node);

// The condition that an operand is in a list or string.
Code operand_is_member(Translator *translator, Operand item, const Type *type,
                       const Node *sequence);

// builtins.c

enum { SIEVE_SIZE = 1 << 22 }; // as in support/numbers.inc

Code translate_builtin(Translator *translator, const Node *node);

// The smaller or the larger of two values.
const char *extreme_text(Translator *translator, bool least, const Type *type, const char *first,
                         const char *second);

// loops.c

// Opens a loop over the indexes of a built list, and returns its variable.
const char *open_list_indexes(Translator *translator, const char *length, const char *wanted);

// An item of a built sequence, which has `type` once it is taken out.
Operand declare_item(Translator *translator, const char *list, bool of_string, const char *index,
                     const Type *type, const char *wanted);

// Binds the variables of a clause's target to a value, or to its items.
void bind_to_target(Translator *translator, const Node *target, Operand value);

// bit_loops.c

// Translates the first clauses where they are a loop over the bits or the submasks of a mask.
// Returns how many that takes, or 0.
int open_bit_loop(Translator *translator, Clauses clauses);

// matrices.c

Columns define_columns(Translator *translator, int parameter);

// A list with the length of a sequence: its first column where it has columns, or else itself.
const char *list_as_long(Translator *translator, const Node *sequence);

// Translates a clause like `for u, w in edges`. Returns false for any other.
bool walk_columns(Translator *translator, const Node *clause);

// An item like `edges[i][0]`. NULL where the node is no such index.
const char *translate_cell(Translator *translator, const Node *node);

Code translate_grouped(Translator *translator, const Node *node);

// functions.c

// Each of these makes a function of the expression's free variables, and returns the call.
Code translate_fold(Translator *translator, const Node *node);
Code translate_collection(Translator *translator, const Node *node);
Code translate_pass_count(Translator *translator, const Node *comprehension);

// A node for which node_takes_first holds, in either language.
Code translate_first(Translator *translator, const Node *node);

typedef struct {
    Scope scope;
    const char *name;
    const char *parameters;
    const char *arguments;
    bool kept_memory;
} Lifted;

// Begins a function that sees the variables which some nodes use. Ending it gives the call.
Lifted begin_lifted(Translator *translator, const char *wanted, const Node *const *nodes,
                    int count);
Code end_lifted(Translator *translator, Lifted lifted, const Type *type);
Code end_lifted_as(Translator *translator, Lifted lifted, const char *type);

// "Int n" for a parameter that is given an operand of a type.
const char *operand_declarator(Translator *translator, Operand operand, const Type *type);

// chains.c

bool is_chain(const Helper *helper);

// Writes the body of such a helper, whose arguments are bound.
void write_chain(Translator *translator, const Helper *helper);

// Whether a loop over a call of one needs no list, and opening that loop.
bool is_walked_chain(const Translator *translator, const Node *call);
Operand walk_chain(Translator *translator, const Node *call, const char *wanted);

// accumulator.c

// `fold` and `(E let x = V)`, in either language. Each is a function too.
Code translate_accumulator(Translator *translator, const Node *node);
Code translate_lets(Translator *translator, const Node *node);

// helpers.c

Code translate_helper_call(Translator *translator, const Node *node);
void write_helpers(Translator *translator);

// The condition of an `if` clause. Hosted code may remember its results.
const char *translate_condition(Translator *translator, const Node *condition);

// Whether a node takes some work but uses only parameters, and its translation if so.
bool is_costly_constant(Translator *translator, const Node *node);
Code translate_constant(Translator *translator, const Node *node);
