#include "support/searching.h"

Searcher searcher_open(Fixture *fixture, SearchOptions options) {
    Search *search = search_create(fixture->machine, &options);
    REQUIRE(search);
    return (Searcher){fixture, search, &fixture->task};
}

void searcher_close(Searcher *searcher) {
    search_destroy(searcher->search);
    fixture_close(searcher->fixture);
}

Position searcher_position(Searcher *searcher, const char *text, int turn) {
    Game *game = searcher->fixture->game;
    Position exact;
    Position position;
    SUCCEEDS(searcher->task,
             position_parse(&game->arena, game, text, &exact) &&
                 position_convert(&game->arena, game, WIDTH_EXACT, WIDTH_64, &exact, &position));
    position.turn = turn;
    return position;
}

int64_t searcher_measure(Searcher *searcher, Measure measure, const char *position, int turn) {
    Position parsed = searcher_position(searcher, position, turn);
    int64_t result = 0;
    SUCCEEDS(searcher->task, search_measure(searcher->search, measure, &parsed, &result));
    return result;
}

Error searcher_failure(Searcher *searcher, Measure measure, const char *position, Failure failure) {
    Position parsed = searcher_position(searcher, position, 0);
    int64_t result = 0;
    assert_false(search_measure(searcher->search, measure, &parsed, &result));
    Error error = searcher->task->error;
    if (error.failure != failure) {
        FAIL("another kind of failure: %s", error.message);
    }
    task_clear(searcher->task);
    return error;
}

bool discover_pattern(Machine *machine, Measure measure, bool is_asked, Arena *arena,
                      Pattern *pattern) {
    *pattern = (Pattern){.basis = BASIS_UNKNOWN, .claim.measure = measure};
    Explorer *explorer =
        explorer_create(machine, &(Subject){measure, is_asked, .threads = 1}, arena);
    bool done = explorer && explorer_advance(explorer, DEPTH_FULL, pattern);
    explorer_destroy(explorer);
    return done;
}
