#include "discover/site.h"

#include "rules/expression.h"

enum { MOST_CLASSES = 12 }; // more different values than this are data, and no choice of verdicts

typedef struct {
    const Game *game;
    const Node *root;
} Scope;

static bool is_not_from_input(const Node *node, const void *data) {
    const Scope *scope = data;
    const Variable *variable = node->kind == NODE_VARIABLE ? node->variable : NULL;
    return variable && (variable->kind == VARIABLE_PARAMETER
                            ? scope->game->parameters[variable->slot].origin == ORIGIN_CASE
                            : !node_binds(scope->root, variable));
}

// Whether a node is an expression whose value follows from one case's input.
static bool is_closed(const Game *game, const Node *node) {
    return node->type && !node_any(node, is_not_from_input, &(Scope){game, node});
}

// Whether the only query in a node is the node itself, and a measure answers it.
static bool asks_one_position(const Node *node) {
    bool is_plain = node->kind == NODE_QUERY && node->query <= QUERY_VALUE;
    for (int i = 0; is_plain && i < node->count; i++) {
        is_plain = !find_query(node->children[i]);
    }
    return is_plain;
}

typedef struct {
    const Game *game;
    Arena *arena;
    Sites *sites;
    // The `let` clauses of the statement so far whose values follow from the input with no query.
    const Node **lets;
    int let_count;
} Finder;

static bool is_bound_by(const Node *node, const void *clause) {
    return node->kind == NODE_VARIABLE &&
           node_uses(((const Node *)clause)->children[0], node->variable);
}

// The node inside those of the clauses that it needs, so that it can be evaluated by itself.
static const Node *with_lets(const Finder *finder, const Node *node) {
    for (int i = finder->let_count - 1; node && node->type && i >= 0; i--) {
        const Node *clause = finder->lets[i];
        if (clause->children[0]->kind == NODE_VARIABLE && is_bound_by(node, clause)) {
            node = clause->children[1];
        } else if (node_any(node, is_bound_by, clause)) {
            const Node *only = EXPRESSION_NODE(finder->arena, NODE_COMPREHENSION, node, clause);
            Node *named = EXPRESSION_NODE(finder->arena, NODE_BUILTIN, only);
            if (named) {
                named->builtin = BUILTIN_LET;
                named->type = node->type;
            }
            node = named;
        }
    }
    return node;
}

static bool follows_from_input(const Finder *finder, const Node *node) {
    node = with_lets(finder, node);
    return node && is_closed(finder->game, node);
}

// A query of one position stays a query, and its arguments get the clauses.
static const Node *standalone(const Finder *finder, const Node *node) {
    if (!asks_one_position(node)) {
        return with_lets(finder, node);
    }
    const Node *arguments[MOST_STATE_VARIABLES + 1];
    for (int i = 0; i < node->count; i++) {
        arguments[i] = with_lets(finder, node->children[i]);
    }
    Node *query = node_create(finder->arena, NODE_QUERY, node->place, arguments, node->count);
    if (query) {
        query->query = node->query;
        query->type = node->type;
    }
    return query;
}

static bool add_occurrence(const Finder *finder, const Node *occurrence) {
    Arena *arena = finder->arena;
    Sites *sites = finder->sites;
    const Node *node = standalone(finder, occurrence);
    if (!node) {
        return false;
    }
    bool is_position = asks_one_position(node);
    const Node *written = expression_untype(arena, node, NULL, NULL);
    const Node **opening = arena_allocate(arena, node->count + 1, sizeof *opening);
    for (int i = 0; opening && is_position && i < node->count; i++) {
        opening[i] = expression_untype(arena, node->children[i], NULL, NULL);
    }
    if (!opening || task_failed(arena->task)) {
        return false;
    }
    int index = 0;
    for (bool same = false; !same && index < sites->sites.count; index += !same) {
        const Site *site = &sites->sites.items[index];
        const Node *other = expression_untype(arena, site->node, NULL, NULL);
        same = is_position ? site->opening != NULL : other && expression_equal(other, written);
        for (int i = 0; same && is_position && i < node->count; i++) {
            same = expression_equal(site->opening[i], opening[i]);
        }
    }
    if (index == sites->sites.count &&
        !VECTOR_PUSH(arena->task, &sites->sites,
                     (Site){node, is_position ? opening : NULL, .arena = arena})) {
        return false;
    }
    sites->sites.items[index].queries |= is_position ? 1U << node->query : 0;
    sites->has_loops |= node->kind != NODE_QUERY;
    return VECTOR_PUSH(arena->task, &sites->occurrences, (Occurrence){occurrence, index});
}

