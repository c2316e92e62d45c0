#include "solver/choices.h"

#include <stdlib.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "prove/prove.h"
#include "solver/likely_moves.h"
#include "solver/planned.h"

enum {
    MOST_LEGAL_MOVES = 10000,
};

typedef struct {
    const Solved *solved;
    Task *task;
    bool only_winning;
    int64_t most;
    int64_t component;
    bool incomplete;
    int64_t last_step; // of the task, past which nothing more is tried
    VECTOR(Choice) choices;
    KeySet seen;
    Bytes key;
} Lister;

// Writes a key that is the same for moves that differ only in the order of their parts.
static bool write_key(Lister *lister, Width width, const Move *move) {
    const Game *game = lister->solved->solver->game;
    Task *task = lister->task;
    const Value **parts = memory_allocate(task, move->part_count, sizeof *parts);
    for (int64_t i = 0; parts && i < move->part_count; i++) {
        int64_t place = i;
        const Value *part = move->parts + i * game->state_count;
        for (; place > 0 && state_compare(game, width, parts[place - 1], part) > 0; place--) {
            parts[place] = parts[place - 1];
        }
        parts[place] = part;
    }
    lister->key.count = 0;
    bool done = parts &&
                value_encode(task, &lister->key, width, &type_integer,
                             integer_value(2 * lister->component + move->again)) &&
                value_encode(task, &lister->key, width, &type_integer, move->score);
    for (int64_t i = 0; done && i < move->part_count * game->state_count; i++) {
        int variable = (int)(i % game->state_count);
        done = value_encode(task, &lister->key, width, game->state[variable].variable.type,
                            parts[i / game->state_count][variable]);
    }
    memory_free(parts);
    return done;
}

// Adds a move with its worth, both in that width.
static Flow add_choice(Lister *lister, Width width, const Move *move, Choice choice) {
    const Solved *solved = lister->solved;
    if (lister->only_winning && choice.outcome != OUTCOME_WIN) {
        return FLOW_CONTINUE;
    }
    bool added = false;
    if (!write_key(lister, width, move) ||
        key_set_add(&lister->seen, lister->key.items, lister->key.count, &added) < 0) {
        return FLOW_FAILED;
    }
    if (!added) {
        return FLOW_CONTINUE;
    }
    if (lister->choices.count == lister->most) {
        lister->incomplete = true;
        return FLOW_STOP;
    }
    Position parts = {move->parts, move->part_count, 0};
    bool done =
        position_convert(solved->arena, solved->solver->game, width, WIDTH_EXACT, &parts, &parts) &&
        value_convert(solved->arena, width, WIDTH_EXACT, &type_integer, move->score,
                      &choice.score) &&
        value_convert(solved->arena, width, WIDTH_EXACT, &type_integer, choice.margin,
                      &choice.margin);
    choice.component = lister->component;
    choice.parts = parts.parts;
    choice.part_count = parts.count;
    choice.again = move->again;
    return flow_if(done && VECTOR_PUSH(lister->task, &lister->choices, choice));
}

static Flow add_option(void *data, const Option *option) {
    Lister *lister = data;
    lister->component = option->component;
    return add_choice(
        lister, WIDTH_64, option->move,
        (Choice){.outcome = option->outcome, .margin = integer_value(option->margin)});
}

static Flow add_appraised(void *data, const Move *move) {
    Lister *lister = data;
    const Solved *solved = lister->solved;
    Choice choice = {0};
    bool known = false;
    if (!route_appraise(&solved->route, solved->exact, solved->position, lister->component, move,
                        &choice, &known)) {
        return FLOW_FAILED;
    }
    lister->incomplete |= !known;
    return known ? add_choice(lister, WIDTH_EXACT, move, choice) : FLOW_CONTINUE;
}

// These two take moves that were solved for, and so are known to win.
static Flow add_solution(void *data, const Move *move) {
    Move plain = {.parts = move->parts, .part_count = move->part_count};
    return add_choice(data, WIDTH_EXACT, &plain, (Choice){.outcome = OUTCOME_WIN});
}

static Flow add_heap_solution(void *data, const Value *parts, int64_t part_count) {
    return add_solution(data, &(Move){.parts = parts, .part_count = part_count});
}

static bool is_full(const Lister *lister) {
    return lister->incomplete && lister->choices.count == lister->most;
}

static Allowance begin_listing(const Lister *lister, int64_t steps) {
    int64_t left = lister->last_step - task_steps(lister->task);
    return task_begin_optional_attempt(lister->task, larger(smaller(steps, left), 1));
}

