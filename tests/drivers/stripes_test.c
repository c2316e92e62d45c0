// A table in stripes gives the same output with any number of threads, and that of plain search.
// `--engine compiled` cuts even a small table into stripes.
#include "base/random.h"
#include "support/contest.h"
#include "support/seeds.h"
#include "support/testing.h"

static const char *pick(Random *random, const char *const *choices, int count) {
    return choices[random_between(random, 0, count - 1)];
}

#define PICK(...)                                                                                  \
    pick(random, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

// Moves take `a` down and `b` one way or the other. The seeds take turns with the measures.
static void write_rules(Random *random, uint64_t seed, Text *rules) {
    bool has_points = seed % 3 == 0;
    const char *sign = PICK("-", "+");
    const char *third = PICK(", c", "");
    text_format(rules, "state a in 0..N, b in 0..N%s\n", *third ? ", c in 0..3" : "");
    for (int i = 0; i < 3; i++) {
        text_format(rules, "move a - %s, b %s %s%s%s for k in %s%s\n",
                    i == 0 ? "k" : PICK("0", "1"), sign, i == 0 ? PICK("0", "1") : "k",
                    *third ? PICK(", c", ", 3 - c") : "",
                    has_points ? PICK(" score k", " score sum(A[:a]) - k", " score A[b]") : "",
                    PICK("[1, 3, 4]", "squares(N)", "range(1, N + 1) if k % 7 != 3"),
                    seed % 3 == 1 ? PICK("", " if k > turn") : "");
    }
    const char *query = has_points ? "value" : seed % 3 == 1 ? "wins" : "grundy";
    text_format(rules,
                "read N in 1..99; read A[N + 1] in 0..9\n"
                "print [%s(a, b%s) for b in 0..N] for a in 0..N\n",
                query, *third ? ", 1" : "");
}

static Contest *run_with(const char *rules, const char *input, const char *engine,
                         const char *threads) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "engine", engine);
    set_option(contest->handle, "threads", threads);
    assert_int_equal(contest_run(contest, input), GRUNDY_DONE);
    return contest;
}

static void threads_agree_with_plain_search(void **unused) {
    (void)unused;
    Task task;
    task_init(&task);
    Seeds seeds = test_seeds(6);
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Random random = {seed};
        Text rules = {.task = &task};
        Text input = {.task = &task};
        write_rules(&random, seed, &rules);
        text_append(&input, "40");
        for (int i = 0; i <= 40; i++) {
            text_format(&input, " %d", (int)random_between(&random, 0, 9));
        }
        Contest *plain = run_with(rules.bytes, input.bytes, "plain", "1");
        for (int i = 0; i < 2; i++) {
            Contest *striped = run_with(rules.bytes, input.bytes, "compiled", i ? "3" : "1");
            assert_string_equal(text_string(&striped->output), text_string(&plain->output));
            contest_close(striped);
        }
        contest_close(plain);
        text_free(&rules);
        text_free(&input);
    }
}

static Contest *open_with_threads(const char *rules) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "engine", "compiled");
    set_option(contest->handle, "threads", "4");
    return contest;
}

static void an_overflow_or_a_limit_stops_every_thread(void **unused) {
    (void)unused;
    Contest *contest =
        open_with_threads("state a in 0..3, b; move a - 1, b; move a, b - 1 score 1e16 again\n"
                          "read N in 1..1500; print max(value(a, N) for a in 0..3)");
    contest_expect(contest, "1500", "15000000000000000000\n");
    contest_close(contest);
    contest = open_with_threads(
        "state a, b; move a - k, b - j score k * j % 1009 for k in 1..a for j in 0..b\n"
        "read N in 1..1500; print value(N, N), value(N - 1, N)");
    set_option(contest->handle, "time-limit", "0.5");
    assert_int_equal(contest_run(contest, "1500"), GRUNDY_UNCERTAIN);
    contest_close(contest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_agree_with_plain_search),
        cmocka_unit_test(an_overflow_or_a_limit_stops_every_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
