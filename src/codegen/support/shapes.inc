// A shape describes a type: i is an integer, s a string, [X a list of X, and (XY) a tuple.
static const char *after_shape(const char *shape) {
    while (*shape == '[') {
        shape++;
    }
    if (*shape == '(') {
        for (shape++; *shape != ')';) {
            shape = after_shape(shape);
        }
    }
    return shape + 1;
}

// The shape of a sequence's next item, given that of the one before it, or 0 at the start.
static inline const char *item_shape(const char *shape, const char *before) {
    return *shape == 's' ? "i" : *shape == '(' && before ? after_shape(before) : shape + 1;
}

// Negative, zero or positive, in dictionary order.
static Int compare_values(const char *shape, Value first, Value second) {
    if (*shape == 'i') {
        return (first.integer > second.integer) - (first.integer < second.integer);
    }
    if (*shape == 's' || (*shape == '[' && shape[1] == 'i')) {
        return compare_integers(first.list, second.list);
    }
    const char *inner = 0;
    SPEND(4);
    for (Int i = 0; i < first.list->length && i < second.list->length; i++) {
        inner = item_shape(shape, inner);
        Int order = compare_values(inner, first.list->items[i], second.list->items[i]);
        if (order != 0) {
            return order;
        }
    }
    return first.list->length - second.list->length;
}

static inline Int compare_lists(const char *shape, List first, List second) {
    return compare_values(shape, of_list(first), of_list(second));
}

static inline List smaller_list(const char *shape, List first, List second) {
    return compare_lists(shape, second, first) < 0 ? second : first;
}

static inline List larger_list(const char *shape, List first, List second) {
    return compare_lists(shape, second, first) > 0 ? second : first;
}

static Int list_index(const char *shape, List list, List item) {
    SPEND(list->length);
    for (Int i = 0; i < list->length; i++) {
        if (compare_lists(shape, list->items[i].list, item) == 0) {
            return i;
        }
    }
    return -1;
}

static Int list_count(const char *shape, List list, List item) {
    Int found = 0;
    SPEND(list->length);
    for (Int i = 0; i < list->length; i++) {
        found += compare_lists(shape, list->items[i].list, item) == 0;
    }
    return found;
}

static void merge_sort(const char *shape, Value *items, Value *spare, Int length) {
    Int half = length / 2;
    if (half > 0) {
        merge_sort(shape, items, spare, half);
        merge_sort(shape, items + half, spare, length - half);
        copy_items(spare, items, half);
        SPEND(2 * length);
    }
    for (Int left = 0, right = half, to = 0; left < half; to++) {
        int takes_right = right < length && compare_values(shape, items[right], spare[left]) < 0;
        items[to] = takes_right ? items[right++] : spare[left++];
    }
}

static List sorted_list(const char *shape, List list) {
    List result;
    Value *items = new_list(list->length, &result);
    if (*shape != 'i' || list->length > 32) {
        copy_items(items, list->items, list->length);
        merge_sort(shape, items, (Value *)allocate(list->length * sizeof(Value)), list->length);
        return result;
    }
    SPEND(2 * list->length);
    for (Int i = 0, j; i < list->length; i++) {
        for (j = i; j > 0 && items[j - 1].integer > list->items[i].integer; j--) {
            items[j] = items[j - 1];
        }
        items[j] = list->items[i];
    }
    return result;
}

static unsigned long long hash_value(const char *shape, Value value) {
    unsigned long long mixed = *shape == 'i' ? value.integer : value.list->length;
    const char *inner = 0;
    SPEND(2);
    for (Int i = 0; *shape != 'i' && i < value.list->length; i++) {
        inner = item_shape(shape, inner);
        mixed = mixed * 0x100000001B3 + hash_value(inner, value.list->items[i]);
    }
    mixed *= 0x9E3779B97F4A7C15;
    return mixed ^ mixed >> 32;
}

typedef struct {
    Value key, value;
    unsigned long long code; // 0 in an empty entry
} Entry;

// The entry that holds a key, or the empty one where it belongs. The size is a power of two.
static Entry *find_entry(Entry *entries, Int size, const char *shape, Value key,
                         unsigned long long code) {
    for (unsigned long long i = code >> 1;; i++) {
        Entry *entry = &entries[i & (size - 1)];
        if (!entry->code || (entry->code == code && !compare_values(shape, entry->key, key))) {
            return entry;
        }
    }
}

