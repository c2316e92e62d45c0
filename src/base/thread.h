// Threads, where the platform has them. Every caller has a way to go on without one.
#pragma once

#include "base/task.h"

#if GRUNDY_THREADS
#include <pthread.h>
#endif

// Must stay where it is until thread_join.
typedef struct {
    void (*work)(void *data);
    void *data;
#if GRUNDY_THREADS
    pthread_t handle;
#endif
} Thread;

// Runs `work(data)` on a new thread with a stack of that size (0 for the default), and returns
// false, with no error, where that is not possible. Signals stay with the calling thread.
bool thread_start(Thread *thread, size_t stack_size, void (*work)(void *data), void *data);

void thread_join(Thread *thread);

void thread_sleep(double seconds); // less than one

// Sleeps for a fraction of a millisecond, for a thread that waits on coarse work of another.
void thread_pause(void);

// How many processors this process may use; 1 without threads.
int processor_count(void);
