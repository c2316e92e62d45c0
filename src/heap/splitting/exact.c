// One heap at a time: mark some options, then look for each value that is still missing.
#include <string.h>

#include "base/numbers.h"
#include "heap/splitting/parts.h"

enum {
    // With a sparse space, few searches get further than this.
    SHORT_MIRROR = 1 << 16,
    // A search passes this many splits in the time of marking one, so marking more pays as long as
    // more values than this are missing.
    SEARCH_SPEEDUP = 12,
};

#define ALTERNATE_VALUES UINT64_C(0x0000FFFF0000FFFF)

static void reverse(uint16_t *restrict reversed, const uint16_t *restrict values, int64_t count) {
    int64_t i = 0;
    for (; i + 4 <= count; i += 4) {
        uint64_t four = 0;
        memcpy(&four, values + i, sizeof four);
        four = four << 32 | four >> 32;
        four = (four & ALTERNATE_VALUES) << 16 | (four >> 16 & ALTERNATE_VALUES);
        memcpy(reversed + count - 4 - i, &four, sizeof four);
    }
    for (; i < count; i++) {
        reversed[count - 1 - i] = values[i];
    }
}

bool mirror_update(Splitter *splitter) {
    int64_t known = splitter->table->count - 1;
    int64_t wanted = splitter->sparse ? smaller(known, SHORT_MIRROR) : known;
    if (3 * wanted <= 4 * splitter->mirror_count) {
        return true;
    }
    uint16_t *mirror = memory_resize(splitter->task, splitter->mirror, wanted, sizeof *mirror);
    if (!mirror) {
        return false;
    }
    reverse(mirror, splitter_values(splitter) + 1, wanted);
    splitter->mirror = mirror;
    splitter->mirror_count = wanted;
    return true;
}

static int64_t largest_small_part(const Splitter *splitter, int64_t rest) {
    return (rest - splitter->shape->unequal) / 2;
}

int64_t find_split(const Splitter *splitter, int64_t rest, int64_t first, int64_t last,
                   uint32_t target) {
    enum { PIECE = 1024 };
    const uint16_t *values = splitter_values(splitter);
    last = smaller(last, largest_small_part(splitter, rest));
    uint16_t piece[PIECE];
    while (first <= last) {
        int64_t count = smaller(last, splitter->mirror_count) - first + 1;
        const uint16_t *mirrored = piece + PIECE - 1;
        if (count > 0) {
            mirrored = splitter->mirror + splitter->mirror_count - first;
        } else {
            count = smaller(last - first + 1, PIECE);
            reverse(piece + PIECE - count, values + first, count);
        }
        int64_t found =
            splitter->vectors->find_xor(mirrored, values + rest - first, count, (uint16_t)target);
        if (found < count) {
            return first + found;
        }
        first += count;
    }
    return 0;
}

bool has_single_option(const Splitter *splitter, int64_t n, uint32_t value) {
    Spans amounts = splitter->shape->takes[1];
    for (int64_t i = 0; i < amounts.count; i++) {
        for (int64_t m = larger(1, n - amounts.items[i].high); m <= n - amounts.items[i].low; m++) {
            if (splitter_values(splitter)[m] == value) {
                return true;
            }
        }
    }
    return value == 0 && spans_contain(splitter->shape->takes[0], n);
}

static int64_t mark_single_options(const Splitter *splitter, int64_t n, uint8_t *seen) {
    const uint16_t *values = splitter_values(splitter);
    Spans amounts = splitter->shape->takes[1];
    seen[0] = spans_contain(splitter->shape->takes[0], n);
    for (int64_t i = 0; i < amounts.count; i++) {
        int64_t last = n - amounts.items[i].low;
        for (int64_t m = larger(1, n - amounts.items[i].high); m <= last; m++) {
            seen[values[m]] = 1;
        }
    }
    return smaller(splitter->single_count, n);
}

