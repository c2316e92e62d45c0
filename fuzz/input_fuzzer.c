// Any bytes as a judge's input, as a solution's output, or as one side of a dialogue. The first
// byte picks the problem and the role, and how many bytes each read gives.
#include <stdlib.h>
#include <string.h>

#include "base/task.h"
#include "fuzz.h"

// Each with a valid input. They have next to no game, since reading is what is under test.
static const char *const problems[][2] = {
    {"cases 0..9; read N in int, who in [\"A\", \"가\"]; print case, N, who", "2 -1 A 7 가"},
    {"read R in 0..9, C in 0..9; read grid[R][C] in \".#가\"; print grid", "1 2 .#"},
    {"read N; read e[N - 1][2] in 1..N; require len(reach(e, 1)) == N; print e", "2 1 2"},
    {"read K, a[]; read rows[K][1..] in -5..5; read w[][1..3] in LOWER; print a, rows, w",
     "1 2\n3\nab c"},
    {"move n - 1; read a[1..3] in -1e30..1e30; print a", "1e30"},
    {"read p in [(1, \"a\"), (2, \"b\")], q[2] in primes(99); print p, q", "1 a 2 3"},
    {"robot-programming", "2 1 R 3 R P S"},
    {"power-arrangers", ""},
};

typedef struct {
    const char *next;
    size_t left;
    size_t piece;
} Stream;

static ptrdiff_t read_piece(void *data, char *bytes, size_t capacity) {
    Stream *stream = data;
    size_t length = stream->left < stream->piece ? stream->left : stream->piece;
    length = length < capacity ? length : capacity;
    memcpy(bytes, stream->next, length);
    stream->next += length;
    stream->left -= length;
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
    const char *const *problem = problems[bytes[0] % COUNT_OF(problems)];
    grundy *handle = fuzz_handle();
    if ((strchr(problem[0], ' ') ? grundy_load_rules(handle, problem[0], strlen(problem[0]))
                                 : grundy_load(handle, problem[0])) == GRUNDY_INVALID) {
        abort();
    }
    Stream fuzzed = {(const char *)bytes + 1, length - 1, bytes[0] / 16 ? bytes[0] / 16 : SIZE_MAX};
    Stream valid = {problem[1], strlen(problem[1]), SIZE_MAX};
    fuzz_check(handle, bytes[0] & 8
                           ? grundy_judge(handle, read_piece, discard, &valid, &fuzzed, NULL)
                           : grundy_run(handle, read_piece, discard, &fuzzed));
    grundy_destroy(handle);
    return 0;
}
