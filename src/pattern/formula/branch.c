// Ranks the conditions that a region might branch on. Some come from a survey of all predicates,
// for saying much about which piece a row takes, or for having a pure side. Others are simple
// cases, such as `turn` or `k % 3`, which may say nothing by themselves and yet make each side
// easy.
#include "pattern/formula/branch.h"

#include <math.h>

#include "base/numbers.h"

enum {
    COUNTED_ROWS = 120, // of each kind, in a survey
    MOST_LISTED = 6,    // of a survey
    CONTRASTED_PIECES = 3,
    SIDE_PREDICATES = 2 * PREDICATE_BLOCK, // surveyed on each side of a simple case
    FEW_VALUES = 3,
    CASE_TERMS = 400,  // the first terms, from which the cases are taken
    BITS_A_SYMBOL = 2, // a leaf that explains less is likely a coincidence
};

typedef struct {
    int predicate;
    float score;
    int counts[2]; // of the counted rows of each kind on which it holds
} Entry;

typedef struct {
    Entry items[MOST_LISTED + 1]; // the best first
    int count;
    int most;
} Shortlist;

typedef struct {
    const Goal *goal;
    Rows rows;
    Rows kinds[2]; // the rows to tell apart; the others may go either way
    Rows counted[2];
    Shortlist telling;
    Shortlist pure[2]; // constant on one kind
} Survey;

static float least_score(const Shortlist *list) {
    return list->count == list->most ? list->items[list->count - 1].score : 1e-6F;
}

static void shortlist(const Survey *survey, Shortlist *list, Entry entry) {
    // Two predicates with the same counts are nearly always one condition, so only the better
    // stays.
    for (int i = 0; i < list->count; i++) {
        if (list->items[i].counts[0] == entry.counts[0] &&
            list->items[i].counts[1] == entry.counts[1] && list->items[i].score >= entry.score) {
            return;
        }
    }
    Condition condition = predicate_condition(survey->goal->predicates, entry.predicate);
    if (term_is_defined(condition.left, survey->rows) &&
        term_is_defined(condition.right, survey->rows)) {
        int place = list->count;
        for (; place > 0 && list->items[place - 1].score < entry.score; place--) {
            list->items[place] = list->items[place - 1];
        }
        list->items[place] = entry;
        list->count += list->count < list->most;
    }
}

// Lists the predicates that are constant on one kind of row, by how many of the other they set
// apart.
static void survey_pure(Survey *survey, int block, int kind, uint8_t counts[2][PREDICATE_BLOCK]) {
    const Predicates *predicates = survey->goal->predicates;
    Truths constant = predicates_constant(predicates, block, survey->kinds[kind]);
    task_spend(survey->goal->scratch->task, 4 + survey->kinds[kind].count / 8);
    for (int word = 0; word < BLOCK_WORDS; word++) {
        for (uint64_t rest = constant.words[word]; rest; rest &= rest - 1) {
            int i = 64 * word + __builtin_ctzll(rest);
            int index = block * PREDICATE_BLOCK + i;
            int apart = counts[kind][i] ? survey->counted[!kind].count - counts[!kind][i]
                                        : counts[!kind][i];
            float score = (float)apart / (float)(predicates->items[index].cost + COST_OVERHEAD);
            if (score > least_score(&survey->pure[kind])) {
                shortlist(survey, &survey->pure[kind],
                          (Entry){index, score, {counts[0][i], counts[1][i]}});
            }
        }
    }
}

WIDE_LOOPS static void survey_block(Survey *survey, int block) {
    const Predicates *predicates = survey->goal->predicates;
    const Predicate *items = predicates->items + (int64_t)block * PREDICATE_BLOCK;
    uint8_t counts[2][PREDICATE_BLOCK];
    for (int kind = 0; kind < 2; kind++) {
        predicates_count(predicates, block, survey->counted[kind], counts[kind]);
    }
    // Pearson's chi-squared, but for a factor that they share.
    float scores[PREDICATE_BLOCK];
    float totals[2] = {(float)survey->counted[0].count, (float)survey->counted[1].count};
    for (int i = 0; i < PREDICATE_BLOCK; i++) {
        float lean = (float)counts[0][i] * totals[1] - (float)counts[1][i] * totals[0];
        float inside = (float)(counts[0][i] + counts[1][i]);
        scores[i] = lean * lean / (inside * (totals[0] + totals[1] - inside) + 1);
    }
    float least = least_score(&survey->telling);
    for (int i = 0; i < PREDICATE_BLOCK; i++) {
        float weight = (float)(items[i].cost + COST_OVERHEAD);
        if (scores[i] > least * weight) {
            Entry entry = {
                block * PREDICATE_BLOCK + i, scores[i] / weight, {counts[0][i], counts[1][i]}};
            shortlist(survey, &survey->telling, entry);
            least = least_score(&survey->telling);
        }
    }
    for (int kind = 0; kind < 2 && survey->pure[kind].most > 0; kind++) {
        survey_pure(survey, block, kind, counts);
    }
    task_spend(survey->goal->scratch->task,
               70 + (survey->counted[0].count + survey->counted[1].count) / 2);
}

