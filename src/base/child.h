// The life of a child process: starting it in a process group of its own, and learning how it
// ended. Both work whatever the host program does with SIGCHLD.
#pragma once

#include <stdbool.h>
#include <sys/resource.h>
#include <sys/types.h>

enum { STREAM_COUNT = 3 };

typedef struct {
    pid_t id;     // also that of its group
    pid_t parent; // a process between us and it, or 0; see child_start
    int reports;  // a pipe from that parent
} Child;

typedef struct {
    int error;  // 0, or why there is no status
    int status; // as wait gives it
    struct rusage usage;
} ChildEnd;

// Starts a command, looked up in PATH, on those standard streams. Returns 0 or an error number. On
// success, end with child_end.
int child_start(Child *child, const char *const *command, const int streams[STREAM_COUNT]);

bool child_has_exited(const Child *child);

// Kills what is left of the child's group, and waits for the child.
ChildEnd child_end(Child *child);
