// Contest problems through the library's calls, with text in memory.
#pragma once

#include "base/text.h"
#include "support/api.h"

typedef struct {
    Task task;
    grundy *handle;
    Text output; // of the last contest_run
} Contest;

// `game` is as for open_game.
Contest *contest_open(const char *game);

void contest_close(Contest *contest);

grundy_status contest_run(Contest *contest, const char *input);

// The same for any bytes, which arrive in pieces of at most `piece`.
grundy_status contest_run_bytes(Contest *contest, const char *input, size_t length, size_t piece);

// Checks that a run is done and certain, with exactly this output.
void contest_expect(Contest *contest, const char *input, const char *output);

// `answer` may be NULL.
grundy_status contest_judge(Contest *contest, const char *input, const char *output,
                            const char *answer);

// A field of the last report, or "" without it.
const char *contest_field(Contest *contest, const char *path);
