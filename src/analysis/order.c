// Works out how each move changes each variable, and nests the loops to suit all moves.
#include "analysis/order.h"

#include "analysis/bits.h"
#include "analysis/required.h"
#include "analysis/table_size.h"
#include "base/effort.h"
#include "base/numbers.h"

enum { MOST_SPLITS = 4 }; // of a target by its conditions, each of which doubles the work
enum { SHORT_STEP = 4 };  // see TableOrder.creeping

// The sets of state variables that one move takes down (0) or up (1).
typedef struct {
    unsigned weakly[2];
    unsigned strictly[2];
    unsigned bitwise[2]; // by only clearing bits, or only setting them
    unsigned swept;      // see TableOrder
    unsigned creeping;
    unsigned paces; // it shifts another by at least their new value
    // For each set of the first two variables, a bit where their sum falls with those taken away.
    unsigned diagonals;
    unsigned copies[MOST_AXES]; // for each variable, a bit for another whose value it gets
    int rule;
    bool sum_stays_down; // the sum of all variables does not rise
    bool sum_falls;
} Change;

typedef VECTOR(Change) Changes;

static bool is_sum_of_variables(const Node *node) {
    bool is_sum = node->kind == NODE_BINARY && node->operation <= OPERATION_SUBTRACT;
    return is_sum ? is_sum_of_variables(node->children[0]) && is_sum_of_variables(node->children[1])
                  : node->kind == NODE_VARIABLE || node->kind == NODE_INTEGER;
}

static bool divides(const Node *node, const void *unused) {
    (void)unused;
    return node_applies(node, OPERATION_DIVIDE) || node_applies(node, OPERATION_SHIFT_RIGHT);
}

// Whether a node is a name for a quotient, as in `for x in [a // 2, a // 3]`, which skips most
// values.
static bool names_quotient(Clauses clauses, const Node *node) {
    bool names = false;
    for (int i = 0; node->kind == NODE_VARIABLE && i < clauses.count; i++) {
        const Node *const *parts = clauses.items[i]->children;
        names |= clauses.items[i]->kind != NODE_IF && node_uses(parts[0], node->variable) &&
                 parts[1]->kind != NODE_RANGE && node_any(parts[1], divides, NULL);
    }
    return names;
}

static bool changes_bits(const Node *node) {
    return node->kind == NODE_BINARY && node->operation >= OPERATION_BIT_AND &&
           node->operation <= OPERATION_BIT_XOR;
}

// Whether a node is like `(x + 1) % N` or `x ^ a[i]`.
static bool goes_round(const Node *node, const Variable *variable) {
    return node->kind == NODE_BINARY && node_uses(node->children[0], variable) &&
           (node->operation == OPERATION_REMAINDER
                ? node->children[0]->kind == NODE_BINARY &&
                      !node_uses_kind(node->children[1], VARIABLE_STATE)
                : node->operation == OPERATION_BIT_XOR);
}

typedef struct {
    Facts *facts;
    int rule;
    unsigned negated; // a bit for each variable that the sum takes away
    Changes *changes;
} RuleVisit;

// Whether a new value is that of any state variable with a shift, or runs through a range. It notes
// a plain copy.
static bool sweeps(const RuleVisit *visit, Linear next, unsigned *copies) {
    Facts *facts = visit->facts;
    const Game *game = facts->analyser.game;
    bool does = false;
    for (int i = 0; next.count > 0 && i < game->state_count; i++) {
        Linear here = facts_atom(facts, &game->state[i].variable);
        bool is_copy = linear_equal(next, here);
        *copies |= (unsigned)is_copy << i;
        does |=
            !is_copy && here.count > 0 && linear_coefficient(next, here.summands[0].variable) == 1;
    }
    Clauses clauses = game->moves[visit->rule].clauses;
    bool runs = false;
    for (int i = 0; next.count == 1 && i < clauses.count; i++) {
        const Node *const *parts = clauses.items[i]->children;
        if (clauses.items[i]->kind == NODE_FOR && parts[1]->kind == NODE_RANGE &&
            parts[0]->kind == NODE_VARIABLE) {
            runs |= linear_as_variable(facts_atom(facts, parts[0]->variable)) ==
                        next.summands[0].variable &&
                    magnitude(next.summands[0].coefficient) <= 2;
        }
        runs &= clauses.items[i]->kind != NODE_IF || !node_has_sequence(parts[0]);
    }
    return does || runs;
}

