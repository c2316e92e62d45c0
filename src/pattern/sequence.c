// Periods of sequences. A sequence that changes its period at some late point, as one does where
// the rules name a large heap, is written as one stretch after another.
#include "pattern/sequence.h"

#include "base/numbers.h"

enum {
    MOST_NUMBERS = 400,   // in the formula of one stretch
    SHORT_PREPERIOD = 64, // up to here, a list of exceptions reads better than a stretch
    MOST_STRETCHES = 4,
    LEAST_REPEATED = 8, // items, so that a few equal values at the end are no period
};

static int64_t array_value(const void *table, int64_t n) {
    return ((const int64_t *)table)[n];
}

// The differences of neighbours, from the end. They are periodic also where there is a saltus.
static uint64_t step_from_end(const int64_t *values, int64_t count, int64_t index) {
    return (uint64_t)values[count - 1 - index] - (uint64_t)values[count - 2 - index];
}

bool sequence_period(Task *task, const int64_t *values, int64_t count, Period *period) {
    *period = (Period){.value = array_value, .table = values};
    int64_t steps = count - 1;
    int64_t longest = count / 3;
    int64_t *matched = memory_allocate(task, longest + 1, sizeof *matched);
    if (!matched) {
        return false;
    }
    // The Z algorithm: matched[p] steps from the end equal those that lie p before them.
    int64_t least_total = count / 2 + 1;
    for (int64_t shift = 1, left = 0, right = 0; shift <= longest; shift++) {
        int64_t length = shift < right ? smaller(right - shift, matched[shift - left]) : 0;
        while (shift + length < steps && step_from_end(values, count, length) ==
                                             step_from_end(values, count, shift + length)) {
            length++;
        }
        matched[shift] = length;
        if (shift + length > right) {
            left = shift;
            right = shift + length;
        }
        int64_t saltus = 0;
        if (steps - length < least_total && length + 1 >= larger(2 * shift, LEAST_REPEATED) &&
            !__builtin_sub_overflow(values[steps], values[steps - shift], &saltus)) {
            least_total = steps - length;
            *period = (Period){least_total - shift, shift, saltus, array_value, values, 0, 0};
        }
    }
    memory_free(matched);
    return task_charge(task, count / 4);
}

bool sequence_continue_backwards(Task *task, int64_t *values, int64_t first, int64_t count) {
    Period period = {0};
    if (first > 0 && !sequence_period(task, values + first, count - first, &period)) {
        return false;
    }
    for (int64_t n = first - 1; n >= 0; n--) {
        values[n] = period.period > 0 ? values[n + period.period] - period.saltus : values[first];
    }
    return true;
}

int64_t count_numbers(const Node *expression) {
    int64_t count = expression && expression->kind == NODE_INTEGER;
    for (int i = 0; expression && i < expression->count; i++) {
        count += count_numbers(expression->children[i]);
    }
    return count;
}

typedef struct {
    Arena *arena;
    const int64_t *values;
    const char *name;
    bool zeros;
    Period last; // the period that the sequence ends in
} Sequence;

// A period read from 0, although it holds only from its preperiod on.
static int64_t extended_value(const void *table, int64_t n) {
    const Period *period = table;
    int64_t turns = (period->preperiod + period->period - 1 - n) / period->period;
    return period->value(period->table, n + turns * period->period) - turns * period->saltus;
}

// The values of first..end-1, one by one.
static const Node *listed(const Sequence *sequence, int64_t first, int64_t end) {
    Arena *arena = sequence->arena;
    const Node *n = expression_name(arena, sequence->name);
    if (!sequence->zeros) {
        return EXPRESSION_NODE(arena, NODE_INDEX,
                               expression_integers(arena, sequence->values + first, end - first),
                               expression_with(arena, n, OPERATION_ADD, -first));
    }
    int64_t zeros[MOST_NUMBERS];
    int count = 0;
    for (int64_t i = first; i < end; i++) {
        zeros[count] = i;
        count += sequence->values[i] == 0;
    }
    return count > 0 ? expression_among(arena, n, zeros, count) : expression_name(arena, "False");
}

// `early if n < end else late`.
static const Node *switch_at(const Sequence *sequence, const Node *early, int64_t end,
                             const Node *late) {
    Arena *arena = sequence->arena;
    const Node *n = expression_name(arena, sequence->name);
    return expression_choice(arena, expression_with(arena, n, OPERATION_LESS, end), NULL, early,
                             late);
}

// Finds a period that starts soon after `first`, and how far before `limit` it holds.
static bool find_stretch(Task *task, const int64_t *values, int64_t first, int64_t limit,
                         Period *stretch, int64_t *end) {
    *stretch = (Period){0};
    for (int64_t window = limit - first; window >= 16 && stretch->period == 0; window /= 2) {
        if (!sequence_period(task, values + first, window, stretch)) {
            return false;
        }
        if (stretch->preperiod > MOST_NUMBERS) {
            stretch->period = 0;
        }
    }
    stretch->preperiod += first;
    stretch->table = values;
    *end = stretch->preperiod + stretch->period;
    while (stretch->period > 0 && *end < limit &&
           (uint64_t)values[*end] - values[*end - stretch->period] == (uint64_t)stretch->saltus) {
        ++*end;
    }
    return true;
}

// The values from `first` on, as `A if n < 5 else B if n < 1000 else ...` with at most `most`
// stretches before the last period; or NULL.
static const Node *stretches_from(const Sequence *sequence, int64_t first, int most) {
    Period stretch = {0};
    int64_t end = 0;
    int64_t limit = sequence->last.preperiod;
    if (most > 0 && limit - first > SHORT_PREPERIOD &&
        !find_stretch(sequence->arena->task, sequence->values, first, limit, &stretch, &end)) {
        return NULL;
    }
    bool is_last = stretch.period == 0;
    if (is_last && (first == 0 || limit - first > MOST_NUMBERS)) {
        return NULL;
    }
    stretch = is_last ? sequence->last : stretch;
    Period extended = {0, stretch.period, stretch.saltus, extended_value, &stretch, 0, 0};
    const Node *rest = period_expression(sequence->arena, &extended, sequence->name,
                                         sequence->zeros, MOST_NUMBERS);
    if (!is_last) {
        rest = switch_at(sequence, rest, end, stretches_from(sequence, end, most - 1));
    }
    return first < stretch.preperiod
               ? switch_at(sequence, listed(sequence, first, stretch.preperiod), stretch.preperiod,
                           rest)
               : rest;
}

const Node *sequence_expression(Arena *arena, const int64_t *values, int64_t count,
                                const char *name, bool zeros) {
    Sequence sequence = {arena, values, name, zeros, {0}};
    if (!sequence_period(arena->task, values, count, &sequence.last) || sequence.last.period == 0) {
        return NULL;
    }
    const Node *whole = period_expression(arena, &sequence.last, name, zeros, MOST_NUMBERS);
    const Node *pieces = stretches_from(&sequence, 0, MOST_STRETCHES);
    return pieces && (!whole || pieces->weight < whole->weight) ? pieces : whole;
}
