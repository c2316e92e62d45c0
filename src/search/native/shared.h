// The calls between the search and its compiled code.
// This file is also compiled into that code, so it includes nothing of the project.
#ifndef GRUNDY_SEARCH_SHARED_H
#define GRUNDY_SEARCH_SHARED_H

#include <stdint.h>

// What an entry returns where the interpreter must take over, unless the task has failed.
enum { GAVE_UP = -1 };

// Move, as in rules/machine.h.
typedef struct {
    const void *parts;
    int64_t part_count;
    int64_t score;
    int64_t ways;
    _Bool again;
} SharedMove;

#endif