void mark_rare_splits(const Splitter *splitter, int64_t n, uint8_t *seen) {
    const uint16_t *values = splitter_values(splitter);
    const int64_t *rare = splitter->rare.items;
    for (int64_t k = 0; k < splitter->splitting_amounts.count; k++) {
        int64_t rest = n - splitter->splitting_amounts.items[k];
        int64_t count = splitter->rare.count;
        while (count > 0 && rare[count - 1] >= rest) {
            count--;
        }
        // A split into equal parts gives 0, but may be illegal. So 0 is not marked here, and is
        // looked for later if it is needed.
        uint8_t zero_seen = seen[0];
        for (int64_t i = 0; i < count; i++) {
            seen[values[rare[i]] ^ values[rest - rare[i]]] = 1;
        }
        if (splitter->shape->unequal && rest % 2 == 0) {
            seen[0] = zero_seen;
        }
    }
}

static void mark_first_splits(const Splitter *splitter, int64_t rest, uint8_t *seen) {
    const uint16_t *values = splitter_values(splitter);
    int64_t last = smaller(splitter->marked_splits, largest_small_part(splitter, rest));
    int64_t mirrored = smaller(last, splitter->mirror_count);
    int64_t part = 1;
    for (; part + 3 <= mirrored; part += 4) {
        uint64_t small = 0;
        uint64_t large = 0;
        memcpy(&small, splitter->mirror + splitter->mirror_count - part - 3, sizeof small);
        memcpy(&large, values + rest - part - 3, sizeof large);
        uint64_t four = small ^ large;
        seen[(uint16_t)four] = 1;
        seen[(uint32_t)four >> 16] = 1;
        seen[(uint16_t)(four >> 32)] = 1;
        seen[four >> 48] = 1;
    }
    for (; part <= last; part++) {
        seen[values[part] ^ values[rest - part]] = 1;
    }
}

// Whether a split that was not marked has the value. Adds the splits passed to `*work`.
static bool has_later_split(const Splitter *splitter, int64_t n, uint32_t value, int64_t *work) {
    for (int64_t k = 0; k < splitter->splitting_amounts.count; k++) {
        int64_t rest = n - splitter->splitting_amounts.items[k];
        int64_t part = find_split(splitter, rest, splitter->marked_splits + 1, rest, value);
        *work += larger(0, (part > 0 ? part : rest / 2) - splitter->marked_splits) / SEARCH_SPEEDUP;
        if (part > 0) {
            return true;
        }
    }
    return false;
}

// `seen` has `bound` + 1 bytes.
static int64_t exact_value(Splitter *splitter, int64_t n, uint8_t *seen, int64_t bound,
                           int64_t *work) {
    const Integers *amounts = &splitter->splitting_amounts;
    memset(seen, 0, bound + 1);
    *work = mark_single_options(splitter, n, seen) +
            amounts->count * (splitter->marked_splits + splitter->rare.count);
    mark_rare_splits(splitter, n, seen);
    for (int64_t k = 0; k < amounts->count; k++) {
        mark_first_splits(splitter, n - amounts->items[k], seen);
    }
    int64_t value = -1;
    int searches = 0;
    do {
        value = (uint8_t *)memchr(seen + value + 1, 0, bound - value) - seen;
        searches++;
    } while (value < bound &&
             !(splitter->sparse && space_is_common(splitter->space, n, (uint32_t)value)) &&
             has_later_split(splitter, n, (uint32_t)value, work));
    int64_t change = splitter->marked_splits / 32 + 1;
    splitter->marked_splits += searches > SEARCH_SPEEDUP ? change : -change;
    splitter->marked_splits = larger(splitter->marked_splits, 16);
    return value;
}

bool exact_extend(Splitter *splitter, int64_t end) {
    Table *table = splitter->table;
    int64_t bound = splitter_value_bound(splitter);
    uint8_t *seen = memory_allocate(splitter->task, bound + 1, 1);
    bool going = seen != NULL;
    for (int64_t value = 0; going && table->count < end && value < bound;) {
        int64_t n = table->count;
        int64_t work = 0;
        value = exact_value(splitter, n, seen, bound, &work);
        bool listed =
            splitter->sparse && n > 0 && !space_is_common(splitter->space, n, (uint32_t)value);
        going = VECTOR_RESERVE(splitter->task, &splitter->rare, splitter->rare.count + 1) &&
                table_append(table, value);
        if (going && listed) {
            splitter->rare.items[splitter->rare.count++] = n;
        }
        going = going && task_charge(splitter->task, 2 + work / 64);
    }
    memory_free(seen);
    return going;
}
