// Finds the ranges of all positions as a fixed point of the moves, and adds up the work.
#include "analysis/limits.h"

#include <string.h>

#include "analysis/margins.h"

enum {
    PLAIN_ROUNDS = 4,     // of moves, before ranges that still grow are widened
    DOUBLING_ROUNDS = 32, // more of them, while a range doubles; a domain often stops that soon
    USUAL_ALPHABET = 26,
    LONGEST_PLAY = INT32_MAX, // a solution numbers its positions with an `int`
};

// What one move from any of some positions can lead to.
typedef struct {
    Interval next[MOST_STATE_VARIABLES];
    Interval scores;
    Interval payoffs;
    End moves;
    double likely_moves;
    End ways; // the moves, each counted as often as `ways` says
} Round;

static void bind_state(Analyser *analyser, const Interval *state) {
    for (int i = 0; i < analyser->game->state_count; i++) {
        analyser_bind(analyser, &analyser->game->state[i].variable, state[i]);
    }
}

// Adds a position to `all`, as far as it is in the domain, and its canonical form too.
static void add_position(Analyser *analyser, const Interval *position, Interval *all) {
    const Game *game = analyser->game;
    AnalyserMark mark = analyser_mark(analyser);
    for (int i = 0; i < game->state_count; i++) {
        Interval inside = interval_meet(position[i], bounds_of_domain(analyser, &game->state[i]));
        analyser_bind(analyser, &game->state[i].variable, inside);
        analyser_spend(analyser, inside.lengths[0]);
        all[i] = interval_hull(all[i], inside);
    }
    for (int i = 0; game->canon && i < game->state_count; i++) {
        all[i] = interval_hull(all[i], bounds_of(analyser, game->canon[i]));
    }
    analyser_release(analyser, mark);
}

// A move is legal only where each variable stays in its domain, and that bounds the others too:
// with `i in 0..N`, the move to `i + x, max(m, x)` has x <= N.
static void narrow_by_domains(Analyser *analyser, const Node *const *expressions,
                              Interval *position) {
    const Game *game = analyser->game;
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    Interval inside[MOST_STATE_VARIABLES];
    AnalyserMark mark = analyser_mark(analyser);
    for (int i = 0; i < game->state_count; i++) {
        inside[i] = interval_meet(position[i], bounds_of_domain(analyser, &game->state[i]));
        analyser_bind(analyser, &game->state[i].variable, inside[i]);
    }
    analyser_release(analyser, mark);
    for (int i = 0; i < game->state_count; i++) {
        analyser_assume_within(analyser, expressions[i], inside[i]);
    }
    for (int i = 0; i < game->state_count; i++) {
        position[i] = interval_meet(position[i], bounds_of(analyser, expressions[i]));
    }
    analyser_release(analyser, mark);
    analyser->usage = usage;
}

static void add_state(Analyser *analyser, const Node *const *expressions, Interval *all) {
    Interval position[MOST_STATE_VARIABLES] = {0};
    for (int i = 0; i < analyser->game->state_count; i++) {
        position[i] = bounds_of(analyser, expressions[i]);
    }
    if (analyser->game->state_count > 1 && game_has_integer_state(analyser->game)) {
        narrow_by_domains(analyser, expressions, position);
    }
    add_position(analyser, position, all);
}

// The variables of a part have intervals of their own only where the rule spells the parts out.
static void add_parts(Analyser *analyser, const MoveRule *rule, Interval *all) {
    const Node *parts = rule->parts;
    int width = analyser->game->state_count;
    if (split_is_spelled_out(analyser->game, rule)) {
        for (int i = 0; i < parts->count; i++) {
            add_state(analyser, width > 1 ? parts->children[i]->children : &parts->children[i],
                      all);
        }
        return;
    }
    Interval position[MOST_STATE_VARIABLES] = {0};
    Interval part = interval_of_item(bounds_of(analyser, parts), parts->type);
    for (int i = 0; i < width; i++) {
        position[i] = width > 1 ? interval_of_item(part, NULL) : part;
    }
    add_position(analyser, position, all);
}

static End enter_clauses(Analyser *analyser, Clauses clauses) {
    End passes = 1;
    for (int i = 0; i < clauses.count; i++) {
        passes = end_multiply(passes, analyser_enter_clause(analyser, clauses.items[i]));
    }
    return passes;
}

