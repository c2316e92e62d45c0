// Collects the constants of a game's rules, folding expressions such as 10 ** 12.
#include "analysis/constants.h"

#include "base/effort.h"
#include "base/numbers.h"

enum {
    LONGEST_WORD = 5, // a longer string is an alphabet, whose characters are all alike
};

typedef struct {
    Machine *machine;
    Task *task;
    Constants *constants;
    bool is_in_output;
} Collector;

static bool add_value(const Collector *collector, const Type *type, Value value, bool character) {
    if (!type_is_sequence(type)) {
        Constants *constants = collector->constants;
        Integers *list = character ? &constants->characters : &constants->numbers;
        int64_t size = value.integer == INT64_MIN ? INT64_MAX : (int64_t)magnitude(value.integer);
        return (collector->is_in_output && (character || size <= SMALL_CONSTANT)) ||
               VECTOR_PUSH(collector->task, list, size);
    }
    bool alphabet = type->kind == TYPE_STRING && value.list->length > LONGEST_WORD;
    for (int64_t i = 0; !alphabet && i < value.list->length; i++) {
        if (!add_value(collector, type_stored_at(type, i), value.list->items[i],
                       type->kind == TYPE_STRING)) {
            return false;
        }
    }
    return true;
}

static bool varies(const Node *node, const void *data) {
    Machine *machine = ((const Collector *)data)->machine;
    return node->kind == NODE_QUERY || (node->kind == NODE_HELPER && !node->helper->in_rules) ||
           (node->kind == NODE_VARIABLE && (node->variable->kind != VARIABLE_PARAMETER ||
                                            !machine_has_parameter(machine, node->variable->slot)));
}

// An expression that cannot be evaluated adds nothing: the search reports it if it matters.
static bool add_folded(const Collector *collector, const Node *node) {
    Task *task = collector->task;
    Arena *scratch = machine_scratch(collector->machine);
    ArenaMark mark = arena_mark(scratch);
    Allowance outer = task_begin_attempt(task, FOLDING_STEPS);
    Value value;
    bool evaluated = machine_evaluate(collector->machine, node, NULL, 0, &value);
    bool overflows = task->error.failure == FAILURE_OVERFLOW;
    task_forgive_invalid(task);
    bool done =
        task_end_attempt(task, outer) &&
        (!evaluated || add_value(collector, node->type, value, false)) &&
        (!overflows || add_value(collector, &type_integer, integer_value(INT64_MAX), false));
    arena_release(scratch, mark);
    return done;
}

static bool collect(const Collector *collector, const Node *node) {
    if (!node || node->kind == NODE_OMITTED) {
        return true;
    }
    bool foldable = node->type && (type_is_number(node->type) || node->kind == NODE_STRING ||
                                   node->kind == NODE_VARIABLE);
    if (foldable && !node_any(node, varies, collector)) {
        return add_folded(collector, node);
    }
    // In the output, a modulus such as 10^9 + 7 marks no place where the answer changes.
    bool has_modulus = collector->is_in_output && (node_applies(node, OPERATION_REMAINDER) ||
                                                   node_calls(node, BUILTIN_MODULAR_POWER));
    for (int i = 0; i < node->count - has_modulus; i++) {
        if (!collect(collector, node->children[i])) {
            return false;
        }
    }
    const Helper *helper = node->kind == NODE_HELPER ? node->helper : NULL;
    return task_charge(collector->task, node->height) &&
           (!helper || helper->in_rules || helper->recursive || collect(collector, helper->body));
}

static bool collect_move(const Collector *collector, const Game *game, const MoveRule *move) {
    bool done = collect(collector, move->parts) && collect(collector, move->score);
    for (int i = 0; done && i < move->clauses.count; i++) {
        done = collect(collector, move->clauses.items[i]);
    }
    for (int i = 0; done && move->state && i < game->state_count; i++) {
        done = collect(collector, move->state[i]);
    }
    return done;
}

static void sort_distinct(Integers *list) {
    if (list->count == 0) {
        return;
    }
    sort_integers(list->items, list->count);
    int64_t kept = 1;
    for (int64_t i = 1; i < list->count; i++) {
        if (list->items[i] != list->items[kept - 1]) {
            list->items[kept++] = list->items[i];
        }
    }
    list->count = kept;
}

bool constants_collect(Machine *machine, const Node *output, Constants *constants) {
    const Game *game = machine_game(machine);
    *constants = (Constants){0};
    Collector collector = {machine, game->task, constants, false};
    bool done = collect(&collector, game->final_payoff);
    for (int i = 0; done && i < game->move_count; i++) {
        done = collect_move(&collector, game, &game->moves[i]);
    }
    for (int i = 0; done && i < game->ending_count; i++) {
        done = collect(&collector, game->endings[i].condition) &&
               collect(&collector, game->endings[i].payoff);
    }
    for (int64_t i = 0; done && i < game->helpers.count; i++) {
        const Helper *helper = game->helpers.items[i];
        done = !helper->in_rules || helper->is_derived || collect(&collector, helper->body);
    }
    collector.is_in_output = true;
    done = done && collect(&collector, output);
    sort_distinct(&constants->numbers);
    sort_distinct(&constants->characters);
    return done;
}

void constants_free(Constants *constants) {
    VECTOR_FREE(&constants->numbers);
    VECTOR_FREE(&constants->characters);
}
