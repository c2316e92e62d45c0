// The line on standard error that shows how long work is going.
#pragma once

#include "cli/terminal.h"

typedef struct {
    Task *task;
    const Terminal *terminal;
    double next_drawing; // quick work shows nothing
    bool visible;
    char stage[64];
    double stage_start;
    int64_t done_at_start;
    int64_t done;
} ProgressLine;

// A grundy_progress_handler, whose data is a ProgressLine.
void progress_update(void *data, const char *stage, int64_t done, int64_t total);

// Clears the line, before anything else is printed.
void progress_clear(ProgressLine *line);

// Appends "1,200,000 of 5,000,000 heaps (24%), 600,000 a second, 7 s left". `total` and `rate` are
// 0 where they are not known.
void progress_describe(Text *text, const char *stage, int64_t done, int64_t total, double rate);
