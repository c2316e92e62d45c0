// Finds the loops of a statement, with the clauses that consume their passes.
#include "base/effort.h"
#include "derive/narrowing.h"
#include "rules/typing/checker.h"

// The clauses that take the items of a sequence, which are `for target in SEQUENCE` and `rest`.
typedef struct {
    const Node *target; // NULL where the sequence has any other use
    Nodes rest;
} Consumer;

static const Node *narrow(Narrowing *narrowing, const Node *node, Consumer consumer);

static const Node *narrow_comprehension(Narrowing *narrowing, const Node *node, Consumer consumer) {
    Deriver *deriver = &narrowing->deriver;
    Nodes all = {0};
    nodes_add_all(deriver, &all, node->children + 1, node->count - 1);
    if (consumer.target) {
        nodes_add(deriver, &all,
                  make_clause(deriver, NODE_LET, consumer.target, node->children[0]));
        nodes_add_all(deriver, &all, consumer.rest.items, consumer.rest.count);
    }
    Nodes children = {0};
    nodes_add(deriver, &children, narrow(narrowing, node->children[0], (Consumer){0}));
    for (int i = 1; i < node->count && !task_failed(deriver->task); i++) {
        const Node *clause = node->children[i];
        Nodes rest = {all.items + i, all.count - i, all.count - i};
        Nodes own = {rest.items, node->count - 1 - i, 0};
        int tested =
            clause->kind == NODE_LET ? test_without_copy(narrowing, clause, own, &children) : 0;
        if (tested > 0) {
            i += tested;
            bool is_used = node_uses(node->children[0], clause->children[0]->variable);
            for (int j = i + 1; j < node->count; j++) {
                is_used |= node_uses(node->children[j], clause->children[0]->variable);
            }
            nodes_add_all(deriver, &children, &clause, is_used);
        } else if (clause->kind != NODE_FOR) {
            nodes_add(deriver, &children, narrow(narrowing, clause, (Consumer){0}));
        } else if (!narrow_loop(narrowing, clause, rest, &children)) {
            const Node *target = clause->children[0];
            const Node *parts[] = {
                target, narrow(narrowing, clause->children[1], (Consumer){target, rest})};
            nodes_add(deriver, &children, with_children(deriver, clause, parts, 2));
        }
    }
    return with_children(deriver, node, children.items, children.count);
}

static const Helper *narrow_helper(Narrowing *narrowing, const Helper *helper) {
    Deriver *deriver = &narrowing->deriver;
    Frame frame;
    open_frame_for(deriver, &frame, helper->slot_count, false);
    Helper changed = *helper;
    changed.body = narrow(narrowing, helper->body, (Consumer){0});
    changed.slot_count = frame.slot_count;
    changed.index = (int)deriver->game->helpers.count;
    changed.is_derived = true;
    close_frame(deriver);
    Helper *copy = changed.body != helper->body && !task_failed(deriver->task)
                       ? arena_copy(deriver->arena, &changed, sizeof changed)
                       : NULL;
    return copy && VECTOR_PUSH(deriver->task, &deriver->game->helpers, copy) ? copy : helper;
}

// The conditions of a fold see its accumulator, which changes from pass to pass.
static const Node *narrow(Narrowing *narrowing, const Node *node, Consumer consumer) {
    Deriver *deriver = &narrowing->deriver;
    if (node_calls(node, BUILTIN_FOLD) || !task_charge(deriver->task, 1) ||
        task_failed(deriver->task)) {
        return node;
    }
    if (node->kind == NODE_COMPREHENSION) {
        return narrow_comprehension(narrowing, node, consumer);
    }
    Nodes children = {0};
    for (int i = 0; i < node->count; i++) {
        nodes_add(deriver, &children,
                  narrow(narrowing, node->children[i],
                         node->kind == NODE_CONCATENATE ? consumer : (Consumer){0}));
    }
    Node model = *node;
    if (node->kind == NODE_HELPER && node->helper->asks_solver && !node->helper->recursive) {
        model.helper = narrow_helper(narrowing, node->helper);
    }
    return node->kind == NODE_HELPER && model.helper != node->helper
               ? make_node(deriver, model, children.items, children.count)
               : with_children(deriver, node, children.items, children.count);
}

// In either case, end with narrowing_close.
static bool narrowing_open(Narrowing *narrowing, Game *game, const Claims *claims,
                           bool is_problem) {
    *narrowing = (Narrowing){.claims = claims,
                             .has_checked_input = is_problem && !has_unchecked_parameter(game)};
    Deriver *deriver = &narrowing->deriver;
    bool is_open = deriver_open(deriver, game);
    for (int64_t i = 0; is_open && i < game->helpers.count; i++) {
        is_open = VECTOR_PUSH(game->task, &deriver->helpers, NULL);
    }
    if (is_open) {
        open_frame_for(deriver, &narrowing->frame, game->slot_count, false);
    }
    return is_open;
}

static void narrowing_close(Narrowing *narrowing) {
    if (narrowing->deriver.frame) {
        close_frame(&narrowing->deriver);
    }
    deriver_close(&narrowing->deriver);
}

// Gives the comprehension as it is where narrowing it takes too long, or nests it too deeply.
static const Node *narrow_if_quick(Narrowing *narrowing, const Node *passes) {
    Task *task = narrowing->deriver.task;
    if (task_failed(task)) {
        return passes;
    }
    Allowance outer = task_begin_attempt(task, DERIVING_STEPS);
    const Node *narrowed = narrow(narrowing, passes, (Consumer){0});
    narrowed = task_failed(task) ? passes : narrowed;
    task_forgive_invalid(task);
    task_end_attempt(task, outer);
    return narrowed;
}

