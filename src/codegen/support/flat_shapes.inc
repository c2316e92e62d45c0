// A shape describes a type: i is an integer, and any other here is a sequence of integers.
static inline Int compare_values(const char *shape, Value first, Value second) {
    if (*shape != 'i') {
        return compare_integers(first.list, second.list);
    }
    return (first.integer > second.integer) - (first.integer < second.integer);
}

static unsigned long long hash_value(const char *shape, Value value) {
    unsigned long long mixed = *shape == 'i' ? value.integer : value.list->length;
    for (Int i = 0; *shape != 'i' && i < value.list->length; i++) {
        mixed = mixed * 0x100000001B3 + hash_value("i", value.list->items[i]);
    }
    mixed *= 0x9E3779B97F4A7C15;
    return mixed ^ mixed >> 32;
}

// A copy that lasts for the current era.
static Value lasting_copy(const char *shape, Value value) {
    if (*shape == 'i') {
        return value;
    }
    Int length = value.list->length;
    struct Sequence *made = (struct Sequence *)allocate_lasting(sizeof *made + length * sizeof value);
    copy_items((Value *)(made + 1), value.list->items, made->length = length);
    made->items = (Value *)(made + 1);
    return of_list(made);
}