static void play_rule(Analyser *analyser, const MoveRule *rule, Round *round) {
    AnalyserMark mark = analyser_mark(analyser);
    End moves = enter_clauses(analyser, rule->clauses);
    round->likely_moves += analyser->passes / mark.passes;
    analyser_spend(analyser, rule->clauses.count == 0);
    if (rule->parts) {
        add_parts(analyser, rule, round->next);
    } else {
        add_state(analyser, rule->state, round->next);
    }
    if (rule->score) {
        round->scores = interval_hull(round->scores, bounds_of(analyser, rule->score));
    }
    End ways = rule->ways ? interval_magnitude(bounds_of(analyser, rule->ways)) : 1;
    round->moves = end_add(round->moves, moves);
    round->ways = end_add(round->ways, end_multiply(moves, ways));
    analyser_release(analyser, mark);
}

// `next` starts as the positions that are asked about. The usage's steps become those of the round.
static void play_round(Analyser *analyser, const Interval *asked, const Interval *state,
                       Round *round) {
    const Game *game = analyser->game;
    *round = (Round){.scores = EMPTY_INTERVAL, .payoffs = interval_between(0, 0)};
    memcpy(round->next, asked, game->state_count * sizeof *asked);
    AnalyserMark mark = analyser_mark(analyser);
    analyser->usage->steps = 1;
    analyser_refresh(analyser);
    bind_state(analyser, state);
    for (int i = 0; i < game->ending_count; i++) {
        const EndRule *ending = &game->endings[i];
        bounds_of(analyser, ending->condition);
        if (ending->payoff) {
            round->payoffs = interval_hull(round->payoffs, bounds_of(analyser, ending->payoff));
        }
        analyser_assume(analyser, ending->condition, false);
    }
    for (int i = 0; i < game->move_count; i++) {
        play_rule(analyser, &game->moves[i], round);
    }
    if (game->final_payoff) {
        round->payoffs = interval_hull(round->payoffs, bounds_of(analyser, game->final_payoff));
    }
    analyser_release(analyser, mark);
}

// Moves an upper end that grew from `before` to `now` as far as the longest play would take it at
// that rate, or to infinity.
static End extrapolated(End before, End now, bool without_end) {
    if (now == before || before == -UNBOUNDED) {
        return now;
    }
    return without_end ? UNBOUNDED
                       : end_add(end_multiply(end_add(now, -before), LONGEST_PLAY), now);
}

static Interval widened(Interval before, Interval now, bool without_end) {
    Interval wide = interval_between(-extrapolated(-before.low, -now.low, without_end),
                                     extrapolated(before.high, now.high, without_end));
    for (int i = 0; i < INTERVAL_DEPTH; i++) {
        wide.lengths[i] = extrapolated(before.lengths[i], now.lengths[i], true);
    }
    return wide;
}

// Whether a range that was extrapolated still grows only by the small steps that it began with.
static bool grows_slowly(Interval far, Interval next) {
    End step = interval_magnitude(far) / (LONGEST_PLAY / 2);
    return interval_covers(interval_apply(OPERATION_ADD, far, interval_between(-step, step)), next);
}

// Where no move raises the sum of the variables, none passes what the others leave of that sum.
static void cap_by_sum(Analyser *analyser, const Interval *asked, Interval *state) {
    const Game *game = analyser->game;
    End spare = 0;
    End lows[MOST_AXES];
    for (int i = 0; i < game->state_count; i++) {
        lows[i] = bounds_of_domain(analyser, &game->state[i]).low;
        spare = end_add(spare, end_add(end_max(asked[i].high, lows[i]), -lows[i]));
    }
    for (int i = 0; spare < UNBOUNDED && i < game->state_count; i++) {
        state[i] = interval_meet(state[i], interval_between(lows[i], end_add(lows[i], spare)));
    }
}

static void cap_by_descent(const Limits *limits, Interval *state) {
    for (int i = 0; limits->descent.trend_count > 0 && i < limits->analyser.game->state_count;
         i++) {
        state[i] = interval_meet(state[i], limits->descent.caps[i]);
    }
}

static void cap_positions(Limits *limits, const Interval *asked, Interval *state,
                          bool sum_stays_down) {
    if (sum_stays_down) {
        cap_by_sum(&limits->analyser, asked, state);
    }
    if (limits->gap.found && !limits->analyser.game->state[0].domain.items.high) {
        state[0].high = end_min(state[0].high, end_add(state[1].high, -limits->gap.least));
    }
    cap_by_descent(limits, state);
}

