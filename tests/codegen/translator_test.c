// Translated expressions give what the interpreter gives: hosted, and standalone as C and as C++.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "codegen/module.h"
#include "support/program.h"
#include "support/testing.h"

// The names of the parameters and helpers mean something else in C, C++ or the support code.
static const char declarations[] =
    "param class in int default -7, y1[] in int default [3, 1, 2, 3], at[] in LOWER default "
    "\"abcab\"\n"
    "param 돌 default 12\n"
    "def twice(x) = x + x\n"
    "def index_of(n) = index_of(n - 1) + index_of(n - 2) if n > 1 else n\n"
    "def odd(n) = n > 0 and main(n - 1)\n"
    "def main(n) = n == 0 or odd(n - 1)\n"
    "def down(n, a) = down(n - 1, a + [str(n)]) if n else a\n"
    "def free = [(x, at[:x]) for x in y1]\n";

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long rows are wrapped
static const char *const values[] = {
    "class // 2, class % 2, 7 // -2, 7 % -2, 돌 // 5, 돌 % 5, -class, ~class, - -class",
    "2 ** 3 ** 2, (-2) ** 63, 0 ** 0, 100000 * 100000, 1 << 40, (class < 0) << 35, 2e9 + 2e9",
    "1 + 2 * 3 << 1 & 12 | 1, class >> 1, class >> 70, class << 3, 돌 - (class - 1), 돌 * (2 + 돌)",
    "class < 0 < 돌, 2 and 3, 0 or [], not at, True + True, not class == 1, (not class) == 1",
    "1 if [] else 2 if at else 3, y1 if class > 0 else [], (1 if at else 2) + 1",
    "1..3, 3 in 1..5, class in [1, -7], 돌 + 1 in [13], 4 in y1, len(class..돌)",
    "y1 < [3, 1, 3], (1, \"b\") > (1, at), (1, 2) in [[1, 2]], [y1] == [y1], at[0] < at[1]",
    "\"bc\" in at, \"\" in \"\", \"ac\" in at, at[1] in \"xyz\", at[0] in [\"a\", \"bb\"]",
    "at * 2 + \"c\", 2 * [0] + y1, (1, \"a\") + (2,), len(y1 * -1), len([])",
    "\"한글?\?!%d\\\\\"[1:], at[-1], [y1, [3]][0][-2], (1, at)[-1], (at[0] if class else \"z\")",
    "at[1:-1], at[::-2], at[-9:2], at[3:0:-1], at[2:1] + \"!\", y1[:], y1[9:], y1[-1:-9:-1]",
    "f\"Case #{돌}: {y1} {class} {at}\", str(0), str([[], [1], [2, 3]])",
    "[x for x in 1..3 for x in [x * 10] let y, z = x, 1 if y + z > 11], [1 for unused in y1]",
    "[a + b + c for (a, b), c in [([1, 2], 3)]], [b + a for a, b in [\"xy\"]], [x for x in []]",
    "[(i, c) for i, c in enumerate(at, 1) if c != \"a\"], [i * x for i, x in enumerate(y1)]",
    "enumerate(y1), zip(at, y1), [c * x for c, x in zip(at, y1)], [c for c in at let d = c]",
    "gcd(돌, -18, 4), lcm(4, 6), lcm(0, 3), isqrt(돌 * 2), isqrt(9e18), abs(class), pow(2, 10, "
    "class)",
    "popcount(class), bit_length(0), bit_length(8), ctz(-돌), pow(3, 1e18, 1e18 + 9)",
    "is_prime(1), is_prime(1e9 + 7), is_prime(3215031751), is_prime(9223372036854775783)",
    "digits(0), digits(120), digits(6, base=2), divisors(360), len(divisors(0)), divisors(1)",
    "factors(1681 * 돌), factors(1), zeckendorf(100), len(zeckendorf(0))",
    "powers(4, 64), powers(1, 9), len(powers(2, 9223372036854775807)), powers(2, class)",
    "squares(24), primes(20), fibonaccis(13), len(primes(1000)), len(squares(class))",
    "range(3), range(5, 0, -2), range(0, 9, 3), len(range(1, 1e3, 3)), range(2, 2, 5)",
    "1e18 in squares(1e18), 8 in powers(4, 99), 97 in primes(1e18), 4 in fibonaccis(9)",
    "7 in range(1, 1e18, 3), 8 in range(1, 1e18, 3), 3 in range(5, 0, -2)",
    "any(x > 5 for x in 1..1e18), any(x < 1e18 - 2 for x in reversed(1..1e18))",
    "sum(y1), sum([], 2), xor(y1), mex([0, 1, 3, -1]), mex([]), mex(y1), sum(x > 1 for x in y1)",
    "all([]), any([\"\", at]), all([[1], []]), count(x % 2 for x in 1..5), all(y1)",
    "min(3, class, 2), max(at), max([], default=7), min([[2], y1]), max(y1, [4]), min(y1, "
    "default=1 // 0)",
    "count(\"aaa\", \"aa\"), count(y1, 3), index(at, \"c\"), index(y1, 5), index([y1], y1), "
    "count(at, \"\")",
    "sorted(at), sorted(y1, reverse=True), reversed(at), sorted(x * 7 % 41 for x in 1..40)",
    "distinct(at), distinct([[1], [2], [1]]), sorted([\"b\", \"ab\"]), sorted(free)",
    "put(y1, -1, 5), put(at, 1, \"xy\"), put(at, 0, \"z\"), drop(at, 0), put([[1]], 0, [])",
    "join(s + \"/\" for s in subsets(\"abc\")), combinations(1..4, 2), len(combinations([1], 2))",
    "permutations(\"abc\"), len(permutations([])), len(combinations(y1, 0))",
    "neighbours([[3, 1], [1, 2], [2, 1]], 1), reach([(5, 2), (7, 8), (1, 2)], 5), reach([], 4)",
    "reach([(\"a\", \"b\"), (\"c\", \"b\")], \"a\"), [len(p) for p in pieces(\"-ab--c\", \"-\")]",
    "int(\"-12\"), int(\"ff\", 16), [int(c) for c in \"79\"], ord(at[0]), chr(98), ord(at[:1])",
    "twice(2), twice(at), twice(y1), index_of(90), odd(7), down(3, []), free, free[1]",
    "[sum(y1) + len([z for z in y1 if z > x]) for x in 0..3], [max(y1) for x in []]",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

// The interpreter calls each of these an error.
static const char *const faults[] = {
    "돌 // 0",
    "돌 % 0",
    "2 ** class",
    "1 << class",
    "돌 << 62",
    "ctz(0)",
    "isqrt(class)",
    "y1[4]",
    "y1[-5]",
    "at[::0]",
    "range(1, 2, 0)",
    "digits(5, 1)",
    "powers(0, 5)",
    "max([x for x in 1..0])",
    "int(\"1x\")",
    "ord(at)",
    "pieces(at, \"\")",
    "[a for a, b in [[1]]]",
    "reach([[1]], 1)",
    "[0] * 1e12",
    "subsets(1..40)",
    "9e18 + 돌 * 1e17",
    "class * 2e18",
    "-((-2) ** 63)",
    "3 ** 40",
    "sum(2 ** 62 for i in y1)",
    "lcm(2 ** 62, 3)",
    "int(\"1\" * 20)",
    "1e30",
    "[y for x in y1 let y = [][0]]",
    "odd(1e7)",
    "[1 for x in y1 let y = x // 0]",
};

static Fixture *open_printing(const char *const *expressions, int count) {
    Task task;
    task_init(&task);
    Text rules = {.task = &task};
    text_append(&rules, declarations);
    for (int i = 0; i < count; i++) {
        text_format(&rules, "print %s\n", expressions[i]);
    }
    Fixture *fixture = fixture_open(text_string(&rules), NULL);
    text_free(&rules);
    return fixture;
}

// A function that gives what `print` statement number `which` shows.
static void write_show(Translator *translator, const Game *game) {
    Scope function = translator_begin_function(translator);
    for (int i = 0; i < game->print_count; i++) {
        const Node *items = game->prints[i].items;
        translator_line(translator, "if (which == %d) {", i);
        translator_line(translator, "return shown(%s, %s);",
                        translate_shape(translator, items->type),
                        translate_boxed(translator, items));
        translator_line(translator, "}");
    }
    translator_line(translator, "return 0;");
    translator_end_function(translator, function, "show", "static List show(int which)");
}

typedef const List *(*Show)(int which);

static Module *load(Fixture *fixture, Show *show) {
    Translator *translator =
        translator_create(fixture->game, &(Dialect){.hosted = true, .hoists_constants = true});
    REQUIRE(translator);
    write_show(translator, fixture->game);
    Module *module = module_load(fixture->machine, translator, "",
                                 "EXPORT List entry(int which) { ENTER(0); LEAVE(show(which)); }");
    translator_destroy(translator);
    SUCCEEDS(&fixture->task, module && module_attach(module));
    module_prepare_call(module);
    *show = (Show)module_function(module, "entry");
    return module;
}

static void hosted_code_agrees_with_the_interpreter(void **unused) {
    (void)unused;
    Fixture *fixture = open_printing(values, COUNT_OF(values));
    Show show = NULL;
    Module *module = load(fixture, &show);
    for (int i = 0; i < COUNT_OF(values); i++) {
        Text wanted = {.task = &fixture->task};
        Text got = {.task = &fixture->task};
        SUCCEEDS(&fixture->task,
                 machine_print(fixture->machine, &fixture->game->prints[i], &wanted));
        Value shown = {.list = show(i)};
        if (!shown.list) {
            FAIL("gave up on %s", values[i]);
        }
        value_print(&got, WIDTH_64, STYLE_FLAT, &type_string, shown);
        text_append(&got, "\n");
        assert_string_equal(text_string(&got), text_string(&wanted));
        text_free(&wanted);
        text_free(&got);
    }
    module_unload(module);
    fixture_close(fixture);
}

static void hosted_code_gives_up_on_every_fault(void **unused) {
    (void)unused;
    Fixture *fixture = open_printing(faults, COUNT_OF(faults));
    Show show = NULL;
    Module *module = load(fixture, &show);
    for (int i = 0; i < COUNT_OF(faults); i++) {
        if (show(i)) {
            FAIL("missed the fault in %s", faults[i]);
        }
        assert_false(task_failed(&fixture->task));
    }
    module_unload(module);
    fixture_close(fixture);
}

static void write_standalone(Fixture *fixture, Text *program) {
    const Game *game = fixture->game;
    Translator *translator = translator_create(game, &(Dialect){0});
    REQUIRE(translator);
    translator_global_name(translator, "which");
    write_show(translator, game);
    Scope function = translator_begin_function(translator);
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        if (parameter->fallback) {
            translator_line(
                translator, "%s = %s;", translator_parameter(translator, i),
                translate_value(translator, parameter->fallback, parameter->variable.type));
        }
    }
    translator_line(translator, "forget_helpers();");
    translator_line(translator, "List line;");
    translator_line(translator, "for (int i = 0; (line = show(i)); i++, putchar('\\n')) {");
    translator_line(translator, "for (Int j = 0; j < line->length; j++) {");
    translator_line(translator, "printf(\"%%lld \", line->items[j].integer);");
    translator_end_function(translator, function, "run_all", "static void run_all(void)");
    text_append(program, "#include <stdio.h>\n#include <stdlib.h>\n\n");
    SUCCEEDS(&fixture->task,
             translator_finish(translator, "int main(void) {\n    run_all();\n}\n", program));
    translator_destroy(translator);
}

