// What the parts of the interpreter share.
#pragma once

#include "rules/big_integer.h"
#include "rules/interpreter/routine.h"
#include "rules/matrix.h"

#define likely(condition) __builtin_expect(!!(condition), 1)

enum {
    ITEMS_PER_STEP = 16, // in copying a list
    ASCII_END = 128,
};

typedef enum {
    PARAMETER_DEFAULT,   // not set; it takes its default, if it has one, when first used
    PARAMETER_DEFAULTED, // `value` is its default
    PARAMETER_SET,
    PARAMETER_IN_MATRIX, // it is set, but `value` is not yet built from `matrix`
    PARAMETER_TOO_LARGE, // `value` is WIDTH_EXACT, and only the twin can use it
    PARAMETER_UNSET,     // no value, and no default either
} ParameterStage;

typedef struct {
    ParameterStage stage;
    Value value;
    const Matrix *matrix; // or NULL
    Arena arena;
} Parameter;

typedef struct Memo Memo;
typedef struct Backlog Backlog;

// The helper calls that are in progress, since the last query.
typedef struct {
    int depth;        // of those on the C stack
    Backlog *backlog; // the others; NULL where no call is in progress
    bool postponing;  // the pending failure only unwinds the C stack
} Calls;

// The memory of a `fold` in progress; see accumulator.c.
typedef struct {
    Arena arenas[2];
    int holder;
} Accumulator;

struct Machine {
    Game *game;
    const Game *rules;
    Task *task;
    Width width;
    Machine *twin; // a copy in WIDTH_EXACT, made when something first overflows
    Arena scratch;
    Routines routines;
    Assembler *assembler;
    VECTOR(Accumulator) accumulators; // as a stack
    VECTOR(Value) collected;          // the items of the lists being built, as a stack

    Parameter *parameters;
    int64_t revision;
    int64_t generation;    // rises whenever any parameter changes, or takes its default
    bool missed_parameter; // the pending failure is a parameter without a value
    bool faulted; // the pending failure is in the rules, and does not name its position yet
    int64_t dropped_target; // the last heap of 0 or more that a move reached outside the domain

    VECTOR(Memo *) memos; // indexed as Game.helpers
    Bytes key;
    Calls calls;
    QueryHandler query_handler;
    void *query_data;

    mpz_t number; // for the result of one exact operation
    mpz_t other_number;
    Integers primes; // every prime below `sieved`
    int64_t sieved;
};

// Fails at a node of the rules. The position being looked at is added on the way out.
#define fault_as(machine, failure, node, ...)                                                      \
    ((machine)->faulted = true, task_fail((machine)->task, failure, (node)->place, __VA_ARGS__))
#define fault(machine, node, ...) fault_as(machine, FAILURE_INVALID, node, __VA_ARGS__)

static inline bool is_big(const Machine *machine, Value value) {
    return integer_is_big(machine->width, value);
}

// Fails only where the work must stop.
static inline bool compare(Machine *machine, const Type *type, Value first, Value second,
                           int *order) {
    *order = type_is_sequence(type)
                 ? value_compare_charged(machine->task, machine->width, type, first, second)
                 : integer_compare(machine->width, first, second);
    return *order != ORDER_UNKNOWN;
}

// Gives back the scratch memory of a loop's last pass.
static inline void end_pass(Machine *machine, const Loop *loop) {
    if (machine->scratch.next != loop->mark.next) {
        arena_release(&machine->scratch, loop->mark);
    }
}

// Finds or assembles a routine; NULL on failure.
static inline Routine *routine_for(Machine *machine, RoutineKind kind, const void *source) {
    Routine *kept =
        machine->routines.slots ? *routine_slot(&machine->routines, kind, source) : NULL;
    return likely(kept) ? kept : routine_add(machine, kind, source);
}

