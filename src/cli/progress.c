#include "cli/progress.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double SECONDS_BEFORE_SHOWING = 0.5;

static void append_duration(Text *text, double seconds) {
    if (seconds < 100) {
        text_format(text, "%.0f s", ceil(seconds));
    } else if (seconds < 100 * 60) {
        text_format(text, "%.0f min", seconds / 60);
    } else if (seconds < 48 * 3600) {
        text_format(text, "%.1f h", seconds / 3600);
    } else {
        text_format(text, "%.0f days", seconds / (24 * 3600));
    }
}

void progress_describe(Text *text, const char *stage, int64_t done, int64_t total, double rate) {
    bool bounded = total > 0 && done <= total;
    text_append_count(text, done);
    if (bounded) {
        text_append(text, " of ");
        text_append_count(text, total);
    }
    text_format(text, " %s", stage);
    if (bounded) {
        text_format(text, " (%.0f%%)", floor(100 * (double)done / (double)total));
    }
    if (rate <= 0) {
        return;
    }
    if (rate < 100 || rate > 1e18) {
        text_format(text, ", %.2g", rate);
    } else {
        double unit = pow(10, floor(log10(rate)) - 2);
        text_append(text, ", ");
        text_append_count(text, (int64_t)(round(rate / unit) * unit));
    }
    text_append(text, " a second");
    if (bounded) {
        text_append(text, ", ");
        append_duration(text, (double)(total - done) / rate);
        text_append(text, " left");
    }
}

void progress_update(void *data, const char *stage, int64_t done, int64_t total) {
    ProgressLine *line = data;
    double now = clock_seconds();
    if (line->next_drawing == 0) {
        line->next_drawing = now + SECONDS_BEFORE_SHOWING;
    }
    if (strncmp(stage, line->stage, sizeof line->stage - 1) != 0 || done < line->done) {
        snprintf(line->stage, sizeof line->stage, "%s", stage);
        line->stage_start = now;
        line->done_at_start = done;
    }
    line->done = done;
    if (now < line->next_drawing) {
        return;
    }
    double seconds = now - line->stage_start;
    Text text = {.task = line->task};
    progress_describe(&text, stage, done, total,
                      seconds > 0 ? (double)(done - line->done_at_start) / seconds : 0);
    fprintf(stderr, "\r%.*s\033[K", line->terminal->columns - 1, text_string(&text));
    text_free(&text);
    line->visible = true;
}

void progress_clear(ProgressLine *line) {
    if (line->visible) {
        fputs("\r\033[K", stderr);
    }
    line->visible = false;
    line->next_drawing = 0;
}
