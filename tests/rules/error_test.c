// Bad rules are refused before anything runs, at the right place and with the likely fix.
#include <stdio.h>
#include <string.h>

#include "rules/syntax/habits.h"
#include "support/testing.h"

typedef struct {
    const char *rules;
    int line;
    int column;
    const char *message;
} Mistake;

static void check_refused(const Mistake *mistake, bool misere) {
    Task task;
    task_init(&task);
    if (game_parse(&task, mistake->rules, strlen(mistake->rules), misere)) {
        FAIL("accepted: %.200s", mistake->rules);
    }
    assert_contains(task.error.message, mistake->message);
    assert_int_equal(task.error.failure, FAILURE_INVALID);
    if (mistake->line >= 0 &&
        (task.error.place.line != mistake->line || task.error.place.column != mistake->column)) {
        FAIL("%s: the error is at %d:%d", mistake->rules, task.error.place.line,
             task.error.place.column);
    }
    assert_int_equal(atomic_load(&task.account.memory_used), 0);
}

static void check_all(const Mistake *mistakes, int count) {
    for (int i = 0; i < count; i++) {
        check_refused(&mistakes[i], false);
    }
}

static void habits_get_the_right_spelling(void **unused) {
    (void)unused;
    static const Mistake mistakes[] = {
        {"move n / 2", 1, 8, "write //"},
        {"move 0 if n > 1 && n < 5", 1, 17, "write and"},
        {"move 0 if n > 1 || n < 5", 1, 17, "write or"},
        {"move 0 if !n", 1, 11, "write not"},
        {"move 0 if n = 1", 1, 13, "write =="},
        {"move 0 if all(k = 1 for k in 1..n)", 1, 17, "write =="},
        {"state s[] in \"ab\"\nmove s if s.count(\"a\")", 2, 12, "write count(s, ...)"},
        {"move n - k for k in [1..5]", 1, 21, "write 1..5"},
        {"move n - k for k in 1~5", 1, 22, "write .."},
        {"move n - k for k in {1, 2}", 1, 21, "no sets"},
        {"move 0 if n < 10^9", 1, 17, "write **"},
        {"move n - 4^k for k in 0..3", 1, 11, "write **"},
        {"move n ^ n - 1", 1, 8, "write **"},
        {"move n % 10^9", 1, 12, "write **"},
        {"move n - 2n", 1, 10, "write 2 * n"},
        {"move n - 1.5", 1, 10, "no fractions"},
        {"move n - 01", 1, 10, "leading zero"},
        {"def f(x): x\nmove 0", 1, 9, "def f(x) = E"},
        {"k = 3\nmove n - k", 1, 1, "write def k ="},
        {"param k = 3\nmove n - k", 1, 9, "write default"},
        {"move 0 if true", 1, 11, "did you mean True?"},
        {"move math.sqrt(n)", 1, 10, "write isqrt(n)"},
        {"move math.gcd(n, 6)", 1, 10, "write gcd(...), with nothing before it"},
        {"move n.bit_length()", 1, 7, "write bit_length(n)"},
        {"move n.replace(1, 2)", 1, 7, "there is no replace; write [s[:i] +"},
        {"move n.swapcase()", 1, 7, "no function swapcase"},
        {"move len(bin(n))", 1, 10, "write digits(n, 2)"},
        {"move k for k in set([1])", 1, 17, "write distinct(a)"},
        {"n -= 1", 1, 1, "a move names the new position"},
        {"move n -= 1", 1, 9, "a move names the new position"},
        {"move n = n - 1", 1, 8, "a move names the new position"},
        {"move n--", 1, 9, "a move names the new position"},
        {"take 1, 3 or 4", 1, 1, "move n - k for k in [1, 3, 4]"},
        {"move n-1, n-3", 1, 6, "write a move for each choice"},
        {"def f = lambda x: x", 1, 16, "no lambda"},
        {"// take one", 1, 1, "a comment starts with #"},
        {"move n - 1 // take one", 1, 20, "a comment starts with #"},
        {"move n - 1 /* one */", 1, 12, "a comment starts with #"},
        {"move n - k for k = 1 to 3", 1, 18, "with in"},
        {"move n - k for k in 1, 3", 1, 22, "needs brackets"},
        {"move n - 1 where n > 0", 1, 12, "with if"},
        {"move n - 1; lose n == 0", 1, 18, "after if"},
        {"N = int(input())", 1, 1, "read N in"},
        {"read int N", 1, 10, "no type"},
        {"import math", 1, 1, "imported"},
        {"move n - k where k in 1..3", 1, 12, "a choice with for"},
        {"move n - k for 1 <= k <= 3", 1, 16, "limits as a range"},
        {"move n - k for k < 3", 1, 18, "limits as a range"},
        {"read 1 <= N <= 100", 1, 6, "limits as a range"},
        {"state n >= 1", 1, 9, "limits as a range"},
        {"state s: str", 1, 8, "s[] in \"ab\" for a string"},
        {"state s; move s[1:]", 1, 15, "a list is declared as a[]"},
        {"move n -> n - 1", 1, 9, "no arrow"},
        {"move n => n - 1", 1, 8, "no arrow"},
        {"move 0 if n => 1", 1, 13, "with = last"},
        {"move 0 if n is not 1", 1, 13, "== or !="},
        {"move 0 if n elif 1", 1, 13, "no elif"},
        {"if n == 0: lose", 1, 1, "a condition comes last"},
        {"const K = 3", 1, 1, "def K = 3"},
        {"move n - (1LL << 3)", 1, 11, "needs no suffix"},
        {"move [n - 1, n - 2]", 1, 6, "for x in [...] to choose one, or split"},
        {"move 0; read A[]; print wins(A)", 1, 30, "xor(grundy(x) for x in A)"},
        {"move 0; cases T; read N; print N", 1, 15, "as in cases 1..100"},
        {"move 0; cases T in 1..9; read N; print N", 1, 15, "as in cases 1..100"},
        {"move 0; print Alice", 1, 15, "Text needs quotes"},
        {"read N M", 1, 8, "comma missing"},
        {"state a, b; move a - 1 b", 1, 24, "comma missing"},
        {"state a[]; move a[0] = 0", 1, 22, "move put(a, i, 0)"},
        {"move 0; print wins[3]", 1, 15, "call it as wins(...)"},
        {"move 0; print wins(n)", 1, 20, "a variable of read"},
        {"print(1, end=\" \")", 1, 13, "print has no end="},
        {"read a[]; print(*a)", 1, 17, "print has no end="},
        {"print \"Case \" + 1", 1, 15, "f\"Case #{case}:\""},
        {"print \"%d\" % 1", 1, 12, "f\"Case #{case}:\""},
        {"read E[]; print u for u, v in E", 1, 23, "edges[M][2]"},
    };
    check_all(mistakes, COUNT_OF(mistakes));
}