// Finds the ranges of all positions that play reaches from some. Returns false where that rests on
// the length of play.
static bool find_positions(Limits *limits, const Interval *asked, bool sum_stays_down) {
    Analyser *analyser = &limits->analyser;
    Interval *state = limits->state;
    const Game *game = analyser->game;
    Round round = {0};
    memcpy(state, asked, game->state_count * sizeof *state);
    bool settled = false;
    bool closed = false;
    int spare_rounds = game_has_integer_state(game) ? DOUBLING_ROUNDS : 0;
    for (int turn = 0; !settled && !task_failed(game->task); turn++) {
        play_round(analyser, asked, state, &round);
        cap_positions(limits, asked, round.next, sum_stays_down);
        bool is_far = turn == PLAIN_ROUNDS + 1 && game_has_integer_state(game);
        bool doubles = false;
        settled = closed = true;
        for (int i = 0; i < game->state_count; i++) {
            Interval next = interval_hull(state[i], round.next[i]);
            bool covers = interval_covers(state[i], next);
            closed = closed && covers;
            settled = settled && (covers || (is_far && grows_slowly(state[i], next)));
            doubles |= !covers && interval_magnitude(next) / 2 >= interval_magnitude(state[i]);
            state[i] = turn < PLAIN_ROUNDS ? next : widened(state[i], next, turn > PLAIN_ROUNDS);
        }
        turn -= turn == PLAIN_ROUNDS - 1 && doubles && spare_rounds-- > 0;
    }
    // Every position is asked about or is reached by a move, which takes back what widening
    // overshot.
    memcpy(state, round.next, game->state_count * sizeof *state);
    play_round(analyser, asked, state, &round);
    memcpy(state, round.next, game->state_count * sizeof *state);
    cap_positions(limits, asked, state, sum_stays_down);
    return closed;
}

// The logarithm of how many values there are.
static double value_digits(Interval range, const Type *type, double alphabet) {
    if (!type_is_sequence(type)) {
        return log10(end_estimate(end_max(interval_count(range), 1)));
    }
    double item = type == &type_string ? log10(alphabet)
                                       : value_digits(interval_of_item(range, type),
                                                      type_stored_at(type, 0), alphabet);
    double length = end_estimate(range.lengths[0]);
    return fmax(length > 0 ? item * length : 0, log10(length + 1));
}

static double position_digits(Analyser *analyser, const Interval *state) {
    const Game *game = analyser->game;
    double digits = game->partizan ? log10(2) : 0;
    for (int i = 0; i < game->state_count; i++) {
        const Node *members = game->state[i].domain.items.members;
        End alphabet = members ? bounds_of(analyser, members).lengths[0] : USUAL_ALPHABET;
        digits += value_digits(state[i], game->state[i].variable.type,
                               end_estimate(end_max(alphabet, 1)));
    }
    return digits;
}

// Play with a length or a margin repeats no position.
static End longest_play(const Limits *limits, const TableOrder *order) {
    const Game *game = limits->analyser.game;
    End positions = game_has_integer_state(game) && !game->splits ? 1 + game->partizan : UNBOUNDED;
    for (int i = 0; positions < UNBOUNDED && i < game->state_count; i++) {
        positions = end_multiply(positions, interval_count(limits->state[i]));
    }
    End ordered = limits->assumed ? UNBOUNDED : order_longest_play(order, game, limits->state);
    return end_min(end_min(end_min(positions, ordered), LONGEST_PLAY),
                   game->splits ? UNBOUNDED : limits->longest_descent);
}

static void walk_prints(Limits *limits) {
    Analyser *analyser = &limits->analyser;
    Usage *usage = analyser->usage;
    usage->steps = 0;
    usage->queries.count = 0;
    memset(usage->asked_counts, 0, sizeof usage->asked_counts);
    analyser_refresh(analyser);
    for (int i = 0; i < analyser->game->print_count; i++) {
        const PrintRule *rule = &analyser->game->prints[i];
        AnalyserMark mark = analyser_mark(analyser);
        enter_clauses(analyser, rule->clauses);
        bounds_of(analyser, rule->items);
        analyser_release(analyser, mark);
    }
    limits->print_steps = usage->steps + usage->table_steps;
}

static bool is_added_up(const Game *game, const Node *amount, const Declaration *parameter) {
    bool is = node_uses(amount, &parameter->variable);
    for (int i = 0; i < game->parameter_count; i++) {
        const Variable *other = &game->parameters[i].variable;
        is |= node_uses(amount, other) && node_uses(parameter->domain.items.high, other);
    }
    return is;
}