// Contrasts one piece with the rest. Returns false where there is nothing to tell apart.
static bool survey_piece(const Goal *goal, const Region *region, int piece, int predicates,
                         int listed, Survey *survey) {
    *survey = (Survey){goal, region->rows, .telling.most = listed, .pure[0].most = listed / 2,
                       .pure[1].most = listed / 2};
    if (!region_contrast(goal, region, piece, &survey->kinds[1], &survey->kinds[0]) ||
        survey->kinds[0].count == 0 || survey->kinds[1].count == 0) {
        return false;
    }
    for (int kind = 0; kind < 2; kind++) {
        survey->counted[kind] = rows_first(survey->kinds[kind], COUNTED_ROWS);
    }
    for (int block = 0; block < predicates_blocks(goal->predicates, predicates); block++) {
        survey_block(survey, block);
    }
    return task_charge(goal->scratch->task, 1);
}

// The bits that a split explains, where so many rows of each kind are on one side.
static double gain_of(const Goal *goal, const Rows kinds[2], const int32_t inside[2]) {
    return goal_information(goal, kinds[0].count, kinds[1].count) -
           goal_information(goal, inside[0], inside[1]) -
           goal_information(goal, kinds[0].count - inside[0], kinds[1].count - inside[1]);
}

// The buckets that some rows fall in, or 0 if a term is undefined on one of them.
static uint64_t buckets_seen(const Goal *goal, Rows rows, const Term *left, const Term *right) {
    uint64_t seen = 0;
    task_spend(goal->scratch->task, 1 + rows.count / 12);
    for (int32_t i = 0; i < rows.count; i++) {
        int bucket = bucket_of(left->values[rows.items[i]], right->values[rows.items[i]]);
        if (bucket == NO_BUCKET) {
            return 0;
        }
        seen |= bucket_bit(bucket);
    }
    return seen;
}

// The simplest condition that splits the buckets seen as this one does.
static Condition restate(Condition condition, uint64_t seen) {
    uint64_t yes = seen & condition.buckets;
    uint64_t no = seen & ~condition.buckets;
    return yes && no ? condition_between(condition.left, condition.right, yes, no) : NO_CONDITION;
}

// The best condition on the same terms: any bound, any value, or a set of values that lean one way.
static Condition refine(const Survey *survey, Condition condition, uint64_t seen) {
    int32_t counts[BUCKETS][2] = {{0}};
    for (int kind = 0; kind < 2; kind++) {
        for (int32_t i = 0; i < survey->kinds[kind].count; i++) {
            int32_t row = survey->kinds[kind].items[i];
            counts[bucket_of(condition.left->values[row], condition.right->values[row])][kind]++;
        }
    }
    task_spend(survey->goal->scratch->task, 30 + survey->rows.count / 12);
    enum { VALUE, BOUND, ONLY_FIRST, ONLY_SECOND, LEANING, SETS };
    uint64_t sets[SETS] = {0};
    int32_t inside[SETS][2] = {{0}};
    Branch best = {NO_CONDITION, 0};
    for (uint64_t rest = seen; rest; rest &= rest - 1) {
        int bucket = __builtin_ctzll(rest);
        const int32_t *here = counts[bucket];
        bool belongs[SETS] = {true, true, here[1] == 0, here[0] == 0,
                              (int64_t)here[1] * survey->kinds[0].count >
                                  (int64_t)here[0] * survey->kinds[1].count};
        sets[VALUE] = inside[VALUE][0] = inside[VALUE][1] = 0;
        for (int set = 0; set < SETS; set++) {
            sets[set] |= belongs[set] ? bucket_bit(bucket) : 0;
            inside[set][0] += belongs[set] * here[0];
            inside[set][1] += belongs[set] * here[1];
            condition.buckets = sets[set];
            Condition tried =
                set <= BOUND || !(rest & (rest - 1)) ? restate(condition, seen) : NO_CONDITION;
            double score =
                gain_of(survey->goal, survey->kinds, inside[set]) / (tried.cost + COST_OVERHEAD);
            best = tried.left && score > best.score ? (Branch){tried, score} : best;
        }
    }
    return best.condition;
}

