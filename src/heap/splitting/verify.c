// Verifies guesses: each rare value below a guess must be that of some move, its witness.
//
// For each index (see space.h) there is a bitmap of the common heaps that have it. An anchor is a
// small common heap a with an amount k. The heaps n for which it is a witness of the rare index w
// are then the bitmap of w ^ index(a), shifted by a + k, so one OR serves a whole block.
//
// A chunk is cut into 8 strips, one for each bit of a byte, which makes every shift a byte offset.
// Heaps that the anchors leave are searched singly, and what a search finds becomes an anchor.
#include <string.h>

#include "base/numbers.h"
#include "heap/kernels/bits.h"
#include "heap/splitting/parts.h"

enum {
    REACH = 4096, // the largest shift
    STRIDE = REACH + LONGEST_CHUNK / 8 + 64,
    MOST_ANCHORS = 768, // for each rare index
    ANCHORS_PER_ROUND = 32,
    FEW_HEAPS = 3,      // so few in a block are searched singly
    PIVOTS = 32,        // for each rare index
    ANCHOR_CHOICE = 16, // the witnesses among which an anchor is chosen
};

// What has served as a witness of one rare index.
typedef struct {
    int64_t anchors[MOST_ANCHORS]; // offsets into the bitmaps
    int64_t anchor_count;
    // The parts of the latest witnesses that took a long search. In a game that is nearly periodic
    // a few exceptional heaps are the only witnesses of some values, again and again.
    int64_t pivots[PIVOTS];
    int64_t pivot_count; // of all that there have been
} Witnesses;

struct Verifier {
    SparseSpace space;
    int64_t index_count;
    int64_t made_at;      // the anchors are from no earlier heaps than this
    uint8_t *bitmaps;     // one for rare heaps, which is never read, and then one for each index
    uint32_t *rows;       // where the bitmap is, for each item of a census
    Witnesses *witnesses; // for each index
    uint8_t *needs;       // for each index i a block: the heaps that need all indexes up to i
};

typedef struct {
    const Splitter *splitter;
    Verifier *verifier;
    int64_t first;
    int64_t end; // lowered to the first wrong guess
    int64_t strip;
} Chunk;

void verifier_destroy(Verifier *verifier) {
    if (verifier) {
        memory_free(verifier->bitmaps);
        memory_free(verifier->rows);
        memory_free(verifier->witnesses);
        memory_free(verifier->needs);
        memory_free(verifier);
    }
}

bool verifier_prepare(Splitter *splitter, Verifier **verifier) {
    Task *task = splitter->task;
    Verifier *old = *verifier;
    int64_t count = splitter_value_bound(splitter) / 2;
    if (old && old->index_count == count && splitter->studied / 8 < old->made_at &&
        memcmp(&old->space, &splitter->space, sizeof old->space) == 0) {
        return true;
    }
    verifier_destroy(old);
    Verifier *made = *verifier = memory_allocate(task, 1, sizeof *made);
    if (!made) {
        return false;
    }
    made->bitmaps = memory_allocate(task, count + 1, STRIDE);
    made->rows = memory_allocate(task, 4 * count, sizeof *made->rows);
    made->witnesses = memory_allocate(task, count, sizeof *made->witnesses);
    made->needs = memory_allocate(task, count, WIDE_BYTES);
    if (!made->bitmaps || !made->rows || !made->witnesses || !made->needs) {
        return false;
    }
    for (uint32_t item = 0; item < 4 * count; item++) {
        if (space_is_common(splitter->space, item, item / 2)) {
            made->rows[item] = (space_index(splitter->space, item / 2) + 1) * STRIDE;
        }
    }
    made->space = splitter->space;
    made->index_count = count;
    made->made_at = splitter->studied;
    return true;
}

