#include "base/task.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/effort.h"

enum { STEPS_PER_POLL = 4096 };
static const double SECONDS_PER_REPORT = 0.1;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void task_init(Task *task) {
    *task = (Task){.deadline = INFINITY, .allowance = {INFINITY, INT64_MAX}};
    task->account.memory_limit = SIZE_MAX;
}

static void set_fuel(Task *task, int64_t fuel) {
    task->steps_at_next_poll = task_steps(task) + fuel;
    task->fuel = fuel;
}

void task_set_time_limit(Task *task, double seconds) {
    task->time_limit = seconds;
    task->cut_short = false;
    set_fuel(task, STEPS_PER_POLL);
    task->deadline = seconds > 0 ? clock_seconds() + seconds : INFINITY;
}

double task_seconds_left(const Task *task) {
    return fmin(task->deadline, task->allowance.deadline) - clock_seconds();
}

int64_t task_steps(const Task *task) {
    return task->steps_at_next_poll - task->fuel;
}

static bool within_limits(Task *task, double now) {
    if (atomic_load(&task->account.cancelled)) {
        return task_fail(task, FAILURE_CANCELLED, NOWHERE, "interrupted");
    }
    if (now > task->deadline) {
        return task_fail(task, FAILURE_TIME, NOWHERE,
                         "the time limit of %g s ran out (--time-limit raises it)",
                         task->time_limit);
    }
    task->cut_short |= now > task->allowance.deadline;
    if (now > task->allowance.deadline || task_steps(task) >= task->allowance.last_step) {
        return task_fail(task, FAILURE_ALLOWANCE, NOWHERE, "the work was given up as too long");
    }
    return true;
}

bool task_poll(Task *task) {
    double now = clock_seconds();
    if (!within_limits(task, now)) {
        set_fuel(task, 0);
        return false;
    }
    if (task->progress_handler && task->progress.stage && now >= task->next_report) {
        task->next_report = now + SECONDS_PER_REPORT;
        task->progress_handler(task->progress_data, &task->progress);
    }
    int64_t left = task->allowance.last_step - task_steps(task);
    set_fuel(task, left < STEPS_PER_POLL ? left : STEPS_PER_POLL);
    return true;
}

Allowance task_begin_attempt(Task *task, int64_t steps) {
    Allowance outer = task->allowance;
    if (steps > 0 && steps < outer.last_step - task_steps(task)) {
        task->allowance.last_step = task_steps(task) + steps;
    }
    int64_t left = task->allowance.last_step - task_steps(task);
    set_fuel(task, left < task->fuel ? left : task->fuel);
    return outer;
}

Allowance task_begin_optional_attempt(Task *task, int64_t steps) {
    Allowance outer = task_begin_attempt(task, steps);
    task->allowance.deadline = task->deadline - task->time_limit / 10;
    return outer;
}

int64_t task_steps_in_time_limit(const Task *task) {
    double steps = task->time_limit * STEPS_PER_SECOND;
    return steps > 0 && steps < (double)ENDLESS_STEPS ? (int64_t)steps + 1 : ENDLESS_STEPS;
}

int64_t task_part_of_time(const Task *task, int parts) {
    return (task->time_limit > 0 ? task_steps_in_time_limit(task)
                                 : INT64_C(60) * STEPS_PER_SECOND) /
           parts;
}

bool task_end_attempt(Task *task, Allowance outer) {
    task->allowance = outer;
    Failure failure = task->error.failure;
    if (failure == FAILURE_ALLOWANCE || failure == FAILURE_MEMORY || failure == FAILURE_LIMIT) {
        task_clear(task);
        return task_poll(task);
    }
    return failure == FAILURE_NONE;
}

// Appends to a message. One that is too long is cut between characters, so it stays valid UTF-8.
__attribute__((format(printf, 2, 0))) static void append(char *message, const char *format,
                                                         va_list arguments) {
    size_t used = strlen(message);
    int wanted = vsnprintf(message + used, MESSAGE_CAPACITY - used, format, arguments);
    if (wanted >= 0 && used + (size_t)wanted >= MESSAGE_CAPACITY) {
        size_t end = MESSAGE_CAPACITY - sizeof "...";
        while (end > 0 && ((unsigned char)message[end] & 0xC0) == 0x80) {
            end--;
        }
        memcpy(message + end, "...", sizeof "...");
    }
}

void task_record(Task *task, Failure failure, Place place, const char *format, ...) {
    if (task_failed(task)) {
        return;
    }
    task->error.failure = failure;
    task->error.place = place;
    task->error.message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append(task->error.message, format, arguments);
    va_end(arguments);
}

void task_extend_message(Task *task, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(task->error.message, format, arguments);
    va_end(arguments);
}

void task_prefix_message(Task *task, const char *format, ...) {
    Error original = task->error;
    task->error.message[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    append(task->error.message, format, arguments);
    va_end(arguments);
    task_extend_message(task, "%s", original.message);
}

void task_clear(Task *task) {
    task->error.failure = FAILURE_NONE;
    task->error.place = NOWHERE;
    task->error.message[0] = '\0';
}
