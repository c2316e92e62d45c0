#include "contest/suite.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/numbers.h"

enum { USUAL_TESTS = 20, SAMPLES = 2, LEAST_DIGITS = 2 };

typedef struct {
    Problem *problem;
    const SuitePlan *plan;
    Order order;
    Text input_path;
    Text answer_path;
    Text contents;
} Suite;

// Numbers are padded, so that names sort as the tests were made: the smallest first.
static bool name_files(Suite *suite, int64_t number) {
    const SuitePlan *plan = suite->plan;
    bool sample = number <= smaller(SAMPLES, suite->order.count - 1);
    const char *part = !plan->kattis ? "" : sample ? "data/sample/" : "data/secret/";
    const char *slash = plan->folder[strlen(plan->folder) - 1] == '/' ? "" : "/";
    int digits = (int)larger(LEAST_DIGITS, snprintf(NULL, 0, "%" PRId64, suite->order.count));
    text_truncate(&suite->input_path, 0);
    text_truncate(&suite->answer_path, 0);
    text_format(&suite->input_path, "%s%s%s%0*" PRId64, plan->folder, slash, part, digits, number);
    text_format(&suite->answer_path, "%s.%s", text_string(&suite->input_path),
                plan->kattis ? "ans" : "out");
    text_append(&suite->input_path, ".in");
    return !suite->input_path.failed && !suite->answer_path.failed;
}

static bool is_free(Task *task, const Text *path) {
    struct stat status;
    return lstat(path->bytes, &status) != 0 ||
           task_invalid(task, NOWHERE, "%s exists already (--force replaces it)", path->bytes);
}

static bool check_names(Suite *suite) {
    Task *task = suite->problem->task;
    for (int64_t number = 1; !suite->plan->force && number <= suite->order.count; number++) {
        if (!task_charge(task, 50) || !name_files(suite, number) ||
            !is_free(task, &suite->input_path) || !is_free(task, &suite->answer_path)) {
            return false;
        }
    }
    return true;
}

// Makes every folder on the way to a file.
static bool make_folders(Task *task, char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        bool made =
            mkdir(path, 0777) == 0 || errno == EEXIST || errno == EISDIR ||
            task_invalid(task, NOWHERE, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
        if (!made) {
            return false;
        }
    }
    return true;
}

static bool write_contents(Suite *suite, const Text *path) {
    Text *contents = &suite->contents;
    bool written = !contents->failed &&
                   file_write_all(contents->task, path->bytes, contents->bytes, contents->length);
    text_truncate(contents, 0);
    return written;
}

static bool write_test(Suite *suite, int64_t number, const Test *test) {
    if (!name_files(suite, number) ||
        !make_folders(suite->problem->task, suite->input_path.bytes)) {
        return false;
    }
    test_write_input(suite->problem, test, &suite->contents);
    if (!write_contents(suite, &suite->input_path)) {
        return false;
    }
    test_write_answer(test, &suite->contents);
    return write_contents(suite, &suite->answer_path);
}

static bool write_tests(Suite *suite, SuiteListener listener, void *data, Coverage *coverage) {
    Generator generator;
    Flow flow = flow_if(generator_open(&generator, suite->problem, &suite->order));
    while (flow == FLOW_CONTINUE) {
        Test test;
        flow = generator_next(&generator, &test);
        task_report(suite->problem->task, "tests", coverage->tests, suite->order.count);
        if (flow == FLOW_CONTINUE) {
            flow = flow_if(write_test(suite, generator.coverage.tests, &test) &&
                           listener(data, suite->input_path.bytes, suite->answer_path.bytes));
        }
        if (flow != FLOW_FAILED) {
            *coverage = generator.coverage;
        }
    }
    generator_close(&generator);
    return flow != FLOW_FAILED;
}

bool suite_write(Problem *problem, const SuitePlan *plan, SuiteListener listener, void *data,
                 Coverage *coverage) {
    Task *task = problem->task;
    *coverage = (Coverage){0};
    if (problem->kind->dialogue) {
        return task_invalid(task, NOWHERE,
                            "%s is interactive, so it has no input files; test a solution with "
                            "`stress` or `judge`",
                            problem->kind->name);
    }
    if (!plan->folder[0]) {
        return task_invalid(task, NOWHERE, "the name of the folder to write is empty");
    }
    Text empty = {.task = task};
    Suite suite = {problem, plan, plan->order, empty, empty, empty};
    suite.order.count = plan->order.count > 0 ? plan->order.count : USUAL_TESTS;
    bool written = check_names(&suite) && write_tests(&suite, listener, data, coverage);
    text_free(&suite.input_path);
    text_free(&suite.answer_path);
    text_free(&suite.contents);
    return written;
}
