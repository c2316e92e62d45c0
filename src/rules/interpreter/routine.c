// Keeps a machine's routines, and works out their constants.
#include "rules/interpreter/interpreter.h"

enum { FIRST_SLOT_COUNT = 32 };

static bool double_slots(Task *task, Routines *routines) {
    Routines old = *routines;
    size_t count = old.slot_count ? 2 * old.slot_count : FIRST_SLOT_COUNT;
    Routine **slots = memory_allocate(task, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    routines->slots = slots;
    routines->slot_count = count;
    for (size_t i = 0; i < old.slot_count; i++) {
        if (old.slots[i]) {
            *routine_slot(routines, old.slots[i]->kind, old.slots[i]->source) = old.slots[i];
        }
    }
    memory_free(old.slots);
    return true;
}

Routine *routine_add(Machine *machine, RoutineKind kind, const void *source) {
    Routines *routines = &machine->routines;
    if (source != machine->game && !arena_holds(&machine->game->arena, source)) {
        return assemble(machine, kind, source, false, &machine->scratch);
    }
    if (2 * routines->count >= routines->slot_count && !double_slots(machine->task, routines)) {
        return NULL;
    }
    Routine *routine = assemble(machine, kind, source, false, &routines->arena);
    *routine_slot(routines, kind, source) = routine;
    routines->count += routine != NULL;
    return routine;
}

void routines_free(Routines *routines) {
    arena_free(&routines->arena);
    memory_free(routines->slots);
}

// Tells whether the constant has a value. It records no failure.
static bool work_out(const Machine *machine, const Constant *constant, const Value *registers,
                     Value *value) {
    switch (constant->kind) {
    case CONSTANT_PARAMETER: {
        const Parameter *parameter = &machine->parameters[constant->a];
        *value = parameter->value;
        return parameter->stage == PARAMETER_SET || parameter->stage == PARAMETER_DEFAULTED;
    }
    case CONSTANT_COLUMN:
    case CONSTANT_HEIGHT: {
        const Matrix *matrix = machine->parameters[constant->a].matrix;
        if (matrix) {
            *value = constant->kind == CONSTANT_COLUMN ? matrix->columns[constant->b]
                                                       : integer_value(matrix->height);
        }
        return matrix != NULL;
    }
    case CONSTANT_LENGTH:
        value->integer = registers[constant->a].list->length;
        return true;
    case CONSTANT_OPERATION:
        return try_in_64_bits(constant->operation, registers[constant->a].integer,
                              registers[constant->b].integer, &value->integer);
    default:
        *value = constant->literal;
        return true;
    }
}

Routine *routine_refresh(Machine *machine, Routine *routine) {
    bool known = true;
    for (int i = 0; known && i < routine->constant_count; i++) {
        known = work_out(machine, &routine->constants[i], routine->zero, &routine->zero[-1 - i]);
    }
    if (known) {
        routine->generation = machine->generation;
        return routine;
    }
    if (!routine->cautious) {
        routine->cautious = assemble(machine, routine->kind, routine->source, true, routine->arena);
    }
    return routine->cautious ? routine_refresh(machine, routine->cautious) : NULL;
}
