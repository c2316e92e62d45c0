static inline Value of_integer(Int x) {
    Value value;
    value.integer = x;
    return value;
}

static inline Value of_list(List list) {
    Value value;
    value.list = list;
    return value;
}

static const struct Sequence empty_list = {0, 0};

// Makes a list, and returns its items to be filled.
static inline Value *new_list(Int length, List *list) {
    REQUIRE(length <= 100000000);
    struct Sequence *made = (struct Sequence *)allocate(sizeof *made + length * sizeof(Value));
    made->length = length;
    made->items = (Value *)(made + 1);
    *list = made;
    return (Value *)(made + 1);
}

// A list that shares its items with another.
static inline List view_of(const Value *items, Int length) {
    struct Sequence *made = (struct Sequence *)allocate(sizeof *made);
    made->length = length;
    made->items = items;
    return made;
}

static inline Value *copy_items(Value *to, const Value *from, Int length) {
    SPEND(length / 4);
    for (Int i = 0; i < length; i++) {
        to[i] = from[i];
    }
    return to + length;
}

// Replaces a list by a copy, and returns the items of that to be changed.
static inline Value *editable_copy(List *list) {
    List original = *list;
    Value *items = new_list(original->length, list);
    copy_items(items, original->items, original->length);
    return items;
}

static inline void overwrite(Value *items, List list) {
    copy_items(items, list->items, list->length);
}

// A list in the making.
typedef struct {
    Value *items;
    Int length, capacity;
} Builder;

static void enlarge(Builder *builder) {
    REQUIRE(builder->length < 100000000);
    builder->capacity = smaller(2 * builder->capacity + 16, 100000000);
    Value *items = (Value *)allocate(builder->capacity * sizeof(Value));
    copy_items(items, builder->items, builder->length);
    builder->items = items;
}

static inline void add_item(Builder *builder, Value item) {
    if (builder->length == builder->capacity) {
        enlarge(builder);
    }
    builder->items[builder->length++] = item;
}

static inline void add_items(Builder *builder, List list) {
    SPEND(list->length);
    for (Int i = 0; i < list->length; i++) {
        add_item(builder, list->items[i]);
    }
}

static inline List built(const Builder *builder) {
    return view_of(builder->items, builder->length);
}

static inline List of_length(List list, Int length) {
    REQUIRE(list->length == length);
    return length >= 0 ? list : 0;
}

// A negative index counts from the end.
static inline Int place_in(List list, Int i) {
    i = i < 0 ? i + list->length : i;
    REQUIRE((unsigned long long)i < (unsigned long long)list->length);
    return i;
}

static inline Int place_among(Int count, Int i) {
    i = i < 0 ? i + count : i;
    REQUIRE((unsigned long long)i < (unsigned long long)count);
    return i;
}

static inline Value at(List list, Int i) {
    return list->items[place_in(list, i)];
}

static inline Int clamp_index(List list, Int i, Int low, Int high) {
    return larger(low, smaller(i < 0 ? i + list->length : i, high));
}

// An index beyond either end of any list.
#define FAR_END (1LL << 60)

static inline List sliced(List list, Int start, Int stop) {
    start = clamp_index(list, start, 0, list->length);
    return view_of(list->items + start, clamp_index(list, stop, start, list->length) - start);
}

// `omitted` has bit 0 set where there is no start, and bit 1 where there is no stop.
static List sliced_by(List list, Int start, Int stop, Int step, int omitted) {
    Int low = step < 0 ? -1 : 0, high = list->length + low;
    start = omitted & 1 ? (step < 0 ? high : low) : clamp_index(list, start, low, high);
    stop = omitted & 2 ? (step < 0 ? low : high) : clamp_index(list, stop, low, high);
    List result;
    Value *items = new_list(step_count(start, stop, step), &result);
    SPEND(result->length);
    for (Int i = 0; i < result->length; i++) {
        items[i] = list->items[start + i * step];
    }
    return result;
}

static inline List reversed_list(List list) {
    return sliced_by(list, 0, 0, -1, 3);
}

static List concatenated(List first, List second) {
    List result;
    Value *items = new_list(first->length + second->length, &result);
    copy_items(copy_items(items, first->items, first->length), second->items, second->length);
    return result;
}

static List repeated(List list, Int times) {
    times = list->length > 0 ? larger(times, 0) : 0;
    PRODUCT_FITS(list->length, times);
    List result;
    Value *items = new_list(list->length * times, &result);
    SPEND(times);
    for (Int i = 0; i < times; i++) {
        items = copy_items(items, list->items, list->length);
    }
    return result;
}