bool print_seeks_moves(const Game *game, const PrintRule *rule) {
    bool asks = find_query(rule->items) && game->checker->lists_moves;
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        asks |= find_query(clause) &&
                (rule->choices || game->checker->lists_moves || (clause->kind == NODE_IF && i > 0));
    }
    return asks;
}

const Game *narrow_prints(Machine *machine, const Claims *claims) {
    Game *game = machine_game(machine);
    const Game *rules = machine_rules(machine);
    Narrowing narrowing;
    Deriver *deriver = &narrowing.deriver;
    Game *copy = arena_copy(&game->arena, rules, sizeof *rules);
    PrintRule *prints =
        arena_copy(&game->arena, rules->prints, rules->print_count * sizeof *prints);
    bool is_changed = false;
    bool is_open = narrowing_open(&narrowing, game, claims, true) && copy && prints;
    for (int i = 0; is_open && i < rules->print_count; i++) {
        Clauses clauses = prints[i].clauses;
        if (print_seeks_moves(game, &game->prints[i])) {
            const Node *lines = make_comprehension(
                deriver, prints[i].items,
                (Nodes){(const Node **)clauses.items, clauses.count, clauses.count});
            const Node *narrowed = narrow_if_quick(&narrowing, lines);
            is_changed |= narrowed != lines;
            prints[i].items = narrowed->children[0];
            prints[i].clauses = clauses_of(narrowed);
        }
    }
    is_changed &= !task_failed(game->task);
    if (is_changed) {
        copy->prints = prints;
        copy->slot_count = narrowing.frame.slot_count;
        copy->helpers = game->helpers;
        copy->helpers.items =
            arena_copy(&game->arena, game->helpers.count ? (void *)game->helpers.items : "",
                       game->helpers.count * sizeof(Helper *));
    }
    narrowing_close(&narrowing);
    return is_changed && !task_failed(game->task) ? copy : NULL;
}

// Adds the clause `if value == given`, for the next slot of the frame.
static const Node *require_given(Narrowing *narrowing, const Node *value, const Type *type,
                                 Nodes *clauses) {
    Deriver *deriver = &narrowing->deriver;
    const Node *given = make_local(deriver, "given", type);
    nodes_add(deriver, &narrowing->given, given);
    nodes_add(deriver, clauses,
              make_clause(deriver, NODE_IF, FILL(deriver, "A == B", value, given), NULL));
    return given;
}

static void require_integers(Narrowing *narrowing, const Node *value, Nodes *clauses) {
    Deriver *deriver = &narrowing->deriver;
    if (type_is_number(value->type)) {
        require_given(narrowing, value, &type_integer, clauses);
    }
    for (int i = 0; value->type->kind == TYPE_TUPLE && i < value->type->count; i++) {
        require_integers(narrowing,
                         value->kind == NODE_LIST
                             ? value->children[i]
                             : FILL(deriver, "A[B]", value, make_integer(deriver, i)),
                         clauses);
    }
}

static bool finish_lookup(Narrowing *narrowing, const Node *item, Nodes clauses, Lookup *lookup) {
    Task *task = narrowing->deriver.task;
    const Node *passes =
        narrow_if_quick(narrowing, make_comprehension(&narrowing->deriver, item, clauses));
    *lookup = (Lookup){passes, narrowing->frame.slot_count, narrowing->deriver.game->slot_count};
    return !task_failed(task);
}

bool lookup_choices(Game *game, const Claims *claims, const PrintRule *rule, Lookup *lookup) {
    Narrowing narrowing;
    const Node *items = rule->choices->children[0];
    Nodes clauses = {0};
    bool done = narrowing_open(&narrowing, game, claims, true);
    if (done) {
        nodes_add_all(&narrowing.deriver, &clauses, rule->choices->children + 1,
                      rule->choices->count - 1);
        if (type_integer_count(items->type) > 0) {
            require_integers(&narrowing, items, &clauses);
        }
        done = finish_lookup(&narrowing, items, clauses, lookup);
    }
    narrowing_close(&narrowing);
    return done;
}

bool lookup_move_names(Game *game, const MoveRule *rule, Lookup *lookup) {
    Narrowing narrowing;
    Deriver *deriver = &narrowing.deriver;
    Claims none = {0};
    if (!narrowing_open(&narrowing, game, &none, false)) {
        narrowing_close(&narrowing);
        return false;
    }
    Nodes clauses = {0};
    Nodes last = {0};
    nodes_add_all(deriver, &clauses, rule->clauses.items, rule->clauses.count);
    require_given(&narrowing, rule->score ? rule->score : make_integer(deriver, 0), &type_integer,
                  &last);
    const Type *integers = list_type(deriver, &type_integer);
    for (int i = 0; i < (rule->parts ? 1 : game->state_count); i++) {
        const Node *value = rule->parts ? rule->parts : rule->state[i];
        const Type *type = rule->parts
                               ? list_type(deriver, type_walked(game_types(game), value->type))
                               : game->state[i].variable.type;
        const Node *given = require_given(&narrowing, value, type, &clauses);
        // Equal lists have equal sums, and that can be solved for the amount that a move takes.
        if (type == integers) {
            nodes_add(deriver, &last,
                      make_clause(deriver, NODE_IF, FILL(deriver, "sum(A) == sum(B)", value, given),
                                  NULL));
        }
    }
    nodes_add_all(deriver, &clauses, last.items, last.count);
    bool done = finish_lookup(&narrowing, rule->name, clauses, lookup);
    narrowing_close(&narrowing);
    return done;
}
