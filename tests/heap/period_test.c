// Periods: the published ones are found and proved, and the ones that only look right are not.
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "support/heap_oracle.h"

typedef enum { NOT_FOUND, CONJECTURED, PROVED, NO_PERIOD } Finding;

typedef struct {
    const char *game; // rules if it has a space, and otherwise a name
    Measure measure;
    Finding finding;
    int64_t preperiod;
    int64_t period;
    int64_t saltus;
} Case;

static Fixture *open_game(const char *game) {
    return strchr(game, ' ') ? fixture_open(game, NULL) : fixture_open_named(game, NULL);
}

static void check_case(const Case *wanted, int64_t last) {
    Fixture *fixture = open_game(wanted->game);
    Heap *heap = open_heap(fixture, wanted->measure, false);
    HeapPeriod found;
    REQUIRE(heap);
    SUCCEEDS(&fixture->task, heap_find_period(heap, last, &found));
    Finding finding = found.none ? NO_PERIOD : found.found + found.proved;
    if (finding != wanted->finding || found.period.preperiod != wanted->preperiod ||
        found.period.period != wanted->period || found.period.saltus != wanted->saltus) {
        FAIL("%s: finding %d, preperiod %lld, period %lld, saltus %lld", wanted->game, finding,
             (long long)found.period.preperiod, (long long)found.period.period,
             (long long)found.period.saltus);
    }
    heap_close(heap);
    fixture_close(fixture);
}

#define GRUNDY MEASURE_GRUNDY
#define OUTCOME MEASURE_OUTCOME
#define CHECK_CASES(cases, last)                                                                   \
    for (int i = 0; i < COUNT_OF(cases); i++) {                                                    \
        check_case(&(cases)[i], last);                                                             \
    }

static void proves_periods(void **state) {
    (void)state;
    static const Case cases[] = {
        {"sub:2,4,7", GRUNDY, PROVED, 8, 3, 0},
        {"sub:2,4,7", OUTCOME, PROVED, 4, 3, 0},
        {"sub:4,7,14,17,21", GRUNDY, PROVED, 299, 444, 0},
        {"sub:1..1000000000", GRUNDY, PROVED, 0, 1000000001, 0},
        {"move x for x in range(n)", GRUNDY, PROVED, 0, 1, 1},
        {"move x for x in range(n); misere", OUTCOME, PROVED, 2, 1, 0},
        {"allbut:2,8,10", GRUNDY, PROVED, 0, 24, 8},
        {"allbut:2,3", OUTCOME, PROVED, 3, 1, 0},
        {"move n - k for k in [4, 9, 12]; misere", OUTCOME, PROVED, 18, 21, 0},
        {"move n - k for k in powers(4, n)", GRUNDY, PROVED, 0, 5, 0},
        {"move n - k for k in powers(2, n)", OUTCOME, PROVED, 0, 3, 0},
        {"move n - 1; move n - p for p in primes(n)", GRUNDY, PROVED, 0, 4, 0},
        {"move n - 1; move n - q for p in primes(n) for q in powers(p, n) if q > 1", GRUNDY, PROVED,
         0, 6, 0},
        {"move n - k for k in squares(n) if k % 5 != 0", OUTCOME, PROVED, 0, 5, 0},
        {"move n - k for k in range(1, n + 1, 2)", GRUNDY, PROVED, 0, 2, 0},
        {"move n - k for k in [1, 2, 3, 4000000001]", GRUNDY, PROVED, 0, 4, 0},
        {"move n - k for k in [2, 4]; move n - k for k in powers(7, n) if k > 7", GRUNDY, PROVED,
         50, 3, 0},
        {"0.77", GRUNDY, PROVED, 71, 12, 0},
        {"0.77", OUTCOME, PROVED, 1, 1, 0},
        {"0.07", OUTCOME, PROVED, 36, 34, 0},
        {"0.4", GRUNDY, PROVED, 54, 34, 0},
        {"4.0", GRUNDY, PROVED, 1, 2, 0},
    };
    CHECK_CASES(cases, 20000)
}

static void is_not_taken_in_by_false_periods(void **state) {
    (void)state;
    static const Case cases[] = {
        {"move n - k for k in squares(n)", OUTCOME, NO_PERIOD, 0, 0, 0},
        {"move n - k for k in 1..48; move n - k for k in fibonaccis(n)", OUTCOME, NO_PERIOD, 0, 0,
         0},
        {"move n - k for k in 1..48; move n - k for k in fibonaccis(n) if popcount(k) > 1", OUTCOME,
         NOT_FOUND, 0, 0, 0},
        {"move n - k for k in 1..100; move n - k * k for k in 1..n", OUTCOME, NOT_FOUND, 0, 0, 0},
        {"move n - k for k in [1, 2, 3, 4000000000]", GRUNDY, NOT_FOUND, 0, 0, 0},
        {"move n - k for k in 1..3; move 0 if n == 10 ** 12", OUTCOME, NOT_FOUND, 0, 0, 0},
        {"def far = 10 ** 12; move n - k for k in 1..n if popcount(k) == 1 or k == 3 * far", GRUNDY,
         NOT_FOUND, 0, 0, 0},
        {"move n - k for k in [2, 6]; move n - k for k in powers(10, n) if k != 10", GRUNDY,
         NOT_FOUND, 0, 0, 0},
        {"0.04", GRUNDY, NOT_FOUND, 0, 0, 0},
        {"4.364", GRUNDY, NOT_FOUND, 0, 0, 0},
    };
    CHECK_CASES(cases, 3000)
}

