// A machine's life and parameters, and the entry points that evaluate one expression.
#include "rules/interpreter/interpreter.h"

enum { LONGEST_SHOWN_VALUE = 120, LARGEST_SHOWN_VALUE = 1 << 20 }; // in bytes, and in items

Machine *machine_create(Game *game, Width width) {
    Task *task = game->task;
    Machine *machine = memory_allocate(task, 1, sizeof *machine);
    Parameter *parameters = memory_allocate(task, game->parameter_count, sizeof *parameters);
    if (!machine || !parameters) {
        memory_free(machine);
        memory_free(parameters);
        return NULL;
    }
    *machine = (Machine){.game = game,
                         .rules = game,
                         .task = task,
                         .width = width,
                         .scratch = {.task = task},
                         .routines = {.arena = {.task = task}},
                         .parameters = parameters};
    for (int i = 0; i < game->parameter_count; i++) {
        parameters[i].arena.task = task;
    }
    mpz_inits(machine->number, machine->other_number, NULL);
    return machine;
}

void machine_destroy(Machine *machine) {
    if (!machine) {
        return;
    }
    machine_destroy(machine->twin);
    forget_calls(machine, true);
    for (int i = 0; i < machine->game->parameter_count; i++) {
        arena_free(&machine->parameters[i].arena);
    }
    memory_free(machine->parameters);
    arena_free(&machine->scratch);
    routines_free(&machine->routines);
    assembler_destroy(machine->assembler);
    VECTOR_FREE(&machine->accumulators);
    VECTOR_FREE(&machine->collected);
    VECTOR_FREE(&machine->memos);
    VECTOR_FREE(&machine->key);
    VECTOR_FREE(&machine->primes);
    mpz_clears(machine->number, machine->other_number, NULL);
    memory_free(machine);
}

void shed_memory(Machine *machine) {
    machine_destroy(machine->twin);
    machine->twin = NULL;
    forget_calls(machine, false);
    VECTOR_FREE(&machine->collected);
    VECTOR_FREE(&machine->key);
    arena_free_spare(&machine->scratch);
}

Game *machine_game(const Machine *machine) {
    return machine->game;
}

const Game *machine_rules(const Machine *machine) {
    return machine->rules;
}

void machine_use_rules(Machine *machine, const Game *rules) {
    machine->rules = rules;
}

Task *machine_task(const Machine *machine) {
    return machine->task;
}

Width machine_width(const Machine *machine) {
    return machine->width;
}

Arena *machine_scratch(Machine *machine) {
    return &machine->scratch;
}

int64_t machine_revision(const Machine *machine) {
    return machine->revision;
}

void machine_set_query_handler(Machine *machine, QueryHandler handler, void *data) {
    machine->query_handler = handler;
    machine->query_data = data;
}

// Forgets all that may have depended on a parameter.
static void forget_dependents(Machine *machine, int index) {
    const Game *game = machine->game;
    bool in_rules = game->parameters[index].in_rules;
    machine->revision += in_rules;
    machine->generation++;
    if (machine->memos.count > 0 || machine->twin) {
        forget_calls(machine, in_rules);
        machine_destroy(machine->twin);
        machine->twin = NULL;
    }
    for (int i = 0; i < game->parameter_count && game->parameters[i].origin == ORIGIN_PARAM; i++) {
        Parameter *parameter = &machine->parameters[i];
        if (parameter->stage == PARAMETER_DEFAULTED &&
            (in_rules || !game->parameters[i].in_rules)) {
            parameter->stage = PARAMETER_DEFAULT;
            arena_free(&parameter->arena);
        }
    }
}

static void replace_parameter(Machine *machine, int index, Parameter replacement) {
    arena_free(&machine->parameters[index].arena);
    machine->parameters[index] = replacement;
    forget_dependents(machine, index);
}