static void note_diagonals(Facts *facts, const Linear *next, Change *change) {
    Linear here[2];
    for (int i = 0; i < 2; i++) {
        here[i] = facts_atom(facts, &facts->analyser.game->state[i].variable);
    }
    for (unsigned negated = 0; negated < 4; negated++) {
        Linear gain = {0};
        for (int i = 0; i < 2; i++) {
            gain = facts_sum(facts, gain, negated >> i & 1 ? -1 : 1,
                             facts_sum(facts, next[i], -1, here[i]));
        }
        change->diagonals |= (unsigned)facts_show(facts, gain, 1, (Linear){0}) << negated;
    }
}

static bool sets_pace(Facts *facts, const Linear *next, int variable) {
    const Game *game = facts->analyser.game;
    bool sets = false;
    for (int i = 0; !sets && i < game->state_count; i++) {
        Linear step = facts_sum(facts, next[i], -1, facts_atom(facts, &game->state[i].variable));
        sets = i != variable &&
               (facts_show(facts, next[variable], 0, step) ||
                facts_show(facts, next[variable], 0, facts_scaled(facts, step, -1, 0)));
    }
    return sets;
}

static void note_change(const RuleVisit *visit, const Node *const *expressions, int count) {
    Facts *facts = visit->facts;
    const Game *game = facts->analyser.game;
    Linear next[MOST_AXES] = {0};
    for (int i = 0; i < count; i++) {
        next[i] = facts_linear(facts, expressions[i]);
    }
    facts_assume_domain(facts, next);
    Change change = {.rule = visit->rule};
    Linear gain = {0};
    for (int i = 0; i < count; i++) {
        Linear ends[] = {next[i], facts_atom(facts, &game->state[i].variable)};
        for (int up = 0; up < 2; up++) {
            change.weakly[up] |= (unsigned)facts_show(facts, ends[up], 0, ends[!up]) << i;
            change.strictly[up] |= (unsigned)facts_show(facts, ends[up], 1, ends[!up]) << i;
            change.bitwise[up] |= (unsigned)facts_show_nested_bits(facts, expressions[i],
                                                                   &game->state[i].variable, up)
                                  << i;
        }
        bool shifts = sweeps(visit, next[i], &change.copies[i]);
        bool runs = (change.strictly[0] | change.strictly[1]) >> i & 1 &&
                    !names_quotient(game->moves[visit->rule].clauses, expressions[i]) &&
                    (is_sum_of_variables(expressions[i]) || changes_bits(expressions[i]));
        change.swept |=
            (unsigned)(shifts || runs || goes_round(expressions[i], &game->state[i].variable)) << i;
        bool stays = (change.weakly[0] & change.weakly[1]) >> i & 1;
        change.creeping |= (unsigned)(!stays && facts_show(facts, ends[0], -SHORT_STEP, ends[1]) &&
                                      facts_show(facts, ends[1], -SHORT_STEP, ends[0]))
                           << i;
        bool is_near = stays || change.creeping >> i & 1;
        change.paces |= (unsigned)(is_near && sets_pace(facts, next, i)) << i;
        int sign = visit->negated >> i & 1 ? -1 : 1;
        gain = facts_sum(facts, facts_sum(facts, gain, sign, ends[0]), -sign, ends[1]);
    }
    if (count > 1) {
        note_diagonals(facts, next, &change);
    }
    change.sum_stays_down = facts_show(facts, gain, 0, (Linear){0});
    change.sum_falls = change.sum_stays_down && facts_show(facts, gain, 1, (Linear){0});
    (void)VECTOR_PUSH(facts->arena.task, visit->changes, change);
}

