// Learns a decision tree by branch and bound. A branch is promising if its information gain is high
// for its cost, or if one leaf explains a whole side of it. The second kind finds the case splits,
// such as `turn` or `k % 3`, that have no gain by themselves.
#include "pattern/decision_tree.h"

#include <math.h>

#include "base/numbers.h"

enum {
    ROWS_A_STEP = 8,
    MOST_INFORMATIVE = 4, // branches chosen by their information gain
    MOST_SIMPLE = 80,     // branches tried for being simple
    COMPARED_TERMS = 40,  // how many of the first terms are compared with each other
    SCANNED_TERMS = 4000,
    LOOKAHEAD_PAIRS = 1500,
    LOOKAHEAD_DEPTH = 3,
    ALTERNATIVES = 5,
    SHORT_TREE = 14, // between these costs, a tree is worth a second try
    LONG_TREE = 100,
    MOST_KNOWN = 12,
    DEEPEST_BRANCH = 200,
    OVERHEAD = 4, // added to a cost when it divides a gain
};

typedef struct {
    Condition condition;
    double score;
} Branch;

typedef struct {
    Branch items[MOST_INFORMATIVE + MOST_SIMPLE];
    int count;
} Branches;

typedef struct {
    const Goal *goal;
    const Bank *bank;
    Task *task;
    Arena scratch;
    TreeEffort effort;
    int64_t last_step;     // for alternatives
    int alternative_depth; // from here down, only the most promising branch is tried
    Branches known; // the conditions of the first tree found, which may serve better higher up
    double *n_log_n;
    int32_t *labels; // for each example, 0 or 1: what a branch should tell apart
} Learner;

// How many rows of each label fall in each bucket.
typedef struct {
    int32_t counts[BUCKETS][2];
    int32_t totals[2];
    uint64_t seen;
} Histogram;

// The bits that it takes to state the labels of some rows.
static double information(const Learner *learner, int32_t zeros, int32_t ones) {
    return learner->n_log_n[zeros + ones] - learner->n_log_n[zeros] - learner->n_log_n[ones];
}

static bool fill_histogram(const Learner *learner, Rows rows, int left, int right,
                           Histogram *histogram) {
    const int32_t *first = learner->bank->terms.items[left].values;
    const int32_t *second = learner->bank->terms.items[right].values;
    *histogram = (Histogram){0};
    for (int32_t i = 0; i < rows.count; i++) {
        int32_t row = rows.items[i];
        int bucket = bucket_of(first[row], second[row]);
        if (bucket == NO_BUCKET) {
            return false;
        }
        histogram->counts[bucket][learner->labels[row]]++;
        histogram->seen |= bucket_bit(bucket);
    }
    for (uint64_t rest = histogram->seen; rest; rest &= rest - 1) {
        histogram->totals[0] += histogram->counts[__builtin_ctzll(rest)][0];
        histogram->totals[1] += histogram->counts[__builtin_ctzll(rest)][1];
    }
    return task_charge(learner->task, 8 + rows.count / ROWS_A_STEP);
}

// Keeps the list in order of score, and no longer than `most`, which is below its capacity.
static void insert(Branches *branches, Branch branch, int most) {
    int place = branches->count;
    for (; place > 0 && branches->items[place - 1].score < branch.score; place--) {
        branches->items[place] = branches->items[place - 1];
    }
    branches->items[place] = branch;
    branches->count += branches->count < most;
}

typedef struct {
    const Learner *learner;
    const Histogram *histogram;
    int left;
    int right;
    Branch best;
} SplitSearch;

static void score_split(SplitSearch *search, uint64_t buckets, const int32_t inside[2]) {
    const Learner *learner = search->learner;
    const Term *terms = learner->bank->terms.items;
    const int32_t *totals = search->histogram->totals;
    uint64_t seen = search->histogram->seen;
    double gain = information(learner, totals[0], totals[1]) -
                  information(learner, inside[0], inside[1]) -
                  information(learner, totals[0] - inside[0], totals[1] - inside[1]);
    int least_cost = terms[search->left].cost + terms[search->right].cost + 1;
    if (gain > search->best.score * (least_cost + OVERHEAD) && (seen & buckets) &&
        (seen & ~buckets)) {
        Condition condition = condition_between(learner->bank, search->left, search->right,
                                                seen & buckets, seen & ~buckets);
        double score = gain / ((double)condition.cost + OVERHEAD);
        if (score > search->best.score && condition.cost < NO_TREE) {
            search->best = (Branch){condition, score};
        }
    }
}

