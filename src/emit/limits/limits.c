// Finds the extent of all positions as a fixed point of the moves, and adds up the work.
#include "emit/limits/limits.h"

#include <string.h>

enum { PLAIN_ROUNDS = 4, USUAL_ALPHABET = 26 };

// No solution has the memory to follow a line of play that is longer.
static const double LONGEST_PLAY = 1e9;

// What one move from any of some positions can lead to.
typedef struct {
    Extent next[MOST_STATE_VARIABLES];
    Extent scores;
    Extent payoffs;
    double moves;
    double ways;
} Round;

static void bind_state(Gauge *gauge, const Extent *state) {
    for (int i = 0; i < gauge->game->state_count; i++) {
        gauge_bind(gauge, &gauge->game->state[i].variable, state[i]);
    }
}

// Adds a position to `all`, as far as it is in the domain, and its canonical form too.
static void add_position(Gauge *gauge, const Extent *position, Extent *all) {
    const Game *game = gauge->game;
    GaugeMark mark = gauge_mark(gauge);
    for (int i = 0; i < game->state_count; i++) {
        Extent inside = extent_meet(position[i], gauge_domain(gauge, &game->state[i]));
        gauge_bind(gauge, &game->state[i].variable, inside);
        gauge_spend(gauge, inside.lengths[0]);
        all[i] = extent_hull(all[i], inside);
    }
    for (int i = 0; game->canon && i < game->state_count; i++) {
        all[i] = extent_hull(all[i], gauge_node(gauge, game->canon[i]));
    }
    gauge_release(gauge, mark);
}

static void add_parts(Gauge *gauge, const Node *parts, Extent *all) {
    int width = gauge->game->state_count;
    Extent position[MOST_STATE_VARIABLES] = {0};
    bool listed = parts->kind == NODE_LIST;
    for (int part = 0; part < (listed ? parts->count : 1); part++) {
        const Node *node = listed ? parts->children[part] : parts;
        bool spelled = listed && width > 1 && node->kind == NODE_LIST && node->count == width;
        Extent whole = spelled ? NO_EXTENT : gauge_node(gauge, node);
        whole = listed ? whole : extent_of_item(whole, node->type);
        for (int i = 0; i < width; i++) {
            position[i] = spelled     ? gauge_node(gauge, node->children[i])
                          : width > 1 ? extent_of_item(whole, NULL)
                                      : whole;
        }
        add_position(gauge, position, all);
    }
}

static void play_rule(Gauge *gauge, const MoveRule *rule, Round *round) {
    GaugeMark mark = gauge_mark(gauge);
    for (int i = 0; i < rule->clauses.count; i++) {
        gauge_clause(gauge, rule->clauses.items[i]);
    }
    gauge_spend(gauge, rule->clauses.count == 0);
    if (rule->parts) {
        add_parts(gauge, rule->parts, round->next);
    } else {
        Extent position[MOST_STATE_VARIABLES] = {0};
        for (int i = 0; i < gauge->game->state_count; i++) {
            position[i] = gauge_node(gauge, rule->state[i]);
        }
        add_position(gauge, position, round->next);
    }
    if (rule->score) {
        round->scores = extent_hull(round->scores, gauge_node(gauge, rule->score));
    }
    round->moves += gauge->passes;
    round->ways =
        fmax(round->ways, rule->ways ? extent_magnitude(gauge_node(gauge, rule->ways)) : 1);
    gauge_release(gauge, mark);
}

// `next` starts as the positions that are asked about. The gauge's steps become those of the round.
static void play_round(Gauge *gauge, const Extent *asked, const Extent *state, Round *round) {
    const Game *game = gauge->game;
    *round = (Round){.scores = NO_EXTENT, .payoffs = extent_between(0, 0)};
    memcpy(round->next, asked, game->state_count * sizeof *asked);
    GaugeMark mark = gauge_mark(gauge);
    gauge->steps = 1;
    bind_state(gauge, state);
    for (int i = 0; i < game->ending_count; i++) {
        const EndRule *ending = &game->endings[i];
        gauge_node(gauge, ending->condition);
        if (ending->payoff) {
            round->payoffs = extent_hull(round->payoffs, gauge_node(gauge, ending->payoff));
        }
        gauge_assume(gauge, ending->condition, false);
    }
    for (int i = 0; i < game->move_count; i++) {
        play_rule(gauge, &game->moves[i], round);
    }
    if (game->final_payoff) {
        round->payoffs = extent_hull(round->payoffs, gauge_node(gauge, game->final_payoff));
    }
    gauge_release(gauge, mark);
}

