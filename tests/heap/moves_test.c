// Moves that are solved for from a period: all of them, legal, and of the value that was asked.
#include <string.h>

#include "base/numbers.h"
#include "support/heap_oracle.h"

static const char *const games[] = {
    "move n - k for k in [2, 3]",
    "move n - k for k in [2, 4, 7]",
    "move n - k for k in 3..10",
    "move n - k for k in 3..10; misere",
    "move n - k for k in 2..n",
    "move n - k for k in 2..n; misere",
    "move n - k for k in 1..n if k not in [2, 8, 10]",
    "move n - k for k in 1..n if k not in [2, 3]; misere",
    "move n - k for k in powers(4, n)",
    "move n - 1; move n - p for p in primes(n)",
    "move n - k for k in range(1, n + 1, 2)",
    "split [i, n - k - i] for k in 1..2 for i in 0..n - k",
    "split [i, n - 2 - i] for i in 0..n - 2",
    "move n - 1; split [i, j, n - 1 - i - j] for i in 1..n for j in i..(n - 1 - i) // 2",
};

typedef struct {
    Fixture *fixture;
    Heap *heap;
    HeapPeriod found;
    Integers moves;
    mpz_t n;
    mpz_t target;
} Trial;

static void trial_open(Trial *trial, const char *rules, Measure measure) {
    *trial = (Trial){.fixture = fixture_open(rules, NULL)};
    trial->heap =
        open_heap(trial->fixture, trial->fixture->game->misere ? MEASURE_OUTCOME : measure, false);
    REQUIRE(trial->heap && heap_find_period(trial->heap, 1000, &trial->found));
    REQUIRE(trial->found.proved);
    mpz_inits(trial->n, trial->target, NULL);
}

static void trial_close(Trial *trial) {
    mpz_clears(trial->n, trial->target, NULL);
    VECTOR_FREE(&trial->moves);
    heap_close(trial->heap);
    fixture_close(trial->fixture);
}

static Flow note_move(void *data, const Value *parts, int64_t count) {
    Trial *trial = data;
    return flow_if(VECTOR_PUSH(&trial->fixture->task, &trial->moves, encode_parts(parts, count)));
}

static void compare_with_rules(Trial *trial, Measure measure, const Integers *values, int64_t n,
                               int64_t target) {
    Integers all = {0};
    REQUIRE(oracle_moves(trial->fixture, n, &all));
    trial->moves.count = 0;
    mpz_set_si(trial->n, n);
    mpz_set_si(trial->target, target);
    assert_int_equal(
        heap_moves_to(trial->heap, &trial->found.period, trial->n, trial->target, note_move, trial),
        FLOW_CONTINUE);
    sort_integers(trial->moves.items, trial->moves.count);
    int64_t next = 0;
    for (int64_t i = 0; i < all.count; i++) {
        int64_t value = oracle_move_value(values, all.items[i]);
        if ((measure == MEASURE_OUTCOME ? value != 0 : value) == target) {
            REQUIRE(next < trial->moves.count && trial->moves.items[next++] == all.items[i]);
        }
    }
    assert_int_equal(next, trial->moves.count);
    VECTOR_FREE(&all);
}

static void lists_exactly_the_moves_of_the_rules(void **state) {
    (void)state;
    for (int i = 0; i < 2 * COUNT_OF(games); i++) {
        Trial trial;
        Measure measure =
            i % 2 || strstr(games[i / 2], "misere") ? MEASURE_OUTCOME : MEASURE_GRUNDY;
        trial_open(&trial, games[i / 2], measure);
        Integers values = {0};
        REQUIRE(oracle_values(trial.fixture, strstr(games[i / 2], "j,") ? 90 : 300, &values));
        for (int64_t n = 0; n < values.count; n += 1 + n / 10) {
            for (int64_t target = 0; target < (measure == MEASURE_OUTCOME ? 2 : 9); target++) {
                compare_with_rules(&trial, measure, &values, n, target);
            }
        }
        VECTOR_FREE(&values);
        trial_close(&trial);
    }
}

// Notes the amount that a move takes, if it leaves the target; and stops after five.
static Flow note_amount(void *data, const Value *parts, int64_t count) {
    Trial *trial = data;
    mpz_t amount;
    mpz_t part;
    mpz_t value;
    mpz_t total;
    mpz_init_set(amount, trial->n);
    mpz_inits(part, value, total, NULL);
    for (int64_t i = 0; i < count; i++) {
        integer_to_gmp(WIDTH_EXACT, parts[i], part);
        period_exact_value(&trial->found.period, part, value);
        mpz_xor(total, total, value);
        mpz_sub(amount, amount, part);
    }
    assert_int_equal(mpz_cmp(total, trial->target), 0);
    REQUIRE(VECTOR_PUSH(&trial->fixture->task, &trial->moves,
                        mpz_fits_slong_p(amount) ? mpz_get_si(amount) : -1));
    mpz_clears(amount, part, value, total, NULL);
    return trial->moves.count < 5 ? FLOW_CONTINUE : FLOW_STOP;
}

// The amounts of the moves from 10^100 + extra to value 0, with -1 for a huge one.
static void check_far(const char *rules, int extra, Flow flow, const char *amounts) {
    Trial trial;
    trial_open(&trial, rules, MEASURE_GRUNDY);
    mpz_ui_pow_ui(trial.n, 10, 100);
    mpz_add_ui(trial.n, trial.n, extra);
    assert_int_equal(
        heap_moves_to(trial.heap, &trial.found.period, trial.n, trial.target, note_amount, &trial),
        flow);
    Text text = {.task = &trial.fixture->task};
    for (int64_t i = 0; i < trial.moves.count; i++) {
        text_format(&text, "%s%lld", i ? " " : "", (long long)trial.moves.items[i]);
    }
    assert_string_equal(text_string(&text), amounts);
    text_free(&text);
    trial_close(&trial);
}

static void solves_for_moves_at_ten_to_the_hundred(void **state) {
    (void)state;
    check_far("move n - k for k in [2, 3]", 4, FLOW_CONTINUE, "3");
    check_far("move n - k for k in 1..10 ** 9 - 1", 123456789, FLOW_CONTINUE, "123456789");
    check_far("move n - k for k in 1..n", 0, FLOW_CONTINUE, "-1");
    check_far("move n - k for k in 1..n if k != 3", 0, FLOW_CONTINUE, "-1 -1");
    check_far("move n - k for k in powers(4, n)", 0, FLOW_CONTINUE, "");
    check_far("move n - k for k in powers(4, n)", 4, FLOW_STOP, "4 64 1024 16384 262144");
    check_far("move n - 1; move n - p for p in primes(n)", 3, FLOW_STOP, "3 7 11 19 23");
    check_far("split [i, n - 1 - i] for i in 0..n - 1", 1, FLOW_STOP, "1 1 1 1 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_exactly_the_moves_of_the_rules),
        cmocka_unit_test(solves_for_moves_at_ten_to_the_hundred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