typedef struct {
    const Goal *goal;
    const Region *region;
    BranchEffort effort;
    KeySet splits;     // those that were assessed
    Branches lists[2]; // from the survey, and of cases
    const DecisionTree *tree;
} Ranker;

static void insert(Branches *branches, Branch branch, int most) {
    int place = branches->count;
    for (; place > 0 && branches->items[place - 1].score < branch.score; place--) {
        if (place < most) {
            branches->items[place] = branches->items[place - 1];
        }
    }
    if (place < most) {
        branches->items[place] = branch;
    }
    branches->count += branches->count < most;
}

// About what the best simple predicate would explain of a side. Adds its cost.
static double next_gain(const Goal *goal, const Region *side, int *cost) {
    Survey survey;
    if (side->needed == 0 ||
        !survey_piece(goal, side, side->order[0], SIDE_PREDICATES, 1, &survey) ||
        survey.telling.count == 0) {
        return 0;
    }
    const Entry *best = &survey.telling.items[0];
    *cost += goal->predicates->items[best->predicate].cost;
    return gain_of(goal, survey.counted, best->counts) /
           goal_information(goal, survey.counted[0].count, survey.counted[1].count) *
           goal_information(goal, survey.kinds[0].count, survey.kinds[1].count);
}

// Whether no condition that costs as little has split the rows in this way.
static bool is_new_split(Ranker *ranker, const Region sides[2], int cost) {
    const Rows *rows = &sides[sides[1].rows.items[0] == ranker->region->rows.items[0]].rows;
    uint64_t key[2] = {hash_bytes(rows->items, rows->count * sizeof *rows->items), 0};
    for (; key[1] < (uint64_t)cost; key[1]++) {
        if (key_set_find(&ranker->splits, key, sizeof key) >= 0) {
            return false;
        }
    }
    bool added = false;
    return key_set_add(&ranker->splits, key, sizeof key, &added) >= 0 && added;
}

// Scores a condition, counting as explained each side that one leaf fits. A guard that makes the
// other side a leaf thereby gets that leaf's gain too.
static void assess(Ranker *ranker, Condition condition, bool is_case) {
    const Goal *goal = ranker->goal;
    int bound = ranker->tree ? ranker->tree->cost : ranker->effort.bound;
    ArenaMark mark = arena_mark(goal->scratch);
    Region sides[2];
    if (condition.cost + 1 < bound && region_split(goal, ranker->region, &condition, sides) &&
        is_new_split(ranker, sides, condition.cost)) {
        double gain = ranker->region->bits - sides[0].bits - sides[1].bits;
        double score = gain / (condition.cost + COST_OVERHEAD);
        int cost = condition.cost;
        const DecisionTree *leaves[2];
        for (int truth = 0; truth < 2; truth++) {
            leaves[truth] =
                region_explain(goal, &sides[truth], ranker->effort.glance, bound - condition.cost);
            if (leaves[truth] && sides[truth].bits >= BITS_A_SYMBOL * leaves[truth]->cost) {
                gain += sides[truth].bits;
                cost += leaves[truth]->cost;
            } else if (is_case && sides[truth].bits > 0) {
                gain += next_gain(goal, &sides[truth], &cost);
            }
        }
        const DecisionTree *tree = tree_branch(goal, condition, leaves[1], leaves[0]);
        ranker->tree = tree && tree->cost < bound ? tree : ranker->tree;
        insert(&ranker->lists[is_case],
               (Branch){condition, fmax(score, gain / (cost + COST_OVERHEAD))}, MOST_BRANCHES);
    }
    arena_release(goal->scratch, mark);
}

