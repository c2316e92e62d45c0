// The bulk of the bitmap kernel's work: ORing a bitmap into blocks at many shifts.
#pragma once

#include "base/memory.h"
#include "heap/kernels/vectors.h"

// For each block and each amount, the WIDE_BYTES at `source + start + offset` are to be ORed into
// those at `target + start`. The source and the target must not overlap.
typedef struct {
    const Vectors *vectors;
    const uint8_t *source;
    uint8_t *target;
    const int *starts; // of at least one block, ascending
    int block_count;
    const int64_t *amounts; // ascending; those equal modulo 8 read the same shifted copy
    const int64_t *offsets;
    int64_t amount_count;
    int64_t first_heap; // of the target; an amount may skip the blocks that it takes below heap 0
} Shifts;

// Uses up to `threads` where the work repays them. The steps charged do not depend on that.
bool shifts_apply(Task *task, const Shifts *shifts, int threads);