// Prepares a run in the scratch arena, where `routine` may be NULL after a failure. The routine
// reads the first `count` slots of its frame from any `values`, and finds `rest` in any other.
static inline bool start_run(Machine *machine, Routine *routine, const Value *values, int count,
                             int64_t rest, Run *run) {
    if (!likely(routine && routine->generation == machine->generation)) {
        routine = routine ? routine_refresh(machine, routine) : NULL;
        if (!routine) {
            return false;
        }
    }
    size_t loop_bytes = routine->loop_count * sizeof(Loop);
    size_t register_count = (size_t)routine->constant_count + routine->register_count;
    char *memory = arena_take(&machine->scratch, loop_bytes + register_count * sizeof(Value));
    if (!memory) {
        return false;
    }
    Value *registers = (Value *)(memory + loop_bytes) + routine->constant_count;
    for (int i = -routine->constant_count; i <= ZERO_REGISTER; i++) {
        registers[i] = routine->zero[i];
    }
    for (int i = 0; i < routine->input_count; i++) {
        Input input = routine->inputs[i];
        registers[input.home] =
            values && input.slot < count ? values[input.slot] : integer_value(rest);
    }
    run->routine = routine;
    run->registers = registers;
    run->loops = (Loop *)memory;
    return true;
}

// The count to give start_run with a whole frame.
enum { WHOLE_FRAME = INT32_MAX };

// machine.c

// Frees what the machine keeps only for speed. Not to be called while it evaluates.
void shed_memory(Machine *machine);

// A frame in the scratch arena with the state and the turn filled in; NULL on failure.
Value *open_frame(Machine *machine, int slot_count, const Value *state, int turn);

// Passes `succeeded` on. A fault in the rules gets the position added to its message.
bool locate_fault(Machine *machine, bool succeeded, const Value *state, int turn);

// A value as text for a message, shortened; it is in the scratch arena.
const char *show_value(Machine *machine, const Type *type, Value value);

// The value of a node, in a frame. Unlike machine_evaluate_in it does not redo an overflow.
bool evaluate(Machine *machine, const Node *node, const Value *frame, Value *result);

// The value of a NODE_VARIABLE that is a parameter.
bool evaluate_parameter(Machine *machine, const Node *node, Value *result);

// exact.c

// Where the pending failure is an overflow in the rules, clears it and returns the machine on which
// to try again. Otherwise NULL.
Machine *exact_twin(Machine *machine);

// These convert values for the twin and from it. The results are in this machine's scratch arena.
bool widen(Machine *machine, const Type *type, Value value, Value *wide);
Value *widen_state(Machine *machine, const Value *state, int count); // its first `count` variables
bool narrow(Machine *machine, const Node *node, const Type *type, Value wide, Value *value);

// To be called when `evaluate` has failed. It succeeds where only an intermediate value overflowed.
// With `clamps`, a result past 64 bits becomes the nearest integer within them.
bool evaluate_again(Machine *machine, const Node *node, const Value *frame, bool clamps,
                    Value *result);

// arithmetic.c. `node` is where an error is reported.

bool apply_operation(Machine *machine, const Node *node, Operation operation, Value left,
                     Value right, Value *result);

// Whether an operation has a result in 64 bits. It records no failure.
bool try_in_64_bits(Operation operation, int64_t left, int64_t right, int64_t *result);

// Room for the product of several of the longest integers that can be typed.
enum { MOST_EXACT_BITS = 1 << 21 };

// Fails at an integer that the width cannot hold.
bool refuse_integer(Machine *machine, const Node *node);

// Charges for work like multiplying or dividing two numbers.
bool charge_product(Machine *machine, mpz_srcptr first, mpz_srcptr second);

// Makes a value of Machine.number, or fails where the width cannot hold it.
bool take_number(Machine *machine, const Node *node, Value *result);

// Makes a value of any 64-bit integer.
bool take_integer(Machine *machine, const Node *node, int64_t integer, Value *result);

// The value of a NODE_BIG_INTEGER, or of a NODE_INTEGER of 2^62 or more.
ApplyFunction apply_long_literal;

// needs.c

// Whether an argument meets a part of a builtin's precondition that is about it alone.
bool meets_need(const BuiltinNeed *need, Value argument);

// Fails unless the arguments of a builtin meet all such parts.
ApplyFunction require_needs;

// families.c: ranges, powers, squares, primes and Fibonacci numbers.

bool is_family(const Node *node);

// The number of members of low..high that are `step` apart. It stops short of 2^64.
static inline uint64_t count_members(int64_t low, int64_t high, uint64_t step) {
    uint64_t gaps = ((uint64_t)high - (uint64_t)low) / step;
    return low > high ? 0 : gaps + (gaps < UINT64_MAX);
}

StartFunction start_backward_range;

