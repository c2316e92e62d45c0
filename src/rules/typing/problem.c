// Types the statements of a contest problem, and puts them in the game.
#include "base/numbers.h"
#include "rules/typing/checker.h"

// The greatest index of a parameter that a node can reach, or -1.
static int last_parameter(const Game *game, const Node *node) {
    if (node->kind == NODE_QUERY || (node->kind == NODE_HELPER && node->helper->recursive)) {
        return game->parameter_count;
    }
    int64_t last = node->kind == NODE_HELPER ? last_parameter(game, node->helper->body)
                   : node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER
                       ? node->variable->slot
                       : -1;
    for (int i = 0; i < node->count && task_charge(game->task, 1); i++) {
        last = larger(last, last_parameter(game, node->children[i]));
    }
    return (int)last;
}

static bool add_requirement(Checker *checker, Place place, const Node *condition) {
    return condition && VECTOR_PUSH(checker->task, &checker->syntax.requirements,
                                    (Requirement){place, condition});
}

static bool check_sentinel(Checker *checker) {
    Game *game = checker->game;
    const Node *sentinel = check_condition(checker, checker->syntax.sentinel);
    if (!sentinel) {
        return false;
    }
    int first = game->parameter_count - (int)checker->syntax.inputs.count;
    int last = last_parameter(game, sentinel);
    if (last < first || last == game->parameter_count || game->parameters[last].line > 0 ||
        game->parameters[last].is_column) {
        return task_invalid(checker->task, sentinel->place,
                            "the condition of until is about the variables of the first read, "
                            "as in `cases until N == 0`; that read cannot have times");
    }
    game->sentinel_count = last - first + 1;
    // Code for a helper takes the input to be in its domains, which the closing line need not be.
    game->sentinel = rebind(checker, &(Rebinding){.inlines_helpers = true}, sentinel);
    return add_requirement(checker, sentinel->place,
                           BUILD(checker, sentinel->place, "not A", sentinel));
}

static bool check_total(Checker *checker, Total *total) {
    const Game *game = checker->game;
    if (!check_integer_part(checker, &total->amount, "what total adds up") ||
        !check_integer_part(checker, &total->limit, "the limit of a total")) {
        return false;
    }
    int last = last_parameter(game, total->limit);
    if (last >= 0 &&
        (last == game->parameter_count || game->parameters[last].origin != ORIGIN_PARAM)) {
        return task_invalid(checker->task, total->limit->place,
                            "the limit of a total cannot depend on the input");
    }
    return add_requirement(checker, total->place,
                           BUILD(checker, total->place, "A <= B", total->amount, total->limit));
}

static bool check_requirements(Checker *checker) {
    Game *game = checker->game;
    const Syntax *syntax = &checker->syntax;
    open_statement(checker, false);
    bool done = true;
    for (int64_t i = 0; done && i < syntax->requirements.count; i++) {
        Requirement *requirement = &syntax->requirements.items[i];
        requirement->condition = check_condition(checker, requirement->condition);
        done = requirement->condition != NULL;
    }
    for (int64_t i = 0; done && i < syntax->totals.count; i++) {
        done = check_total(checker, &syntax->totals.items[i]);
    }
    done = done && (!syntax->sentinel || check_sentinel(checker));
    close_statement(checker);
    game->requirement_count = (int)syntax->requirements.count;
    game->requirements = syntax->requirements.items;
    game->total_count = (int)syntax->totals.count;
    game->totals = syntax->totals.items;
    game->cases_until = syntax->cases_until;
    if (done && game->cases_until && game->read_count == 0) {
        return task_invalid(checker->task, syntax->cases->place, "until needs a read statement");
    }
    return done;
}

// Makes `choose E CLAUSES` into `print E for x, y in [(x, y) CLAUSES][:1]`, where x and y are the
// variables of the clauses that E uses.
static bool keep_first_line(Checker *checker, PrintRule *rule) {
    NodeRun clauses = {0};
    add_nodes(checker, &clauses, rule->clauses.items, rule->clauses.count);
    rule->choices = build_comprehension(checker, rule->items, clauses);
    NodeRun used = {0};
    Rebinding outer = {0};
    for (const Binding *binding = checker->scope.locals; binding; binding = binding->outer) {
        const Variable *variable = binding->variable;
        if (node_uses(rule->items, variable)) {
            add_node(checker, &used, build_variable(checker, rule->place, variable));
            const Variable *copy = declare_local(checker, variable->name, variable->type);
            rebinding_add(checker, &outer, variable, build_variable(checker, rule->place, copy));
        }
    }
    if (used.count == 0) {
        add_node(checker, &used, build_integer(checker, rule->place, 0));
        add_node(checker, &outer.values,
                 build_local(checker, rule->place, "any_pass", &type_integer));
    }
    const Node *sides[2];
    for (int i = 0; i < 2 && !task_failed(checker->task); i++) {
        NodeRun row = i == 0 ? outer.values : used;
        sides[i] = row.count == 1 ? row.items[0]
                                  : build_list(checker, rule->place, true, row.items, row.count);
    }
    if (task_failed(checker->task)) {
        return false;
    }
    const Node *first = build_first(checker, build_comprehension(checker, sides[1], clauses));
    NodeRun loop = {0};
    add_node(checker, &loop, build_clause(checker, NODE_FOR, sides[0], first));
    rule->clauses = (Clauses){loop.items, loop.count};
    rule->items = outer.variables.count > 0 ? rebind(checker, &outer, rule->items) : rule->items;
    return !task_failed(checker->task);
}

static bool check_print(Checker *checker, PrintRule *rule) {
    const Node *items =
        check_statement_clauses(checker, &rule->clauses) ? check_shown(checker, rule->items) : NULL;
    rule->items = !items || items->kind == NODE_LIST
                      ? items
                      : build_list(checker, rule->place, true, &items, 1);
    return rule->items && (!rule->choices || keep_first_line(checker, rule));
}

bool check_problem(Checker *checker) {
    Game *game = checker->game;
    const Syntax *syntax = &checker->syntax;
    game->print_count = (int)syntax->prints.count;
    game->prints = syntax->prints.items;
    bool done = check_requirements(checker);
    for (int i = 0; done && i < game->print_count; i++) {
        open_statement(checker, false);
        done = check_print(checker, &syntax->prints.items[i]);
        close_statement(checker);
    }
    // A machine keeps the code only of statements that are in the arena.
    if (done && game->print_count > 0) {
        game->prints =
            arena_copy(checker->arena, game->prints, game->print_count * sizeof(PrintRule));
        done = game->prints != NULL;
    }
    return done;
}
