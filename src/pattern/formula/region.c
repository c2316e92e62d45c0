// Regions of rows, and the trees that explain one at a stroke.
#include "pattern/formula/branch.h"

enum { UNCOVERED_BITS = 3 }; // what a target that no piece gives is taken to hold

const DecisionTree *tree_leaf(const Goal *goal, const Term *term, int32_t row_count) {
    if (!term) {
        return NULL;
    }
    DecisionTree leaf = {term->cost, row_count, .term = term};
    return arena_copy(&goal->bank->workshop.arena, &leaf, sizeof leaf);
}

bool tree_same_leaves(const DecisionTree *first, const DecisionTree *second) {
    const Term *one = first->term;
    const Term *other = second->term;
    return one && other &&
           (one == other || (one->kind == TERM_CONSTANT && other->kind == TERM_CONSTANT &&
                             one->number == other->number));
}

// What is saved where a leaf comes again just below, since `and` or `or` then joins the conditions.
static int saving(const DecisionTree *leaf, const DecisionTree *other) {
    bool again =
        !other->term && (tree_same_leaves(leaf, other->yes) || tree_same_leaves(leaf, other->no));
    return again ? leaf->cost : 0;
}

const DecisionTree *tree_branch(const Goal *goal, Condition condition, const DecisionTree *yes,
                                const DecisionTree *no) {
    if (!yes || !no || condition.cost == NO_COST) {
        return NULL;
    }
    bool is_bare = goal->truths[0] && yes->term && no->term;
    DecisionTree tree = {condition.cost + !is_bare + yes->cost + no->cost - saving(yes, no) -
                             saving(no, yes),
                         yes->row_count + no->row_count,
                         NULL,
                         condition,
                         yes,
                         no};
    return arena_copy(&goal->bank->workshop.arena, &tree, sizeof tree);
}

// Picks pieces greedily, and counts the bits that say which one each row takes.
static void measure(const Goal *goal, Region *region) {
    int32_t counts[1 << MOST_PIECES];
    uint8_t kinds[1 << MOST_PIECES];
    int kind_count = 0;
    counts[0] = 0;
    for (int kind = 1; kind < 1 << region->cover->count; kind++) {
        counts[kind] = 0;
    }
    for (int32_t i = 0; i < region->rows.count; i++) {
        uint8_t kind = region->fits[region->rows.items[i]];
        if (counts[kind]++ == 0) {
            kinds[kind_count++] = kind;
        }
    }
    region->needed = 0;
    region->uncovered = counts[0];
    region->bits =
        goal->n_log_n[region->rows.count] - goal->n_log_n[counts[0]] + UNCOVERED_BITS * counts[0];
    for (int used = 0, left = region->rows.count - counts[0]; left > 0;) {
        int32_t hits[MOST_PIECES] = {0};
        for (int i = 0; i < kind_count; i++) {
            for (unsigned rest = kinds[i] & used ? 0 : kinds[i]; rest; rest &= rest - 1) {
                hits[__builtin_ctz(rest)] += counts[kinds[i]];
            }
        }
        int best = 0;
        for (int piece = 1; piece < MOST_PIECES; piece++) {
            best = hits[piece] > hits[best] ? piece : best;
        }
        region->order[region->needed++] = best;
        region->bits -= goal->n_log_n[hits[best]];
        used |= 1 << best;
        left -= hits[best];
    }
    task_spend(goal->scratch->task, 2 + region->rows.count / 16 + kind_count * region->needed / 4);
}

bool region_open(const Goal *goal, Rows rows, const Cover *cover, Region *region) {
    uint8_t *fits = arena_allocate(goal->scratch, goal->bank->workshop.row_count, 1);
    if (!fits) {
        return false;
    }
    for (int piece = 0; piece < cover->count; piece++) {
        for (int32_t i = 0; i < rows.count; i++) {
            int32_t row = rows.items[i];
            fits[row] |=
                (uint8_t)((cover->pieces[piece]->values[row] == goal->targets[row]) << piece);
        }
    }
    *region = (Region){rows, cover, .fits = fits};
    measure(goal, region);
    return task_charge(goal->scratch->task, cover->count * rows.count / 20);
}