// Whether apply_family_length applies: the members of the others are few, or must be sieved anyway.
bool family_has_formula(const Node *node);

ApplyFunction apply_family_length;
ApplyFunction apply_family_membership; // of the fourth argument
ApplyFunction apply_range_item;        // its arguments are the range's ends and the index

// sequence.c

// Fails where a list of about that length would pass the limit.
bool allow_length(Machine *machine, const Node *node, double length);

// Makes room to collect at least that many items, and fails at once where their length, memory or
// steps would end the work anyway.
bool expect_items(Machine *machine, const Node *node, double least);

// Charges for copying or printing a whole value, and fails where its items pass the limit.
bool allow_whole(Machine *machine, const Node *node, const Type *type, Value value);

// list_create in the scratch arena, inline for the sake of short lists.
static inline Value *take_list(Machine *machine, int64_t length, Value *list) {
    if (!likely(length <= LONGEST_LIST)) {
        return list_create(&machine->scratch, length, list);
    }
    List *header = arena_take(&machine->scratch, sizeof *header + length * sizeof(Value));
    if (!header) {
        return NULL;
    }
    Value *items = (Value *)(header + 1);
    *header = (List){length, items};
    list->list = header;
    return items;
}

// Makes a list of the items collected since the stack held `base`, and pops them.
bool finish_collected(Machine *machine, int64_t base, bool succeeded, Value *list);

// The same, for items that were pushed last first.
bool finish_reversed(Machine *machine, int64_t base, bool succeeded, Value *list);

// Items first..first+length-1, without copying them.
static inline bool make_view(Machine *machine, const List *list, int64_t first, int64_t length,
                             Value *view) {
    List *header = arena_take(&machine->scratch, sizeof *header);
    if (header) {
        *header = (List){length, list->items + first};
    }
    view->list = header;
    return header != NULL;
}

// The strings of one ASCII character, which so take no memory.
extern const List ascii_strings[ASCII_END];

// The code may be negative: src/boards/ passes strings of marks through operations that move items.
static inline bool character_at(Machine *machine, const List *string, int64_t index,
                                Value *character) {
    int64_t code = string->items[index].integer;
    if (likely((uint64_t)code < ASCII_END)) {
        character->list = &ascii_strings[code];
        return true;
    }
    return make_view(machine, string, index, 1, character);
}

// Gives a value to each name of a target such as `a, b`.
bool unpack_items(Machine *machine, const Node *target, Value value, Value *names);

bool refuse_index(Machine *machine, const Node *node, const List *list, Value written);

// Checks an index, and counts a negative one from the end.
static inline bool resolve_index(Machine *machine, const Node *node, const List *list,
                                 Value written, int64_t *index) {
    *index = written.integer;
    if (likely((uint64_t)*index < (uint64_t)list->length)) {
        return true;
    }
    *index += *index < 0 ? list->length : 0;
    if (*index >= 0 && *index < list->length) {
        return true;
    }
    refuse_index(machine, node, list, written);
    return false;
}

// Whether two sequences of a type are equal exactly where their items have the same bits.
bool is_flat(const Machine *machine, const Type *type);

// Whether two flat sequences are equal. It adds its work to `*steps`.
static inline bool same_items(const List *first, const List *second, int64_t *steps) {
    int64_t length = first->length;
    int64_t same = 0;
    if (length == second->length) {
        while (same < length && first->items[same].integer == second->items[same].integer) {
            same++;
        }
    }
    *steps += 1 + (int64_t)((uint64_t)same / ITEMS_PER_STEP);
    return same == length && length == second->length;
}

// Joins `count` sequences into one in the arena.
bool concatenate(Arena *arena, const Value *pieces, int64_t count, Value *result);

// `list` with `removed` items from `first` on replaced by `inserted`.
bool splice(Machine *machine, const List *list, int64_t first, int64_t removed,
            const List *inserted, Value *result);

// Finds where `part` first stands in `string`, from `start` on; or -1.
bool find_part(Machine *machine, const List *string, const List *part, int64_t start,
               int64_t *place);

ApplyFunction apply_collected;     // finish_collected, with `base` as its argument
ApplyFunction apply_concatenation; // its arguments are the number of sequences, and then those
ApplyFunction apply_repeat;
ApplyFunction apply_slice;

// folds.c: the folds of a list that is there already.

