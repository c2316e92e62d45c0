// Stands in for libFuzzer in the tests: runs a fuzzer on each file that is named, as a test case.
#include "base/file.h"
#include "fuzz.h"
#include "support/testing.h"

static void replay(void **state) {
    Task task;
    task_init(&task);
    Text bytes = {.task = &task};
    SUCCEEDS(&task, file_read_all(*state, SIZE_MAX, &bytes));
    assert_int_equal(LLVMFuzzerTestOneInput((const uint8_t *)text_string(&bytes), bytes.length), 0);
    text_free(&bytes);
}

int main(int count, char **arguments) {
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    REQUIRE(tests && count > 1);
    for (int i = 1; i < count; i++) {
        tests[i - 1] = (struct CMUnitTest){
            .name = arguments[i], .test_func = replay, .initial_state = arguments[i]};
    }
    int failed = _cmocka_run_group_tests("cases", tests, count - 1, NULL, NULL);
    free(tests);
    return failed;
}
