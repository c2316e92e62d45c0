// A plain twin of the search, which ignores `canon`, starts from the same position and stops when
// its budget ends. What it has finished by then lies near the end of play. Each such position is
// compared with its canonical form, the smallest first.
#include "search/canon_check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "search/play.h"

enum {
    FIRST_BUDGET = 300000, // steps, for each goal
    BUDGET_PER_REVISION = 1000,
    STEPS_PER_ROUND = 40000, // for exploring from one position, and again for comparing
    STEPS_PER_COMPARISON = 8000,
    ENOUGH_COMPARISONS = 4,
    LARGEST_MINIATURE = 12,
};

struct CanonCheck {
    Search *twin;
    int64_t budget[GOAL_KINDS];
    int64_t scanned[GOAL_KINDS];  // how much of the twin's records was looked at
    int64_t compared[GOAL_KINDS]; // positions that differ from their canonical forms
    bool others_move;             // some such position has a move
    bool orders_integers;         // a difference was excused because none has, see `compare`
    Error refutation;             // kept, so that every later question gets it too
    Goal refuted_goal;
};

typedef struct {
    Position position;
    uint64_t size;
} Sample;

typedef struct {
    const Game *game;
    VECTOR(Sample) list;
} Samples;

static int compare_samples(const void *first, const void *second) {
    uint64_t left = ((const Sample *)first)->size;
    uint64_t right = ((const Sample *)second)->size;
    return (left > right) - (left < right);
}

static bool add_sample(void *data, const Position *position, Cell cell) {
    Samples *samples = data;
    const Game *game = samples->game;
    if (cell < CELL_SOLVED || position->count == 0) {
        return true;
    }
    Sample sample = {*position, position_size(game, position)};
    return VECTOR_PUSH(game->task, &samples->list, sample);
}

// Collects the positions that the twin has solved since the last call.
static bool collect_samples(Search *search, Goal goal, Samples *samples) {
    CanonCheck *check = search->canon_check;
    if (!key_table_walk(&check->twin->tables[goal].store.others, search->game,
                        &check->scanned[goal], search->scratch, add_sample, samples)) {
        return false;
    }
    if (samples->list.count > 0) {
        qsort(samples->list.items, samples->list.count, sizeof(Sample), compare_samples);
    }
    return true;
}

// Ends an attempt. The rules may rely on `canon` to avoid an error, such as an overflow, so an
// error in the twin only means that nothing was learnt.
static bool end_trial(Task *task, Allowance outer) {
    if (task_is_invalid(task)) {
        task_clear(task);
    }
    return task_end_attempt(task, outer);
}

static void describe_result(Text *text, const Game *game, Goal goal, const Position *position,
                            int64_t value) {
    sum_describe(text, game, position);
    Outcome outcome = goal == GOAL_LENGTH ? outcome_of_margin(value) : (Outcome)value;
    if (goal == GOAL_GRUNDY || goal == GOAL_VALUE) {
        text_format(text, " has %s %" PRId64, goal == GOAL_GRUNDY ? "Grundy value" : "value",
                    value);
    } else if (outcome == OUTCOME_DRAW) {
        text_append(text, " is a draw");
    } else {
        text_append(text, outcome == OUTCOME_WIN ? " is a win" : " is a loss");
        if (goal == GOAL_LENGTH) {
            text_format(text, " of length %" PRIu64, magnitude(value) - 1);
        }
    }
}

static bool refute(Search *search, Goal goal, const Position pair[2], const int64_t values[2]) {
    Text text = {.task = search->task};
    describe_result(&text, search->game, goal, &pair[0], values[0]);
    text_append(&text, ", but its canon ");
    describe_result(&text, search->game, goal, &pair[1], values[1]);
    if (search->game->partizan) {
        text_format(&text, " (with turn = %d)", pair[0].turn);
    }
    bool only_length =
        goal == GOAL_LENGTH && outcome_of_margin(values[0]) == outcome_of_margin(values[1]);
    task_record(search->task, only_length ? FAILURE_LIMIT : FAILURE_INVALID,
                search->game->canon_place, "canon %s: %s",
                only_length ? "does not keep the length of play" : "is false", text_string(&text));
    text_free(&text);
    search->canon_check->refutation = search->task->error;
    search->canon_check->refuted_goal = goal;
    return false;
}

