// Limited-discrepancy search with branch and bound. The first pass takes the most promising branch
// everywhere, and each later one may depart from it once more along any path. What is known of a
// set of rows is remembered, since many paths lead to it.
#include "pattern/formula/decision_tree.h"

#include "base/numbers.h"

enum {
    DEEPEST_BRANCH = 200,
    MOST_PASSES = 8,
    IDLE_PASSES = 2,   // so many that improve nothing end the search for a cheaper tree
    SHORTEST_FORK = 7, // no tree with two conditions costs less
    SHORT_TREE = 12,   // one that costs no more is not worth another pass
    ROOT_CASES = 48,
    GLANCED_TERMS = 48,
    SKETCH_BITS = 2, // that each symbol of a sketch must explain
};

// What is known of one set of rows.
typedef struct {
    Cover cover;
    const DecisionTree *best;
    const DecisionTree *leaf; // with at most one condition
    Branches branches;
    int ranked_with; // how many conditions were known when the branches were ranked; -1 before
    int bound;       // of the last search
    int departures;  // that it was allowed
} Memo;

typedef struct {
    const Goal *goal;
    Task *task;
    TreeEffort effort;
    int64_t last_step;
    int bound; // on the whole tree
    KeySet keys;
    VECTOR(Memo *) memos;
    Condition known[MOST_KNOWN]; // from a tree that was found; they may serve better higher up
    int known_count;
} Learner;

// Where a node is in the search.
typedef struct {
    const Cover *cover; // of its parent
    int depth;
    int departed;
    int departures; // that are left
} Path;

// The more rows, and the nearer to the most promising path, the wider the search for a leaf.
static Reach leaf_reach(const Learner *learner, Rows rows, Path path) {
    int shift =
        path.depth == 0 ? 0 : (int)smaller(12, 2 + 2 * path.departed + (rows.count < 48 ? 2 : 0));
    int64_t pairs = learner->effort.pairs >> shift;
    return (Reach){INT32_MAX, (int)(GLANCED_TERMS * 4 + pairs / 256), pairs,
                   learner->effort.atoms >> shift};
}

static Memo *recall(Learner *learner, Rows rows, Path path) {
    const Goal *goal = learner->goal;
    uint64_t key = hash_bytes(rows.items, rows.count * sizeof *rows.items);
    int64_t number = key_set_find(&learner->keys, &key, sizeof key);
    if (number >= 0 && number < learner->memos.count) {
        return learner->memos.items[number];
    }
    Memo *memo = arena_allocate(&goal->bank->workshop.arena, 1, sizeof *memo);
    if (!memo || !VECTOR_PUSH(learner->task, &learner->memos, memo) ||
        key_set_add(&learner->keys, &key, sizeof key, NULL) < 0) {
        return NULL;
    }
    Reach reach = leaf_reach(learner, rows, path);
    *memo = (Memo){goal_cover(goal, rows, path.cover, reach), .ranked_with = -1, .departures = -1};
    ArenaMark mark = arena_mark(goal->scratch);
    Region region;
    if (region_open(goal, rows, &memo->cover, &region)) {
        memo->best = memo->leaf = region_explain(goal, &region, reach, learner->bound);
    }
    arena_release(goal->scratch, mark);
    return task_failed(learner->task) ? NULL : memo;
}

static void improve(Memo *memo, const DecisionTree *tree) {
    memo->best = tree && (!memo->best || tree->cost < memo->best->cost) ? tree : memo->best;
}

static int bound_below(const Memo *memo, int bound) {
    return memo->best ? (int)smaller(bound, memo->best->cost) : bound;
}

static void rank_branches(Learner *learner, Memo *memo, const Region *region, Path path) {
    // A few bits are explained by one of the first predicates, if only by chance.
    int predicates = region->bits < 20 ? 4 * PREDICATE_BLOCK : INT32_MAX;
    bool top = path.depth == 0;
    BranchEffort effort = {
        predicates,
        ROOT_CASES >> smaller(path.depth, 2),
        {(int)smaller(predicates, learner->goal->predicates->count / (top ? 1 : 4)),
         GLANCED_TERMS * (top ? 8 : 1), top ? learner->effort.pairs / 1024 : 0,
         top ? learner->effort.atoms / 64 : 0},
        bound_below(memo, learner->bound),
        learner->known,
        learner->known_count};
    memo->branches = region_branches(learner->goal, region, effort);
    memo->ranked_with = learner->known_count;
    improve(memo, memo->branches.tree);
}