// Takes each branch of a target like `(l + 1, r) if a[l] > a[r] else (l, r - 1)` as a move of its
// own.
static void note_branches(const RuleVisit *visit, const Node *const *target, int count,
                          int splits_left) {
    Facts *facts = visit->facts;
    const Node *condition = NULL;
    for (int i = 0; i < count && splits_left > 0; i++) {
        condition = target[i]->kind == NODE_CONDITIONAL ? target[i]->children[0] : condition;
    }
    if (!condition) {
        note_change(visit, target, count);
    }
    for (int branch = 1; condition && branch <= 2; branch++) {
        const Node *chosen[MOST_AXES];
        for (int i = 0; i < count; i++) {
            bool splits =
                target[i]->kind == NODE_CONDITIONAL && target[i]->children[0] == condition;
            chosen[i] = splits ? target[i]->children[branch] : target[i];
        }
        FactsMark mark = facts_mark(facts);
        facts_assume(facts, condition, branch == 1);
        note_branches(visit, chosen, count, splits_left - 1);
        facts_release(facts, mark);
    }
}

static void note_case(void *data) {
    const RuleVisit *visit = data;
    const Game *game = visit->facts->analyser.game;
    const MoveRule *rule = &game->moves[visit->rule];
    facts_assume_required(visit->facts, rule->clauses);
    for (int i = 0; i < move_target_count(rule); i++) {
        note_branches(visit, move_target(game, rule, i), game->state_count, MOST_SPLITS);
    }
}

// Without `changes` it only checks that nothing fails.
static void note_rules(Facts *facts, unsigned negated, Changes *changes) {
    const Game *game = facts->analyser.game;
    for (int i = 0; i < game->state_count; i++) {
        facts_check(facts, game->state[i].domain.items.low);
        facts_check(facts, game->state[i].domain.items.high);
    }
    facts_check_endings(facts, game);
    for (int i = 0; i < game->move_count; i++) {
        FactsMark mark = facts_mark(facts);
        facts_check_rule(facts, &game->moves[i]);
        facts_release(facts, mark);
        if (changes) {
            facts_visit_cases(facts, game->moves[i].clauses, note_case,
                              &(RuleVisit){facts, i, negated, changes});
        }
    }
    facts_check(facts, game->final_payoff);
}

// A loop's bounds may use only the variables of the loops around it.
static bool can_be_next(const Game *game, int variable, unsigned placed) {
    const Bounds *bounds = &game->state[variable].domain.items;
    bool can = !(placed >> variable & 1);
    for (int i = 0; i < variable && can; i++) {
        const Variable *other = &game->state[i].variable;
        can =
            placed >> i & 1 || (!node_uses(bounds->low, other) && !node_uses(bounds->high, other));
    }
    return can;
}

static bool is_settled(const Change *change, const unsigned *settled) {
    return (change->strictly[0] & settled[0]) || (change->strictly[1] & settled[1]);
}

// The variables that go in one direction, if at all, in every move whose order is still open. The
// order of a move is settled once an outer loop's variable, one of `settled`, changes strictly.
static unsigned monotonic_variables(const Changes *changes, const unsigned *settled, bool up) {
    unsigned monotonic = ~0U;
    for (int64_t i = 0; i < changes->count; i++) {
        monotonic &= is_settled(&changes->items[i], settled) ? ~0U : changes->items[i].weakly[up];
    }
    return monotonic;
}

static bool nest_loops(const Game *game, const Changes *changes, TableOrder *order) {
    unsigned settled[2] = {0};
    unsigned never_rising = monotonic_variables(changes, settled, false);
    for (int level = 0; level < game->state_count; level++) {
        int choice = 0;
        while (choice < 2 * game->state_count &&
               !(can_be_next(game, choice / 2, settled[0] | settled[1]) &&
                 monotonic_variables(changes, settled, choice % 2) >> choice / 2 & 1)) {
            choice++;
        }
        if (choice == 2 * game->state_count) {
            return false;
        }
        settled[choice % 2] |= 1U << choice / 2;
        order->axes[level] = (Axis){choice / 2, choice % 2, never_rising >> choice / 2 & 1};
    }
    bool can_check = true;
    for (int64_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (!is_settled(change, settled)) {
            bool always_stays =
                (change->weakly[0] & change->weakly[1]) == (settled[0] | settled[1]);
            can_check = can_check && change->rule < 64 && !always_stays;
            order->staying |= UINT64_C(1) << change->rule % 64;
        }
    }
    return can_check;
}

