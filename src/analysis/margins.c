// The *height* of a position is the sum of the variables that only fall, less those that only rise.
// A move that takes k items lowers it by k and scores at most k times the greatest item, so no play
// scores more than that *rate* times the range of the height.
#include "analysis/margins.h"

#include "base/effort.h"

// Where the players take turns, each makes about half of the moves.
End most_scored(const Game *game, Interval scores, End moves) {
    End most = end_multiply(interval_magnitude(scores), moves);
    End spread = end_add(end_max(scores.high, 0), end_max(-scores.low, 0));
    return game->again ? most : end_min(most, end_multiply(spread, moves / 2 + 1));
}

typedef struct {
    Facts facts;
    int weights[MOST_AXES]; // of each variable in the height
    const MoveRule *rule;
    Linear descent; // what its move takes from the height
    End rate;       // the greatest so far
} Descender;

// Whether `last - first` is evidently at most the descent.
static bool is_within_descent(Descender *descender, const Node *first, int gap, const Node *last) {
    Facts *facts = &descender->facts;
    Linear length = facts_sum(facts, facts_linear(facts, last), -1, facts_linear(facts, first));
    return facts_show(facts, length, gap, descender->descent);
}

static bool is_natural(Facts *facts, const Node *number) {
    return number->kind != NODE_OMITTED &&
           facts_show(facts, (Linear){0}, 0, facts_linear(facts, number));
}

// Whether a sequence has no more items than the descent.
static bool is_short(Descender *descender, const Node *sequence) {
    const Node *const *parts = sequence->children;
    if (sequence->kind == NODE_COMPREHENSION) {
        bool has_one_loop = parts[1]->kind == NODE_FOR;
        for (int i = 2; i < sequence->count; i++) {
            has_one_loop &= parts[i]->kind != NODE_FOR;
        }
        return has_one_loop && is_short(descender, parts[1]->children[1]);
    }
    if (sequence->kind == NODE_RANGE) {
        return is_within_descent(descender, parts[0], 1, parts[1]);
    }
    return sequence->kind == NODE_SLICE && parts[3]->kind == NODE_OMITTED &&
           is_natural(&descender->facts, parts[1]) && is_natural(&descender->facts, parts[2]) &&
           is_within_descent(descender, parts[1], 0, parts[2]);
}

// The list that a node such as `sums[i]` has the running totals of, or NULL.
static const Node *summed_list(const Node *item) {
    const Node *sums = item->kind == NODE_INDEX ? item->children[0] : NULL;
    if (!sums || sums->kind != NODE_HELPER || sums->count > 0) {
        return NULL;
    }
    sums = sums->helper->body;
    if (sums->kind == NODE_CONCATENATE && sums->children[0]->kind == NODE_LIST &&
        sums->children[0]->count == 1 && node_is_integer(sums->children[0]->children[0], 0)) {
        sums = sums->children[1];
    }
    return node_calls(sums, BUILTIN_ACCUMULATE) ? sums->children[0] : NULL;
}

// The list whose items a number adds up, where it has no more of them than the descent; or NULL.
static const Node *short_sum(Descender *descender, const Node *number) {
    const Node *const *sides = number->children;
    if (node_calls(number, BUILTIN_SUM) && (number->count == 1 || node_is_integer(sides[1], 0))) {
        return is_short(descender, sides[0]) ? sides[0] : NULL;
    }
    const Node *list = node_applies(number, OPERATION_SUBTRACT) ? summed_list(sides[0]) : NULL;
    bool is_near = list && list == summed_list(sides[1]);
    for (int i = 0; is_near && i < 2; i++) {
        is_near = is_natural(&descender->facts, sides[i]->children[1]) &&
                  is_within_descent(descender, sides[i]->children[1], 0, sides[!i]->children[1]);
    }
    return is_near ? list : NULL;
}