// Whether every query in a node lies in a closed expression that is a number.
static bool has_numeric_sites(const Finder *finder, const Node *node) {
    if (!find_query(node) || (follows_from_input(finder, node) && type_is_number(node->type))) {
        return true;
    }
    bool all = node->kind != NODE_QUERY && node->kind != NODE_HELPER;
    for (int i = 0; all && i < node->count; i++) {
        all = has_numeric_sites(finder, node->children[i]);
    }
    return all;
}

static bool hides_input(const Node *node, const void *game) {
    return node->kind == NODE_VARIABLE && game_find_parameter(game, node->variable->name) >= 0;
}

// A site is the smallest closed number around a query; or failing that, the largest closed value.
static bool find_in(const Finder *finder, const Node *node) {
    // A formula over the input would mean something else where a name of the input is hidden.
    if (node->kind == NODE_FOR || node->kind == NODE_LET) {
        finder->sites->is_complete &= !node_any(node->children[0], hides_input, finder->game);
    }
    if (!find_query(node)) {
        return true;
    }
    bool asks_itself =
        node->kind == NODE_QUERY || (node->kind == NODE_HELPER && node->helper->asks_solver);
    bool splits = !asks_itself;
    for (int i = 0; splits && i < node->count; i++) {
        splits = has_numeric_sites(finder, node->children[i]);
    }
    if (!splits && follows_from_input(finder, node)) {
        return add_occurrence(finder, node);
    }
    finder->sites->is_complete &= !asks_itself;
    finder->sites->has_loops |= asks_itself;
    bool done = true;
    for (int i = 0; done && i < node->count; i++) {
        done = find_in(finder, node->children[i]);
    }
    return done;
}

static bool find_in_statement(Finder finder, const PrintRule *rule, const Node *given) {
    finder.lets = arena_allocate(finder.arena, rule->clauses.count + 1, sizeof *finder.lets);
    bool done = finder.lets != NULL;
    if (done && given) {
        finder.lets[finder.let_count++] = given;
    }
    for (int i = 0; done && i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        done = find_in(&finder, clause);
        if (clause->kind == NODE_LET && !find_query(clause) &&
            follows_from_input(&finder, clause->children[1])) {
            finder.lets[finder.let_count++] = clause;
        }
    }
    for (int i = 0; done && i < rule->items->count; i++) {
        done = find_in(&finder, rule->items->children[i]);
    }
    return done && !task_failed(finder.arena->task);
}

bool sites_find(const Game *game, const Node *given, Arena *arena, Sites *sites) {
    *sites = (Sites){.is_complete = true};
    bool done = true;
    for (int i = 0; done && i < game->print_count; i++) {
        done = find_in_statement((Finder){game, arena, .sites = sites}, &game->prints[i], given);
    }
    return done;
}

void sites_free(Sites *sites) {
    for (int64_t i = 0; i < sites->sites.count; i++) {
        VECTOR_FREE(&sites->sites.items[i].classes);
    }
    VECTOR_FREE(&sites->sites);
    VECTOR_FREE(&sites->occurrences);
}

Measure site_measure(const Site *site) {
    return !site->opening || site->queries & 1U << QUERY_VALUE ? MEASURE_VALUE
           : site->queries & 1U << QUERY_GRUNDY                ? MEASURE_GRUNDY
                                                               : MEASURE_OUTCOME;
}

bool site_hides_draws(const Site *site) {
    return site->queries == 1U << QUERY_WINS || site->queries == 1U << QUERY_LOSES;
}

bool site_was_always_empty(const Site *site) {
    return site->classes.count == 1 && site->classes.items[0].list->length == 0;
}

