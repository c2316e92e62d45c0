// A position or a problem's input in the making: a value for each variable, set one after another,
// since each domain may depend on the values before it. Enumerating, drawing, mutating and
// shrinking all work on a draft.
#pragma once

#include "positions/random_value.h"

enum {
    REMEMBERED_RECIPES = 8,
    SPARE_SLOTS = 64, // in the frame, for the local variables of a formula
};

typedef struct {
    const Declaration *declaration;
    bool is_free;        // the draft chooses its value; otherwise it is given, or not needed
    bool is_length;      // the length of a later variable depends on it
    bool has_dependants; // anything in the domain of a later variable does
    bool is_dependent;   // its own domain depends on a free variable
    bool has_shape;      // `shape` is worked out, and cannot change
    Shape shape;
    // Recipes whose values met the variable's constraints with no repair.
    uint64_t recipes[REMEMBERED_RECIPES];
    int64_t recipe_count;
} DraftVariable;

// One operand of the `and` of all `require` statements.
typedef struct {
    const Node *node;
    Place place;       // of its statement
    int last_variable; // it can be tested once this one is known
    int64_t failures;  // how often it rejected a draft
} Constraint;

// It must stay where it is.
typedef struct {
    Task *task;
    Machine *machine; // it is given the value of every free parameter
    // Where this is not NULL, it is called in place of machine_set_parameter.
    bool (*set_parameter)(void *data, int index, Value value);
    void *data;
    bool is_input; // every value must be one that a judge's input can hold
    int first;     // variable 0 is this one of Game.parameters
    int count;
    DraftVariable *variables;
    VECTOR(Constraint) constraints;

    Value *values; // one for each variable
    Value *state;  // the end of `values`, and the start of a frame in which the rules evaluate
    int turn;

    Arena arena;         // of the values and of shapes that change; the user releases it
    Arena lasting_arena; // of the other shapes, and of given values
    Random random;
    Sampler sampler;
    int64_t repair_steps; // for which a local search may go on without coming closer
    Scale widest;         // the least scale that covers every domain met so far
} Draft;

// These start a draft. Whether or not they succeed, end with draft_close.

// Positions. The variables are all the parameters, and then the state. `free_parameters` marks
// those that vary, and may be NULL.
bool draft_open_positions(Draft *draft, Machine *machine, const bool *free_parameters);

// Inputs that meet the `require` statements. The variables are the parameters from index `first`
// on, and those that have no value in the machine are free.
bool draft_open_inputs(Draft *draft, Machine *machine, int first);

void draft_close(Draft *draft);

bool draft_set(Draft *draft, int variable, Value value);

// Works out the shape of a variable from the values before it. Returns NULL on failure.
const Shape *draft_shape(Draft *draft, int index);

// Sets every free variable, and works out its shape.
bool draft_load(Draft *draft, const Value *values);

// Copies the values into an arena. Returns NULL on failure.
Value *draft_copy_values(const Draft *draft, Arena *arena);

// Tests the constraints that end with a variable, and a given value against its domain. It gives
// FLOW_STOP where one fails.
Flow draft_test(Draft *draft, int variable);

// Sets `reached[i]` for each parameter i that a node uses, directly or through helpers and queries,
// and `reached[Game.parameter_count + i]` for state variable i. After those, `reached` has a flag
// for each helper.
void mark_reached_variables(const Game *game, const Node *node, bool *reached);

static inline size_t reached_flag_count(const Game *game) {
    return (size_t)(game->parameter_count + game->state_count + game->helpers.count);
}