// A number whose product with the descent is at least the node's magnitude.
static End rate_of(Descender *descender, const Node *node) {
    Facts *facts = &descender->facts;
    const Node *const *sides = node->children;
    End most = interval_magnitude(bounds_of(&facts->analyser, node));
    const Node *list = short_sum(descender, node);
    if (list) {
        Interval item = interval_of_item(bounds_of(&facts->analyser, list), list->type);
        return end_min(most, interval_magnitude(item));
    }
    if (node->kind == NODE_HELPER && !node->helper->recursive &&
        task_charge(facts->arena.task, 1)) {
        FactsMark mark = facts_mark(facts);
        bool has_call = false;
        for (int i = 0; i < node->count; i++) {
            has_call |= node_has(sides[i], NODE_HELPER);
        }
        facts_assume_arguments(facts, node);
        most = has_call ? most : end_min(most, rate_of(descender, node->helper->body));
        facts_release(facts, mark);
        return most;
    }
    if (node_applies(node, OPERATION_ADD) || node_applies(node, OPERATION_SUBTRACT)) {
        most = end_min(most, end_add(rate_of(descender, sides[0]), rate_of(descender, sides[1])));
    }
    for (int i = 0; node_applies(node, OPERATION_MULTIPLY) && i < 2; i++) {
        End factor = interval_magnitude(bounds_of(&facts->analyser, sides[!i]));
        most = end_min(most, end_multiply(rate_of(descender, sides[i]), factor));
    }
    if (node->kind == NODE_UNARY && node->operation == OPERATION_NEGATE) {
        return rate_of(descender, sides[0]);
    }
    bool counts = most > 1 && is_natural(facts, node) &&
                  facts_show(facts, facts_linear(facts, node), 0, descender->descent);
    return counts ? 1 : most;
}

static Linear height_of(Descender *descender, const Linear *state) {
    Linear height = {0};
    for (int i = 0; i < descender->facts.analyser.game->state_count; i++) {
        height = descender->weights[i]
                     ? facts_sum(&descender->facts, height, descender->weights[i], state[i])
                     : height;
    }
    return height;
}

static Linear present_height(Descender *descender) {
    const Game *game = descender->facts.analyser.game;
    Linear here[MOST_AXES];
    for (int i = 0; i < game->state_count; i++) {
        here[i] = facts_atom(&descender->facts, &game->state[i].variable);
    }
    return height_of(descender, here);
}

static void note_move(void *data) {
    Descender *descender = data;
    Facts *facts = &descender->facts;
    const MoveRule *rule = descender->rule;
    Linear next[MOST_AXES];
    for (int i = 0; i < facts->analyser.game->state_count; i++) {
        next[i] = facts_linear(facts, rule->state[i]);
    }
    facts_assume_domain(facts, next);
    descender->descent =
        facts_sum(facts, present_height(descender), -1, height_of(descender, next));
    End rate = !facts_show(facts, (Linear){0}, 1, descender->descent) ? UNBOUNDED
               : rule->score ? rate_of(descender, rule->score)
                             : 0;
    descender->rate = end_max(descender->rate, rate);
}

// The height of an interval is its length, which is seldom far below 0.
static End height_range(Descender *descender, const TableSize *size) {
    Interval heights = interval_point(0);
    for (int i = 0; i < descender->facts.analyser.game->state_count; i++) {
        if (descender->weights[i]) {
            heights = interval_apply(descender->weights[i] > 0 ? OPERATION_ADD : OPERATION_SUBTRACT,
                                     heights, size->ranges[i]);
        }
    }
    if (facts_show(&descender->facts, linear_constant(-1), 0, present_height(descender))) {
        heights.low = end_max(heights.low, -1);
    }
    return end_max(interval_count(heights), 1) - 1;
}

End most_scored_in_table(Machine *machine, const TableOrder *order, const TableSize *size,
                         Interval scores) {
    const Game *game = machine_game(machine);
    if (!game->points || game->splits || !order->progresses) {
        return UNBOUNDED;
    }
    Allowance outer = task_begin_attempt(game->task, PLANNING_STEPS / 8);
    Descender descender = {0};
    for (int level = 0; level < game->state_count; level++) {
        Axis axis = order->axes[level];
        descender.weights[axis.variable] =
            order->monotonic >> axis.variable & 1 ? (axis.never_rises ? 1 : -1) : 0;
    }
    Facts *facts = &descender.facts;
    facts_open(facts, machine);
    facts_assume_table(facts, size);
    End range = height_range(&descender, size);
    for (int i = 0; i < game->ending_count; i++) {
        facts_assume(facts, game->endings[i].condition, false);
    }
    for (int i = 0; i < game->move_count; i++) {
        descender.rule = &game->moves[i];
        facts_visit_cases(facts, game->moves[i].clauses, note_move, &descender);
    }
    facts_close(facts);
    bool is_bounded = !task_failed(game->task) && descender.rate < UNBOUNDED;
    task_end_attempt(game->task, outer);
    return is_bounded
               ? end_min(end_multiply(descender.rate, range), most_scored(game, scores, range))
               : UNBOUNDED;
}
