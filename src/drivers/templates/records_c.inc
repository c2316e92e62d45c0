// A position that has no short key has a record: its cell, and then its key in whole words. A new
// key is written after the last record.
static unsigned long long *records;

static long long records_end;

static long long records_room;

static long long key_length; // in bytes

// A hash table of the places of the keys, with a part of each hash above the place.
static unsigned long long *record_slots;

static long long record_count;

static long long record_mask;

static void grow_records(long long words) {
    records_room = words + words / 2 + 1024;
    records = (unsigned long long *)realloc(records, records_room * sizeof *records);
    if (!records) {
        abort();
    }
}

// Where the key goes on, with room for so many numbers.
static inline unsigned char *key_end(long long numbers) {
    long long words = records_end + key_length / 8 + 3 * numbers + 3;
    if (words > records_room) {
        grow_records(words);
    }
    return (unsigned char *)(records + records_end + 1) + key_length;
}

// Seven bits to a byte, the lowest first. The top bit says that more follow.
static inline unsigned char *write_number(unsigned char *end, Int number) {
    for (; number < -64 || number > 63; number >>= 7) {
        *end++ = 128 | (number & 127);
    }
    *end++ = number & 127;
    return end;
}

static inline void add_number_to_key(Int number) {
    unsigned char *end = key_end(1);
    key_length += write_number(end, number) - end;
}

static inline void add_bytes_to_key(const void *bytes, int count) {
    __builtin_memcpy(key_end(1), bytes, count);
    key_length += count;
}

static void add_list_to_key(const char *shape, List list) {
    const Value *items = list->items, *last = items + list->length;
    unsigned char *start = key_end(list->length + 1), *end = write_number(start, list->length);
    SPEND_QUIETLY(list->length);
    if (*shape == 's') {
        for (; items < last; items++) {
            end = write_number(end, items->integer - 64);
        }
    } else if (*shape == '[' && shape[1] == 'i') {
        for (; items < last; items++) {
            end = write_number(end, items->integer);
        }
    }
    key_length += end - start;
    for (const char *inner = 0; items < last; items++) {
        inner = item_shape(shape, inner);
        if (*inner == 'i') {
            add_number_to_key(items->integer);
        } else {
            add_list_to_key(inner, items->list);
        }
    }
}

static void grow_record_slots(void) {
    unsigned long long *old = record_slots;
    long long size = old ? record_mask + 1 : 0;
    record_mask = old ? 2 * size - 1 : 255;
    record_slots = (unsigned long long *)calloc(record_mask + 1, sizeof *old);
    if (!record_slots) {
        abort();
    }
    for (long long i = 0; i < size; i++) {
        long long place = old[i] >> 32 & record_mask;
        while (old[i] && record_slots[place]) {
            place = (place + 1) & record_mask;
        }
        record_slots[place] |= old[i];
    }
    free(old);
}

// The place of the key's record, which is new where its cell is 0. No key starts with another.
static long long find_record(void) {
    __builtin_memset(key_end(1), 0, 8);
    long long words = (key_length + 7) / 8, same = 0;
    unsigned long long *key = records + records_end + 1, hash = 0;
    for (long long i = 0; i < words; i++) {
        hash = (hash ^ hash >> 29 ^ key[i]) * 0x9E3779B97F4A7C15ULL;
    }
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15ULL >> 32;
    key_length = 0;
    if (3 * record_count >= 2 * record_mask) {
        grow_record_slots();
    }
    long long i = hash & record_mask;
    for (; record_slots[i]; i = (i + 1) & record_mask) {
        const unsigned long long *known = records + (unsigned)record_slots[i];
        for (same = 0; record_slots[i] >> 32 == hash && same < words && known[same] == key[same];) {
            same++;
        }
        if (same == words) {
            return known - records - 1;
        }
    }
    if (records_end >> 31 || words > 1000) {
        $give_up();
    }
    record_slots[i] = hash << 32 | (records_end + 1);
    record_count++;
    records[records_end] = 0;
    records_end += words + 1;
    return key - records - 1;
}

static void forget_records(void) {
    free(record_slots);
    record_slots = 0;
    records_end = record_count = record_mask = 0;
}
