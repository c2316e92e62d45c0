// Solving by parts and symmetry, against plain search of the whole board.
#include "boards/solver.h"

#include <string.h>

#include "base/random.h"
#include "search/forms.h"
#include "support/searching.h"

enum { POSITIONS_PER_GAME = 6 };

typedef struct {
    Searcher plain;
    BoardSolver *board; // NULL where the rules were declined
} Pair;

static Pair pair_open(const char *rules, const char *position) {
    Pair pair = {.plain = searcher_open(fixture_open(rules, NULL), (SearchOptions){.plain = true})};
    const Fixture *fixture = pair.plain.fixture;
    if (board_solver_may_apply(fixture->game)) {
        Value state = searcher_position(&pair.plain, position, 0).parts[0];
        pair.board = board_solver_create(fixture->machine, state);
        task_clear(pair.plain.task);
    }
    return pair;
}

static void pair_close(Pair *pair) {
    board_solver_destroy(pair->board);
    searcher_close(&pair->plain);
}

// The turns start short, so that searches are often cut off and taken up again.
static int64_t solve(Pair *pair, BoardMethod method, const char *position, bool seeks_grundy,
                     int turn) {
    REQUIRE(board_solver_load(pair->board, searcher_position(&pair->plain, position, 0).parts[0]));
    BoardQuestion question = {seeks_grundy, turn, method};
    bool is_solved = false;
    int64_t result = 0;
    for (int64_t steps = 64; !is_solved; steps *= 2) {
        SUCCEEDS(pair->plain.task,
                 board_solver_work(pair->board, question, steps, &is_solved, &result));
    }
    return result;
}

static void compare_forms(Pair *pair, const char *position) {
    Task *task = pair->plain.task;
    Position parsed = searcher_position(&pair->plain, position, 0);
    Form *wanted = NULL;
    Form *found = NULL;
    Forms *forms = search_forms(pair->plain.search, &parsed, 1, &wanted);
    REQUIRE(forms);
    for (int64_t steps = 64; !found; steps *= 2) {
        SUCCEEDS(task, board_solver_find_form(pair->board, steps, forms, &found));
    }
    if (found != wanted) {
        FAIL("%s\nat %s, the forms differ", pair->plain.fixture->game->source, position);
    }
}

static void compare(Pair *pair, BoardMethod method, const char *position) {
    const Game *game = pair->plain.fixture->game;
    for (int i = 0; i <= (game->partizan || game_allows_grundy(game)); i++) {
        bool seeks_grundy = i == 1 && !game->partizan;
        int turn = game->partizan ? i : 0;
        int64_t found = solve(pair, method, position, seeks_grundy, turn);
        int64_t wanted = searcher_measure(
            &pair->plain, seeks_grundy ? MEASURE_GRUNDY : MEASURE_OUTCOME, position, turn);
        if (found != wanted) {
            FAIL("%s\nat %s, question %d, method %d: %lld, not %lld", game->source, position, i,
                 method, (long long)found, (long long)wanted);
        }
    }
    if (method == BOARD_EVERY_PART && game->partizan && game->ending_count == 0 && !game->misere) {
        compare_forms(pair, position);
    }
}

// Mostly the first letter. One board in four reads the same backwards, or does so with the other
// two letters exchanged.
static void random_board(Random *random, int height, int width, Text *text) {
    int letters[64];
    int count = height * width;
    int64_t mirror = random_between(random, 0, 7);
    int64_t blanks = random_between(random, 0, 9);
    for (int i = 0; i < count; i++) {
        letters[i] = random_between(random, 0, 9) < blanks ? 0 : (int)random_between(random, 0, 2);
        if (mirror < 2 && 2 * i >= count) {
            letters[i] = mirror ? (3 - letters[count - 1 - i]) % 3 : letters[count - 1 - i];
        }
    }
    text_truncate(text, 0);
    for (int i = 0; i < count; i++) {
        text_format(text, "%s%c", i == 0 ? "[" : i % width == 0 ? "," : "", ".xo"[letters[i]]);
    }
    text_append(text, "]");
}