static void append_code_points(Fixture *fixture, int which, Text *wanted) {
    Text line = {.task = &fixture->task};
    Value string;
    SUCCEEDS(
        &fixture->task,
        machine_print(fixture->machine, &fixture->game->prints[which], &line) &&
            string_create(machine_scratch(fixture->machine), line.bytes, line.length - 1, &string));
    for (int64_t i = 0; i < string.list->length; i++) {
        text_format(wanted, "%d ", (int)string.list->items[i].integer);
    }
    text_append(wanted, "\n");
    text_free(&line);
}

static void standalone_code_is_clean_c_and_cpp(void **unused) {
    (void)unused;
    Fixture *fixture = open_printing(values, COUNT_OF(values));
    Text program = {.task = &fixture->task};
    Text wanted = {.task = &fixture->task};
    write_standalone(fixture, &program);
    assert_null(strstr(text_string(&program), "REQUIRE"));
    for (int i = 0; i < COUNT_OF(values); i++) {
        append_code_points(fixture, i, &wanted);
    }
    char path[] = "/tmp/grundy-test-XXXXXX";
    close(mkstemp(path));
    const char *const compilers[][2] = {{"c", "-std=c11"}, {"c++", "-std=c++17"}};
    for (int i = 0; i < COUNT_OF(compilers); i++) {
        Run *build =
            run_command(text_string(&program),
                        (const char *const[]){i ? "c++" : "cc", compilers[i][1], "-Wall", "-Werror",
                                              "-x", compilers[i][0], "-", "-o", path, NULL});
        assert_string_equal(build->errors, "");
        Run *run = run_command("", (const char *const[]){path, NULL});
        assert_string_equal(run->output, text_string(&wanted));
        run_free(build);
        run_free(run);
    }
    unlink(path);
    text_free(&program);
    text_free(&wanted);
    fixture_close(fixture);
}

static void only_what_is_mentioned_is_written(void **unused) {
    (void)unused;
    const char *expression = "sum(k // 2 for k in class..돌)";
    Fixture *fixture = open_printing(&expression, 1);
    for (int hosted = 0; hosted < 2; hosted++) {
        Translator *translator = translator_create(fixture->game, &(Dialect){.hosted = hosted});
        REQUIRE(translator);
        Text program = {.task = &fixture->task};
        const Node *sum = fixture->game->prints[0].items->children[0];
        SUCCEEDS(
            &fixture->task,
            translator_finish(translator, translate_value(translator, sum, sum->type), &program));
        assert_contains(text_string(&program), "floor_divide(");
        assert_null(strstr(text_string(&program), "allocate"));
        assert_int_equal(strstr(text_string(&program), "Int k = class_2;") == NULL, hosted);
        text_free(&program);
        translator_destroy(translator);
    }
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hosted_code_agrees_with_the_interpreter),
        cmocka_unit_test(hosted_code_gives_up_on_every_fault),
        cmocka_unit_test(standalone_code_is_clean_c_and_cpp),
        cmocka_unit_test(only_what_is_mentioned_is_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
