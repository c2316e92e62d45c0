#include "base/thread.h"

#include <time.h>

void thread_sleep(double seconds) {
    nanosleep(&(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL);
}

void thread_pause(void) {
    thread_sleep(0.0004);
}

#if GRUNDY_THREADS

#include <sched.h>
#include <signal.h>
#include <unistd.h>

static void *run(void *data) {
    Thread *thread = data;
    thread->work(thread->data);
    return NULL;
}

bool thread_start(Thread *thread, size_t stack_size, void (*work)(void *data), void *data) {
    thread->work = work;
    thread->data = data;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = (stack_size == 0 || pthread_attr_setstacksize(&attributes, stack_size) == 0) &&
                   pthread_create(&thread->handle, &attributes, run, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
}

int processor_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
}

#else

bool thread_start(Thread *thread, size_t stack_size, void (*work)(void *data), void *data) {
    (void)stack_size;
    *thread = (Thread){work, data};
    return false;
}

void thread_join(Thread *thread) {
    (void)thread;
}

int processor_count(void) {
    return 1;
}

#endif
