#include "support/contest.h"

#include <string.h>

typedef struct {
    const char *next;
    size_t left;
    size_t piece;
    Text *output;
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

static int keep_output(void *data, const char *bytes, size_t length) {
    text_append_bytes(((Stream *)data)->output, bytes, length);
    return 0;
}

Contest *contest_open(const char *game) {
    Contest *contest = malloc(sizeof *contest);
    REQUIRE(contest);
    task_init(&contest->task);
    contest->output = (Text){.task = &contest->task};
    contest->handle = open_game(game);
    return contest;
}

void contest_close(Contest *contest) {
    grundy_destroy(contest->handle);
    text_free(&contest->output);
    free(contest);
}

grundy_status contest_run_bytes(Contest *contest, const char *input, size_t length, size_t piece) {
    text_truncate(&contest->output, 0);
    Stream stream = {input, length, piece, &contest->output};
    return grundy_run(contest->handle, read_piece, keep_output, &stream);
}

grundy_status contest_run(Contest *contest, const char *input) {
    return contest_run_bytes(contest, input, strlen(input), SIZE_MAX);
}

void contest_expect(Contest *contest, const char *input, const char *output) {
    if (contest_run(contest, input) != GRUNDY_DONE) {
        FAIL("%s, on:\n%.1000s", grundy_report(contest->handle), input);
    }
    assert_string_equal(text_string(&contest->output), output);
}

static Stream whole(const char *text) {
    return (Stream){text, text ? strlen(text) : 0, SIZE_MAX, NULL};
}

grundy_status contest_judge(Contest *contest, const char *input, const char *output,
                            const char *answer) {
    Stream streams[] = {whole(input), whole(output), whole(answer)};
    return grundy_judge(contest->handle, read_piece, NULL, &streams[0], &streams[1],
                        answer ? &streams[2] : NULL);
}

const char *contest_field(Contest *contest, const char *path) {
    const char *field = grundy_field(contest->handle, path);
    return field ? field : "";
}
