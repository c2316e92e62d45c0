// `run`: input in all its forms, the errors that it gets, and published answers.
#include <stdio.h>
#include <string.h>

#include "api/handle.h"
#include "base/random.h"
#include "support/contest.h"
#include "support/program.h"
#include "support/testing.h"

static const char BOARDS[] = "cases 1..3\n"
                             "read R in 1..3, C in 1..3\n"
                             "read grid[R][C] in \".#가\"\n"
                             "read weights[R] in -5..5\n"
                             "require sum(weights) != 7\n"
                             "print case, grid, weights\n";

static void reads_every_kind_of_variable(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"read x in int, y in int; print y, x", "-9223372036854775808 +007",
         "7 -9223372036854775808\n"},
        {"read n; print n", "1e12", "1000000000000\n"},
        {"read who in [\"Chef\", \"Chefu\"], c in \"xy\"; print c + who", "Chefu y", "yChefu\n"},
        {"read n; read a[n] in [\"up\", \"down\"]; print reversed(a)", "2 up\ndown", "down up\n"},
        {"read n; read e[n][2]; print [b for a, b in e]", "2\n1 2 3\n4", "2 4\n"},
        {"read n; read rows[n][1..]; print [len(r) for r in rows]", "3\n1 2\n\n3\n4 5 6",
         "2 1 3\n"},
        {"read k, a[]; read b[]; print len(a), len(b)", "0\n1 2\n", "0 2\n"},
        {"read k, a[1..]; print len(a)", "0\n1 2\n", "2\n"},
        {"read a[]; print len(a)", "", "0\n"},
        {"read n; read s[n] in \"ab\"; read m; print len(s), m", "0\n\n5\n", "0 5\n"},
        {"read p in [(1, 2), (3, 4)]; print p[1]", "3 4", "4\n"},
        {"cases 0..5; read n; print n", "0", ""},
        {"param k default 3; read n in 0..k; print n + k", "2", "5\n"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Contest *contest = contest_open(rows[i][0]);
        contest_expect(contest, rows[i][1], rows[i][2]);
        contest_close(contest);
    }
}

static void expect_in_any_pieces(Contest *contest, const char *input, size_t length,
                                 const char *output) {
    for (size_t piece = 1; piece <= length; piece += 1 + piece / 4) {
        assert_int_equal(contest_run_bytes(contest, input, length, piece), GRUNDY_DONE);
        assert_string_equal(text_string(&contest->output), output);
    }
}

static void reads_input_as_people_save_it(void **state) {
    (void)state;
    static const char *const forms[] = {
        "1\n2 2\n.#\n가.\n-1 2\n",
        "1\r\n2 2\r\n.#\r\n가.\r\n-1 2\r\n\x1A",
        "1\r2 2\r.#\r가.\r-1 2",
        "\uFEFF1\n\n\n\t2\t2 \n  .#\n\n가.\n-1   2\n\n\n",
        "1\n2\u00A02\n.\u200B#\n가.\u3000\n\u22121 \uFF12",
    };
    Contest *contest = contest_open(BOARDS);
    for (int i = 0; i < COUNT_OF(forms); i++) {
        expect_in_any_pieces(contest, forms[i], strlen(forms[i]), "1 .# 가. -1 2\n");
    }
    static const uint16_t units[] = u"\uFEFF1\r\n2 2\r\n.#\r\n가.\r\n-1 2\r\n";
    for (int form = 0; form < 4; form++) {
        char bytes[sizeof units];
        size_t length = 0;
        for (int i = form / 2; units[i]; i++, length += 2) {
            bytes[length + form % 2] = (char)(units[i] & 0xFF);
            bytes[length + 1 - form % 2] = (char)(units[i] >> 8);
        }
        expect_in_any_pieces(contest, bytes, length, "1 .# 가. -1 2\n");
    }
    contest_close(contest);
}

static void names_the_case_the_line_and_the_variable(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"", "line 1 of the input: it ends where the number of cases should be"},
        {"4", "line 1 of the input: the number of cases = 4 is outside its domain"},
        {"2\n1 1\n.\n0\n1", "case 2: line 5 of the input: it ends where C should be"},
        {"1\n2 1\n.\n#\n3\n", "case 1: line 5 of the input: it ends where weights[1] should be"},
        {"1\r\n\r\n1 9\r\n", "case 1: line 3 of the input: C = 9 is outside its domain"},
        {"1\n3 2\n..\n.\n..\n", "case 1: line 4 of the input: grid[1] has length 1"},
        {"1\n2 2\n.x\n..\n", "case 1: line 3 of the input: grid[0] holds \"x\""},
        {"1\n2 1\n.\n.\n1\n6\n", "case 1: line 6 of the input: weights[1] = 6 is outside"},
        {"1\nR 1\n", "case 1: line 2 of the input: R "},
        {"1\n1 99999999999999999999\n", "case 1: line 2 of the input: C "},
        {"1\n2 1\n.\n.\n3 4\n",
         "case 1: line 5 of the input: this requirement does not hold for weights"},
        {"1\n1 1\n.\n0\n\n8\n", "case 1: line 6 of the input: \"8\" is left over after weights"},
    };
    Contest *contest = contest_open(BOARDS);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        for (size_t piece = 1; piece <= 100; piece *= 100) {
            assert_int_equal(contest_run_bytes(contest, rows[i][0], strlen(rows[i][0]), piece),
                             GRUNDY_INVALID);
            assert_contains(contest_field(contest, "error.message"), rows[i][1]);
        }
    }
    contest_close(contest);
}

