// Where losses are rare, they often lie on a line such as 2 * x + 9 * y == 0, whose coefficients
// no enumeration would reach. Two losing examples give them, and the rest confirm them.
#include "base/numbers.h"
#include "pattern/vocabulary.h"

enum { LARGEST_COEFFICIENT = 30, LEAST_POINTS = 8, MOST_WORD_COST = 3, MOST_RELATIONS = 4 };

// first * x + second * y, which has one value on all the chosen rows.
typedef struct {
    int64_t first;
    int64_t second;
} Line;

static bool is_usable(const Word *word, const Dataset *examples) {
    return word->cost <= MOST_WORD_COST && !word->derived &&
           word->values.count == dataset_count(examples) &&
           word->formula->root->type == &type_integer;
}

// Whether the rows with a result lie on a line whose slope is not simply 1, and spread along it.
static bool fit_line(const Dataset *examples, int64_t result, const int32_t *xs, const int32_t *ys,
                     Line *line) {
    int64_t origin = -1;
    int64_t points = 0;
    *line = (Line){0, 0};
    for (int64_t row = 0; row < dataset_count(examples); row++) {
        if (examples->results.items[row] != result) {
            continue;
        }
        origin = origin < 0 ? row : origin;
        int64_t across = (int64_t)xs[row] - xs[origin];
        int64_t up = (int64_t)ys[row] - ys[origin];
        if (xs[row] == UNDEFINED || ys[row] == UNDEFINED ||
            line->first * across + line->second * up != 0 || (across == 0) != (up == 0)) {
            return false;
        }
        if (across != 0 && points++ == 0) {
            int64_t divisor = (int64_t)greatest_common_divisor(magnitude(across), magnitude(up));
            divisor = up < 0 ? -divisor : divisor;
            *line = (Line){up / divisor, -across / divisor};
            int64_t largest = larger(line->first, (int64_t)magnitude(line->second));
            if (largest == 1 || largest > LARGEST_COEFFICIENT) {
                return false;
            }
        }
    }
    return points >= LEAST_POINTS;
}

static const Node *scaled(Arena *arena, int64_t factor, const Word *word) {
    return factor == 1
               ? word->expression
               : EXPRESSION(arena, "A * B", expression_integer(arena, factor), word->expression);
}

void add_relation_words(Vocabulary *vocabulary, const Dataset *examples) {
    int64_t count = vocabulary->words.count;
    for (int64_t pair = 0; pair < count * count * 2; pair++) {
        const Word *x = &vocabulary->words.items[pair / 2 / count];
        const Word *y = &vocabulary->words.items[pair / 2 % count];
        Line line;
        if (vocabulary->words.count - count < MOST_RELATIONS && x < y && is_usable(x, examples) &&
            is_usable(y, examples) &&
            fit_line(examples, pair % 2 ? OUTCOME_WIN : OUTCOME_LOSS, x->values.items,
                     y->values.items, &line)) {
            Arena *arena = &vocabulary->arena;
            ADD_WORD(vocabulary, MOST_WORD_COST, line.second < 0 ? "A - B" : "A + B",
                     scaled(arena, line.first, x),
                     scaled(arena, (int64_t)magnitude(line.second), y));
        }
    }
    for (int64_t i = count; i < vocabulary->words.count; i++) {
        vocabulary->words.items[i].derived = true;
    }
}