// Ends an attempt at listing that gave `flow`, and tells whether it saw every move.
static bool end_listing(Lister *lister, Allowance outer, Flow flow, bool *exhausted) {
    *exhausted = flow == FLOW_CONTINUE;
    if (lister->task->error.failure == FAILURE_OVERFLOW) {
        task_clear(lister->task);
    }
    return task_end_attempt(lister->task, outer);
}

static bool scan(Lister *lister, const Value *state, int64_t steps, bool *exhausted) {
    const Solved *solved = lister->solved;
    Allowance outer = begin_listing(lister, steps);
    Flow flow = machine_moves(solved->exact, state, solved->position->turn, add_appraised, lister);
    return end_listing(lister, outer, flow, exhausted);
}

static bool guess_moves(Lister *lister, const Claim *claim, const Value *state, Value total) {
    const Solved *solved = lister->solved;
    Allowance outer = begin_listing(lister, LONG_MOVE_SCAN_STEPS);
    Flow flow = likely_moves(solved->exact, claim, state, solved->position->turn, total,
                             add_appraised, lister);
    bool exhausted = false;
    return end_listing(lister, outer, flow, &exhausted);
}

static Flow solve_by_heap(Lister *lister, const Period *period, Value heap, Value target) {
    mpz_t size;
    mpz_t wanted;
    mpz_inits(size, wanted, NULL);
    integer_to_gmp(WIDTH_EXACT, heap, size);
    integer_to_gmp(WIDTH_EXACT, target, wanted);
    Flow flow =
        heap_moves_to(lister->solved->route.heap, period, size, wanted, add_heap_solution, lister);
    mpz_clears(size, wanted, NULL);
    return flow;
}

// What a winning move in a component must leave of it: a loss, or the xor of the other components.
static bool find_target(const Solved *solved, const Value *state, Value total, Value *target) {
    bool known = false;
    target->integer = OUTCOME_LOSS;
    return solved->route.measure != MEASURE_GRUNDY ||
           (route_measure(&solved->route, solved->exact, &(Position){state, 1, 0}, target,
                          &known) &&
            machine_calculate(solved->exact, OPERATION_BIT_XOR, *target, total, target));
}

static bool list_component(Lister *lister, const Value *state, Value total, bool *exhausted) {
    const Solved *solved = lister->solved;
    const Route *route = &solved->route;
    const Game *game = solved->solver->game;
    const Claim *claim = route->kind == ROUTE_PATTERN ? &route->pattern->claim : NULL;
    bool solvable = lister->only_winning && !game->points && !game->again &&
                    (!game->splits || route->measure == MEASURE_GRUNDY);
    bool by_heap = solvable && route->heap && (!claim || claim->period);
    Value target;
    *exhausted = false;
    if (!by_heap &&
        !scan(lister, state, lister->only_winning ? SHORT_MOVE_SCAN_STEPS : LONG_MOVE_SCAN_STEPS,
              exhausted)) {
        return false;
    }
    if (*exhausted || is_full(lister) || !lister->only_winning) {
        return true;
    }
    if (by_heap || (solvable && claim)) {
        if (!find_target(solved, state, total, &target)) {
            return false;
        }
        Allowance outer = begin_listing(lister, MOVE_SOLVING_STEPS);
        Flow flow = by_heap ? solve_by_heap(lister, claim ? claim->period : NULL, state[0], target)
                            : prove_moves_to(solved->exact, claim, state, solved->position->turn,
                                             target, add_solution, lister);
        if (!end_listing(lister, outer, flow, exhausted)) {
            return false;
        }
    }
    if (*exhausted || is_full(lister) || by_heap) {
        return true;
    }
    return (!claim || guess_moves(lister, claim, state, total)) &&
           (is_full(lister) || scan(lister, state, LONG_MOVE_SCAN_STEPS, exhausted));
}

static bool list_choices(Lister *lister, Value total) {
    const Solved *solved = lister->solved;
    Solver *solver = solved->solver;
    bool exhausted = true;
    lister->last_step = task_steps(lister->task) + MOVE_LISTING_STEPS;
    if (solved->route.kind == ROUTE_SEARCH) {
        Allowance outer =
            begin_listing(lister, search_may_be_endless(solver->search) ? ENDLESS_OPTIONS_STEPS
                                                                        : MOVE_LISTING_STEPS);
        bool skipped = false;
        search_use_oracle(solver->search, planned_measure, solver->planned[solved->route.measure]);
        Flow flow =
            search_easy_options(solver->search, solved->narrow, add_option, lister, &skipped);
        search_use_oracle(solver->search, NULL, NULL);
        bool done = end_listing(lister, outer, flow, &exhausted);
        lister->incomplete |= !exhausted || skipped;
        return done;
    }
    for (int64_t i = 0; i < solved->position->count && !is_full(lister); i++) {
        lister->component = i;
        if (!list_component(lister, position_part(solver->game, solved->position, i), total,
                            &exhausted)) {
            return false;
        }
        lister->incomplete |= !exhausted;
    }
    return true;
}