// Adds a key to a set that has room for it, and tells whether it is new.
static int add_new_key(Entry *entries, Int size, const char *shape, Value key) {
    unsigned long long code = hash_value(shape, key) | 1;
    Entry *entry = find_entry(entries, size, shape, key, code);
    int is_new = !entry->code;
    entry->key = key;
    entry->code = code;
    return is_new;
}

static Entry *new_key_set(Int most, Int *size) {
    *size = 2LL << bit_length(most);
    return (Entry *)__builtin_memset(allocate(*size * sizeof(Entry)), 0, *size * sizeof(Entry));
}

// A few integers are quicker to look through than to hash.
static List distinct_items(const char *shape, List list) {
    Int size = 0;
    Entry *seen = *shape == 'i' && list->length <= 48 ? 0 : new_key_set(list->length, &size);
    Value *items = (Value *)allocate(list->length * sizeof(Value));
    struct Sequence kept = {0, items};
    for (Int i = 0; i < list->length; i++) {
        Value item = list->items[i];
        if (seen ? add_new_key(seen, size, shape, item) : integer_index(&kept, item.integer) < 0) {
            items[kept.length++] = item;
        }
    }
    return view_of(items, kept.length);
}

static List counts_of(const char *shape, List list) {
    Int size, found = 0;
    Entry *seen = new_key_set(list->length, &size);
    Value *counts = (Value *)allocate(list->length * sizeof(Value));
    for (Int i = 0; i < list->length; i++) {
        unsigned long long code = hash_value(shape, list->items[i]) | 1;
        Entry *entry = find_entry(seen, size, shape, list->items[i], code);
        if (!entry->code) {
            Entry added = {list->items[i], of_integer(found), code};
            *entry = added;
            counts[found++].integer = 0;
        }
        counts[entry->value.integer].integer++;
    }
    return view_of(counts, found);
}

static List runs_of(const char *shape, List list) {
    Builder builder = {0, 0, 0};
    SPEND(2 * list->length);
    for (Int first = 0, end = 1; end <= list->length; end++) {
        if (end == list->length || compare_values(shape, list->items[first], list->items[end])) {
            add_item(&builder, of_list(view_of(list->items + first, end - first)));
            first = end;
        }
    }
    return built(&builder);
}

// A copy that lasts for the current era.
static Value lasting_copy(const char *shape, Value value) {
    if (*shape == 'i') {
        return value;
    }
    Int length = value.list->length;
    struct Sequence *made = (struct Sequence *)allocate_lasting(sizeof *made + length * sizeof value);
    Value *items = (Value *)(made + 1);
    const char *inner = 0;
    SPEND(length);
    for (Int i = 0; i < length; i++) {
        inner = item_shape(shape, inner);
        items[i] = lasting_copy(inner, value.list->items[i]);
    }
    made->length = length;
    made->items = items;
    return of_list(made);
}

#define MAKE_LASTING(kept, shape) (kept = lasting_copy(shape, of_list(kept)).list)

typedef struct {
    Value key, value;
    Int era;
} Known;

// What a helper has computed, by its arguments. The first call whose first argument is a certain
// integer below `numbers` needs no hashing.
typedef struct {
    Known *by_number;
    Int numbers;
    Entry *entries;
    Int size, used, era;
} Memo;

static inline Known *known_for(Memo *memo, const char *shape, Value key) {
    Int number = !memo->numbers ? -1 : *shape == 'i' ? key.integer : key.list->items[0].integer;
    return number >= 0 && number < memo->numbers ? &memo->by_number[number] : 0;
}

static inline const Value *recall(Memo *memo, const char *shape, Value key) {
    Known *known = known_for(memo, shape, key);
    if (known && (known->era != current_era || *shape == 'i' || !compare_values(shape, known->key, key))) {
        return known->era == current_era ? &known->value : 0;
    }
    if (memo->era != current_era) {
        return 0;
    }
    Entry *entry = find_entry(memo->entries, memo->size, shape, key, hash_value(shape, key) | 1);
    return entry->code ? &entry->value : 0;
}