// Whether one position has the integers of the other, in another order.
static bool is_rearrangement(const Game *game, const Position *first, const Position *second) {
    if (!game_has_integer_state(game) || first->count != 1) {
        return false;
    }
    int64_t sorted[2][MOST_STATE_VARIABLES];
    for (int i = 0; i < game->state_count; i++) {
        sorted[0][i] = first->parts[i].integer;
        sorted[1][i] = second->parts[i].integer;
    }
    sort_integers(sorted[0], game->state_count);
    sort_integers(sorted[1], game->state_count);
    return memcmp(sorted[0], sorted[1], game->state_count * sizeof(int64_t)) == 0;
}

// Rules may state moves only for positions in order, and leave the ordering to `canon`. That is no
// false claim, as long as no position out of order has a move of its own.
static bool compare(Search *search, Goal goal, const Position *position) {
    CanonCheck *check = search->canon_check;
    Position pair[2] = {*position};
    int64_t values[2] = {0};
    bool can_move = false;
    Allowance outer = task_begin_attempt(search->task, 0, STEPS_PER_COMPARISON);
    bool known = play_stored_form(search, position, &pair[1]) &&
                 !same_position(search->game, &pair[0], &pair[1]) &&
                 play_can_move(check->twin, position->parts, position->turn, &can_move) &&
                 engine_solve(check->twin, goal, &pair[0], &values[0]) &&
                 engine_solve(check->twin, goal, &pair[1], &values[1]);
    if (!end_trial(search->task, outer)) {
        return false;
    }
    if (position->count > 1 && !check->others_move && check->orders_integers) {
        return true;
    }
    check->others_move |= can_move && position->count == 1;
    check->compared[goal] += known;
    if (!known || values[0] == values[1]) {
        return true;
    }
    check->orders_integers =
        !check->others_move && is_rearrangement(search->game, &pair[0], &pair[1]);
    return check->orders_integers || refute(search, goal, pair, values);
}

// Comparing solves canonical forms, whose moves lead to more samples. If that comes to an end, the
// claim holds for every position that the real search will meet.
static bool compare_all(Search *search, Goal goal) {
    int64_t last_step = task_steps(search->task) + STEPS_PER_ROUND;
    Samples samples = {.game = search->game};
    bool succeeded = true;
    do {
        samples.list.count = 0;
        succeeded = collect_samples(search, goal, &samples);
        for (int64_t i = 0;
             i < samples.list.count && succeeded && task_steps(search->task) < last_step; i++) {
            succeeded = compare(search, goal, &samples.list.items[i].position);
        }
    } while (succeeded && samples.list.count > 0 && task_steps(search->task) < last_step);
    VECTOR_FREE(&samples.list);
    return succeeded;
}

static bool test_from(Search *search, Goal goal, const Position *position) {
    CanonCheck *check = search->canon_check;
    Task *task = search->task;
    int64_t start = task_steps(task);
    int64_t value = 0;
    Allowance outer = task_begin_attempt(task, 0, STEPS_PER_ROUND);
    engine_solve(check->twin, goal, position, &value);
    bool succeeded = end_trial(task, outer) && compare_all(search, goal);
    check->budget[goal] -= 1 + task_steps(task) - start;
    if (!succeeded) {
        check->scanned[goal] = 0;
    }
    return succeeded;
}