// Finds where an item of that type first stands in a list; or -1.
bool find_item(Machine *machine, const Type *type, const List *list, Value item, int64_t *place);

ApplyFunction apply_total;      // `sum` or `xor`, in WIDTH_64
ApplyFunction apply_extreme_of; // `min` or `max` of integers in WIDTH_64, and 0 of none
ApplyFunction refuse_empty;     // fails at a `min` or a `max` of nothing
ApplyFunction apply_count;
ApplyFunction apply_index;
ApplyFunction apply_string_count;
ApplyFunction apply_string_search; // `index` in a string

// accumulator.c. Each gives the accumulator's new value.

ApplyFunction start_accumulator;        // of the start, and whether it is updated in place
ApplyFunction replace_accumulator;      // by its argument
ApplyFunction replace_accumulator_item; // with the arguments of `put`
ApplyFunction finish_accumulator;

// Gives up the innermost folds in progress, until `count` are left.
void drop_accumulators(Machine *machine, int64_t count);

// The builtins. A row of builtin_table.h declares its function, as one of these kinds:
// - APPLY, an ApplyFunction, gets the values of up to four arguments;
// - WALK, a StartFunction, gives the items of a list that is built only where it must be;
// - ASSEMBLE writes instructions, and returns the register of the result (see assemble_value);
// - LOOP_ONLY has no function: it is like WALK, but assemble/loops.c writes the loop.

typedef int AssembleFunction(Assembler *assembler, const Node *node, int into);

#define APPLY(function) ApplyFunction function;
#define WALK(function) StartFunction function;
#define ASSEMBLE(function) AssembleFunction function;
#define LOOP_ONLY
#define BUILTIN(id, checker, interpreter, ...) interpreter
#include "rules/builtin_table.h" // NOLINT(readability-redundant-declaration)
#undef BUILTIN
#undef APPLY
#undef WALK
#undef ASSEMBLE
#undef LOOP_ONLY

typedef struct {
    ApplyFunction *apply;
    StartFunction *start;
    AssembleFunction *assemble;
    bool is_loop_only;
} Implementation;

extern const Implementation implementations[BUILTIN_NONE + 1];

// Whether a node calls a builtin whose list is built only where it must be.
static inline bool is_walked(const Node *node) {
    const Implementation *implementation = &implementations[node_builtin(node)];
    return implementation->start || implementation->is_loop_only;
}

// Fails where an edge, in the first argument of a builtin, is not a pair.
bool require_pairs(Machine *machine, const Node *node, const List *edges);

// calls.c

// The body of a helper that is not memoised is assembled in place of each call instead.
ApplyFunction call_helper;
ApplyFunction call_query;

// Forgets what helpers have returned; for those of the rules only with `all`.
void forget_calls(Machine *machine, bool all);

// domain.c

// The domain of a list or a string, where all its bounds are in registers.
typedef struct {
    Task *task;
    const Value *registers;
    // Two registers for each level: the ends of its length. Then the ends of the items, or two
    // words with a bit for each ASCII character of an alphabet.
    const int *ends;
    int depth;
    bool has_alphabet;
} ListBounds;

// It adds work that is still to be charged to `*steps`, and gives false where the task has failed.
bool list_fits(const ListBounds *bounds, const List *list, int64_t *steps);

// Whether a variable of a state is in its domain, of any kind.
bool variable_in_domain(Machine *machine, const Value *state, int index, bool *inside);

// Whether a state is in the domain. Unlike machine_has_state it does not redo an overflow.
bool state_in_domain(Machine *machine, const Value *state, bool *inside);

// Fails where the lengths or the items of a domain are known to have no value.
bool require_inhabited(Machine *machine, const Declaration *declaration);

// statements.c

// Takes the list of a `split`. Gives the values of all its states as one list, and then as a second
// result whether they are all in the domain.
ApplyFunction apply_split;

// Passes on the value of `ways`, unless it is negative.
ApplyFunction require_ways;

// Whether machine_find_dropped_move applies. If so, moves out of the domain call note_dropped_move.
bool may_drop_moves(const Game *game);
ApplyFunction note_dropped_move;

// index_builtins.c: evaluates a `grouped` of integers straight into an arena, which saves a copy.
bool group_lastingly(Machine *machine, const Node *node, const Value *frame, Arena *arena,
                     Value *result);
