#include "derive/table_loops.h"

enum { SHORTEST_ROOTED_LOOP = 64 }; // fewer passes are as quick as a square root

Nodes with_value(Deriver *deriver, Nodes rest, const Node *target, const Node *value) {
    for (int i = 0; i < target->count; i++) {
        rest = with_value(deriver, rest, target->children[i], value->children[i]);
    }
    for (int i = 0; target->kind == NODE_VARIABLE && i < rest.count; i++) {
        rest.items[i] = substitute(deriver, rest.items[i], target, value);
    }
    return rest;
}

// The expressions of each position that a statement leads to, one position after the other.
static Nodes targets_of(const RuleWriter *writer, const Node *results) {
    const Game *game = writer->deriver->game;
    MoveRule rule = {.state = writer->rule->state ? results->children : NULL,
                     .parts = writer->rule->state ? NULL : results->children[0]};
    Nodes targets = {0};
    for (int part = 0; part < move_target_count(&rule); part++) {
        nodes_add_all(writer->deriver, &targets, move_target(game, &rule, part), game->state_count);
    }
    return targets;
}

// A loop over the numbers from the greatest of ends[0] to the least of ends[1]. For a family such
// as `squares`, the first has none.
typedef struct {
    Deriver *deriver;
    const Node *clause;
    Nodes ends[2];
    Nodes inner; // the variables that it and the later clauses bind
    bool has_changed;
} Loop;

static void add_end_parts(Deriver *deriver, Nodes *parts, const Node *end, bool is_upper) {
    bool is_shifted = end->kind == NODE_BINARY && end->operation <= OPERATION_SUBTRACT &&
                      end->children[1]->kind == NODE_INTEGER;
    const Node *extreme = is_shifted ? end->children[0] : end;
    if (!node_calls(extreme, is_upper ? BUILTIN_MIN : BUILTIN_MAX)) {
        nodes_add(deriver, parts, end);
        return;
    }
    for (int i = 0; i < extreme->count; i++) {
        const Node *part = extreme->children[i];
        part = is_shifted ? make_operator(deriver, part, end->operation, end->children[1]) : part;
        add_end_parts(deriver, parts, part, is_upper);
    }
}

// Returns false where the first of the nodes is no such loop.
static bool open_loop(Deriver *deriver, Nodes pending, Loop *loop) {
    const Node *clause = pending.items[0];
    const Node *sequence = clause->children[1];
    bool is_family =
        node_row(sequence)->group == CLASS_FAMILY && !node_calls(sequence, BUILTIN_STEPPED_RANGE);
    if (clause->children[0]->kind != NODE_VARIABLE ||
        (sequence->kind != NODE_RANGE && !is_family) ||
        interval_magnitude(interval_here(deriver, sequence->children[sequence->count - 1])) >=
            FITS_64_BITS / 4) {
        return false;
    }
    *loop = (Loop){.deriver = deriver, .clause = clause};
    if (!is_family) {
        add_end_parts(deriver, &loop->ends[0], sequence->children[0], false);
    }
    add_end_parts(deriver, &loop->ends[1], sequence->children[sequence->count - 1], true);
    for (int i = 0; i + 1 < pending.count; i++) {
        add_bound_variables(deriver, &loop->inner, pending.items[i]);
    }
    return true;
}

static const Node *close_loop(const Loop *loop, const Node *counter) {
    Deriver *deriver = loop->deriver;
    const Node *sequence = loop->clause->children[1];
    const Node *ends[] = {sequence->children[0], NULL};
    for (int upper = 0; upper < 2; upper++) {
        Nodes parts = loop->ends[upper];
        Node model = {NODE_BUILTIN, .type = &type_integer,
                      .builtin = upper ? BUILTIN_MIN : BUILTIN_MAX};
        if (parts.count > 0) {
            ends[upper ? sequence->count - 1 : 0] =
                parts.count == 1 ? parts.items[0]
                                 : make_node(deriver, model, parts.items, parts.count);
        }
    }
    return make_clause(deriver, NODE_FOR, counter,
                       with_children(deriver, sequence, ends, sequence->count));
}

// Takes an inequality that every move meets as an end of the loop, where it says more than those.
static void add_end(void *data, Inequality known) {
    Loop *loop = data;
    Deriver *deriver = loop->deriver;
    Facts *facts = &deriver->frame->facts;
    const Node *counter = loop->clause->children[0];
    TermSum room = {.constant = -known.gap};
    sum_add(deriver, &room, 1, known.high);
    sum_add(deriver, &room, -1, known.low);
    int64_t factor = known.is_unequal ? 0 : sum_take(&room, counter->variable);
    bool is_upper = factor < 0;
    const Node *end =
        is_upper || (factor == 1 && loop->ends[0].count > 0) ? sum_node(deriver, &room) : NULL;
    if (!end || uses_any(end, loop->inner) || node_any(end, takes_work, NULL) ||
        !is_total(deriver, end)) {
        return;
    }
    const Node *zero = make_integer(deriver, 0);
    end = !is_upper ? simplify_term(deriver, make_operator(deriver, zero, OPERATION_SUBTRACT, end))
          : factor < -1
              ? make_operator(deriver, end, OPERATION_DIVIDE, make_integer(deriver, -factor))
              : end;
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, close_loop(loop, counter));
    bool is_known = shows(deriver, is_upper ? counter : end, 0, is_upper ? end : counter);
    facts_release(facts, mark);
    Nodes parts = {0};
    for (int i = 0; !is_known && i < loop->ends[is_upper].count; i++) {
        const Node *part = loop->ends[is_upper].items[i];
        if (!shows(deriver, is_upper ? end : part, 0, is_upper ? part : end)) {
            nodes_add(deriver, &parts, part);
        }
    }
    if (!is_known) {
        nodes_add(deriver, &parts, end);
        loop->ends[is_upper] = parts;
        loop->has_changed = true;
    }
}

