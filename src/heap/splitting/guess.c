// Guesses values in batches: each is the least common value that no split with a rare part has.
//
// The indexes (see space.h) of recent common heaps are stored one-hot: index c at heap m is bit
// c % 8 of byte m of plane c / 8. A rare heap r and an amount k make a tap, at the distance r + k.
// For a whole batch, the options through one tap are the planes' bytes at that distance, with the
// rare index xored in. Taps of equal index are ORed first, so the xor is done once for all of them.
#include <string.h>

#include "base/numbers.h"
#include "heap/kernels/bits.h"
#include "heap/splitting/parts.h"

enum {
    MOST_PLANE_BYTES = 3 << 20,
    PLANE_ROOM = 8192, // the planes slide after at least this many heaps
    // A guess beyond the planes that are summed costs about as much as this many planes.
    SLOW_FACTOR = 100,
    WIDE_WORK = 4000, // taps times planes, from which on wide batches pay
};

typedef struct {
    uint32_t index;
    int64_t first; // in `offsets`
    int64_t count;
} Group;

typedef struct {
    int64_t distance;
    uint16_t value;
} Tap;

struct Guesser {
    int64_t batch;        // the heaps that are summed together
    int64_t plane_count;  // they hold every index
    int64_t summed_count; // the planes in which nearly all guesses lie
    int64_t reach;        // the largest distance that the planes serve
    int64_t stride;
    Bytes planes;
    int64_t origin; // the heap of each plane's first byte
    VECTOR(Group) groups;
    Integers offsets;
    VECTOR(Tap) far_taps;
    // For each summed plane 8 rows of a batch. Row x awaits a xor of its bits' numbers with x.
    Bytes sums;
    Bytes seen;
    // The common value of each index, at even and at odd heaps.
    VECTOR(uint16_t) common_values;
};

void guesser_destroy(Guesser *guesser) {
    if (guesser) {
        VECTOR_FREE(&guesser->planes);
        VECTOR_FREE(&guesser->groups);
        VECTOR_FREE(&guesser->offsets);
        VECTOR_FREE(&guesser->far_taps);
        VECTOR_FREE(&guesser->sums);
        VECTOR_FREE(&guesser->seen);
        VECTOR_FREE(&guesser->common_values);
        memory_free(guesser);
    }
}

// Drops planes from the top for as long as that saves more than their few guesses then cost.
static int64_t count_summed_planes(const Splitter *splitter) {
    int64_t above = 0;
    for (int64_t item = splitter->census.count - 1; item > 0; item--) {
        above += splitter->census.items[item];
        if (item % 32 == 0 && above * SLOW_FACTOR > splitter->studied) {
            return item / 32 + 1;
        }
    }
    return 1;
}

// Planes hold whole runs of 16 values only if the dropped bit is among a run's own.
static int64_t summed_planes(const Splitter *splitter) {
    int64_t run = (space_low_bits(splitter->space) + 8) / 8;
    return (count_summed_planes(splitter) + run - 1) / run * run;
}

double guesser_cost(const Splitter *splitter) {
    int64_t taps = splitter->rare.count * splitter->splitting_amounts.count;
    return 20 + (double)(taps * summed_planes(splitter)) / 100;
}

static bool add_group(Splitter *splitter, uint32_t index) {
    Guesser *guesser = splitter->guesser;
    Task *task = splitter->task;
    Group group = {.index = index, .first = guesser->offsets.count};
    for (int64_t i = 0; i < splitter->rare.count; i++) {
        int64_t part = splitter->rare.items[i];
        if (space_index(splitter->space, splitter_values(splitter)[part]) != index) {
            continue;
        }
        for (int64_t k = 0; k < splitter->splitting_amounts.count; k++) {
            int64_t distance = part + splitter->splitting_amounts.items[k];
            if (distance > guesser->reach
                    ? !VECTOR_PUSH(task, &guesser->far_taps,
                                   (Tap){distance, splitter_values(splitter)[part]})
                    : !VECTOR_PUSH(task, &guesser->offsets, -distance)) {
                return false;
            }
        }
    }
    group.count = guesser->offsets.count - group.first;
    return group.count == 0 || VECTOR_PUSH(task, &guesser->groups, group);
}