static const char ROWS[] =
    "cases 1..2; read n in 0..9; read e[n][2] in -3..n; read a in 0..9, b in 1..n times n\n"
    "read c[n] in 0..4e18; read wide[2][7] in 0..999\n"
    "print len(e), [u - w for u, w in e], [e[i][1] + e[~i][0] for i in range(n)]\n"
    "print [(i, max(row)) for i, row in enumerate(e)], [e[i] for i in range(n)], sorted(e)\n"
    "print [w for u, w in e], a, b, c, wide\n";

static void names_the_line_of_a_row(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"1\r\n3\r\n1 2\r\n\r\n3 4\r\n1 1\r\n", "line 5 of the input: e[1][1] = 4 is outside"},
        {"1\n2\n1 2\n2", "line 4 of the input: it ends where e[1][1] should be"},
        {"1\r2\r1 2\r2 1\r9 1\r9 3\r", "line 6 of the input: b[1] = 3 is outside"},
        {"1 1 1 1 1 1\n4000000000000000001\n", "line 2 of the input: c[0] = "},
    };
    Contest *contest = contest_open(ROWS);
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(contest_run(contest, rows[i][0]), GRUNDY_INVALID);
        assert_contains(contest_field(contest, "error.message"), rows[i][1]);
    }
    contest_close(contest);
}

// The plain engine holds rows as rows, and input that comes a byte at a time is read singly.
static void reads_rows_in_bulk_as_it_does_singly(void **state) {
    (void)state;
    static const char *const gaps[] = {" ", " ", "\n", "\r\n", "\r", " \n\n", "\t"};
    static const char *const odd[] = {"+1", "1e0", "-4", "10",
                                      "-",  "1x",  "-0", "18446744073709551617"};
    Contest *bulk = contest_open(ROWS);
    Contest *singly = contest_open(ROWS);
    set_option(singly->handle, "engine", "plain");
    Random random = {1};
    for (int round = 0; round < 300; round++) {
        Text input = {.task = &bulk->task};
        text_append(&input, "2");
        for (int i = 0; i < 2; i++) {
            int64_t n = random_between(&random, 0, 5);
            text_format(&input, "\n%d\n", (int)n);
            for (int64_t left = 5 * n + 14; left > 0; left--) {
                if (random_between(&random, 0, 59) == 0) {
                    text_append(&input, odd[random_between(&random, 0, COUNT_OF(odd) - 1)]);
                } else {
                    text_append_integer(&input, random_between(&random, n > 0, n));
                }
                text_append(&input, gaps[random_between(&random, 0, COUNT_OF(gaps) - 1)]);
            }
        }
        assert_int_equal(contest_run(bulk, input.bytes),
                         contest_run_bytes(singly, input.bytes, input.length, 1));
        assert_string_equal(text_string(&bulk->output), text_string(&singly->output));
        assert_string_equal(contest_field(bulk, "error.message"),
                            contest_field(singly, "error.message"));
        text_free(&input);
    }
    contest_close(bulk);
    contest_close(singly);
}

static void reads_grids_as_bytes(void **state) {
    (void)state;
    static const char *const rows[][2] = {
        {"1 0\n0 0", "the index 0 is out of range for a length of 0"},
        {"2 2\n..\n..\n1 1 1 1\n2 9", "the index 2 is out of range for a length of 2"},
        {"2 2\n..\n..\n1 1 1 1\n1 -3", "the index -3 is out of range for a length of 2"},
        {"2 2\n..\n\n...\n", "line 4 of the input: g[1] has length 3"},
        {"2 2\n..\n.\n", "line 3 of the input: g[1] has length 1"},
        {"2 2\n.x\n..\n", "line 2 of the input: g[0] holds \"x\""},
        {"2 2\n..\n..\n1 1\n1 256\n", "line 5 of the input: a[1][1] = 256 is outside"},
        {"2 2\n..\n", "it ends where g[1] should be"},
    };
    Contest *contest = contest_open("read H in 1..9, W in 0..9; read g[H][W] in \".#\"\n"
                                    "read a[H][W] in 1..255; read r in int, c in int\n"
                                    "print len(g), g[r][c], a[r][c]\nprint g[-1], max(a[-1])");
    assert_int_equal(contest_run(contest, "2 2\r\n.#\r\n#.\r\n1 2e0\r\n+3 255\r\n-1 -2"),
                     GRUNDY_DONE);
    assert_string_equal(text_string(&contest->output), "2 # 3\n#. 255\n");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_int_equal(contest_run(contest, rows[i][0]), GRUNDY_INVALID);
        assert_contains(contest_field(contest, "error.message"), rows[i][1]);
    }
    contest_close(contest);
}

