// A hash table of what is known of each position. A slot is empty while its cell is 0.
typedef struct $slot
} Slot;

static Slot *slots;

static long long slot_mask = -1, used_slots;

static inline long long home_slot(unsigned long long key) {
    key *= 0x9E3779B97F4A7C15ULL;
    return (key ^ key >> 32) * 0x9E3779B97F4A7C15ULL >> 32 & slot_mask;
}

static inline Slot *slot_of($parameters) {
    long long i = home_slot($mixed);
    SPEND_QUIETLY(slot_mask >> 18 ? 100 : 8); // a large table waits for memory
    while (slots[i].cell && ($differs)) {
        i = (i + 1) & slot_mask;
    }
    return &slots[i];
}

static inline Int recall_$kept($parameters) {
    return slots ? (Int)slot_of($words)->cell : 0;
}

// It grows in place. A key that had gone round the end may stop just past it, and moves again.
static void grow_slots(void) {
    long long old = slot_mask + 1, size = !old ? 64 : old < 1 << 18 ? 4 * old : 2 * old;
    if (!(slots = (Slot *)realloc(slots, size * sizeof(Slot)))) {
        abort();
    }
    __builtin_memset(slots + old, 0, (size - old) * sizeof(Slot));
    slot_mask = size - 1;
    for (long long i = 0; i < old || slots[i].cell; i++) {
        Slot moved = slots[i];
        if (moved.cell) {
            slots[i].cell = 0;
            *slot_of($old) = moved;
        }
    }
}

// A small table stays half empty, for speed, and a large one a quarter, to save memory.
static inline void keep_$kept($parameters, Int cell) {
    if ((slot_mask < 1 << 21 ? 6 : 4) * used_slots > 3 * slot_mask) {
        grow_slots();
    }
    Slot *slot = slot_of($words);
    used_slots += !slot->cell;
    $set;
    slot->cell = cell;
}

// The next case is likely to need as many slots as this one did.
static void forget_$kepts(void) {
    if (slots) {
        while (slot_mask > 8 * used_slots + 63) {
            slot_mask /= 2;
        }
        __builtin_memset(slots, 0, (slot_mask + 1) * sizeof(Slot));
    }
    used_slots = 0;
}