// Tells whether the rules were grounded.
static bool compare_on_boards(Random *random, const char *rules, int height, int width) {
    Task task;
    task_init(&task);
    Text position = {.task = &task};
    random_board(random, height, width, &position);
    Pair pair = pair_open(rules, text_string(&position));
    BoardMethod method = random_between(random, 0, 2) ? BOARD_NEEDED_PARTS : BOARD_EVERY_PART;
    bool is_grounded = pair.board != NULL;
    for (int i = 0; is_grounded && i < POSITIONS_PER_GAME; i++) {
        compare(&pair, method, text_string(&position));
        random_board(random, height, width, &position);
    }
    pair_close(&pair);
    text_free(&position);
    return is_grounded;
}

#define PICK(random, choices) ((choices)[random_between(random, 0, COUNT_OF(choices) - 1)])

static const char GRID[] = "state b[][] in \".xo\"\n"
                           "def set(b, r, c, x) = put(b, r, put(b[r], c, x))\n"
                           "def on(b, r, c) = 0 <= r < len(b) and 0 <= c < len(b[0])\n";

static const char EACH_CELL[] = "for r in range(len(b)) for c in range(len(b[0]))";

static void random_move(Random *random, const char *mine, const char *theirs, Text *rules) {
    static const char *const directions[] = {
        "[(0, 1)]",          "[(1, 0)]",         "[(0, 1), (1, 0)]",
        "[(0, 1), (0, -1)]", "[(1, 1), (0, 2)]", "[(0, 1), (1, 0), (0, -1), (-1, 0)]"};
    static const char *const places[] = {"", "", "", "", " if (r + c) % 2 == 0", " if c != 1"};
    const char *letters[] = {"\".\"", "\".\"", mine, theirs};
    const char *steps = PICK(random, directions);
    const char *test = random_between(random, 0, 1) ? "==" : "!=";
    int64_t kind = random_between(random, 0, 3);
    if (kind == 0) {
        text_format(rules,
                    "move set(b, r, c, %s) %s if b[r][c] == \".\" and %s(b[r + y][c + x] %s %s "
                    "for y, x in %s if on(b, r + y, c + x))",
                    mine, EACH_CELL, random_between(random, 0, 3) ? "all" : "any", test,
                    PICK(random, letters), steps);
    } else {
        const char *from[] = {PICK(random, letters), PICK(random, letters)};
        const char *to[] = {PICK(random, letters), PICK(random, letters), "b[r + y][c + x]"};
        if (kind == 1) {
            from[0] = from[1] = "\".\"";
            to[0] = to[1] = to[2] = mine;
        }
        text_format(rules, "move set(set(b, r, c, %s), r + y, c + x, %s) %s for y, x in %s ",
                    PICK(random, to), to[1], EACH_CELL, steps);
        text_format(rules, "if on(b, r + y, c + x) and b[r][c] == %s", from[0]);
        if (kind < 3 || random_between(random, 0, 2)) {
            text_format(rules, " and b[r + y][c + x] %s %s", kind < 3 ? "==" : test, from[1]);
        }
    }
    text_format(rules, "%s\n", PICK(random, places));
}

static void random_grid_rules(Random *random, Text *rules) {
    static const char *const endings[] = {"any(\"xxx\" in row for row in b)",
                                          "any(\"xo\" in row or \"ox\" in row for row in b)",
                                          "b[0][0] == b[-1][-1] != \".\""};
    int64_t sides = random_between(random, 0, 2);
    text_truncate(rules, 0);
    text_append(rules, GRID);
    for (int64_t count = random_between(random, 1, 2) + (sides == 2); count > 0; count--) {
        bool is_fair = sides == 1;
        random_move(random, is_fair ? "\"xo\"[turn]" : "\"x\"", is_fair ? "\"ox\"[turn]" : "\"o\"",
                    rules);
        if (sides == 2) {
            text_format(rules, "    if turn == %d\n", (int)(count % 2));
        }
    }
    if (random_between(random, 0, 3) == 0) {
        text_format(rules, "%s if %s\n", random_between(random, 0, 1) ? "win" : "lose",
                    PICK(random, endings));
    }
}

