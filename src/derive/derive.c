// Rewrites each statement of a game, into a copy that shares all else with it.
#include "derive/derive.h"

#include "base/effort.h"
#include "derive/deriver.h"

static void open_statement(Deriver *deriver, Frame *frame, int slot_count, bool in_play) {
    open_frame_for(deriver, frame, slot_count, in_play);
    frame->repeats = in_play;
    // Moves are also made from what `canon` gives, which need not be in the domain.
    if (in_play && !deriver->game->canon) {
        facts_assume_state(&frame->facts);
    }
}

static void close_statement(Deriver *deriver, Game *derived) {
    derived->slot_count = (int)larger(derived->slot_count, deriver->frame->slot_count);
    close_frame(deriver);
}

const Node *const *keep_nodes(Deriver *deriver, Nodes nodes) {
    return nodes.count > 0 ? arena_copy(deriver->arena, nodes.items, nodes.count * sizeof(Node *))
                           : NULL;
}

void assume_arrival(Deriver *deriver, const Node *const *state) {
    Facts *facts = &deriver->frame->facts;
    Linear next[MOST_STATE_VARIABLES];
    if (game_has_integer_state(deriver->game)) {
        for (int i = 0; i < deriver->game->state_count; i++) {
            next[i] = facts_linear(facts, state[i]);
        }
        facts_assume_domain(facts, next);
    }
}

// Puts first the `let` of each table that the rest of a move uses.
static Clauses with_named_tables(Deriver *deriver, const MoveRule *rule, Nodes clauses,
                                 Nodes results) {
    Nodes all = {0};
    for (int i = 0; i < deriver->frame->named.count; i++) {
        const Node *named = deriver->frame->named.items[i];
        const Variable *table = named->children[0]->variable;
        bool is_used = node_uses(rule->score, table) || node_uses(rule->ways, table);
        for (int j = 0; j < clauses.count + results.count; j++) {
            is_used |= node_uses(
                j < clauses.count ? clauses.items[j] : results.items[j - clauses.count], table);
        }
        if (is_used) {
            nodes_add(deriver, &all, named);
        }
    }
    nodes_add_all(deriver, &all, clauses.items, clauses.count);
    return (Clauses){keep_nodes(deriver, all), all.count};
}

const Node *results_of(Deriver *deriver, const MoveRule *rule) {
    int width = rule->state ? deriver->game->state_count : 1;
    const Node *nothing = make_integer(deriver, 0);
    Nodes results = {0};
    nodes_add_all(deriver, &results, rule->state ? rule->state : &rule->parts, width);
    nodes_add(deriver, &results, rule->score ? rule->score : nothing);
    nodes_add(deriver, &results, rule->ways ? rule->ways : nothing);
    return make_tuple(deriver, results);
}

static void rewrite_move(Deriver *deriver, MoveRule *rule) {
    deriver->frame->names_tables = true;
    int width = rule->state ? deriver->game->state_count : 1;
    const Node *rest = results_of(deriver, rule);
    Nodes clauses = rewrite_clauses(deriver, rule->clauses, &rest);
    if (task_failed(deriver->task)) {
        return;
    }
    Nodes results = {0};
    for (int i = 0; i < width; i++) {
        nodes_add(deriver, &results, rewrite(deriver, rest->children[i]));
    }
    if (rule->state) {
        rule->state = keep_nodes(deriver, results);
        assume_arrival(deriver, rest->children);
    } else if (results.count > 0) {
        rule->parts = results.items[0];
    }
    rule->score = rule->score ? rewrite(deriver, rest->children[width]) : NULL;
    rule->ways = rule->ways ? rewrite(deriver, rest->children[width + 1]) : NULL;
    if (!task_failed(deriver->task)) {
        rule->clauses = with_named_tables(deriver, rule, clauses, results);
    }
}