// Scores each value, each bound, and the sets of the values that lean to one label.
static void score_splits(SplitSearch *search) {
    const Histogram *histogram = search->histogram;
    int32_t below[2] = {0, 0};
    uint64_t sets[3] = {0, 0, 0};
    int32_t in_set[3][2] = {{0, 0}, {0, 0}, {0, 0}};
    for (uint64_t rest = histogram->seen; rest; rest &= rest - 1) {
        int bucket = __builtin_ctzll(rest);
        const int32_t *counts = histogram->counts[bucket];
        below[0] += counts[0];
        below[1] += counts[1];
        score_split(search, bucket_bit(bucket), counts);
        score_split(search, buckets_to(bucket), below);
        bool belongs[3] = {counts[0] == 0, counts[1] == 0,
                           counts[1] * histogram->totals[0] > counts[0] * histogram->totals[1]};
        for (int set = 0; set < 3; set++) {
            sets[set] |= belongs[set] ? bucket_bit(bucket) : 0;
            in_set[set][0] += belongs[set] ? counts[0] : 0;
            in_set[set][1] += belongs[set] ? counts[1] : 0;
        }
    }
    for (int set = 0; set < 3; set++) {
        score_split(search, sets[set], in_set[set]);
    }
}

static void offer_informative(const Learner *learner, Rows rows, int left, int right,
                              Branches *branches) {
    Histogram histogram;
    if (fill_histogram(learner, rows, left, right, &histogram)) {
        double least =
            branches->count == MOST_INFORMATIVE ? branches->items[MOST_INFORMATIVE - 1].score : 0;
        SplitSearch search = {learner, &histogram, left, right, {.score = least + 1e-9}};
        score_splits(&search);
        if (search.best.condition.cost > 0) {
            insert(branches, search.best, MOST_INFORMATIVE);
        }
    }
}

static void find_informative(const Learner *learner, Rows rows, int bound, Branches *branches) {
    const Bank *bank = learner->bank;
    int first = bank->constant_count;
    int end = (int)smaller(bank->terms.count, SCANNED_TERMS);
    for (int left = first; left < end && bank->terms.items[left].cost + 3 < bound; left++) {
        offer_informative(learner, rows, left, 0, branches);
        for (int right = 1; left < first + COMPARED_TERMS && right < left; right++) {
            if (right >= first) {
                offer_informative(learner, rows, right, left, branches);
            } else if (bank->terms.items[right].left >= BUCKETS / 2) {
                offer_informative(learner, rows, left, right, branches);
            }
        }
    }
}

static void offer_simple(const Learner *learner, Condition wanted, uint64_t seen,
                         Branches *branches) {
    uint64_t yes = seen & wanted.buckets;
    uint64_t no = seen & ~wanted.buckets;
    if (yes && no && branches->count < COUNT_OF(branches->items)) {
        Condition condition = condition_between(learner->bank, wanted.left, wanted.right, yes, no);
        if (condition.cost < NO_TREE) {
            branches->items[branches->count++] = (Branch){condition, 0};
        }
    }
}

// The edges of the cheapest terms, the cases of those with few values, and the order of variables.
static void find_simple(const Learner *learner, Rows rows, Branches *branches) {
    const Bank *bank = learner->bank;
    for (int left = bank->constant_count;
         left < bank->terms.count && branches->count < COUNT_OF(branches->items); left++) {
        const Term *term = &bank->terms.items[left];
        Histogram histogram;
        if (term->cost > 4 || !fill_histogram(learner, rows, left, 0, &histogram)) {
            continue;
        }
        int values = __builtin_popcountll(histogram.seen);
        int edges = values <= 3 ? values - (values == 2) : term->kind == TERM_WORD ? 2 : 0;
        uint64_t rest = histogram.seen;
        for (int i = 0; i < edges; i++, rest &= rest - 1) {
            int bucket = __builtin_ctzll(rest);
            uint64_t buckets = values <= 3 ? bucket_bit(bucket) : buckets_to(bucket);
            offer_simple(learner, (Condition){left, 0, buckets, 0}, histogram.seen, branches);
        }
        for (int other = bank->constant_count; term->cost == 1 && other < left; other++) {
            if (fill_histogram(learner, rows, other, left, &histogram)) {
                Condition equal = {other, left, bucket_bit(ZERO_BUCKET), 0};
                Condition at_most = {other, left, buckets_to(ZERO_BUCKET), 0};
                offer_simple(learner, equal, histogram.seen, branches);
                offer_simple(learner, at_most, histogram.seen, branches);
            }
        }
    }
}

