// Finds the statements whose best move is the greatest of a window that slides along the table.
//
// Take `move l + k, r score sums[l + k] - sums[l] for k in 1..K`. Where l falls by 1 and k rises by
// 1, the move has the same target, and its score differs only by a term that all moves of the
// position share. So all but a few moves of a position were weighed for the one before it.
#include "base/numbers.h"
#include "plan/sweep.h"

enum { STEEPEST_SLOPE = 1 << 16, MOST_QUEUED_MOVES = 1 << 23, SHORTEST_QUEUE = 16 };

// How one state variable and the loop's variable change together.
typedef struct {
    const MoveRule *rule;
    int loop; // which clause it is
    const Variable *variable;
    int variable_step;
    int counter_step;
} Shift;

// The least and the most that a number gains from a shift. They are infinite where that is unknown.
typedef struct {
    double least;
    double most;
} Gain;

#define UNKNOWN_GAIN ((Gain){-INFINITY, INFINITY})

static bool is_none(Gain gain) {
    return gain.least == 0 && gain.most == 0;
}

static Gain gain_of(const Shift *shift, const Node *node);

static Gain variable_gain(const Shift *shift, const Variable *variable) {
    double step = variable == shift->variable ? shift->variable_step : 0;
    for (int i = 0; i < shift->rule->clauses.count; i++) {
        const Node *clause = shift->rule->clauses.items[i];
        if (clause->kind == NODE_IF || !node_uses(clause->children[0], variable)) {
            continue;
        }
        if (i == shift->loop) {
            return (Gain){shift->counter_step, shift->counter_step};
        }
        Gain gain = gain_of(shift, clause->children[1]);
        return is_none(gain) || clause->children[0]->kind == NODE_VARIABLE ? gain : UNKNOWN_GAIN;
    }
    return (Gain){step, step};
}

static Gain scaled(Gain gain, double factor) {
    return factor == 0 ? (Gain){0, 0}
                       : (Gain){factor * (factor > 0 ? gain.least : gain.most),
                                factor * (factor > 0 ? gain.most : gain.least)};
}

static Gain added(Gain first, int sign, Gain second) {
    second = scaled(second, sign);
    return (Gain){first.least + second.least, first.most + second.most};
}

static bool is_small_literal(const Node *node) {
    return node->kind == NODE_INTEGER && magnitude(node->integer) <= STEEPEST_SLOPE;
}

static Gain arithmetic_gain(const Node *node, Gain left, Gain right) {
    const Node *const *sides = node->children;
    if (node->operation <= OPERATION_SUBTRACT) {
        return added(left, node->operation == OPERATION_ADD ? 1 : -1, right);
    }
    for (int i = 0; node->operation == OPERATION_MULTIPLY && i < 2; i++) {
        if (is_small_literal(sides[i])) {
            return scaled(i == 0 ? right : left, (double)sides[i]->integer);
        }
    }
    if (node->operation == OPERATION_DIVIDE && is_small_literal(sides[1]) &&
        sides[1]->integer > 0) {
        Gain exact = scaled(left, 1 / (double)sides[1]->integer);
        return (Gain){floor(exact.least), ceil(exact.most)};
    }
    return is_none(left) && is_none(right) ? left : UNKNOWN_GAIN;
}

// What is not a number gains nothing where it stays the same.
static Gain gain_of(const Shift *shift, const Node *node) {
    if (node->kind == NODE_VARIABLE) {
        return variable_gain(shift, node->variable);
    }
    Gain hull = {0, 0};
    Gain sides[2] = {{0}};
    for (int i = 0; i < node->count; i++) {
        Gain gain = sides[i > 0] = gain_of(shift, node->children[i]);
        hull = i == 0 ? gain : (Gain){fmin(hull.least, gain.least), fmax(hull.most, gain.most)};
    }
    if (node->kind == NODE_BINARY) {
        Gain gain = arithmetic_gain(node, sides[0], sides[1]);
        return fmax(-gain.least, gain.most) <= STEEPEST_SLOPE ? gain : UNKNOWN_GAIN;
    }
    if (node->kind == NODE_UNARY) {
        return scaled(hull, -1);
    }
    if (node->kind == NODE_COMPARE && hull.least == hull.most) {
        return (Gain){0, 0};
    }
    bool picks = node_calls(node, BUILTIN_MIN) || node_calls(node, BUILTIN_MAX);
    return picks || is_none(hull) ? hull : UNKNOWN_GAIN;
}