static bool has_value(const Machine *machine, int index, Value value) {
    const Parameter *old = &machine->parameters[index];
    const Type *type = machine->game->parameters[index].variable.type;
    return old->stage == PARAMETER_SET &&
           value_compare(machine->width, type, old->value, value) == 0;
}

static void adopt(Machine *machine, int index, Parameter replacement, bool is_same, Arena *arena) {
    if (!is_same) {
        replacement.arena = *arena;
        *arena = machine->parameters[index].arena;
        machine->parameters[index] = replacement;
        forget_dependents(machine, index);
    }
    arena_release(arena, (ArenaMark){0});
}

void machine_adopt_parameter(Machine *machine, int index, Value value, Arena *arena) {
    adopt(machine, index, (Parameter){.stage = PARAMETER_SET, .value = value},
          has_value(machine, index, value), arena);
}

void machine_adopt_matrix(Machine *machine, int index, const Matrix *matrix, Arena *arena) {
    const Matrix *old = machine_matrix(machine, index);
    adopt(machine, index, (Parameter){.stage = PARAMETER_IN_MATRIX, .matrix = matrix},
          old && matrix_equals(old, matrix), arena);
}

const Matrix *machine_matrix(const Machine *machine, int index) {
    return machine->parameters[index].matrix;
}

static bool build_rows(Parameter *parameter) {
    if (parameter->stage != PARAMETER_IN_MATRIX) {
        return true;
    }
    ArenaMark mark = arena_mark(&parameter->arena);
    if (!matrix_rows(&parameter->arena, parameter->matrix, &parameter->value)) {
        arena_release(&parameter->arena, mark);
        return false;
    }
    parameter->stage = PARAMETER_SET;
    return true;
}

bool machine_set_parameter(Machine *machine, int index, Value value) {
    const Type *type = machine->game->parameters[index].variable.type;
    Parameter *old = &machine->parameters[index];
    // Many small cases each set a few numbers, which need no memory.
    if (old->stage == PARAMETER_SET && machine->width == WIDTH_64 && !type_is_sequence(type)) {
        if (old->value.integer != value.integer) {
            old->value = value;
            forget_dependents(machine, index);
        }
        return true;
    }
    if (has_value(machine, index, value)) {
        return true;
    }
    Parameter replacement = {.stage = PARAMETER_SET, .arena = {.task = machine->task}};
    if (!value_copy(&replacement.arena, machine->width, type, value, &replacement.value)) {
        arena_free(&replacement.arena);
        return false;
    }
    replace_parameter(machine, index, replacement);
    return true;
}

static Machine *copy_machine(const Machine *machine, Width width, bool with_input) {
    Machine *copy = machine_create(machine->game, width);
    for (int i = 0; copy && i < machine->game->parameter_count; i++) {
        Parameter *from = &machine->parameters[i];
        Parameter *to = &copy->parameters[i];
        const Type *type = machine->game->parameters[i].variable.type;
        if (!with_input && machine->game->parameters[i].origin != ORIGIN_PARAM) {
            to->stage = PARAMETER_UNSET;
            continue;
        }
        if (!build_rows(from)) {
            machine_destroy(copy);
            return NULL;
        }
        if (from->stage != PARAMETER_SET) {
            bool has_none = from->stage == PARAMETER_UNSET || from->stage == PARAMETER_TOO_LARGE;
            to->stage = has_none ? PARAMETER_UNSET : PARAMETER_DEFAULT;
            continue;
        }
        bool fits =
            machine->width == WIDTH_64 || width == WIDTH_EXACT || value_fits(type, from->value);
        to->stage = fits ? PARAMETER_SET : PARAMETER_TOO_LARGE;
        if (!value_convert(&to->arena, machine->width, fits ? width : WIDTH_EXACT, type,
                           from->value, &to->value)) {
            machine_destroy(copy);
            return NULL;
        }
    }
    return copy;
}

Machine *machine_copy(const Machine *machine, Width width) {
    return copy_machine(machine, width, true);
}