static void random_grid_games_agree_with_plain_search(void **state) {
    (void)state;
    enum { GAME_COUNT = 250 };
    static const int shapes[][2] = {{1, 9}, {1, 12}, {2, 5}, {3, 3}, {3, 4}, {5, 2}};
    Random random = {1};
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    int grounded = 0;
    for (int i = 0; i < GAME_COUNT; i++) {
        random_grid_rules(&random, &rules);
        const int *shape = PICK(&random, shapes);
        grounded += compare_on_boards(&random, text_string(&rules), shape[0], shape[1]);
    }
    text_free(&rules);
    assert_true(grounded > GAME_COUNT / 3);
}

static void random_games_with_ends_agree_with_plain_search(void **state) {
    (void)state;
    enum { GAME_COUNT = 100 };
    static const char *const ends[] = {
        "misere",
        "lose if any(\"ox\"[turn] * 3 in row for row in b)",
        ("win if any(b[r][c] == b[r + 1][c] == \"ox\"[turn] for r in range(len(b) - 1) for c in "
         "range(len(b[0])))"),
        "lose if turn == 0 and (b[0][0] == \"o\" or any(\"xx\" in row for row in b))",
        "win if (\"x.\" in top if top[-1] != \".\" else \"oo\" in b[1] let top = b[0])",
        ("def goes(b, r, c) = on(b, r, c) and b[r][c] == \"x\" and (c == len(b[0]) - 1 or "
         "any(goes(set(b, r, c, \".\"), r + y, c + x) for y, x in [(0, 1), (1, 0), (-1, 0)]))\n"
         "lose if any(goes(b, r, 0) for r in range(len(b)))"),
        "draw if all(\".\" not in row for row in b)",
        "draw if any(\"x.o\" in row or \"o.x\" in row for row in b)",
        "lose if not all(row[0] != row[-1] or row[0] == \".\" for row in b) and turn == 1",
        "def full(row) = \".\" not in row\nwin if full(b[0]) or full(b[-1])",
    };
    static const int shapes[][2] = {{2, 4}, {2, 5}, {3, 3}};
    Random random = {3};
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    int grounded = 0;
    for (int i = 0; i < GAME_COUNT; i++) {
        random_grid_rules(&random, &rules);
        for (int64_t j = random_between(&random, 0, COUNT_OF(ends) - 1), left = i % 3; left >= 0;
             j += 3, left--) {
            text_format(&rules, "%s\n", ends[j % COUNT_OF(ends)]);
        }
        const int *shape = PICK(&random, shapes);
        grounded += compare_on_boards(&random, text_string(&rules), shape[0], shape[1]);
    }
    text_free(&rules);
    assert_true(grounded > GAME_COUNT / 4);
}

