// Alpha-beta gives the margins of plain search, on seeded random games: compiled by `run`, and
// emitted under sanitizers. The problems of random_test.c seldom meet the bound of an earlier
// query.
#include <inttypes.h>
#include <string.h>

#include "positions/random_codes.h"
#include "support/agreement.h"
#include "support/testing.h"

enum { CASES = 3, WEIGHTS = 12 };

// The limits are far beyond the input, so that no table fits. A move has its clauses after `|`, and
// binds `i`. Each query is asked for several values of `n`, and so meets the bounds of earlier
// ones.
typedef struct {
    const char *state;
    const char *moves[3];
    const char *size; // an integer of the state
    const char *start;
} Family;

static const Family families[] = {
    {"m in 0..2**N - 1, z",
     {"m - (1 << i), z| for i in range(N) if m >> i & 1",
      "m & m - 1, (z + i) % 3| for i in 0..1 if m", "m >> i, 1| for i in 1..2 if m"},
     "popcount(m)",
     "2**n - 1, 0"},
    {"a, b, z",
     {"a - 5 * i, b, z| for i in 1..3", "a - 5, b - 5 * i, z| for i in 0..1",
      "a, b - 5 * i, z| for i in [2, 1]"},
     "a // 5 + b // 5",
     "n * n * n * 20, N % 4 * 5, w[0] * 1e6"},
    {"a[], z",
     {"drop(a, i), z| for i in range(len(a))", "a[i:], 1| for i in 1..2 if a",
      "a[:-1], z // 2| let i = z if a"},
     "len(a)",
     "w[:n], 5"},
    {"a[]",
     {"put(a, i, a[i] // 3)| for i in range(len(a)) if a[i]", "reversed(a[1:])| if a let i = a[0]",
      "a[i:]| for i in 1..2 if len(a) > 2"},
     "sum(a)",
     "w[:n // 2]"},
};

static void append_score(Random *random, const Family *family, Text *rules) {
    int64_t kind = random_between(random, 0, 2);
    text_format(rules,
                kind == 0   ? " score w[(i + %s) %% 12]"
                : kind == 1 ? " score (%s) * (i + 1) %% 5 - 2"
                            : " score w[i %% 12] - w[(%s) %% 12] * turn",
                family->size);
}

static void append_rules(Random *random, const Family *family, Text *rules) {
    text_format(rules, "state %s\n", family->state);
    for (int i = 0; i < COUNT_OF(family->moves); i++) {
        const char *clauses = strchr(family->moves[i], '|');
        if (i > 0 && one_in(random, 3)) {
            continue;
        }
        text_format(rules, "move %.*s", (int)(clauses - family->moves[i]), family->moves[i]);
        if (i == 0 || !one_in(random, 3)) {
            append_score(random, family, rules);
        }
        text_format(rules, "%s%s\n", one_in(random, 4) ? " again" : "", clauses + 1);
    }
    if (one_in(random, 2)) {
        text_format(rules, "payoff w[0] - 4 if %s == 2\n", family->size);
    }
    text_append(rules, one_in(random, 2) ? "payoff 3 - w[2]\n" : "");
    text_append(rules, "cases 1..9\nread N in 1..40, w[12] in 0..9\n");
    text_format(rules, "print [(value(%s), count_winning_moves(%s)) for n in %s]\n", family->start,
                family->start, one_in(random, 2) ? "reversed(1..N)" : "[N - 1, 2, N, N - 2]");
}

static void random_games_agree_with_plain_search(void **unused) {
    (void)unused;
    Seeds seeds = test_seeds(COUNT_OF(families));
    for (uint64_t seed = seeds.first; seed <= seeds.last; seed++) {
        announce_seed(seed);
        Scratch *scratch = scratch_open();
        Random random = {seed};
        Text rules = {.task = &scratch->task};
        Text input = {.task = &scratch->task};
        append_rules(&random, &families[seed % COUNT_OF(families)], &rules);
        text_format(&input, "%d", CASES);
        for (int i = 0; i < CASES * (1 + WEIGHTS); i++) {
            text_format(&input, " %" PRId64,
                        i % (1 + WEIGHTS) ? random_between(&random, 0, 9)
                                          : random_between(&random, 6, 11));
        }
        if (!check_generated_code(scratch, text_string(&rules), text_string(&input), "cuts_off(")) {
            FAIL("the problem in %s fails, or is not pruned", scratch->folder);
        }
        text_free(&rules);
        text_free(&input);
        scratch_close(scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_games_agree_with_plain_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