Machine *machine_copy_settings(const Machine *machine) {
    return copy_machine(machine, WIDTH_64, false);
}

void machine_unset_parameter(Machine *machine, int index) {
    if (machine->parameters[index].stage != PARAMETER_UNSET) {
        replace_parameter(machine, index,
                          (Parameter){.stage = PARAMETER_UNSET, .arena = {.task = machine->task}});
    }
}

bool machine_parameter(Machine *machine, int index, Value *value) {
    Parameter *parameter = &machine->parameters[index];
    const Declaration *declaration = &machine->game->parameters[index];
    if (parameter->stage == PARAMETER_DEFAULT && declaration->fallback) {
        ArenaMark mark = arena_mark(&machine->scratch);
        bool done =
            machine_evaluate(machine, declaration->fallback, NULL, 0, value) &&
            allow_whole(machine, declaration->fallback, declaration->variable.type, *value) &&
            value_copy(&parameter->arena, machine->width, declaration->variable.type, *value,
                       &parameter->value);
        arena_release(&machine->scratch, mark);
        if (!done) {
            return false;
        }
        parameter->stage = PARAMETER_DEFAULTED;
        machine->generation++;
    }
    if (!build_rows(parameter)) {
        return false;
    }
    *value = parameter->value;
    if (parameter->stage == PARAMETER_SET || parameter->stage == PARAMETER_DEFAULTED) {
        return true;
    }
    const char *name = declaration->variable.name;
    if (parameter->stage == PARAMETER_TOO_LARGE) {
        return task_fail(machine->task, FAILURE_OVERFLOW, declaration->place,
                         "%.60s does not fit 64 bits", name);
    }
    machine->missed_parameter = true;
    return task_invalid(machine->task, declaration->place,
                        "%.60s has no value; add %.60s=... to the command", name, name);
}

bool evaluate_parameter(Machine *machine, const Node *node, Value *result) {
    if (machine_parameter(machine, node->variable->slot, result)) {
        return true;
    }
    // A parameter past 64 bits is an intermediate value like any other.
    machine->faulted = machine->task->error.failure == FAILURE_OVERFLOW;
    return false;
}

bool machine_has_parameter(Machine *machine, int index) {
    ParameterStage stage = machine->parameters[index].stage;
    if (stage != PARAMETER_DEFAULT || !machine->game->parameters[index].fallback) {
        return stage == PARAMETER_SET || stage == PARAMETER_DEFAULTED ||
               stage == PARAMETER_IN_MATRIX;
    }
    // A default that fails in any other way fails again, with its message, when it is used.
    Error pending = machine->task->error;
    Value value;
    machine->missed_parameter = false;
    bool has = machine_parameter(machine, index, &value) || !machine->missed_parameter;
    machine->task->error = pending;
    return has;
}

Value *open_frame(Machine *machine, int slot_count, const Value *state, int turn) {
    Value *frame = arena_take(&machine->scratch, slot_count * sizeof *frame);
    if (frame) {
        int count = machine->game->state_count;
        for (int i = 0; i < count; i++) {
            frame[i] = state ? state[i] : integer_value(0);
        }
        frame[count].integer = turn;
    }
    return frame;
}

// Moves a text into the scratch arena, cut between characters where it is long.
static const char *shorten(Machine *machine, Text *text) {
    if (text->length > LONGEST_SHOWN_VALUE) {
        size_t length = LONGEST_SHOWN_VALUE;
        while (((unsigned char)text->bytes[length] & 0xC0) == 0x80) {
            length--;
        }
        text_truncate(text, length);
        text_append(text, "...");
    }
    const char *shown = text_finish(text, &machine->scratch);
    return shown ? shown : "";
}

