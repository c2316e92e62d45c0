// Periods of sequences. A sequence that changes its period at some late point, as one does where
// the rules name a large heap, is written as one stretch after another.
#include "pattern/sequence.h"

#include <string.h>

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
    Period period;
    if (!sequence_period(task, values + first, count - first, &period)) {
        return false;
    }
    for (int64_t n = first - 1; n >= 0; n--) {
        values[n] = period.period > 0 ? values[n + period.period] - period.saltus : values[first];
    }
    return true;
}

static int64_t count_numbers(const char *formula) {
    int64_t count = 0;
    for (const char *cursor = formula; *cursor; cursor++) {
        count += *cursor >= '0' && *cursor <= '9' && (cursor[1] < '0' || cursor[1] > '9');
    }
    return count;
}

// A period read from 0, although it holds only from its preperiod on.
static int64_t extended_value(const void *table, int64_t n) {
    const Period *period = table;
    int64_t turns = (period->preperiod + period->period - 1 - n) / period->period;
    return period->value(period->table, n + turns * period->period) - turns * period->saltus;
}

static bool append_repeating_part(Text *text, const Period *period, const char *name, bool zeros) {
    Period extended = {0, period->period, period->saltus, extended_value, period, 0, 0};
    return period_formula(text, &extended, name, zeros, MOST_NUMBERS);
}

// Appends the values of first..end-1 one by one.
static void append_listed(Text *text, const int64_t *values, int64_t first, int64_t end,
                          const char *name, bool zeros) {
    text_format(text, "%s%s[", zeros ? name : "", zeros ? " in " : "");
    const char *separator = "";
    for (int64_t n = first; n < end; n++) {
        if (!zeros || values[n] == 0) {
            text_format(text, "%s%lld", separator, (long long)(zeros ? n : values[n]));
            separator = ", ";
        }
    }
    if (zeros) {
        text_append(text, *separator ? "]" : "-1]");
    } else {
        text_format(text, "][%s - %lld]", name, (long long)first);
    }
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

// Appends "A if n < 5 else B if n < 1000 else ..." up to the final period.
static bool append_stretches(Text *text, const int64_t *values, const Period *last,
                             const char *name, bool zeros, bool *written) {
    *written = false;
    int64_t first = 0;
    for (int i = 0; i < MOST_STRETCHES && last->preperiod - first > SHORT_PREPERIOD; i++) {
        Period stretch;
        int64_t end = 0;
        if (!find_stretch(text->task, values, first, last->preperiod, &stretch, &end)) {
            return false;
        }
        if (stretch.period == 0) {
            break;
        }
        if (stretch.preperiod > first) {
            append_listed(text, values, first, stretch.preperiod, name, zeros);
            text_format(text, " if %s < %lld else ", name, (long long)stretch.preperiod);
        }
        if (!append_repeating_part(text, &stretch, name, zeros)) {
            return true;
        }
        text_format(text, " if %s < %lld else ", name, (long long)end);
        first = end;
    }
    if (first == 0 || last->preperiod - first > MOST_NUMBERS) {
        return true;
    }
    if (first < last->preperiod) {
        append_listed(text, values, first, last->preperiod, name, zeros);
        text_format(text, " if %s < %lld else ", name, (long long)last->preperiod);
    }
    *written = append_repeating_part(text, last, name, zeros);
    return true;
}

bool sequence_formula(Arena *arena, const int64_t *values, int64_t count, const char *name,
                      bool zeros, const char **formula, int64_t *size) {
    *formula = NULL;
    *size = 0;
    Period period;
    if (!sequence_period(arena->task, values, count, &period)) {
        return false;
    }
    if (period.period == 0) {
        return true;
    }
    Text whole = {.task = arena->task};
    Text pieces = {.task = arena->task};
    bool has_whole = period_formula(&whole, &period, name, zeros, MOST_NUMBERS);
    bool has_pieces = false;
    bool done = append_stretches(&pieces, values, &period, name, zeros, &has_pieces) &&
                !whole.failed && !pieces.failed;
    if (done && (has_whole || has_pieces)) {
        Text *best = has_pieces && (!has_whole || pieces.length < whole.length) ? &pieces : &whole;
        *size = count_numbers(text_string(best));
        *formula = text_finish(best, arena);
        done = *formula != NULL;
    }
    text_free(&whole);
    text_free(&pieces);
    return done;
}
