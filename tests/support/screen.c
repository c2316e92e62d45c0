#include "support/screen.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/testing.h"

// Only a test that is failing anyway waits this long.
enum { PATIENCE_SECONDS = 120 };

static void run_on_terminal(const char *terminal, int columns, const char *const *command) {
    setsid();
    int descriptor = open(terminal, O_RDWR);
    ioctl(descriptor, TIOCSCTTY, 0);
    ioctl(descriptor, TIOCSWINSZ, &(struct winsize){.ws_row = 50, .ws_col = (uint16_t)columns});
    for (int stream = 0; stream <= STDERR_FILENO; stream++) {
        dup2(descriptor, stream);
    }
    setenv("TERM", "xterm", 1);
    execvp(command[0], (char *const *)command);
    _exit(127);
}

Screen *screen_open(int columns, const char *script) {
    Screen *screen = calloc(1, sizeof *screen);
    REQUIRE(screen);
    screen->scratch = scratch_open();
    screen->shown.task = &screen->scratch->task;
    screen->terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(screen->terminal >= 0 && grantpt(screen->terminal) == 0 &&
            unlockpt(screen->terminal) == 0);
    const char *name = ptsname(screen->terminal);
    const char *const *command = scratch_command(screen->scratch, script);
    REQUIRE(name);
    screen->process = fork();
    REQUIRE(screen->process >= 0);
    if (screen->process == 0) {
        run_on_terminal(name, columns, command);
    }
    return screen;
}

static void give_up(Screen *screen, const char *waiting_for) {
    kill(-screen->process, SIGKILL);
    fprintf(stderr, "%s\n", text_string(&screen->shown));
    FAIL("the terminal above never showed %s", waiting_for);
}

// Returns false once the script has closed the terminal.
static bool read_more(Screen *screen, double deadline, const char *waiting_for) {
    struct pollfd watched = {.fd = screen->terminal, .events = POLLIN};
    while (poll(&watched, 1, 1000) <= 0 && clock_seconds() < deadline) {
    }
    if (clock_seconds() >= deadline) {
        give_up(screen, waiting_for);
    }
    char bytes[4096];
    ssize_t length = read(screen->terminal, bytes, sizeof bytes);
    for (ssize_t i = 0; i < length; i++) {
        text_append_bytes(&screen->shown, bytes + i, bytes[i] != '\r' && bytes[i] != '\0');
    }
    return length > 0;
}

void screen_expect(Screen *screen, const char *text) {
    double deadline = clock_seconds() + PATIENCE_SECONDS;
    for (;;) {
        const char *found = strstr(text_string(&screen->shown) + screen->seen, text);
        if (found) {
            screen->seen = found + strlen(text) - text_string(&screen->shown);
            return;
        }
        if (!read_more(screen, deadline, text)) {
            give_up(screen, text);
        }
    }
}

void screen_type(Screen *screen, const char *keys) {
    REQUIRE(write(screen->terminal, keys, strlen(keys)) == (ssize_t)strlen(keys));
}

int screen_wait(Screen *screen) {
    double deadline = clock_seconds() + PATIENCE_SECONDS;
    while (read_more(screen, deadline, "the end of the script")) {
    }
    int status = 0;
    REQUIRE(waitpid(screen->process, &status, 0) == screen->process);
    if (!WIFEXITED(status)) {
        FAIL("the script was ended by signal %d", WTERMSIG(status));
    }
    return WEXITSTATUS(status);
}

void screen_close(Screen *screen) {
    close(screen->terminal);
    text_free(&screen->shown);
    scratch_close(screen->scratch);
    free(screen);
}
