// Drafts, and their minimisation by Moore's method: states are split by where their diagrams lead
// until no class splits further.
#include "prove/automata/draft.h"

#include <string.h>

enum { MOST_STATES = 1 << 20, MOST_TEST_WORDS = 1 << 24 };

static const uint64_t MIXER = UINT64_C(0x9E3779B97F4A7C15);

// Entries hold their value with NO_LINK flipped out, so that a zeroed entry is a free one.
static PairEntry *find_entry(const PairMap *map, int32_t first, int32_t second) {
    uint64_t hash = ((uint64_t)(uint32_t)first * MIXER + (uint32_t)second) * MIXER;
    for (size_t i = hash >> 32;; i++) {
        PairEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (entry->value == 0 || (entry->first == first && entry->second == second)) {
            return entry;
        }
    }
}

Link pair_map_find(const PairMap *map, int32_t first, int32_t second) {
    return map->capacity ? find_entry(map, first, second)->value ^ NO_LINK : NO_LINK;
}

static bool grow_map(PairMap *map) {
    PairMap grown = *map;
    grown.capacity = map->capacity ? 4 * map->capacity : 64;
    grown.entries = memory_allocate(map->task, grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value != 0) {
            *find_entry(&grown, map->entries[i].first, map->entries[i].second) = map->entries[i];
        }
    }
    memory_free(map->entries);
    *map = grown;
    return true;
}

bool pair_map_add(PairMap *map, int32_t first, int32_t second, Link value) {
    if (3 * map->count >= 2 * map->capacity && !grow_map(map)) {
        return false;
    }
    *find_entry(map, first, second) = (PairEntry){first, second, value ^ NO_LINK};
    map->count++;
    return true;
}

void pair_map_free(PairMap *map) {
    memory_free(map->entries);
    *map = (PairMap){.task = map->task};
}

static bool all_equal(const Link *links, int count) {
    for (int i = 1; i < count; i++) {
        if (links[i] != links[0]) {
            return false;
        }
    }
    return true;
}

bool draft_too_large(Task *task) {
    return task_unable(task, "the automata grow too large");
}

Link draft_add_test(Draft *draft, int32_t variable, const Link *links) {
    if (all_equal(links, draft->radix)) {
        return links[0];
    }
    int64_t start = draft->tests.count;
    if ((start > MOST_TEST_WORDS && !draft_too_large(draft->task)) ||
        !VECTOR_RESERVE(draft->task, &draft->tests, start + draft->radix + 1)) {
        return ~0;
    }
    draft->tests.items[start] = variable;
    for (int digit = 0; digit < draft->radix; digit++) {
        draft->tests.items[start + 1 + digit] = links[digit];
    }
    draft->tests.count += draft->radix + 1;
    return (Link)start / (draft->radix + 1);
}

bool draft_add_state(Draft *draft, Link root, bool accepting) {
    return !task_failed(draft->task) &&
           (draft->roots.count < MOST_STATES || draft_too_large(draft->task)) &&
           VECTOR_PUSH(draft->task, &draft->roots, root) &&
           VECTOR_PUSH(draft->task, &draft->accepting, accepting);
}

void draft_free(Draft *draft) {
    VECTOR_FREE(&draft->roots);
    VECTOR_FREE(&draft->accepting);
    VECTOR_FREE(&draft->tests);
}

// A set of rows of equal width, numbered in the order of their arrival.
typedef struct {
    int32_t *rows;
    int32_t count;
    int32_t *slots; // 0, or a row's number + 1
    size_t slot_count;
} RowSet;

static bool row_set_init(Task *task, RowSet *set, int64_t most, int width) {
    set->slot_count = 4;
    while (set->slot_count < 2 * (size_t)most) {
        set->slot_count *= 2;
    }
    set->rows = memory_allocate(task, (most + 1) * width, sizeof *set->rows);
    set->slots = memory_allocate(task, set->slot_count, sizeof *set->slots);
    return set->rows && set->slots;
}

static void row_set_clear(RowSet *set) {
    memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    set->count = 0;
}

// Numbers the row that was written after the last one, and keeps it if it is new.
static inline int32_t row_set_add(RowSet *set, int width) {
    const int32_t *row = set->rows + (int64_t)set->count * width;
    uint64_t hash = 0;
    for (int i = 0; i < width; i++) {
        hash = (hash + (uint32_t)row[i]) * MIXER;
    }
    for (size_t i = hash >> 32;; i++) {
        int32_t *slot = &set->slots[i & (set->slot_count - 1)];
        if (*slot == 0) {
            *slot = ++set->count;
            return *slot - 1;
        }
        const int32_t *held = set->rows + (int64_t)(*slot - 1) * width;
        int same = 0;
        while (same < width && held[same] == row[same]) {
            same++;
        }
        if (same == width) {
            return *slot - 1;
        }
    }
}

