// Enumerates views and their folds from the cheapest up, and keeps one for each vector of values on
// the examples. Two vectors with one hash count as equal, which can only lose a guess.
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "pattern/lists/grammar.h"

// How far the enumeration may go for words up to a cost. It ends at whichever comes first.
typedef struct {
    int most_views;
    int most_words;
    int64_t view_steps; // the folds may take as many again
} Budget;

static const Budget budgets[] = {
    [1] = {60, 60, SHORT_VIEW_STEPS},    [2] = {100, 150, SHORT_VIEW_STEPS},
    [3] = {300, 600, QUICK_VIEW_STEPS},  [4] = {1500, 4000, WIDE_VIEW_STEPS},
    [5] = {1500, 4000, WIDE_VIEW_STEPS}, [6] = {5000, 15000, DEEP_VIEW_STEPS},
};

// How many items, and how many examples, an operator or a fold goes through for one step.
enum { ITEMS_A_STEP = 24, EXAMPLES_A_STEP = 2, MOST_PARTNER_COST = 1 };

// A view or a fold that waits for its turn.
typedef struct {
    int op; // an Op or a Fold, or LEAF where `left` is a leaf's view
    const View *left;
    const View *right;
} Candidate;

enum { LEAF = -1, MOST_COST = 8, MOST_POINTS = (MOST_COST + 1) * POINTS_A_COST - 1 };

typedef struct {
    Vocabulary *vocabulary;
    Lists *lists;
    Task *task;
    int examples;
    Budget budget;
    int64_t last_step;
    KeySet fingerprints;
    int most_points;
    VECTOR(Candidate) waiting[MOST_POINTS + 1]; // by their points
    // The view or word being tried.
    int32_t *starts;
    bool *missing;
    VECTOR(int32_t) items;
    int64_t spare[LONGEST_VIEW + MOST_EXTRA_ITEMS + 2];
} Builder;

// For views or words up to `most_cost`, within the budget for words up to `word_cost`.
static Builder *builder_open(Vocabulary *vocabulary, const Dataset *examples, int most_cost,
                             int word_cost) {
    Lists *lists = vocabulary->lists;
    Task *task = vocabulary->arena.task;
    Builder *builder = arena_allocate(&lists->arena, 1, sizeof *builder);
    if (!builder) {
        return NULL;
    }
    builder->vocabulary = vocabulary;
    builder->lists = lists;
    builder->task = builder->fingerprints.task = task;
    builder->examples = (int)dataset_count(examples);
    builder->budget = budgets[smaller(word_cost, COUNT_OF(budgets) - 1)];
    builder->most_points = (int)smaller((most_cost + 1) * POINTS_A_COST - 1, MOST_POINTS);
    builder->last_step = task_steps(task) + builder->budget.view_steps;
    builder->starts = arena_allocate(&lists->arena, builder->examples + 1, sizeof(int32_t));
    builder->missing = arena_allocate(&lists->arena, builder->examples + 1, sizeof(bool));
    return task_failed(task) ? NULL : builder;
}

static bool builder_close(Builder *builder) {
    key_set_free(&builder->fingerprints);
    VECTOR_FREE(&builder->items);
    for (int points = 0; points <= MOST_POINTS; points++) {
        VECTOR_FREE(&builder->waiting[points]);
    }
    return !task_failed(builder->task);
}

static bool is_spent(const Builder *builder) {
    return task_failed(builder->task) || task_steps(builder->task) > builder->last_step;
}

static bool is_full(const Builder *builder) {
    return builder->lists->views.count >= builder->budget.most_views || is_spent(builder);
}

static bool charge_pass(Builder *builder, const View *view) {
    return task_charge(builder->task, builder->examples / EXAMPLES_A_STEP +
                                          view->starts[builder->examples] / ITEMS_A_STEP + 1);
}

static bool is_new(Builder *builder, uint64_t fingerprint) {
    bool added = false;
    return key_set_add(&builder->fingerprints, &fingerprint, sizeof fingerprint, &added) >= 0 &&
           added;
}

// Sets the lowest item, and returns the highest.
static int32_t find_range(View *view, int count) {
    int32_t lowest = INT32_MAX;
    int32_t highest = UNDEFINED;
    for (int i = 0; i < count; i++) {
        lowest = view->items[i] < lowest ? view->items[i] : lowest;
        highest = view->items[i] > highest ? view->items[i] : highest;
    }
    view->lowest = lowest;
    return highest;
}

