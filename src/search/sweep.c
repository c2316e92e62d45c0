// Solves all points of a box.
#include "search/engine.h"

// The table that a measure follows from.
static Goal goal_for(const Game *game, Measure measure) {
    if (measure == MEASURE_OUTCOME && game->points) {
        return GOAL_VALUE;
    }
    return measure == MEASURE_OUTCOME && game->splits && game_allows_grundy(game) ? GOAL_GRUNDY
                                                                                  : (Goal)measure;
}

typedef struct {
    Search *search;
    Measure measure;
    int turn;
    RunVisitor visit;
    void *data;
} Sweep;

static Flow visit_row(void *data, const Value *state) {
    const Sweep *sweep = data;
    Position position = {state, 1, sweep->turn};
    int64_t value = 0;
    return flow_if((search_recall(sweep->search, sweep->measure, &position, &value) ||
                    search_measure(sweep->search, sweep->measure, &position, &value)) &&
                   sweep->visit(sweep->data, state, &value, 1));
}

bool search_table(Search *search, Measure measure, const Range *ranges, int turn, RunVisitor visit,
                  void *data) {
    const Game *game = search->game;
    Store *store = &search->tables[goal_for(game, measure)].store;
    Extent extent = {.axes = store->axes};
    for (int axis = 0; axis < extent.axes; axis++) {
        extent.low[axis] = axis < game->state_count ? ranges[axis].low : 0;
        extent.high[axis] = axis < game->state_count ? ranges[axis].high : 1;
    }
    engine_follow_parameters(search);
    store_expect(store, &extent);
    Sweep sweep = {search, measure, game->partizan ? turn : 0, visit, data};
    return states_within(search->machine, ranges, visit_row, &sweep) != FLOW_FAILED;
}
