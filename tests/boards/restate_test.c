// Strips as heaps and sets as lists of moves, against search of the whole board.
#include "boards/restate/restate.h"

#include <string.h>

#include "base/random.h"
#include "contest/restate.h"
#include "emit/write/program.h"
#include "support/emitted.h"
#include "support/searching.h"

#define PICK(random, choices) ((choices)[random_between(random, 0, COUNT_OF(choices) - 1)])

// ---- Random rules ----

// Mostly the empty cell. `height` is 0 for a string, and negative where the rows are short.
static void random_strip(Random *random, const char *letters, int height, int length, Text *text) {
    int64_t blanks = random_between(random, 5, 10);
    int rows = height < 0 ? length : height;
    int width = height < 0 ? -height : length;
    text_truncate(text, 0);
    for (int row = 0; row < rows || row == 0; row++) {
        text_append(text, height == 0 ? "\"" : row == 0 ? "[\"" : ",\"");
        for (int i = 0; i < width; i++) {
            bool is_blank = random_between(random, 0, 9) < blanks;
            text_format(
                text, "%c",
                letters[is_blank ? 0 : random_between(random, 1, (int)strlen(letters) - 1)]);
        }
        text_append(text, "\"");
    }
    text_append(text, height == 0 ? "" : "]");
}

// Some are not local, some treat a few places or lengths apart, and some look past a piece.
static void random_string_rules(Random *random, const char *letters, Text *rules) {
    static const char *const pieces[][2] = {{"x", "."},     {"xx", ".."},   {"xxx", "..."},
                                            {".x", ".."},   {"x.x", "..."}, {"xo", ".."},
                                            {".x.", "..."}, {"o", "."},     {"x.", ".x"}};
    static const char *const guards[] = {
        " if at(s, i - 1, \".\") != \"x\"",
        " if \"x\" not in s[max(i - 1, 0):i + 2]",
        " if i == 0 or s[i - 1] != \".\"",
        " if i > 0",
        " if i + 3 < len(s)",
        " if at(s, i + 1, \"x\") != \"o\"",
        " if all(s[j] == \".\" for j in range(max(i - 2, 0), min(i + 3, len(s))))",
        " if s[i - 1] != \"x\"",
        " if at(s, i - 2, \".\") != \"x\"",
        " if len(s) != 4",
        " if i != 3",
        " if i != 40",
        " if i % 37 != 36",
        " if len(s) < 60",
        " if len(s[i:i - 1]) < 60",
        " if len(s) - i != i"};
    static const char *const sweeps[] = {
        "j == i", "abs(i - j) < 2", "abs(j - i) <= 1 and c == \".\"", "i <= j < i + 2",
        "j >= i", "j in [i, 0]",    "j - i == 0 or j - i == 50",      "j == i or j == 2 * i"};
    static const char *const endings[] = {
        "lose if \"xxx\" in s",
        "win if \"xx\" in s",
        "lose if \"xx\" in s or \"oo\" in s",
        "win if any(s[i] != \".\" != s[i + 1] for i in range(len(s) - 1))",
        "win if s[:1] == \"x\"",
        "lose if not all(s[i + 1:i + 2] != \"x\" for i in marks(s))",
        "win if all(s[i + 1:i + 2] == \"x\" for i in marks(s)[:1]) and \"x\" in s",
        "lose if not any(c == \".\" for c in reversed(s))"};
    static const char *const loops[] = {
        "range(len(s))", "range(len(s))", "reversed(range(len(s)))", "range(len(s) - 1, 0, -1)",
        "free(s)",       "free(s)[:40]"};
    text_format(rules,
                "state s[] in \"%s\"\n"
                "def free(t) = [j for j, c in enumerate(t) if c == \".\"]\n"
                "def marks(t) = [j for j in range(len(t)) if t[j] == \"x\"]\n",
                letters);
    for (int64_t count = random_between(random, 1, 2); count > 0; count--) {
        const char *const *piece = PICK(random, pieces);
        int width = (int)strlen(piece[0]);
        if (width == 1 && random_between(random, 0, 2) == 0) {
            text_format(rules,
                        "move join(\"%s\" if %s else c for j, c in enumerate(s)) "
                        "for i in range(len(s)) if s[i] == \".\"",
                        piece[0], PICK(random, sweeps));
        } else if (width == 1 && random_between(random, 0, 1)) {
            text_format(rules, "move put(s, i, \"%s\") for i, c in enumerate(s) if c == \".\"",
                        piece[0]);
        } else {
            text_format(rules,
                        "move s[:i] + \"%s\" + s[i + %d:] for i in %s "
                        "if s[i:i + %d] == \"%s\"",
                        piece[0], width, PICK(random, loops), width, piece[1]);
        }
        text_format(rules, "%s\n", random_between(random, 0, 2) ? PICK(random, guards) : "");
    }
    text_format(rules, "%s\n", random_between(random, 0, 3) ? "" : PICK(random, endings));
}

