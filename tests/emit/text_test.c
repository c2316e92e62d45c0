// Expressions, input formats, and text and names that could break generated code.
#include <string.h>

#include "support/emitted.h"
#include "support/sample_expressions.h"
#include "support/testing.h"

static void agree(const char *rules, const char *input) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "engine", "plain");
    assert_emitted_agree(contest, NULL, input);
    contest_close(contest);
}

static void every_expression_keeps_its_meaning(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    text_append(&rules, sample_declarations);
    for (int i = 0; i < sample_expression_count; i++) {
        // Python computes a default even where it is not needed.
        if (!strstr(sample_expressions[i], "default=1 // 0")) {
            text_format(&rules, "print %s\n", sample_expressions[i]);
        }
    }
    text_append(&rules,
                "print min(3, class, 2), max(at), max([], default=7), min([[2], y1])\n"
                "print True if class else 2, [class < 0, 2], max(True, 0), f\"{class < 0}\"\n"
                "print [x if x else 1 for x in y1 if class let y = x], [x for x in y1 if x not in "
                "[1] if x not in 3..4]\n");
    agree(rules.bytes, "");
    text_free(&rules);
}

static void text_stays_text(void **state) {
    (void)state;
    agree("# encoding: latin-9 ?\?/ */ \"\"\" 돌 \\\n"
          "move n - k for k in [1, 2] if \"?\?!\" != \"%d\" * k\n"
          "read N in 0..9\n"
          "print \"?\?!\" if wins(N) else \"%d\\\\\", \"100%\", f\"%s{N}%n\\\"\", \"승리\", \"// # "
          "'\"\n"
          "print \"a, b, and, c || d, \" * N + \"'\", \"x, y \\\" , z\" if N > 1 else \"a long "
          "line, which "
          "is not to be broken, at its commas, or, anywhere, else, inside, its, quotes\"\n",
          "4");
}

static void names_stay_apart(void **state) {
    (void)state;
    agree("state class, lambda in 0..y1\n"
          "def main(int_) = int_ + table\n"
          "def evaluate(nodes) = [stored for stored in 1..nodes]\n"
          "move class - moves, lambda for moves in evaluate(main(1))\n"
          "move class, lambda - 돌 for 돌 in 1..2 let next_class = 돌 if next_class\n"
          "cases 1..9\n"
          "read y1 in 1..5, table in 1..2, sys in 0..9, read_integer in 0..1, EOF in 0..1\n"
          "read _Bool in 0..1, test in 0..1, position in 0..1, int in 0..1, tuple in 0..1\n"
          "print case, wins(sys, y1), grundy(sys, 0), read_integer, EOF, _Bool, test, position, "
          "tuple\n",
          "2\n3 1 7 0 1\n1 0 1 0 1\n2 2 4 1 0\n0 1 0 1 0\n");
    agree("state filled\n"
          "move filled - before for before in powers(2, filled)\n"
          "read period in 0..50, mark in 0..1\n"
          "print [grundy(value) for value in 0..period], mark, count_losing(0, period)\n",
          "12 1");
}

static void input_is_read_as_run_reads_it(void **state) {
    (void)state;
    agree("cases 1..3\n"
          "read N in 0..3, who in [\"Chef\", \"돌\"], rest[] in int\n"
          "read grid[2][N] in \".#한\"\n"
          "read rows[2][1..] in 0..9\n"
          "read pair in [(1, \"a\"), (2, \"b\")]\n"
          "read words[1..3][] in LOWER\n"
          "print case, who, len(rest), sum(rest), [len(row) for row in grid], join(grid) + \"!\"\n"
          "print [sum(row) for row in rows], pair, words\n",
          "2\r\n2 돌 -4 5\r\n.한\r\n##\r\n\r\n1 2 3\r\n4\r\n2 b\r\nab c\r\n"
          "0 Chef\n\n7\n8 9\n1 a\nxyz");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_expression_keeps_its_meaning),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(names_stay_apart),
        cmocka_unit_test(input_is_read_as_run_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
