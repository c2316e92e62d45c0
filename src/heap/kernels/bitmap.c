// Subtraction games by bitmaps.
//
// A layer is the set of heaps with one value: the losses, for outcomes. A heap is barred from it if
// some amount leads into it, so the barred heaps of a block are the OR of the layer shifted by each
// amount. The layer is kept shifted by each of 0..7 bits that the amounts need, which makes every
// shift a byte offset. Only inside a block of 2,048 heaps is anything done heap by heap.
#include <assert.h>

#include "base/numbers.h"
#include "heap/kernels/bits.h"
#include "heap/kernels/kernel.h"
#include "heap/kernels/shifts.h"

// An amount of at least a stretch is applied to a whole stretch at once, and one of at least a row
// to a row, so that the reading is sequential.
enum {
    BLOCK = 8 * WIDE_BYTES,
    ROW = 32 * BLOCK,
    STRETCH = 256 * BLOCK,
};

typedef struct {
    const Vectors *vectors;
    Table *table;
    int threads;
    // Heaps start..end-1 are new. Bit 0 of the layer is heap `origin`, and of `settled` heap
    // `first`.
    int64_t origin;
    int64_t first;
    int64_t start;
    int64_t end;
    Integers amounts;
    Integers offsets;     // from a byte of the layer to that byte shifted by each amount
    int64_t short_count;  // of the amounts below ROW
    int64_t middle_count; // of those below STRETCH
    int64_t margin;       // zero bytes before each copy, for amounts that lead below heap 0
    uint8_t *memory;      // holds all the bitmaps
    uint8_t *layer;
    int64_t copy_size;
    int64_t copy_at[8]; // for each shift, or -1
    int64_t layer_size;
    uint8_t *settled; // the heaps that are barred from every layer to come
    uint8_t *barred;  // one stretch
    // The amounts below BLOCK shifted by 0..7, each after a block of zeros.
    uint8_t nearby[8][2 * WIDE_BYTES];
} Sieve;

static bool list_amounts(Sieve *sieve, Spans amounts) {
    for (int64_t i = 0; i < amounts.count; i++) {
        int64_t last = smaller(amounts.items[i].high, sieve->end - 1);
        for (int64_t amount = amounts.items[i].low; amount <= last; amount++) {
            if (!VECTOR_PUSH(sieve->table->task, &sieve->amounts, amount)) {
                return false;
            }
            sieve->short_count += amount < ROW;
            sieve->middle_count += amount < STRETCH;
            for (int shift = 0; shift < 8 && amount + shift < BLOCK; shift++) {
                bits_set(sieve->nearby[shift], BLOCK + amount + shift);
            }
        }
    }
    return true;
}

static bool sieve_open(Sieve *sieve, const Shape *shape) {
    Task *task = sieve->table->task;
    if (!list_amounts(sieve, shape->takes[1])) {
        return false;
    }
    int64_t count = sieve->amounts.count;
    int64_t reach = count > 0 ? sieve->amounts.items[count - 1] : 0;
    int64_t rounded_end = (sieve->end + BLOCK - 1) / BLOCK * BLOCK;
    sieve->first = sieve->start / BLOCK * BLOCK;
    sieve->origin = larger(0, sieve->first - reach) / BLOCK * BLOCK;
    sieve->margin = smaller(STRETCH, reach + BLOCK) / BLOCK * WIDE_BYTES;
    sieve->copy_size = sieve->margin + (rounded_end - sieve->origin) / 8 + 64;
    sieve->layer_size = sieve->copy_size;
    for (int shift = 1; shift < 8; shift++) {
        sieve->copy_at[shift] = -1;
    }
    for (int64_t i = 0; i < count; i++) {
        int64_t *copy_at = &sieve->copy_at[sieve->amounts.items[i] % 8];
        if (*copy_at < 0) {
            *copy_at = sieve->layer_size;
            sieve->layer_size += sieve->copy_size;
        }
        if (!VECTOR_PUSH(task, &sieve->offsets, *copy_at - sieve->amounts.items[i] / 8)) {
            return false;
        }
    }
    int64_t settled_size = (rounded_end - sieve->first) / 8;
    int64_t barred_size = smaller(STRETCH / 8, settled_size);
    sieve->memory =
        memory_allocate_dense(task, LINE_BYTES + barred_size + settled_size + sieve->layer_size, 1);
    if (!sieve->memory) {
        return false;
    }
    sieve->barred = line_start(sieve->memory);
    sieve->settled = sieve->barred + barred_size;
    sieve->layer = sieve->settled + settled_size + sieve->margin;
    // A heap with no move wins a misère game.
    int64_t first_open = !shape->misere ? 0 : count > 0 ? sieve->amounts.items[0] : sieve->end;
    for (int64_t n = sieve->first; n < larger(sieve->start, first_open); n++) {
        bits_set(sieve->settled, n - sieve->first);
    }
    for (int64_t n = sieve->end; n < rounded_end; n++) {
        bits_set(sieve->settled, n - sieve->first);
    }
    return true;
}

