// Compiled code gives the interpreter's answers and errors, and its absence changes nothing.
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/scratch.h"
#include "support/searching.h"

static const SearchOptions compiled = {.compiles_at_once = true};

static void errors_are_the_interpreters(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        {"move n - k for k in 1..2 if 9 // (n - k - 700) != 77", "900"},
        {"state a[]\nmove [x * 1e6 for x in a]", "[1,2,3,9]"},
        {"state a[]\nmove drop(a, i) ways len(a) - 2 for i in range(len(a))", "[1,2,3]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error errors[2];
        for (int native = 0; native < 2; native++) {
            Searcher searcher = searcher_open(fixture_open(cases[i][0], NULL),
                                              (SearchOptions){.compiles_at_once = native});
            errors[native] = searcher_failure(&searcher, MEASURE_OUTCOME, cases[i][1],
                                              i == 1 ? FAILURE_OVERFLOW : FAILURE_INVALID);
            searcher_close(&searcher);
        }
        assert_string_equal(errors[0].message, errors[1].message);
        assert_memory_equal(&errors[0].place, &errors[1].place, sizeof(Place));
    }
}

// Compiled code builds subsets that the interpreter only walks, and has less stack for helpers.
static void the_interpreter_takes_over_where_compiled_code_gives_up(void **unused) {
    (void)unused;
    const char *const cases[][2] = {
        {"move n - k for k in 1..3 if k < 3 or n != 50 or any(len(s) for s in subsets(1..40))",
         "101"},
        {"state a[1]; def deep(n) = deep(n - 1) if n else 1\n"
         "move [a[0] - k] for k in 1..3 if k < 2 or deep(a[0] * 300)",
         "[101]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Searcher searcher = searcher_open(fixture_open(cases[i][0], NULL), compiled);
        assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, cases[i][1], 0), 1);
        searcher_close(&searcher);
    }
}

static void cells_widen_as_values_grow(void **unused) {
    (void)unused;
    Searcher searcher = searcher_open(fixture_open("move n - k for k in 1..n", NULL), compiled);
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "2500", 0), 2500);
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "252", 0), 252);
    assert_true(search_is_compiled(searcher.search));
    searcher_close(&searcher);
}

static void splits_may_have_large_values(void **unused) {
    (void)unused;
    Searcher searcher = searcher_open(
        fixture_open(
            "state a, b; split [(k, b)] for k in range(a); split [(a, k)] for k in range(b)", NULL),
        compiled);
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "300 70", 0), 300 ^ 70);
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "64 0", 0), 64);
    assert_true(search_is_compiled(searcher.search));
    searcher_close(&searcher);
}

static void work_to_come_makes_it_compile_sooner(void **unused) {
    (void)unused;
    for (int times = 0; times <= 1000; times += 1000) {
        Searcher searcher =
            searcher_open(fixture_open("move n - k for k in 1..3", NULL), (SearchOptions){0});
        search_expect(searcher.search, times);
        assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "5003", 0), 3);
        assert_int_equal(search_is_compiled(searcher.search), times > 0);
        searcher_close(&searcher);
    }
}

static void a_long_loop_can_be_stopped(void **unused) {
    (void)unused;
    Searcher searcher =
        searcher_open(fixture_open("move 0 for k in 1..n if k * 3 % 7 > 8", NULL), compiled);
    task_begin_attempt(searcher.task, 1 << 20);
    searcher_failure(&searcher, MEASURE_OUTCOME, "1e18", FAILURE_ALLOWANCE);
    assert_true(search_is_compiled(searcher.search));
    searcher_close(&searcher);
}

// Solves a game with one variable of the environment changed, and tells whether it was compiled.
static bool compiles_with(const char *name, const char *value) {
    const char *present = getenv(name);
    char *old = present ? strdup(present) : NULL;
    setenv(name, value, 1);
    Searcher searcher = searcher_open(fixture_open("move n - k for k in 1..3", NULL), compiled);
    assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, "103", 0), 3);
    bool is_compiled = search_is_compiled(searcher.search);
    searcher_close(&searcher);
    assert_int_equal(old ? setenv(name, old, 1) : unsetenv(name), 0);
    free(old);
    return is_compiled;
}

static void it_needs_no_compiler_and_leaves_no_files(void **unused) {
    (void)unused;
    Scratch *scratch = scratch_open();
    const char *folder = scratch_path(scratch, "compiled");
    assert_int_equal(mkdir(folder, S_IRWXU), 0);
    assert_true(compiles_with("TMPDIR", folder));
    assert_false(compiles_with("PATH", folder));
    assert_int_equal(rmdir(folder), 0);
    assert_false(compiles_with("TMPDIR", folder));
    assert_false(compiles_with("CC", "false"));
    assert_true(compiles_with("CC", "cc -DWITH_ARGUMENTS"));
    scratch_write(scratch, "older", "case \"$*\" in *-specs=*) exit 1;; esac; exec cc \"$@\"\n");
    char command[512];
    snprintf(command, sizeof command, "sh %s", scratch_path(scratch, "older"));
    assert_true(compiles_with("CC", command));
    scratch_close(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_the_interpreters),
        cmocka_unit_test(the_interpreter_takes_over_where_compiled_code_gives_up),
        cmocka_unit_test(cells_widen_as_values_grow),
        cmocka_unit_test(splits_may_have_large_values),
        cmocka_unit_test(work_to_come_makes_it_compile_sooner),
        cmocka_unit_test(a_long_loop_can_be_stopped),
        cmocka_unit_test(it_needs_no_compiler_and_leaves_no_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