static const Node *root_end(const Loop *loop, const Node *term, bool is_at_most, const Node *bound);

// The same for a sum or a difference.
static const Node *root_end_of_sum(const Loop *loop, const Node *sum, bool is_at_most,
                                   const Node *bound) {
    bool on_right = node_uses(sum->children[1], loop->clause->children[0]->variable);
    bool flips = on_right && sum->operation == OPERATION_SUBTRACT;
    const char *inverse = sum->operation == OPERATION_ADD ? "A - B" : flips ? "B - A" : "A + B";
    return root_end(loop, sum->children[on_right], is_at_most != flips,
                    FILL(loop->deriver, inverse, bound, sum->children[!on_right]));
}

// The last value of the counter where a term is at most, or else at least, `bound`, if that keeps
// the counter's square small. Otherwise NULL. The facts are those of a pass.
static const Node *root_end(const Loop *loop, const Node *term, bool is_at_most,
                            const Node *bound) {
    Deriver *deriver = loop->deriver;
    const Node *const *sides = term->children;
    if (term->kind != NODE_BINARY || task_failed(deriver->task) || uses_any(bound, loop->inner) ||
        interval_magnitude(interval_here(deriver, bound)) >= FITS_64_BITS / 4) {
        return NULL;
    }
    if (term->operation <= OPERATION_SUBTRACT) {
        return root_end_of_sum(loop, term, is_at_most, bound);
    }
    bool has_literal = sides[1]->kind == NODE_INTEGER && sides[1]->integer >= 2;
    if (is_at_most && has_literal && term->operation == OPERATION_DIVIDE) {
        return root_end(loop, sides[0], true, FILL(deriver, "(A + 1) * B - 1", bound, sides[1]));
    }
    const Node *counter = loop->clause->children[0];
    bool squares = is_at_most &&
                   (term->operation == OPERATION_MULTIPLY
                        ? shows(deriver, counter, 0, sides[1])
                        : has_literal && term->operation == OPERATION_POWER) &&
                   shows(deriver, counter, 0, sides[0]) &&
                   shows(deriver, make_integer(deriver, 0), 0, counter);
    return squares && !node_any(bound, takes_work, NULL) ? FILL(deriver, "isqrt(max(A, 0))", bound)
                                                         : NULL;
}

// Takes an inequality like `k * k <= n` or `0 <= n - k * (k + 1) // 2` as an end of the loop.
static void add_root_end(void *data, Inequality known) {
    Loop *loop = data;
    Deriver *deriver = loop->deriver;
    Facts *facts = &deriver->frame->facts;
    const Node *counter = loop->clause->children[0];
    if (known.is_unequal || task_failed(deriver->task)) {
        return;
    }
    bool is_at_most = node_uses(known.low, counter->variable);
    FactsMark mark = facts_mark(facts);
    facts_assume_clause(facts, loop->clause);
    bool is_long = interval_count(interval_here(deriver, counter)) > SHORTEST_ROOTED_LOOP;
    const Node *end = is_long ? root_end(loop, is_at_most ? known.low : known.high, is_at_most,
                                         is_at_most ? known.high : known.low)
                              : NULL;
    facts_release(facts, mark);
    bool is_new = end && is_total(deriver, end);
    for (int i = 0; is_new && i < loop->ends[1].count; i++) {
        is_new = !node_has_call(loop->ends[1].items[i], BUILTIN_ISQRT);
    }
    if (is_new) {
        nodes_add(deriver, &loop->ends[1], end);
        loop->has_changed = true;
    }
}

void visit_domain(const RuleWriter *writer, const Node *results,
                  void (*visit)(void *data, Inequality inequality), void *data) {
    Deriver *deriver = writer->deriver;
    const Game *game = deriver->game;
    Nodes state = {0};
    for (int i = 0; i < game->state_count; i++) {
        nodes_add(deriver, &state, make_variable(deriver, &game->state[i].variable));
    }
    Nodes targets = targets_of(writer, results);
    for (int i = 0; i < targets.count && !task_failed(deriver->task); i++) {
        int slot = i % game->state_count;
        const Bounds *bounds = &game->state[slot].domain.items;
        Nodes next = {targets.items + i - slot, state.count, state.count};
        visit(data, (Inequality){.low = substitute_all(deriver, bounds->low, state, next),
                                 .high = targets.items[i]});
        if (bounds->high) {
            visit(data, (Inequality){.low = targets.items[i],
                                     .high = substitute_all(deriver, bounds->high, state, next)});
        }
    }
}

