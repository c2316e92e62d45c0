#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some headers have it

// Descriptors are given out lowest first, so those that other threads have just opened are near.
enum { NEARBY_DESCRIPTORS = 1024 };

typedef struct {
    int error;
    pid_t id;
} ChildStart;

// Returns 0 or an error number. The child gets default signals, whatever we ignore or block.
static int spawn(const char *const *command, const int streams[STREAM_COUNT], pid_t *id) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    for (int stream = 0; stream < STREAM_COUNT && !error; stream++) {
        error = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    error = error ? error : posix_spawnattr_init(&attributes);
    if (!error) {
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                                  POSIX_SPAWN_SETSIGDEF);
        char *const *arguments = (char *const *)command;
        error = posix_spawnp(id, arguments[0], &actions, &attributes, arguments, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

// It leaves the child unreaped, so that its number cannot yet belong to another group.
static bool await_exit(pid_t id, int options) {
    siginfo_t state = {0};
    int waited = waitid(P_PID, (id_t)id, &state, WEXITED | WNOWAIT | options);
    return waited == 0 ? state.si_pid != 0 : errno != EINTR;
}

static void kill_group(pid_t id) {
    kill(-id, SIGKILL);
    kill(id, SIGKILL); // it may have joined another group
}

static ChildEnd reap(pid_t id) {
    ChildEnd end = {0};
    do {
        end.error = wait4(id, &end.status, 0, &end.usage) < 0 ? errno : 0;
    } while (end.error == EINTR);
    return end;
}

// Runs in a copy of this process. It writes a ChildStart, and later a ChildEnd.
static _Noreturn void act_as_parent(const char *const *command, const int streams[STREAM_COUNT],
                                    int reports) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    ChildStart start = {0};
    start.error = spawn(command, streams, &start.id);
    // A pipe that stayed open here would never reach its end.
    for (int descriptor = 0; descriptor < reports + NEARBY_DESCRIPTORS; descriptor++) {
        if (descriptor != reports) {
            close(descriptor);
        }
    }
    if (write(reports, &start, sizeof start) > 0 && !start.error) {
        await_exit(start.id, 0);
        kill_group(start.id);
        ChildEnd end = reap(start.id);
        _exit(write(reports, &end, sizeof end) < 0);
    }
    _exit(1);
}

// Leaves `report` as it is where the parent has died.
static void read_report(const Child *child, void *report, size_t size) {
    while (read(child->reports, report, size) < 0 && errno == EINTR) {
    }
}

static int start_through_parent(Child *child, const char *const *command,
                                const int streams[STREAM_COUNT]) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    // The host's signal handlers must not run in the copy.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    *child = (Child){.parent = fork(), .reports = ends[0]};
    if (child->parent == 0) {
        act_as_parent(command, streams, ends[1]);
    }
    ChildStart start = {.error = child->parent < 0 ? errno : ECHILD};
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[1]);
    read_report(child, &start, sizeof start);
    child->id = start.id;
    if (start.error) {
        close(child->reports);
    }
    if (start.error && child->parent > 0) {
        reap(child->parent);
    }
    return start.error;
}

// A host that ignores SIGCHLD, or reaps children in its handler, would take the child's status from
// us. Its handling is not ours to change, so there the child gets a parent of its own.
int child_start(Child *child, const char *const *command, const int streams[STREAM_COUNT]) {
    *child = (Child){0};
    struct sigaction action;
    sigaction(SIGCHLD, NULL, &action);
    return action.sa_handler == SIG_DFL && !(action.sa_flags & SA_NOCLDWAIT)
               ? spawn(command, streams, &child->id)
               : start_through_parent(child, command, streams);
}

bool child_has_exited(const Child *child) {
    return child->parent ? poll(&(struct pollfd){.fd = child->reports, .events = POLLIN}, 1, 0) > 0
                         : await_exit(child->id, WNOHANG);
}

ChildEnd child_end(Child *child) {
    if (!child->parent) {
        kill_group(child->id);
        return reap(child->id);
    }
    if (!child_has_exited(child)) {
        kill_group(child->id);
    }
    ChildEnd end = {.error = ECHILD};
    read_report(child, &end, sizeof end);
    close(child->reports);
    reap(child->parent);
    return end;
}
