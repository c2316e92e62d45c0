#include "cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

// A handler can reach nothing but globals.
static grundy *_Atomic watched;
static atomic_llong first_request; // in milliseconds, or 0

// Tools such as `timeout` send one request twice, so only one that comes this much later insists.
enum { INSISTING_MILLISECONDS = 2000 };

// A request that comes just before a read or write cannot interrupt it, and the call might then
// block for ever. So it is followed by a signal every second.
static void keep_waking(int number) {
    (void)number;
    alarm(1);
}

static void on_request_to_stop(int number) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long milliseconds = now.tv_sec * 1000LL + now.tv_nsec / 1000000 + 1;
    if (first_request == 0) {
        first_request = milliseconds;
    } else if (milliseconds - first_request > INSISTING_MILLISECONDS) {
        signal(number, SIG_DFL);
        raise(number);
    }
    grundy *handle = watched;
    if (handle) {
        grundy_cancel(handle);
    }
    keep_waking(number);
}

// Unlike SIG_IGN, a handler is not inherited by the programs that we start.
static void on_failed_write(int number) {
    (void)number;
}

// Without SA_RESTART, so that Ctrl-C ends a blocked read or write.
static void catch_signal(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_watch(grundy *handle) {
    watched = handle;
    catch_signal(SIGALRM, keep_waking);
    catch_signal(SIGINT, on_request_to_stop);
    catch_signal(SIGTERM, on_request_to_stop);
    catch_signal(SIGPIPE, on_failed_write);
    catch_signal(SIGXFSZ, on_failed_write);
    struct sigaction hangup;
    bool under_nohup = sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
    if (!under_nohup) {
        catch_signal(SIGHUP, on_request_to_stop);
    }
}

bool signals_interrupted(void) {
    return first_request != 0;
}
