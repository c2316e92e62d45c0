// Child processes, well behaved and not.
#include "base/process.h"

#include <signal.h>
#include <string.h>

#include "support/program.h"
#include "support/testing.h"

#define SHELL(script) ((const char *const[]){"sh", "-c", script, NULL})

typedef struct {
    Task task;
    ProcessResult result;
} Trial;

static void run(Trial *trial, ProcessRequest request) {
    task_init(&trial->task);
    SUCCEEDS(&trial->task, process_run(&trial->task, &request, &trial->result));
}

static void expect(Trial *trial, ProcessEnd end, const char *output) {
    assert_int_equal(trial->result.end, end);
    assert_string_equal(text_string(&trial->result.output), output);
    process_result_free(&trial->result);
    assert_int_equal(atomic_load(&trial->task.account.memory_used), 0);
}

static void reports_output_errors_and_status(void **state) {
    (void)state;
    Trial trial;
    run(&trial, (ProcessRequest){.arguments = SHELL("cat; echo oops >&2; exit 7"),
                                 .input = "hello",
                                 .input_length = 5});
    assert_int_equal(trial.result.code, 7);
    assert_string_equal(text_string(&trial.result.errors), "oops\n");
    expect(&trial, PROCESS_EXITED, "hello");

    run(&trial, (ProcessRequest){.arguments = SHELL("kill -TERM $$")});
    assert_int_equal(trial.result.code, SIGTERM);
    expect(&trial, PROCESS_SIGNALLED, "");
}

static void passes_more_than_a_pipe_holds_read_or_not(void **state) {
    (void)state;
    static char input[1 << 21];
    memset(input, 'x', sizeof input - 1);
    Trial trial;
    ProcessRequest request = {.input = input, .input_length = sizeof input - 1};
    request.arguments = SHELL("cat");
    run(&trial, request);
    expect(&trial, PROCESS_EXITED, input);
    request.arguments = SHELL("exec <&-; sleep 0.05; echo done");
    run(&trial, request);
    expect(&trial, PROCESS_EXITED, "done\n");
}

static void gives_input_as_a_file_on_request(void **state) {
    (void)state;
    Trial trial;
    run(&trial, (ProcessRequest){.arguments = SHELL("test -f /dev/stdin && cat"),
                                 .input = "12\n",
                                 .input_length = 3,
                                 .input_in_file = true});
    expect(&trial, PROCESS_EXITED, "12\n");
}

static void names_a_command_that_cannot_start(void **state) {
    (void)state;
    Trial trial;
    task_init(&trial.task);
    ProcessRequest request = {.arguments = (const char *const[]){"./no-such-program", NULL}};
    assert_false(process_run(&trial.task, &request, &trial.result));
    assert_true(task_is_invalid(&trial.task));
    assert_contains(trial.task.error.message, "cannot start ./no-such-program");
    process_result_free(&trial.result);
}

static void ends_a_hang_and_a_flood(void **state) {
    (void)state;
    Trial trial;
    run(&trial, (ProcessRequest){.arguments = SHELL("exec >&- 2>&-; sleep 100"), .seconds = 0.1});
    expect(&trial, PROCESS_OUT_OF_TIME, "");
    run(&trial, (ProcessRequest){.arguments = SHELL("yes"), .output_limit = 5});
    expect(&trial, PROCESS_FLOODED, "y\ny\ny");
}

static void counts_the_memory_of_grandchildren(void **state) {
    (void)state;
    Trial trial;
    run(&trial, (ProcessRequest){.arguments = SHELL("sleep 100 | cat & dd if=/dev/zero bs=64M "
                                                    "count=1 | sleep 100"),
                                 .memory_limit = 32 << 20,
                                 .seconds = 60});
    expect(&trial, PROCESS_OUT_OF_MEMORY, "");
}

static void ends_children_left_behind(void **state) {
    (void)state;
    Witness witness = witness_open();
    Trial trial;
    run(&trial, (ProcessRequest){.arguments = SHELL("sleep 100 & echo bye")});
    expect(&trial, PROCESS_EXITED, "bye\n");
    assert_no_survivor(witness);
}

static Flow cancel(void *data, const char *bytes, size_t length, Text *reply) {
    (void)bytes, (void)length, (void)reply;
    atomic_store(&((Task *)data)->account.cancelled, true);
    return FLOW_CONTINUE;
}

static void ends_the_group_when_the_task_is_cancelled(void **state) {
    (void)state;
    Witness witness = witness_open();
    Trial trial;
    task_init(&trial.task);
    ProcessRequest request = {.arguments = SHELL("sleep 100 & echo ready; sleep 100"),
                              .listener = cancel,
                              .listener_data = &trial.task};
    assert_false(process_run(&trial.task, &request, &trial.result));
    assert_int_equal(trial.task.error.failure, FAILURE_CANCELLED);
    process_result_free(&trial.result);
    assert_no_survivor(witness);
}

static Flow echo_until_eight(void *data, const char *bytes, size_t length, Text *reply) {
    (void)data;
    text_append_bytes(reply, bytes, length);
    return bytes[0] == '8' ? FLOW_STOP : FLOW_CONTINUE;
}

static void holds_a_dialogue(void **state) {
    (void)state;
    Trial trial;
    run(&trial, (ProcessRequest){.arguments = SHELL("while read n; do echo $((2 * n)); done"),
                                 .input = "1\n",
                                 .input_length = 2,
                                 .listener = echo_until_eight});
    expect(&trial, PROCESS_SIGNALLED, "2\n4\n8\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_output_errors_and_status),
        cmocka_unit_test(passes_more_than_a_pipe_holds_read_or_not),
        cmocka_unit_test(gives_input_as_a_file_on_request),
        cmocka_unit_test(names_a_command_that_cannot_start),
        cmocka_unit_test(ends_a_hang_and_a_flood),
        cmocka_unit_test(counts_the_memory_of_grandchildren),
        cmocka_unit_test(ends_children_left_behind),
        cmocka_unit_test(ends_the_group_when_the_task_is_cancelled),
        cmocka_unit_test(holds_a_dialogue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
