// What code that is compiled at run time gets from the program that loads it.
// This file is also compiled into that code, so it includes nothing of the project.
#ifndef GRUNDY_CODEGEN_HOST_H
#define GRUNDY_CODEGEN_HOST_H

#include <stddef.h>
#include <stdint.h>

enum { PASSES_PER_REPORT = 1 << 14, HELPER_STACK_BYTES = 256 << 10, MOST_STRIPES = 16 };

// The first members of an Arena, and an ArenaMark.
typedef struct {
    char *next;
    char *end;
    void *block;
} HostArena;

typedef struct {
    void *block;
    char *next;
} HostMark;

// Keeps a stripe of a table behind the one before it; see drivers/stripes.c.
typedef struct Pace {
    // Waits until the next layer may be filled, or returns -1 when the work must stop. Otherwise it
    // tells whether this stripe has raised a flag, or an earlier one has by the end of that layer.
    int (*begin_layer)(struct Pace *pace, int flag);
} Pace;

typedef struct Host {
    HostArena *scratch;
    HostArena *lasting;     // for what helpers remember
    uintptr_t helper_floor; // helpers may recurse until the call stack grows down to here
    void *(*take)(HostArena *arena, size_t bytes);
    void (*release)(HostArena *arena, HostMark mark);
    // Like realloc, but a new block is zeroed and a size of 0 frees. It gives NULL on failure.
    void *(*resize)(struct Host *host, void *block, size_t bytes);
    void (*expect_dense)(void *block, size_t bytes); // see base/memory.h
    // Writes the Value of a helper without arguments, in `lasting`. It returns 0 on failure.
    int (*fetch)(struct Host *host, int helper, void *value);
    // Accounts for loop passes, and returns 0 when the work must stop.
    int (*charge)(struct Host *host, int64_t passes);
    // Calls the entry `fill_stripe` for each stripe, on several threads unless `is_alone`. It
    // returns 0 on failure.
    int (*fill_stripes)(struct Host *host, void *table, int count, int is_alone);
} Host;

#endif
