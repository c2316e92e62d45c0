// Goes through the cases of a problem from the smallest on.
//
// A case is a series of choices, each a rank: one for every free length and every item. Cases come
// in the order of the sum of their ranks.
#pragma once

#include "contest/generate/draft.h"

// A series of choices: its parent's, with one more at a place no earlier than the parent's last.
typedef struct {
    int32_t parent;
    int32_t place;
} Series;

// Start one as `Enumeration enumeration = {.draft = draft}`, and end it with enumeration_free.
typedef struct {
    Draft *draft;
    VECTOR(Series) queue;
    int64_t next;
    Integers ranks; // of the present series
    Integers room;  // for each choice that it made, whether a higher rank exists
    bool partial;   // some cases will never come
} Enumeration;

// Puts the next case that meets the requirements into the draft. It gives FLOW_STOP after the last,
// and where too many in a row did not meet them.
Flow enumeration_next(Enumeration *enumeration);

// Whether every case that there is has come.
bool enumeration_is_complete(const Enumeration *enumeration);

void enumeration_free(Enumeration *enumeration);
