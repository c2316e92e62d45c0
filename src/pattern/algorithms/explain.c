// From features to a formula. A number is fitted as a linear function of them and the bases. An
// outcome is fitted as a comparison or a remainder of one feature, blended with up to two bases.
#include "base/numbers.h"
#include "pattern/algorithms/inquiry.h"

enum {
    MOST_FITTED = 48,   // features in one fit
    PRIME = 2147483647, // linear systems are solved modulo this
    LARGEST_DENOMINATOR = 4,
    LARGEST_COEFFICIENT = 1000,
    LARGEST_THRESHOLD = 4, // a larger one is a sign of a coincidence
    MODULUS = 12,          // its divisors are the moduli that an outcome may depend on
};

// Reduced columns. After its rows, a column records which multiple of each feature it is made of.
typedef struct {
    int row_count;
    int height;
    int count;
    int pivots[MOST_FITTED];
    uint32_t columns[MOST_FITTED + 1][MOST_ROWS + MOST_FITTED];
} Span;

static uint32_t times(uint64_t first, uint64_t second) {
    return (uint32_t)(first * second % PRIME);
}

static uint32_t inverse(uint32_t number) {
    uint32_t result = 1;
    for (uint32_t exponent = PRIME - 2; exponent; exponent /= 2, number = times(number, number)) {
        result = exponent % 2 ? times(result, number) : result;
    }
    return result;
}

// Puts what the span leaves of the values in its spare column, and returns the first row where that
// is not 0, or -1. `feature` is their number in the record, or -1.
static int span_reduce(Task *task, Span *span, const int32_t *values, int feature) {
    uint32_t *rest = span->columns[span->count];
    for (int i = 0; i < span->row_count; i++) {
        rest[i] = (uint32_t)floor_remainder(values[i], PRIME);
    }
    for (int i = span->row_count; i < span->height; i++) {
        rest[i] = i - span->row_count == feature;
    }
    for (int k = 0; k < span->count; k++) {
        uint64_t factor = PRIME - rest[span->pivots[k]];
        for (int i = 0; factor != PRIME && i < span->height; i++) {
            rest[i] = (uint32_t)((rest[i] + factor * span->columns[k][i]) % PRIME);
        }
    }
    task_spend(task, (span->count + 2) * span->height / 16);
    for (int i = 0; i < span->row_count; i++) {
        if (rest[i]) {
            return i;
        }
    }
    return -1;
}

// Returns false where the span has the values already.
static bool span_add(Task *task, Span *span, const int32_t *values, int feature) {
    int pivot = span_reduce(task, span, values, feature);
    if (pivot >= 0) {
        uint32_t *column = span->columns[span->count];
        uint32_t factor = inverse(column[pivot]);
        for (int i = 0; i < span->height; i++) {
            column[i] = times(column[i], factor);
        }
        span->pivots[span->count++] = pivot;
    }
    return pivot >= 0;
}

// Leaves the negated coefficients in the record of the spare column.
static bool span_solve(Task *task, Span *span, const Feature *const *features, int count,
                       const int32_t *targets, int row_count) {
    span->row_count = row_count;
    span->height = row_count + count;
    span->count = 0;
    for (int i = 0; i < count; i++) {
        span_add(task, span, features[i]->values, i);
    }
    // With nearly as many columns as rows any targets would fit, so a quarter of the rows must be
    // spare.
    return 4 * span->count <= 3 * row_count && span_reduce(task, span, targets, -1) < 0;
}

// The targets as a sum of small multiples of the earliest features that suffice, or NULL.
static const char *fit_linearly(Inquiry *inquiry, const Feature *const *features, int count,
                                const int32_t *targets, int row_count) {
    Span span;
    if (!span_solve(inquiry->task, &span, features, count, targets, row_count)) {
        return NULL;
    }
    const uint32_t *record = span.columns[span.count] + row_count;
    for (int denominator = 1; denominator <= LARGEST_DENOMINATOR; denominator++) {
        const char *sum = "";
        for (int i = count; sum && i-- > 0;) {
            int64_t factor = times(record[i], PRIME - denominator);
            factor -= factor > PRIME / 2 ? PRIME : 0;
            sum = magnitude(factor) > LARGEST_COEFFICIENT
                      ? NULL
                      : phrase_plus(inquiry, sum, factor, features[i]->text);
        }
        if (sum) {
            return denominator == 1 ? sum : phrase(inquiry, "(%s) // %d", sum, denominator);
        }
    }
    return NULL;
}

