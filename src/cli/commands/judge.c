// grundy judge: a checker by the conventions of testlib or of Kattis, and an interactive judge.
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "cli/invocation.h"
#include "cli/signals.h"

enum { TESTLIB_WRONG_ANSWER = 1, TESTLIB_WRONG_FORMAT = 2, TESTLIB_OWN_FAULT = 3 };
enum { KATTIS_ACCEPTED = 42, KATTIS_REJECTED = 43 };
enum { INPUT, OUTPUT, ANSWER, FILE_COUNT };

typedef struct {
    Invocation *invocation;
    const char *path; // NULL where there is no such file, and "-" for standard input
    int descriptor;   // -1 until it is first read, since an interactive judge reads only one
} File;

static ptrdiff_t read_file(void *data, char *bytes, size_t capacity) {
    File *file = data;
    if (strcmp(file->path, "-") == 0) {
        return invocation_read(file->invocation, bytes, capacity);
    }
    if (file->descriptor < 0) {
        file->descriptor = open(file->path, O_RDONLY | O_CLOEXEC);
    }
    ssize_t length = file->descriptor < 0 ? -1 : read(file->descriptor, bytes, capacity);
    if (length < 0 && !signals_interrupted()) {
        task_record(&file->invocation->task, FAILURE_INVALID, NOWHERE, "cannot read %s: %s",
                    file->path, strerror(errno));
    }
    return length;
}

// A solution that stops listening gets a verdict, so a failed write is no error of ours.
static int write_reply(void *data, const char *bytes, size_t length) {
    Invocation *invocation = ((File *)data)->invocation;
    int failed = invocation_write(invocation, bytes, length);
    if (invocation->reader_left) {
        invocation->reader_left = false;
        task_clear(&invocation->task);
    }
    return failed;
}

static bool name_files(Invocation *invocation, File files[FILE_COUNT]) {
    const char **operands = invocation->arguments.operands;
    int count = invocation->arguments.operand_count;
    bool kattis = invocation_flag(invocation, FLAG_KATTIS);
    if (kattis && count != 3 && count != 0) {
        return task_invalid(
            &invocation->task, NOWHERE,
            "the form is `grundy judge --kattis GAME INPUT ANSWER FEEDBACK_DIR < OUTPUT`");
    }
    if (count == 1) {
        return task_invalid(
            &invocation->task, NOWHERE,
            "something is missing; the form is `grundy judge GAME INPUT OUTPUT [ANSWER]`");
    }
    const char *paths[FILE_COUNT] = {operands[0], count == 0 || kattis ? "-" : operands[1],
                                     count < 3 ? NULL : operands[kattis ? 1 : 2]};
    for (int i = 0; i < FILE_COUNT; i++) {
        files[i] = (File){invocation, paths[i], -1};
    }
    return true;
}

static grundy_status judge_files(Invocation *invocation, File files[FILE_COUNT]) {
    bool talks = strcmp(files[OUTPUT].path, "-") == 0;
    grundy_status status = grundy_judge(invocation->handle, read_file, talks ? write_reply : NULL,
                                        files[INPUT].path ? &files[INPUT] : NULL, &files[OUTPUT],
                                        files[ANSWER].path ? &files[ANSWER] : NULL);
    for (int i = 0; i < FILE_COUNT; i++) {
        if (files[i].descriptor >= 0) {
            close(files[i].descriptor);
        }
    }
    return status;
}

static int give_verdict(Invocation *invocation, const json_t *report) {
    const char *reason = report_string(report, "reason");
    bool malformed = report_is_true(report, "malformed");
    const char *message =
        !reason ? "ok"
                : arena_format(&invocation->arena, "%s: %s",
                               malformed ? "wrong output format" : "wrong answer", reason);
    if (!message) {
        return TESTLIB_OWN_FAULT;
    }
    invocation_note(invocation, "%s", message);
    if (!invocation_flag(invocation, FLAG_KATTIS)) {
        return !reason ? GRUNDY_DONE : malformed ? TESTLIB_WRONG_FORMAT : TESTLIB_WRONG_ANSWER;
    }
    if (invocation->arguments.operand_count == 3) {
        const char *path = arena_format(&invocation->arena, "%s/judgemessage.txt",
                                        invocation->arguments.operands[2]);
        const char *line = arena_format(&invocation->arena, "%s\n", message);
        if (path && line) {
            file_write_all(&invocation->task, path, line, strlen(line));
        }
    }
    return reason ? KATTIS_REJECTED : KATTIS_ACCEPTED;
}

static int run_judge(Invocation *invocation) {
    File files[FILE_COUNT];
    if (!name_files(invocation, files)) {
        return GRUNDY_INVALID;
    }
    grundy_status status = judge_files(invocation, files);
    invocation_show(invocation, status, NULL);
    int exit_status = files[INPUT].path ? TESTLIB_OWN_FAULT : (int)status;
    if (status <= GRUNDY_FAILED && !task_failed(&invocation->task)) {
        json_t *report = invocation_report(invocation);
        exit_status = report ? give_verdict(invocation, report) : exit_status;
        json_decref(report);
    }
    // To testlib the usual status of an error would blame the solution.
    if (task_failed(&invocation->task)) {
        invocation_show_failure(invocation);
        task_clear(&invocation->task);
        return TESTLIB_OWN_FAULT;
    }
    return exit_status;
}

const Command judge_command = {
    .name = "judge",
    .usage = "GAME INPUT OUTPUT [ANSWER]",
    .summary = "check one output, as a judge's checker",
    .details =
        "Checks OUTPUT, which may be - for standard input, and gives the reason on standard error. "
        "The exit statuses are testlib's: 0 accepted, 1 wrong answer, 2 wrong format, 3 a fault "
        "in INPUT or ANSWER, or no certain answer. With ANSWER it also judges inputs that it "
        "cannot solve.\n"
        "With --kattis the form is `GAME INPUT ANSWER FEEDBACK_DIR < OUTPUT`, 42 accepts and 43 "
        "rejects, and the reason goes to judgemessage.txt.\n"
        "For an interactive problem it takes no files, and is the judge on standard input and "
        "output.",
    .examples = "grundy judge robot-programming input.txt output.txt\n"
                "grundy judge --kattis problem.game 01.in 01.ans feedback/ < output.txt\n"
                "# With online-judge-tools.\n"
                "oj test --judge-command 'grundy judge robot-programming'\n"
                "oj test-reactive 'grundy judge power-arrangers --queries 150'\n",
    .flags = GAME_FLAGS | TAKES(FLAG_KATTIS) | TAKES(FLAG_SEED) | TAKES(FLAG_QUERIES),
    .most_operands = 3,
    .run = run_judge,
};
