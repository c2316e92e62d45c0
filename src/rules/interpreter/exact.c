// Evaluating again, exactly, what overflowed in WIDTH_64. Only a result must fit 64 bits.
//
// Rules are pure, so the work is simply repeated on a copy of the machine in WIDTH_EXACT.
#include "rules/interpreter/interpreter.h"

// Passes a query of the twin on to its machine's handler, for which the position must fit 64 bits.
static bool ask_narrowly(void *data, Query query, const Value *arguments, int turn, Value *result) {
    Machine *machine = data;
    bool counts = query == QUERY_COUNT_LOSING;
    Value state[MOST_STATE_VARIABLES];
    bool done = true;
    for (int i = 0; done && i < (counts ? 2 : machine->game->state_count); i++) {
        const Type *type = machine->game->state[counts ? 0 : i].variable.type;
        done = narrow(machine, &(Node){0}, type, arguments[i], &state[i]);
    }
    return done && machine->query_handler(machine->query_data, query, state, turn, result) &&
           widen(machine, &type_integer, *result, result);
}

Machine *exact_twin(Machine *machine) {
    if (!machine->faulted || machine->task->error.failure != FAILURE_OVERFLOW) {
        return NULL;
    }
    machine->faulted = false;
    task_clear(machine->task);
    if (machine->twin) {
        return machine->twin;
    }
    Machine *twin = machine_copy(machine, WIDTH_EXACT);
    for (int i = 0; twin && i < machine->game->parameter_count; i++) {
        const Parameter *parameter = &machine->parameters[i];
        if (parameter->stage == PARAMETER_TOO_LARGE &&
            !machine_set_parameter(twin, i, parameter->value)) {
            machine_destroy(twin);
            return NULL;
        }
    }
    return machine->twin = twin;
}

bool widen(Machine *machine, const Type *type, Value value, Value *wide) {
    return allow_whole(machine, &(Node){0}, type, value) &&
           value_convert(&machine->scratch, WIDTH_64, WIDTH_EXACT, type, value, wide);
}

Value *widen_state(Machine *machine, const Value *state, int count) {
    Value *wide = arena_allocate(&machine->scratch, machine->game->state_count, sizeof *wide);
    for (int i = 0; wide && i < count; i++) {
        wide =
            widen(machine, machine->game->state[i].variable.type, state[i], &wide[i]) ? wide : NULL;
    }
    return wide;
}

bool narrow(Machine *machine, const Node *node, const Type *type, Value wide, Value *value) {
    return allow_whole(machine, node, type, wide) &&
           (value_fits(type, wide) || refuse_integer(machine, node)) &&
           value_convert(&machine->scratch, WIDTH_EXACT, WIDTH_64, type, wide, value);
}

typedef struct {
    Machine *machine;
    const Node *root;
    const Value *frame;
    Value *wide;
} Widening;

static bool has_slot(const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable->kind != VARIABLE_PARAMETER;
}

static bool count_slots(const Node *node, const void *data) {
    int *count = *(int *const *)data;
    *count = has_slot(node) ? (int)larger(*count, node->variable->slot + 1) : *count;
    return false;
}

// Only the slots of the expression's free variables are sure to hold values.
static bool fails_to_widen(const Node *node, const void *data) {
    const Widening *widening = data;
    if (!has_slot(node) || node_binds(widening->root, node->variable)) {
        return false;
    }
    int slot = node->variable->slot;
    return !widen(widening->machine, node->type, widening->frame[slot], &widening->wide[slot]);
}

bool evaluate_again(Machine *machine, const Node *node, const Value *frame, bool clamps,
                    Value *result) {
    Machine *twin = exact_twin(machine);
    if (!twin) {
        return false;
    }
    machine_set_query_handler(twin, machine->query_handler ? ask_narrowly : NULL, machine);
    int slot_count = 0;
    node_any(node, count_slots, &(int *){&slot_count});
    ArenaMark mark = arena_mark(&twin->scratch);
    Value *wide = arena_take(&twin->scratch, slot_count * sizeof *wide);
    bool done = wide && !node_any(node, fails_to_widen, &(Widening){machine, node, frame, wide}) &&
                evaluate(twin, node, wide, result);
    if (done && clamps && !value_fits(&type_integer, *result)) {
        result->integer = result->integer < 0 ? INT64_MIN : INT64_MAX;
    } else {
        done = done && narrow(machine, node, node->type, *result, result);
    }
    machine->faulted |= twin->faulted;
    twin->faulted = false;
    arena_release(&twin->scratch, mark);
    return done;
}