// With `is_upright` the strip runs down the rows.
static void random_grid_rules(Random *random, bool is_upright, Text *rules) {
    static const char *const moves[] = {
        ("set(s, y, i) for y in 0..1 if get(s, y, i) == \".\" "
         "and all(get(s, 1 - y, i + d) != \"x\" for d in -1..1)"),
        "set(set(s, 0, i), 1, i) if get(s, 0, i) == get(s, 1, i) == \".\"",
        "set(s, 0, i) if get(s, 0, i) == get(s, 1, i) == \".\" and get(s, 1, i + 1) == \".\"",
        "set(set(s, 1, i), 0, i + 1) if all(get(s, y, i + d) == \".\" for y in 0..1 for d in 0..1)",
        "set(set(s, y, i), y, i + 1) for y in 0..1 if get(s, y, i) == get(s, y, i + 1) == \".\""};
    const char *cell = is_upright ? "i, y" : "y, i";
    text_format(rules,
                "state s[][] in \".x\"\ndef set(s, y, i) = put(s, %s, \"x\")\n"
                "def get(s, y, i) = at(s, %s, \"-\")\n",
                cell, cell);
    for (int64_t count = random_between(random, 1, 2); count > 0; count--) {
        const char *move = PICK(random, moves);
        const char *clauses = strstr(move, " for y") < strstr(move, " if") && strstr(move, " for y")
                                  ? strstr(move, " for y")
                                  : strstr(move, " if");
        text_format(rules, "move %.*s for i in range(len(s%s))%s\n", (int)(clauses - move), move,
                    is_upright ? "" : "[0]", clauses);
    }
}

// ---- Restated problems ----

typedef struct {
    Searcher plain;
    Problem problem;
    Restated restated;
} Pair;

// Tells whether the problem was restated.
static bool pair_open(Pair *pair, const char *rules, bool is_set) {
    const SolverOptions options = {.plain = true, .threads = 1};
    *pair =
        (Pair){.plain = searcher_open(fixture_open(rules, NULL), (SearchOptions){.plain = true})};
    Machine *machine = pair->plain.fixture->machine;
    Task *task = pair->plain.task;
    SUCCEEDS(task, problem_open_game(&pair->problem, machine, &options));
    pair->restated.game = is_set ? restate_set(machine, false) : restate_strip(machine, false);
    SUCCEEDS(task, pair->restated.game ? restated_open(&pair->restated, &pair->problem, &options)
                                       : !task_failed(task));
    return pair->restated.game != NULL;
}

static void pair_close(Pair *pair) {
    restated_close(&pair->restated);
    problem_close(&pair->problem);
    searcher_close(&pair->plain);
}

// The input is for the first variable, or the second where a width comes before it.
static void compare(Pair *pair, const char *input) {
    Task *task = pair->plain.task;
    int index = game_find_parameter(pair->problem.game, "W") == 0;
    Text wanted = {.task = task};
    Text found = {.task = task};
    SUCCEEDS(task, problem_set(&pair->problem, index,
                               searcher_position(&pair->plain, input, 0).parts[0]) &&
                       problem_answer(&pair->problem, &wanted) &&
                       restated_answer(&pair->restated, &pair->problem, &found));
    if (strcmp(text_string(&wanted), text_string(&found)) != 0) {
        FAIL("%s\nat %s: %s, not %s", pair->problem.game->source, input, text_string(&found),
             text_string(&wanted));
    }
    text_free(&wanted);
    text_free(&found);
}