static int after_bases(Inquiry *inquiry, const Feature *features, int count, const Feature **all) {
    int total = inquiry->base_count + count;
    for (int i = 0; i < total; i++) {
        all[i] = i < inquiry->base_count ? &inquiry->bases[i] : &features[i - inquiry->base_count];
    }
    return total;
}

bool explain_probe_linearly(Inquiry *inquiry, const Feature *features, int count) {
    const Feature *all[MOST_FITTED];
    Span span;
    count = after_bases(inquiry, features, count, all);
    return span_solve(inquiry->task, &span, all, count, inquiry->results, PROBE_ROWS);
}

void explain_linearly(Inquiry *inquiry, const Feature *features, int count) {
    const Feature *all[MOST_FITTED];
    count = after_bases(inquiry, features, count, all);
    const char *formula = fit_linearly(inquiry, all, count, inquiry->results, inquiry->row_count);
    if (formula) {
        inquiry_offer(inquiry, formula, NULL);
    }
}

// Random weights by which all the columns of a span weigh 0.
static void find_check(Task *task, Span *span, int64_t *check) {
    for (int row = 0; row < PROBE_ROWS; row++) {
        int32_t unit[PROBE_ROWS] = {0};
        unit[row] = 1;
        span_reduce(task, span, unit, -1);
        Random random = {0};
        check[row] = 0;
        for (int i = 0; i < PROBE_ROWS; i++) {
            check[row] += times(span->columns[span->count][i], random_bits(&random) % PRIME);
        }
        check[row] %= PRIME;
    }
}

// Those with fewer bases come first. The first base is 1, which only moves a threshold.
static void list_blends(Inquiry *inquiry) {
    inquiry->blends[inquiry->blend_count++] = (Blend){.scale = 1};
    for (int second = 0; second < inquiry->base_count; second++) {
        for (int first = second + 1; first < inquiry->base_count; first++) {
            for (int form = 0; form < (second ? 8 : 4); form++) {
                inquiry->blends[inquiry->blend_count++] =
                    (Blend){form & 2 ? 2 : 1,
                            {form & 1 ? 1 : -1, (int8_t)(!second    ? 0
                                                         : form & 4 ? 1
                                                                    : -1)},
                            {(int8_t)first, (int8_t)second}};
            }
        }
    }
}

bool explain_prepare(Inquiry *inquiry) {
    if (inquiry->is_verdict) {
        list_blends(inquiry);
        return true;
    }
    Span span = {.row_count = PROBE_ROWS, .height = PROBE_ROWS};
    for (int i = 0; i < inquiry->base_count; i++) {
        span_add(inquiry->task, &span, inquiry->bases[i].values, -1);
    }
    find_check(inquiry->task, &span, inquiry->checks[0]);
    bool unexplained = span_add(inquiry->task, &span, inquiry->results, -1);
    find_check(inquiry->task, &span, inquiry->checks[1]);
    return unexplained;
}

// What a blend's values have been on the lost rows [0] and on the others [1].
typedef struct {
    int64_t least[2];
    int64_t most[2];
    unsigned residues[2]; // a bit for each remainder by MODULUS
    bool meets[2];        // a row has the value of the first row of the other kind
} Spread;

static int64_t blended(const Inquiry *inquiry, Blend blend, const int32_t *values, int row) {
    return (int64_t)blend.scale * values[row] +
           (int64_t)blend.signs[0] * inquiry->bases[blend.bases[0]].values[row] +
           (int64_t)blend.signs[1] * inquiry->bases[blend.bases[1]].values[row];
}

static bool is_one_value(const Spread *spread, int kind) {
    return spread->least[kind] == spread->most[kind] && !spread->meets[!kind];
}

// Whether some comparison or remainder tells the two kinds apart on so many rows.
static bool separates(Inquiry *inquiry, Blend blend, const int32_t *values, int count,
                      Spread *spread) {
    *spread = (Spread){.least = {INT64_MAX, INT64_MAX}, .most = {INT64_MIN, INT64_MIN}};
    int64_t firsts[2] = {blended(inquiry, blend, values, 0), blended(inquiry, blend, values, 1)};
    for (int row = 0; row < count; row++) {
        int kind = inquiry->results[row] != OUTCOME_LOSS;
        int64_t value = blended(inquiry, blend, values, row);
        spread->least[kind] = smaller(spread->least[kind], value);
        spread->most[kind] = larger(spread->most[kind], value);
        spread->residues[kind] |= 1U << floor_remainder(value, MODULUS);
        spread->meets[kind] |= value == firsts[!kind];
        if ((spread->residues[0] & spread->residues[1]) && spread->least[0] <= spread->most[1] &&
            spread->least[1] <= spread->most[0] && !is_one_value(spread, 0) &&
            !is_one_value(spread, 1)) {
            task_spend(inquiry->task, 1 + row / 4);
            return false;
        }
    }
    return true;
}

