// Any bytes as a judge's input, and as a solution's output. The first byte picks the problem, and a
// byte of 1 ends the input and starts the output.
#include <stdlib.h>
#include <string.h>

#include "base/task.h"
#include "fuzz.h"

static const char *const problems[] = {
    "move n - 1; move n - 3; read N in 0..99; print wins(N)",
    "move n - 1; cases 1..5; read N in 0..9, a[N] in -9..9; read b[] in int; print case, a, b",
    "move n - 1; read R in 1..3, C in 1..3; read grid[R][C] in \".#가\"; print grid",
    "move n - 1; read N in 1..9, M in 0..9; read edges[M][2] in 1..N; require M < N; print edges",
    "move n - 1; read who in [\"Chef\", \"Chefu\"], s[1..9] in LOWER, x; print f\"{who}: {s}\", x",
    "robot-programming",
    "power-arrangers",
};

typedef struct {
    const uint8_t *next;
    size_t left;
} Source;

// In small pieces, so that characters and tokens are cut in every place.
static ptrdiff_t read_piece(void *data, char *bytes, size_t capacity) {
    Source *source = data;
    size_t length = source->left < 7 ? source->left : 7;
    length = length < capacity ? length : capacity;
    memcpy(bytes, source->next, length);
    source->next += length;
    source->left -= length;
    return (ptrdiff_t)length;
}

static int discard(void *data, const char *bytes, size_t length) {
    (void)data, (void)bytes, (void)length;
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length == 0) {
        return 0;
    }
    const char *problem = problems[bytes[0] % COUNT_OF(problems)];
    const uint8_t *end = bytes + length;
    const uint8_t *middle = memchr(bytes + 1, 1, length - 1);
    Source input = {bytes + 1, (middle ? middle : end) - bytes - 1};
    grundy *handle = fuzz_handle();
    if ((strchr(problem, ' ') ? grundy_load_rules(handle, problem, strlen(problem))
                              : grundy_load(handle, problem)) == GRUNDY_INVALID) {
        abort();
    }
    if (middle) {
        Source output = {middle + 1, end - middle - 1};
        fuzz_check(handle, grundy_judge(handle, read_piece, discard, &input, &output, NULL));
    } else {
        fuzz_check(handle, grundy_run(handle, read_piece, discard, &input));
    }
    grundy_destroy(handle);
    return 0;
}