static void random_strips_agree_with_plain_search(void **state) {
    (void)state;
    enum { GAME_COUNT = 150 };
    Random random = {1};
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    int restated[3] = {0};
    for (int i = 0; i < GAME_COUNT; i++) {
        int height = i % 6 == 0 ? 2 : i % 6 == 1 ? -2 : 0;
        const char *letters = height == 0 && random_between(&random, 0, 1) ? ".xo" : ".x";
        text_truncate(&text, 0);
        if (height == 0) {
            random_string_rules(&random, letters, &text);
        } else {
            random_grid_rules(&random, height < 0, &text);
        }
        text_format(&text, "read W in 1..9\nread S%s in \"%s\"\nprint %s(S)\n",
                    height == 0  ? "[]"
                    : height > 0 ? "[2][W]"
                                 : "[1..][2]",
                    letters,
                    strstr(text_string(&text), "\nwin") || strstr(text_string(&text), "\nlose")
                        ? "wins"
                        : "grundy");
        Pair pair;
        bool is_restated = pair_open(&pair, text_string(&text), false);
        for (int j = 0; is_restated && j < 22; j++) {
            random_strip(&random, letters, height, height == 0 ? j % 11 : 1 + j % 7, &text);
            compare(&pair, text_string(&text));
        }
        restated[height / 2 + 1] += is_restated;
        pair_close(&pair);
    }
    text_free(&text);
    assert_true(restated[0] > 5 && restated[1] > 25 && restated[2] > 5);
}

// The rules are grounded only on shorter strips than these, and search grounds them on this very
// one.
static void long_strips_agree_with_search_by_parts(void **state) {
    (void)state;
    Random random = {2};
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    for (int i = 0; i < 60; i++) {
        text_truncate(&text, 0);
        random_string_rules(&random, ".xo", &text);
        Searcher searcher =
            searcher_open(fixture_open(text_string(&text), NULL), (SearchOptions){0});
        Measure measure = searcher.fixture->game->ending_count ? MEASURE_OUTCOME : MEASURE_GRUNDY;
        Solver *solver = solver_create(searcher.fixture->machine,
                                       &(SolverOptions){.threads = 1, .certain_only = true});
        // Pieces keep the parts short, so that even a game with many kinds of parts is soon solved.
        text_truncate(&text, 0);
        for (int64_t end = random_between(&random, 90, 110); (int64_t)text.length < end;) {
            text_format(&text, "%.*s%c", (int)random_between(&random, 3, 7), ".......",
                        "xo"[random_between(&random, 0, 1)]);
        }
        Position position = searcher_position(&searcher, text_string(&text), 0);
        int64_t wanted = 0;
        int64_t found = 0;
        Allowance outer = task_begin_attempt(searcher.task, 1 << 21);
        bool is_solved = search_measure(searcher.search, measure, &position, &wanted);
        SUCCEEDS(searcher.task,
                 task_end_attempt(searcher.task, outer) &&
                     (!is_solved || solver_measure(solver, measure, &position, &found)));
        if (is_solved && found != wanted) {
            FAIL("%s\nat %s: %d, not %d", searcher.fixture->game->source, text_string(&text),
                 (int)found, (int)wanted);
        }
        solver_destroy(solver);
        searcher_close(&searcher);
    }
    text_free(&text);
}

