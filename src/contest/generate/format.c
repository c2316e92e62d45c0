#include "contest/generate/format.h"

#include <string.h>

typedef struct {
    const Game *game;
    bool *parameters; // those that were reached
    bool *helpers;
} Reach;

static bool note_use(const Node *node, const void *data) {
    const Reach *reach = data;
    const Game *game = reach->game;
    if (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER) {
        reach->parameters[node->variable->slot] = true;
    } else if (node->kind == NODE_HELPER && !reach->helpers[node->helper->index]) {
        reach->helpers[node->helper->index] = true;
        node_any(node->helper->body, note_use, reach);
    }
    for (int i = 0; node->kind == NODE_QUERY && i < game->parameter_count; i++) {
        reach->parameters[i] |= game->parameters[i].in_rules;
    }
    return false;
}

static void forget(const Reach *reach) {
    memset(reach->parameters, 0, (size_t)reach->game->parameter_count);
    memset(reach->helpers, 0, (size_t)reach->game->helpers.count);
}

static void note_bounds(const Reach *reach, const Bounds *bounds) {
    node_any(bounds->low, note_use, reach);
    node_any(bounds->high, note_use, reach);
    node_any(bounds->members, note_use, reach);
}

static void find_roles(Format *format, const Reach *reach) {
    const Problem *problem = format->problem;
    const bool *reached = reach->parameters + problem->first_read;
    forget(reach);
    for (int i = 0; i < format->variable_count; i++) {
        const Domain *domain = &problem_variable(problem, i)->domain;
        for (int level = 0; level < domain->depth; level++) {
            note_bounds(reach, &domain->lengths[level]);
        }
    }
    for (int i = 0; i < format->variable_count; i++) {
        format->roles[i].is_length = reached[i];
    }
    for (int i = 0; i < format->variable_count; i++) {
        note_bounds(reach, &problem_variable(problem, i)->domain.items);
    }
    for (int i = 0; i < format->variable_count; i++) {
        format->roles[i].has_dependants = reached[i];
        format->roles[i].pinned = machine_has_parameter(problem->machine, problem->first_read + i);
    }
}

static bool add_conditions(Format *format, const Reach *reach, Place place, const Node *node) {
    if (node->kind == NODE_AND) {
        for (int i = 0; i < node->count; i++) {
            if (!add_conditions(format, reach, place, node->children[i])) {
                return false;
            }
        }
        return true;
    }
    forget(reach);
    node_any(node, note_use, reach);
    int last = format->variable_count - 1;
    while (last > 0 && !reach->parameters[format->problem->first_read + last]) {
        last--;
    }
    return VECTOR_PUSH(format->problem->task, &format->conditions,
                       (Condition){node, place, last, 0});
}

// It does not enter comprehensions, whose conditions need local variables.
static const Node *find_decision(const Node *node) {
    if (node->kind == NODE_CONDITIONAL) {
        return node->children[0];
    }
    const Node *found = node->type && node->type->kind == TYPE_BOOLEAN ? node : NULL;
    for (int i = 0; !found && node->kind != NODE_COMPREHENSION && i < node->count; i++) {
        found = find_decision(node->children[i]);
    }
    return found;
}

static void study_prints(Format *format, const Reach *reach) {
    const Game *game = format->problem->game;
    forget(reach);
    for (int i = 0; i < game->print_count; i++) {
        node_any(game->prints[i].items, note_use, reach);
        if (!format->decision && game->prints[i].clauses.count == 0) {
            format->decision = find_decision(game->prints[i].items);
        }
    }
    format->numbers_cases = game->cases && reach->parameters[format->problem->first_read - 1];
}

bool format_open(Format *format, Problem *problem) {
    Task *task = problem->task;
    const Game *game = problem->game;
    *format = (Format){.problem = problem, .variable_count = problem_read_count(problem)};
    format->roles = memory_allocate(task, (size_t)format->variable_count + 1, sizeof(Role));
    bool *flags =
        memory_allocate(task, (size_t)(game->parameter_count + game->helpers.count) + 1, 1);
    bool opened = format->roles && flags;
    if (opened) {
        Reach reach = {game, flags, flags + game->parameter_count};
        find_roles(format, &reach);
        study_prints(format, &reach);
        for (int i = 0; opened && i < game->requirement_count; i++) {
            const Requirement *requirement = &game->requirements[i];
            opened = add_conditions(format, &reach, requirement->place, requirement->condition);
        }
    }
    memory_free(flags);
    return opened;
}

void format_close(Format *format) {
    memory_free(format->roles);
    VECTOR_FREE(&format->conditions);
}