static bool nest_bands(const Game *game, const Changes *changes, int last, TableOrder *order) {
    Axis *axes = order->band_axes;
    unsigned settled[2] = {0};
    bool nests = game->state_count > 1;
    for (int level = 0; nests && level < game->state_count - 1; level++) {
        unsigned open = ~(settled[0] | settled[1] | 1U << last) & ((1U << game->state_count) - 1);
        bool up = !(monotonic_variables(changes, settled, false) & open);
        unsigned next = monotonic_variables(changes, settled, up) & open;
        if (!next) {
            return false;
        }
        axes[level] = (Axis){.variable = __builtin_ctz(next), .descending = up};
        settled[up] |= next & -next;
        nests &=
            !domain_uses(&game->state[axes[level].variable].domain, &game->state[last].variable);
    }
    axes[game->state_count - 1] = (Axis){.variable = last};
    bool is_narrow = true;
    for (int64_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        is_narrow &= change->paces >> last & 1;
        unsigned stays = change->weakly[0] & change->weakly[1];
        nests &= is_settled(change, settled) && (change->creeping | stays) >> last & 1;
    }
    order->has_narrow_bands = nests && is_narrow;
    return nests;
}

static void note_directions(const Game *game, const Changes *changes, TableOrder *order) {
    const unsigned none[2] = {0};
    order->monotonic =
        monotonic_variables(changes, none, false) | monotonic_variables(changes, none, true);
    order->progresses = order->sum_stays_down = order->sum_falls = true;
    unsigned bitwise[2] = {~0U, ~0U};
    unsigned changing = ~0U;
    for (int64_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        order->progresses &= ((change->strictly[0] | change->strictly[1]) & order->monotonic) != 0;
        order->swept |= change->swept | change->creeping;
        order->creeping |= change->creeping;
        order->sum_stays_down &= change->sum_stays_down;
        order->sum_falls &= change->sum_falls;
        changing &= change->strictly[0] | change->strictly[1];
        bitwise[0] &= change->bitwise[0];
        bitwise[1] &= change->bitwise[1];
    }
    for (int64_t i = 0; i < changes->count * MOST_AXES; i++) {
        bool follows = changes->items[i / MOST_AXES].copies[i % MOST_AXES] & order->swept;
        order->swept |= (unsigned)follows << i % MOST_AXES;
    }
    order->bitwise = bitwise[0] | bitwise[1];
    order->changing = changing & order->monotonic;
    order->carried = order_find_carried(game, order->bitwise & changing);
}

// Whether every move lowers the sum in which the variables that only rise are taken away.
static bool signed_sum_falls(Facts *facts, const Changes *changes) {
    const unsigned none[2] = {0};
    unsigned rising =
        monotonic_variables(changes, none, true) & ~monotonic_variables(changes, none, false);
    Changes signed_changes = {0};
    bool falls = rising != 0;
    if (falls) {
        note_rules(facts, rising, &signed_changes);
    }
    for (int64_t i = 0; i < signed_changes.count; i++) {
        falls &= signed_changes.items[i].sum_falls;
    }
    VECTOR_FREE(&signed_changes);
    return falls;
}

// Takes the diagonals of the first two variables as the outer loop, where all moves go back along
// those. Both need two ends, and the other variables follow as declared.
static void consider_diagonals(const Game *game, const Changes *changes, TableOrder *order) {
    unsigned diagonals = game->state_count > 1 && changes->count > 0 ? 15 : 0;
    for (int64_t i = 0; i < changes->count; i++) {
        diagonals &= changes->items[i].diagonals;
    }
    if (!diagonals || !game->state[0].domain.items.high || !game->state[1].domain.items.high) {
        return;
    }
    for (int i = 0; i < game->state_count; i++) {
        order->axes[i] = (Axis){i, __builtin_ctz(diagonals) >> i & 1, false};
    }
    order->by_diagonals = order->sum_falls = true;
    order->staying = 0;
}