// Each test of `t` has too many cases on these strips, so it stays as a list of bans.
static void random_games_with_bans_agree_with_plain_search(void **state) {
    (void)state;
    enum { GAME_COUNT = 32, LENGTH = 18 };
    static const char *const moves[] = {
        "if s[i] == \".\" let t = put(s, i, \"xo\"[turn])",
        "if s[i] == \".\" for c in \"xo\" let t = put(s, i, c)",
        "if s[i:i + 2] == \"..\" let t = s[:i] + [\"xo\", \"oo\"][turn] + s[i + 2:]",
        "if s[i] != \"o\" let t = put(s, i, \"x\" if s[i] == \".\" else \"o\")",
    };
    static const char *const guards[] = {
        "all(\".\" in run for wall in \"xo\" for run in pieces(t, wall) if run != \"\")",
        "i != 3 and \"xxx\" not in t and \"oo\" not in t and \"x.x\" not in t",
        "fits(t)",
        "not any(t[j] == t[j + 2] != \".\" for j in range(len(t) - 2))",
    };
    static const char *const others[] = {"", "", "", "", "misere", "lose if \"oxo\" in s"};
    Random random = {4};
    int compared = 0;
    for (int i = 0; i < GAME_COUNT; i++) {
        char rules[500];
        char position[LENGTH + 1] = "..................";
        snprintf(
            rules, sizeof rules,
            "state s[] in \".xo\"\ndef fits(u) = all(len(run) < 4 for run in pieces(u, \".\"))\n"
            "move t for i in range(len(s)) %s if %s\n%s",
            moves[i % COUNT_OF(moves)], PICK(&random, guards), PICK(&random, others));
        Pair pair = pair_open(rules, position);
        REQUIRE(pair.board);
        // Stones are added at random where they show no ban, until plain search is quick.
        for (int tries = 0, left = LENGTH; tries < 200 && left > 5; tries++) {
            char *cell = &position[random_between(&random, 0, LENGTH - 1)];
            if (*cell != '.') {
                continue;
            }
            *cell = "xo"[random_between(&random, 0, 1)];
            if (!board_solver_load(pair.board,
                                   searcher_position(&pair.plain, position, 0).parts[0])) {
                *cell = '.';
            } else if (--left < 8) {
                compare(&pair,
                        random_between(&random, 0, 2) ? BOARD_NEEDED_PARTS : BOARD_EVERY_PART,
                        position);
                compared++;
            }
        }
        pair_close(&pair);
    }
    assert_true(compared > GAME_COUNT);
}

// Plain search is too slow for sums of several large parts, so their forms are the reference. The
// second strip is often the first or its negative, which cancel.
static void sums_of_large_parts_agree_with_their_forms(void **state) {
    (void)state;
    enum { SUM_COUNT = 40, LENGTH = 10 };
    static const char *const moves[][2] = {
        {"put(put(s, i, \"#\"), j, s[i])", "s[i] + s[j] == [\"xo\", \"ox\"][turn]"},
        {"put(s, i, \"xo\"[turn])", "s[i] == \".\" and \"ox\"[turn] not in s[max(i - 1, 0):i + 2]"},
        {"put(put(s, i, \".\"), j, s[i])",
         "s[i] + s[j] == [\"x.\", \"o.\"][turn] and j - i == 1 - 2 * turn"},
    };
    static const char *const letters[] = {"xoxo", "....", "xo.."};
    Random random = {5};
    for (int game = 0; game < COUNT_OF(moves); game++) {
        char rules[300];
        char position[3 * LENGTH + 4] = {0};
        snprintf(rules, sizeof rules,
                 "state s[] in \".xo#\"; move %s for i in range(len(s)) for j in [i - 1, i + 1] if "
                 "0 <= j < len(s) and %s",
                 moves[game][0], moves[game][1]);
        memset(position, '#', sizeof position - 1);
        Pair pair = pair_open(rules, position);
        REQUIRE(pair.board);
        for (int i = 0; i < SUM_COUNT; i++) {
            int64_t likeness = random_between(&random, 0, 2);
            for (int j = 0; j < 3 * (LENGTH + 1); j++) {
                int offset = j % (LENGTH + 1);
                char letter = random_between(&random, 0, 15)
                                  ? letters[game][random_between(&random, 0, 3)]
                                  : 'o';
                if (j / (LENGTH + 1) == 1 && offset < LENGTH && likeness < 2) {
                    letter = position[likeness ? LENGTH - 1 - offset : offset];
                    letter = likeness && letter != '.' ? (char)('x' + 'o' - letter) : letter;
                }
                position[j] = offset == LENGTH ? '#' : letter;
            }
            for (int turn = 0; turn < 2; turn++) {
                assert_int_equal(solve(&pair, BOARD_NEEDED_PARTS, position, false, turn),
                                 solve(&pair, BOARD_EVERY_PART, position, false, turn));
            }
        }
        pair_close(&pair);
    }
}