static Value remember(Memo *memo, const char *shape, Value key, Value value) {
    Known *known = known_for(memo, shape, key);
    if (known && known->era != current_era) {
        known->key = lasting_copy(shape, key);
        known->era = current_era;
        return known->value = value;
    }
    Int old_size = memo->era == current_era ? memo->size : 0;
    if (old_size == 0 || 3 * memo->used >= 2 * old_size) {
        Int size = larger(2 * old_size, 16);
        Entry *entries = (Entry *)allocate_lasting(size * sizeof(Entry));
        __builtin_memset(entries, 0, size * sizeof(Entry));
        for (Entry *old = memo->entries; old_size > 0 && old < memo->entries + old_size; old++) {
            for (unsigned long long i = old->code >> 1; old->code; i++) {
                if (!entries[i & (size - 1)].code) {
                    entries[i & (size - 1)] = *old;
                    break;
                }
            }
        }
        Memo grown = {memo->by_number, memo->numbers, entries, size, old_size ? memo->used : 0, current_era};
        *memo = grown;
    }
    Entry entry = {lasting_copy(shape, key), value, hash_value(shape, key) | 1};
    *find_entry(memo->entries, memo->size, shape, key, entry.code) = entry;
    memo->used++;
    return value;
}

// The slot of a hash table that holds a key's place plus 1, or the empty one where it belongs. An
// integer first tries its own number, so keys like vertices never collide.
static inline Int slot_of_key(const char *shape, List table, List keys, Value key) {
    Int mask = table->length - 1, slot = (*shape == 'i' ? key.integer : (Int)hash_value(shape, key)) & mask;
    while (table->items[slot].integer > 0 &&
           compare_values(shape, keys->items[table->items[slot].integer - 1], key) != 0) {
        slot = (slot + (*shape == 'i' ? hash_value(shape, key) | 1 : 1)) & mask;
    }
    return slot;
}

static List hash_places(const char *shape, List keys) {
    List table;
    Value *slots = new_list(2LL << bit_length(keys->length), &table);
    __builtin_memset(slots, 0, table->length * sizeof(Value));
    for (Int place = keys->length - 1; place >= 0; place--) {
        slots[slot_of_key(shape, table, keys, keys->items[place])].integer = place + 1;
    }
    return table;
}

// Where a key first stands, or -1.
static inline Int find_place(const char *shape, List table, List keys, Value key) {
    return table->items[slot_of_key(shape, table, keys, key)].integer - 1;
}

#define allocate_index allocate_lasting

// Sorts items into `count` lists by their numbers, keeping their order. Each list stands just before
// its items, which are filled in from their end.
static List grouped(List numbers, List items, Int count) {
    struct Sequence *group = (struct Sequence *)allocate_index((count + 1) * sizeof *group + items->length * sizeof(Value));
    Value *lists = (Value *)__builtin_memset(allocate_index(count * sizeof(Value)), 0, count * sizeof(Value));
    SPEND(count + 2 * items->length);
    for (Int i = 0; i < items->length; i++) {
        REQUIRE((unsigned long long)numbers->items[i].integer < (unsigned long long)count);
        lists[numbers->items[i].integer].integer++;
    }
    for (Int number = 0; number < count; number++) {
        group->length = lists[number].integer;
        group->items = (Value *)(group + 1);
        lists[number].list = group = (struct Sequence *)(group->items + group->length);
    }
    for (Int i = items->length - 1; i >= 0; i--) {
        Value *end = &lists[numbers->items[i].integer], *slot = (Value *)end->list - 1;
        *slot = items->items[i];
        end->list = (List)slot;
    }
    for (Int number = 0; number < count; number++) {
        lists[number].list--;
    }
    group->length = count;
    group->items = lists;
    return group;
}

// Sorts each group of integers in place, and drops its repeats.
static List as_sets(List groups) {
    for (Int number = 0; number < groups->length; number++) {
        struct Sequence *group = (struct Sequence *)groups->items[number].list;
        Value *items = (Value *)group->items;
        Int length = group->length;
        for (Int gap = length; gap > 1;) {
            SPEND(2 * length);
            gap = gap < 12 ? 1 : gap / 3 | 1;
            for (Int i = gap, j; i < length; i++) {
                Value item = items[i];
                for (j = i; j >= gap && items[j - gap].integer > item.integer; j -= gap) {
                    items[j] = items[j - gap];
                }
                items[j] = item;
            }
        }
        for (Int i = group->length = length > 0; i < length; i++) {
            if (items[i].integer != items[group->length - 1].integer) {
                items[group->length++] = items[i];
            }
        }
    }
    return groups;
}