// The sizes are input, and so is the strip. Some of these are not games of heaps.
static void blocks_of_any_size_agree_with_plain_search(void **state) {
    (void)state;
    static const char *const sizes[] = {"for k in [A, B]", "for k in A..B if k != 3",
                                        "let k = A + B", "for k in 0..A if k > 0"};
    static const char *const places[] = {"len(s)", "len(s) - k + 1", "len(s) - k", "1, len(s)"};
    static const char *const guards[] = {
        "s[i:i + k] == \".\" * k",
        "\"x\" not in s[i:i + k]",
        "all(c == \".\" for c in s[i:k + i])",
        "i + k <= len(s) and all(s[j] == \".\" for j in range(i, i + k))",
        "all(s[j] == \".\" for j in range(i, i + k)) if i % 2 == 0",
        "s[i:i + k + 1] == \".\" * (k + 1)",
        "all(s[j] == \".\" for j in i..i + k - 1)"};
    Random random = {4};
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    int restated = 0;
    for (int i = 0; i < 200; i++) {
        const char *letters = random_between(&random, 0, 2) ? ".x" : ".xo";
        text_truncate(&text, 0);
        text_format(&text,
                    "state s[] in \"%s\"\n"
                    "move s[:i] + \"x\" * k + s[i + k:] %s for i in range(%s) if %s\n"
                    "read S[] in \"%s\"; read A in 1..99, B in 1..99; print grundy(S)",
                    letters, PICK(&random, sizes), PICK(&random, places), PICK(&random, guards),
                    letters);
        Pair pair;
        bool is_restated = pair_open(&pair, text_string(&text), false);
        for (int j = 0; is_restated && j < 12; j++) {
            SUCCEEDS(
                pair.plain.task,
                problem_set(&pair.problem, 1, integer_value(random_between(&random, 1, 3))) &&
                    problem_set(&pair.problem, 2, integer_value(random_between(&random, 2, 4))));
            random_strip(&random, letters, 0, j, &text);
            compare(&pair, text_string(&text));
        }
        restated += is_restated;
        pair_close(&pair);
    }
    text_free(&text);
    assert_in_range(restated, 15, 100);
}

static void random_sets_agree_with_plain_search(void **state) {
    (void)state;
    static const char *const moves[] = {
        "[x for x in a if x % k] for k in a",
        "[x for x in a if abs(x - k) > 2 if x != 2 * k] for k in a if k != 5",
        "[x for x in a if x != k and x != m] for k in a for m in a if k < m < k + 4",
        ("[x for x in a if x not in run] for k in a let run = [k, k + 1] if all(x in a for x in "
         "run)"),
        "[x for x in a if x > k or x < k - 2] for k in 1..12 if k in a and k - 2 in a",
        "[y for y in drop(a, i) if gcd(x, y) == 1] for i, x in enumerate(a)",
        "[y for y in a[:i] + a[i + 1:] if y != 2 * a[i]] for i in range(len(a))",
        "drop(a, j) for i, x in enumerate(a) for j, y in enumerate(a) if i < j and x == y",
    };
    Random random = {3};
    int restated = 0;
    for (int i = 0; i < 40; i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "state a[] in 1..12; move %s; move %s; read A[] in 1..12; print grundy(A)",
                 moves[i % COUNT_OF(moves)], PICK(&random, moves));
        Pair pair;
        bool is_restated = pair_open(&pair, text, true);
        for (int j = 0; is_restated && j < 4; j++) {
            for (int k = 0, length = 0; k < 6; k++) {
                length += snprintf(text + length, sizeof text - length, "%c%d%s", k ? ',' : '[',
                                   (int)random_between(&random, 1, 12), k < 5 ? "" : "]");
            }
            compare(&pair, text);
        }
        restated += is_restated;
        pair_close(&pair);
    }
    assert_in_range(restated, 25, 39);
}

// Some moves leave the domain.
static void random_growing_sets_agree_with_plain_search(void **state) {
    (void)state;
    static const char *const moves[] = {
        "sorted(a + [k]) for k in 0..9 if all(abs(k - x) > 1 for x in a)",
        "sorted([k] + a + [k + 2]) for k in 1..9 if k not in a and k + 2 not in a",
        "sorted(a + run) for k in 1..9 let run = [k, 2 * k] if not any(x in a for x in run)",
        ("sorted(a + [k]) for k in 2..9 if k not in a if all(12 // (x - k) != 4 for x in a if x > "
         "2)"),
        "sorted(a + [k]) for k in 1..9 if k != 4 and not (k in a or any(x % k == 1 for x in a))",
    };
    Random random = {5};
    for (int i = 0; i < 20; i++) {
        char text[400];
        snprintf(
            text, sizeof text,
            "state a[] in 1..9; move %s; move %s; read A[] in 1..9; print grundy(A), grundy([])",
            moves[i % COUNT_OF(moves)], PICK(&random, moves));
        Pair pair;
        REQUIRE(pair_open(&pair, text, true));
        for (int j = 0; j < 3; j++) {
            snprintf(text, sizeof text, "[%d,%d]", (int)random_between(&random, 1, 9),
                     (int)random_between(&random, 1, 9));
            compare(&pair, text);
        }
        pair_close(&pair);
    }
}