static const DecisionTree *learn(Learner *learner, Rows rows, Path path, int bound);

// The side with less to explain goes first, and leaves a tighter bound for the other.
static const DecisionTree *learn_sides(Learner *learner, const Region *region, Condition condition,
                                       Path path, int bound) {
    ArenaMark mark = arena_mark(learner->goal->scratch);
    Region sides[2];
    const DecisionTree *trees[2] = {NULL, NULL};
    int room = bound - condition.cost;
    if (room > 1 && region_split(learner->goal, region, &condition, sides)) {
        int first = sides[1].bits < sides[0].bits;
        trees[first] = learn(learner, sides[first].rows, path, room - 1);
        if (trees[first]) {
            trees[!first] = learn(learner, sides[!first].rows, path, room - trees[first]->cost);
        }
    }
    arena_release(learner->goal->scratch, mark);
    return tree_branch(learner->goal, condition, trees[1], trees[0]);
}

static void try_branches(Learner *learner, Memo *memo, const Region *region, Path path, int bound) {
    if (memo->ranked_with < learner->known_count) {
        rank_branches(learner, memo, region, path);
    }
    for (int i = 0; i < memo->branches.count; i++) {
        int departure = (i + 1) / 2;
        if (i > 0 &&
            (departure > path.departures || task_steps(learner->task) > learner->last_step)) {
            break;
        }
        Path next = {&memo->cover, path.depth + 1, path.departed + departure,
                     path.departures - departure};
        improve(memo, learn_sides(learner, region, memo->branches.items[i].condition, next,
                                  bound_below(memo, bound)));
    }
}

// A tree that costs less than `bound`, or NULL.
static const DecisionTree *learn(Learner *learner, Rows rows, Path path, int bound) {
    Memo *memo = recall(learner, rows, path);
    if (!memo) {
        return NULL;
    }
    bool searched = memo->bound >= bound && memo->departures >= path.departures &&
                    memo->ranked_with == learner->known_count;
    if (!searched && bound_below(memo, bound) > SHORTEST_FORK && path.depth < DEEPEST_BRANCH) {
        ArenaMark mark = arena_mark(learner->goal->scratch);
        Region region;
        if (region_open(learner->goal, rows, &memo->cover, &region)) {
            try_branches(learner, memo, &region, path, bound);
        }
        arena_release(learner->goal->scratch, mark);
        memo->bound = bound;
        memo->departures = path.departures;
    }
    return memo->best && memo->best->cost < bound ? memo->best : NULL;
}

// Follows the most promising branches to a depth, for as long as they pay for themselves.
static const DecisionTree *sketch(Learner *learner, Rows rows, Path path, int depth) {
    const Goal *goal = learner->goal;
    Memo *memo = recall(learner, rows, path);
    ArenaMark mark = arena_mark(goal->scratch);
    Region region;
    if (!memo || !region_open(goal, rows, &memo->cover, &region) || region.needed == 0) {
        return NULL;
    }
    const DecisionTree *tree = tree_leaf(goal, memo->cover.pieces[region.order[0]], rows.count);
    const Branch *branch = memo->branches.items;
    Region sides[2];
    if (depth > 0 && memo->leaf && region.bits >= SKETCH_BITS * memo->leaf->cost) {
        tree = memo->leaf;
    } else if (depth > 0 && memo->branches.count > 0 && branch->score >= SKETCH_BITS &&
               region_split(goal, &region, &branch->condition, sides)) {
        Path next = {&memo->cover, path.depth + 1, .departed = MOST_PASSES};
        const DecisionTree *yes = sketch(learner, sides[1].rows, next, depth - 1);
        const DecisionTree *no = sketch(learner, sides[0].rows, next, depth - 1);
        // The deepest sketch keeps a condition even if it changes no answer, since its terms are
        // worth promoting.
        bool idle = yes && no && tree_same_leaves(yes, no) && path.depth + depth < SKETCHES;
        tree = idle ? tree : tree_branch(goal, branch->condition, yes, no);
    }
    arena_release(goal->scratch, mark);
    return tree;
}

