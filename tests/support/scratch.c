#include "support/scratch.h"

#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "support/testing.h"

Scratch *scratch_open(void) {
    Scratch *scratch = calloc(1, sizeof *scratch);
    REQUIRE(scratch);
    task_init(&scratch->task);
    scratch->arena.task = &scratch->task;
    const char *parent = getenv("TMPDIR");
    char *name = arena_format(&scratch->arena, "%s/grundy-test-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(name && mkdtemp(name));
    scratch->folder = name;
    return scratch;
}

void scratch_close(Scratch *scratch) {
    run_free(run_command("", (const char *const[]){"rm", "-rf", scratch->folder, NULL}));
    arena_free(&scratch->arena);
    free(scratch);
}

const char *scratch_path(Scratch *scratch, const char *name) {
    const char *path = arena_format(&scratch->arena, "%s/%s", scratch->folder, name);
    REQUIRE(path);
    return path;
}

void scratch_write(Scratch *scratch, const char *name, const char *contents) {
    const char *path = scratch_path(scratch, name);
    SUCCEEDS(&scratch->task, file_write_all(&scratch->task, path, contents, strlen(contents)));
}

const char *scratch_read(Scratch *scratch, const char *name) {
    Text text = {.task = &scratch->task};
    SUCCEEDS(&scratch->task, file_read_all(scratch_path(scratch, name), SIZE_MAX, &text));
    const char *contents = text_finish(&text, &scratch->arena);
    REQUIRE(contents);
    return contents;
}

const char *const *scratch_command(Scratch *scratch, const char *script) {
    char program[PATH_MAX];
    REQUIRE(realpath(grundy_program(), program));
    const char *whole =
        arena_format(&scratch->arena,
                     "cd \"$1\" && PATH=$2:$PATH && shift 2 && unset COLUMNS NO_COLOR\n%s", script);
    const char *programs = arena_format(&scratch->arena, "%s", dirname(program));
    const char *words[] = {"sh", "-c", whole, "sh", scratch->folder, programs, NULL};
    const char *const *command = arena_copy(&scratch->arena, words, sizeof words);
    REQUIRE(whole && programs && command);
    return command;
}

Run *run_script(Scratch *scratch, const char *script) {
    return run_command("", scratch_command(scratch, script));
}

static Run *run_to_status(const char *script, int status) {
    Scratch *scratch = scratch_open();
    Run *run = run_script(scratch, script);
    scratch_close(scratch);
    if (run->status != status) {
        FAIL("%s\nexits with %d, not %d:\n%.300s\n%.500s", script, run->status, status, run->output,
             run->errors);
    }
    return run;
}

void assert_script_prints(const char *script, int status, const char *output) {
    Run *run = run_to_status(script, status);
    if (strcmp(run->output, output) != 0) {
        fprintf(stderr, "%s\nprints\n%s\nand not\n%s\n%s", script, run->output, output,
                run->errors);
        FAIL("the output is not the expected one");
    }
    run_free(run);
}

void assert_script_says(const char *script, int status, const char *part) {
    Run *run = run_to_status(script, status);
    assert_contains(run->errors, part);
    run_free(run);
}
