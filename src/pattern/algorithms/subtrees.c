// Fits the result of a tree to the results of the root's subtrees, which are looked up among the
// solved rows by their shape.
//
// The formula search needs a game, so each shape becomes a position of a stand-in, whose variables
// are sorted lists of the children's results. Besides the list of all, it has one for each parity
// of a subtree's size, since that tends to decide who moves after it.
#include <string.h>

#include "base/numbers.h"
#include "pattern/algorithms/tree.h"

enum {
    MOST_SOLVED = 6000, // rows that are looked at
    LEAST_SHAPES = 40,
    MOST_SHAPES = 400,
};

typedef struct {
    int64_t size;
    int64_t result; // or RESULT_UNKNOWN
} Shape;

// A shape's key is the sorted numbers of its children's shapes. Shape 0 is a leaf.
typedef struct {
    Inquiry *inquiry;
    KeySet keys;
    VECTOR(Shape) shapes;
} Shapes;

// The shape of a value of `rooted`, or -1.
static int64_t add_shapes(Shapes *all, const List *rooted) {
    int64_t numbers[MOST_ITEMS + 2] = {0};
    int64_t number = -1;
    for (int64_t i = 0; i < rooted->length; i++) {
        int64_t vertex = rooted->items[i].list->items[0].integer;
        const List *children = rooted->items[i].list->items[1].list;
        if (vertex >= COUNT_OF(numbers) || (children->length > 0 && !all->shapes.items)) {
            return -1;
        }
        int64_t key[COUNT_OF(numbers)];
        Shape shape = {1, RESULT_UNKNOWN};
        for (int64_t k = 0; k < children->length; k++) {
            key[k] = numbers[children->items[k].integer];
            shape.size += all->shapes.items[key[k]].size;
        }
        sort_integers(key, children->length);
        bool is_new = false;
        number = numbers[vertex] =
            key_set_add(&all->keys, key, children->length * sizeof *key, &is_new);
        if (number < 0 || (is_new && !VECTOR_PUSH(all->inquiry->task, &all->shapes, shape))) {
            return -1;
        }
    }
    return number;
}

// Returns false where two rows of one shape differ in their results.
static bool learn_shapes(Shapes *all, const char *rooted, const Dataset *solved) {
    Inquiry *inquiry = all->inquiry;
    const Formula *formula = inquiry_compile(inquiry, rooted);
    bool agree = formula != NULL;
    for (int64_t i = 0; agree && i < smaller(dataset_count(solved), MOST_SOLVED); i++) {
        Value row[MOST_COLUMNS];
        Value tree;
        int64_t result = solved->results.items[i];
        dataset_row(solved, i, row);
        if (magnitude(result) > LARGEST_ITEM ||
            layout_turn(inquiry->layout, row) != inquiry->turn) {
            continue;
        }
        ArenaMark mark = arena_mark(inquiry->arena);
        int64_t number =
            inquiry_value(inquiry, formula, row, &tree) ? add_shapes(all, tree.list) : -1;
        arena_release(inquiry->arena, mark);
        if (number >= 0) {
            int64_t *known = &all->shapes.items[number].result;
            agree = *known == RESULT_UNKNOWN || *known == result;
            *known = result;
        }
    }
    return agree && inquiry_goes_on(inquiry, 1);
}

enum { LIST_EVEN, LIST_ODD, LIST_ALL, LIST_COUNT };

static const char stand_in_rules[] = "state even[] in int, odd[] in int, every[] in int\n"
                                     "move even, odd, every score 1\n"
                                     "hint len(odd) % 2, len(every) % 2";

// What each of its variables stands for.
static const char *const list_texts[LIST_COUNT][2] = {
    {"even", " if $n[$u] % 2 == 0"}, {"odd", " if $n[$u] % 2"}, {"every", ""}};

typedef struct {
    int64_t lengths[LIST_COUNT];
    int64_t results[LIST_COUNT][MOST_ITEMS + 2];
} Children;

// Returns false where the result of the shape or of a child is unknown.
static bool list_children(const Shapes *all, int64_t number, Children *children) {
    size_t bytes = 0;
    const uint8_t *key = key_set_key(&all->keys, number, &bytes);
    bool known = all->shapes.items[number].result != RESULT_UNKNOWN;
    *children = (Children){0};
    for (size_t offset = 0; known && offset < bytes; offset += sizeof number) {
        int64_t child = 0;
        memcpy(&child, key + offset, sizeof child);
        Shape shape = all->shapes.items[child];
        int64_t list = shape.size % 2;
        children->results[LIST_ALL][children->lengths[LIST_ALL]++] = shape.result;
        children->results[list][children->lengths[list]++] = shape.result;
        known = shape.result != RESULT_UNKNOWN;
    }
    for (int list = 0; list < LIST_COUNT; list++) {
        sort_integers(children->results[list], children->lengths[list]);
    }
    return known;
}

