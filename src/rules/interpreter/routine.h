// The interpreter is a register machine. An expression or a statement is assembled into a routine
// when it is first needed, and each run of a routine has registers of its own.
//
// Register 0 holds 0. Those below it hold the routine's constants: literals, parameters, and
// arithmetic on those, such as `2**N - 1`. They are worked out once for each set of parameters.
#pragma once

#include "rules/machine.h"

typedef enum {
#define INSTRUCTION(id, function) OP_##id,
#include "rules/interpreter/instruction_table.h"
#undef INSTRUCTION
    OP_RETURN, // ends the run, with the value of register `a`
    OP_STOP,   // a visitor has had enough
    OP_FAIL,
} Opcode;

enum { ZERO_REGISTER = 0 };

typedef struct Loop Loop;

// Gives the next item, or FLOW_STOP after the last. It calls end_pass before it allocates.
typedef Flow AdvanceFunction(Machine *machine, Loop *loop, Value *item);

// A loop in progress.
struct Loop {
    ArenaMark mark; // each pass gives back the scratch memory since here
    uint64_t left;  // the number of items to come
    int64_t next;   // the next member of a range, or the next index
    int64_t step;
    const List *list;
    AdvanceFunction *advance;
    void *state; // for `advance`, in the scratch arena
};

// Gets the values of a node's arguments. Those of a builtin meet its row's bounds on values and
// lengths, and are followed by zeros up to four in all.
typedef bool ApplyFunction(Machine *machine, const Node *node, const Value *arguments,
                           Value *result);

// Prepares a loop over the items that a node gives for those arguments, all but its mark. It sets
// `*least` to a lower bound on their number, unless that is NULL.
typedef bool StartFunction(Machine *machine, const Node *node, const Value *arguments, Loop *loop,
                           double *least);

typedef struct Instruction Instruction;

// instruction_table.h says what each opcode does with these.
struct Instruction {
    Opcode opcode;
    int result;
    int a;
    int b;
    int c;
    int d;
    union {
        const Instruction *target;
        int label;               // stands for `target` until the routine is complete
        ApplyFunction *function; // of APPLY and CALL
        StartFunction *start;
    };
    union {
        const int *list; // of registers
        const Type *type;
        const MoveRule *rule;
    };
    const Node *node; // where an error is reported
};

typedef enum {
    CONSTANT_LITERAL,
    CONSTANT_PARAMETER, // `a` is its index
    CONSTANT_COLUMN,    // number `b` of parameter `a`
    CONSTANT_HEIGHT,    // of the matrix that is parameter `a`
    CONSTANT_LENGTH,    // of register `a`
    CONSTANT_OPERATION, // on registers `a` and `b`, in 64 bits
} ConstantKind;

typedef struct {
    ConstantKind kind;
    Operation operation;
    int a;
    int b;
    Value literal;
} Constant;

// A variable that a routine reads from its caller's frame.
typedef struct {
    int slot;
    int home; // its register
} Input;

// What a routine does, and what it is made from.
typedef enum {
    ROUTINE_VALUE,      // returns the value of a Node
    ROUTINE_WALK,       // visits the items of a Node
    ROUTINE_MEMBERSHIP, // returns whether register 1 holds an item of a Node
    ROUTINE_LINES,      // visits the items of a PrintRule, as a list for each line
    ROUTINE_RULE,       // offers the moves of a MoveRule
    ROUTINE_MOVES,      // offers those of all the rules of a Game
    ROUTINE_DOMAIN,     // returns whether a state is in the domain of a Game
} RoutineKind;

typedef struct Routine Routine;

struct Routine {
    RoutineKind kind;
    const void *source;
    Arena *arena; // which holds it
    const Instruction *code;
    int register_count; // from register 0 up
    int loop_count;
    int input_count;
    const Input *inputs;
    int constant_count;
    const Constant *constants; // number i is register -1 - i
    Value *zero;               // the constants' values end at this image of register 0
    int64_t generation;        // the Machine.generation that those values are for
    // Where a constant has no value, as when a parameter is missing or a power overflows, this runs
    // instead. Its only constants are literals, so it fails just where the rules reach the fault.
    Routine *cautious;
};

// One run of a routine.
typedef struct {
    const Routine *routine;
    Value *registers;
    Loop *loops;
    Value result;

    void *data; // for either visitor
    ItemVisitor visit_item;
    Value *frame; // the caller's, where a walk shows its variables
    MoveVisitor visit_move;
    const Instruction *rule_start; // of the rule whose moves are being offered
    int64_t offered;               // the moves of that rule that the visitor has seen
} Run;

// The routines that a machine keeps, in a hash table by kind and source.
typedef struct {
    Arena arena;
    Routine **slots;
    size_t slot_count;
    size_t count;
} Routines;

// routine.c

// The slot that holds a routine, or the empty one where it belongs.
static inline Routine **routine_slot(const Routines *routines, RoutineKind kind,
                                     const void *source) {
    for (uint64_t hash = ((uint64_t)(uintptr_t)source * UINT64_C(0x9E3779B97F4A7C15)) >> 32;;
         hash++) {
        Routine **slot = &routines->slots[hash & (routines->slot_count - 1)];
        if (!*slot || ((*slot)->source == source && (*slot)->kind == kind)) {
            return slot;
        }
    }
}

// Assembles a routine and keeps it; NULL on failure. A source outside the game's arena may be gone
// by the next call, so its routine is not kept, and is in the scratch arena.
Routine *routine_add(Machine *machine, RoutineKind kind, const void *source);

// The routine to run for the present parameters, which may be the cautious one; NULL on failure.
Routine *routine_refresh(Machine *machine, Routine *routine);

void routines_free(Routines *routines);

// assemble/routines.c

typedef struct Assembler Assembler;

Routine *assemble(Machine *machine, RoutineKind kind, const void *source, bool cautious,
                  Arena *arena);

void assembler_destroy(Assembler *assembler);

// execute.c

// Runs from an instruction to a RETURN, which gives FLOW_CONTINUE.
Flow execute(Machine *machine, Run *run, const Instruction *at);