static void conjectures_where_no_theorem_applies(void **state) {
    (void)state;
    static const Case cases[] = {
        {"move n - k for k in 1..n if str(k) == reversed(str(k))", OUTCOME, CONJECTURED, 0, 10, 0},
        {"move n - k for k in 1..n; split [i, n - i] for i in 1..n - 1", GRUNDY, CONJECTURED, 1, 4,
         4},
        {"move n - 2 * k for k in 1..n", GRUNDY, CONJECTURED, 0, 2, 1},
    };
    CHECK_CASES(cases, 1500)
}

// Checks each row of a table of `game preperiod period ...`, where it is quick.
static void check_table(const char *path, const char *prefix, Measure measure, int column) {
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    read_shared_data(path, &text);
    char *lines = NULL;
    int rows = 0;
    for (char *line = strtok_r(text.bytes, "\n", &lines); line;
         line = strtok_r(NULL, "\n", &lines)) {
        if (*line < '0' || *line > '9') {
            continue;
        }
        char *cursor = line + strcspn(line, "\t");
        char name[200];
        snprintf(name, sizeof name, "%s%.*s", prefix, (int)(cursor - line), line);
        int64_t cells[5] = {0};
        for (int i = 0; i < COUNT_OF(cells); i++) {
            cells[i] = strtoll(cursor, &cursor, 10);
        }
        bool rises = strcmp(prefix, "allbut:") == 0;
        Case wanted = {name, measure, PROVED, cells[column], cells[column + 1], rises * cells[2]};
        if (wanted.period > 0 && (*prefix || wanted.preperiod < 400000)) {
            check_case(&wanted, 5 * (wanted.preperiod + wanted.period) + 1000);
            rows++;
        }
    }
    assert_true(rows > 20);
    text_free(&text);
}

static void finds_the_published_periods(void **state) {
    (void)state;
    check_table("tables/subtraction.tsv", "sub:", OUTCOME, 0);
    check_table("tables/subtraction.tsv", "sub:", GRUNDY, 2);
    check_table("tables/allbut.tsv", "allbut:", GRUNDY, 0);
    check_table("tables/octal-periods.tsv", "", GRUNDY, 0);
}

static void append_random_rules(Text *rules, Random *random, int round) {
    int small = (int)random_between(random, 1, 9);
    int other = (int)random_between(random, 2, 12);
    if (round % 6 == 0) {
        text_format(rules, "move n - k for k in 1..n if k not in [%d, %d, %d]", small, other,
                    (int)random_between(random, 1, 20));
        return;
    }
    if (round % 6 == 1) {
        text_format(rules, "move n - k for k in %d..%d", small, small + other - 2);
        return;
    }
    append_random_subtraction(rules, random, 4, 12);
    if (round % 6 == 2) {
        text_format(rules, "; move n - k for k in powers(%d, n) if k >= %d", other, small);
    } else if (round % 6 == 3) {
        text_format(rules, "; move n - k for k in %s if k %% %d == %d",
                    small % 2 ? "primes(n)" : "1..n", other, small % other);
    } else if (round % 6 == 4) {
        text_format(rules, " if k < n; move 0 if n %s %d; move n - %d", small % 2 ? "==" : ">",
                    10 * other, 97 * small);
    }
}

// A proof from a short table must hold on a far longer one, with the least period and preperiod.
static bool check_proof(Fixture *fixture, Measure measure, int64_t last, int64_t far) {
    Heap *heap = open_heap(fixture, measure, false);
    Heap *plain = open_heap(fixture, measure, true);
    HeapPeriod found;
    REQUIRE(heap && plain && heap_find_period(heap, last, &found));
    const Period *period = &found.period;
    REQUIRE(!found.proved || heap_extend(plain, far));
    for (int64_t n = 0, value = 0; found.proved && n < far; n++) {
        if (!period_value(period, n, &value) || value != heap_value(plain, n)) {
            FAIL("the proof fails at %d for: %s", (int)n, fixture->game->source);
        }
    }
    if (found.proved && period->preperiod > 0) {
        int64_t exception = period->preperiod - 1;
        assert_int_not_equal(heap_value(plain, exception) + period->saltus,
                             heap_value(plain, exception + period->period));
    }
    heap_close(heap);
    heap_close(plain);
    return found.proved;
}

static void proofs_hold_far_beyond_their_tables(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Random random = {2};
    Text rules = {.task = &task};
    int proofs = 0;
    for (int round = 0; round < 900; round++) {
        Measure measure = random_between(&random, 0, 1) ? GRUNDY : OUTCOME;
        text_truncate(&rules, 0);
        append_random_rules(&rules, &random, round);
        if (measure == OUTCOME && random_between(&random, 0, 1)) {
            text_append(&rules, "; misere");
        }
        Fixture *fixture = fixture_open(text_string(&rules), NULL);
        proofs += check_proof(fixture, measure, random_between(&random, 5, 200), 1200);
        fixture_close(fixture);
    }
    for (int round = 0; round < 600; round++) {
        text_truncate(&rules, 0);
        text_format(&rules, "%d.%X%X%X", round % 8 == 0 ? 4 : 0,
                    (int)random_between(&random, 0, round % 3 == 0 ? 15 : 7),
                    (int)random_between(&random, 0, 7), (int)random_between(&random, 1, 7));
        Fixture *fixture = fixture_open_named(text_string(&rules), NULL);
        proofs += check_proof(fixture, round % 2 ? GRUNDY : OUTCOME,
                              random_between(&random, 3, 120), 300);
        fixture_close(fixture);
    }
    assert_true(proofs > 400);
    text_free(&rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proves_periods),
        cmocka_unit_test(is_not_taken_in_by_false_periods),
        cmocka_unit_test(conjectures_where_no_theorem_applies),
        cmocka_unit_test(finds_the_published_periods),
        cmocka_unit_test(proofs_hold_far_beyond_their_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
