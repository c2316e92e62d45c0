#include "heap/period/window.h"

#include <inttypes.h>

#include "analysis/facts.h"
#include "base/effort.h"
#include "heap/period/repeat.h"

enum { WIDEST_WINDOW = 1000000 }; // a wider one is unlikely to repeat within a judge's memory

// Whether a node has the same value for all the heaps that the facts allow.
static bool is_constant(Facts *facts, const Node *node) {
    const Variable *heap = &facts->analyser.game->state[0].variable;
    if (!node_uses(node, heap) || facts_decide(facts, node)) {
        return true;
    }
    const Node *const *children = node->children;
    for (int i = 0; node_builtin(node) == BUILTIN_MIN && node->count == 2 && i < 2; i++) {
        if (type_is_number(node->type) && is_constant(facts, children[i]) &&
            facts_show(facts, facts_linear(facts, children[i]), 0,
                       facts_linear(facts, children[!i]))) {
            return true;
        }
    }
    bool same = node->kind != NODE_VARIABLE;
    for (int i = 0; same && i < node->count; i++) {
        same = is_constant(facts, children[i]);
    }
    return same;
}

// The most that a rule takes, or UNBOUNDED. Clears `*same` if the amounts depend on the heap.
static End largest_amount(Facts *facts, const MoveRule *rule, bool *same) {
    const Node *next = rule->state[0];
    if (next->kind != NODE_BINARY || next->operation != OPERATION_SUBTRACT ||
        next->children[0]->kind != NODE_VARIABLE ||
        next->children[0]->variable->kind != VARIABLE_STATE) {
        return UNBOUNDED;
    }
    FactsMark mark = facts_mark(facts);
    for (int i = 0; i < rule->clauses.count; i++) {
        *same = *same && is_constant(facts, rule->clauses.items[i]);
        facts_assume_clause(facts, rule->clauses.items[i]);
    }
    *same = *same && is_constant(facts, next->children[1]);
    End amount = bounds_of(&facts->analyser, next->children[1]).high;
    facts_release(facts, mark);
    return amount;
}

static int64_t find_window(Facts *facts) {
    const Game *game = facts->analyser.game;
    const Bounds *domain = &game->state[0].domain.items;
    if (game->state_count > 1 || game->splits || game->partizan || game->points ||
        domain->low->kind != NODE_INTEGER || domain->low->integer != 0 ||
        (domain->high && domain->high->kind != NODE_INTEGER &&
         domain->high->kind != NODE_VARIABLE)) {
        return 0;
    }
    End window = 1;
    bool same = true;
    for (int i = 0; i < game->move_count; i++) {
        window = end_max(window, largest_amount(facts, &game->moves[i], &same));
    }
    if (window > WIDEST_WINDOW) {
        return 0;
    }
    facts_add(facts, linear_constant((int64_t)window), 0,
              facts_atom(facts, &game->state[0].variable));
    same = true;
    for (int i = 0; i < game->ending_count; i++) {
        same = same && is_constant(facts, game->endings[i].condition);
    }
    for (int i = 0; i < game->move_count; i++) {
        largest_amount(facts, &game->moves[i], &same);
    }
    return same ? (int64_t)window : 0;
}

bool window_find(Machine *machine, const TableOrder *order, int64_t *window) {
    Task *task = machine_task(machine);
    *window = 0;
    if (!order->found || order->axes[0].descending) {
        return true;
    }
    Allowance outer = task_begin_attempt(task, ORDER_STEPS);
    Facts facts;
    facts_open(&facts, machine);
    int64_t found = find_window(&facts);
    *window = task_failed(task) ? 0 : found;
    facts_close(&facts);
    return task_end_attempt(task, outer);
}

void window_explain(Text *text, int64_t window) {
    text_format(text,
                "no move takes more than %" PRId64
                ", so once that many values in a row come again, "
                "all that follow them do",
                window);
}

bool window_find_period(const Table *values, int64_t window, Arena *arena, HeapPeriod *result) {
    Repeat repeat;
    if (!repeat_find(values, VIEW_VALUES, window, &repeat)) {
        return false;
    }
    if (repeat.period == 0) {
        return true;
    }
    Text reason = {.task = values->task};
    text_append(&reason, "Large heaps all have the same moves, and ");
    window_explain(&reason, window);
    text_append(&reason, ".");
    *result = (HeapPeriod){.found = true,
                           .proved = true,
                           .period = repeat_period(repeat, values),
                           .method = "periodicity theorem for bounded moves",
                           .reason = text_finish(&reason, arena)};
    return result->reason != NULL;
}
