#include "support/program.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "support/testing.h"

const char *grundy_program(void) {
    const char *path = getenv("GRUNDY_PROGRAM");
    return path ? path : "build/grundy";
}

Run *run_command(const char *input, const char *const *arguments) {
    Run *run = malloc(sizeof *run);
    REQUIRE(run);
    task_init(&run->task);
    ProcessRequest request = {
        .arguments = arguments, .input = input, .input_length = strlen(input), .seconds = 300};
    SUCCEEDS(&run->task, process_run(&run->task, &request, &run->result));
    run->status = run->result.code;
    run->output = text_string(&run->result.output);
    run->errors = text_string(&run->result.errors);
    if (run->result.end != PROCESS_EXITED) {
        FAIL("%s did not exit by itself (%d):\n%s", arguments[0], run->status, run->errors);
    }
    return run;
}

void run_free(Run *run) {
    process_result_free(&run->result);
    free(run);
}

Witness witness_open(void) {
    Witness witness;
    REQUIRE(pipe(witness.ends) == 0);
    return witness;
}

void assert_no_survivor(Witness witness) {
    close(witness.ends[1]);
    assert_int_equal(poll(&(struct pollfd){.fd = witness.ends[0], .events = POLLIN}, 1, 30000), 1);
    close(witness.ends[0]);
}