// Moves a bound that grew from `before` to `now` as far as the longest play could take it.
static double extrapolated(double before, double now, bool without_end) {
    return now == before || !isfinite(before)
               ? now
               : now + (now - before) * (without_end ? INFINITY : LONGEST_PLAY);
}

static Extent widened(Extent before, Extent now, bool without_end) {
    Extent wide = extent_between(extrapolated(before.low, now.low, without_end),
                                 extrapolated(before.high, now.high, without_end));
    for (int i = 0; i < EXTENT_DEPTH; i++) {
        wide.lengths[i] = now.lengths[i] > before.lengths[i] ? LONGEST_LIST : now.lengths[i];
    }
    return wide;
}

// A bound that moves by the same small step from near and from far has room enough. Whether it does
// is judged with a margin for rounding.
static bool creeps(Extent far, Extent next) {
    double step = 2 * extent_magnitude(far) / LONGEST_PLAY;
    far.low -= step;
    far.high += step;
    return extent_covers(far, next);
}

// Leaves in `round` what the positions of `state` lead to.
static void find_positions(Gauge *gauge, const Extent *asked, Extent *state, Round *round) {
    int width = gauge->game->state_count;
    memcpy(state, asked, width * sizeof *state);
    bool settled = false;
    for (int turn = 0; !settled && !task_failed(gauge->task); turn++) {
        play_round(gauge, asked, state, round);
        settled = true;
        for (int i = 0; i < width; i++) {
            Extent next = extent_hull(state[i], round->next[i]);
            bool is_far = turn == PLAIN_ROUNDS + 1 && extent_magnitude(state[i]) >= LONGEST_PLAY;
            settled = settled && (is_far ? creeps(state[i], next) : extent_covers(state[i], next));
            state[i] = turn < PLAIN_ROUNDS ? next : widened(state[i], next, turn > PLAIN_ROUNDS);
        }
    }
    // Every position is asked about or is reached by a move, which takes back what widening
    // overshot.
    for (int i = 0; i < 2; i++) {
        memcpy(state, round->next, width * sizeof *state);
        play_round(gauge, asked, state, round);
    }
}

// The logarithm of how many values there are.
static double value_digits(Extent extent, const Type *type, double alphabet) {
    if (!type_is_sequence(type)) {
        return log10(fmax(extent_count(extent), 1));
    }
    double item = type == &type_string ? log10(alphabet)
                                       : value_digits(extent_of_item(extent, type),
                                                      type_stored_at(type, 0), alphabet);
    return fmax(extent.lengths[0] > 0 ? item * extent.lengths[0] : 0, log10(extent.lengths[0] + 1));
}

static double position_digits(Gauge *gauge, const Extent *state) {
    const Game *game = gauge->game;
    double digits = game->partizan ? log10(2) : 0;
    for (int i = 0; i < game->state_count; i++) {
        const Node *members = game->state[i].domain.items.members;
        double alphabet = members ? fmax(gauge_node(gauge, members).lengths[0], 1) : USUAL_ALPHABET;
        digits += value_digits(state[i], game->state[i].variable.type, alphabet);
    }
    return digits;
}

static void walk_prints(Limits *limits) {
    Gauge *gauge = &limits->gauge;
    gauge->steps = 0;
    gauge->queries.count = 0;
    key_set_free(&gauge->opened_helpers);
    memset(gauge->asked_counts, 0, sizeof gauge->asked_counts);
    for (int i = 0; i < gauge->game->print_count; i++) {
        const PrintRule *rule = &gauge->game->prints[i];
        GaugeMark mark = gauge_mark(gauge);
        for (int j = 0; j < rule->clauses.count; j++) {
            gauge_clause(gauge, rule->clauses.items[j]);
        }
        gauge_node(gauge, rule->items);
        gauge_release(gauge, mark);
    }
    limits->print_steps = gauge->steps;
}