static void spends_nothing_on_a_length_that_is_only_claimed(void **state) {
    (void)state;
    Contest *contest = contest_open("read n; read a[n][n]; print 0");
    set_option(contest->handle, "memory-limit", "16M");
    assert_int_equal(contest_run(contest, "1000000000000 1 2"), GRUNDY_INVALID);
    assert_contains(contest_field(contest, "error.message"), "it ends where a[0][2] should be");
    contest_close(contest);
}

static ptrdiff_t read_blanks(void *data, char *bytes, size_t capacity) {
    (void)data;
    memset(bytes, ' ', capacity);
    return (ptrdiff_t)capacity;
}

static int refuse_output(void *data, const char *bytes, size_t length) {
    (void)data, (void)bytes, (void)length;
    return 1;
}

static void stops_at_the_limit_on_input(void **state) {
    (void)state;
    Contest *contest = contest_open("stone-game-1");
    set_option(contest->handle, "memory-limit", "16M");
    set_option(contest->handle, "time-limit", "0");
    assert_int_equal(grundy_run(contest->handle, read_blanks, refuse_output, NULL), GRUNDY_INVALID);
    assert_contains(contest_field(contest, "error.message"), "longer than the limit of 1 GiB");
    contest_close(contest);
}

static void refuses_rules_with_no_output(void **state) {
    (void)state;
    Contest *contest = contest_open("move n - 1");
    assert_int_equal(contest_run(contest, "5"), GRUNDY_INVALID);
    assert_contains(contest_field(contest, "error.message"), "do not describe a judge's input");
    contest_close(contest);
}

static int64_t steps_of_run(Contest *contest, const char *input) {
    int64_t before = task_steps(&contest->handle->task);
    assert_int_equal(contest_run(contest, input), GRUNDY_DONE);
    return task_steps(&contest->handle->task) - before;
}

static void keeps_positions_while_the_rules_stay(void **state) {
    (void)state;
    Contest *contest = contest_open("state a, b; move a - K, b; move a, b - 1\n"
                                    "cases 1..9; read A, B, K; print grundy(A, B)");
    set_option(contest->handle, "engine", "plain");
    int64_t one = steps_of_run(contest, "1  99 99 1");
    int64_t four = steps_of_run(contest, "4  99 99 1  98 99 1  99 98 1  97 97 1");
    assert_in_range(four, one, one + one / 10);
    contest_close(contest);
}

static void forgets_positions_when_the_rules_change(void **state) {
    (void)state;
    Contest *contest =
        contest_open("move n - k for k in 1..K; cases 1..9; read N, K; print grundy(N)");
    contest_expect(contest, "4\n10 2\n11 2\n11 4\n10 2\n", "1\n2\n1\n1\n");
    contest_close(contest);
}

static void takes_integers_of_any_size_where_the_domain_does(void **state) {
    (void)state;
    Contest *contest =
        contest_open("move n - k for k in [1, 3, 4]; cases 1..9; read N in 1..1e100\n"
                     "print wins(N), grundy(N), N % 7");
    contest_expect(contest, "4\n9\n4611686018427387904\n1e100\n70000000000000000000000000000002\n",
                   "0 0 2\n1 2 4\n1 2 4\n0 0 2\n");
    assert_string_equal(contest_field(contest, "basis"), "proved");
    assert_int_equal(contest_run(contest, "1 1e101"), GRUNDY_INVALID);
    contest_close(contest);
    contest = contest_open(
        "move n - k for k in 1..n; read A[2] in 0..2**70; print xor(grundy(x) for x in A)");
    contest_expect(contest, "2^70 5", "1180591620717411303429\n");
    contest_close(contest);
}

// Palindromes are beyond the prover.
static void says_when_the_output_is_a_conjecture(void **state) {
    (void)state;
    const char *rules =
        "move n - k for k in 1..n if str(k) == reversed(str(k)); read N; print wins(N)";
    Run *run = RUN_GRUNDY("1000000000000000\n", "run", "-e", rules);
    assert_int_equal(run->status, 3);
    assert_string_equal(run->output, "0\n");
    assert_contains(run->errors, "conjectured");
    run_free(run);
}

