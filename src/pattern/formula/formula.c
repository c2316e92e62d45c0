// From examples to a decision tree, and from that to an expression. Where the tree is long or none
// is found, the parts of the best attempt are promoted, and it starts again with a new bank.
#include <math.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "pattern/formula/cases.h"
#include "pattern/formula/promotion.h"
#include "pattern/near.h"

enum {
    USUAL_ROWS = 700,   // with more examples than this, the bank and the predicates shrink
    SHORT_FORMULA = 20, // one that costs no more is not worth another round
    FIRST_PROMOTED = 6,
    PROMOTED_FOR_LISTS = 3,
    LONGEST_NEAR_RULE = 32,
    NEAR_GAIN = 3, // a near rule makes this many times fewer errors than a constant
};

typedef struct {
    Grammar grammar;
    int predicates;
    TreeEffort tree; // of each round
    int rounds;
} FormulaEffort;

static const FormulaEffort efforts[] = {
    [TIER_SHORT] = {{OPERATORS_USUAL, 3, 400}, 3000, {12, 100000, 32, SHORT_TREE_STEPS}, 1},
    [TIER_QUICK] = {{OPERATORS_USUAL, 3, 1000}, 10000, {32, 600000, 400, QUICK_TREE_STEPS}, 2},
    [TIER_WIDE] = {{OPERATORS_EXOTIC, 5, 6000}, 70000, {64, 4000000, 2500, WIDE_TREE_STEPS}, 3},
    [TIER_DEEP] = {{OPERATORS_EXOTIC, 6, 18000}, 200000, {90, 24000000, 10000, DEEP_TREE_STEPS}, 4},
    [TIER_LONG] = {{OPERATORS_USUAL, 3, 600}, 10000, {900, 40000, 0, 0}, 1},
};

typedef enum { ASPECT_NUMBER, ASPECT_LOSSES, ASPECT_DRAWS } Aspect;

typedef struct {
    const Study *study;
    Task *task;
    FormulaEffort effort;
    Workshop lasting; // for what outlives a round
    Arena scratch;
    Promoted promoted;
    bool is_built; // the bank and the predicates are those of the promoted terms
    Bank bank;
    Predicates predicates;
    Goal goal;
    Rows rows;
} Seeker;

static void discard_bank(Seeker *seeker) {
    predicates_free(&seeker->predicates);
    bank_free(&seeker->bank);
    seeker->predicates = (Predicates){0};
    seeker->bank = (Bank){0};
    seeker->is_built = false;
}

static const Term *truth_term(Workshop *workshop, bool truth) {
    const Term *number = term_number(workshop, truth);
    Term term = {TERM_SPELT, .sort = WORD_TRUTH,
                 .expression = expression_name(&workshop->arena, truth ? "True" : "False")};
    return number ? term_finish(workshop, term, number->values) : NULL;
}

// Sets the targets and the rows, which are shuffled but for the newest. Those are the hardest.
static bool aim_at(Seeker *seeker, Aspect aspect) {
    int32_t count = seeker->lasting.row_count;
    int32_t *targets = term_start(&seeker->lasting);
    Rows rows = {term_start(&seeker->lasting), 0};
    Random random = {count};
    for (int32_t row = 0; targets && rows.items && row < count; row++) {
        int64_t result = seeker->study->examples->results.items[row];
        Outcome wanted = aspect == ASPECT_DRAWS ? OUTCOME_DRAW : OUTCOME_LOSS;
        targets[row] = aspect == ASPECT_NUMBER ? term_value(result) : result == wanted;
        if (targets[row] != UNDEFINED && (aspect != ASPECT_DRAWS || result != OUTCOME_LOSS)) {
            int64_t place =
                random_between(&random, 0, count - row <= 8 ? smaller(rows.count, 24) : rows.count);
            rows.items[rows.count] = row;
            rows.items[rows.count++] = rows.items[place];
            rows.items[place] = row;
        }
    }
    seeker->rows = rows;
    seeker->goal.targets = targets;
    for (int truth = 0; truth < 2; truth++) {
        seeker->goal.truths[truth] =
            aspect == ASPECT_NUMBER ? NULL : truth_term(&seeker->lasting, truth);
    }
    return !task_failed(seeker->task);
}