static bool classify(Site *site, Value value, int64_t *result) {
    const Type *type = site->node->type;
    for (*result = 0; *result < site->classes.count; ++*result) {
        if (value_compare(WIDTH_64, type, site->classes.items[*result], value) == 0) {
            return true;
        }
    }
    site->has_too_many_classes = *result == MOST_CLASSES;
    if (site->has_too_many_classes) {
        return task_unable(site->arena->task, "the output takes too many values");
    }
    return value_copy(site->arena, WIDTH_64, type, value, &value) &&
           VECTOR_PUSH(site->arena->task, &site->classes, value);
}

static bool measure_opening(const Site *site, Reference *reference, int64_t *result) {
    Value values[MOST_STATE_VARIABLES + 1];
    int last = site->node->count - 1;
    for (int i = 0; i <= last; i++) {
        if (!machine_evaluate(reference->machine, site->node->children[i], NULL, 0, &values[i])) {
            return false;
        }
    }
    int64_t turn = values[last].integer;
    if (turn != 0 && turn != 1) {
        return task_invalid(site->arena->task, site->node->place, "turn must be 0 or 1");
    }
    if (!machine_require_state(reference->machine, values) ||
        !reference_measure(reference, &(Position){values, 1, (int)turn}, result)) {
        return false;
    }
    if (reference->measure == MEASURE_OUTCOME && *result == OUTCOME_DRAW &&
        site_hides_draws(site)) {
        *result = site->queries == 1U << QUERY_WINS ? OUTCOME_LOSS : OUTCOME_WIN;
    }
    return true;
}

bool site_result(Site *site, Reference *reference, int64_t *result) {
    Arena *scratch = machine_scratch(reference->machine);
    ArenaMark mark = arena_mark(scratch);
    Value value = {0};
    bool done = site->opening ? measure_opening(site, reference, &value.integer)
                              : machine_evaluate(reference->machine, site->node, NULL, 0, &value);
    *result = value.integer;
    done = done && (type_is_number(site->node->type) || classify(site, value, result));
    arena_release(scratch, mark);
    return done;
}

// `[first, second, ...][index]`
static const Node *class_expression(const Site *site, const Node *index) {
    Text text = {.task = site->arena->task};
    for (int64_t i = 0; i < site->classes.count; i++) {
        text_append(&text, i == 0 ? "[" : ", ");
        value_print(&text, WIDTH_64, STYLE_LITERAL, site->node->type, site->classes.items[i]);
    }
    text_append(&text, "]");
    const char *written = text_finish(&text, site->arena);
    const Node *classes = written ? expression_fill(site->arena, written, "", NULL) : NULL;
    return classes && classes->count == 1
               ? classes->children[0]
               : EXPRESSION_NODE(site->arena, NODE_INDEX, classes, index);
}

const Node *site_expression(const Site *site, const Node *occurrence, const Claim *claim) {
    Arena *arena = site->arena;
    const Node *formula = formula_expression(arena, claim->formula);
    if (!type_is_number(occurrence->type)) {
        return class_expression(site, formula);
    }
    if (!site->opening || occurrence->query > QUERY_DRAWS) {
        return occurrence->type == &type_boolean && claim->formula->root->type != &type_boolean
                   ? expression_with(arena, formula, OPERATION_UNEQUAL, 0)
                   : formula;
    }
    const Node *no = expression_name(arena, "False");
    Query query = occurrence->query;
    if (claim->measure != MEASURE_OUTCOME) {
        bool by_sign = claim->measure == MEASURE_VALUE;
        Operation operation = query == QUERY_WINS               ? OPERATION_GREATER
                              : query == QUERY_LOSES && by_sign ? OPERATION_LESS
                                                                : OPERATION_EQUAL;
        return query == QUERY_DRAWS && !by_sign ? no
                                                : expression_with(arena, formula, operation, 0);
    }
    const Node *draws = claim->draws ? formula_expression(arena, claim->draws) : no;
    const Node *yes = expression_name(arena, "True");
    return query == QUERY_LOSES
               ? formula
               : expression_choice(
                     arena, formula, NULL, no,
                     query == QUERY_DRAWS ? draws : expression_choice(arena, draws, NULL, no, yes));
}
