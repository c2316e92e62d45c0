// A hash table of what is known of each position. A slot is empty while its cell is 0.
typedef struct $slot
} Slot;

static Slot *slots;

static int slot_bits;

static Int used_slots;

#define home_slot(key) ((unsigned long long)((key) ^ (key) >> 29) * 0x9E3779B97F4A7C15ULL >> (64 - slot_bits))

static inline Slot *slot_of($parameters) {
    unsigned long long i = home_slot($mixed);
    SPEND_QUIETLY(slot_bits > 18 ? 100 : 8); // a large table waits for memory
    while (slots[i].cell && ($differs)) {
        i = (i + 1) & ((1ULL << slot_bits) - 1);
    }
    return &slots[i];
}

static inline Int recall_$kept($parameters) {
    return slots ? (Int)slot_of($words)->cell : 0;
}

static void keep_$kept($parameters, Int cell) {
    Int size = slots ? 1LL << slot_bits : 0;
    if (2 * used_slots >= size) {
        Slot *old = slots;
        slot_bits = !old ? 6 : slot_bits + (slot_bits < 20 ? 2 : 1);
        slots = (Slot *)calloc(1LL << slot_bits, sizeof(Slot));
        if (!slots) {
            abort();
        }
        for (Int i = 0; i < size; i++) {
            if (old[i].cell) {
                *slot_of($old) = old[i];
            }
        }
        free(old);
    }
    Slot *slot = slot_of($words);
    used_slots += !slot->cell;
    $set;
    slot->cell = cell;
}

static void forget_$kepts(void) {
    free(slots);
    slots = 0;
    used_slots = 0;
}