// End conditions are tested in order, so each may count on those before it having failed.
void rewrite_endings(Deriver *deriver, EndRule *endings, int count) {
    Facts *facts = &deriver->frame->facts;
    for (int i = 0; i < count; i++) {
        const Node *condition = endings[i].condition;
        endings[i].condition = rewrite(deriver, condition);
        FactsMark mark = facts_mark(facts);
        facts_assume(facts, condition, true);
        endings[i].payoff = rewrite(deriver, endings[i].payoff);
        facts_release(facts, mark);
        facts_assume(facts, condition, false);
    }
}

static void *copy_array(Deriver *deriver, const void *items, int count, size_t size) {
    return arena_copy(deriver->arena, count > 0 ? items : "", count * size);
}

// The two rules of a statement with `again (C)` share their nodes where they differ only in a last
// `if C` and `if not C`. Generated code can then go through their passes once.
static void share_halves(Deriver *deriver, const MoveRule *first, MoveRule *second) {
    Nodes clauses = {0};
    nodes_add_all(deriver, &clauses, first->clauses.items, first->clauses.count);
    const Node **last = clauses.count > 1 ? &clauses.items[clauses.count - 1] : NULL;
    if (!first->again || second->again || !first->state || !second->state || !last ||
        (*last)->kind != NODE_IF) {
        return;
    }
    Node model = {NODE_NOT, .type = &type_boolean};
    *last = make_clause(deriver, NODE_IF, make_node(deriver, model, (*last)->children, 1), NULL);
    Nodes own = {0};
    nodes_add_all(deriver, &own, second->clauses.items, second->clauses.count);
    if (first->place.line == second->place.line && first->place.column == second->place.column &&
        is_same_tree(deriver, make_comprehension(deriver, results_of(deriver, first), clauses),
                     make_comprehension(deriver, results_of(deriver, second), own))) {
        *second = *first;
        second->clauses.items = keep_nodes(deriver, clauses);
        second->again = false;
        deriver->is_changed = true;
    }
}

static void rewrite_play(Deriver *deriver, Game *derived) {
    const Game *game = deriver->game;
    MoveRule *moves = copy_array(deriver, game->moves, game->move_count, sizeof *moves);
    EndRule *endings = copy_array(deriver, game->endings, game->ending_count, sizeof *endings);
    if (!moves || !endings) {
        return;
    }
    derived->moves = moves;
    derived->endings = endings;
    Frame frame;
    for (int i = 0; i < game->move_count && !task_failed(deriver->task); i++) {
        open_statement(deriver, &frame, game->slot_count, true);
        rewrite_move(deriver, &moves[i]);
        if (i > 0 && !deriver->slicing && !task_failed(deriver->task)) {
            share_halves(deriver, &moves[i - 1], &moves[i]);
        }
        close_statement(deriver, derived);
    }
    open_statement(deriver, &frame, game->slot_count, true);
    derived->final_payoff = rewrite(deriver, game->final_payoff);
    rewrite_endings(deriver, endings, game->ending_count);
    close_statement(deriver, derived);
}

static void rewrite_problem(Deriver *deriver, Game *derived) {
    const Game *game = deriver->game;
    PrintRule *prints = copy_array(deriver, game->prints, game->print_count, sizeof *prints);
    Requirement *requirements =
        copy_array(deriver, game->requirements, game->requirement_count, sizeof *requirements);
    if (!prints || !requirements) {
        return;
    }
    derived->prints = prints;
    derived->requirements = requirements;
    Frame frame;
    for (int i = 0; i < game->print_count && !task_failed(deriver->task); i++) {
        open_statement(deriver, &frame, game->slot_count, false);
        Nodes clauses = rewrite_clauses(deriver, prints[i].clauses, &prints[i].items);
        prints[i].clauses = (Clauses){keep_nodes(deriver, clauses), clauses.count};
        prints[i].items = rewrite(deriver, prints[i].items);
        close_statement(deriver, derived);
    }
    open_statement(deriver, &frame, game->slot_count, false);
    for (int i = 0; i < game->requirement_count; i++) {
        requirements[i].condition = rewrite(deriver, requirements[i].condition);
    }
    close_statement(deriver, derived);
}