static bool list_taps(Splitter *splitter) {
    Guesser *guesser = splitter->guesser;
    guesser->groups.count = guesser->offsets.count = guesser->far_taps.count = 0;
    uint8_t *listed = guesser->seen.items;
    memset(listed, 0, 8 * guesser->plane_count);
    for (int64_t i = 0; i < splitter->rare.count; i++) {
        uint32_t index =
            space_index(splitter->space, splitter_values(splitter)[splitter->rare.items[i]]);
        if (!listed[index] && !add_group(splitter, index)) {
            return false;
        }
        listed[index] = 1;
    }
    return true;
}

static inline void put_in_planes(Guesser *guesser, int64_t n, uint32_t index) {
    guesser->planes.items[index / 8 * guesser->stride + n - guesser->origin] =
        (uint8_t)(1U << index % 8);
}

static void choose_sizes(Splitter *splitter) {
    Guesser *guesser = splitter->guesser;
    const Integers *amounts = &splitter->splitting_amounts;
    guesser->plane_count = splitter_value_bound(splitter) / 16;
    guesser->summed_count = smaller(summed_planes(splitter), guesser->plane_count);
    int64_t work = splitter->rare.count * amounts->count * guesser->summed_count;
    guesser->batch = work < WIDE_WORK ? NARROW_BYTES : WIDE_BYTES;
    guesser->reach = guesser->batch;
    for (int64_t i = 0; i < splitter->rare.count; i++) {
        int64_t distance = splitter->rare.items[i] + amounts->items[amounts->count - 1];
        if (distance <= MOST_PLANE_BYTES / guesser->plane_count) {
            guesser->reach = larger(guesser->reach, distance);
        }
    }
    // An odd number of cache lines spreads the planes over the cache's sets.
    guesser->stride = (guesser->reach + larger(guesser->reach / 4, PLANE_ROOM)) / 128 * 128 + 192;
}

bool guesser_prepare(Splitter *splitter) {
    Task *task = splitter->task;
    if (!splitter->guesser) {
        splitter->guesser = memory_allocate(task, 1, sizeof *splitter->guesser);
    }
    Guesser *guesser = splitter->guesser;
    if (!guesser) {
        return false;
    }
    choose_sizes(splitter);
    int64_t bound = splitter_value_bound(splitter);
    if (!VECTOR_RESERVE(task, &guesser->planes, guesser->plane_count * guesser->stride) ||
        !VECTOR_RESERVE(task, &guesser->sums, guesser->summed_count * 8 * guesser->batch) ||
        !VECTOR_RESERVE(task, &guesser->seen, bound) ||
        !VECTOR_RESERVE(task, &guesser->common_values, bound) || !list_taps(splitter)) {
        return false;
    }
    for (uint32_t i = 0; i < bound; i++) {
        guesser->common_values.items[i] = (uint16_t)space_value(splitter->space, i, i / 2, true);
    }
    int64_t start = splitter->table->count;
    guesser->origin = start - guesser->reach;
    memset(guesser->planes.items, 0, guesser->plane_count * guesser->stride);
    for (int64_t n = larger(1, guesser->origin); n < start; n++) {
        uint32_t value = splitter_values(splitter)[n];
        if (space_is_common(splitter->space, n, value)) {
            put_in_planes(guesser, n, space_index(splitter->space, value));
        }
    }
    return true;
}

static void slide_planes(Guesser *guesser, int64_t first) {
    int64_t gone = first - guesser->reach - guesser->origin;
    for (int64_t plane = 0; plane < guesser->plane_count; plane++) {
        uint8_t *bytes = guesser->planes.items + plane * guesser->stride;
        memmove(bytes, bytes + gone, guesser->reach);
        memset(bytes + guesser->reach, 0, guesser->stride - guesser->reach);
    }
    guesser->origin += gone;
}

// ORs into the first `size` bytes the next as many, with `step` xored into each bit's number.
static inline void fold_rows(uint8_t *rows, int64_t size, int step, uint8_t lower) {
    for (uint8_t *piece = rows; piece < rows + size; piece += NARROW_BYTES) {
        uint8_t other[NARROW_BYTES];
        memcpy(other, piece + size, sizeof other);
        for (int j = 0; j < NARROW_BYTES; j++) {
            piece[j] |= (uint8_t)((other[j] & lower) << step | (other[j] >> step & lower));
        }
    }
}

static inline uint8_t *sum_row(const Guesser *guesser, uint32_t index) {
    return guesser->sums.items + (int64_t)index * guesser->batch;
}