static void a_form_comes_from_the_parts(void **state) {
    (void)state;
    static const char rules[] =
        "state s[] in \"xo.\"; move put(put(s, i, \".\"), j, s[i]) for i in range(len(s)) "
        "for j in [i - 1, i + 1] if 0 <= j < len(s) and s[i] + s[j] == [\"xo\", \"ox\"][turn]";
    Searcher searchers[2];
    Text texts[2];
    for (int i = 0; i < 2; i++) {
        searchers[i] = searcher_open(fixture_open(rules, NULL), (SearchOptions){.plain = i == 1});
        Position position = searcher_position(&searchers[i], "xoxoxoxoxoxo", 0);
        Form *form = NULL;
        texts[i] = (Text){.task = searchers[i].task};
        REQUIRE(search_forms(searchers[i].search, &position, 1, &form) &&
                form_print(&texts[i], form));
    }
    assert_string_equal(text_string(&texts[0]), text_string(&texts[1]));
    assert_true(4 * search_position_count(searchers[0].search) <
                search_position_count(searchers[1].search));
    for (int i = 0; i < 2; i++) {
        text_free(&texts[i]);
        searcher_close(&searchers[i]);
    }
}

static void random_sets_agree_with_plain_search(void **state) {
    (void)state;
    static const char *const filters[] = {
        "[x for x in a if x % k] for k in a",
        "[x for x in a if abs(x - k) > 2] for k in a",
        "[x for x in a if x != k and x != 2 * k] for k in a if k % 2 == turn",
        "[x for x in a if x != k if x != m] for k in a for m in a if k < m < k + 4",
        "[x for x in a if x // 3 != k // 3 or x < k] for k in a if k % 3 != turn",
    };
    Random random = {2};
    for (int i = 0; i < 60; i++) {
        char rules[200];
        char position[100] = "[";
        snprintf(rules, sizeof rules, "state a[] in 1..99; move %s", PICK(&random, filters));
        for (int j = 0, length = 1; j < 11; j++) {
            length += snprintf(position + length, sizeof position - length, "%d%c",
                               (int)random_between(&random, 1, 24), j < 10 ? ',' : ']');
        }
        Pair pair = pair_open(rules, position);
        REQUIRE(pair.board);
        compare(&pair, i % 2 ? BOARD_NEEDED_PARTS : BOARD_EVERY_PART, position);
        pair_close(&pair);
    }
}

static void other_spellings_are_grounded(void **state) {
    (void)state;
    static const char *const games[][2] = {
        {"state s[] in \"TF.\"; move s[:i] + reversed(run) + s[i + len(run):] for run in ([\"T.\", "
         "\"TF.\"] if turn == 0 else [\".F\", \".TF\"]) for i in range(len(s)) "
         "if s[i:i + len(run)] == run",
         "TT.T..F.FF.T.F"},
        {"state g[] in 0..2; move put(g, i, c) for i, x in enumerate(g) if not x for c in 1..2 "
         "if 3 - c not in g[max(i - 1, 0):i + 2]",
         "[0,0,1,0,0,0,0,2,0,0]"},
        {"state g[] in 0..2; move put(put(g, i, g[i] - 1), i + 1, g[i + 1] - 1) "
         "for i in range(len(g) - 1)",
         "[2,1,2,2,0,1,2,2,2,1,1]"},
        {"state s[] in \".x\"; move join(\"x\" if i <= j < i + 2 else c for j, c in enumerate(s)) "
         "for i, (p, q) in enumerate(zip(s, s[1:])) if count(p + q, \".\") == 2",
         ".....x........"},
        // Loops over lists of places, each of which depends on every cell.
        {"state s[] in \".xo\"; def free(t, k) = [i for i in range(len(t)) if t[i:i + k] == \".\" "
         "* k]; "
         "move put(put(s, i, \"x\"), j, \"o\") for i in reversed(free(s, 1)) "
         "for j in [j for j in free(s, 1 + turn) if 0 < j - i < 3]",
         "...x.......o"},
        // Hex. The second alternative of the last line would fail where the first holds.
        {"state b[][] in \".xo\"; move put(b, r, c, \"xo\"[turn]) for r, c in cells(b, \".\"); "
         "def goes(b, r, c, m) = at(b, r, c, \".\") == m and ((r if m == \"x\" else c) == 2 or "
         "any(goes(put(b, r, c, \".\"), r + y, c + x, m) for y in -1..1 for x in -1..1 if y != "
         "x)); "
         "lose if any(goes(b, 0, i, \"x\") if turn else goes(b, i, 0, \"o\") for i in 0..2); "
         "draw if any(b[0][i] == \"o\" and (i == 2 or b[0][i + 1] == \"x\") for i in 0..2)",
         "[...,...,...]"},
        {"state s[] in \".x\"; move put(s, i, \"x\") for i, c in enumerate(s) if c == \".\"; "
         "lose if \"xxx\" in s",
         "............"},
    };
    for (int i = 0; i < 2 * COUNT_OF(games); i++) {
        Pair pair = pair_open(games[i / 2][0], games[i / 2][1]);
        REQUIRE(pair.board);
        compare(&pair, i % 2 ? BOARD_NEEDED_PARTS : BOARD_EVERY_PART, games[i / 2][1]);
        pair_close(&pair);
    }
}