static void a_set_whose_moves_change_is_declined(void **state) {
    (void)state;
    static const char *const moves[] = {
        "[x for x in a if x != k] for k in a if k + 1 not in a",
        "[x for x in a if x != k] for k in a if len(a) > 2",
        "[x for x in a if x != k] for k in a if k == min(a)",
        "[x for x in a if x != k and x + 1 in a] for k in a",
        "[x for x in a if x != k] for i, k in enumerate(a) if i % 2 == 0",
        "[x for x in a if x != a[i - 1]] for i in range(len(a))",
        "a + [k] for k in 1..9 if k not in a and k - 1 in a",
        "a + [k] for k in 1..9 if k not in a or k + 1 not in a",
        "a + [k] for k in 1..9 if all(x + y != k for x in a for y in a)",
        "a + [len(a)] for k in 1..9 if k not in a",
        "[x + 1 for x in a if x != k] for k in a",
        "[x for x in a if x > 5] for _, _ in enumerate(a)",
        "[x for x in a if x != k] for k in a; lose if len(a) == 1",
    };
    for (int i = 0; i < COUNT_OF(moves); i++) {
        char rules[200];
        snprintf(rules, sizeof rules, "state a[]; move %s; read A[]; print wins(A)", moves[i]);
        Pair pair;
        assert_false(pair_open(&pair, rules, true));
        pair_close(&pair);
    }
}

// A guessed rule over the input is such a problem.
static void a_problem_that_asks_nothing_is_left_alone(void **state) {
    (void)state;
    Pair pair;
    assert_false(pair_open(
        &pair, "state a[]; move a + [k] for k in 1..N if k not in a; read N; print N % 2", true));
    pair_close(&pair);
}

// ---- Whole problems ----

#define KAYLES                                                                                     \
    "state s[] in \".x\"\n"                                                                        \
    "move s[:i] + \"x\" * k + s[i + k:] for k in 1..2 for i in range(len(s)) "                     \
    "if s[i:i + k] == \".\" * k\n"

// The values of Kayles repeat 4 1 2 8 1 4 7 2 1 8 2 7 from heap 72 on, and heap 70 has 6.
static void kayles_on_a_string_has_its_period(void **state) {
    (void)state;
    Contest *contest =
        contest_open(KAYLES "cases 1..9; read N in 0..1e18; print grundy(\".\" * N)");
    const char *input = "3\n70\n999999999999999999\n1000000000000000000\n";
    contest_expect(contest, input, "6\n8\n1\n");
    assert_emitted_print(contest, "formula", input, "6\n8\n1\n");
    contest_close(contest);
    Fixture *fixture = fixture_open(KAYLES, NULL);
    Solver *solver = solver_create(fixture->machine, &(SolverOptions){.threads = 1});
    const Pattern *pattern = NULL;
    SUCCEEDS(&fixture->task, solver_pattern(solver, MEASURE_GRUNDY, &pattern));
    assert_int_equal(pattern->basis, BASIS_PROVED);
    assert_contains(pattern->claim.formula->text, "[n % 12] for run in runs(s)");
    solver_destroy(solver);
    fixture_close(fixture);
}

static void solutions_solve_strips_as_heaps(void **state) {
    (void)state;
    static const char *const problems[][3] = {
        {"state s[] in \".x\"; move put(s, i, \"x\") for i, c in enumerate(s) if c == \".\"\n"
         "lose if \"xxx\" in s; cases 1..9; read S[1..90] in \".x\"\n"
         "print [i for i, c in enumerate(S) if c == \".\" and loses(put(S, i, \"x\"))]",
         "table", "4\n..\n.x.x..\n.....x.......\n...x...............................x.....\n"},
        {"state s[] in \".x\"; move s[:i] + \"xx\" + s[i + 2:] as i for i in range(len(s))\n"
         "    if s[i:i + 2] == \"..\"\n"
         "cases until N == 0; read N in 0..200; total N <= 999\n"
         "choose i for i in winning_moves(\".\" * N); print wins(\".\" * N)",
         "formula", "70\n5\n150\n0\n"},
        {"state a[] in 0..1; move a[:i] + [1] * k + a[i + k:] for k in K\n"
         "    for i in range(len(a) - k + 1) if 1 not in a[i:i + k]\n"
         "read K[3] in 1..999; read P[4] in 1..999; print [grundy([0] * p) for p in P]",
         "table", "70 100 3\n999 500 2 173\n"},
    };
    for (int i = 0; i < COUNT_OF(problems); i++) {
        Contest *contest = contest_open(problems[i][0]);
        assert_emitted_agree(contest, problems[i][1], problems[i][2]);
        contest_close(contest);
    }
}

