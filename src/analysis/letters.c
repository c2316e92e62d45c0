// A letter can only come from a literal, from the input, or from a builtin that spells a value.
#include "analysis/letters.h"

enum { MOST_VISITS = 5000 }; // since each helper may call the next several times

typedef struct {
    Machine *machine;
    uint64_t variables;
    const List *alphabet;
    const Node *asked; // NULL, or the argument of a query, whose clauses the walk does not see
    int visits_left;
} Seeker;

static bool holds_text(const Type *type) {
    bool holds = type == &type_string;
    int count = type->kind == TYPE_TUPLE ? type->count : type->kind == TYPE_LIST;
    for (int i = 0; i < count; i++) {
        holds |= holds_text(type->items[i]);
    }
    return holds;
}

static uint64_t letters_of_value(const Seeker *seeker, const Type *type, Value value) {
    uint64_t letters = 0;
    for (int64_t i = 0; holds_text(type) && i < value.list->length; i++) {
        Value item = value.list->items[i];
        for (int j = 0; type == &type_string && j < seeker->alphabet->length; j++) {
            letters |= (uint64_t)(seeker->alphabet->items[j].integer == item.integer) << j;
        }
        letters |=
            type == &type_string ? 0 : letters_of_value(seeker, type_stored_at(type, i), item);
    }
    return letters;
}

static uint64_t letters_of(Seeker *seeker, const Node *node);

static uint64_t letters_of_variable(Seeker *seeker, const Variable *variable) {
    if (variable->kind == VARIABLE_LOCAL) {
        return !seeker->asked || node_binds(seeker->asked, variable) ? 0 : UINT64_MAX;
    }
    if (variable->kind == VARIABLE_STATE) {
        return !seeker->asked && seeker->variables >> variable->slot & 1 ? 0 : UINT64_MAX;
    }
    const Declaration *parameter = &machine_game(seeker->machine)->parameters[variable->slot];
    const Node *members = parameter->origin == ORIGIN_READ ? parameter->domain.items.members : NULL;
    Value value;
    if (machine_has_parameter(seeker->machine, variable->slot) &&
        machine_parameter(seeker->machine, variable->slot, &value)) {
        return letters_of_value(seeker, variable->type, value);
    }
    return members ? letters_of(seeker, members) : UINT64_MAX;
}

static uint64_t letters_of(Seeker *seeker, const Node *node) {
    if (!node || node->kind == NODE_IF || (node->type && !holds_text(node->type))) {
        return 0;
    }
    if (seeker->visits_left-- <= 0 || node_calls(node, BUILTIN_CHR) ||
        node_calls(node, BUILTIN_STR)) {
        return UINT64_MAX;
    }
    uint64_t letters = node->kind == NODE_STRING
                           ? letters_of_value(seeker, &type_string, node->string)
                       : node->kind == NODE_VARIABLE ? letters_of_variable(seeker, node->variable)
                                                     : 0;
    for (int i = 0; i < node->count; i++) {
        letters |= letters_of(seeker, node->children[i]);
    }
    if (node->kind == NODE_HELPER) {
        const Node *asked = seeker->asked;
        seeker->asked = NULL;
        letters |= node->helper->recursive ? UINT64_MAX : letters_of(seeker, node->helper->body);
        seeker->asked = asked;
    }
    return letters;
}

uint64_t letters_in_play(Machine *machine, const Limits *limits, uint64_t variables,
                         const List *alphabet) {
    const Game *game = machine_rules(machine);
    Seeker seeker = {machine, variables, alphabet, NULL, MOST_VISITS};
    uint64_t letters = limits->usage.queries.count > 0 ? 0 : UINT64_MAX;
    for (const MoveRule *rule = game->moves; rule < game->moves + game->move_count; rule++) {
        letters |= letters_of(&seeker, rule->parts);
        for (int i = 0; i < rule->clauses.count; i++) {
            letters |= letters_of(&seeker, rule->clauses.items[i]);
        }
        for (int i = 0; rule->state && i < game->state_count; i++) {
            letters |= variables >> i & 1 ? letters_of(&seeker, rule->state[i]) : 0;
        }
    }
    for (int64_t query = 0; query < limits->usage.queries.count; query++) {
        for (int i = 0; i < game->state_count; i++) {
            seeker.asked = limits->usage.queries.items[query]->children[i];
            letters |= variables >> i & 1 ? letters_of(&seeker, seeker.asked) : 0;
        }
    }
    return letters;
}