static bool uses_loop(const Shift *shift, const Node *node) {
    bool uses = false;
    for (int i = shift->loop; i < shift->rule->clauses.count; i++) {
        const Node *clause = shift->rule->clauses.items[i];
        const Node *target = clause->children[0];
        uses |= clause->kind != NODE_IF &&
                (target->kind != NODE_VARIABLE || node_uses(node, target->variable));
    }
    return uses;
}

// Finds the part of a score that a shift changes, which must be the same for all moves.
static bool split_score(const Shift *shift, const Node *term, int sign, MoveQueue *queue) {
    Gain gain = gain_of(shift, term);
    if (gain.least == gain.most) {
        queue->slope += sign * (int64_t)gain.least;
        return true;
    }
    if (!uses_loop(shift, term) && queue->term_count < MOST_SHARED_TERMS) {
        queue->terms[queue->term_count] = term;
        queue->signs[queue->term_count++] = sign;
        return true;
    }
    if (term->kind == NODE_UNARY) {
        return split_score(shift, term->children[0], -sign, queue);
    }
    return term->kind == NODE_BINARY && term->operation <= OPERATION_SUBTRACT &&
           split_score(shift, term->children[0], sign, queue) &&
           split_score(shift, term->children[1], term->operation == OPERATION_ADD ? sign : -sign,
                       queue);
}

// Whether a shift leaves a move the same: its conditions, its target and most of its score.
static bool keeps_move(const Shift *shift, int state_count, MoveQueue *queue) {
    const MoveRule *rule = shift->rule;
    bool keeps = true;
    for (int i = shift->loop + 1; keeps && i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        keeps = is_none(gain_of(shift, clause->children[clause->count - 1]));
    }
    for (int i = 0; keeps && i < state_count; i++) {
        keeps = is_none(gain_of(shift, rule->state[i]));
    }
    return keeps && (!rule->score || split_score(shift, rule->score, 1, queue));
}

// Whether both ends of the window go one way as the table is filled, which it finds.
static bool slides(const Shift *shift, bool descending, MoveQueue *queue) {
    const Node *range = shift->rule->clauses.items[shift->loop]->children[1];
    Gain ends[2];
    for (int i = 0; i < 2; i++) {
        Gain end = added(gain_of(shift, range->children[i]), -1,
                         (Gain){shift->counter_step, shift->counter_step});
        ends[i] = scaled(end, descending ? -1 : 1);
    }
    queue->is_reversed = ends[0].least < 0 || ends[1].least < 0;
    queue->expires = !is_none(ends[queue->is_reversed]);
    return !queue->is_reversed || (ends[0].most <= 0 && ends[1].most <= 0);
}

// The clause of a statement's only loop, where that is over a range; otherwise -1.
static int find_loop(const MoveRule *rule) {
    int loop = -1;
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        if (clause->kind == NODE_FOR && (loop >= 0 || clause->children[1]->kind != NODE_RANGE)) {
            return -1;
        }
        loop = clause->kind == NODE_FOR ? i : loop;
    }
    return rule->state && !rule->ways ? loop : -1;
}

// The variables inside the one that slides need a queue for each of their values.
static bool find_room(const SweepRequest *request, double passes, MoveQueue *queue) {
    const Game *game = request->rules;
    double queues = 1 + game->partizan;
    for (int level = queue->level + 1; level < game->state_count; level++) {
        queues *= (double)table_axis_size(request->size, request->order->axes[level].variable);
    }
    queue->capacity = 1;
    while (queue->expires && (double)queue->capacity < fmin(passes, MOST_QUEUED_MOVES + 1)) {
        queue->capacity *= 2;
    }
    return queues * (double)(queue->capacity + 2) <= MOST_QUEUED_MOVES;
}

bool find_queue(const SweepRequest *request, int index, double passes, MoveQueue *queue) {
    const Game *game = request->rules;
    const MoveRule *rule = &game->moves[index];
    int loop = find_loop(rule);
    if (loop < 0 || passes < SHORTEST_QUEUE || request->order->staying >> index & 1) {
        return false;
    }
    for (int level = game->state_count - 1; level >= 0; level--) {
        Axis axis = request->order->axes[level];
        for (int step = -1; step <= 1; step++) {
            Shift shift = {rule, loop, &game->state[axis.variable].variable, 1, step};
            *queue = (MoveQueue){.loop = loop, .level = level, .counter_step = step};
            if (keeps_move(&shift, game->state_count, queue) &&
                slides(&shift, axis.descending, queue) && find_room(request, passes, queue)) {
                return true;
            }
        }
    }
    return false;
}