static void assess_survey(Ranker *ranker, const Survey *survey) {
    const Shortlist *lists[] = {&survey->telling, &survey->pure[0], &survey->pure[1]};
    for (int list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < lists[list]->count; i++) {
            Condition condition =
                predicate_condition(ranker->goal->predicates, lists[list]->items[i].predicate);
            uint64_t seen =
                buckets_seen(ranker->goal, survey->rows, condition.left, condition.right);
            assess(ranker, restate(condition, seen), false);
            assess(ranker, refine(survey, condition, seen), false);
        }
    }
}

typedef enum { CASES_VALUES, CASES_EDGES, CASES_ORDERS, CASE_KINDS } CaseKind;

// The cases of one term: each value if it has few, the least values of a word, or how a variable
// compares with those before it. Returns how many there were.
static int assess_cases_of(Ranker *ranker, const Term *term, CaseKind kind, int most) {
    const Bank *bank = ranker->goal->bank;
    Rows rows = ranker->region->rows;
    int count = 0;
    if (kind == CASES_ORDERS) {
        for (const Term *other = &bank->terms[bank->constant_count];
             term->rank == 1 && other < term && count < most; other++) {
            uint64_t seen = buckets_seen(ranker->goal, rows, other, term);
            assess(ranker, restate((Condition){other, term, bucket_bit(ZERO_BUCKET), 0}, seen),
                   true);
            assess(ranker, restate((Condition){other, term, buckets_to(ZERO_BUCKET), 0}, seen),
                   true);
            count += 2;
        }
        return count;
    }
    if (kind == CASES_VALUES ? term->rank > 1 && (int64_t)term->high - term->low >= FEW_VALUES
                             : term->kind != TERM_WORD) {
        return 0;
    }
    uint64_t seen = buckets_seen(ranker->goal, rows, term, bank->terms);
    int values = __builtin_popcountll(seen);
    int edges = kind == CASES_EDGES    ? (values > FEW_VALUES ? 2 : 0)
                : values <= FEW_VALUES ? values - (values < 3)
                                       : 0;
    for (uint64_t rest = seen; count < edges; count++, rest &= rest - 1) {
        int bucket = __builtin_ctzll(rest);
        uint64_t buckets = kind == CASES_VALUES ? bucket_bit(bucket) : buckets_to(bucket);
        assess(ranker, restate((Condition){term, bank->terms, buckets, 0}, seen), true);
    }
    return count;
}

static void assess_cases(Ranker *ranker) {
    const Bank *bank = ranker->goal->bank;
    int end = (int)smaller(bank->count, bank->constant_count + CASE_TERMS);
    for (CaseKind kind = 0; kind < CASE_KINDS; kind++) {
        int room = ranker->effort.cases / (kind == CASES_VALUES ? 2 : 4);
        for (int i = bank->constant_count; i < end && room > 0; i++) {
            room -= assess_cases_of(ranker, &bank->terms[i], kind, room);
        }
    }
    for (int i = 0; i < ranker->effort.known_count; i++) {
        Condition known = ranker->effort.known[i];
        uint64_t seen = buckets_seen(ranker->goal, ranker->region->rows, known.left, known.right);
        assess(ranker, restate(known, seen), true);
    }
}

Branches region_branches(const Goal *goal, const Region *region, BranchEffort effort) {
    Ranker ranker = {goal, region, effort, .splits = {.task = goal->scratch->task}};
    bool two_kinds = region->needed == 2 && region->uncovered == 0;
    for (int i = 0; i < smaller(region->needed, two_kinds ? 1 : CONTRASTED_PIECES); i++) {
        ArenaMark mark = arena_mark(goal->scratch);
        Survey survey;
        if (survey_piece(goal, region, region->order[i], effort.predicates,
                         two_kinds ? MOST_LISTED : MOST_LISTED - 2, &survey)) {
            assess_survey(&ranker, &survey);
        }
        arena_release(goal->scratch, mark);
    }
    assess_cases(&ranker);
    key_set_free(&ranker.splits);
    // Those of the survey tend to be alike, so both kinds get their places.
    Branches chosen = {.tree = ranker.tree};
    for (int list = 0; list < 2; list++) {
        for (int i = 0; i < smaller(ranker.lists[list].count, MOST_BRANCHES / 2 + 1 - 2 * list);
             i++) {
            insert(&chosen, ranker.lists[list].items[i], MOST_BRANCHES);
        }
    }
    return chosen;
}
