#include "rules/settings.h"

#include "base/spelling.h"
#include "rules/interpreter/interpreter.h"

static bool refuse_name(const Game *game, const char *name) {
    Spelling spelling = {.word = name};
    for (int i = 0; i < game->parameter_count; i++) {
        spelling_offer(&spelling, game->parameters[i].variable.name);
    }
    task_record(game->task, FAILURE_INVALID, NOWHERE, "the rules have no parameter %.60s", name);
    if (spelling.best) {
        task_extend_message(game->task, "; did you mean %s?", spelling.best);
    }
    return false;
}

// Where a length is `N`, `N + c` or `N - c` and N has no value yet, sets N from the length found.
static bool infer_length(Machine *machine, const Node *length, int64_t found) {
    if (length->kind == NODE_BINARY && length->children[1]->kind == NODE_INTEGER &&
        magnitude(length->children[1]->integer) <= LONGEST_LIST &&
        (length->operation == OPERATION_ADD || length->operation == OPERATION_SUBTRACT)) {
        int64_t offset = length->children[1]->integer;
        found += length->operation == OPERATION_ADD ? -offset : offset;
        length = length->children[0];
    }
    if (length->kind != NODE_VARIABLE || length->variable->kind != VARIABLE_PARAMETER ||
        machine->parameters[length->variable->slot].stage == PARAMETER_SET) {
        return true;
    }
    return machine_set_parameter(machine, length->variable->slot, integer_value(found));
}

static bool infer_lengths(Machine *machine, const Domain *domain, Value value) {
    for (int level = 0; level < domain->depth; level++) {
        const Bounds *bounds = &domain->lengths[level];
        if (bounds->low == bounds->high &&
            !infer_length(machine, bounds->low, value.list->length)) {
            return false;
        }
        if (value.list->length == 0) {
            break;
        }
        value = value.list->items[0];
    }
    return true;
}

// A domain that needs a parameter without a value cannot be checked.
static bool check_domain(Machine *machine, const Declaration *declaration) {
    int index = declaration->variable.slot;
    Value value;
    if (!machine_has_parameter(machine, index)) {
        return true;
    }
    machine->missed_parameter = false;
    if (machine_parameter(machine, index, &value) &&
        machine_require_domain(machine, declaration, NULL, value)) {
        return true;
    }
    if (machine->missed_parameter) {
        task_clear(machine->task);
    }
    return machine->missed_parameter;
}

bool settings_apply(Machine *machine, const Setting *settings, int64_t count) {
    const Game *game = machine->game;
    ArenaMark mark = arena_mark(&machine->scratch);
    bool done = true;
    for (int64_t i = 0; done && i < count; i++) {
        int index = game_find_parameter(game, settings[i].name);
        Value value;
        done = (index >= 0 || refuse_name(game, settings[i].name)) &&
               typed_value_parse(&machine->scratch, game->parameters[index].variable.type,
                                 settings[i].name, settings[i].text, &value) &&
               machine_set_parameter(machine, index, value);
    }
    arena_release(&machine->scratch, mark);
    for (int i = 0; done && i < game->parameter_count; i++) {
        done = machine->parameters[i].stage != PARAMETER_SET ||
               infer_lengths(machine, &game->parameters[i].domain, machine->parameters[i].value);
    }
    for (int i = 0; done && i < game->parameter_count; i++) {
        Declaration sure = game_sure_parameter(game, i);
        done = require_inhabited(machine, &game->parameters[i]) &&
               check_domain(machine, &game->parameters[i]) && check_domain(machine, &sure);
    }
    for (int i = 0; done && i < game->state_count; i++) {
        done = require_inhabited(machine, &game->state[i]);
    }
    if (done && game->cases) {
        done = require_inhabited(machine, &(Declaration){.variable.name = "cases",
                                                         .origin = ORIGIN_READ,
                                                         .place = game->cases->low->place,
                                                         .domain.items = *game->cases});
    }
    return done;
}

bool settings_require_all(Machine *machine) {
    const Game *game = machine->game;
    // From the last, since a list is declared after its length and brings that with it.
    for (int i = game->parameter_count - 1; i >= 0; i--) {
        Value value;
        if (game->parameters[i].in_rules && !machine_parameter(machine, i, &value)) {
            return false;
        }
    }
    return true;
}
