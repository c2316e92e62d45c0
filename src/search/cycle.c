// Finds the cycle in which best play from a drawn position ends up.
#include "search/play.h"

typedef struct {
    Search *search;
    Arena *arena;
    Store visited; // a position's cell is CELL_SOLVED plus its index in `line`
    VECTOR(Position) line;
    Position next;
    bool has_next;
    int64_t start; // of the cycle in `line`, once it has closed; otherwise -1
} CycleFinder;

static bool is_smaller(const Game *game, const Position *first, const Position *second) {
    return first->count != second->count || first->count == 0
               ? first->count < second->count
               : state_compare(game, WIDTH_64, first->parts, second->parts) < 0;
}

// Of the moves that draw, it takes one that closes a cycle, or else that to the least position.
static Flow consider_move(void *data, const Move *move, const Position *next) {
    (void)move;
    CycleFinder *finder = data;
    Search *search = finder->search;
    Cell outcome = CELL_UNKNOWN;
    Cell index = CELL_UNKNOWN;
    int64_t told = 0;
    if (engine_ask_oracle(search, GOAL_OUTCOME, next, &told)) {
        outcome = cell_of(GOAL_OUTCOME, told);
    }
    if (task_failed(search->task) ||
        (outcome == CELL_UNKNOWN &&
         !store_find(&search->tables[GOAL_OUTCOME].store, next, &outcome)) ||
        !store_find(&finder->visited, next, &index)) {
        return FLOW_FAILED;
    }
    if (index != CELL_UNKNOWN) {
        finder->start = (int64_t)(index - CELL_SOLVED);
        return FLOW_STOP;
    }
    if (outcome != CELL_DRAW ||
        (finder->has_next && !is_smaller(search->game, next, &finder->next))) {
        return FLOW_CONTINUE;
    }
    finder->has_next = true;
    return flow_if(
        position_convert(finder->arena, search->game, WIDTH_64, WIDTH_64, next, &finder->next));
}

static bool make_move(CycleFinder *finder) {
    Search *search = finder->search;
    Position position = finder->next;
    Ending ending;
    finder->has_next = false;
    if (store_put(&finder->visited, &position, CELL_SOLVED + finder->line.count, NULL) &&
        VECTOR_PUSH(search->task, &finder->line, position) &&
        play_ending(search, &position, &ending) && !ending.ended) {
        play_successors(search, &position, consider_move, finder);
    }
    // A draw that is settled does not depend on the moves that leave 64 bits.
    if (search->task->error.failure == FAILURE_OVERFLOW) {
        task_clear(search->task);
    }
    return !task_failed(search->task);
}

bool search_cycle(Search *search, const Position *position, Arena *arena, Position **cycle,
                  int64_t *count) {
    engine_follow_parameters(search);
    CycleFinder finder = {.search = search, .arena = arena, .has_next = true, .start = -1};
    store_init(&finder.visited, search->game, true);
    ArenaMark mark = arena_mark(search->scratch);
    Position stored;
    bool going = play_stored_form(search, position, &stored) &&
                 position_convert(arena, search->game, WIDTH_64, WIDTH_64, &stored, &finder.next);
    while (going && finder.has_next && finder.start < 0) {
        going = make_move(&finder);
        arena_release(search->scratch, mark);
    }
    arena_release(search->scratch, mark);
    int64_t length = going && finder.start >= 0 ? finder.line.count - finder.start : 0;
    Position *positions = arena_allocate(arena, length, sizeof *positions);
    for (int64_t i = 0; positions && i < length; i++) {
        positions[i] = finder.line.items[finder.start + i];
    }
    *cycle = positions;
    *count = positions ? length : 0;
    store_free(&finder.visited);
    VECTOR_FREE(&finder.line);
    return going && positions;
}
