// Asks a search about typed positions.
#pragma once

#include "discover/discover.h"
#include "search/search.h"
#include "support/testing.h"

typedef struct {
    Fixture *fixture;
    Search *search;
    Task *task;
} Searcher;

// Takes over the fixture.
Searcher searcher_open(Fixture *fixture, SearchOptions options);

void searcher_close(Searcher *searcher);

// A position as it is typed, such as "3 5". It lasts as long as the searcher.
Position searcher_position(Searcher *searcher, const char *text, int turn);

// The test fails unless there is an answer.
int64_t searcher_measure(Searcher *searcher, Measure measure, const char *position, int turn);

// The test fails unless the search does so with that kind of failure, which is returned and
// cleared.
Error searcher_failure(Searcher *searcher, Measure measure, const char *position, Failure failure);

// A whole discovery on one thread, about every position or those that the problem asks about.
bool discover_pattern(Machine *machine, Measure measure, bool is_asked, Arena *arena,
                      Pattern *pattern);
