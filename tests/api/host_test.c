// What a program that embeds the library may do to it: odd arguments, calls from handlers, and its
// own handling of SIGCHLD.
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "codegen/compiler.h"
#include "support/api.h"

static void returned_texts_may_be_arguments(void **unused) {
    (void)unused;
    grundy *handle = open_game("param k; move n - i for i in 1..k");
    const char *rules = grundy_field(handle, "rules");
    expect_status(handle, grundy_load_rules(handle, rules, strlen(rules)), GRUNDY_DONE);
    expect_status(handle, grundy_set_parameter(handle, "k", "3"), GRUNDY_DONE);
    expect_status(handle, grundy_solve(handle, "1000001"), GRUNDY_DONE);
    expect_status(handle, grundy_solve(handle, grundy_field(handle, "winning_moves.0.to.0")),
                  GRUNDY_DONE);
    expect_field(handle, "position.0", "1000000");
    expect_field(handle, "outcome", "loss");

    expect_status(handle, grundy_pattern(handle), GRUNDY_DONE);
    expect_status(handle, grundy_check(handle, "loses", grundy_field(handle, "outcome.formula")),
                  GRUNDY_DONE);
    expect_field(handle, "formula", "n % 4 == 0");

    expect_status(handle, grundy_list(handle), GRUNDY_DONE);
    expect_status(handle, grundy_load(handle, grundy_field(handle, "games.0.name")), GRUNDY_DONE);
    grundy_destroy(handle);
}

static void texts_of_one_report_last_together(void **unused) {
    (void)unused;
    grundy *handle = open_game("nim");
    expect_status(handle, grundy_solve(handle, "3"), GRUNDY_DONE);
    const char *report = grundy_report(handle);
    const char *turn = grundy_field(handle, "turn");
    const char *listed = grundy_field(handle, "all_moves_listed");
    assert_string_equal(grundy_report(handle), report);
    assert_string_equal(turn, "0");
    assert_string_equal(listed, "true");
    grundy_destroy(handle);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a grundy_reader
static ptrdiff_t read_nothing(void *data, char *bytes, size_t capacity) {
    (void)data, (void)bytes, (void)capacity;
    return 0;
}

static int discard(void *data, const char *bytes, size_t length) {
    (void)data, (void)bytes, (void)length;
    return 0;
}

static void expect_refusal(grundy *handle, grundy_status status) {
    expect_status(handle, status, GRUNDY_INVALID);
    assert_contains(grundy_report(handle), "\"error\"");
}

// Every call that returns a status, with arguments that are fine.
static void expect_every_call_refused(grundy *handle) {
    expect_refusal(handle, grundy_set_option(handle, "threads", "1"));
    expect_refusal(handle, grundy_load(handle, "nim"));
    expect_refusal(handle, grundy_load_rules(handle, "move n - 1", 10));
    expect_refusal(handle, grundy_set_parameter(handle, "k", "1"));
    expect_refusal(handle, grundy_list(handle));
    expect_refusal(handle, grundy_solve(handle, "1"));
    expect_refusal(handle, grundy_moves(handle, "1"));
    expect_refusal(handle, grundy_table(handle, "", NULL, NULL));
    expect_refusal(handle, grundy_pattern(handle));
    expect_refusal(handle, grundy_check(handle, "loses", "n == 0"));
    expect_refusal(handle, grundy_survey(handle, "sub:3", discard, NULL));
    expect_refusal(handle, grundy_run(handle, read_nothing, discard, NULL));
    expect_refusal(handle, grundy_emit(handle, "c"));
    expect_refusal(handle, grundy_judge(handle, read_nothing, discard, handle, handle, NULL));
    expect_refusal(handle, grundy_stress(handle, (const char *const[]){"true", NULL}));
    expect_refusal(handle, grundy_generate(handle, ""));
    expect_refusal(handle, grundy_validate(handle, read_nothing, NULL));
    expect_refusal(handle, grundy_package(handle, "", "c"));
}

static void null_arguments_are_refused(void **unused) {
    (void)unused;
    expect_every_call_refused(NULL);
    assert_null(grundy_field(NULL, "outcome"));
    grundy_on_progress(NULL, NULL, NULL);
    grundy_cancel(NULL);
    grundy_destroy(NULL);

    grundy *handle = open_game("stone-game-7");
    assert_null(grundy_field(handle, NULL));
    expect_refusal(handle, grundy_set_option(handle, NULL, "1"));
    expect_refusal(handle, grundy_load(handle, NULL));
    expect_refusal(handle, grundy_load_rules(handle, NULL, 10));
    expect_refusal(handle, grundy_set_parameter(handle, NULL, "1"));
    expect_refusal(handle, grundy_solve(handle, NULL));
    expect_field(handle, "error.message", "the position is NULL");
    expect_refusal(handle, grundy_moves(handle, NULL));
    expect_refusal(handle, grundy_table(handle, NULL, NULL, NULL));
    expect_refusal(handle, grundy_check(handle, NULL, "n == 0"));
    expect_refusal(handle, grundy_check(handle, "loses", NULL));
    expect_refusal(handle, grundy_survey(handle, NULL, discard, NULL));
    expect_refusal(handle, grundy_survey(handle, "sub:3", NULL, NULL));
    expect_refusal(handle, grundy_run(handle, NULL, discard, NULL));
    expect_refusal(handle, grundy_run(handle, read_nothing, NULL, NULL));
    expect_refusal(handle, grundy_emit(handle, NULL));
    expect_refusal(handle, grundy_judge(handle, NULL, discard, handle, handle, NULL));
    expect_refusal(handle, grundy_stress(handle, NULL));
    expect_refusal(handle, grundy_generate(handle, NULL));
    expect_refusal(handle, grundy_validate(handle, NULL, NULL));
    expect_refusal(handle, grundy_package(handle, NULL, "c"));
    expect_status(handle, grundy_solve(handle, "7"), GRUNDY_DONE);
    grundy_destroy(handle);
}

typedef struct {
    grundy *handle;
    int calls;
    int64_t sum;
} Host;

static int call_from_row(void *data, const char *position, int64_t value) {
    (void)position;
    Host *host = data;
    expect_every_call_refused(host->handle);
    expect_field(host->handle, "of", "grundy");
    host->calls++;
    host->sum += value;
    return 0;
}

static void call_from_progress(void *data, const char *stage, int64_t done, int64_t total) {
    (void)stage, (void)done, (void)total;
    Host *host = data;
    expect_every_call_refused(host->handle);
    host->calls++;
    grundy_cancel(host->handle);
}

static void handlers_cannot_start_calls(void **unused) {
    (void)unused;
    Host host = {.handle = open_game("nim")};
    expect_status(host.handle, grundy_table(host.handle, "0..4", call_from_row, &host),
                  GRUNDY_DONE);
    assert_int_equal(host.calls, 5);
    assert_int_equal(host.sum, 10);
    expect_field(host.handle, "error", NULL);
    grundy_destroy(host.handle);

    host = (Host){.handle = open_game("0.007")};
    grundy_on_progress(host.handle, call_from_progress, &host);
    expect_status(host.handle, grundy_table(host.handle, "1e7", NULL, NULL), GRUNDY_UNCERTAIN);
    assert_int_equal(host.calls, 1);
    assert_contains(grundy_field(host.handle, "error.message"), "interrupted");
    grundy_destroy(host.handle);
}

static int destroy_from_row(void *data, const char *position, int64_t value) {
    (void)position, (void)value;
    Host *host = data;
    host->calls++;
    grundy_destroy(host->handle);
    return 0;
}

static void destroy_from_progress(void *data, const char *stage, int64_t done, int64_t total) {
    (void)total;
    destroy_from_row(data, stage, done);
}

static void handlers_may_destroy_the_handle(void **unused) {
    (void)unused;
    Host host = {.handle = open_game("nim")};
    assert_int_equal(grundy_table(host.handle, "0..4", destroy_from_row, &host), GRUNDY_UNCERTAIN);
    assert_int_equal(host.calls, 1);

    host = (Host){.handle = open_game("0.007")};
    grundy_on_progress(host.handle, destroy_from_progress, &host);
    assert_int_equal(grundy_table(host.handle, "1e7", NULL, NULL), GRUNDY_UNCERTAIN);
    assert_int_equal(host.calls, 1);
}

static void reap_every_child(int number) {
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0) {
    }
}