// Lets the grammar of lists build on the first of the promoted terms too.
static bool promote_lists(Seeker *seeker) {
    Vocabulary *vocabulary = seeker->study->vocabulary;
    bool done = true;
    vocabulary_demote(vocabulary);
    for (int i = 0; done && i < smaller(seeker->promoted.count, PROMOTED_FOR_LISTS); i++) {
        const Term *term = seeker->promoted.items[i];
        done = vocabulary_promote(vocabulary, term_expression(&seeker->lasting, term), term->cost);
    }
    return done && vocabulary_evaluate(vocabulary, seeker->study->examples,
                                       seeker->effort.grammar.most_word_cost);
}

static bool learn_round(Seeker *seeker, int most_cost, Learnt *learnt) {
    if (!seeker->is_built) {
        discard_bank(seeker);
        seeker->is_built = true;
        if (!bank_build(&seeker->bank, seeker->study->vocabulary, seeker->lasting.row_count,
                        seeker->effort.grammar, &seeker->promoted) ||
            !predicates_build(&seeker->predicates, &seeker->bank, seeker->effort.predicates)) {
            return false;
        }
    }
    TreeEffort effort = seeker->effort.tree;
    effort.most_cost = most_cost;
    return tree_learn(&seeker->goal, seeker->rows, effort, learnt);
}

static Guess state_tree(Seeker *seeker, const DecisionTree *tree) {
    const Node *formula = tree_expression(&seeker->bank.workshop, tree);
    return (Guess){.formula = expression_copy(seeker->study->arena, formula),
                   .size = tree->cost,
                   .contrived = tree_is_contrived(seeker->study->vocabulary->constants, tree),
                   .method = "a search for the shortest formula"};
}

// Leaves the cheapest formula for one aspect of the results, if it finds any.
static bool explain(Seeker *seeker, Aspect aspect, Guess *guess) {
    int most_cost = seeker->effort.tree.most_cost;
    *guess = (Guess){0};
    bool going = aim_at(seeker, aspect) && seeker->rows.count > 0;
    for (int round = 1; going; round++) {
        Learnt learnt;
        if (!learn_round(seeker, most_cost, &learnt)) {
            return false;
        }
        if (learnt.tree) {
            *guess = state_tree(seeker, learnt.tree);
            most_cost = learnt.tree->cost - 1;
        }
        const DecisionTree *attempt = learnt.tree      ? learnt.tree
                                      : guess->formula ? NULL
                                                       : learnt.sketches[SKETCHES - 1];
        going = attempt && round < seeker->effort.rounds && most_cost >= SHORT_FORMULA;
        if (going && !promote_parts(&seeker->bank, attempt, FIRST_PROMOTED + round - 1,
                                    &seeker->lasting, &seeker->promoted, &going)) {
            return false;
        }
        seeker->is_built = !going;
        // Only the last round also builds new lists, which the earlier ones could not reach.
        if (going && round > 1 && !layout_is_numeric(seeker->study->examples->layout)) {
            going = promote_lists(seeker);
        }
    }
    return !task_failed(seeker->task);
}

// Whether or not it succeeds, end with seeker_close.
static bool seeker_open(Seeker *seeker, const Study *study) {
    Task *task = study->arena->task;
    int32_t count = (int32_t)dataset_count(study->examples);
    *seeker = (Seeker){study,
                       task,
                       efforts[study->tier],
                       {study->vocabulary, count, {.task = task}},
                       .scratch = {.task = task}};
    FormulaEffort *effort = &seeker->effort;
    if (study->most_size > 0) {
        effort->tree.most_cost = (int)smaller(effort->tree.most_cost, study->most_size);
    }
    if (count > USUAL_ROWS && study->tier != TIER_LONG) {
        effort->grammar.most_terms = effort->grammar.most_terms * USUAL_ROWS / count;
        effort->predicates = effort->predicates * USUAL_ROWS / count;
    }
    double *n_log_n = arena_allocate(&seeker->lasting.arena, count + 1, sizeof *n_log_n);
    for (int32_t n = 1; n_log_n && n <= count; n++) {
        n_log_n[n] = n * log2(n);
    }
    seeker->goal =
        (Goal){&seeker->bank, &seeker->predicates, .n_log_n = n_log_n, .scratch = &seeker->scratch};
    return n_log_n && count > 0 &&
           vocabulary_evaluate(study->vocabulary, study->examples,
                               effort->grammar.most_word_cost) &&
           (effort->rounds == 1 ||
            promote_invariants(study->examples, &seeker->lasting, &seeker->promoted));
}