static void advice_on_a_function_is_valid_and_needed(void **unused) {
    (void)unused;
    for (const ForeignFunction *function = foreign_functions; function->names; function++) {
        char rules[256];
        snprintf(rules, sizeof rules, "state h; move h - 1; read n, a[], s[] in \"ab\"; print %s",
                 function->example);
        fixture_close(fixture_open(rules, NULL));
        snprintf(rules, sizeof rules, "print %.*s(1)", (int)strcspn(function->names, " "),
                 function->names);
        check_refused(&(Mistake){rules, 1, 7, function->example}, false);
    }
}

static void syntax_errors_have_their_place(void **unused) {
    (void)unused;
    static const Mistake mistakes[] = {
        {"", 0, 0, "no move"},
        {"mvoe n - 1", 1, 1, "did you mean move?"},
        {"move n -", 1, 9, "expected an expression"},
        {"move (n - 1\nprint 1", 1, 6, "never closed"},
        {"move (n - 1]", 1, 12, "does not match"},
        {"print \"SK", 1, 7, "no closing"},
        {"print f\"{1", 1, 9, "never closed"},
        {"move n - k\nfor k in 1..3", 2, 1, "indented on the next line"},
        {"state n\n  move n - 1", 2, 3, "this line is indented"},
        {"move n - k for k in 1..3 score k", 1, 26, "before the first for"},
        {"move (1 if n)", 1, 9, "no else"},
        {"move n - k for k in 1..", 1, 22, "only a domain"},
        {"state a; state b; move 0", 1, 10, "only one"},
        {"# 돌\nmove 돌 - 1 – 2", 2, 12, "– (U+2013)"},
        {"move n - \xB5\xB9", 1, 10, "0xB5 is not UTF-8"},
        {"print \"−\"", 1, 8, "U+2212"},
    };
    check_all(mistakes, COUNT_OF(mistakes));
}