static bool add_example(Arena *arena, Dataset *examples, const Children *children, int64_t result) {
    Value row[LIST_COUNT + 1] = {0};
    for (int list = 0; list < LIST_COUNT; list++) {
        Value *items = list_create(arena, children->lengths[list], &row[list]);
        if (!items) {
            return false;
        }
        for (int64_t i = 0; i < children->lengths[list]; i++) {
            items[i].integer = children->results[list][i];
        }
    }
    return dataset_add(examples, row, result);
}

// Returns false where the children's results do not determine a shape's, or the shapes are few.
static bool collect_examples(const Shapes *all, Dataset *examples) {
    Inquiry *inquiry = all->inquiry;
    KeySet seen = {.task = inquiry->task};
    bool agree = true;
    for (int64_t i = 0; agree && i < all->shapes.count && dataset_count(examples) < MOST_SHAPES;
         i++) {
        Children children;
        int64_t result = all->shapes.items[i].result;
        bool is_new = false;
        if (list_children(all, i, &children)) {
            int64_t index = key_set_add(&seen, &children, sizeof children, &is_new);
            agree = index >= 0 && inquiry_goes_on(inquiry, MOST_ITEMS) &&
                    (is_new ? add_example(inquiry->arena, examples, &children, result)
                            : examples->results.items[index] == result);
        }
    }
    key_set_free(&seen);
    return agree && dataset_count(examples) >= LEAST_SHAPES;
}

static const Node *fit_stand_in(const Shapes *all, Machine *machine) {
    Inquiry *inquiry = all->inquiry;
    Layout layout;
    layout_init(&layout, machine, MEASURE_VALUE);
    Dataset examples = dataset_start(&layout);
    Guess guess = {0};
    if (collect_examples(all, &examples)) {
        Vocabulary vocabulary;
        Study study = {&vocabulary,          &examples,    &examples,
                       inquiry->study->tier, .threads = 1, .arena = inquiry->arena};
        (void)(vocabulary_init(&vocabulary, &layout, inquiry->study->vocabulary->constants, machine,
                               false) &&
               guess_formula(&study, &guess));
        vocabulary_free(&vocabulary);
    }
    dataset_clear(&examples);
    return guess.contrived ? NULL : guess.formula;
}

static const char *root_phrase(Inquiry *inquiry, const Tree *tree, const Node *value) {
    const char *clauses = "";
    for (int list = 0; list < LIST_COUNT; list++) {
        if (expression_mentions(value, list_texts[list][0])) {
            clauses = phrase(inquiry, "%s let %s = sorted($g[$u] for $u in $c%s)", clauses,
                             list_texts[list][0], list_texts[list][1]);
        }
    }
    const char *root =
        phrase(inquiry, "%s[%s]", upward_phrase(inquiry, tree, phrase_of(inquiry, value), clauses),
               tree->root);
    return strstr(clauses, "$n")
               ? phrase(inquiry, "%s let $n = %s", root, sizes_phrase(inquiry, tree))
               : root;
}

static void fit_shapes(const Shapes *all, const Tree *tree) {
    Inquiry *inquiry = all->inquiry;
    Game *game = game_parse(inquiry->task, stand_in_rules, strlen(stand_in_rules), false);
    Machine *machine = game ? machine_create(game, WIDTH_64) : NULL;
    const Node *value = machine ? fit_stand_in(all, machine) : NULL;
    if (value) {
        explain_by(inquiry, root_phrase(inquiry, tree, value));
    }
    machine_destroy(machine);
    game_destroy(game);
}

void fit_subtrees(Inquiry *inquiry, const Tree *tree) {
    Shapes all = {inquiry, .keys = {.task = inquiry->task}};
    const char *rooted = phrase(inquiry, "rooted(%s, %s)", tree->edges, tree->root);
    if (!inquiry->is_verdict && learn_shapes(&all, rooted, inquiry->study->examples) &&
        learn_shapes(&all, rooted, inquiry->study->table) && all.shapes.count > 0) {
        // Where no input is a lone vertex, the result of a leaf is unknown, so both are tried.
        bool is_known = all.shapes.items[0].result != RESULT_UNKNOWN;
        for (int leaf = 0; leaf < (is_known ? 1 : 2) && inquiry_goes_on(inquiry, 1); leaf++) {
            all.shapes.items[0].result = is_known ? all.shapes.items[0].result : 1 - leaf;
            fit_shapes(&all, tree);
        }
    }
    key_set_free(&all.keys);
    VECTOR_FREE(&all.shapes);
}