static void what_cannot_be_grounded_is_declined(void **state) {
    (void)state;
    static const char *const moves[] = {
        "move put(a, i, 1 - a[i]) for i in range(len(a))",               // it repeats
        "move a[1:] if a",                                               // the shape changes
        "move put(a, i, 0) for i in range(len(a)) if a[i] and a[i + 1]", // it can fail
        "move put(a, i, 0) for i in range(len(a)) if a[i] > -9223372036854775807 - 1 + i",
        "move [x for x in a if x != k] for k in 0..1", // it can leave the list as it is
    };
    for (int i = 0; i < COUNT_OF(moves); i++) {
        char rules[200];
        snprintf(rules, sizeof rules, "state a[] in 0..1; %s", moves[i]);
        Pair pair = pair_open(rules, "[1,1,0,1]");
        assert_null(pair.board);
        pair_close(&pair);
    }
}

// The strip is Dawson's Kayles, which a `split` states as a heap game.
static void search_solves_a_long_strip_by_its_parts(void **state) {
    (void)state;
    enum { LENGTH = 300 };
    Searcher strip =
        searcher_open(fixture_open("state s[] in \"+-\"; move s[:i] + \"--\" + s[i + 2:] "
                                   "for i in range(len(s)) if s[i:i + 2] == \"++\"",
                                   NULL),
                      (SearchOptions){0});
    Searcher heap = searcher_open(fixture_open("split [k, n - 2 - k] for k in 0..n - 2", NULL),
                                  (SearchOptions){.plain = true});
    char position[LENGTH + 1] = {0};
    for (int i = 0; i < LENGTH; i++) {
        position[i] = i == 70 ? '-' : '+';
    }
    int64_t wanted = searcher_measure(&heap, MEASURE_GRUNDY, "70", 0) ^
                     searcher_measure(&heap, MEASURE_GRUNDY, "229", 0);
    assert_int_equal(searcher_measure(&strip, MEASURE_OUTCOME, position, 0), wanted != 0);
    assert_int_equal(searcher_measure(&strip, MEASURE_GRUNDY, position, 0), wanted);
    searcher_close(&strip);
    searcher_close(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_grid_games_agree_with_plain_search),
        cmocka_unit_test(random_sets_agree_with_plain_search),
        cmocka_unit_test(other_spellings_are_grounded),
        cmocka_unit_test(what_cannot_be_grounded_is_declined),
        cmocka_unit_test(random_games_with_ends_agree_with_plain_search),
        cmocka_unit_test(random_games_with_bans_agree_with_plain_search),
        cmocka_unit_test(sums_of_large_parts_agree_with_their_forms),
        cmocka_unit_test(a_form_comes_from_the_parts),
        cmocka_unit_test(search_solves_a_long_strip_by_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