static bool uses_input(const Node *node, const void *game) {
    return node->kind == NODE_HELPER ||
           (node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER &&
            ((const Game *)game)->parameters[node->variable->slot].origin != ORIGIN_PARAM);
}

bool has_unchecked_parameter(const Game *game) {
    bool has = false;
    for (int i = 0; i < game->parameter_count && game->parameters[i].origin == ORIGIN_PARAM; i++) {
        has |= node_any(game->parameters[i].fallback, uses_input, game);
        for (int j = i + 1; j < game->parameter_count; j++) {
            has |= game->parameters[j].origin != ORIGIN_PARAM &&
                   domain_uses(&game->parameters[i].domain, &game->parameters[j].variable);
        }
    }
    return has;
}

// Returns NULL where nothing changes, and on failure.
static const Game *rewrite_game(Deriver *deriver) {
    Game *game = deriver->game;
    int64_t written_count = game->helpers.count;
    Game *derived = arena_copy(deriver->arena, game, sizeof *game);
    bool ready = derived != NULL;
    for (int64_t i = 0; ready && i < written_count; i++) {
        ready = VECTOR_PUSH(deriver->task, &deriver->helpers, NULL);
    }
    if (ready) {
        rewrite_play(deriver, derived);
        rewrite_problem(deriver, derived);
        derived->helpers = game->helpers;
        derived->helpers.items =
            copy_array(deriver, game->helpers.items, (int)game->helpers.count, sizeof(Helper *));
    }
    if (!ready || task_failed(deriver->task) ||
        (game->helpers.count == written_count && deriver->lookups == 0 && !deriver->is_changed)) {
        game->helpers.count = written_count;
        return NULL;
    }
    game->slot_count = derived->slot_count;
    return derived;
}

bool deriver_open(Deriver *deriver, Game *game) {
    *deriver = (Deriver){.game = game,
                         .task = game->task,
                         .arena = &game->arena,
                         .scratch.task = game->task,
                         .blank = machine_create(game, WIDTH_64)};
    for (int i = 0; deriver->blank && i < game->parameter_count; i++) {
        machine_unset_parameter(deriver->blank, i);
    }
    return deriver->blank != NULL;
}

void deriver_close(Deriver *deriver) {
    task_forgive_invalid(deriver->task);
    machine_destroy(deriver->blank);
    arena_free(&deriver->scratch);
    VECTOR_FREE(&deriver->helpers);
}

bool derive_rules(Machine *machine) {
    Game *game = machine_game(machine);
    Task *task = game->task;
    if (has_unchecked_parameter(game)) {
        return true;
    }
    Deriver deriver;
    Allowance outer = task_begin_attempt(task, DERIVING_STEPS);
    const Game *derived = deriver_open(&deriver, game) ? rewrite_game(&deriver) : NULL;
    if (derived) {
        machine_use_rules(machine, derived);
    }
    deriver_close(&deriver);
    return task_end_attempt(task, outer);
}

bool parameters_keep_to_domains(Machine *machine) {
    const Game *game = machine_game(machine);
    ArenaMark mark = arena_mark(machine_scratch(machine));
    bool inside = true;
    for (int i = 0; inside && i < game->parameter_count; i++) {
        Value value;
        inside = machine_has_parameter(machine, i)
                     ? machine_parameter(machine, i, &value) &&
                           machine_in_domain(machine, &game->parameters[i], NULL, value, &inside) &&
                           inside
                     : !game->parameters[i].in_rules;
    }
    arena_release(machine_scratch(machine), mark);
    // A domain that cannot be evaluated is left for the real work to report.
    if (task_is_invalid(game->task) || game->task->error.failure == FAILURE_OVERFLOW) {
        task_clear(game->task);
    }
    return inside;
}

bool derive_for_parameters(Machine *machine) {
    return parameters_keep_to_domains(machine) ? derive_rules(machine)
                                               : !task_failed(machine_task(machine));
}
