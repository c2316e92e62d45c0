// A Task is what all fallible or long work shares: the pending error and the budget.
//
// A function that can fail returns false (or NULL) and leaves the reason in its task. The first
// reason recorded stays until it is cleared, so callers just pass the failure on.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// A place in a text, counted in characters from 1. Line 0 means that there is none.
typedef struct {
    int line;
    int column;
} Place;

#define NOWHERE ((Place){0, 0})

typedef enum {
    FAILURE_NONE,
    // The request is at fault (exit status 2).
    FAILURE_INVALID,  // bad usage, rules or input, or a failed read or write
    FAILURE_OVERFLOW, // an integer left 64 bits; exact evaluation may still succeed
    // The request is fine, but we are unable to answer it (exit status 3).
    FAILURE_LIMIT,     // a fixed limit, or no method that applies
    FAILURE_MEMORY,    // the memory limit, or a failed allocation
    FAILURE_ALLOWANCE, // the innermost attempt used up its share
    FAILURE_TIME,
    FAILURE_CANCELLED,
} Failure;

enum { MESSAGE_CAPACITY = 1024 };

typedef struct {
    Failure failure;
    Place place; // in the rules, unless the function that failed says otherwise
    char message[MESSAGE_CAPACITY];
} Error;

// How far the current stage has come. `stage` is a static plural noun, such as "positions".
typedef struct {
    const char *stage;
    int64_t done;
    int64_t total; // 0 where it is not known
} Progress;

typedef void (*ProgressHandler)(void *data, const Progress *progress);

// The part of a task that other threads and signal handlers may touch.
typedef struct {
    atomic_size_t memory_used;
    size_t memory_limit;
    atomic_size_t gmp_workspace; // see memory_expect_integer
    atomic_bool cancelled;       // may be set from a signal handler
} Account;

// More steps than any work takes, yet few enough to add to.
#define ENDLESS_STEPS (INT64_MAX / 4)

// The limits of an attempt, on the task's clocks.
typedef struct {
    double deadline;
    int64_t last_step;
} Allowance;

typedef struct Task {
    int64_t fuel; // steps until the next poll; first, so that generated code can charge it
    int64_t steps_at_next_poll;
    Error error;
    Account account;
    double time_limit; // in seconds; 0 for none
    double deadline;
    Allowance allowance;
    bool cut_short;
    Progress progress;
    ProgressHandler progress_handler;
    void *progress_data;
    double next_report;
} Task;

// Starts a task with no limits. A task must not be moved, and must outlive what it allocated.
void task_init(Task *task);

// Gives the task `seconds` from now, or unlimited time for 0. However short the limit, a few
// thousand steps pass before the clock is first read.
void task_set_time_limit(Task *task, double seconds);

// Seconds on a clock that never goes back.
double clock_seconds(void);

// The time until the nearer of the task's and the attempt's deadlines; infinity without one.
double task_seconds_left(const Task *task);

// The steps charged so far.
int64_t task_steps(const Task *task);

// Checks every limit now, and reports progress. Call it directly only around waiting.
bool task_poll(Task *task);

// Accounts for work, and returns false when the work must stop. A step is about one interpreted
// loop pass, 10 to 50 ns; faster code charges proportionally fewer.
static inline bool task_charge(Task *task, int64_t steps) {
    task->fuel -= steps;
    return task->fuel > 0 || task_poll(task);
}

// Accounts for short work in a function that cannot fail. The next task_charge tests the limits.
static inline void task_spend(Task *task, int64_t steps) {
    task->fuel -= steps;
}

// Notes how far the work has come, for the progress display and for "how far it got".
static inline void task_report(Task *task, const char *stage, int64_t done, int64_t total) {
    task->progress = (Progress){stage, done, total};
}

// Starts an attempt: work that may be given up without failing the task. It gets at most `steps` (0
// for no limit of its own), within those of the attempts around it. base/effort.h has the budgets.
// Pass the result to task_end_attempt.
Allowance task_begin_attempt(Task *task, int64_t steps);

// Starts an attempt whose caller has an answer to give without it. It also ends once nine tenths of
// the time limit are gone, which leaves time to give that answer.
Allowance task_begin_optional_attempt(Task *task, int64_t steps);

// Whether an optional attempt was ended by the clock, so that more time might give more.
static inline bool task_was_cut_short(const Task *task) {
    return task->cut_short;
}

// The steps that a usual machine takes within the time limit, or ENDLESS_STEPS without one. Work
// that should grow with --time-limit takes a part of these, which no load can change.
int64_t task_steps_in_time_limit(const Task *task);

// One of so many parts of those steps; or, without a time limit, of those of a minute.
int64_t task_part_of_time(const Task *task, int parts);

// Ends an attempt, and returns whether the task can go on. Running out of the attempt's own share,
// of memory or into a fixed limit is forgiven and cleared; any other failure stays.
bool task_end_attempt(Task *task, Allowance outer);

// These record a failure, unless one is pending, and return false. They are macros so that the
// analyser sees the result.
#define task_fail(task, failure, place, ...) (task_record(task, failure, place, __VA_ARGS__), false)
#define task_invalid(task, place, ...) task_fail(task, FAILURE_INVALID, place, __VA_ARGS__)
#define task_unable(task, ...) task_fail(task, FAILURE_LIMIT, NOWHERE, __VA_ARGS__)

void task_record(Task *task, Failure failure, Place place, const char *format, ...) PRINTF_LIKE(4);

// Adds text before or after the pending failure's message.
void task_prefix_message(Task *task, const char *format, ...) PRINTF_LIKE(2);
void task_extend_message(Task *task, const char *format, ...) PRINTF_LIKE(2);

static inline bool task_failed(const Task *task) {
    return task->error.failure != FAILURE_NONE;
}

// Whether the pending failure is the request's fault, as opposed to our being unable.
static inline bool task_is_invalid(const Task *task) {
    return task->error.failure == FAILURE_INVALID || task->error.failure == FAILURE_OVERFLOW;
}

void task_clear(Task *task);

// Clears such a failure, where the work that caused it was not the user's request.
static inline void task_forgive_invalid(Task *task) {
    if (task_is_invalid(task)) {
        task_clear(task);
    }
}

// Ends an attempt on positions or input that we made up, where an error of the rules is not
// reported.
static inline bool end_made_up_attempt(Task *task, Allowance outer) {
    task_forgive_invalid(task);
    return task_end_attempt(task, outer);
}

// What a visitor tells the loop that called it, and what that loop returns.
typedef enum {
    FLOW_FAILED,   // the reason is in the task
    FLOW_CONTINUE, // from a loop: it was exhausted
    FLOW_STOP,
} Flow;

static inline Flow flow_if(bool succeeded) {
    return succeeded ? FLOW_CONTINUE : FLOW_FAILED;
}
