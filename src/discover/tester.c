#include "discover/tester.h"

#include <string.h>

#include "base/numbers.h"

enum { MOST_HEAPS_COMPARED = 1 << 20, MEX_LIMIT = 4096 };

Flow claim_try(Machine *machine, const Claim *claim, const Position *position, int64_t *claimed) {
    Task *task = machine_task(machine);
    ArenaMark mark = arena_mark(machine_scratch(machine));
    Value value = {0};
    bool evaluated = claim_evaluate(machine, claim, position->parts, position->turn, &value) &&
                     task_charge(task, 1);
    arena_release(machine_scratch(machine), mark);
    *claimed = value.integer;
    if (task->error.failure == FAILURE_INVALID) {
        task_clear(task);
        return FLOW_STOP;
    }
    return flow_if(evaluated);
}

Flow claim_test_heap(Machine *machine, const Claim *claim, const Heap *heap) {
    int64_t count = heap_count(heap);
    // An odd stride does not keep to one residue of the usual periods.
    int64_t stride = (count / MOST_HEAPS_COMPARED) | 1;
    Flow flow = FLOW_CONTINUE;
    for (Value n = {0}; n.integer < count && flow == FLOW_CONTINUE;
         n.integer += n.integer < MOST_HEAPS_COMPARED ? 1 : stride) {
        int64_t claimed = 0;
        flow = claim_try(machine, claim, &(Position){&n, 1, 0}, &claimed);
        flow = flow == FLOW_CONTINUE && claimed != heap_value(heap, n.integer) ? FLOW_STOP : flow;
    }
    return flow;
}

// What the claim says of the moves from one position.
typedef struct {
    Machine *machine;
    const Claim *claim;
    LineOfPlay *line;
    bool inconclusive;
    int64_t best;                     // the worth of the best move: a margin, or an outcome's rank
    int64_t best_moves;               // how many have it
    Value next[MOST_STATE_VARIABLES]; // after one of those, drawn at random
    int next_turn;
    bool reached[MEX_LIMIT]; // Grundy values
} Options;

static int64_t rank_of(int64_t outcome) {
    return outcome == OUTCOME_DRAW ? 0 : outcome == OUTCOME_WIN ? 1 : -1;
}

static bool remember_move(Options *options, const Move *move, int turn, int64_t worth) {
    const Game *game = machine_game(options->machine);
    if (options->best_moves > 0 && worth < options->best) {
        return true;
    }
    options->best_moves = worth > options->best ? 1 : options->best_moves + 1;
    options->best = worth;
    if (random_between(options->line->random, 1, options->best_moves) > 1) {
        return true;
    }
    options->next_turn = turn;
    for (int i = 0; move->part_count > 0 && i < game->state_count; i++) {
        if (!value_copy(options->line->arena, WIDTH_64, game->state[i].variable.type,
                        move->parts[i], &options->next[i])) {
            return false;
        }
    }
    return true;
}

static Flow weigh_move(void *data, const Move *move) {
    Options *options = data;
    const Game *game = machine_game(options->machine);
    Measure measure = options->claim->measure;
    int turn = options->line->turn ^ (game->partizan && !move->again);
    options->inconclusive = (move->part_count != 1 && measure != MEASURE_GRUNDY) ||
                            (game->points && measure == MEASURE_OUTCOME);
    int64_t worth = 0;
    for (int64_t i = 0, result = 0; i < move->part_count && !options->inconclusive; i++) {
        Flow flow = claim_try(options->machine, options->claim,
                              &(Position){move->parts + i * game->state_count, 1, turn}, &result);
        if (flow != FLOW_CONTINUE) {
            return flow;
        }
        worth ^= result;
    }
    if (measure == MEASURE_GRUNDY) {
        options->reached[smaller(larger(worth, 0), MEX_LIMIT - 1)] = true;
        return flow_if(remember_move(options, move, turn, worth == 0));
    }
    worth = measure == MEASURE_OUTCOME ? rank_of(worth) : worth;
    int64_t score = game->points ? move->score.integer : 0;
    options->inconclusive |= move->again ? __builtin_add_overflow(score, worth, &worth)
                                         : __builtin_sub_overflow(score, worth, &worth);
    return options->inconclusive ? FLOW_STOP : flow_if(remember_move(options, move, turn, worth));
}

static bool follows_from(const Options *options, const Ending *ending, int64_t claimed) {
    bool moves = options->best_moves > 0;
    if (options->claim->measure == MEASURE_VALUE) {
        return claimed == (moves ? options->best : ending->payoff.integer);
    }
    if (options->claim->measure == MEASURE_OUTCOME) {
        return rank_of(claimed) == (moves ? options->best : rank_of(ending->outcome));
    }
    int64_t mex = 0;
    while (mex < MEX_LIMIT - 1 && options->reached[mex]) {
        mex++;
    }
    return mex == smaller(claimed, MEX_LIMIT - 1);
}

static Flow test_one_move_deep(Options *options) {
    Machine *machine = options->machine;
    const LineOfPlay *line = options->line;
    Ending ending;
    if (!machine_ending(machine, line->state, line->turn, &ending)) {
        return FLOW_FAILED;
    }
    int64_t claimed = 0;
    Flow flow =
        claim_try(machine, options->claim, &(Position){line->state, 1, line->turn}, &claimed);
    if (flow == FLOW_CONTINUE && !ending.ended) {
        flow = machine_moves(machine, line->state, line->turn, weigh_move, options);
    }
    if (flow != FLOW_CONTINUE) {
        return options->inconclusive ? FLOW_CONTINUE : flow;
    }
    if (!ending.ended && options->best_moves == 0 &&
        !machine_stuck(machine, line->state, line->turn, &ending)) {
        return FLOW_FAILED;
    }
    return follows_from(options, &ending, claimed) ? FLOW_CONTINUE : FLOW_STOP;
}

Flow claim_test_consistency(Machine *machine, const Claim *claim, LineOfPlay *line) {
    int64_t last_step = task_steps(machine_task(machine)) + line->steps;
    for (int64_t played = 1;; played++) {
        Options options = {machine, claim, line, .best = INT64_MIN};
        memcpy(options.next, line->state, sizeof line->state);
        ArenaMark mark = arena_mark(machine_scratch(machine));
        Flow flow = test_one_move_deep(&options);
        arena_release(machine_scratch(machine), mark);
        line->inconclusive = options.inconclusive && played == 1;
        if (flow != FLOW_CONTINUE || options.inconclusive || options.best_moves == 0 ||
            played >= line->moves || task_steps(machine_task(machine)) > last_step) {
            return flow;
        }
        memcpy(line->state, options.next, sizeof line->state);
        line->turn = options.next_turn;
    }
}
