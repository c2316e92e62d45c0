// Translated expressions give what the interpreter gives: hosted, and standalone as C and as C++.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "codegen/module.h"
#include "support/program.h"
#include "support/sample_expressions.h"
#include "support/scratch.h"
#include "support/testing.h"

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
    text_append(&rules, sample_declarations);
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
    Module *module =
        module_load(fixture->machine, translator, "",
                    "EXPORT List entry(int which) { ENTER(0); LEAVE(show(which)); }", 1);
    translator_destroy(translator);
    SUCCEEDS(&fixture->task, module && module_attach(module));
    module_prepare_call(module);
    *show = (Show)module_function(module, "entry");
    return module;
}

static void hosted_code_agrees_with_the_interpreter(void **unused) {
    (void)unused;
    Fixture *fixture = open_printing(sample_expressions, sample_expression_count);
    Show show = NULL;
    Module *module = load(fixture, &show);
    for (int i = 0; i < sample_expression_count; i++) {
        Text wanted = {.task = &fixture->task};
        Text got = {.task = &fixture->task};
        SUCCEEDS(&fixture->task,
                 machine_print(fixture->machine, &fixture->game->prints[i], &wanted));
        Value shown = {.list = show(i)};
        if (!shown.list) {
            FAIL("gave up on %s", sample_expressions[i]);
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
    text_append(program, "#include <stdio.h>\n#include <setjmp.h>\n#include <stdlib.h>\n\n");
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
    Fixture *fixture = open_printing(sample_expressions, sample_expression_count);
    Text program = {.task = &fixture->task};
    Text wanted = {.task = &fixture->task};
    write_standalone(fixture, &program);
    assert_null(strstr(text_string(&program), "REQUIRE"));
    for (int i = 0; i < sample_expression_count; i++) {
        append_code_points(fixture, i, &wanted);
    }
    Scratch *scratch = scratch_open();
    const char *path = scratch_path(scratch, "program");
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
    scratch_close(scratch);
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