static inline List with_item(List list, Int i, Value item) {
    List result;
    Value *items = new_list(list->length, &result);
    copy_items(items, list->items, list->length);
    items[place_in(list, i)] = item;
    return result;
}

// The list with one item replaced by all those of a part.
static List with_part(List list, Int i, List part) {
    i = place_in(list, i);
    List result;
    Value *items = new_list(list->length - 1 + part->length, &result);
    items = copy_items(copy_items(items, list->items, i), part->items, part->length);
    copy_items(items, list->items + i + 1, list->length - i - 1);
    return result;
}

static inline List without_item(List list, Int i) {
    return with_part(list, i, &empty_list);
}

static inline Int integer_index(List list, Int x) {
    SPEND(list->length);
    for (Int i = 0; i < list->length; i++) {
        if (list->items[i].integer == x) {
            return i;
        }
    }
    return -1;
}

static inline Int integer_count(List list, Int x) {
    Int found = 0;
    SPEND(list->length);
    for (Int i = 0; i < list->length; i++) {
        found += list->items[i].integer == x;
    }
    return found;
}

// The code point of a string of one character, and otherwise -1.
static inline Int sole_letter(List string) {
    return string->length == 1 ? string->items[0].integer : -1;
}

static inline Int compare_integers(List first, List second) {
    Int length = smaller(first->length, second->length);
    SPEND(length);
    for (Int i = 0; i < length; i++) {
        if (first->items[i].integer != second->items[i].integer) {
            return first->items[i].integer < second->items[i].integer ? -1 : 1;
        }
    }
    return first->length - second->length;
}

static Int least_missing(List list) {
    char *seen = (char *)allocate(16 * (list->length / 16 + 1));
    __builtin_memset(seen, 0, list->length + 1);
    for (Int i = 0; i < list->length; i++) {
        Int x = list->items[i].integer;
        seen[x >= 0 && x < list->length ? x : list->length] = 1;
    }
    Int least = 0;
    while (least < list->length && seen[least]) {
        least++;
    }
    SPEND(list->length);
    return least;
}

static Int common_divisor_of(List list) {
    Int divisor = 0;
    SPEND(4 * list->length);
    for (Int i = 0; i < list->length; i++) {
        divisor = common_divisor(list->items[i].integer, divisor);
    }
    return divisor;
}

static List sums_from_zero(List list) {
    List result;
    Value *sums = new_list(list->length + 1, &result);
    sums[0].integer = 0;
    SPEND(list->length / 4);
    for (Int i = 0; i < list->length; i++) {
        ADD_FITS(sums[i].integer, list->items[i].integer);
        sums[i + 1].integer = sums[i].integer + list->items[i].integer;
    }
    return result;
}

static inline List prefix_sums(List list) {
    return view_of(sums_from_zero(list)->items + 1, list->length);
}

// Appends the selections of `size` items, in the order of their places.
static void add_combinations(Builder *builder, List list, Int size) {
    REQUIRE(size >= 0);
    Int *places = (Int *)allocate(smaller(size, list->length) * sizeof(Int));
    for (Int i = 0; i < size && size <= list->length; i++) {
        places[i] = i;
    }
    for (Int moved = 0; moved >= 0 && size <= list->length;) {
        List chosen;
        Value *items = new_list(size, &chosen);
        for (Int i = 0; i < size; i++) {
            items[i] = list->items[places[i]];
        }
        add_item(builder, of_list(chosen));
        SPEND(1 + size);
        for (moved = size - 1; moved >= 0 && places[moved] == list->length - size + moved;) {
            moved--;
        }
        for (Int i = moved; i >= 0 && i < size; i++) {
            places[i] = i == moved ? places[i] + 1 : places[i - 1] + 1;
        }
    }
}

static List all_combinations(List list, Int size) {
    Builder builder = {0, 0, 0};
    add_combinations(&builder, list, size);
    return built(&builder);
}

static List all_subsets(List list) {
    REQUIRE(list->length < 27);
    Builder builder = {0, 0, 0};
    for (Int size = 0; size <= list->length; size++) {
        add_combinations(&builder, list, size);
    }
    return built(&builder);
}

static void add_permutations(Builder *builder, List start, List rest) {
    if (rest->length == 0) {
        add_item(builder, of_list(start));
    }
    SPEND(16);
    for (Int i = 0; i < rest->length; i++) {
        List longer = concatenated(start, view_of(rest->items + i, 1));
        add_permutations(builder, longer, without_item(rest, i));
    }
}

static List all_permutations(List list) {
    REQUIRE(list->length < 10);
    Builder builder = {0, 0, 0};
    add_permutations(&builder, &empty_list, list);
    return built(&builder);
}