bool region_split(const Goal *goal, const Region *region, const Condition *condition,
                  Region sides[2]) {
    Rows yes = goal_rows(goal, region->rows.count);
    Rows no = goal_rows(goal, region->rows.count);
    if (!yes.items || !no.items) {
        return false;
    }
    for (int32_t i = 0; i < region->rows.count; i++) {
        int32_t row = region->rows.items[i];
        bool holds = condition_holds(condition, row);
        yes.items[yes.count] = no.items[no.count] = row;
        yes.count += holds;
        no.count += !holds;
    }
    for (int truth = 0; truth < 2; truth++) {
        sides[truth] = (Region){truth ? yes : no, region->cover, .fits = region->fits};
        measure(goal, &sides[truth]);
    }
    return task_charge(goal->scratch->task, region->rows.count / 10);
}

bool region_contrast(const Goal *goal, const Region *region, int piece, Rows *yes, Rows *no) {
    *yes = goal_rows(goal, region->rows.count);
    *no = goal_rows(goal, region->rows.count);
    if (!yes->items || !no->items) {
        return false;
    }
    int needed = 0;
    for (int i = 0; i < region->needed; i++) {
        needed |= 1 << region->order[i];
    }
    for (int32_t i = 0; i < region->rows.count; i++) {
        int32_t row = region->rows.items[i];
        yes->items[yes->count] = no->items[no->count] = row;
        yes->count += (region->fits[row] & needed) == 1 << piece;
        no->count += !(region->fits[row] >> piece & 1);
    }
    task_spend(goal->scratch->task, region->rows.count / 16);
    return true;
}

// The greater or the lesser of two pieces, if that is always the one to take.
static const Term *find_extreme(const Goal *goal, Rows rows, const Term *first,
                                const Term *second) {
    bool can_be[2] = {true, true};
    for (int32_t i = 0; i < rows.count && (can_be[0] || can_be[1]); i++) {
        int32_t row = rows.items[i];
        int32_t other = (first->values[row] == goal->targets[row] ? second : first)->values[row];
        can_be[0] &= other != UNDEFINED && other >= goal->targets[row];
        can_be[1] &= other != UNDEFINED && other <= goal->targets[row];
    }
    return can_be[0] || can_be[1] ? term_combine(&goal->bank->workshop,
                                                 can_be[0] ? TERM_MIN : TERM_MAX, first, second, 2)
                                  : NULL;
}

static const DecisionTree *choose_between(const Goal *goal, const Region *region, Reach reach,
                                          int bound) {
    const Term *first = region->cover->pieces[region->order[0]];
    const Term *second = region->cover->pieces[region->order[1]];
    int room = bound - first->cost - second->cost - !goal->truths[0];
    const Term *extreme = room > 1 ? find_extreme(goal, region->rows, first, second) : NULL;
    if (extreme) {
        return tree_leaf(goal, extreme, region->rows.count);
    }
    ArenaMark mark = arena_mark(goal->scratch);
    Rows yes;
    Rows no;
    const DecisionTree *tree = NULL;
    if (room > 2 && region_contrast(goal, region, region->order[0], &yes, &no) && yes.count > 0) {
        Condition condition = goal_separate(goal, yes, no, reach, room);
        // The search saw no row that both pieces fit, so the condition may be undefined on those.
        if (condition.left && term_is_defined(condition.left, region->rows) &&
            term_is_defined(condition.right, region->rows)) {
            tree =
                tree_branch(goal, condition, tree_leaf(goal, first, region->rows.count - no.count),
                            tree_leaf(goal, second, no.count));
        }
    }
    arena_release(goal->scratch, mark);
    return tree;
}

const DecisionTree *region_explain(const Goal *goal, const Region *region, Reach reach, int bound) {
    const Term *term = NULL;
    if (region->uncovered == 0 && region->needed == 1) {
        term = region->cover->pieces[region->order[0]];
        term = term->cost < bound ? term : NULL;
    }
    if (!goal->truths[0] && (!term || term->cost > 1)) {
        const Term *match = goal_match(goal, region->rows, reach, term ? term->cost : bound);
        term = match ? match : term;
    }
    const DecisionTree *choice =
        region->uncovered == 0 && region->needed == 2
            ? choose_between(goal, region, reach, term ? term->cost : bound)
            : NULL;
    return choice ? choice : tree_leaf(goal, term, region->rows.count);
}
