#include "positions/draft.h"

#include <string.h>

#include "base/numbers.h"
#include "positions/distance.h"
#include "positions/parameters.h"

typedef struct {
    const Game *game;
    bool *reached;
} Reach;

static bool note_use(const Node *node, const void *data) {
    const Reach *reach = data;
    const Game *game = reach->game;
    bool *states = reach->reached + game->parameter_count;
    bool *helpers = states + game->state_count;
    if (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER) {
        reach->reached[node->variable->slot] = true;
    } else if (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_STATE) {
        states[node->variable->slot] = true;
    } else if (node->kind == NODE_HELPER && !helpers[node->helper->index]) {
        helpers[node->helper->index] = true;
        node_any(node->helper->body, note_use, reach);
    }
    for (int i = 0; node->kind == NODE_QUERY && i < game->parameter_count; i++) {
        reach->reached[i] |= game->parameters[i].in_rules;
    }
    return false;
}

void mark_reached_variables(const Game *game, const Node *node, bool *reached) {
    node_any(node, note_use, &(Reach){game, reached});
}

// Notes which variables a part of a variable's domain depends on.
static void link_bounds(Draft *draft, DraftVariable *variable, const Bounds *bounds, bool length,
                        bool *reached) {
    const Game *game = machine_game(draft->machine);
    memset(reached, 0, reached_flag_count(game));
    mark_reached_variables(game, bounds->low, reached);
    mark_reached_variables(game, bounds->high, reached);
    mark_reached_variables(game, bounds->members, reached);
    for (int i = 0; i < draft->first; i++) {
        variable->is_dependent |= reached[i] && game->parameters[i].origin == ORIGIN_CASE;
    }
    for (int i = 0; i < draft->count; i++) {
        DraftVariable *used = &draft->variables[i];
        used->is_length |= reached[draft->first + i] && length;
        used->has_dependants |= reached[draft->first + i];
        variable->is_dependent |= reached[draft->first + i] && used->is_free;
    }
}

static bool add_constraints(Draft *draft, Place place, const Node *node, bool *reached) {
    if (node->kind == NODE_AND) {
        for (int i = 0; i < node->count; i++) {
            if (!add_constraints(draft, place, node->children[i], reached)) {
                return false;
            }
        }
        return true;
    }
    const Game *game = machine_game(draft->machine);
    memset(reached, 0, reached_flag_count(game));
    mark_reached_variables(game, node, reached);
    int last = draft->count - 1;
    while (last > 0 && !reached[draft->first + last]) {
        last--;
    }
    return VECTOR_PUSH(draft->task, &draft->constraints, (Constraint){node, place, last, 0});
}

static bool add_variable(Draft *draft, int index, const bool *free_parameters) {
    const Game *game = machine_game(draft->machine);
    DraftVariable *variable = &draft->variables[index];
    int parameter = draft->first + index;
    if (parameter >= game->parameter_count) {
        variable->declaration = &game->state[parameter - game->parameter_count];
        variable->is_free = true;
        return true;
    }
    variable->declaration = &game->parameters[parameter];
    variable->is_free = draft->is_input ? !machine_has_parameter(draft->machine, parameter)
                                        : free_parameters && free_parameters[parameter];
    Value *given = &draft->values[index];
    return variable->is_free || !draft->is_input || variable->declaration->origin != ORIGIN_READ ||
           (machine_parameter(draft->machine, parameter, given) &&
            value_copy(&draft->lasting_arena, machine_width(draft->machine),
                       variable->declaration->variable.type, *given, given));
}

