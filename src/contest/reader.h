// Reads the values of `read` variables, and checks their domains. See input.h for whole cases.
#pragma once

#include "contest/problem.h"

// A list gets all its memory at once if that is at most this part of what is left. A huge length in
// a short input is thus no reason to run out.
enum { TRUSTED_PARTS = 8 };

// The reading of one variable.
typedef struct {
    Problem *problem;
    Tokens *tokens;
    Arena *scratch;
    const Declaration *declaration;
    Integers *lengths;      // for each level of the domain; -1 where it is not fixed
    Integers path;          // the indexes of the item being read
    Integers lines;         // the index and the line of each outermost item that was read singly
    Column expected;        // numbers that are known to be in the domain
    bool is_doubtful;       // the value may be outside the domain
    VECTOR(Value) gathered; // the items of the lists that are not yet complete
    bool starts_line;       // nothing of its line was read yet
    int64_t faulty_line;    // 0 for that of the latest token
    // While the line may be the one that ends the cases, a value outside its domain is kept, and
    // the first such error waits here. Otherwise this is NULL.
    Error *waiting;
    bool has_ended;
} InputReader;

// Lists of one length that are filled side by side, a row at a time.
typedef struct InputTable {
    const Type *type; // of the variable, or of the list in it
    int width;
    int64_t length;
    Column *columns;
    Value *lists;
    bool is_plain; // every item is a number
    bool (*read_row)(InputReader *reader, const struct InputTable *table, int64_t row);
} InputTable;

// reader.c

InputReader input_reader_open(Problem *problem, Tokens *tokens);

// Gives a pending error its line. Returns `succeeded`.
bool input_reader_close(InputReader *reader, bool succeeded);

// Reads and checks a variable. The value is in the reader's scratch arena.
bool read_variable(InputReader *reader, const Declaration *declaration, Value *value);

// The steps of that. start_variable alone keeps what was noted of the value so far.
bool start_reading(InputReader *reader, const Declaration *declaration);
bool finish_reading(InputReader *reader, Value *value);
bool start_variable(InputReader *reader, const Declaration *declaration);
bool check_domain(InputReader *reader, Value value);

// The range of a variable's numbers. It is empty where that takes more than arithmetic to tell, and
// the whole value is then tested afterwards.
Column expected_numbers(InputReader *reader, const Declaration *declaration);

// Reads the item at an index of a sequence of that type.
bool read_item(InputReader *reader, const Type *type, int64_t index, Value *item);

// Plain rows are taken in bulk, and any other by `read_row`, which also words the errors.
bool read_table(InputReader *reader, const InputTable *table);

// Checks an outermost item by itself. An error has the line that is given.
bool check_row(InputReader *reader, int64_t index, int64_t line, Value row);

// read_lists.c

// These read variables and set them: any one, or the `count` of a statement that ends with `times`.
bool read_and_set(InputReader *reader, int variable);
bool read_columns(InputReader *reader, int first, int count);