static List neighbours_of(const char *shape, List edges, Value vertex) {
    Builder builder = {0, 0, 0};
    SPEND(4 * edges->length);
    for (Int i = 0; i < edges->length; i++) {
        const Value *ends = of_length(edges->items[i].list, 2)->items;
        for (int side = 0; side < 2; side++) {
            if (compare_values(shape, ends[side], vertex) == 0) {
                add_item(&builder, ends[1 - side]);
            }
        }
    }
    return sorted_list(shape, distinct_items(shape, built(&builder)));
}

// Each vertex has an entry whose value starts the chain of the edge ends at it.
static List reachable(const char *shape, List edges, Value start) {
    Int size, ends = 2 * edges->length;
    Entry *vertices = new_key_set(ends + 1, &size);
    Int *chain = (Int *)allocate(ends * sizeof(Int));
    Entry **owners = (Entry **)allocate((ends + 1) * sizeof(Int));
    for (Int i = 0; i <= ends; i++) {
        Value vertex = i < ends ? of_length(edges->items[i / 2].list, 2)->items[i % 2] : start;
        add_new_key(vertices, size, shape, vertex);
        owners[i] = find_entry(vertices, size, shape, vertex, hash_value(shape, vertex) | 1);
        if (i < ends) {
            chain[i] = owners[i]->value.integer;
            owners[i]->value.integer = i + 1;
        }
    }
    Builder queue = {0, 0, 0}, found = {0, 0, 0};
    add_item(&queue, of_integer(ends));
    for (Int i = 0; i < queue.length; i++) {
        Entry *vertex = owners[queue.items[i].integer];
        if (vertex->value.integer >= 0) {
            add_item(&found, vertex->key);
        }
        for (Int end = vertex->value.integer; end > 0; end = chain[end - 1]) {
            add_item(&queue, of_integer((end - 1) ^ 1));
        }
        vertex->value.integer = -1;
    }
    return sorted_list(shape, built(&found));
}

// Searches breadth first, and returns the distances. `families` is null, or gets each vertex with
// its children. The edge ends at a vertex form a chain, whose links count from 1.
static List search_from(List edges, Int start, Builder *families) {
    Int ends = 2 * edges->length, size = 0, found = 1;
    int *vertex_at = (int *)allocate((unsigned)(ends + 4) / 4 * sizeof(int[4]));
    for (Int end = 0; end <= ends; end++) {
        Int vertex = end < ends ? of_length(edges->items[end / 2].list, 2)->items[end % 2].integer : start;
        REQUIRE(vertex >= 0 && vertex < 100000000);
        size = larger(size, vertex + 1);
        vertex_at[end] = (int)vertex;
    }
    SPEND(8 * ends + size);
    List result;
    Value *distances = new_list(size, &result);
    Value *queue = (Value *)allocate((edges->length + 1) * sizeof(Value));
    int *first_link = (int *)allocate((size + 3) / 4 * 16);
    int *next_link = (int *)allocate((unsigned)(ends + 3) / 4 * sizeof(int[4]));
    for (Int vertex = 0; vertex < size; vertex++) {
        distances[vertex].integer = vertex == start ? 0 : -1;
        first_link[vertex] = 0;
    }
    for (Int end = ends - 1; end >= 0; end--) {
        next_link[end] = first_link[vertex_at[end]];
        first_link[vertex_at[end]] = (int)end + 1;
    }
    queue[0].integer = start;
    for (Int i = 0; i < found; i++) {
        Int vertex = queue[i].integer, first_child = found;
        for (Int link = first_link[vertex]; link > 0; link = next_link[link - 1]) {
            Int other = vertex_at[(link - 1) ^ 1];
            if (distances[other].integer < 0) {
                distances[other].integer = distances[vertex].integer + 1;
                queue[found++].integer = other;
            }
        }
        if (families) {
            List family;
            Value *parts = new_list(2, &family);
            parts[0] = queue[i];
            parts[1] = of_list(view_of(queue + first_child, found - first_child));
            add_item(families, of_list(family));
        }
    }
    return result;
}

static inline List distances_from(List edges, Int start) {
    return search_from(edges, start, 0);
}

static List rooted_at(List edges, Int root) {
    Builder families = {0, 0, 0};
    search_from(edges, root, &families);
    return reversed_list(built(&families));
}