// A `total` bounds the number of cases if each adds to it. If it covers every integer of a case,
// the work is most where each case is at the limits, and few such cases fit.
static void apply_total(Limits *limits, const Game *game, const Total *total) {
    Interval amounts = bounds_of(&limits->analyser, total->amount);
    double limit = end_estimate(bounds_of(&limits->analyser, total->limit).high);
    bool covers = amounts.high > 0 && amounts.high < UNBOUNDED;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        covers &= parameter->origin != ORIGIN_READ || parameter->variable.type != &type_integer ||
                  is_added_up(game, total->amount, parameter);
    }
    if (amounts.low > 0) {
        double most = fmax(limit / end_estimate(amounts.low), 1);
        limits->cases = game->cases->high ? fmin(limits->cases, most) : limits->cases;
    }
    double full = covers ? fmax(ceil(limit / end_estimate(amounts.high)), 1) : limits->cases;
    limits->full_cases = fmin(limits->full_cases, fmin(full, limits->cases));
}

static void open_limits(Limits *limits, Machine *machine) {
    const Game *game = machine_rules(machine);
    *limits = (Limits){.cases = 1, .longest_descent = UNBOUNDED};
    analyser_open_machine(&limits->analyser, machine);
    limits->analyser.game = game;
    usage_open(&limits->usage, game->task);
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        limits->rules_use_input |= parameter->in_rules && !machine_has_parameter(machine, i);
    }
    if (game->cases && game->cases->high) {
        limits->cases = end_estimate(bounds_of(&limits->analyser, game->cases->high).high);
    }
    limits->full_cases = limits->cases;
    for (int i = 0; game->cases && i < game->total_count; i++) {
        apply_total(limits, game, &game->totals[i]);
    }
    for (int i = 0; i < game->state_count; i++) {
        limits->state[i] = EMPTY_INTERVAL;
    }
    limits->analyser.usage = &limits->usage;
}

// Starts `state` as the positions that `print` asks about, whatever the answers are.
static void find_asked(Limits *limits) {
    walk_prints(limits);
    add_position(&limits->analyser, limits->usage.asked, limits->state);
}

// Forgets the sizes that earlier walks met, since their bounds were looser than the final ones.
static void begin_final_walks(Limits *limits) {
    const Analyser *analyser = &limits->analyser;
    Usage *usage = &limits->usage;
    key_set_free(&usage->overflowing);
    key_set_free(&usage->summarised);
    usage->largest = 0;
    usage->table_steps = 0;
    for (int64_t i = 0; i < analyser->known.count; i++) {
        usage->largest =
            end_max(usage->largest, interval_magnitude(analyser->known.items[i].range));
    }
    // Reading the input computes the lengths in its domains.
    for (int i = 0; i < analyser->game->parameter_count; i++) {
        const Domain *domain = &analyser->game->parameters[i].domain;
        for (int depth = 0; depth < domain->depth; depth++) {
            if (domain->lengths[depth].low) {
                bounds_of(&limits->analyser, domain->lengths[depth].low);
            }
        }
    }
}

// A Limits may be moved, so its analyser does not keep the address of its usage.
static bool close_walks(Limits *limits) {
    limits->analyser.usage = NULL;
    return !task_failed(limits->analyser.game->task);
}

// A Grundy value is at most the number of moves, which a solution has held in memory. Without sums
// it is at most the length of play too.
static void note_answers(Limits *limits, const Round *round, End longest) {
    Usage *usage = &limits->usage;
    End margin = end_add(most_scored(limits->analyser.game, round->scores, longest),
                         interval_magnitude(round->payoffs));
    End height = limits->analyser.game->splits ? UNBOUNDED : limits->longest_descent;
    limits->scores = round->scores;
    limits->payoffs = round->payoffs;
    limits->margins = interval_between(-margin, margin);
    usage->largest = end_max(usage->largest, margin);
    usage->answers[QUERY_VALUE] = limits->margins;
    usage->answers[QUERY_GRUNDY] =
        interval_between(0, end_min(round->moves, end_min(height, LONGEST_PLAY)));
    usage->answers[QUERY_LENGTH] = interval_between(0, longest);
    usage->answers[QUERY_COUNT_WINNING_MOVES] = interval_between(0, round->ways);
}

