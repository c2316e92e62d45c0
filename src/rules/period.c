#include "rules/period.h"

#include <inttypes.h>

#include "base/numbers.h"

static int64_t listed(const Period *period, int64_t n) {
    return period->value(period->table, n);
}

bool period_value(const Period *period, int64_t n, int64_t *value) {
    if (n < period->preperiod + period->period) {
        *value = listed(period, n);
        return true;
    }
    int64_t past = n - period->preperiod;
    int64_t rise = 0;
    return !__builtin_mul_overflow(past / period->period, period->saltus, &rise) &&
           !__builtin_add_overflow(listed(period, period->preperiod + past % period->period), rise,
                                   value);
}

void period_exact_value(const Period *period, const mpz_t n, mpz_t value) {
    if (mpz_cmp_si(n, period->preperiod) < 0) {
        mpz_set_si(value, listed(period, mpz_get_si(n)));
        return;
    }
    mpz_sub_ui(value, n, period->preperiod);
    int64_t offset = (int64_t)mpz_fdiv_q_ui(value, value, period->period);
    int64_t first = listed(period, period->preperiod + offset);
    mpz_mul_si(value, value, period->saltus);
    (first < 0 ? mpz_sub_ui : mpz_add_ui)(value, value, magnitude(first));
}

static bool zeros_recur(const Period *period) {
    return period->preperiod == 0 && period->saltus == 0;
}

int64_t period_count_zeros(const Period *period, int64_t end) {
    if (period->zero_count > 0) {
        int64_t laps = zeros_recur(period) ? end / period->period : 0;
        int64_t rest = end - laps * period->period - period->first_zero;
        return laps * period->zero_count + larger(0, smaller(rest, period->zero_count));
    }
    int64_t count = 0;
    for (int64_t n = 0; n < smaller(end, period->preperiod + period->period); n++) {
        int64_t value = listed(period, n);
        int64_t laps = n < period->preperiod ? 1 : (end - 1 - n) / period->period + 1;
        if (period->saltus == 0) {
            count += value == 0 ? laps : 0;
        } else if (value % period->saltus == 0) {
            count += -value / period->saltus >= 0 && -value / period->saltus < laps;
        }
    }
    return count;
}

// The n with that remainder in the first lap.
static int64_t first_with_remainder(const Period *period, int64_t remainder) {
    return period->preperiod + floor_remainder(remainder - period->preperiod, period->period);
}

// f(n) - saltus * (n // period), which depends only on n % period once the period has begun.
static int64_t lap_value(const Period *period, int64_t remainder) {
    int64_t n = first_with_remainder(period, remainder);
    return listed(period, n) - period->saltus * (n / period->period);
}

// Writes a formula, counting the numbers in it.
typedef struct {
    Text *text;
    const Period *period;
    const char *name;
    int64_t numbers_left;
} Writer;

static void write_number(Writer *writer, const char *before, int64_t number) {
    if (writer->numbers_left-- > 0) {
        text_append(writer->text, before);
        text_append_integer(writer->text, number);
    }
}

// A test of the numbers 0..count-1.
typedef bool (*Member)(const Period *period, int64_t number);

static bool zero_in_lap(const Period *period, int64_t remainder) {
    return period->saltus == 0 && lap_value(period, remainder) == 0;
}

static bool early_zero(const Period *period, int64_t n) {
    return listed(period, n) == 0 && !zero_in_lap(period, n % period->period);
}

static bool early_nonzero(const Period *period, int64_t n) {
    return listed(period, n) != 0 && zero_in_lap(period, n % period->period);
}

static bool any_zero(const Period *period, int64_t n) {
    return listed(period, n) == 0;
}

typedef struct {
    Member member;
    int64_t count;
    int64_t first;
    int64_t last;
} Set;

static Set gather(const Period *period, Member member, int64_t end) {
    Set set = {member, 0, 0, 0};
    for (int64_t i = 0; i < end; i++) {
        if (member(period, i)) {
            set.first = set.count++ == 0 ? i : set.first;
            set.last = i;
        }
    }
    return set;
}

// Writes "n % 5 in [0, 2]", or the like for n itself where `modulus` is 0.
static void write_membership(Writer *writer, int64_t modulus, const Set *set, bool negated) {
    text_append(writer->text, writer->name);
    if (modulus > 0) {
        write_number(writer, " % ", modulus);
    }
    bool run = set->last - set->first + 1 == set->count;
    if (set->count == 1) {
        write_number(writer, negated ? " != " : " == ", set->first);
    } else if (run && set->first == 0) {
        write_number(writer, negated ? " >= " : " < ", set->last + 1);
    } else if (run && set->last + 1 == modulus) {
        write_number(writer, negated ? " < " : " >= ", set->first);
    } else if (run && set->count > 2) {
        write_number(writer, negated ? " not in " : " in ", set->first);
        write_number(writer, "..", set->last);
    } else {
        for (int64_t i = set->first; i <= set->last && writer->numbers_left >= 0; i++) {
            if (set->member(writer->period, i)) {
                write_number(writer, i > set->first ? ", " : negated ? " not in [" : " in [", i);
            }
        }
        text_append(writer->text, "]");
    }
}