static void names_and_types_are_checked(void **unused) {
    (void)unused;
    static const Mistake mistakes[] = {
        {"move n - 1\nprint wnis(3)", 2, 7, "unknown name wnis; did you mean wins?"},
        {"move n - 1; read N; print wins(n)", 1, 32, "did you mean N?"},
        {"def f(x) = x + n; move f(1)", 1, 16, "belongs to a position"},
        {"move n - k", 1, 10, "unknown name k"},
        {"move n - k for k in 3", 1, 21, "must be a list or a string"},
        {"move \"a\"", 1, 6, "the new n must be an integer, not a string"},
        {"move n, 1", 1, 6, "1 value here"},
        {"state a, b; move a", 1, 18, "2 values here"},
        {"state a, b; split [a, b]", 1, 19, "what split leaves"},
        {"move 0 if n == \"a\"", 1, 13, "cannot compare an integer with a string"},
        {"move 0 if n in \"12\"", 1, 13, "never in"},
        {"print [1, \"a\"]", 1, 11, "one type"},
        {"def v = 1 if 1 else \"a\"", 1, 21, "one type"},
        {"print len(1, 2)", 1, 7, "len takes 1 argument, not 2"},
        {"print [a for a, b in [(1, 2, 3)]]", 1, 14, "unpacked"},
        {"def f(x) = [f(x)] if x else []; print f(1)", 1, 5, "no fixed type"},
        {"def f(x) = f((x, x)) if x else 0; print f(1)", 1, 15, "no fixed type"},
        {"param k; read k; move n - k", 1, 15, "declared twice"},
        {"param k in 0..k; move n - k", 1, 7, "depends on itself"},
        {"state turn; move 0", 1, 7, "leave it out"},
    };
    check_all(mistakes, COUNT_OF(mistakes));
}

static void statements_that_conflict_are_refused(void **unused) {
    (void)unused;
    static const Mistake mistakes[] = {
        {"move n - 1 if wins(n - 2)", 1, 15, "only print and require"},
        {"def f(x) = g(x); def g(x) = wins(x); move f(n)", 1, 43, "only print and require"},
        {"split [n - 1]; lose if n == 0", 1, 16, "`lose if n == 0` is not needed"},
        {"split [n - 1]; payoff 1", 1, 23, "cannot go with split"},
        {"move n - 1 score 1; win if n == 0", 1, 21, "played for points"},
        {"move n - 1 score 1; misere", 1, 21, "cannot be misere"},
        {"state a, b; move 0, 0; print count_losing(1, 2)", 1, 30, "one integer"},
    };
    check_all(mistakes, COUNT_OF(mistakes));
    check_refused(&(Mistake){"move n - 1; win if n == 0", 1, 13, "--misere does not apply"}, true);
}

// Checks "start", `count` times `before`, "1", then `count` times `after`.
static void check_repeated(const char *start, const char *before, const char *after, int count,
                           const char *message) {
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    text_append(&rules, start);
    for (int i = 0; i < 2 * count + 1; i++) {
        text_append(&rules, i < count ? before : i == count ? "1" : after);
    }
    if (message) {
        check_refused(&(Mistake){rules.bytes, -1, 0, message}, false);
    } else {
        fixture_close(fixture_open(rules.bytes, NULL));
    }
    text_free(&rules);
}

static void limits_are_named(void **unused) {
    (void)unused;
    check_repeated("move ", "(", ")", 1000, NULL);
    check_repeated("move ", "(", ")", 1001, "limit of 1,000");
    check_repeated("move ", "-", "", 100000, "limit of 1,000");
    check_repeated("move ", "1 + ", "", 100000, "limit of 1,000");
    check_repeated("move ", "1 or ", "", 100000, NULL);
    check_repeated("move 0 ", "if 1 ", "", 2000, "limit of 1,000");
    check_repeated("move ", "1", "", 100000, "100,000 digits");
    check_repeated("move 0 #", "        ", "        ", 1 << 20, "16 MiB");
}

static void a_fault_names_the_line_and_the_position(void **unused) {
    (void)unused;
    Fixture *fixture = fixture_open("state a, s[] in \"xy\"\nwin if 1 // (a - 3)", NULL);
    Value state[2] = {integer_value(3)};
    REQUIRE(string_create(machine_scratch(fixture->machine), "xy", 2, &state[1]));
    Ending ending;
    assert_false(machine_ending(fixture->machine, state, 0, &ending));
    assert_string_equal(fixture->task.error.message, "division by zero, at a = 3, s = \"xy\"");
    assert_int_equal(fixture->task.error.place.line, 2);
    fixture_close(fixture);
}

static void a_likely_mistake_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"state n\nmove n - 1 or n - 2", "the move on line 2 leads to 0 or 1"},
        {"move n - 1; read N; print wins(N) and \"A\" or \"B\"", "never a string"},
        {"move n - 1; read N; print \"Case {N}\"", "write f before the string"},
        {"move n - 1 if n > 5 or n < 3; read N; print f\"Case {N}\"", NULL}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Fixture *fixture = fixture_open(cases[i][0], NULL);
        assert_int_equal(fixture->game->slip_count, cases[i][1] != NULL);
        if (cases[i][1]) {
            assert_contains(fixture->game->slips[0], cases[i][1]);
        }
        fixture_close(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(habits_get_the_right_spelling),
        cmocka_unit_test(advice_on_a_function_is_valid_and_needed),
        cmocka_unit_test(syntax_errors_have_their_place),
        cmocka_unit_test(names_and_types_are_checked),
        cmocka_unit_test(statements_that_conflict_are_refused),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(a_likely_mistake_gets_a_warning),
        cmocka_unit_test(a_fault_names_the_line_and_the_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
