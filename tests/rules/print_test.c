// Expressions that are built as trees print as a person writes them, and parse to the same trees.
#include "base/random.h"
#include "rules/expression.h"
#include "rules/syntax/syntax.h"
#include "support/sample_expressions.h"
#include "support/testing.h"

typedef struct {
    Task task;
    Arena arena;
    Random random;
} Bench;

static int open_bench(void **state) {
    Bench *bench = *state = calloc(1, sizeof *bench);
    task_init(&bench->task);
    bench->arena.task = &bench->task;
    bench->random = (Random){7};
    return 0;
}

static int close_bench(void **state) {
    arena_free(&((Bench *)*state)->arena);
    free(*state);
    return 0;
}

static const Node *parse(Bench *bench, const char *text) {
    const Node *tree = syntax_parse_expression(&bench->arena, text);
    if (!tree) {
        FAIL("%s: %s", text, bench->task.error.message);
    }
    return tree;
}

// Prints a tree, and checks that the text parses to it.
static const char *printed(Bench *bench, const Node *tree) {
    SUCCEEDS(&bench->task, tree);
    Text text = {.task = &bench->task};
    expression_print(&text, tree);
    const char *string = text_finish(&text, &bench->arena);
    if (!expression_equal(parse(bench, string), tree)) {
        FAIL("%s parses to another tree", string);
    }
    return string;
}

// Every form of the grammar, with its holes where any expression may stand.
static const char *const forms[] = {"-A",
                                    "~A",
                                    "A + B",
                                    "A - B",
                                    "A * B",
                                    "A // B",
                                    "A % B",
                                    "A ** B",
                                    "A & B",
                                    "A | B",
                                    "A ^ B",
                                    "A << B",
                                    "A >> B",
                                    "A == B",
                                    "A != B",
                                    "A < B",
                                    "A <= B < C",
                                    "A > B",
                                    "A >= B",
                                    "A in B",
                                    "A not in B",
                                    "not A",
                                    "A and B",
                                    "A or B or C",
                                    "A if B else C",
                                    "A..B",
                                    "[]",
                                    "[A]",
                                    "[A, B]",
                                    "()",
                                    "(A,)",
                                    "(A, B)",
                                    "A[B]",
                                    "A[:]",
                                    "A[B:]",
                                    "A[:B]",
                                    "A[::B]",
                                    "A[B:C:A]",
                                    "g()",
                                    "g(A)",
                                    "g(A, B)",
                                    "g(A, default=B)",
                                    "[A for x in B]",
                                    "[A for (x,) in B if C]",
                                    "[A for x, (y, z) in B let w = C for v in A]",
                                    "[A let x, y = B for v in C]",
                                    "f\"{A}\"",
                                    "f\"{{{A}}} {B}\""};

static const Node *random_string(Bench *bench) {
    static const uint32_t characters[] = {'a',    ' ',    '"',    '\'',   '\\',   '{',
                                          '#',    '\n',   '\r',   0x7F,   0xA0,   0x200B,
                                          0x201D, 0x2212, 0xB3CC, 0xFF02, 0xFF3C, 0x1F600};
    Value string;
    int64_t length = random_between(&bench->random, 0, 3);
    Value *items = list_create(&bench->arena, length, &string);
    for (int64_t i = 0; i < length; i++) {
        items[i].integer = characters[random_between(&bench->random, 0, COUNT_OF(characters) - 1)];
    }
    return expression_string(&bench->arena, string);
}

static const Node *random_tree(Bench *bench, int depth) {
    static const char *const atoms[] = {"n", "f", "A", "개수", "0", "2", "1e30"};
    Random *random = &bench->random;
    if (depth == 0 || random_between(random, 0, 5) == 0) {
        int64_t which = random_between(random, 0, COUNT_OF(atoms));
        return which < COUNT_OF(atoms) ? parse(bench, atoms[which]) : random_string(bench);
    }
    const Node *parts[3];
    for (int i = 0; i < COUNT_OF(parts); i++) {
        parts[i] = random_tree(bench, depth - 1);
    }
    const char *form = forms[random_between(random, 0, COUNT_OF(forms) - 1)];
    return expression_fill(&bench->arena, form, "ABC", parts);
}

