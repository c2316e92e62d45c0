// Child processes: started without a shell, in a process group of their own that is always ended.
#pragma once

#include "base/text.h"

typedef struct {
    const char *const *arguments; // ends with NULL; the first is looked up in PATH
    const char *input;            // all of its standard input
    size_t input_length;
    double seconds;      // 0 for no limit, as with the two below
    size_t memory_limit; // bytes
    size_t output_limit; // bytes
} ProcessRequest;

typedef enum {
    PROCESS_EXITED,    // `code` is the exit status
    PROCESS_SIGNALLED, // `code` is the signal
    PROCESS_OUT_OF_TIME,
    PROCESS_OUT_OF_MEMORY,
    PROCESS_FLOODED,
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    int code;
    Text output;
    Text errors; // the start of its standard error
} ProcessResult;

// Runs a command to its end. Fails where it cannot start, or where the task must stop. In either
// case, end with process_result_free.
bool process_run(Task *task, const ProcessRequest *request, ProcessResult *result);

void process_result_free(ProcessResult *result);