static int rank_of(Outcome outcome) {
    return outcome == OUTCOME_WIN ? 2 : outcome == OUTCOME_DRAW;
}

// The better move first: by its outcome, its margin, and then by winning fast or losing slowly.
static int compare_choices(const Choice *first, const Choice *second) {
    int order = rank_of(second->outcome) - rank_of(first->outcome);
    if (order == 0) {
        order = value_compare(WIDTH_EXACT, &type_integer, second->margin, first->margin);
    }
    if (order == 0 && first->has_length && second->has_length) {
        order = (first->length > second->length) - (first->length < second->length);
        order = first->outcome == OUTCOME_WIN ? order : -order;
    }
    return order;
}

// Equal moves keep the order of the rules, which is that of their addresses.
static int compare_addresses(const void *first, const void *second) {
    const Choice *left = *(const Choice *const *)first;
    const Choice *right = *(const Choice *const *)second;
    int order = compare_choices(left, right);
    return order != 0 ? order : (left > right) - (left < right);
}

static bool finish(Lister *lister, bool succeeded, int64_t most, Answer *answer) {
    int64_t count = lister->choices.count;
    Arena *arena = lister->solved->arena;
    const Choice **order = succeeded ? arena_allocate(arena, count, sizeof *order) : NULL;
    Choice *moves = order ? arena_allocate(arena, count, sizeof *moves) : NULL;
    if (moves) {
        for (int64_t i = 0; i < count; i++) {
            order[i] = &lister->choices.items[i];
        }
        qsort(order, count, sizeof *order, compare_addresses);
        for (int64_t i = 0; i < count; i++) {
            moves[i] = *order[i];
        }
        answer->moves = moves;
        answer->move_count = smaller(count, most);
        answer->all_moves_listed = !lister->incomplete && count <= most;
    }
    VECTOR_FREE(&lister->choices);
    VECTOR_FREE(&lister->key);
    key_set_free(&lister->seen);
    return moves != NULL;
}

static Lister open_lister(const Solved *solved, int64_t most) {
    Task *task = solved->solver->task;
    return (Lister){
        .solved = solved, .task = task, .only_winning = true, .most = most, .seen = {.task = task}};
}

bool list_winning_moves(const Solved *solved, int64_t most, Answer *answer) {
    // With points, the best moves may come last.
    Lister lister =
        open_lister(solved, solved->solver->game->points ? larger(most, MOST_LEGAL_MOVES) : most);
    bool wins = answer->outcome == OUTCOME_WIN && !answer->ended;
    return finish(&lister, !wins || list_choices(&lister, answer->grundy), most, answer);
}

// Finds the lengths of all the moves, or of none.
static bool add_lengths(Lister *lister) {
    const Solved *solved = lister->solved;
    Solver *solver = solved->solver;
    const Game *game = solver->game;
    Allowance outer = task_begin_optional_attempt(lister->task, MOVE_LENGTHS_STEPS);
    bool done = search_of(solver) != NULL;
    for (int64_t i = 0; done && i < lister->choices.count; i++) {
        Choice *choice = &lister->choices.items[i];
        Move move = {
            .parts = choice->parts, .part_count = choice->part_count, .again = choice->again};
        Position next;
        done = choice->outcome == OUTCOME_DRAW ||
               (position_after(solved->arena, game, solved->position, choice->component, &move,
                               &next) &&
                position_convert(solved->arena, game, WIDTH_EXACT, WIDTH_64, &next, &next) &&
                (next.count == 0 || search_length(solver->search, &next, &choice->length)));
        choice->length++;
    }
    for (int64_t i = 0; i < lister->choices.count; i++) {
        lister->choices.items[i].has_length =
            done && lister->choices.items[i].outcome != OUTCOME_DRAW;
    }
    bool exhausted = false;
    return end_listing(lister, outer, flow_if(done), &exhausted);
}

bool list_all_moves(const Solved *solved, Answer *answer) {
    Lister lister = open_lister(solved, MOST_LEGAL_MOVES / 2);
    bool done =
        answer->ended || answer->outcome != OUTCOME_WIN || list_choices(&lister, answer->grundy);
    lister.only_winning = false;
    lister.incomplete = false;
    lister.most = MOST_LEGAL_MOVES;
    done = done && (answer->ended || list_choices(&lister, answer->grundy)) &&
           (!answer->has_length || add_lengths(&lister));
    answer->ended |= lister.choices.count == 0 && !lister.incomplete;
    return finish(&lister, done, MOST_LEGAL_MOVES, answer);
}