static void random_trees_survive_printing(void **state) {
    Bench *bench = *state;
    for (int round = 0; round < 20000; round++) {
        const Node *tree = random_tree(bench, 1 + round % 4);
        printed(bench, tree);
        assert_true(expression_equal(expression_copy(&bench->arena, tree), tree));
        arena_free(&bench->arena);
    }
    for (int i = 0; i < sample_expression_count; i++) {
        printed(bench, parse(bench, arena_format(&bench->arena, "(%s)", sample_expressions[i])));
    }
}

static void different_trees_are_unequal(void **state) {
    Bench *bench = *state;
    const char *const texts[] = {"a",     "b",     "1",     "2",     "1e30",  "1e31",
                                 "\"a\"", "\"b\"", "a + 1", "a - 1", "a + 2", "g(a)",
                                 "h(a)",  "a < 1", "a > 1", "-a",    "~a"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        for (int j = 0; j < COUNT_OF(texts); j++) {
            assert_int_equal(expression_equal(parse(bench, texts[i]), parse(bench, texts[j])),
                             i == j);
        }
    }
}

static void brackets_are_those_that_a_reader_expects(void **state) {
    Bench *bench = *state;
    const char *const texts[] = {"(a ^ b ^ c) == 0",
                                 "(a % 3) ^ b",
                                 "(2) ^ n",
                                 "n & -n",
                                 "(-n) ** 2 - -1",
                                 "a - (b + c) * d",
                                 "n % 5 not in 1..3",
                                 "not (a < b) or c and d",
                                 "max([x for x in a], default=0)",
                                 "xor(x for i, x in g(a[::2]) if i)",
                                 "a if p else b if q else c",
                                 "\"돌\\\"\\u000A\""};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        assert_string_equal(printed(bench, parse(bench, texts[i])), texts[i]);
    }
}

static void builders_simplify(void **state) {
    Bench *bench = *state;
    Arena *arena = &bench->arena;
    const Node *n = expression_name(arena, "n");
    const Node *either = parse(bench, "p or q");
    const Node *small = parse(bench, "n < 3");
    const struct {
        const Node *tree;
        const char *text;
    } rows[] = {
        {EXPRESSION(arena, "A * B(A)", parse(bench, "B + 1"), n), "(B + 1) * n(B + 1)"},
        {expression_operation(arena, n, OPERATION_ADD, parse(bench, "a - b + c")), "n + a - b + c"},
        {expression_operation(arena, n, OPERATION_SUBTRACT, parse(bench, "a - b")), "n - (a - b)"},
        {expression_with(arena, n, OPERATION_ADD, 0), "n"},
        {expression_with(arena, n, OPERATION_ADD, INT64_MIN), "n - 9223372036854775808"},
        {expression_among(arena, n, (int64_t[]){-1, 0, 1}, 3), "n in -1..1"},
        {expression_negation(arena, parse(bench, "n in [0, 2]")), "n not in [0, 2]"},
        {expression_choice(arena, small, NULL, parse(bench, "True"), either), "n < 3 or p or q"},
        {expression_choice(arena, small, NULL, parse(bench, "False"), either),
         "n >= 3 and (p or q)"},
        {expression_choice(arena, small, NULL, parse(bench, "a if p else b"), n),
         "n if n >= 3 else a if p else b"},
    };
    for (int i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(printed(bench, rows[i].tree), rows[i].text);
    }
    assert_null(EXPRESSION(arena, "A + B", n, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_survive_printing),
        cmocka_unit_test(different_trees_are_unequal),
        cmocka_unit_test(brackets_are_those_that_a_reader_expects),
        cmocka_unit_test(builders_simplify),
    };
    return cmocka_run_group_tests(tests, open_bench, close_bench);
}