static void write_zeros(Writer *writer) {
    const Period *period = writer->period;
    Text *text = writer->text;
    if (period->zero_count > 0) {
        Set run = {any_zero, period->zero_count, period->first_zero,
                   period->first_zero + period->zero_count - 1};
        write_membership(writer, zeros_recur(period) ? period->period : 0, &run, false);
        return;
    }
    int64_t early_end = period->preperiod + (period->saltus != 0 ? period->period : 0);
    Set lap = gather(period, zero_in_lap, period->period);
    Set added = gather(period, lap.count > 0 ? early_zero : any_zero, early_end);
    Set removed = gather(period, early_nonzero, period->preperiod);
    if (added.count > 0) {
        write_membership(writer, 0, &added, false);
        text_append(text, lap.count > 0 ? " or " : "");
    }
    if (lap.count == 0) {
        text_append(text, added.count == 0 ? "False" : "");
        return;
    }
    bool every = lap.count == period->period;
    if (!every) {
        write_membership(writer, period->period, &lap, false);
    }
    if (removed.count > 0) {
        text_append(text, every ? "" : " and ");
        write_membership(writer, 0, &removed, true);
    } else if (every) {
        text_append(text, "True");
    }
}

// Writes `(n % period) // width` where the lap climbs in such steps, as most simple games' do.
static bool write_staircase(Writer *writer) {
    const Period *period = writer->period;
    int64_t width = larger(period->zero_count, 1);
    while (width < period->period && lap_value(period, width) == 0) {
        width++;
    }
    int64_t first_tested =
        period->zero_count > 0 && period->first_zero == 0 ? period->period - 1 : 0;
    for (int64_t remainder = first_tested; remainder < period->period; remainder++) {
        if (lap_value(period, remainder) != remainder / width) {
            return false;
        }
    }
    if (period->saltus == 0 ? period->period == 1 : period->saltus * width != period->period) {
        return false;
    }
    text_append(writer->text, writer->name);
    if (period->saltus == 0) {
        write_number(writer, " % ", period->period);
    }
    if (width > 1) {
        write_number(writer, " // ", width);
    }
    return true;
}

static void write_lap(Writer *writer) {
    const Period *period = writer->period;
    Text *text = writer->text;
    if (write_staircase(writer)) {
        return;
    }
    // With a saltus equal to the period, the table is of the differences from n.
    bool offsets = period->saltus == period->period;
    if (offsets && period->period == 1 && lap_value(period, 0) < 0) {
        text_format(text, "%s - %" PRIu64, writer->name, magnitude(lap_value(period, 0)));
        return;
    }
    if (offsets) {
        text_format(text, "%s + ", writer->name);
    }
    for (int64_t i = 0; i < period->period && writer->numbers_left >= 0; i++) {
        write_number(writer,
                     i > 0                ? ", "
                     : period->period > 1 ? "["
                                          : "",
                     lap_value(period, i) - (offsets ? i : 0));
    }
    if (period->period > 1) {
        text_format(text, "][%s %% %" PRId64 "]", writer->name, period->period);
    }
    if (period->saltus != 0 && !offsets) {
        text_append(text, period->saltus > 0 ? " + " : " - ");
        if (magnitude(period->saltus) > 1) {
            text_format(text, "%" PRIu64 " * ", magnitude(period->saltus));
        }
        text_format(text, period->period > 1 ? "(%s // %" PRId64 ")" : "%s", writer->name,
                    period->period);
    }
}

static void write_values(Writer *writer) {
    const Period *period = writer->period;
    if (period->preperiod == 1) {
        write_number(writer, "", listed(period, 0));
        text_format(writer->text, " if %s == 0 else ", writer->name);
    } else if (period->preperiod > 1) {
        for (int64_t n = 0; n < period->preperiod && writer->numbers_left >= 0; n++) {
            write_number(writer, n > 0 ? ", " : "[", listed(period, n));
        }
        text_format(writer->text, "][%s] if %s < %" PRId64 " else ", writer->name, writer->name,
                    period->preperiod);
    }
    write_lap(writer);
}

bool period_formula(Text *text, const Period *period, const char *name, bool zeros,
                    int64_t most_numbers) {
    size_t start = text->length;
    Writer writer = {text, period, name, most_numbers};
    if (zeros && period->saltus != 0 && period->zero_count == 0) {
        // Zeros after the first lap are possible only where the sequence has yet to cross 0.
        for (int64_t i = 0; i < period->period; i++) {
            int64_t value = listed(period, period->preperiod + i);
            if (value != 0 && (value < 0) != (period->saltus < 0)) {
                return false;
            }
        }
    }
    (zeros ? write_zeros : write_values)(&writer);
    if (writer.numbers_left < 0) {
        text_truncate(text, start);
    }
    return writer.numbers_left >= 0;
}
