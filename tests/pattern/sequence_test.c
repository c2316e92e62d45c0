// Periods of sequences, against the definition, and their formulas against the interpreter.
#include "pattern/sequence.h"

#include "base/random.h"
#include "support/testing.h"

enum { LENGTH = 3000 };

static bool repeats(const int64_t *values, int64_t count, int64_t preperiod, int64_t period) {
    int64_t saltus = values[count - 1] - values[count - 1 - period];
    for (int64_t n = preperiod; n + period < count; n++) {
        if (values[n + period] - values[n] != saltus) {
            return false;
        }
    }
    return true;
}

// Fills first..end-1 with a random period.
static void fill(Random *random, int64_t *values, int64_t first, int64_t end, int64_t saltus) {
    int64_t period = random_between(random, 1, 9);
    for (int64_t n = first; n < end; n++) {
        values[n] = n - first < period ? random_between(random, 0, 2) : values[n - period] + saltus;
    }
}

static void finds_the_least_period(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        int64_t values[120] = {0};
        int64_t start = random_between(&random, 0, 20);
        fill(&random, values, 0, start, 0);
        fill(&random, values, start, COUNT_OF(values), random_between(&random, 0, 2));
        Period found;
        SUCCEEDS(&task, sequence_period(&task, values, COUNT_OF(values), &found));
        REQUIRE(found.period > 0);
        assert_true(repeats(values, COUNT_OF(values), found.preperiod, found.period));
        assert_true(found.preperiod == 0 ||
                    !repeats(values, COUNT_OF(values), found.preperiod - 1, found.period));
        for (int64_t shorter = 1; shorter < found.period; shorter++) {
            assert_false(repeats(values, COUNT_OF(values), found.preperiod, shorter));
        }
    }
}

static void wants_a_period_to_fill_half_of_the_sequence(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    int64_t values[100] = {[64] = 1};
    Period found;
    SUCCEEDS(&task, sequence_period(&task, values, COUNT_OF(values), &found));
    assert_int_equal(found.period, 0);
}

static void check_formula(Fixture *fixture, const int64_t *values, bool zeros) {
    Arena arena = {.task = &fixture->task};
    const Node *expression = sequence_expression(&arena, values, LENGTH, "n", zeros);
    assert_true(count_numbers(expression) < 100);
    const Formula *formula = formula_create(fixture->game, expression, zeros);
    SUCCEEDS(&fixture->task, formula);
    for (Value n = {0}; n.integer < LENGTH; n.integer++) {
        Value value;
        SUCCEEDS(&fixture->task, machine_formula(fixture->machine, formula, &n, 0, &value));
        if (value.integer != (zeros ? values[n.integer] == 0 : values[n.integer])) {
            FAIL("%s is wrong at %lld", formula->text, (long long)n.integer);
        }
    }
    arena_free(&arena);
}

static void writes_a_late_change_of_period_briefly(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("move n - 1", NULL);
    Random random = {2};
    for (int round = 0; round < 60; round++) {
        int64_t values[LENGTH] = {0};
        int64_t change = random_between(&random, 500, 1200);
        fill(&random, values, 0, 5, 0);
        fill(&random, values, 5, change, 0);
        fill(&random, values, change, change + 7, 0);
        fill(&random, values, change + 7, LENGTH, 0);
        check_formula(fixture, values, round % 2);
    }
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_least_period),
        cmocka_unit_test(wants_a_period_to_fill_half_of_the_sequence),
        cmocka_unit_test(writes_a_late_change_of_period_briefly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