// Makes the shifted copies of the heaps from..to-1, which are multiples of 64.
static void copy_shifted(const Sieve *sieve, int64_t from, int64_t to) {
    for (int shift = 1; shift < 8; shift++) {
        if (sieve->copy_at[shift] < 0) {
            continue;
        }
        for (int64_t at = (from - sieve->origin) / 8; at <= (to - sieve->origin) / 8; at += 8) {
            const uint8_t *source = sieve->layer + at;
            bits_store(sieve->layer + sieve->copy_at[shift] + at,
                       bits_load(source) << shift | source[-1] >> (8 - shift));
        }
    }
}

// Starts a layer with the heaps that the table has already.
static void load_layer(const Sieve *sieve, uint32_t value) {
    const Table *table = sieve->table;
    int64_t known = sieve->first - sieve->origin;
    if (value > 0) {
        memset(sieve->layer - sieve->margin, 0, sieve->layer_size);
    }
    if (table->bits == 1) {
        const uint8_t *wins = (const uint8_t *)table->cells + sieve->origin / 8;
        for (int64_t at = 0; at < known / 8; at += 8) {
            bits_store(sieve->layer + at, ~bits_load(wins + at));
        }
    } else {
        sieve->vectors->match(sieve->layer, (const uint16_t *)table->cells + sieve->origin, known,
                              (uint16_t)value);
    }
    for (int64_t n = sieve->first; n < sieve->start; n++) {
        if (table_get(table, n) == value) {
            bits_set(sieve->layer, n - sieve->origin);
        }
    }
    copy_shifted(sieve, sieve->origin, sieve->first + BLOCK);
}

// Takes each heap of a block that nothing bars into the layer, and bars those that can move to it.
// Returns how many it took.
static int64_t settle_block(const Sieve *sieve, uint8_t *barred, int64_t block, uint32_t value) {
    uint8_t *layer = sieve->layer + (block - sieve->origin) / 8;
    uint8_t *settled = sieve->settled + (block - sieve->first) / 8;
    uint64_t nearest = bits_load(sieve->nearby[0] + WIDE_BYTES);
    int64_t taken_count = 0;
    for (int at = 0; at < WIDE_BYTES; at += 8) {
        uint64_t taken = 0;
        for (uint64_t open = ~bits_load(barred + at); open != 0; taken_count++) {
            int bit = __builtin_ctzll(open);
            int64_t offset = WIDE_BYTES - at - bit / 8;
            taken |= UINT64_C(1) << bit;
            open &= ~((nearest | 1) << bit);
            sieve->vectors->or_wide(barred, sieve->nearby[bit % 8], &offset, 1);
            if (sieve->table->bits == 16) {
                ((uint16_t *)sieve->table->cells)[block + 8 * at + bit] = (uint16_t)value;
            }
        }
        bits_store(layer + at, bits_load(layer + at) | taken);
        if (sieve->table->bits > 1) { // outcomes have no further layer
            bits_store(settled + at, bits_load(settled + at) | taken);
        }
    }
    if (taken_count > 0) {
        copy_shifted(sieve, block, block + BLOCK);
    }
    return taken_count;
}

// Some blocks of the stretch that starts at heap `from`, by their first bytes in it.
typedef struct {
    int64_t from;
    const int *starts;
    int count;
} Blocks;

static const uint8_t *layer_at(const Sieve *sieve, int64_t heap) {
    return sieve->layer + (heap - sieve->origin) / 8;
}