static void expect_verdict(grundy *handle, const char *script, const char *verdict) {
    grundy_stress(handle, (const char *const[]){"sh", "-c", script, NULL});
    expect_field(handle, "verdict", verdict);
}

static void expect_children_to_work(void) {
    Task task;
    task_init(&task);
    Text source = {.task = &task};
    text_append(&source, "int seven(void) { return 7; }");
    void *code = NULL;
    REQUIRE(compiler_load(&source, &code, 1));
    assert_int_equal(((int (*)(void))compiler_function(code, "seven"))(), 7);
    compiler_unload(code);
    text_free(&source);

    grundy *handle = open_game("read N in 1..3; move n - 1; print N % 2");
    expect_verdict(handle, "read n; echo $((n % 2))", "AC");
    expect_verdict(handle, "read n; echo $((n % 2)); exit 1", "RE");
    expect_verdict(handle, "kill -TERM $$", "RE");
    set_option(handle, "case-time", "0.05");
    expect_verdict(handle, "sleep 100", "TLE");
    expect_refusal(handle, grundy_stress(handle, (const char *const[]){"./no-such-file", NULL}));
    assert_contains(grundy_report(handle), "cannot start");
    grundy_destroy(handle);
}

static void children_work_whatever_handles_sigchld(void **unused) {
    (void)unused;
    const struct sigaction actions[] = {{.sa_handler = SIG_IGN},
                                        {.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDWAIT},
                                        {.sa_handler = reap_every_child}};
    for (int i = 0; i < COUNT_OF(actions); i++) {
        struct sigaction before;
        struct sigaction after;
        sigaction(SIGCHLD, &actions[i], &before);
        expect_children_to_work();
        sigaction(SIGCHLD, &before, &after);
        assert_true(after.sa_handler == actions[i].sa_handler);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(returned_texts_may_be_arguments),
        cmocka_unit_test(texts_of_one_report_last_together),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(handlers_cannot_start_calls),
        cmocka_unit_test(handlers_may_destroy_the_handle),
        cmocka_unit_test(children_work_whatever_handles_sigchld),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