static void note_conditions(Learner *learner, const DecisionTree *tree) {
    if (!tree->term) {
        note_conditions(learner, tree->yes);
        note_conditions(learner, tree->no);
        if (learner->known_count < MOST_KNOWN) {
            learner->known[learner->known_count++] = tree->condition;
        }
    }
}

bool tree_learn(const Goal *goal, Rows rows, TreeEffort effort, Learnt *learnt) {
    Task *task = goal->scratch->task;
    Learner learner = {goal,
                       task,
                       effort,
                       task_steps(task) + effort.steps,
                       effort.most_cost + 1,
                       .keys = {.task = task}};
    const Cover none = {.count = 0};
    *learnt = (Learnt){0};
    for (int pass = 0, idle = 0; pass < MOST_PASSES && idle < IDLE_PASSES; pass++) {
        const DecisionTree *tree =
            learn(&learner, rows, (Path){&none, .departures = pass}, learner.bound);
        idle = tree || !learnt->tree ? 0 : idle + 1;
        if (tree) {
            learnt->tree = tree;
            learner.bound = tree->cost;
            note_conditions(&learner, tree);
        }
        if ((tree && tree->cost <= SHORT_TREE) || task_steps(task) > learner.last_step ||
            task_failed(task)) {
            break;
        }
    }
    for (int i = 0; i < SKETCHES && !learnt->tree; i++) {
        learnt->sketches[i] = sketch(&learner, rows, (Path){&none, .depth = 0},
                                     i + 1 < SKETCHES ? i + 1 : 2 * SKETCHES);
    }
    key_set_free(&learner.keys);
    VECTOR_FREE(&learner.memos);
    return !task_failed(task);
}

// The condition under which a tree gives `leaf`, where that hangs off a chain of branches from the
// root. `*rest` is the tree for the other rows.
static const Node *leaf_condition(Workshop *workshop, const DecisionTree *tree,
                                  const DecisionTree *leaf, const DecisionTree **rest) {
    bool on_yes = !tree->term && tree_same_leaves(tree->yes, leaf);
    if (tree->term || (!on_yes && !tree_same_leaves(tree->no, leaf))) {
        *rest = tree;
        return expression_name(&workshop->arena, "False");
    }
    Condition condition = on_yes ? tree->condition : condition_negated(tree->condition);
    return expression_choice(&workshop->arena, condition_expression(workshop, condition), NULL,
                             expression_name(&workshop->arena, "True"),
                             leaf_condition(workshop, on_yes ? tree->no : tree->yes, leaf, rest));
}

const Node *tree_expression(Workshop *workshop, const DecisionTree *tree) {
    if (tree->term) {
        return term_expression(workshop, tree->term);
    }
    Arena *arena = &workshop->arena;
    const DecisionTree *leaf = tree->yes->term ? tree->yes : tree->no;
    if (leaf->term && leaf->term->sort != WORD_TRUTH) {
        const DecisionTree *rest = NULL;
        const Node *condition = leaf_condition(workshop, tree, leaf, &rest);
        return expression_choice(arena, condition, NULL, tree_expression(workshop, leaf),
                                 tree_expression(workshop, rest));
    }
    return expression_choice(arena, condition_expression(workshop, tree->condition),
                             condition_expression(workshop, condition_negated(tree->condition)),
                             tree_expression(workshop, tree->yes),
                             tree_expression(workshop, tree->no));
}

int32_t tree_value(const DecisionTree *tree, int32_t row) {
    while (!tree->term) {
        tree = condition_holds(&tree->condition, row) ? tree->yes : tree->no;
    }
    return tree->term->values[row];
}

bool tree_is_contrived(const Constants *constants, const DecisionTree *tree) {
    return !tree->term &&
           (condition_is_contrived(constants, &tree->condition) ||
            tree_is_contrived(constants, tree->yes) || tree_is_contrived(constants, tree->no));
}