static bool ascends(const View *view, int examples) {
    for (int example = 0; example < examples; example++) {
        for (int i = view->starts[example] + 1; i < view->starts[example + 1]; i++) {
            if (view->items[i - 1] > view->items[i]) {
                return false;
            }
        }
    }
    return true;
}

static bool is_mostly_missing(const View *view, int examples) {
    int count = 0;
    for (int example = 0; view->missing && example < examples; example++) {
        count += view->missing[example];
    }
    return 2 * count > examples;
}

static void enqueue(Builder *builder, int points, Candidate candidate) {
    (void)(points <= builder->most_points &&
           VECTOR_PUSH(builder->task, &builder->waiting[points], candidate));
}

// `early` was made before `late`.
static void enqueue_binary(Builder *builder, const View *early, const View *late) {
    for (Op op = OP_FILTER; early->shape == late->shape && op < OP_COUNT; op++) {
        // A view costs at least as much as its later argument, so that it is queued after that.
        enqueue(builder, (int)larger(binary_points(op, early, late), late->points),
                (Candidate){op, early, late});
        if (!list_operators[op].commutes) {
            enqueue(builder, (int)larger(binary_points(op, late, early), late->points),
                    (Candidate){op, late, early});
        }
    }
}

// What the operators make of the newest view: alone, with a number, with a cheap view, or with a
// view that it is made from.
static void enqueue_uses(Builder *builder, const View *view) {
    const Lists *lists = builder->lists;
    if (view->points + POINTS_A_COST / 2 > builder->most_points) {
        enqueue(builder, unary_points(OP_SORTED, view, NULL), (Candidate){OP_SORTED, view, NULL});
        return;
    }
    for (Op op = 0; op < OP_FILTER; op++) {
        Role role = list_operators[op].role;
        if (!role) {
            enqueue(builder, unary_points(op, view, NULL), (Candidate){op, view, NULL});
        }
        for (int64_t i = 0; role && i < lists->leaves.count; i++) {
            const Leaf *number = lists->leaves.items[i];
            if ((number->roles & role) && number->view.points <= builder->most_points) {
                enqueue(builder, unary_points(op, view, &number->view),
                        (Candidate){op, view, &number->view});
            }
        }
    }
    int64_t partner = 0;
    for (; lists->views.items[partner] != view &&
           lists->views.items[partner]->cost <= MOST_PARTNER_COST;
         partner++) {
        enqueue_binary(builder, lists->views.items[partner], view);
    }
    for (const View *part = view->left; part && part->cost > MOST_PARTNER_COST; part = part->left) {
        enqueue_binary(builder, part, view);
    }
    task_spend(builder->task, OP_COUNT + lists->leaves.count + partner);
}

// Keeps a copy of a view if it is new. One whose items are all alike says no more than its length.
static void offer_view(Builder *builder, View view) {
    Arena *arena = &builder->lists->arena;
    int examples = builder->examples;
    size_t start_bytes = (examples + 1) * sizeof *view.starts;
    size_t item_bytes = view.starts[examples] * sizeof *view.items;
    bool varies = find_range(&view, view.starts[examples]) > view.lowest;
    view.shape = hash_bytes(view.starts, start_bytes);
    if (!varies || is_mostly_missing(&view, examples) ||
        !is_new(builder, hash_bytes(view.items, item_bytes) + 3 * view.shape + view.type)) {
        return;
    }
    view.is_sorted = ascends(&view, examples);
    if (!view.leaf) {
        view.starts = view.shape == view.left->shape ? view.left->starts
                                                     : arena_copy(arena, view.starts, start_bytes);
        view.items = arena_copy(arena, view.items, item_bytes);
        view.missing = view.missing ? arena_copy(arena, view.missing, examples) : NULL;
    }
    const View *kept = arena_copy(arena, &view, sizeof view);
    if (!task_failed(builder->task) && charge_pass(builder, kept) &&
        VECTOR_PUSH(builder->task, &builder->lists->views, kept)) {
        enqueue_uses(builder, kept);
    }
}

static bool has_undefined(const int32_t *items, int count) {
    bool found = false;
    for (int i = 0; i < count; i++) {
        found |= items[i] == UNDEFINED;
    }
    return found;
}

