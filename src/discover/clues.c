// Finds the rules that nearly hold, and measures them with the interpreter.
#include "discover/clues.h"

#include "base/numbers.h"
#include "pattern/near.h"
#include "pattern/simplify/simplify.h"
#include "rules/expression.h"

enum {
    MOST_MEASURED_ROWS = 20000,
    // A rule is near if it fails on at most this part of the rows, and on at most this part of
    // those on which the commonest result fails. Where few positions lose, "never" is right most
    // often.
    EXCEPTIONS_IN_ROWS = 4,
    EXCEPTIONS_IN_UNCOMMON = 2,
};

typedef struct {
    int64_t size;
    Value row[MOST_COLUMNS];
} Exception;

typedef struct {
    int64_t rows;
    int64_t failures;
    Exception smallest[MOST_EXCEPTIONS];
    int count;
} Score;

static void note_exception(const Layout *layout, const Value *row, Score *score) {
    Exception exception = {0};
    for (int column = 0; column < layout->width; column++) {
        exception.row[column] = row[column];
        exception.size += value_bulk(layout_variable(layout, column)->type, row[column]);
    }
    int place = score->count;
    score->count += score->count < MOST_EXCEPTIONS;
    for (; place > 0 && score->smallest[place - 1].size > exception.size; place--) {
        if (place < MOST_EXCEPTIONS) {
            score->smallest[place] = score->smallest[place - 1];
        }
    }
    if (place < MOST_EXCEPTIONS) {
        score->smallest[place] = exception;
    }
    score->failures++;
}

static bool score_claim(Discovery *discovery, const Claim *claim, const Dataset *table,
                        Score *score) {
    for (int64_t i = 0; i < smaller(dataset_count(table), MOST_MEASURED_ROWS); i++) {
        Value row[MOST_COLUMNS];
        int64_t claimed = 0;
        if (!result_is_known(table->results.items[i])) {
            continue;
        }
        dataset_row(table, i, row);
        if (!claimed_at_row(discovery, claim, row, &claimed)) {
            return false;
        }
        score->rows++;
        if (claimed != table->results.items[i]) {
            note_exception(table->layout, row, score);
        }
    }
    return true;
}

// The measured rows whose result is not the one that most of them have; or a number above half of
// them, where none has a majority. This is Boyer and Moore's vote.
static int64_t count_uncommon(const Dataset *table) {
    const int64_t *results = table->results.items;
    int64_t count = smaller(dataset_count(table), MOST_MEASURED_ROWS);
    int64_t commonest = 0;
    for (int64_t i = 0, lead = 0; i < count; i++) {
        if (result_is_known(results[i])) {
            commonest = lead == 0 ? results[i] : commonest;
            lead += results[i] == commonest ? 1 : -1;
        }
    }
    int64_t uncommon = 0;
    for (int64_t i = 0; i < count; i++) {
        uncommon += result_is_known(results[i]) && results[i] != commonest;
    }
    return uncommon;
}

static const char *const *typed_row(const Discovery *discovery, const Value *row, int count) {
    const char **values = arena_allocate(discovery->arena, count, sizeof *values);
    for (int column = 0; values && column < count; column++) {
        Text text = {.task = discovery->task};
        value_print(&text, WIDTH_64, STYLE_TYPED, layout_variable(&discovery->layout, column)->type,
                    row[column]);
        values[column] = text_finish(&text, discovery->arena);
    }
    return values;
}

// The formula is NULL where the rules cannot state it, and on failure.
static Claim claim_of(const Discovery *discovery, const Guess *guess) {
    Game *game = discovery->layout.game;
    Measure measure = discovery->layout.measure;
    Claim claim = {measure,
                   .formula = formula_create(game, guess->formula, measure == MEASURE_OUTCOME)};
    claim.draws = claim.formula ? formula_create(game, guess->draws, true) : NULL;
    if (task_is_invalid(discovery->task)) {
        task_clear(discovery->task);
        claim.formula = NULL;
    }
    return claim;
}

// A near rule is simplified against its own results, so that it keeps its exceptions.
static bool simplify_near_rule(Discovery *discovery, Guess *guess) {
    Claim claim = claim_of(discovery, guess);
    Dataset own = dataset_start(&discovery->layout);
    bool done = !task_failed(discovery->task);
    for (int64_t i = 0; done && claim.formula && i < dataset_count(&discovery->examples); i++) {
        Value row[MOST_COLUMNS];
        int64_t claimed = 0;
        dataset_row(&discovery->examples, i, row);
        done = claimed_at_row(discovery, &claim, row, &claimed) && dataset_add(&own, row, claimed);
    }
    done = done && simplify_guess(discovery->machine, (const Dataset *[]){&own}, 1,
                                  discovery->arena, guess);
    dataset_clear(&own);
    return done;
}

// A rule that fits the table may have failed beyond it. One with no known exception is left out,
// since it would read as a conjecture that has not been on trial.
static bool add_if_near(Discovery *discovery, const Guess *guess, Clues *clues) {
    const Dataset *table = discovery_newest(discovery);
    Claim claim = claim_of(discovery, guess);
    Score score = {0};
    if (!claim.formula || !score_claim(discovery, &claim, table, &score) ||
        (score.failures == 0 &&
         !score_claim(discovery, &claim, &discovery->counterexamples, &score))) {
        return !task_failed(discovery->task);
    }
    if (score.failures == 0 || score.failures * EXCEPTIONS_IN_ROWS > score.rows ||
        score.failures * EXCEPTIONS_IN_UNCOMMON > count_uncommon(table)) {
        return true;
    }
    NearRule rule = {claim, claim.formula->text,
                     (double)(score.rows - score.failures) / (double)score.rows,
                     .exception_count = score.count};
    for (int i = 0; i < score.count; i++) {
        rule.exceptions[i] = typed_row(discovery, score.smallest[i].row, clues->variable_count);
    }
    int place = clues->near_count++;
    for (; place > 0 && clues->near[place - 1].share < rule.share; place--) {
        clues->near[place] = clues->near[place - 1];
    }
    clues->near[place] = rule;
    return !task_failed(discovery->task);
}

const Clues *discovery_find_clues(Discovery *discovery, const Study *study) {
    const Layout *layout = &discovery->layout;
    int count = layout->width - (layout->is_input || !layout->game->partizan);
    const char **names = arena_allocate(discovery->arena, count, sizeof *names);
    Clues *clues = arena_allocate(discovery->arena, 1, sizeof *clues);
    if (!names || !clues) {
        return NULL;
    }
    for (int column = 0; column < count; column++) {
        names[column] = layout_variable(layout, column)->name;
    }
    *clues = (Clues){.variables = names, .variable_count = count};
    Guess guesses[MOST_NEAR_RULES] = {0};
    int found = 0;
    bool done = guess_near(study, guesses, MOST_NEAR_RULES, &found);
    for (int i = 0; done && i < found; i++) {
        done = simplify_near_rule(discovery, &guesses[i]) &&
               add_if_near(discovery, &guesses[i], clues);
    }
    return done && observe_invariances(study, clues) ? clues : NULL;
}