// Ends a loop halfway where it splits in two, and its second half gives the same parts swapped.
static void drop_mirrors(const RuleWriter *writer, Loop *loop, Nodes pending) {
    Deriver *deriver = writer->deriver;
    const Node *counter = loop->clause->children[0];
    Nodes targets = targets_of(writer, pending.items[pending.count - 1]);
    int width = deriver->game->state_count;
    if (pending.count != 2 || targets.count != 2 * width || loop->ends[0].count != 1 ||
        loop->ends[1].count != 1) {
        return;
    }
    TermSum ends = {0};
    sum_add(deriver, &ends, 1, loop->ends[0].items[0]);
    sum_add(deriver, &ends, 1, loop->ends[1].items[0]);
    const Node *total = sum_node(deriver, &ends);
    bool mirrors = total != NULL;
    for (int i = 0; mirrors && i < targets.count / 2; i++) {
        const Node *opposite = make_operator(deriver, total, OPERATION_SUBTRACT, counter);
        TermSum excess = {0};
        sum_add(deriver, &excess, 1, substitute(deriver, targets.items[i], counter, opposite));
        sum_add(deriver, &excess, -1, targets.items[width + i]);
        const Node *rest = sum_node(deriver, &excess);
        mirrors = rest && node_is_integer(rest, 0);
    }
    if (mirrors) {
        loop->ends[1].items[0] =
            make_operator(deriver, total, OPERATION_DIVIDE, make_integer(deriver, 2));
        loop->has_changed = true;
    }
}

// The conditions that become needless are left for simplify_term to drop.
static void tighten(const RuleWriter *writer, Loop *loop, Nodes pending) {
    for (int i = 1; i + 1 < pending.count; i++) {
        if (pending.items[i]->kind == NODE_IF) {
            condition_inequalities(pending.items[i]->children[0], true, add_end, loop);
            condition_inequalities(pending.items[i]->children[0], true, add_root_end, loop);
        }
    }
    visit_domain(writer, pending.items[pending.count - 1], add_end, loop);
    visit_domain(writer, pending.items[pending.count - 1], add_root_end, loop);
    if (writer->drops_mirrors) {
        drop_mirrors(writer, loop, pending);
    }
    const Node *tight = close_loop(loop, loop->clause->children[0]);
    if (loop->has_changed &&
        (loop->ends[0].count > 0 || is_total(writer->deriver, tight->children[1]))) {
        pending.items[0] = tight;
    }
}

// The state variable that a move sets to its loop's variable, give or take a constant; or -1.
static int landing_variable(const RuleWriter *writer, const Node *counter, const Node *results) {
    Nodes targets = targets_of(writer, results);
    for (int i = 0; i < targets.count; i++) {
        TermSum sum = {0};
        sum_add(writer->deriver, &sum, 1, targets.items[i]);
        if (sum.count == 1 && sum_take(&sum, counter->variable) == 1) {
            return i % writer->deriver->game->state_count;
        }
    }
    return -1;
}

// Turns `move m, r for m in l + 1..r` into `move l + k, r for k in 1..r - l`.
static void count_distances(const RuleWriter *writer, Loop *loop, Nodes pending) {
    Deriver *deriver = writer->deriver;
    const Node *counter = loop->clause->children[0];
    int slot = landing_variable(writer, counter, pending.items[pending.count - 1]);
    if (slot < 0 || loop->ends[0].count == 0) {
        return;
    }
    int sign = -1;
    for (int level = 0; level < deriver->game->state_count; level++) {
        Axis axis = writer->order->axes[level];
        sign = axis.variable == slot && axis.descending ? 1 : sign;
    }
    const Node *origin = make_variable(deriver, &deriver->game->state[slot].variable);
    Loop distances = {.deriver = deriver, .clause = loop->clause};
    for (int upper = 0; upper < 2; upper++) {
        for (int i = 0; i < loop->ends[upper].count; i++) {
            TermSum sum = {0};
            sum_add(deriver, &sum, sign, loop->ends[upper].items[i]);
            sum_add(deriver, &sum, -sign, origin);
            const Node *end = sum_node(deriver, &sum);
            if (!end) {
                return;
            }
            nodes_add(deriver, &distances.ends[sign > 0 ? upper : !upper], end);
        }
    }
    const Node *distance = make_local(deriver, "k", &type_integer);
    with_value(
        deriver, pending, counter,
        make_operator(deriver, origin, sign > 0 ? OPERATION_ADD : OPERATION_SUBTRACT, distance));
    pending.items[0] = close_loop(&distances, distance);
}

void reshape_loop(const RuleWriter *writer, Nodes pending) {
    Loop loop;
    if (writer->form != FORM_LOOSE && open_loop(writer->deriver, pending, &loop)) {
        (writer->form == FORM_TIGHT ? tighten : count_distances)(writer, &loop, pending);
    }
}