// Notes what is asked. The magnitudes of that walk are dropped, since answers were not yet known.
static void open_limits(Limits *limits, Machine *machine, Extent *asked) {
    const Game *game = machine_game(machine);
    *limits = (Limits){.cases = 1};
    Gauge *gauge = &limits->gauge;
    gauge_open(gauge, machine);
    double largest = gauge->largest;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        limits->rules_use_input |= parameter->in_rules && !machine_has_parameter(machine, i);
    }
    if (game->cases && game->cases->high) {
        limits->cases = gauge_node(gauge, game->cases->high).high;
    }
    walk_prints(limits);
    for (int i = 0; i < game->state_count; i++) {
        asked[i] = NO_EXTENT;
    }
    add_position(gauge, gauge->asked, asked);
    gauge->largest = largest;
    key_set_free(&gauge->overflowing);
}

static void note_answers(Limits *limits, const Round *round, double longest) {
    Gauge *gauge = &limits->gauge;
    double margin = extent_magnitude(round->scores) * longest + extent_magnitude(round->payoffs);
    double count = fmin(round->moves, LONGEST_PLAY * LONGEST_PLAY);
    limits->margins = extent_between(-margin, margin);
    gauge->largest = fmax(gauge->largest, margin);
    gauge->answers[QUERY_VALUE] = limits->margins;
    gauge->answers[QUERY_GRUNDY] = extent_between(0, fmin(count, LONGEST_PLAY));
    gauge->answers[QUERY_LENGTH] = extent_between(0, longest);
    gauge->answers[QUERY_COUNT_WINNING_MOVES] = extent_between(0, count * round->ways);
}

bool limits_of_play(Limits *limits, Machine *machine, const Extent *box) {
    Extent asked[MOST_STATE_VARIABLES];
    open_limits(limits, machine, asked);
    Gauge *gauge = &limits->gauge;
    double largest = gauge->largest;
    Round round;
    find_positions(gauge, box ? box : asked, limits->state, &round);
    gauge->largest = largest;
    key_set_free(&gauge->overflowing);
    key_set_free(&gauge->opened_helpers);
    play_round(gauge, asked, limits->state, &round);
    limits->position_steps = gauge->steps;
    limits->moves = round.moves;
    limits->position_digits = position_digits(gauge, limits->state);
    bool has_sums = gauge->game->splits;
    note_answers(limits, &round,
                 has_sums ? LONGEST_PLAY : fmin(pow(10, limits->position_digits), LONGEST_PLAY));
    walk_prints(limits);
    return !task_failed(gauge->task);
}

static Extent claim_extent(Gauge *gauge, const Claim *claim) {
    if (claim->draws) {
        gauge_node(gauge, claim->draws->root);
    }
    if (claim->formula) {
        return gauge_node(gauge, claim->formula->root);
    }
    Extent outputs = NO_EXTENT;
    for (int i = 0; i < claim->automaton->state_count; i++) {
        double output = (double)claim->automaton->output[i];
        outputs = extent_hull(outputs, extent_between(output, output));
    }
    gauge_spend(gauge, 64);
    return outputs;
}

bool limits_of_claim(Limits *limits, Machine *machine, const Claim *claim) {
    open_limits(limits, machine, limits->state);
    Gauge *gauge = &limits->gauge;
    Round round = {.scores = NO_EXTENT, .payoffs = NO_EXTENT};
    Extent state[MOST_STATE_VARIABLES];
    memcpy(state, limits->state, sizeof state);
    double move_steps = 0;
    if (limits_ask(limits, QUERY_COUNT_WINNING_MOVES)) {
        play_round(gauge, limits->state, limits->state, &round);
        memcpy(state, round.next, sizeof state);
        move_steps = gauge->steps;
    }
    note_answers(limits, &round, 1);
    GaugeMark mark = gauge_mark(gauge);
    bind_state(gauge, state);
    gauge->steps = 1;
    limits->margins = claim_extent(gauge, claim);
    gauge_release(gauge, mark);
    limits->position_steps = gauge->steps;
    limits->moves = move_steps;
    gauge->answers[QUERY_GRUNDY] = gauge->answers[QUERY_VALUE] = limits->margins;
    gauge->largest =
        fmax(gauge->largest, extent_magnitude(limits->margins) + extent_magnitude(round.scores));
    walk_prints(limits);
    return !task_failed(gauge->task);
}

void limits_free(Limits *limits) {
    gauge_close(&limits->gauge);
}