// Whether the order of the moves can say more of the margins, or of a variable with no upper end.
static bool order_may_bound(const Game *game) {
    bool may = game->points;
    for (int i = 0; i < game->state_count; i++) {
        may |= game->state_count > 1 && !game->state[i].domain.items.high;
    }
    return may;
}

// Grows `state` to all that play reaches from it, or from `box`.
static void follow_play(Limits *limits, Machine *machine, const Interval *box, bool is_of_problem) {
    Analyser *analyser = &limits->analyser;
    const Game *game = analyser->game;
    TableOrder order = {0};
    if (order_may_bound(game)) {
        (is_of_problem ? order_find_for_input : order_find)(machine, &order);
    }
    Interval asked[MOST_STATE_VARIABLES];
    memcpy(asked, limits->state, game->state_count * sizeof *asked);
    bool closed = find_positions(limits, box ? box : asked, order.sum_stays_down);
    begin_final_walks(limits);
    Round round;
    play_round(analyser, asked, limits->state, &round);
    cap_by_descent(limits, round.next);
    for (int i = 0; i < game->state_count && !closed; i++) {
        limits->assumed |= (uint64_t)!interval_covers(limits->state[i], round.next[i]) << i;
    }
    limits->position_steps = limits->usage.steps;
    limits->moves = fmin(end_estimate(round.moves), round.likely_moves);
    limits->position_digits = position_digits(analyser, limits->state);
    if (!limits->assumed) {
        limits->longest_descent = descent_longest_play(&limits->descent, limits->state);
    }
    note_answers(limits, &round, longest_play(limits, &order));
}

bool limits_of_play(Limits *limits, Machine *machine, const Interval *box) {
    open_limits(limits, machine);
    find_asked(limits);
    if (limits->usage.queries.count > 0) {
        descent_find(&limits->descent, machine, limits->state);
        limits->gap = gap_find(machine, &limits->usage);
    }
    follow_play(limits, machine, box, true);
    key_set_free(&limits->usage.summarised);
    walk_prints(limits);
    return close_walks(limits);
}

bool limits_of_position(Limits *limits, Machine *machine, const Value *state) {
    const Game *game = machine_game(machine);
    open_limits(limits, machine);
    for (int i = 0; i < game->state_count; i++) {
        limits->usage.asked[i] =
            interval_of_value(machine_width(machine), game->state[i].variable.type, state[i]);
    }
    add_position(&limits->analyser, limits->usage.asked, limits->state);
    follow_play(limits, machine, NULL, false);
    return close_walks(limits);
}

static Interval claim_range(Analyser *analyser, const Claim *claim) {
    if (claim->draws) {
        bounds_of(analyser, claim->draws->root);
    }
    if (claim->formula) {
        return bounds_of(analyser, claim->formula->root);
    }
    Interval outputs = EMPTY_INTERVAL;
    for (int i = 0; i < claim->automaton->state_count; i++) {
        outputs = interval_hull(outputs, interval_point(claim->automaton->output[i]));
    }
    analyser_spend(analyser, 64);
    return outputs;
}

bool limits_of_claim(Limits *limits, Machine *machine, const Claim *claim) {
    open_limits(limits, machine);
    find_asked(limits);
    begin_final_walks(limits);
    Analyser *analyser = &limits->analyser;
    Usage *usage = &limits->usage;
    Round round = {.scores = EMPTY_INTERVAL, .payoffs = EMPTY_INTERVAL};
    memcpy(round.next, limits->state, sizeof round.next);
    if (limits_ask(limits, QUERY_COUNT_WINNING_MOVES)) {
        play_round(analyser, limits->state, limits->state, &round);
        limits->moves = usage->steps;
    }
    note_answers(limits, &round, 1);
    AnalyserMark mark = analyser_mark(analyser);
    bind_state(analyser, round.next);
    usage->steps = 1;
    usage->answers[QUERY_GRUNDY] = usage->answers[QUERY_VALUE] = claim_range(analyser, claim);
    analyser_release(analyser, mark);
    limits->position_steps = usage->steps;
    End margin =
        end_add(interval_magnitude(usage->answers[QUERY_VALUE]), interval_magnitude(round.scores));
    limits->margins = interval_between(-margin, margin);
    usage->largest = end_max(usage->largest, margin);
    key_set_free(&usage->summarised);
    walk_prints(limits);
    return close_walks(limits);
}

void limits_free(Limits *limits) {
    analyser_close(&limits->analyser);
    usage_close(&limits->usage);
}
