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
    FEW_HEAPS = 3,     // so few in a block are searched singly
    ANCHOR_CHOICE = 6, // the witnesses among which an anchor is chosen
};

struct Verifier {
    Space space;
    int64_t index_count;
    int64_t made_at; // the anchors are from no earlier heaps than this
    uint8_t *bitmaps;
    int64_t *anchors; // offsets into `bitmaps`
    int64_t *anchor_counts;
    uint8_t *needs; // for each index i a block: the heaps that need all indexes up to i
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
        memory_free(verifier->anchors);
        memory_free(verifier->anchor_counts);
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
    made->bitmaps = memory_allocate(task, count, STRIDE);
    made->anchors = memory_allocate(task, count, MOST_ANCHORS * sizeof *made->anchors);
    made->anchor_counts = memory_allocate(task, count, sizeof *made->anchor_counts);
    made->needs = memory_allocate(task, count, WIDE_BYTES);
    if (!made->bitmaps || !made->anchors || !made->anchor_counts || !made->needs) {
        return false;
    }
    made->space = splitter->space;
    made->index_count = count;
    made->made_at = splitter->studied;
    return true;
}

// Sets the bitmaps' bits; or with `bit` 0 clears them again, which touches less than wiping them.
static void draw_strip(const Chunk *chunk, int64_t strip, uint8_t bit) {
    const uint16_t *values = splitter_values(chunk->splitter);
    Space space = chunk->verifier->space;
    uint8_t *bitmaps = chunk->verifier->bitmaps;
    int64_t origin = chunk->first + strip * chunk->strip - REACH;
    int64_t end = smaller(origin + REACH + chunk->strip, chunk->end);
    uint8_t kept = bit ? 0xFF : 0;
    for (int64_t n = larger(origin, 1); n < end; n++) {
        uint8_t *byte = bitmaps + (int64_t)space_index(space, values[n]) * STRIDE + n - origin;
        *byte = (*byte & kept) | (space_is_common(space, n, values[n]) ? bit : 0);
    }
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
        verifier->anchors[(int64_t)index * MOST_ANCHORS + verifier->anchor_counts[index]++] =
            bitmap * STRIDE + REACH - best - amount;
    }
    return best > 0;
}

// Searches for a witness, and applies to `found` any anchor that comes of it.
static bool search_witness(const Chunk *chunk, int64_t block, int64_t n, uint32_t index,
                           uint8_t *found) {
    const Splitter *splitter = chunk->splitter;
    Verifier *verifier = chunk->verifier;
    uint32_t value = space_value(verifier->space, n, index, false);
    if (has_single_option(splitter, n, value)) {
        return true;
    }
    for (int64_t k = 0; k < splitter->splitting_amounts.count; k++) {
        int64_t amount = splitter->splitting_amounts.items[k];
        int64_t part = find_split(splitter, n - amount, 1, value);
        int64_t known = verifier->anchor_counts[index];
        if (part > 0 && found && known < MOST_ANCHORS &&
            learn_anchor(chunk, n, amount, part, index)) {
            splitter->vectors->or_wide(found, verifier->bitmaps + block,
                                       verifier->anchors + (int64_t)index * MOST_ANCHORS + known,
                                       1);
        }
        if (part > 0) {
            return true;
        }
    }
    return false;
}

// `found` has the heaps of the block that need no witness for the index, or no more.
static void verify_index(Chunk *chunk, int64_t block, uint32_t index, uint8_t *found) {
    const Vectors *vectors = chunk->splitter->vectors;
    const Verifier *verifier = chunk->verifier;
    const int64_t *anchors = verifier->anchors + (int64_t)index * MOST_ANCHORS;
    int64_t count = verifier->anchor_counts[index];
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
    uint8_t content[WIDE_BYTES]; // the heaps that do not need the index
    memset(content, 0xFF, sizeof content);
    for (int64_t index = list_needs(chunk, block) - 1; index >= 0; index--) {
        uint8_t *needs = chunk->verifier->needs + index * WIDE_BYTES;
        uint8_t found[WIDE_BYTES];
        for (int j = 0; j < WIDE_BYTES; j++) {
            found[j] = content[j] &= (uint8_t)~needs[j];
        }
        memset(needs, 0, WIDE_BYTES);
        verify_index(chunk, block, (uint32_t)index, found);
    }
}

int64_t verifier_run(const Splitter *splitter, Verifier *verifier, int64_t first, int64_t end) {
    int64_t blocks = (end - first + VERIFIED_BLOCK - 1) / VERIFIED_BLOCK;
    const Chunk whole = {splitter, verifier, first, end, blocks * WIDE_BYTES};
    Chunk chunk = whole;
    for (int strip = 0; strip < 8; strip++) {
        draw_strip(&whole, strip, (uint8_t)(1U << strip));
    }
    for (int64_t block = 0; block < chunk.strip; block += WIDE_BYTES) {
        verify_block(&chunk, block);
    }
    for (int strip = 0; strip < 8; strip++) {
        draw_strip(&whole, strip, 0);
    }
    return chunk.end;
}
