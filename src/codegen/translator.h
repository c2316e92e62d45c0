// Translates a game's expressions and clauses to C that is also C++, or to Python.
//
// The caller writes the functions that it wants, a line at a time, and asks for the C of each
// expression. The translator adds whatever those need: a function for each comprehension and
// helper, a variable for each parameter, and the support code of codegen/support/. In the end only
// the definitions that are mentioned are written out.
//
//     Scope function = translator_begin_function(translator);
//     const char *parameters = translator_bind_state(translator);       // "Int n"
//     translate_moves(translator, write_visit, data);                   // see codegen/moves.h
//     translator_end_function(translator, function, "moves", "static void moves(%s)", parameters);
//     ...
//     translator_finish(translator, "int main(void) { moves(5); }\n", &program);
//
// In the C, integers and booleans are `Int`. Lists, tuples and strings are `List`, with `->length`
// and `->items`, each item a `Value` with `.integer` or `.list`: the layout of rules/value.h. Lists
// come from `allocate`, and loops give back what each pass took, so a list that must outlive a pass
// needs `lasting_copy`. Call `forget_helpers()` whenever a parameter changes.
//
// In Python, lists and tuples are tuples. codegen/statements.h writes lines in either language.
//
// Returned strings last as long as the translator. Nothing here returns a failure but
// translator_finish, which reports the first.
#pragma once

#include "analysis/bounds.h"
#include "analysis/needless.h"
#include "analysis/packing.h"

enum { LINE_WIDTH = 100 }; // of standalone code

typedef struct Translator Translator;

typedef struct {
    // Code to be loaded into this program (see codegen/module.h). It holds none of the user's
    // text, charges the budget, and calls `never()` rather than do what the interpreter would call
    // an error. Otherwise the code is standalone: it has the user's names, and checks nothing.
    bool hosted;
    // Computes an expression that depends on nothing but parameters once, not in every pass.
    bool hoists_constants;
    // Gives the call for a query, an `Int`. The arguments end with the turn. Needed only where
    // queries occur.
    const char *(*query)(void *data, const Node *query, const char *const *arguments);
    void *data;

    // Hosted code may take it that the parameters have this machine's values, and that those with
    // none there are in their domains. With NULL it assumes nothing.
    Machine *machine;
    bool fits_64_bits;      // every integer is known to, so hosted code does not check its sums
    const Packing *packing; // NULL, or what translator_use_words turns on
    // The user's names give way to those of these three. Each may be NULL.
    const char *const *support; // more files for translator_add_support, ending with NULL
    const char *common;         // one more, after those
    const char *reserved;       // more global names, with spaces between them
    // A bit for each parameter that C is to hold as a Matrix, if it can be one.
    uint64_t as_matrices;

    // The rest is only for standalone code.
    bool python;
    bool wide; // `Int` has 128 bits
    // With `wide`, NULL or the addresses of the nodes that may overflow even so. Those abort.
    const KeySet *overflowing;
} Dialect;

Translator *translator_create(const Game *game, const Dialect *dialect);

void translator_destroy(Translator *translator);

// Appends the program: the types, the support code and definitions that `rest` mentions directly or
// through others, and then `rest`. Standalone C needs <stdlib.h> and <setjmp.h> before it.
bool translator_finish(Translator *translator, const char *rest, Text *program);

// Whether a text mentions a definition, directly or through others.
bool translator_reaches(Translator *translator, const char *text, const char *name);

// Whether C code may build lists each time that it runs. Standalone code need not give back what a
// function leaves that runs only once for an input.
bool translator_leaves_lists(Translator *translator, const char *text);

// Whether anything that is remembered until `forget_helpers()` depends on a judge's input.
bool translator_remembers_input(Translator *translator);

// Whether translator_finish wrote a definition, such as that of a parameter.
bool translator_wrote(Translator *translator, const char *name);

// Names and definitions.

const char *translator_format(Translator *translator, const char *format, ...) PRINTF_LIKE(2);

// An identifier like the wanted one that means nothing yet in C, C++, their libraries, the support
// code or this program. Take the global names that you need before translating anything.
const char *translator_global_name(Translator *translator, const char *wanted);

// The same for a variable of the current block.
const char *translator_local_name(Translator *translator, const char *wanted);

// The same for a variable of a function that the caller spells out whole.
const char *translator_spare_name(Translator *translator, const char *wanted);

// Adds a definition that is written if `name` is mentioned. Definitions keep their order.
void translator_define(Translator *translator, const char *name, const char *text);

// Adds each paragraph of a file like those of codegen/support/ as a definition. A paragraph defines
// one function, variable, type or macro, unless an earlier one did. Standalone code drops lines
// that start with REQUIRE or SPEND, and without `overflowing` those with ADD_FITS or PRODUCT_FITS.
void translator_add_support(Translator *translator, const char *text);

// The global variable that holds a parameter. The caller sets it. A `param`'s default is not
// applied.
const char *translator_parameter(Translator *translator, int index);

// The globals that the caller sets in place of a parameter that is held as a Matrix.
typedef struct {
    const char **names;
    int count; // of columns
    // For a grid: its bytes, its height and its width. Otherwise NULL.
    const char *grid[3];
} Columns;

Columns translator_columns(Translator *translator, int parameter);

// After translator_finish: a bit for each such parameter whose rows the program uses whole. Unless
// there is none, a standalone program is void, and must be written again without those bits in
// `as_matrices`.
uint64_t translator_missing_rows(Translator *translator);

