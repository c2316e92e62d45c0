// What the files that write a solution share. They write through codegen/moves.h, so each
// serves every language; what does not depend on the game is in emit/templates/.
#pragma once

#include "codegen/moves.h"
#include "plan/plan.h"

// What the function that solves a position returns. Each is the number of the query that it
// answers.
typedef enum {
    WORTH_WINS = QUERY_WINS,     // in a game without draws
    WORTH_LOSES = QUERY_LOSES,   // likewise
    WORTH_OUTCOME = QUERY_KINDS, // 1 for a win, -1 for a loss and 0 for a draw
    WORTH_GRUNDY = QUERY_GRUNDY,
    WORTH_VALUE = QUERY_VALUE,
} Worth;

typedef struct {
    const Game *game;
    const Plan *plan;
    Machine *machine;
    Translator *translator;
    bool python;
    Worth worth;
    const char *solve;                // that function, which takes a state
    const char *queries[QUERY_KINDS]; // the function for each query that can be asked
    bool query_leaves_lists[QUERY_KINDS];
} Emitter;

#define FORMAT(...) translator_format(emitter->translator, __VA_ARGS__)

// program.c

bool write_program(const Plan *plan, Machine *machine, Text *source);

typedef struct {
    const char *placeholder;
    const char *text;
} Field;

// Adds the definitions of emit/templates/NAME_c.inc or NAME_python.inc. The last field is empty.
void add_template(Emitter *emitter, const char *name, const Field *fields);

// Moves a text into the translator, and frees it.
const char *keep_text(Emitter *emitter, Text *text);

// Whether a function leaves lists behind, which a loop that calls it must give back.
bool leaves_lists(Emitter *emitter, const char *function);

// Takes a mark of memory if it does. The second call goes back to it, and does nothing for NULL.
const char *write_mark(Emitter *emitter, const char *function);
void write_release(Emitter *emitter, const char *mark);

// The larger of two integers.
const char *larger_text(Emitter *emitter, const char *first, const char *second);

// layout.c

// Appends any text as a comment, on as many lines as it needs.
void append_comment(Text *source, const char *text, bool python);

// Appends code with its long lines broken.
void append_wrapped(Text *source, const char *code, bool python);

// heading.c

// Appends the comments that open the file: the basis, and then the game's description.
void append_heading(const Plan *plan, const Game *game, Text *source);

// moves.c

// Aborts where the bound state has left a range that was only assumed.
void write_range_checks(Emitter *emitter);

// How a walk finds out about the position after a move. `of_state` gives the text for one state,
// and the results for the parts of a split are xored. Where sums are searched whole, `of_key` is
// the function that takes the key of the sum, or "" for the key itself.
typedef struct {
    const char *(*of_state)(Emitter *emitter, const Operand *position);
    const char *of_key;
    // Writes what is done for one move. `after` is what the above gave.
    void (*visit)(Emitter *emitter, const MoveRule *rule, const char *after, const void *data);
    const void *data;
    const char *others; // of a sum searched whole: the list of the components that do not move
    Emitter *emitter;   // set by write_moves
} Walk;

// Writes the loops over all moves from the bound state.
void write_moves(Emitter *emitter, Walk walk);

// Begins a function of one position, which is a state or else a whole sum, and returns its
// parameters.
const char *bind_position(Emitter *emitter, const char **sum);

// Like write_moves, for such a position.
void write_position_moves(Emitter *emitter, const char *sum, Walk walk);

// What a move gains for its mover, from the margin or outcome after it.
const char *gain_text(Emitter *emitter, const MoveRule *rule, const char *after);

// fold.c

// Defines `evaluate`, which gives a position's worth from those after its moves.
void write_evaluate(Emitter *emitter, Walk lookups);

// keys.c

// Defines what the keys below need.
void write_keys(Emitter *emitter);

// A state as a `Value`, after `canon`. It holds the turn unless it is part of a whole sum.
const char *state_key(Emitter *emitter, const Operand *position);

// A whole sum as a `Value`; and the list of its components with one more.
const char *sum_key(Emitter *emitter, const char *sum, const char *turn);
const char *sum_with(Emitter *emitter, const char *sum, const Operand *position);
const char *empty_sum(Emitter *emitter);

// Binds the state to a component of a whole sum.
void bind_component(Emitter *emitter, const char *component);

// The arguments that bind_position takes, from a key; and a key's shape in C.
const char *key_arguments(Emitter *emitter, const char *key);
const char *key_shape(Emitter *emitter);

// endless.c

// A failure stays in the task.
bool play_may_be_endless(const Emitter *emitter);

// Each of these defines `solve`.

void write_pattern(Emitter *emitter); // pattern.c
void write_table(Emitter *emitter);   // table.c
void write_search(Emitter *emitter);  // search.c

// queries.c

// Sets `worth`, and takes the names of the functions.
void name_queries(Emitter *emitter);

void write_queries(Emitter *emitter);

// Dialect.query
const char *query_call(void *data, const Node *query, const char *const *arguments);

// input.c

// Writes the statements that set the parameters, and that read a case.
void write_settings(Emitter *emitter);
void write_reads(Emitter *emitter);

// Lifts Python's limit on the digits that it reads and prints, where integers may be that long.
void write_digit_limit(Emitter *emitter);

// Whether the input has a list that only the end of its line ends.
bool reads_lines(const Game *game);

// output.c

void write_prints(Emitter *emitter);