static void solves_the_stone_games(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"stone-game-1", "5", "SK\n"},
        {"stone-game-2", "4", "SK\n"},
        {"stone-game-3", "7", "CY\n"},
        {"stone-game-4", "8", "CY\n"},
        {"stone-game-5", "1000000000000", "CY\n"},
        {"stone-game-6", "999999999999", "CY\n"},
        {"stone-game-7", "999999999997", "CY\n"},
        {"stone-game-7", "999999999999", "SK\n"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        Contest *contest = contest_open(rows[i][0]);
        contest_expect(contest, rows[i][1], rows[i][2]);
        contest_close(contest);
    }
}

static void matches_the_table_of_stone_game_8(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Text table = {.task = &task};
    read_shared_data("tables/stone-game-8.tsv", &table);
    Contest *contest = contest_open("stone-game-8");
    int rows = 0;
    for (char *line = strtok(table.bytes, "\n"); line; line = strtok(NULL, "\n")) {
        char heaps[32];
        char amounts[128];
        char answer[32];
        if (sscanf(line, "%31[0-9] %127s %30s", heaps, amounts, answer) != 3) {
            continue;
        }
        int count = 1;
        for (char *comma = strchr(amounts, ','); comma; comma = strchr(comma, ','), count++) {
            *comma = ' ';
        }
        char input[256];
        char output[64];
        snprintf(input, sizeof input, "%s\n%d\n%s\n", heaps, count, amounts);
        snprintf(output, sizeof output, "%s\n", answer);
        contest_expect(contest, input, output);
        rows++;
    }
    assert_true(rows >= 12);
    contest_close(contest);
    text_free(&table);
}

static void expect_official_answers(const char *game, const char *set) {
    Task task;
    task_init(&task);
    Text texts[] = {{.task = &task}, {.task = &task}};
    for (int i = 0; i < 2; i++) {
        char path[64];
        snprintf(path, sizeof path, "codejam/bacterial-tactics/%s.%s", set, i ? "ans" : "in");
        read_shared_data(path, &texts[i]);
    }
    Contest *contest = contest_open(game);
    contest_expect(contest, text_string(&texts[0]), text_string(&texts[1]));
    contest_close(contest);
    text_free(&texts[0]);
    text_free(&texts[1]);
}

static void matches_the_official_data_of_bacterial_tactics(void **state) {
    (void)state;
    expect_official_answers("bacterial-tactics", "sample");
    expect_official_answers("bacterial-tactics", "set1");
    expect_official_answers("bacterial-tactics", "set2");
    expect_official_answers("bacterial-tactics-literal", "set1");
}

static void counts_the_openings_of_a_wide_board(void **state) {
    (void)state;
    Contest *contest = contest_open("bacterial-tactics");
    contest_expect(contest, "1\n3 11\n...........\n......#....\n#..........\n", "Case #1: 15\n");
    contest_close(contest);
}

static void prints_results_and_errors_apart(void **state) {
    (void)state;
    Run *run = RUN_GRUNDY("5\n", "run", "stone-game-7");
    assert_int_equal(run->status, 0);
    assert_string_equal(run->output, "CY\n");
    assert_string_equal(run->errors, "");
    run_free(run);

    run = RUN_GRUNDY("5 6\n", "run", "stone-game-7");
    assert_int_equal(run->status, 2);
    assert_string_equal(run->output, "");
    assert_contains(run->errors, "\"6\" is left over after N");
    assert_contains(run->errors, "`cases 1..100`");
    run_free(run);

    run = RUN_GRUNDY("6\n", "run", "stone-game-1", "--json");
    assert_contains(run->output, "\"output\": \"CY\\n\"");
    run_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_kind_of_variable),
        cmocka_unit_test(reads_input_as_people_save_it),
        cmocka_unit_test(names_the_case_the_line_and_the_variable),
        cmocka_unit_test(names_the_line_of_a_row),
        cmocka_unit_test(reads_rows_in_bulk_as_it_does_singly),
        cmocka_unit_test(reads_grids_as_bytes),
        cmocka_unit_test(spends_nothing_on_a_length_that_is_only_claimed),
        cmocka_unit_test(stops_at_the_limit_on_input),
        cmocka_unit_test(refuses_rules_with_no_output),
        cmocka_unit_test(keeps_positions_while_the_rules_stay),
        cmocka_unit_test(forgets_positions_when_the_rules_change),
        cmocka_unit_test(takes_integers_of_any_size_where_the_domain_does),
        cmocka_unit_test(says_when_the_output_is_a_conjecture),
        cmocka_unit_test(solves_the_stone_games),
        cmocka_unit_test(matches_the_table_of_stone_game_8),
        cmocka_unit_test(matches_the_official_data_of_bacterial_tactics),
        cmocka_unit_test(counts_the_openings_of_a_wide_board),
        cmocka_unit_test(prints_results_and_errors_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