// Returns the number of bitmaps that it may have changed.
static int64_t draw_strip(const Chunk *chunk, int strip) {
    const uint16_t *values = splitter_values(chunk->splitter);
    const uint32_t *rows = chunk->verifier->rows;
    uint8_t *bitmaps = chunk->verifier->bitmaps;
    int64_t origin = chunk->first + strip * chunk->strip - REACH;
    int64_t end = smaller(origin + REACH + chunk->strip, chunk->end);
    uint32_t largest = 0;
    for (int64_t n = larger(origin, 1); n < end; n++) {
        uint32_t row = rows[2 * values[n] + (n & 1)];
        bitmaps[row + n - origin] |= (uint8_t)(1U << strip);
        largest = row > largest ? row : largest;
    }
    return largest / STRIDE + 1;
}

// Fills `needs` for a block, and returns how many indexes any of its heaps needs.
static int64_t list_needs(const Chunk *chunk, int64_t block) {
    const uint16_t *values = splitter_values(chunk->splitter);
    Verifier *verifier = chunk->verifier;
    uint32_t low = space_low_bits(verifier->space);
    uint32_t most = 0;
    for (int strip = 0; strip < 8; strip++) {
        int64_t first = chunk->first + strip * chunk->strip + block;
        for (int64_t n = first; n < smaller(first + WIDE_BYTES, chunk->end); n++) {
            // Rare and common values alternate in runs of low + 1, either kind first.
            uint32_t below = ((values[n] + low + 1) >> 1) & ~low;
            if (below > 0) {
                verifier->needs[(below - 1) * WIDE_BYTES + n - first] |= (uint8_t)(1U << strip);
            }
            most = below > most ? below : most;
        }
    }
    return most;
}

static int64_t frequency(const Splitter *splitter, uint32_t value) {
    const Integers *census = &splitter->census;
    int64_t item = 2 * (int64_t)value;
    return item + 1 < census->count ? census->items[item] + census->items[item + 1] : 0;
}

// Makes an anchor of one of the first witnesses, the one whose large part has the most frequent
// value. Returns whether there was one.
static bool learn_anchor(const Chunk *chunk, int64_t n, int64_t amount, int64_t part,
                         uint32_t index) {
    const Splitter *splitter = chunk->splitter;
    const uint16_t *values = splitter_values(splitter);
    Verifier *verifier = chunk->verifier;
    int64_t rest = n - amount;
    uint16_t wanted = values[part] ^ values[rest - part];
    // The small part must be the smaller one for every heap to come.
    int64_t last =
        smaller(smaller(REACH, splitter->table->count / 2 - 1) - amount, splitter->mirror_count);
    int64_t best = 0;
    for (int i = 0; i < ANCHOR_CHOICE && part <= last; i++) {
        if (space_is_common(verifier->space, part, values[part]) &&
            (best == 0 ||
             frequency(splitter, values[rest - part]) > frequency(splitter, values[rest - best]))) {
            best = part;
        }
        part++;
        part += splitter->vectors->find_xor(splitter->mirror + splitter->mirror_count - part,
                                            values + rest - part, last - part + 1, wanted);
    }
    if (best > 0) {
        int64_t bitmap = index ^ space_index(verifier->space, values[best]);
        Witnesses *witnesses = &verifier->witnesses[index];
        witnesses->anchors[witnesses->anchor_count++] =
            (bitmap + 1) * STRIDE + REACH - best - amount;
    }
    return best > 0;
}

static bool has_pivot(const Splitter *splitter, const Witnesses *witnesses, int64_t rest,
                      uint32_t value) {
    const uint16_t *values = splitter_values(splitter);
    for (int64_t i = 0; i < smaller(witnesses->pivot_count, PIVOTS); i++) {
        int64_t part = witnesses->pivots[i];
        if (part < rest && (values[part] ^ values[rest - part]) == value &&
            !(splitter->shape->unequal && 2 * part == rest)) {
            return true;
        }
    }
    return false;
}

