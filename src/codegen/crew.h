// Threads that fill the stripes of one table (see drivers/stripes.c). Generated code keeps its
// state in globals, so each thread runs a copy of its own, and the copies share only the table.
#pragma once

#include "base/task.h"
#include "codegen/host.h"
#include "rules/value.h"

enum { MOST_THREADS = 8 };

typedef struct {
    Task *task;
    Host *host;         // of the first copy, which runs on the calling thread
    void *const *codes; // the copies, from compiler_load
    int code_count;
    const Value *parameters;
} Crew;

// Returns false where a stripe gave up, or where the task must stop. All threads have ended by
// then.
bool crew_fill(const Crew *crew, void *table, int stripe_count);