// Classes are numbered by their first states, so a round that splits none renumbers none.
typedef struct {
    const Draft *draft;
    int32_t test_count;
    int32_t *classes; // of each state
    int32_t *refined; // the classes of the next round
    Link *merged;     // what each test becomes where states are replaced by their classes
    RowSet tests;
    RowSet signatures; // a class and a merged root for each refined class
} Partition;

static Link merged_link(const Partition *partition, Link link) {
    return link < 0 ? ~partition->classes[~link] : partition->merged[link];
}

static inline void merge_tests(Partition *partition, int radix) {
    int width = radix + 1;
    row_set_clear(&partition->tests);
    for (int32_t i = 0; i < partition->test_count; i++) {
        const int32_t *test = partition->draft->tests.items + (int64_t)i * width;
        int32_t *row = partition->tests.rows + (int64_t)partition->tests.count * width;
        row[0] = test[0];
        for (int digit = 1; digit <= radix; digit++) {
            row[digit] = merged_link(partition, test[digit]);
        }
        partition->merged[i] =
            all_equal(row + 1, radix) ? row[1] : row_set_add(&partition->tests, width);
    }
}

static void refine(Partition *partition) {
    const Draft *draft = partition->draft;
    if (draft->radix == 2) { // a constant lets the compiler unroll the usual case
        merge_tests(partition, 2);
    } else {
        merge_tests(partition, draft->radix);
    }
    row_set_clear(&partition->signatures);
    for (int64_t state = 0; state < draft->roots.count; state++) {
        int32_t *row = partition->signatures.rows + 2 * (int64_t)partition->signatures.count;
        row[0] = partition->classes[state];
        row[1] = merged_link(partition, draft->roots.items[state]);
        partition->refined[state] = row_set_add(&partition->signatures, 2);
    }
    int32_t *old = partition->classes;
    partition->classes = partition->refined;
    partition->refined = old;
}

static const Automaton *quotient(const Partition *partition, Arena *arena) {
    const Draft *draft = partition->draft;
    int32_t count = partition->signatures.count;
    Automaton *automaton = arena_take(arena, sizeof *automaton);
    Link *roots = arena_allocate(arena, count, sizeof *roots);
    uint8_t *accepting = arena_allocate(arena, count, 1);
    const int32_t *tests = arena_copy(arena, partition->tests.rows,
                                      sizeof *tests * partition->tests.count * (draft->radix + 1));
    if (!automaton || !roots || !accepting || !tests) {
        return NULL;
    }
    *automaton = (Automaton){
        draft->radix, count, roots, accepting, tests, partition->tests.count, {NO_LINK, NO_LINK}};
    for (int64_t state = 0; state < draft->roots.count; state++) {
        int32_t class = partition->classes[state];
        roots[class] = partition->signatures.rows[2 * (int64_t) class + 1];
        accepting[class] = draft->accepting.items[state];
        if (roots[class] == ~class) {
            automaton->sinks[accepting[class]] = ~class;
        }
    }
    return automaton;
}

static const Automaton *minimise(Partition *partition, Arena *arena) {
    const Draft *draft = partition->draft;
    int32_t class_count = 1;
    for (int64_t state = 0; state < draft->roots.count; state++) {
        partition->classes[state] = draft->accepting.items[state] != draft->accepting.items[0];
        class_count = partition->classes[state] ? 2 : class_count;
    }
    while (task_charge(draft->task, 1 + (draft->tests.count + draft->roots.count) / 8)) {
        refine(partition);
        if (partition->signatures.count == class_count) {
            return quotient(partition, arena);
        }
        class_count = partition->signatures.count;
    }
    return NULL;
}

const Automaton *draft_finish(Draft *draft, Arena *arena) {
    Task *task = draft->task;
    const Automaton *automaton = NULL;
    if (!task_failed(task)) {
        int64_t states = draft->roots.count;
        Partition partition = {.draft = draft};
        partition.test_count = (int32_t)(draft->tests.count / (draft->radix + 1));
        partition.classes = memory_allocate(task, states, sizeof(int32_t));
        partition.refined = memory_allocate(task, states, sizeof(int32_t));
        partition.merged = memory_allocate(task, partition.test_count + 1, sizeof(Link));
        if (partition.classes && partition.refined && partition.merged &&
            row_set_init(task, &partition.tests, partition.test_count, draft->radix + 1) &&
            row_set_init(task, &partition.signatures, states, 2)) {
            automaton = minimise(&partition, arena);
        }
        void *blocks[] = {partition.classes,         partition.refined,
                          partition.merged,          partition.tests.rows,
                          partition.tests.slots,     partition.signatures.rows,
                          partition.signatures.slots};
        for (int i = 0; i < COUNT_OF(blocks); i++) {
            memory_free(blocks[i]);
        }
    }
    draft_free(draft);
    return automaton;
}
