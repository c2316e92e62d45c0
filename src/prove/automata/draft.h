// An automaton under construction, and the map that constructions use to find their way back.
#pragma once

#include "prove/automata/automaton.h"

typedef VECTOR(int32_t) Links;

// Start one as `Draft draft = {.task = task, .radix = radix}`. A test comes after those that it
// links to. A failure is left in the task, so that a construction may check only now and then.
typedef struct {
    Task *task;
    int radix;
    Links roots;
    Bytes accepting;
    Links tests;
} Draft;

// Adds a test, unless all its links are the same, and returns the link that stands for it.
Link draft_add_test(Draft *draft, int32_t variable, const Link *links);

// Completes the next state.
bool draft_add_state(Draft *draft, Link root, bool accepting);

// Frees the draft, and returns its minimal automaton; NULL if the task has failed.
const Automaton *draft_finish(Draft *draft, Arena *arena);

void draft_free(Draft *draft);

// Fails as unable, for a construction that has passed its cap.
bool draft_too_large(Task *task);

typedef struct {
    int32_t first;
    int32_t second;
    int32_t value;
} PairEntry;

// From pairs to links. Start one as `PairMap map = {.task = task}`.
typedef struct {
    Task *task;
    PairEntry *entries;
    size_t capacity;
    size_t count;
} PairMap;

// NO_LINK where the pair is absent.
Link pair_map_find(const PairMap *map, int32_t first, int32_t second);

// Adds a pair that is absent.
bool pair_map_add(PairMap *map, int32_t first, int32_t second, Link value);

void pair_map_free(PairMap *map);