bool game_has_box(const Game *game) {
    bool has = game->state_count <= MOST_AXES && game_has_integer_state(game) && !game->canon &&
               (!game->splits || game_allows_grundy(game));
    for (int i = 0; has && i < game->state_count; i++) {
        has = game->state[i].domain.items.low && !game->state[i].domain.items.members;
    }
    for (int i = 0; has && i < game->move_count; i++) {
        has = !game->moves[i].parts || split_is_spelled_out(game, &game->moves[i]);
    }
    return has;
}

static bool order_of_rules(Machine *machine, const Game *game, TableOrder *order) {
    Task *task = machine_task(machine);
    *order = (TableOrder){0};
    if (!game_has_box(game)) {
        return true;
    }
    Allowance outer = task_begin_attempt(task, ORDER_STEPS);
    Facts facts;
    Changes changes = {0};
    facts_open(&facts, machine);
    facts.analyser.game = game;
    FactsMark mark = facts_mark(&facts);
    note_rules(&facts, 0, &changes);
    facts_release(&facts, mark);
    order->nests = nest_loops(game, &changes, order);
    note_directions(game, &changes, order);
    for (int i = game->state_count - 1; i >= 0 && !order->has_bands && !facts.may_fail; i--) {
        order->has_bands = order->creeping >> i & 1 && nest_bands(game, &changes, i, order);
    }
    order->found = order->nests && !order->staying && !facts.may_fail;
    if (!order->nests) {
        consider_diagonals(game, &changes, order);
    }
    order->sum_falls = order->sum_falls || (!order->nests && signed_sum_falls(&facts, &changes));
    order->ends = (order->nests && !order->staying) || order->sum_falls;
    if (task_failed(task)) {
        *order = (TableOrder){0};
    }
    facts_close(&facts);
    VECTOR_FREE(&changes);
    return task_end_attempt(task, outer);
}

// Derived rules have the same moves, and may spell them more plainly, as with their helpers
// inlined.
static bool find_order(Machine *machine, bool is_input_checked, TableOrder *order) {
    Game written = *machine_game(machine);
    Game derived = *machine_rules(machine);
    written.requirement_count =
        is_input_checked && derived.requirement_count > 0 ? written.requirement_count : 0;
    derived.requirement_count = 0;
    TableOrder other = {0};
    if (!order_of_rules(machine, &written, order) ||
        (!order->found && derived.moves != written.moves &&
         !order_of_rules(machine, &derived, &other))) {
        return false;
    }
    *order = other.found || (other.ends && !order->ends) ? other : *order;
    return true;
}

bool order_find(Machine *machine, TableOrder *order) {
    return find_order(machine, false, order);
}

bool order_find_for_input(Machine *machine, TableOrder *order) {
    return find_order(machine, true, order);
}

// Between two moves that change a monotonic variable, the others take each of their values at most
// once. Where every move changes one, a mask of bits can change only once for each bit.
End order_longest_play(const TableOrder *order, const Game *game, const Interval *state) {
    if (!order->ends) {
        return UNBOUNDED;
    }
    End stages = 1;
    End stage_length = 1;
    End longest = UNBOUNDED;
    for (int i = 0; i < game->state_count; i++) {
        Interval range = state[i];
        bool is_mask = order->progresses && order->bitwise >> i & 1 && range.low >= 0 &&
                       range.high > 0 && range.high < UNBOUNDED;
        End count = is_mask ? end_digits(range.high, 2) + 1 : interval_count(range);
        longest = order->changing >> i & 1 ? end_min(longest, end_max(count, 1)) : longest;
        if (order->monotonic >> i & 1 || (order->sum_falls && !order->progresses)) {
            stages = end_add(stages, end_max(count, 1) - 1);
        } else if (!order->progresses) {
            stage_length = end_multiply(stage_length, count);
        }
    }
    return end_min(longest, end_multiply(stages, stage_length));
}

bool rules_are_total_within(Machine *machine, const TableSize *size) {
    Task *task = machine_task(machine);
    Allowance outer = task_begin_attempt(task, ORDER_STEPS);
    Facts facts;
    facts_open(&facts, machine);
    facts_assume_table(&facts, size);
    note_rules(&facts, 0, NULL);
    bool is_total = !facts.may_fail && !task_failed(task);
    facts_close(&facts);
    return task_end_attempt(task, outer) && is_total;
}