// Searches for a witness. With `found` it learns an anchor too, and applies that to the block.
static bool search_witness(const Chunk *chunk, int64_t block, int64_t n, uint32_t index,
                           uint8_t *found) {
    const Splitter *splitter = chunk->splitter;
    const Integers *amounts = &splitter->splitting_amounts;
    Witnesses *witnesses = &chunk->verifier->witnesses[index];
    uint32_t value = space_value(chunk->verifier->space, n, index, false);
    for (int64_t k = 0; k < amounts->count; k++) {
        int64_t part = find_split(splitter, n - amounts->items[k], 1, REACH, value);
        if (part > 0 && found && witnesses->anchor_count < MOST_ANCHORS &&
            learn_anchor(chunk, n, amounts->items[k], part, index)) {
            splitter->vectors->or_wide(found, chunk->verifier->bitmaps + block,
                                       &witnesses->anchors[witnesses->anchor_count - 1], 1);
        }
        if (part > 0 || has_pivot(splitter, witnesses, n - amounts->items[k], value)) {
            return true;
        }
    }
    if (has_single_option(splitter, n, value)) {
        return true;
    }
    // The amounts take turns, as one may have no witness at all.
    for (int64_t first = REACH + 1; first <= n / 2; first *= 2) {
        for (int64_t k = 0; k < amounts->count; k++) {
            int64_t rest = n - amounts->items[k];
            int64_t part = find_split(splitter, rest, first, 2 * first - 1, value);
            if (part > 0) {
                witnesses->pivots[witnesses->pivot_count++ % PIVOTS] = part;
                witnesses->pivots[witnesses->pivot_count++ % PIVOTS] = rest - part;
                return true;
            }
        }
    }
    return false;
}

// `found` has the heaps of the block that need no witness for the index, or no more.
static void verify_index(Chunk *chunk, int64_t block, uint32_t index, uint8_t *found) {
    const Vectors *vectors = chunk->splitter->vectors;
    const Verifier *verifier = chunk->verifier;
    const int64_t *anchors = verifier->witnesses[index].anchors;
    int64_t count = verifier->witnesses[index].anchor_count;
    int left = vectors->count_clear(found);
    for (int64_t i = 0; i < count && left > FEW_HEAPS; i += ANCHORS_PER_ROUND) {
        vectors->or_wide(found, verifier->bitmaps + block, anchors + i,
                         smaller(ANCHORS_PER_ROUND, count - i));
        left = vectors->count_clear(found);
    }
    for (int at = 0; at < WIDE_BYTES && left > 0; at += 8) {
        for (uint64_t open = ~bits_load(found + at); open != 0;
             open &= (open - 1) & ~bits_load(found + at)) {
            int bit = __builtin_ctzll(open);
            int64_t n = chunk->first + bit % 8 * chunk->strip + block + at + bit / 8;
            if (n < chunk->end &&
                !search_witness(chunk, block, n, index, left > FEW_HEAPS ? found : NULL)) {
                chunk->end = n;
            }
        }
    }
}

static void verify_block(Chunk *chunk, int64_t block) {
    uint8_t exempt[WIDE_BYTES]; // the heaps that do not need the index
    memset(exempt, 0xFF, sizeof exempt);
    for (int64_t index = list_needs(chunk, block) - 1; index >= 0; index--) {
        uint8_t *needs = chunk->verifier->needs + index * WIDE_BYTES;
        uint8_t found[WIDE_BYTES];
        for (int j = 0; j < WIDE_BYTES; j++) {
            found[j] = exempt[j] &= (uint8_t)~needs[j];
        }
        memset(needs, 0, WIDE_BYTES);
        verify_index(chunk, block, (uint32_t)index, found);
    }
}

int64_t verifier_run(const Splitter *splitter, Verifier *verifier, int64_t first, int64_t end) {
    int64_t blocks = (end - first + VERIFIED_BLOCK - 1) / VERIFIED_BLOCK;
    Chunk chunk = {splitter, verifier, first, end, blocks * WIDE_BYTES};
    int64_t drawn = 0;
    for (int strip = 0; strip < 8; strip++) {
        drawn = larger(drawn, draw_strip(&chunk, strip));
    }
    for (int64_t block = 0; block < chunk.strip; block += WIDE_BYTES) {
        verify_block(&chunk, block);
    }
    for (int64_t bitmap = 1; bitmap < drawn; bitmap++) {
        memset(verifier->bitmaps + bitmap * STRIDE, 0, REACH + chunk.strip);
    }
    return chunk.end;
}