// Applies a view's operator to every example. Undefined items are rare, so only a second pass,
// which is `careful`, looks for them example by example.
static void apply_to_examples(Builder *builder, View *view, bool careful) {
    const View *left = view->left;
    const View *right = view->right;
    int32_t *items = builder->items.items;
    int count = 0;
    for (int example = 0; example < builder->examples; example++) {
        bool missing = (left->missing && left->missing[example]) ||
                       (right && right->missing && right->missing[example]);
        int made = missing ? 0
                           : operator_apply(view->op, view_span(left, example),
                                            right ? right->items + right->starts[example] : NULL,
                                            items + count, builder->spare);
        missing |= careful && has_undefined(items + count, made);
        count += missing ? 0 : made;
        builder->starts[example + 1] = count;
        builder->missing[example] = missing;
        view->missing = missing ? builder->missing : view->missing;
    }
    if (!careful && has_undefined(items, count)) {
        apply_to_examples(builder, view, true);
    }
}

static bool gives_shuffled(Op op, const View *left, const View *right) {
    const Operator *row = &list_operators[op];
    if (op == OP_DISTINCT || op == OP_COUNTS) {
        return true;
    }
    return left->is_shuffled && (row->form == FORM_MAP || row->form == FORM_FILTER ||
                                 (row->form == FORM_ZIP && right && right->is_shuffled));
}

static void offer_operator(Builder *builder, Op op, const View *left, const View *right,
                           int points) {
    const Operator *row = &list_operators[op];
    int64_t room = left->starts[builder->examples] + (int64_t)builder->examples * MOST_EXTRA_ITEMS;
    if (!VECTOR_RESERVE(builder->task, &builder->items, room) || !charge_pass(builder, left)) {
        return;
    }
    View view = {points / POINTS_A_COST,
                 row->gives ? (Items)__builtin_ctz(row->gives) : left->type,
                 builder->starts,
                 builder->items.items,
                 .columns = left->columns | (right ? right->columns : 0),
                 .is_shuffled = gives_shuffled(op, left, right),
                 .is_never_empty = left->is_never_empty && row->keeps_items,
                 .exotic = left->exotic,
                 .points = points,
                 .discount = (int)larger(left->discount, right ? right->discount : 0),
                 .op = op,
                 .left = left,
                 .right = right};
    apply_to_examples(builder, &view, false);
    offer_view(builder, view);
}

static void enumerate_views(Builder *builder, uint32_t unordered) {
    const Lists *lists = builder->lists;
    for (int64_t i = 0; i < lists->leaves.count; i++) {
        const Leaf *leaf = lists->leaves.items[i];
        enqueue(builder, leaf->roles ? NOT_TRIED : leaf->view.points,
                (Candidate){LEAF, &leaf->view, NULL});
    }
    for (int points = 0; points <= builder->most_points; points++) {
        for (int64_t i = 0; i < builder->waiting[points].count && !is_full(builder); i++) {
            Candidate next = builder->waiting[points].items[i];
            if (next.op != LEAF) {
                offer_operator(builder, next.op, next.left, next.right, points);
                continue;
            }
            View view = *next.left;
            const Node *root = view.leaf->formula.root;
            view.is_shuffled = node_calls(root, BUILTIN_DIVISORS) ||
                               ((view.columns & unordered) && !node_has_call(root, BUILTIN_SORTED));
            offer_view(builder, view);
        }
    }
}

void forget_views(Vocabulary *vocabulary) {
    Lists *lists = vocabulary->lists;
    int64_t kept = 0;
    for (int64_t i = 0; i < vocabulary->words.count; i++) {
        if (!vocabulary->words.items[i].view) {
            vocabulary->words.items[kept++] = vocabulary->words.items[i];
        }
    }
    vocabulary->words.count = kept;
    lists->views.count = 0;
    lists->view_cost = lists->word_cost = -1;
    arena_free(&lists->arena);
}

static bool has_lists(const Lists *lists, int most_cost) {
    bool found = false;
    for (int64_t i = 0; i < lists->leaves.count; i++) {
        found |= !lists->leaves.items[i]->roles && lists->leaves.items[i]->view.cost <= most_cost;
    }
    return found;
}

static bool build_views(Vocabulary *vocabulary, const Dataset *examples, int most_cost) {
    Lists *lists = vocabulary->lists;
    if (lists->example_count == dataset_count(examples) && lists->view_cost >= most_cost) {
        return true;
    }
    forget_views(vocabulary);
    if (dataset_count(examples) == 0 || !has_lists(lists, most_cost)) {
        return true;
    }
    uint32_t unordered = 0;
    Builder *builder = evaluate_leaves(vocabulary, examples, most_cost) &&
                               find_unordered_columns(examples, &unordered)
                           ? builder_open(vocabulary, examples, most_cost, most_cost + 1)
                           : NULL;
    if (builder) {
        enumerate_views(builder, unordered);
    }
    if (!builder || !builder_close(builder)) {
        return false;
    }
    lists->example_count = dataset_count(examples);
    lists->view_cost = most_cost;
    return true;
}

