// What the files that put a standalone solution together share.
#pragma once

#include "drivers/emitter.h"

// program.c

bool write_program(const Plan *plan, Machine *machine, Text *source);

// The problem that a program is a validator of. With neither, the program is a solution.
typedef struct {
    const Game *of_input;  // the plan's rules print each of its requirements
    const Game *of_output; // the plan's rules print every line of each `choose`
    bool is_narrow;        // `run` reads no integer past 64 bits, so the input may have none
} Validation;

bool write_validator(const Plan *plan, Machine *machine, Validation validation, Text *source);

// layout.c

// Appends any text as a comment, on as many lines as it needs.
void append_comment(Text *source, const char *text, bool python);

// Appends code with its long lines broken.
void append_wrapped(Text *source, const char *code, bool python);

// heading.c

// Appends the comments that open the file: the basis and what the code needs, and then the game's
// description.
void append_heading(const Plan *plan, const Game *game, const char *code, Text *source);

// input.c

// Writes the statements that set the parameters, and that read a case.
void write_settings(Emitter *emitter);
void write_reads(Emitter *emitter);

// Lifts Python's limit on the digits that it reads and prints, where integers may be that long.
void write_digit_limit(Emitter *emitter);

// Appends a short `read_string` in C where all strings are ASCII and of a limited length. The
// general one decodes UTF-8 into a list that grows, which takes five times as many lines.
void append_string_reader(const Plan *plan, const Game *game, bool scans, Text *support);

// Whether the input has a list that only the end of its line ends.
bool reads_lines(const Game *game);

// output.c

void write_prints(Emitter *emitter);

// Prints the items of a statement, inside its clauses.
void write_line(Emitter *emitter, const Node *items);

// validator.c

// The parts of an input validator, in order: before the cases, two for each case, and after them.
const char *write_totals(Emitter *emitter, const Game *problem);
void write_input_checks(Emitter *emitter, bool is_narrow);
void write_requirements(Emitter *emitter, const Game *problem, const char *totals);
void write_input_end(Emitter *emitter, bool is_narrow);

// What an output validator has for write_prints and for translator_end_main.
void write_output_checks(Emitter *emitter, const Game *problem);
const char *end_output_validator(Emitter *emitter, Scope scope);
