// A period's formula, its values and its count of zeros all agree with the sequence itself.
#include "base/random.h"
#include "rules/claim.h"
#include "support/testing.h"

enum { LENGTH = 60 };

static int64_t from_table(const void *table, int64_t n) {
    return ((const int64_t *)table)[n];
}

static bool period_formula(Text *text, const Period *period, bool zeros, int64_t most_numbers) {
    Arena arena = {.task = text->task};
    expression_print(text, period_expression(&arena, period, "n", zeros, most_numbers));
    arena_free(&arena);
    return text->length > 0;
}

static void check_text(const int64_t *table, Period period, bool zeros, const char *wanted) {
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    period.value = from_table;
    period.table = table;
    assert_true(period_formula(&text, &period, zeros, 100));
    assert_string_equal(text_string(&text), wanted);
    text_free(&text);
}

static void formulas_read_as_a_person_writes_them(void **unused) {
    (void)unused;
    check_text((int64_t[]){0, 1, 0, 1, 2}, (Period){.period = 5}, true, "n % 5 in [0, 2]");
    check_text((int64_t[]){0, 1, 0, 1, 2}, (Period){.period = 5}, false, "[0, 1, 0, 1, 2][n % 5]");
    check_text((int64_t[]){0, 0, 1, 1, 2}, (Period){.period = 5}, true, "n % 5 < 2");
    check_text((int64_t[]){0, 0, 1, 1, 2}, (Period){.period = 5}, false, "n % 5 // 2");
    check_text((int64_t[]){0}, (Period){.period = 1, .saltus = 1}, false, "n");
    check_text((int64_t[]){0}, (Period){.period = 1, .saltus = 1}, true, "n == 0");
    check_text((int64_t[]){0, 1, 2, 4, 3}, (Period){.preperiod = 1, .period = 4, .saltus = 4},
               false, "0 if n == 0 else n + [-1, 0, 0, 1][n % 4]");
}

static void check_formula(Fixture *fixture, const Period *period, const int64_t *values,
                          bool zeros) {
    Text text = {.task = &fixture->task};
    if (period_formula(&text, period, zeros, 1000)) {
        const Formula *formula = formula_parse(fixture->game, text.bytes, zeros);
        SUCCEEDS(&fixture->task, formula);
        for (Value n = {0}; n.integer < LENGTH; n.integer++) {
            Value value;
            SUCCEEDS(&fixture->task, machine_formula(fixture->machine, formula, &n, 0, &value));
            if (value.integer != (zeros ? values[n.integer] == 0 : values[n.integer])) {
                FAIL("%s is wrong at %d", text.bytes, (int)n.integer);
            }
        }
    } else {
        assert_true(zeros && period->saltus != 0);
    }
    text_free(&text);
}

static void random_periods_agree_with_their_sequences(void **unused) {
    (void)unused;
    Fixture *fixture = fixture_open("move n - 1", NULL);
    Random random = {1};
    mpz_t number;
    mpz_init(number);
    for (int round = 0; round < 2000; round++) {
        int64_t values[LENGTH];
        Period period = {random_between(&random, 0, 6),
                         random_between(&random, 1, 6),
                         round % 2 ? random_between(&random, -2, 3) : 0,
                         from_table,
                         values,
                         0,
                         0};
        int64_t zeros = 0;
        for (int64_t n = 0; n < LENGTH; n++) {
            values[n] = n < period.preperiod + period.period
                            ? random_between(&random, -(round % 3 == 0), 2)
                            : values[n - period.period] + period.saltus;
        }
        for (int64_t n = 0; n < LENGTH; zeros += values[n++] == 0) {
            int64_t value = 0;
            mpz_set_si(number, n);
            period_exact_value(&period, number, number);
            assert_true(period_value(&period, n, &value) && value == values[n]);
            assert_int_equal(mpz_get_si(number), values[n]);
            assert_int_equal(period_count_zeros(&period, n), zeros);
        }
        check_formula(fixture, &period, values, false);
        check_formula(fixture, &period, values, true);
    }
    mpz_clear(number);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_read_as_a_person_writes_them),
        cmocka_unit_test(random_periods_agree_with_their_sequences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