// Applies the amounts with indexes first..end-1, which all lead to heaps before these blocks.
static bool bar_by_amounts(const Sieve *sieve, Blocks blocks, int64_t first, int64_t end) {
    int64_t top = blocks.from + 8 * blocks.starts[blocks.count - 1] + BLOCK;
    int64_t count = 0;
    while (first + count < end && sieve->amounts.items[first + count] < top) {
        count++;
    }
    if (count == 0) {
        return true;
    }
    Shifts shifts = {.vectors = sieve->vectors,
                     .source = layer_at(sieve, blocks.from),
                     .target = sieve->barred,
                     .starts = blocks.starts,
                     .block_count = blocks.count,
                     .amounts = sieve->amounts.items + first,
                     .offsets = sieve->offsets.items + first,
                     .amount_count = count,
                     .first_heap = blocks.from};
    return shifts_apply(sieve->table->task, &shifts, sieve->threads);
}

// These two return how many heaps joined the layer, or -1.
static int64_t sieve_row(const Sieve *sieve, Blocks row, uint32_t value) {
    if (!bar_by_amounts(sieve, row, sieve->short_count, sieve->middle_count)) {
        return -1;
    }
    int64_t taken = 0;
    for (int i = 0; i < row.count; i++) {
        int at = row.starts[i];
        sieve->vectors->or_wide(sieve->barred + at, layer_at(sieve, row.from) + at,
                                sieve->offsets.items, sieve->short_count);
        taken += settle_block(sieve, sieve->barred + at, row.from + 8 * at, value);
    }
    return task_charge(sieve->table->task, (taken + row.count * sieve->short_count) / 8) ? taken
                                                                                         : -1;
}

static int64_t sieve_stretch(const Sieve *sieve, int64_t from, int64_t to, uint32_t value) {
    int open[STRETCH / BLOCK];
    int count = 0;
    for (int at = 0; from + 8 * at < to; at += WIDE_BYTES) {
        memcpy(sieve->barred + at, sieve->settled + (from - sieve->first) / 8 + at, WIDE_BYTES);
        if (sieve->vectors->count_clear(sieve->barred + at) > 0) {
            open[count++] = at;
        }
    }
    if (!task_charge(sieve->table->task, 8 + (to - from) / BLOCK / 4) ||
        (count > 0 && !bar_by_amounts(sieve, (Blocks){from, open, count}, sieve->middle_count,
                                      sieve->amounts.count))) {
        return -1;
    }
    int64_t total = 0;
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && 8 * open[end] / ROW == 8 * open[first] / ROW) {
            end++;
        }
        int64_t taken = sieve_row(sieve, (Blocks){from, open + first, end - first}, value);
        if (taken < 0) {
            return -1;
        }
        total += taken;
    }
    return total;
}

static bool sieve_outcomes(const Sieve *sieve) {
    Table *table = sieve->table;
    load_layer(sieve, OUTCOME_LOSS);
    for (int64_t from = sieve->first; from < sieve->end; from += STRETCH) {
        int64_t to = smaller(from + STRETCH, sieve->end);
        if (sieve_stretch(sieve, from, to, OUTCOME_LOSS) < 0) {
            return false;
        }
        for (int64_t n = from; n < to; n += 64) {
            bits_store((uint8_t *)table->cells + n / 8,
                       ~bits_load(sieve->layer + (n - sieve->origin) / 8));
        }
        table->count = to;
    }
    return true;
}

static bool sieve_values(const Sieve *sieve) {
    int64_t left = sieve->end - sieve->start;
    for (uint32_t value = 0; left > 0; value++) {
        if (value > UINT16_MAX) {
            return table_widen(sieve->table, value);
        }
        load_layer(sieve, value);
        for (int64_t from = sieve->first; from < sieve->end; from += STRETCH) {
            int64_t taken = sieve_stretch(sieve, from, smaller(from + STRETCH, sieve->end), value);
            if (taken < 0) {
                return false;
            }
            left -= taken;
        }
    }
    sieve->table->count = sieve->end;
    return true;
}

bool bitmap_extend(const Vectors *vectors, const Shape *shape, Table *table, int64_t count,
                   int threads) {
    assert(shape_is_subtraction(shape) && table->bits <= 16);
    Sieve sieve = {.vectors = vectors,
                   .table = table,
                   .threads = threads,
                   .start = table->count,
                   .end = count};
    bool done = sieve_open(&sieve, shape) &&
                (table->bits == 1 ? sieve_outcomes(&sieve) : sieve_values(&sieve));
    VECTOR_FREE(&sieve.amounts);
    VECTOR_FREE(&sieve.offsets);
    memory_free(sieve.memory);
    return done;
}
