// Turns typed syntax trees into the instructions of a routine.
//
// The functions named assemble_* append instructions, and those for a value return its register.
// Registers are never reused, and a variable is just a name for the register of its value. After a
// failure they carry on harmlessly, so only the end result needs a test.
#pragma once

#include <limits.h>

#include "rules/interpreter/interpreter.h"

// As a destination it leaves the choice to the function. As a result it means that there is none.
enum { ANY_REGISTER = INT_MIN, NO_REGISTER = INT_MIN };

typedef int Label;

// The register of each slot of a statement's or a helper's frame, or NO_REGISTER.
typedef struct {
    int *homes;
    int count;
} Bindings;

// A machine keeps one, so that its vectors serve again.
struct Assembler {
    Machine *machine;
    Arena *arena;     // of the routine
    Arena workspace;  // for what is needed only while assembling
    bool is_exact;    // the machine's width is WIDTH_EXACT
    bool is_cautious; // see Routine.cautious
    bool failed;
    int register_count;
    int loop_count;
    Bindings bindings;
    VECTOR(Instruction) code;
    VECTOR(int) labels; // the index in `code` of each
    VECTOR(int) jumps;  // the instructions that have a label
    VECTOR(Constant) constants;
    VECTOR(Input) inputs;
};

// assembler.c

void write_instruction(Assembler *assembler, Instruction instruction);
void write_jump(Assembler *assembler, Instruction instruction, Label label);
void jump_to(Assembler *assembler, Label label);

// Writes an instruction whose result goes to `into`, and returns that register.
int write_result(Assembler *assembler, Instruction instruction, int into);

// Returns `from` for ANY_REGISTER, and otherwise copies it.
int copy_into(Assembler *assembler, int from, int into);

// Applies a function to two registers.
int write_apply(Assembler *assembler, ApplyFunction *function, const Node *node, int a, int b,
                int into);

Label new_label(Assembler *assembler);
void place_label(Assembler *assembler, Label label); // at the next instruction

// The first of `count` new registers in a row.
int new_registers(Assembler *assembler, int count);

// Room for `count` register numbers that lasts as long as the routine; NULL on failure.
int *new_register_list(Assembler *assembler, int count);

// The register of a constant, or of a literal.
int add_constant(Assembler *assembler, Constant constant);
int add_integer(Assembler *assembler, int64_t integer);

static inline bool is_constant(int home) {
    return home <= ZERO_REGISTER;
}

// Whether a register holds a literal, and which.
bool find_literal(const Assembler *assembler, int home, Value *literal);

void bind_slot(Assembler *assembler, int slot, int home);

// The register of a slot. One that nothing has bound becomes an input of the routine.
int home_of_slot(Assembler *assembler, int slot);

// values.c

int assemble_value(Assembler *assembler, const Node *node, int into);

static inline int assemble_operand(Assembler *assembler, const Node *node) {
    return assemble_value(assembler, node, ANY_REGISTER);
}

int assemble_operation(Assembler *assembler, const Node *node, Operation operation, int a, int b,
                       int into);

int assemble_length_of(Assembler *assembler, int sequence, int into);

// The item at an index of a sequence of that type.
int assemble_item(Assembler *assembler, const Node *node, const Type *type, int sequence, int index,
                  int into);

// Gives an instruction whose a, b, c and d are the arguments of a builtin or a range, and checks
// what its row needs of each.
Instruction assemble_arguments(Assembler *assembler, const Node *node, Opcode opcode);

// Evaluates the arguments of a call, and makes them the only variables, so that the helper's body
// can be assembled in place. Returns the bindings to restore afterwards.
Bindings enter_helper(Assembler *assembler, const Node *call);

// matrices.c

// How many columns a node has, if it is a parameter that is held so; otherwise 0.
int column_count(const Assembler *assembler, const Node *node);

// The length of a matrix; NO_REGISTER for any other node.
int find_height(Assembler *assembler, const Node *node);

int assemble_column(Assembler *assembler, const Node *rows, int column);

// The registers of the numbers in the row at an index; NULL on failure.
int *assemble_cells(Assembler *assembler, const Node *node, const Node *rows, int index);

// These give NO_REGISTER unless the node is like `edges[i]`, `edges[i][0]` or `grid[r][c]`, and
// like
// `[u for u, w in edges]`.
int assemble_from_matrix(Assembler *assembler, const Node *node, int into);
int find_column(Assembler *assembler, const Node *list);

// conditions.c

// Jumps where a condition has the value `sense`, and otherwise goes on.
void assemble_branch(Assembler *assembler, const Node *node, bool sense, Label label);

// The same for a comparison of two registers with values of a type.
void assemble_comparison(Assembler *assembler, Operation operation, const Type *type, int a, int b,
                         bool sense, Label label);

// The same for whether an item of a type is in the sequence that a node gives.
void assemble_membership(Assembler *assembler, const Type *type, int item, const Node *sequence,
                         bool sense, Label label);

// Whether the jumps on order can compare a register with any integer.
bool is_small(const Assembler *assembler, int home);

// loops.c

// The start of a loop's body. What is assembled next runs once for each item, and must end by
// jumping to `next`, or out of the loop.
typedef struct {
    int item;
    int index; // counts the passes from 0; or NO_REGISTER
    Label next;
} Pass;

// Whether a sequence is walked without being built.
bool is_lazy(const Node *node);

// Whether a call is of a helper that only names a family, and so is as lazy as that.
bool names_family(const Node *node);

// Opens a loop over a sequence, which jumps to `end` after the last item. With `building` all items
// will be kept, so a length beyond the limit fails at once.
Pass assemble_loop(Assembler *assembler, const Node *sequence, bool building, Label end);

// Opens the loops of some clauses, and returns the label that starts the next pass.
Label assemble_clauses(Assembler *assembler, const Node *const *clauses, int count, Label end);

// Makes a value outlive its pass, in all the loops from number `first_loop` on.
void keep_value(Assembler *assembler, const Type *type, int value, int first_loop);

// Builds the list that walking a node gives.
int assemble_collection(Assembler *assembler, const Node *node, int into);

// The same for a list of only the first item, if there is one.
int assemble_first(Assembler *assembler, const Node *node, int into);

// The type of what walking a sequence gives. In a tuple it is that of the first item.
const Type *item_type(const Type *sequence);

// folds.c

// assemble_branch for `any` and `all`.
void branch_on_quantifier(Assembler *assembler, const Node *node, bool sense, Label label);

// moves.c

void assemble_rule(Assembler *assembler, const MoveRule *rule);

// Copies a state from the registers `values` to those from `first` on, and jumps to `outside`
// unless it is in the domain.
void assemble_admission(Assembler *assembler, const int *values, int first, Label outside);