const char *show_value(Machine *machine, const Type *type, Value value) {
    if (value_size(type, value, LARGEST_SHOWN_VALUE) > LARGEST_SHOWN_VALUE) {
        return type == &type_string ? "a very long string" : "a very long list";
    }
    Text text = {.task = machine->task};
    value_print(&text, machine->width, STYLE_LITERAL, type, value);
    return shorten(machine, &text);
}

bool locate_fault(Machine *machine, bool succeeded, const Value *state, int turn) {
    if (!succeeded && machine->faulted && state) {
        Text text = {.task = machine->task};
        state_describe(&text, machine->game, machine->width, state);
        if (machine->game->partizan) {
            text_format(&text, ", turn = %d", turn);
        }
        task_extend_message(machine->task, ", at %s", shorten(machine, &text));
    }
    machine->faulted = false;
    return succeeded;
}

// Evaluates a node in the frame that start_run makes of `values`, `count` and `rest`.
static inline bool run_for_value(Machine *machine, const Node *node, const Value *values, int count,
                                 int64_t rest, Value *result) {
    ArenaMark mark = arena_mark(&machine->scratch);
    Run run;
    if (!start_run(machine, routine_for(machine, ROUTINE_VALUE, node), values, count, rest, &run) ||
        execute(machine, &run, run.routine->code) == FLOW_FAILED) {
        arena_release(&machine->scratch, mark);
        return false;
    }
    *result = run.result;
    if (!type_is_sequence(node->type) && !is_big(machine, *result)) {
        arena_release(&machine->scratch, mark);
    }
    return true;
}

bool evaluate(Machine *machine, const Node *node, const Value *frame, Value *result) {
    if (node->kind == NODE_INTEGER) {
        return take_integer(machine, node, node->integer, result);
    }
    return run_for_value(machine, node, frame, WHOLE_FRAME, 0, result);
}

static bool evaluate_root(Machine *machine, const Node *node, int slot_count, const Value *state,
                          int turn, bool clamps, Value *result) {
    if (run_for_value(machine, node, state, machine->game->state_count, turn, result)) {
        return true;
    }
    ArenaMark mark = arena_mark(&machine->scratch);
    Value *frame = open_frame(machine, slot_count, state, turn);
    bool done = frame && evaluate_again(machine, node, frame, clamps, result);
    if (!done || !type_is_sequence(node->type)) {
        arena_release(&machine->scratch, mark);
    }
    return locate_fault(machine, done, state, turn);
}

bool machine_evaluate(Machine *machine, const Node *node, const Value *state, int turn,
                      Value *result) {
    return evaluate_root(machine, node, machine->game->slot_count, state, turn, false, result);
}

bool machine_evaluate_bound(Machine *machine, const Node *node, const Value *state, Value *result) {
    return !node || evaluate_root(machine, node, machine->game->slot_count, state, 0, true, result);
}

bool machine_formula(Machine *machine, const Formula *formula, const Value *state, int turn,
                     Value *result) {
    return evaluate_root(machine, formula->root, formula->slot_count, state, turn, false, result);
}

bool machine_evaluate_in(Machine *machine, const Node *node, Value *frame, Value *result) {
    bool done = evaluate(machine, node, frame, result) ||
                evaluate_again(machine, node, frame, false, result);
    return locate_fault(machine, done, NULL, 0);
}

bool machine_calculate(Machine *machine, Operation operation, Value left, Value right,
                       Value *result) {
    const Node nowhere = {0};
    return locate_fault(machine, apply_operation(machine, &nowhere, operation, left, right, result),
                        NULL, 0);
}

Flow machine_walk_in(Machine *machine, const Node *node, Value *frame, ItemVisitor visit,
                     void *data) {
    Run run = {.data = data, .visit_item = visit, .frame = frame};
    Flow flow =
        start_run(machine, routine_for(machine, ROUTINE_WALK, node), frame, WHOLE_FRAME, 0, &run)
            ? execute(machine, &run, run.routine->code)
            : FLOW_FAILED;
    machine->faulted = false;
    return flow;
}