bool vocabulary_views(Vocabulary *vocabulary, const Dataset *examples, int most_cost,
                      Views *views) {
    const Lists *lists = vocabulary->lists;
    bool done = build_views(vocabulary, examples, most_cost);
    *views = (Views){lists->views.items, 0};
    while (views->count < lists->views.count && views->items[views->count]->cost <= most_cost) {
        views->count++;
    }
    return done;
}

// Whether the values vary, and are defined on most examples.
static bool is_informative(const int32_t *values, int count) {
    int undefined = 0;
    int32_t lowest = INT32_MAX;
    int32_t highest = UNDEFINED;
    for (int i = 0; i < count; i++) {
        undefined += values[i] == UNDEFINED;
        lowest = values[i] < lowest && values[i] != UNDEFINED ? values[i] : lowest;
        highest = values[i] > highest ? values[i] : highest;
    }
    return highest > lowest && 2 * undefined <= count;
}

static void offer_fold(Builder *builder, Fold fold, const View *view, int cost) {
    Vocabulary *vocabulary = builder->vocabulary;
    int32_t *values = builder->starts;
    size_t bytes = builder->examples * sizeof *values;
    bool is_truth = list_folds[fold].kind == WORD_TRUTH ||
                    (list_folds[fold].picks && view->type == ITEMS_TRUTHS);
    fold_apply(fold, view, builder->examples, values, builder->spare);
    if (!charge_pass(builder, view) || !is_new(builder, hash_bytes(values, bytes)) ||
        !is_informative(values, builder->examples)) {
        return;
    }
    Word word = {
        .cost = cost,
        .exotic = view->exotic,
        .fixed = !(view->columns & vocabulary->subjects),
        .kind = is_truth ? WORD_TRUTH : list_folds[fold].kind,
        .sources = aggregate_source(vocabulary->words.count),
        .discount = view->discount,
        .view = view,
        .fold = fold,
        .values = {arena_copy(&builder->lists->arena, values, bytes), .count = builder->examples}};
    (void)(word.values.items && VECTOR_PUSH(builder->task, &vocabulary->words, word));
    // The negation of a condition is marked as seen too, since it tells the same.
    for (int i = 0; is_truth && i < builder->examples; i++) {
        values[i] ^= values[i] != UNDEFINED;
    }
    (void)(is_truth && is_new(builder, hash_bytes(values, bytes)));
}

// A fold is left out where a stated word that costs no more has its values.
static void enumerate_folds(Builder *builder) {
    const Lists *lists = builder->lists;
    const Vocabulary *vocabulary = builder->vocabulary;
    for (int64_t i = 0; i < lists->views.count; i++) {
        for (Fold fold = 0; fold < FOLD_COUNT; fold++) {
            enqueue(builder, fold_points(fold, lists->views.items[i], vocabulary->layout->game),
                    (Candidate){fold, lists->views.items[i], NULL});
        }
    }
    int64_t stated = vocabulary->words.count;
    for (int points = 0; points <= builder->most_points; points++) {
        int cost = points / POINTS_A_COST;
        for (int64_t i = 0; i < stated && points % POINTS_A_COST == 0; i++) {
            const Word *word = &vocabulary->words.items[i];
            if (word->cost == cost) {
                is_new(builder,
                       hash_bytes(word->values.items, builder->examples * sizeof(int32_t)));
            }
        }
        for (int64_t i = 0; i < builder->waiting[points].count && !is_spent(builder) &&
                            vocabulary->words.count - stated < builder->budget.most_words;
             i++) {
            Candidate next = builder->waiting[points].items[i];
            offer_fold(builder, next.op, next.left, cost);
        }
    }
}

bool fold_views(Vocabulary *vocabulary, const Dataset *examples, int most_cost) {
    Lists *lists = vocabulary->lists;
    if (lists->example_count == dataset_count(examples) && lists->word_cost >= most_cost) {
        return true;
    }
    if (lists->word_cost >= 0) {
        forget_views(vocabulary);
    }
    if (!build_views(vocabulary, examples, most_cost - 1) || lists->views.count == 0) {
        return !task_failed(vocabulary->arena.task);
    }
    Builder *builder = builder_open(vocabulary, examples, most_cost, most_cost);
    if (builder) {
        enumerate_folds(builder);
    }
    bool done = builder && builder_close(builder);
    lists->word_cost = done ? most_cost : 0;
    return done;
}