// "Int" or "List".
const char *translate_type(const Type *type);

// The member of `Value` that holds a type: "integer" or "list".
const char *translate_member(const Type *type);

// A string literal that describes a type to the support code, as in `compare_values`.
const char *translate_shape(Translator *translator, const Type *type);

// A string literal, with its quotes, for UTF-8 text.
const char *translate_literal(Translator *translator, const char *bytes, size_t length);

// Statements.

// Adds a line to the current function. One that ends with `{` opens a block, and one that starts
// with `}` closes it.
void translator_line(Translator *translator, const char *format, ...) PRINTF_LIKE(2);

typedef struct {
    int64_t line_count;
    int64_t binding_count;
    int64_t name_count;
    int64_t pending_count;
    int depth;
    int function_depth;
} Scope;

Scope translator_open(Translator *translator);

// Closes all blocks that were opened since, and unbinds their variables.
void translator_close(Translator *translator, Scope scope);

// Says that the caller's own lines take memory, so that the open loops give it back each pass.
void translator_note_allocation(Translator *translator);

// From now on the code leaves out those checks, or with NULL none. It must be that of the rules, at
// a position of the domain and after its end conditions.
void translator_trust(Translator *translator, const Needless *needless);

// A variable that holds the value of a helper without arguments.
typedef struct {
    const Helper *helper;
    const char *name;
} HeldHelper;

// From now on the code uses these in place of calls. The array must last until the next such call.
void translator_hold_helpers(Translator *translator, const HeldHelper *held, int count);

// Says whether the loops opened from now on build so few lists that they need not give them back.
// Helpers always do, since the rules may call them.
void translator_keep_lists(Translator *translator, bool keeps);

// Says whether the caller has paid for the loops that hosted code opens from now on.
void translator_prepay(Translator *translator, bool is_prepaid);

// Functions may be begun inside others. The lines between these two calls become the body.
Scope translator_begin_function(Translator *translator);
void translator_end_function(Translator *translator, Scope scope, const char *name,
                             const char *signature, ...) PRINTF_LIKE(4);

// Declares a function ahead of all definitions, so that it can be mentioned before its own.
void translator_declare(Translator *translator, const char *name, const char *signature);

// Variables.

// Whether a list is held in a `Word`; see codegen/words/words.h. A row of a grid is a PACKED_LIST.
typedef enum { UNPACKED, PACKED_LIST, PACKED_GRID } Packed;

typedef struct WordLoop WordLoop;

// From now on the state variables of the dialect's packing are words, or again lists. The caller
// defines `abandon()`, which the code calls where a list does not fit.
void translator_use_words(Translator *translator, bool uses);

// A value that costs nothing to mention twice: a C variable or a literal.
typedef struct {
    const char *text;
    Interval interval;  // of its value; it must be set where the operand is bound
    bool is_character;  // a string of one character, held as the `Int` of its code point
    bool is_saturated;  // it may stand for an integer beyond 128 bits, see codegen/overflow.c
    unsigned sure_ends; // of a move's target: as needless_end_checks gives them
    Packed packed;
    bool may_be_outside;  // a word that may be NO_WORD
    bool is_whole;        // a word whose length is in the domain, of the state or else of its rows
    bool is_sure_item;    // an integer or a letter that a word of digits can hold
    const WordLoop *loop; // NULL, or the loop over a word whose index this is
} Operand;

// The word for a state variable's value, which is packed or else a list of its domain.
const char *translate_word(Translator *translator, Operand list);

// Until the scope closes, the variable is that operand.
void translator_bind(Translator *translator, const Variable *variable, Operand operand);

Operand translator_operand(Translator *translator, const Variable *variable);

// Binds the state variables, taken to be in their domains, to new names; and `turn` too, or to 0 in
// a game that is not partizan. Returns them as a parameter list: "Int a, List b, Int turn".
const char *translator_bind_state(Translator *translator);

// The same for a state that has not been through `canon`, and so is known to be in its domain.
const char *translator_bind_asked_state(Translator *translator);

// Expressions. Each result can stand as an argument or to the right of `=`.

// As `Int` or `List`, by `type`, which is the node's or a wider one.
const char *translate_value(Translator *translator, const Node *node, const Type *type);

// As a `List`.
const char *translate_list(Translator *translator, const Node *node);

// An integer as what `printf` takes for a `long long`, or Python prints as digits.
const char *translate_printable(Translator *translator, const Node *node);

// A literal of up to 128 bits.
const char *translate_integer(Translator *translator, End integer);

// As a `Value`.
const char *translate_boxed(Translator *translator, const Node *node);

// Evaluates an expression here, into a variable named like `wanted` unless it is one already.
Operand translate_operand(Translator *translator, const Node *node, const Type *type,
                          const char *wanted);

// Opens a block for each `for` and `if`, and binds the variables.
void translate_clauses(Translator *translator, Clauses clauses);

// Opens a loop over a sequence without building it, and returns its item, of the given type.
Operand translate_walk(Translator *translator, const Node *sequence, const Type *type,
                       const char *wanted);

// The condition that a state is in its domain: "1" where that is sure.
const char *translate_domain(Translator *translator, const Operand *state);

// The same for a value of a parameter, of which nothing is assumed.
const char *translate_in_domain(Translator *translator, const Declaration *declaration,
                                const char *value);