// Labels each row by its target, or for numbers by whether the term that fits most rows fits it.
static void label_rows(const Learner *learner, Rows rows) {
    const int32_t *targets = learner->goal->targets;
    const Term *terms = learner->bank->terms.items;
    const Term *best = NULL;
    double best_score = 0;
    int64_t end = learner->goal->boolean ? 0 : smaller(learner->bank->terms.count, SCANNED_TERMS);
    for (int64_t term = 0; term < end; term++) {
        int32_t hits = 0;
        for (int32_t i = 0; i < rows.count; i++) {
            hits += terms[term].values[rows.items[i]] == targets[rows.items[i]];
        }
        double score = hits / (terms[term].cost + 4.0 * OVERHEAD);
        best = score > best_score ? &terms[term] : best;
        best_score = fmax(score, best_score);
    }
    (void)task_charge(learner->task, end * rows.count / (2 * ROWS_A_STEP));
    for (int32_t i = 0; i < rows.count; i++) {
        int32_t row = rows.items[i];
        learner->labels[row] = best ? best->values[row] == targets[row] : targets[row] != 0;
    }
}

// The rows on which a condition has the given truth, with zero and other targets in turn.
static Rows select_rows(Learner *learner, Rows rows, const Condition *condition, bool truth) {
    int32_t *items = arena_take(&learner->scratch, (3 * (size_t)rows.count + 1) * sizeof *items);
    if (!items || !task_charge(learner->task, rows.count / 4)) {
        return (Rows){rows.items, 0};
    }
    Rows kinds[2] = {{items + rows.count, 0}, {items + 2 * rows.count, 0}};
    for (int32_t i = 0; i < rows.count; i++) {
        if (!condition || condition_holds(learner->bank, condition, rows.items[i]) == truth) {
            Rows *kind = &kinds[learner->goal->targets[rows.items[i]] == 0];
            kind->items[kind->count++] = rows.items[i];
        }
    }
    Rows selected = {items, 0};
    for (int32_t i = 0; i < kinds[0].count || i < kinds[1].count; i++) {
        for (int kind = 0; kind < 2; kind++) {
            if (i < kinds[kind].count) {
                selected.items[selected.count++] = kinds[kind].items[i];
            }
        }
    }
    return selected;
}

// The bits that are left to explain in some rows.
static double unexplained(const Learner *learner, Rows rows) {
    int32_t ones = 0;
    for (int32_t i = 0; i < rows.count; i++) {
        ones += learner->labels[rows.items[i]];
    }
    return information(learner, rows.count - ones, ones) +
           (learner->goal->boolean ? 0 : rows.count);
}

// Scores a branch again, counting as explained each side that one leaf fits. A guard that makes
// the other side a leaf thereby gets that leaf's gain too.
static double look_ahead(Learner *learner, Rows rows, const Branch *branch, int64_t pairs,
                         int bound) {
    ArenaMark mark = arena_mark(&learner->scratch);
    double gain = unexplained(learner, rows);
    int cost = branch->condition.cost;
    for (int truth = 0; truth < 2; truth++) {
        Rows side = select_rows(learner, rows, &branch->condition, truth);
        double left = unexplained(learner, side);
        int leaf = tree_find_leaf(learner->goal, side, pairs, bound - branch->condition.cost).cost;
        bool worthwhile = leaf < NO_TREE && (leaf <= 1 || left >= 2.0 * leaf);
        cost += worthwhile ? leaf : 0;
        gain -= worthwhile ? 0 : left;
    }
    arena_release(&learner->scratch, mark);
    return gain / (cost + OVERHEAD);
}

static bool has_branch(const Branches *branches, const Condition *condition) {
    for (int i = 0; i < branches->count; i++) {
        const Condition *held = &branches->items[i].condition;
        if (held->left == condition->left && held->right == condition->right &&
            (held->buckets == condition->buckets || held->buckets == ~condition->buckets)) {
            return true;
        }
    }
    return false;
}