// The moves take more than a word. Both problems are the same game.
static void solutions_solve_sets_by_parts(void **state) {
    (void)state;
    static const char *const problems[] = {
        "state free[][2] in 1..99\n"
        "move [(a, b) for a, b in free if b <= l or r <= a] for l, r in free\n"
        "cases 1..2; read N in 1..70; read X[3] in 1..70\n"
        "print grundy([(x, x + 2 + (x in X)) for x in 1..N])",
        "state chosen[][2] in 1..99\n"
        "move sorted(chosen + [(x, x + 2 + (x in X))]) for x in 1..N\n"
        "    if all(b <= x or x + 2 + (x in X) <= a for a, b in chosen)\n"
        "cases 1..2; read N in 1..70; read X[3] in 1..70; print grundy([])"};
    const char *input = "2\n69\n1 20 66\n66\n7 8 40\n";
    Contest *board = contest_open(problems[0]);
    assert_int_equal(contest_run(board, input), GRUNDY_DONE);
    for (int i = 0; i < 2 * COUNT_OF(problems); i++) {
        Pair pair;
        REQUIRE(pair_open(&pair, problems[i / 2], true));
        Machine *machine = pair.restated.problem.machine;
        Plan plan = {.language = i % 2 ? LANGUAGE_PYTHON : LANGUAGE_C};
        Text source = {.task = pair.plain.task};
        SUCCEEDS(source.task, plan_problem(&plan, machine));
        plan_take_parts(&plan);
        SUCCEEDS(source.task, write_program(&plan, machine, &source));
        assert_source_prints(plan.language, text_string(&source), input,
                             text_string(&board->output));
        text_free(&source);
        plan_free(&plan);
        pair_close(&pair);
    }
    Contest *growing = contest_open(problems[1]);
    contest_expect(growing, input, text_string(&board->output));
    contest_close(growing);
    contest_close(board);
}

// Each looks the same at all places of the one length that is grounded first.
static void what_spans_the_whole_strip_is_not_local(void **state) {
    (void)state;
    Contest *contest = contest_open(
        "state s[] in \".x\"; move put(s, i, \"x\") for i in range(len(s)) if s[i] == \".\"\n"
        "lose if s[0] == \"x\" and s[-1] == \"x\"\n"
        "read N in 1..99; print wins(\".\" + \"x\" * N + \"..\" + \"x\" * N + \".\")");
    contest_expect(contest, "35\n", "0\n");
    contest_close(contest);
    contest = contest_open(
        "state s[] in \".x\"; move join(\"x\" if c == \".\" else \"?\" for j, c in enumerate(s))\n"
        "read N in 1..200; print grundy(\".\" * N)");
    contest_expect(contest, "100\n", "1\n");
    contest_close(contest);
}

// Each game would be `N % 2` if it were local. On 41 cells the first lasts 40 moves and the
// second none. In the last, filling cell 0 fills cell 40 too, and those two have the value 2.
static void the_length_of_a_long_sequence_is_not_local(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"put(s, i, \"x\")", "sum(1 for p in enumerate(s[:i])) < 40", "0\n"},
        {"put(s, i, \"x\")", "len([1 for p in enumerate(range(len(s)))]) < 40", "0\n"},
        {"join(\"x\" if len((i - j)..(j - i)) in [1, 81] else s[j] for j in range(len(s)))", "True",
         "3\n"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        char rules[300];
        snprintf(rules, sizeof rules,
                 "state s[] in \".x\"; move %s for i in range(len(s)) if s[i] == \".\" if %s\n"
                 "read N in 1..99; print grundy(\".\" * N)",
                 rows[i][0], rows[i][1]);
        Pair pair;
        assert_false(pair_open(&pair, rules, false));
        pair_close(&pair);
        Contest *contest = contest_open(rules);
        contest_expect(contest, "41\n", rows[i][2]);
        contest_close(contest);
    }
}