// Leaves in the first row of each plane the options whose common part is before the batch.
static void sum_batch(const Splitter *splitter, int64_t first) {
    const Guesser *guesser = splitter->guesser;
    void (*or_sources)(uint8_t *, const uint8_t *, const int64_t *, int64_t) =
        guesser->batch == WIDE_BYTES ? splitter->vectors->or_wide : splitter->vectors->or_narrow;
    memset(guesser->sums.items, 0, guesser->summed_count * 8 * guesser->batch);
    for (uint32_t plane = 0; plane < guesser->plane_count; plane++) {
        const uint8_t *bytes =
            guesser->planes.items + plane * guesser->stride + first - guesser->origin;
        for (int64_t i = 0; i < guesser->groups.count; i++) {
            const Group *group = &guesser->groups.items[i];
            uint32_t row = 8 * plane ^ group->index;
            if (row / 8 < guesser->summed_count) {
                or_sources(sum_row(guesser, row), bytes, guesser->offsets.items + group->first,
                           group->count);
            }
        }
    }
    for (uint32_t plane = 0; plane < guesser->summed_count; plane++) {
        uint8_t *rows = sum_row(guesser, 8 * plane);
        fold_rows(rows, 4 * guesser->batch, 4, 0x0F);
        fold_rows(rows, 2 * guesser->batch, 2, 0x33);
        fold_rows(rows, guesser->batch, 1, 0x55);
    }
}

// Whether n has the value through a move that the sums leave out.
static inline bool has_other_option(const Splitter *splitter, int64_t n, uint16_t value) {
    const Guesser *guesser = splitter->guesser;
    const uint16_t *values = splitter_values(splitter);
    const uint16_t *smallest = splitter->mirror + splitter->mirror_count - 1;
    for (int64_t k = 0; k < splitter->splitting_amounts.count; k++) {
        const uint16_t *largest = values + n - splitter->splitting_amounts.items[k] - 1;
        if (splitter->vectors->find_xor(smallest, largest, guesser->batch, value) <
            guesser->batch) {
            return true;
        }
    }
    for (int64_t i = 0; i < guesser->far_taps.count; i++) {
        Tap tap = guesser->far_taps.items[i];
        if (tap.distance < n && (values[n - tap.distance] ^ tap.value) == value) {
            return true;
        }
    }
    return has_single_option(splitter, n, value);
}

// The index of the guess, or the number of indexes.
static uint32_t guess_slowly(const Splitter *splitter, int64_t n) {
    const Guesser *guesser = splitter->guesser;
    memset(guesser->seen.items, 0, 16 * guesser->plane_count);
    mark_rare_splits(splitter, n, guesser->seen.items);
    uint32_t index = (uint32_t)(8 * guesser->summed_count);
    for (; index < 8 * guesser->plane_count; index++) {
        uint16_t value = guesser->common_values.items[2 * index + (n & 1)];
        if (!guesser->seen.items[value] && !has_single_option(splitter, n, value)) {
            break;
        }
    }
    return index;
}

static inline uint32_t guess_heap(const Splitter *splitter, int64_t n, int64_t column) {
    const Guesser *guesser = splitter->guesser;
    for (uint32_t plane = 0; plane < guesser->summed_count; plane++) {
        unsigned missing = sum_row(guesser, 8 * plane)[column] ^ 0xFFU;
        for (; missing != 0; missing &= missing - 1) {
            uint32_t index = 8 * plane + __builtin_ctz(missing);
            if (!has_other_option(splitter, n, guesser->common_values.items[2 * index + (n & 1)])) {
                return index;
            }
        }
    }
    return guess_slowly(splitter, n);
}

int64_t guesser_run(Splitter *splitter, int64_t first, int64_t end) {
    Guesser *guesser = splitter->guesser;
    for (; first < end; first += guesser->batch) {
        if (first + guesser->batch - guesser->origin > guesser->stride) {
            slide_planes(guesser, first);
        }
        sum_batch(splitter, first);
        for (int64_t n = first; n < smaller(first + guesser->batch, end); n++) {
            uint32_t index = guess_heap(splitter, n, n - first);
            if (index == 8 * guesser->plane_count) {
                return n;
            }
            splitter_values(splitter)[n] = guesser->common_values.items[2 * index + (n & 1)];
            put_in_planes(guesser, n, index);
        }
    }
    return end;
}