static void choose_branches(Learner *learner, Rows rows, int depth, int bound, Branches *chosen) {
    Branches all = {.count = 0};
    label_rows(learner, rows);
    find_informative(learner, rows, bound, &all);
    int informative = all.count;
    for (int i = 0; i < learner->known.count; i++) {
        const Condition *known = &learner->known.items[i].condition;
        Histogram histogram;
        if (fill_histogram(learner, rows, known->left, known->right, &histogram)) {
            offer_simple(learner, *known, histogram.seen, &all);
        }
    }
    if (depth < LOOKAHEAD_DEPTH || all.count == 0) {
        find_simple(learner, rows, &all);
    }
    int64_t pairs = depth == 0 ? LOOKAHEAD_PAIRS : LOOKAHEAD_PAIRS / 8;
    Branches simple = {.count = 0};
    for (int i = 0; i < all.count; i++) {
        Branch branch = all.items[i];
        if (branch.condition.cost + 1 < bound) {
            branch.score = fmax(branch.score, look_ahead(learner, rows, &branch, pairs, bound));
            insert(i < informative ? chosen : &simple, branch,
                   ALTERNATIVES / 2 + (i >= informative));
        }
    }
    // The informative branches tend to be alike, so both kinds get their places.
    for (int i = 0; i < simple.count; i++) {
        if (!has_branch(chosen, &simple.items[i].condition)) {
            insert(chosen, simple.items[i], ALTERNATIVES);
        }
    }
}

// A tree that costs less than `bound`, or one that costs NO_TREE.
static DecisionTree learn(Learner *learner, Rows rows, int depth, int bound) {
    int64_t pairs = larger(LOOKAHEAD_PAIRS / 4, learner->effort.pairs >> smaller(2 * depth, 30));
    DecisionTree best = tree_find_leaf(learner->goal, rows, pairs, bound);
    bound = (int)smaller(bound, best.cost);
    if (bound <= 7 || depth == DEEPEST_BRANCH || task_failed(learner->task)) {
        return best;
    }
    Branches branches = {.count = 0};
    choose_branches(learner, rows, depth, bound, &branches);
    for (int i = 0; i < branches.count; i++) {
        if (i > 0 && (depth >= learner->alternative_depth ||
                      task_steps(learner->task) > learner->last_step)) {
            break;
        }
        ArenaMark mark = arena_mark(&learner->scratch);
        DecisionTree tree = {.kind = TREE_BRANCH, .condition = branches.items[i].condition};
        DecisionTree sides[2];
        tree.cost = tree.condition.cost + 1;
        for (int truth = 1; truth >= 0 && tree.cost < bound; truth--) {
            Rows side = select_rows(learner, rows, &tree.condition, truth);
            sides[truth] = learn(learner, side, depth + 1, bound - tree.cost);
            tree.cost += sides[truth].cost;
            if (truth == 0 && tree.cost < bound) {
                tree.yes = arena_copy(learner->goal->arena, &sides[1], sizeof(DecisionTree));
                tree.no = arena_copy(learner->goal->arena, &sides[0], sizeof(DecisionTree));
                best = tree;
                bound = tree.cost;
            }
        }
        arena_release(&learner->scratch, mark);
    }
    return best;
}

static void note_conditions(const DecisionTree *tree, Branches *known) {
    if (tree->kind == TREE_BRANCH) {
        note_conditions(tree->yes, known);
        note_conditions(tree->no, known);
    }
    if ((tree->kind == TREE_BRANCH || tree->kind == TREE_CONDITION) && known->count < MOST_KNOWN) {
        known->items[known->count++] = (Branch){tree->condition, 0};
    }
}

bool tree_learn(const Goal *goal, Rows rows, TreeEffort effort, const DecisionTree **tree) {
    Task *task = goal->arena->task;
    Learner learner = {goal, goal->bank, task, {.task = task}, effort, .alternative_depth = 1};
    learner.last_step = task_steps(task) + effort.steps;
    learner.n_log_n = arena_allocate(&learner.scratch, rows.count + 1, sizeof(double));
    learner.labels = arena_allocate(&learner.scratch, goal->bank->row_count + 1, sizeof(int32_t));
    *tree = NULL;
    if (learner.n_log_n && learner.labels) {
        for (int32_t n = 1; n <= rows.count; n++) {
            learner.n_log_n[n] = n * log2(n);
        }
        rows = select_rows(&learner, rows, NULL, true);
        DecisionTree best = learn(&learner, rows, 0, effort.most_cost + 1);
        if (best.cost < NO_TREE ? best.cost > SHORT_TREE && best.cost < LONG_TREE
                                : task_steps(task) < learner.last_step) {
            learner.alternative_depth = LOOKAHEAD_DEPTH;
            if (best.cost < NO_TREE) {
                note_conditions(&best, &learner.known);
            }
            DecisionTree better =
                learn(&learner, rows, 0, (int)smaller(best.cost, effort.most_cost + 1));
            best = better.cost < best.cost ? better : best;
        }
        *tree = best.cost < NO_TREE ? arena_copy(goal->arena, &best, sizeof best) : NULL;
    }
    arena_free(&learner.scratch);
    return !task_failed(task);
}