static bool open_draft(Draft *draft, Machine *machine, bool is_input, int first,
                       const bool *free_parameters) {
    Task *task = machine_task(machine);
    const Game *game = machine_game(machine);
    int parameter_count = game->parameter_count - first;
    *draft = (Draft){.task = task,
                     .machine = machine,
                     .is_input = is_input,
                     .first = first,
                     .count = parameter_count + (is_input ? 0 : game->state_count),
                     .arena = {.task = task},
                     .lasting_arena = {.task = task},
                     .sampler = {.arena = &draft->arena, .random = &draft->random},
                     .repair_steps = INT32_MAX};
    Arena *arena = &draft->lasting_arena;
    draft->variables = arena_allocate(arena, (size_t)draft->count + 1, sizeof(DraftVariable));
    draft->values = arena_allocate(arena, (size_t)parameter_count + game->slot_count + SPARE_SLOTS,
                                   sizeof(Value));
    bool *reached = arena_allocate(arena, reached_flag_count(game), sizeof *reached);
    if (!draft->variables || !draft->values || !reached) {
        return false;
    }
    draft->state = draft->values + parameter_count;
    bool opened = true;
    for (int i = 0; opened && i < draft->count; i++) {
        opened = add_variable(draft, i, free_parameters);
        DraftVariable *variable = &draft->variables[i];
        const Domain *domain = &variable->declaration->domain;
        // A parameter that neither varies nor has a value asks nothing of the others.
        if (variable->is_free || machine_has_parameter(machine, first + i)) {
            link_bounds(draft, variable, &domain->items, false, reached);
            for (int level = 0; level < domain->depth; level++) {
                link_bounds(draft, variable, &domain->lengths[level], true, reached);
            }
        }
    }
    for (int i = 0; opened && is_input && i < game->requirement_count; i++) {
        const Requirement *requirement = &game->requirements[i];
        opened = add_constraints(draft, requirement->place, requirement->condition, reached);
    }
    return opened;
}

bool draft_open_positions(Draft *draft, Machine *machine, const bool *free_parameters) {
    return open_draft(draft, machine, false, 0, free_parameters);
}

bool draft_open_inputs(Draft *draft, Machine *machine, int first) {
    return open_draft(draft, machine, true, first, NULL);
}

void draft_close(Draft *draft) {
    VECTOR_FREE(&draft->constraints);
    VECTOR_FREE(&draft->sampler.counts);
    arena_free(&draft->arena);
    arena_free(&draft->lasting_arena);
}

bool draft_set(Draft *draft, int variable, Value value) {
    draft->values[variable] = value;
    int index = draft->first + variable;
    return draft->values + variable >= draft->state ||
           (draft->set_parameter ? draft->set_parameter(draft->data, index, value)
                                 : machine_set_parameter(draft->machine, index, value));
}

static void widen(int64_t *reach, Span span) {
    *reach = larger(*reach, span_width(span) > INT64_MAX ? INT64_MAX : (int64_t)span_width(span));
}

const Shape *draft_shape(Draft *draft, int index) {
    DraftVariable *variable = &draft->variables[index];
    Shape *shape = &variable->shape;
    if (variable->has_shape) {
        return shape;
    }
    if (!shape_of(draft->machine, variable->declaration, draft->state, draft->is_input,
                  variable->is_dependent ? &draft->arena : &draft->lasting_arena, shape)) {
        return NULL;
    }
    variable->has_shape = !variable->is_dependent;
    Scale *widest = &draft->widest;
    for (int level = 0; !shape->empty && level < shape->depth; level++) {
        widen(&widest->length, shape->lengths[level]);
    }
    if (!shape->empty && (variable->is_length || !shape_is_small_choice(shape))) {
        widen(variable->is_length ? &widest->length : &widest->magnitude, shape->codes);
    }
    widest->length = smaller(widest->length, MOST_ITEMS);
    return shape;
}

bool draft_load(Draft *draft, const Value *values) {
    for (int i = 0; i < draft->count; i++) {
        if (draft->variables[i].is_free &&
            (!draft_shape(draft, i) || !draft_set(draft, i, values[i]))) {
            return false;
        }
    }
    return true;
}

Value *draft_copy_values(const Draft *draft, Arena *arena) {
    Value *copies = arena_copy(arena, draft->values, (size_t)draft->count * sizeof *copies);
    for (int i = 0; copies && i < draft->count; i++) {
        const DraftVariable *variable = &draft->variables[i];
        if (variable->is_free &&
            !value_copy(arena, machine_width(draft->machine), variable->declaration->variable.type,
                        copies[i], &copies[i])) {
            return NULL;
        }
    }
    return copies;
}

Flow draft_test(Draft *draft, int variable) {
    bool fits = true;
    if (!draft->variables[variable].is_free && draft->variables[variable].is_dependent &&
        !parameter_fits(draft->machine, draft->first + variable, &fits)) {
        return FLOW_FAILED;
    }
    for (int64_t i = 0; fits && i < draft->constraints.count; i++) {
        Constraint *constraint = &draft->constraints.items[i];
        Distance distance = NO_DISTANCE;
        if (constraint->last_variable == variable &&
            !distance_add(draft->machine, draft->state, constraint->node, true, &distance)) {
            return FLOW_FAILED;
        }
        fits = distance.total == 0;
        constraint->failures += !fits;
    }
    return fits ? FLOW_CONTINUE : FLOW_STOP;
}