static void the_spelling_of_a_strip_does_not_matter(void **state) {
    (void)state;
    static const char *const loops[] = {"reversed(range(len(s)))", "range(len(s) - 1, -1, -1)",
                                        "free(s)", "reversed(free(s))"};
    static const char *const endings[] = {
        "three(s)", "not all(s[i:i + 3] != \"###\" for i in range(len(s)))", "not goes_on(s)",
        "any(s[j:j + 3] == \"###\" for j in reversed(range(len(s))))"};
    for (int i = 0; i < COUNT_OF(loops); i++) {
        char rules[600];
        snprintf(rules, sizeof rules,
                 "state s[] in \"o#\"; def free(t) = [j for j, c in enumerate(t) if c == \"o\"]\n"
                 "def three(t) = any(t[j:j + 3] == \"###\" for j in range(len(t) - 2))\n"
                 "def goes_on(t) = \"###\" not in t\n"
                 "move s[:i] + \"#\" + s[i + 1:] for i in %s if s[i] == \"o\"; lose if %s\n"
                 "read S[] in \"o#\"; print wins(S)",
                 loops[i], endings[i]);
        Pair pair;
        REQUIRE(pair_open(&pair, rules, false));
        for (int length = 0; length < 13; length++) {
            char strip[20];
            snprintf(strip, sizeof strip, "\"%.*s\"", length, "oooooooo#ooo");
            compare(&pair, strip);
        }
        pair_close(&pair);
    }
}

static void a_grid_that_may_be_ragged_is_no_strip(void **state) {
    (void)state;
    static const char *const inputs[] = {
        "read a[N] in \".x\", b[N] in \".x\"; print grundy([a, b])",
        "read a[1..9] in \".x\", b[1..9] in \".x\"; print grundy([a, b])",
        "read K[2] in 1..9; print grundy([\".\" * k for k in K])"};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        char rules[400];
        snprintf(rules, sizeof rules,
                 "state g[][] in \".x\"\n"
                 "move [put(g[0], i, \"x\"), put(g[1], i, \"x\") if i < len(g[1]) else g[1]]\n"
                 "    for i in range(len(g[0])) if g[0][i] == \".\" and g[1][i:i + 1] != \"x\"\n"
                 "read N in 1..9; %s",
                 inputs[i]);
        Pair pair;
        assert_int_equal(pair_open(&pair, rules, false), i == 0);
        pair_close(&pair);
    }
}

static void a_helper_does_not_change_the_formula_of_a_strip(void **state) {
    (void)state;
    Fixture *fixture = fixture_open(KAYLES "def runs(s) = [s]", NULL);
    Solver *solver = solver_create(fixture->machine, &(SolverOptions){.threads = 1});
    const Pattern *pattern = NULL;
    Allowance outer = task_begin_attempt(&fixture->task, 1 << 22);
    bool is_found = solver_pattern(solver, MEASURE_GRUNDY, &pattern);
    SUCCEEDS(&fixture->task, task_end_attempt(&fixture->task, outer));
    assert_true(!is_found || pattern->basis != BASIS_PROVED);
    solver_destroy(solver);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_strips_agree_with_plain_search),
        cmocka_unit_test(long_strips_agree_with_search_by_parts),
        cmocka_unit_test(blocks_of_any_size_agree_with_plain_search),
        cmocka_unit_test(random_sets_agree_with_plain_search),
        cmocka_unit_test(random_growing_sets_agree_with_plain_search),
        cmocka_unit_test(a_set_whose_moves_change_is_declined),
        cmocka_unit_test(a_problem_that_asks_nothing_is_left_alone),
        cmocka_unit_test(kayles_on_a_string_has_its_period),
        cmocka_unit_test(solutions_solve_strips_as_heaps),
        cmocka_unit_test(solutions_solve_sets_by_parts),
        cmocka_unit_test(what_spans_the_whole_strip_is_not_local),
        cmocka_unit_test(the_length_of_a_long_sequence_is_not_local),
        cmocka_unit_test(the_spelling_of_a_strip_does_not_matter),
        cmocka_unit_test(a_grid_that_may_be_ragged_is_no_strip),
        cmocka_unit_test(a_helper_does_not_change_the_formula_of_a_strip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
