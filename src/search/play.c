#include "search/play.h"

#include <string.h>

#include "base/numbers.h"
#include "search/native/native.h"

enum { CELL_DEAD = CELL_SOLVED, CELL_ALIVE };

bool play_ending(Search *search, const Position *position, Ending *ending) {
    if (search->game->ending_count == 0) {
        *ending = (Ending){0};
        return true;
    }
    return native_ending(search->native, position->parts, position->turn, false, ending);
}

bool play_stuck(Search *search, const Position *position, Ending *ending) {
    return native_ending(search->native, position->parts, position->turn, true, ending);
}

static bool apply_canon(Search *search, const Value *state, int turn, Value *canonical) {
    if (!search->uses_canon) {
        memcpy(canonical, state, search->game->state_count * sizeof *state);
        return true;
    }
    return native_canon(search->native, state, turn, canonical);
}

bool play_can_move(Search *search, const Value *state, int turn, bool *can_move) {
    Flow flow = native_moves(search->native, state, turn, stop_at_move, NULL);
    *can_move = flow == FLOW_STOP;
    return flow != FLOW_FAILED;
}

// Whether either player has a move in a part.
static bool is_alive(Search *search, const Value *state, bool *alive) {
    Position part = {.parts = state, .count = 1};
    Cell cell = CELL_ALIVE;
    if (!search->options.plain && !store_find(&search->liveness, &part, &cell)) {
        return false;
    }
    *alive = cell == CELL_ALIVE;
    if (cell != CELL_UNKNOWN) {
        return true;
    }
    for (int turn = 0; turn <= search->game->partizan && !*alive; turn++) {
        if (!play_can_move(search, state, turn, alive)) {
            return false;
        }
    }
    return store_put(&search->liveness, &part, *alive ? CELL_ALIVE : CELL_DEAD, NULL);
}

bool same_position(const Game *game, const Position *first, const Position *second) {
    bool same = first->count == second->count && first->turn == second->turn;
    for (int64_t i = 0; i < first->count && same; i++) {
        same = state_compare(game, WIDTH_64, position_part(game, first, i),
                             position_part(game, second, i)) == 0;
    }
    return same;
}

uint64_t position_size(const Game *game, const Position *position) {
    uint64_t size = 0;
    for (int64_t i = 0; i < position->count * game->state_count; i++) {
        size += value_bulk(game->state[i % game->state_count].variable.type, position->parts[i]);
    }
    return size;
}

bool play_check_growth(Search *search, const Position *start, const Position *far) {
    return !search->shuns_growth ||
           position_size(search->game, far) <= position_size(search->game, start) ||
           task_unable(search->task, "play leads to ever larger positions");
}

void sum_describe(Text *text, const Game *game, const Position *position) {
    text_append(text, position->count == 0 ? "the empty sum" : "");
    for (int64_t i = 0; i < position->count; i++) {
        text_append(text, i > 0 ? " + " : "");
        state_describe(text, game, WIDTH_64, position_part(game, position, i));
    }
}

// Adds parts to a sum whose own parts, in `parts`, are in order and have room after them.
static bool add_parts(Search *search, const Value *added, int64_t count, Value *parts,
                      Position *sum) {
    int width = search->game->state_count;
    for (int64_t i = 0; i < count; i++) {
        Value state[MOST_STATE_VARIABLES];
        bool alive = false;
        if (!apply_canon(search, added + i * width, sum->turn, state) ||
            !is_alive(search, state, &alive) || !task_charge(search->task, 1 + sum->count / 4)) {
            return false;
        }
        if (alive) {
            Value *place = parts + sum->count++ * width;
            for (; place > parts && state_compare(search->game, WIDTH_64, place - width, state) > 0;
                 place -= width) {
                memcpy(place, place - width, width * sizeof *place);
            }
            memcpy(place, state, width * sizeof *place);
        }
    }
    return true;
}

static Value *take_parts(Search *search, int64_t count) {
    return arena_take(search->scratch, count * search->game->state_count * sizeof(Value));
}

static bool store_single(Search *search, const Value *state, int turn, Position *stored) {
    *stored = (Position){.parts = state, .count = 1, .turn = turn};
    if (!search->uses_canon) {
        return true;
    }
    Value *canonical = take_parts(search, 1);
    stored->parts = canonical;
    return canonical && apply_canon(search, state, turn, canonical);
}

bool play_stored_form(Search *search, const Position *position, Position *stored) {
    int turn = search->game->partizan ? position->turn : 0;
    if (position->count == 1) {
        return store_single(search, position->parts, turn, stored);
    }
    Value *parts = take_parts(search, position->count);
    *stored = (Position){.parts = parts, .turn = turn};
    return parts && add_parts(search, position->parts, position->count, parts, stored);
}

// The stored form of a position after a move in one of its parts. The other parts must be in
// stored form already.
static bool play_move(Search *search, const Position *position, int64_t component, const Move *move,
                      Position *next) {
    int turn = search->game->partizan ? position->turn ^ !move->again : 0;
    if (position->count == 1 && move->part_count == 1) {
        return store_single(search, move->parts, turn, next);
    }
    Value *parts = take_parts(search, position->count + move->part_count);
    if (!parts) {
        return false;
    }
    size_t part_size = search->game->state_count * sizeof *parts;
    *next = (Position){.parts = parts, .count = position->count - 1, .turn = turn};
    memcpy(parts, position->parts, component * part_size);
    memcpy((char *)parts + component * part_size,
           position_part(search->game, position, component + 1),
           (next->count - component) * part_size);
    return task_charge(search->task, position->count / 4) &&
           add_parts(search, move->parts, move->part_count, parts, next);
}

typedef struct {
    Search *search;
    const Position *position;
    int64_t component;
    SuccessorVisitor visit;
    void *data;
} Successors;

static Flow visit_successor(void *data, const Move *move) {
    const Successors *walk = data;
    Position next;
    if (!play_move(walk->search, walk->position, walk->component, move, &next)) {
        return FLOW_FAILED;
    }
    return walk->visit(walk->data, move, &next);
}

Flow play_successors(Search *search, const Position *position, SuccessorVisitor visit, void *data) {
    const Game *game = search->game;
    Successors walk = {.search = search, .position = position, .visit = visit, .data = data};
    Flow flow = FLOW_CONTINUE;
    for (; walk.component < position->count && flow == FLOW_CONTINUE; walk.component++) {
        const Value *state = position_part(game, position, walk.component);
        if (walk.component == 0 ||
            state_compare(game, WIDTH_64, state - game->state_count, state) != 0) {
            flow = native_moves(search->native, state, position->turn, visit_successor, &walk);
        }
    }
    return flow;
}

bool margin_overflows(Task *task) {
    return task_fail(task, FAILURE_OVERFLOW, NOWHERE,
                     "integer overflow: a total of points does not fit 64 bits");
}