// Makes a value like this one, with integers up to `size` and at most `length` items in a list.
static bool shrink(Arena *arena, const Type *type, Value value, int64_t size, int64_t length,
                   Value *small) {
    if (!type_is_sequence(type)) {
        small->integer =
            magnitude(value.integer) > (uint64_t)size ? 1 + value.integer % size : value.integer;
        return true;
    }
    int64_t count =
        type->kind == TYPE_TUPLE ? value.list->length : smaller(value.list->length, length);
    Value *items = list_create(arena, count, small);
    for (int64_t i = 0; items && i < count; i++) {
        items[i] = value.list->items[i];
        if (type->kind != TYPE_STRING &&
            !shrink(arena, type_stored_at(type, i), items[i], size, length, &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

// For a position from which the twin cannot reach the end of play.
static bool test_miniatures(Search *search, Goal goal, const Position *position) {
    const Game *game = search->game;
    for (int size = 2; size <= LARGEST_MINIATURE && search->canon_check->budget[goal] > 0; size++) {
        Value state[MOST_STATE_VARIABLES];
        bool inside = false;
        bool made = true;
        Allowance outer = task_begin_attempt(search->task, 0, STEPS_PER_COMPARISON);
        for (int keeps_lengths = 0; keeps_lengths < 2 && made && !inside; keeps_lengths++) {
            for (int i = 0; i < game->state_count && made; i++) {
                made = shrink(search->scratch, game->state[i].variable.type, position->parts[i],
                              size, keeps_lengths ? LONGEST_LIST : size, &state[i]);
            }
            made = made && machine_has_state(search->machine, state, &inside);
        }
        Position miniature = {.parts = state, .count = 1, .turn = position->turn};
        if (!end_trial(search->task, outer) ||
            (made && inside && !test_from(search, goal, &miniature))) {
            return false;
        }
    }
    return true;
}

static bool start_check(Search *search) {
    CanonCheck *check = memory_allocate(search->task, 1, sizeof *check);
    Search *twin = check ? search_create(search->machine, &(SearchOptions){.plain = true}) : NULL;
    if (!twin) {
        memory_free(check);
        return false;
    }
    check->twin = twin;
    for (int goal = 0; goal < GOAL_KINDS; goal++) {
        check->budget[goal] = FIRST_BUDGET;
    }
    search->canon_check = check;
    return true;
}

bool canon_check(Search *search, Goal goal, const Position *position) {
    if (!search->canon_check && !start_check(search)) {
        return false;
    }
    CanonCheck *check = search->canon_check;
    const Error *refutation = &check->refutation;
    if (refutation->failure != FAILURE_NONE && check->refuted_goal == goal) {
        return task_fail(search->task, refutation->failure, refutation->place, "%s",
                         refutation->message);
    }
    for (int64_t i = 0; i < position->count && check->budget[goal] > 0; i++) {
        Position part = {position_part(search->game, position, i), 1, position->turn};
        int64_t budget = check->budget[goal];
        if (!test_from(search, goal, &part)) {
            return false;
        }
        bool was_cut_short = budget - check->budget[goal] >= STEPS_PER_ROUND;
        if (was_cut_short && check->compared[goal] < ENOUGH_COMPARISONS &&
            !test_miniatures(search, goal, &part)) {
            return false;
        }
    }
    // Parts that are alike alone may still differ in a sum.
    return position->count < 2 || check->budget[goal] <= 0 || test_from(search, goal, position);
}

bool canon_order_part(Search *search, Position *part) {
    Position stored;
    bool can_move = false;
    if (!search->canon_check || search->canon_check->others_move) {
        return true;
    }
    if (!play_stored_form(search, part, &stored) ||
        !play_can_move(search, part->parts, part->turn, &can_move)) {
        return false;
    }
    if (!can_move && is_rearrangement(search->game, part, &stored)) {
        part->parts = stored.parts;
    }
    return true;
}

void canon_check_reset(CanonCheck *check) {
    if (check) {
        search_forget(check->twin);
        check->refutation.failure = FAILURE_NONE;
        for (int goal = 0; goal < GOAL_KINDS; goal++) {
            check->budget[goal] = smaller(check->budget[goal] + BUDGET_PER_REVISION, FIRST_BUDGET);
            check->scanned[goal] = check->compared[goal] = 0;
        }
    }
}

void canon_check_destroy(CanonCheck *check) {
    if (check) {
        search_destroy(check->twin);
        memory_free(check);
    }
}