static bool seeker_close(Seeker *seeker) {
    discard_bank(seeker);
    vocabulary_demote(seeker->study->vocabulary);
    arena_free(&seeker->lasting.arena);
    arena_free(&seeker->scratch);
    return !task_failed(seeker->task);
}

static Aspect first_aspect(const Study *study) {
    return study->examples->layout->measure == MEASURE_OUTCOME ? ASPECT_LOSSES : ASPECT_NUMBER;
}

static bool guess_whole(const Study *study, Guess *guess) {
    Seeker seeker;
    *guess = (Guess){0};
    if (seeker_open(&seeker, study) && explain(&seeker, first_aspect(study), guess) &&
        guess->formula && first_aspect(study) == ASPECT_LOSSES &&
        integers_contain(&study->examples->results, OUTCOME_DRAW)) {
        Guess draws;
        explain(&seeker, ASPECT_DRAWS, &draws);
        guess->draws = draws.formula;
        guess->size += draws.size;
        guess->contrived |= draws.contrived;
        *guess = draws.formula ? *guess : (Guess){0};
    }
    return seeker_close(&seeker);
}

bool guess_formula(const Study *study, Guess *guess) {
    *guess = (Guess){0};
    bool splits = study->tier == TIER_WIDE && study->most_size == 0;
    return (!splits || guess_by_cases(study, guess_whole, guess)) &&
           (guess->formula || guess_whole(study, guess));
}

static int32_t count_errors(const Seeker *seeker, const DecisionTree *tree) {
    int32_t errors = 0;
    for (int32_t i = 0; i < seeker->rows.count; i++) {
        errors +=
            tree_value(tree, seeker->rows.items[i]) != seeker->goal.targets[seeker->rows.items[i]];
    }
    return errors;
}

// The errors of the best constant.
static int32_t baseline_errors(const Seeker *seeker) {
    const int32_t *targets = seeker->goal.targets;
    Rows rows = seeker->rows;
    int32_t least = rows.count;
    // The commonest result almost surely occurs in the first few rows, so only those are tried.
    for (int32_t first = 0; first < smaller(rows.count, 32); first++) {
        int32_t errors = 0;
        for (int32_t i = 0; i < rows.count; i++) {
            errors += targets[rows.items[i]] != targets[rows.items[first]];
        }
        least = (int32_t)smaller(least, errors);
    }
    return least;
}

bool guess_near(const Study *study, Guess *guesses, int most, int *count) {
    Seeker seeker;
    Learnt learnt;
    *count = 0;
    if (seeker_open(&seeker, study) && aim_at(&seeker, first_aspect(study)) &&
        seeker.rows.count > 0 && learn_round(&seeker, LONGEST_NEAR_RULE, &learnt)) {
        int32_t allowed = baseline_errors(&seeker) / NEAR_GAIN;
        const DecisionTree *kept[SKETCHES];
        int kept_count = 0;
        learnt.sketches[SKETCHES - 1] = learnt.tree;
        for (int i = 0; i < SKETCHES; i++) {
            const DecisionTree *tree = learnt.sketches[i];
            if (tree && tree->cost <= LONGEST_NEAR_RULE && count_errors(&seeker, tree) < allowed) {
                allowed = count_errors(&seeker, tree) / 2;
                kept[kept_count++] = tree;
            }
        }
        while (kept_count > 0 && *count < most) {
            guesses[(*count)++] = state_tree(&seeker, kept[--kept_count]);
        }
    }
    return seeker_close(&seeker);
}
