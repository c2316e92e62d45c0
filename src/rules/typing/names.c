// Finds what a name stands for: a local, the state, `turn`, a parameter, a helper or a constant.
#include <string.h>

#include "rules/syntax/habits.h"
#include "rules/typing/shorthands.h"

static const char *const alphabets[][2] = {{"LOWER", "abcdefghijklmnopqrstuvwxyz"},
                                           {"UPPER", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
                                           {"DIGITS", "0123456789"}};

bool bind_variable(Checker *checker, const Variable *variable) {
    Binding *binding = variable ? arena_take(checker->arena, sizeof *binding) : NULL;
    if (binding) {
        *binding = (Binding){variable, checker->scope.locals};
        checker->scope.locals = binding;
    }
    return binding != NULL;
}

bool is_own_definition(const Checker *checker, const Definition *definition) {
    bool is_own = false;
    for (int i = 0; i < checker->own_count; i++) {
        is_own = is_own || definition == &checker->own_definitions[i];
    }
    return is_own;
}

const Definition *find_definition(const Checker *checker, const char *name) {
    for (int i = 0; checker->scope.in_formula && i < checker->own_count; i++) {
        if (strcmp(checker->own_definitions[i].name, name) == 0) {
            return &checker->own_definitions[i];
        }
    }
    int64_t number = key_set_find(&checker->definition_names, name, strlen(name));
    return number < 0 || checker->scope.is_derived ? NULL
                                                   : &checker->syntax.definitions.items[number];
}

// Calls `visit` with each variable of the frame that is visible, innermost first, until it holds.
static const Variable *search_frame(const Checker *checker,
                                    bool (*visit)(const Variable *variable, void *data),
                                    void *data) {
    const Scope *scope = &checker->scope;
    for (const Binding *binding = scope->locals; binding; binding = binding->outer) {
        if (visit(binding->variable, data)) {
            return binding->variable;
        }
    }
    for (int i = 0; i < scope->state_count; i++) {
        if (visit(&checker->state[i].variable, data)) {
            return &checker->state[i].variable;
        }
    }
    return scope->sees_turn && visit(checker->game->turn, data) ? checker->game->turn : NULL;
}

static bool is_spelt(const Variable *variable, void *spelling) {
    return strcmp(variable->name, ((Spelling *)spelling)->word) == 0;
}

static bool offer_variable(const Variable *variable, void *spelling) {
    spelling_offer(spelling, variable->name);
    return false;
}

static const char *nearest_name(const Checker *checker, const Node *written) {
    Spelling spelling = {.word = written->name};
    bool called = written->kind == NODE_CALL;
    const Definition *definitions = checker->syntax.definitions.items;
    for (int64_t i = 0; definitions && i < checker->syntax.definitions.count; i++) {
        if (definitions[i].callable == called) {
            spelling_offer(&spelling, definitions[i].name);
        }
    }
    if (called) {
        offer_function_names(&spelling);
        return spelling.best;
    }
    search_frame(checker, offer_variable, &spelling);
    for (int i = 0; i < checker->game->parameter_count; i++) {
        spelling_offer(&spelling, checker->parameters[i].variable.name);
    }
    for (int i = 0; i < COUNT_OF(alphabets); i++) {
        spelling_offer(&spelling, alphabets[i][0]);
    }
    spelling_offer(&spelling, "True");
    spelling_offer(&spelling, "False");
    return spelling.best;
}

static bool is_part_of_play(const Checker *checker, const char *name) {
    bool found = strcmp(name, "turn") == 0;
    for (int i = 0; i < checker->game->state_count; i++) {
        found |= strcmp(name, checker->state[i].variable.name) == 0;
    }
    return found;
}

bool name_has_meaning(const Checker *checker, const char *name, bool callable) {
    bool has = key_set_find(&checker->definition_names, name, strlen(name)) >= 0 ||
               (!callable &&
                (is_part_of_play(checker, name) || game_find_parameter(checker->game, name) >= 0));
    for (int i = 0; i < COUNT_OF(alphabets); i++) {
        has = has || strcmp(name, alphabets[i][0]) == 0;
    }
    return has || (callable && (name_is_builtin(name) || find_shorthand(name, -1)));
}

bool name_is_taken(const Checker *checker, const char *name) {
    return strstr(checker->game->source, name) || name_has_meaning(checker, name, false) ||
           find_definition(checker, name) ||
           search_frame(checker, is_spelt, &(Spelling){.word = name});
}

// Whether this is the T of `cases T` or of `cases T in 1..100`.
static bool names_the_cases(const Checker *checker, const Node *written) {
    const Node *cases = checker->syntax.cases;
    return cases && written->kind == NODE_NAME &&
           (cases == written || (cases->count > 0 && cases->children[0] == written));
}

const Node *refuse_name(Checker *checker, const Node *written) {
    const char *name = written->name;
    if (written->kind == NODE_CALL && advise_on_function(checker->task, written->place, name)) {
        return NULL;
    }
    if (names_the_cases(checker, written)) {
        return REFUSE(checker, written->place,
                      "unknown name %.60s; cases takes only a range, as in cases 1..100", name);
    }
    const char *nearest = nearest_name(checker, written);
    if (written->kind == NODE_NAME && is_part_of_play(checker, name)) {
        return REFUSE(
            checker, written->place, "%s belongs to a position, which is not visible here; %s%s%s",
            name,
            nearest
                ? "did you mean "
                : "a helper can take it as an argument, and print can ask about a variable of read",
            nearest ? nearest : "", nearest ? "?" : "");
    }
    if (nearest) {
        return REFUSE(checker, written->place, "unknown name %s; did you mean %s?", name, nearest);
    }
    if (written->kind == NODE_NAME && name_has_meaning(checker, name, true)) {
        return REFUSE(checker, written->place, "%s is a function; call it as %s(...)", name, name);
    }
    bool may_be_text = written->kind == NODE_NAME && name[0] >= 'A' && name[0] <= 'Z' && name[1];
    return REFUSE(checker, written->place, "unknown name %.60s; declare it with %s%s", name,
                  written->kind == NODE_CALL ? "def" : "state, param, read, for or let",
                  may_be_text ? ". Text needs quotes" : "");
}

const Node *check_name(Checker *checker, const Node *written) {
    const char *name = written->name;
    Place place = written->place;
    const Variable *variable = search_frame(checker, is_spelt, &(Spelling){.word = name});
    int index = game_find_parameter(checker->game, name);
    if (variable && !(checker->prefers_input && variable->kind == VARIABLE_STATE && index >= 0)) {
        return build_variable(checker, place, variable);
    }
    if (index >= 0) {
        return build_variable(checker, place, parameter_variable(checker, index));
    }
    const Definition *definition = find_definition(checker, name);
    if (definition) {
        return definition->callable
                   ? REFUSE(checker, place, "%.60s is a function: write %.60s(...)", name, name)
                   : check_helper_call(checker, place, definition, NULL);
    }
    for (int i = 0; i < COUNT_OF(alphabets); i++) {
        if (strcmp(name, alphabets[i][0]) == 0) {
            return build_string(checker, place, alphabets[i][1]);
        }
    }
    if (strcmp(name, "True") == 0 || strcmp(name, "False") == 0) {
        return build_boolean(checker, place, name[0] == 'T');
    }
    // Input without `cases` is one case.
    return strcmp(name, "case") == 0 ? build_integer(checker, place, 1)
                                     : refuse_name(checker, written);
}