static bool weighs_nothing(const int64_t *check, const int32_t *values) {
    uint64_t weight = 0; // it wraps only for values that are too large to be of use
    for (int row = 0; row < PROBE_ROWS; row++) {
        weight += (uint64_t)(check[row] * values[row]);
    }
    return (int64_t)weight % PRIME == 0;
}

bool explains_probe(Inquiry *inquiry, const int32_t *values, Blending blending) {
    if (!inquiry->is_verdict) {
        task_spend(inquiry->task, 1);
        return weighs_nothing(inquiry->checks[1], values) &&
               !weighs_nothing(inquiry->checks[0], values);
    }
    for (int i = 0; i < inquiry->blend_count; i++) {
        Blend blend = inquiry->blends[i];
        Spread spread;
        if ((blend.signs[0] != 0) + (blend.signs[1] != 0) > (int)blending) {
            break;
        }
        if (separates(inquiry, blend, values, PROBE_ROWS, &spread)) {
            return true;
        }
    }
    return false;
}

// What follows a blend to say that a row is lost, such as `<= 0` or `% 3 == 1`; or NULL.
static const char *loss_test(Inquiry *inquiry, const Spread *spread) {
    const char *relation = is_one_value(spread, 0)              ? "=="
                           : is_one_value(spread, 1)            ? "!="
                           : spread->most[0] < spread->least[1] ? "<="
                           : spread->most[1] < spread->least[0] ? ">"
                                                                : NULL;
    if (relation) {
        long long bound = spread->most[*relation == '!' || *relation == '>'];
        return magnitude(bound) > LARGEST_THRESHOLD ? NULL
                                                    : phrase(inquiry, "%s %lld", relation, bound);
    }
    for (int modulus = 2; modulus <= 4; modulus++) {
        unsigned seen[2] = {0, 0};
        for (int i = 0; i < 2 * MODULUS; i++) {
            seen[i / MODULUS] |= (spread->residues[i / MODULUS] >> i % MODULUS & 1) << i % modulus;
        }
        for (int kind = 0; kind < 2 && !(seen[0] & seen[1]); kind++) {
            if (!(seen[kind] & (seen[kind] - 1))) {
                return phrase(inquiry, "%% %d %s %d", modulus,
                              kind ? "!=" : "==", bit_length(seen[kind]) - 1);
            }
        }
    }
    return NULL;
}

static void explain_outcomes(Inquiry *inquiry, const Feature *feature, Blend blend) {
    Spread spread;
    const char *test = separates(inquiry, blend, feature->values, inquiry->row_count, &spread)
                           ? loss_test(inquiry, &spread)
                           : NULL;
    if (!test) {
        return;
    }
    const char *sum = phrase_plus(inquiry, "", blend.scale, feature->text);
    for (int i = 0; i < 2; i++) {
        sum = phrase_plus(inquiry, sum, blend.signs[i], inquiry->bases[blend.bases[i]].text);
    }
    const char *draws = NULL;
    for (int row = 0; row < inquiry->row_count && !draws; row++) {
        if (inquiry->results[row] == OUTCOME_DRAW) {
            draws = phrase(inquiry, "(%s) == %lld", sum,
                           (long long)blended(inquiry, blend, feature->values, row));
        }
    }
    const char *negation = inquiry->layout->measure == MEASURE_OUTCOME ? "" : "not ";
    inquiry_offer(inquiry, phrase(inquiry, "%s(%s) %s", negation, sum, test), draws);
}

void explain_by(Inquiry *inquiry, const char *text) {
    Feature feature;
    if (!inquiry_feature(inquiry, text, PROBE_ROWS, &feature) ||
        !explains_probe(inquiry, feature.values, BLEND_TWO) ||
        !inquiry_feature(inquiry, text, inquiry->row_count, &feature)) {
        return;
    }
    if (!inquiry->is_verdict) {
        explain_linearly(inquiry, &feature, 1);
    }
    for (int i = 0; i < inquiry->blend_count && inquiry_goes_on(inquiry, 1); i++) {
        explain_outcomes(inquiry, &feature, inquiry->blends[i]);
    }
}
