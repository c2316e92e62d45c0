// Runs the examples of README.md and docs/. In a ```console block, each line that starts with `$ `
// is a command, followed by its exact standard output, in which a line of `...` matches any lines.
// A block opened with ```game NAME is written to that file. A page has a scratch folder of its own.
#include <glob.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "support/scratch.h"
#include "support/testing.h"

enum { LONGEST_PAGE = 1 << 20 };

typedef struct {
    Task task;
    Arena arena;
    const char *path;
    const char *next; // the rest of the page
    int line_number;
    Scratch *scratch;
    int failures;
} Page;

static const char *after_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static bool output_matches(const char *expected, const char *actual) {
    for (; *expected; expected = after_line(expected), actual = after_line(actual)) {
        if (starts_with(expected, "...\n")) {
            while (!output_matches(after_line(expected), actual)) {
                if (!*actual) {
                    return false;
                }
                actual = after_line(actual);
            }
            return true;
        }
        if (strncmp(expected, actual, after_line(expected) - expected) != 0) {
            return false;
        }
    }
    return !*actual;
}

static const char *take_line(Page *page) {
    const char *line = arena_copy(&page->arena, page->next, strcspn(page->next, "\n"));
    REQUIRE(line);
    page->next = after_line(page->next);
    page->line_number++;
    return line;
}

// The lines up to the end of the block, or also up to the next command.
static const char *take_lines(Page *page, bool to_next_command) {
    const char *start = page->next;
    while (*page->next && !starts_with(page->next, "```") &&
           !(to_next_command && starts_with(page->next, "$ "))) {
        take_line(page);
    }
    const char *lines = arena_copy(&page->arena, start, page->next - start);
    REQUIRE(lines);
    return lines;
}

static void run_example(Page *page) {
    const char *command = take_line(page) + strlen("$ ");
    int line_number = page->line_number;
    while (*command && command[strlen(command) - 1] == '\\') {
        command = arena_format(&page->arena, "%s\n%s", command, take_line(page));
    }
    const char *expected = take_lines(page, true);
    Run *run = run_script(page->scratch, command);
    if (!output_matches(expected, run->output)) {
        fprintf(stderr,
                "%s:%d: $ %s\n-- the page shows\n%s-- the program prints\n%s-- and says\n%s",
                page->path, line_number, command, expected, run->output, run->errors);
        page->failures++;
    }
    run_free(run);
}

static void read_block(Page *page, const char *opening) {
    if (strcmp(opening, "```console") == 0) {
        if (!starts_with(page->next, "$ ")) {
            FAIL("%s:%d: a console block starts with a command", page->path, page->line_number);
        }
        while (starts_with(page->next, "$ ")) {
            run_example(page);
        }
    } else if (starts_with(opening, "```game ")) {
        scratch_write(page->scratch, opening + strlen("```game "), take_lines(page, false));
    } else {
        take_lines(page, false);
    }
    take_line(page);
}

static void examples_print_what_the_page_shows(void **state) {
    Page page = {.path = *state, .scratch = scratch_open()};
    task_init(&page.task);
    page.arena.task = &page.task;
    Text text = {.task = &page.task};
    SUCCEEDS(&page.task, file_read_all(page.path, LONGEST_PAGE, &text));
    for (page.next = text_string(&text); *page.next;) {
        const char *line = take_line(&page);
        if (starts_with(line, "```")) {
            read_block(&page, line);
        }
    }
    text_free(&text);
    arena_free(&page.arena);
    scratch_close(page.scratch);
    assert_int_equal(page.failures, 0);
}

static void dots_match_any_lines_and_nothing_else_is_loose(void **state) {
    (void)state;
    assert_true(output_matches("a\n...\nd\n", "a\nb\nc\nd\n"));
    assert_true(output_matches("a\n...\n", "a\n"));
    assert_false(output_matches("a\n...\nd\n", "a\nb\nc\n"));
    assert_false(output_matches("a\n", "ab\n"));
    assert_false(output_matches("a\n", "a\nb\n"));
    assert_false(output_matches("a\nb\n", "a\n"));
}

// Pages named on the command line are run in place of all.
int main(int count, char **arguments) {
    glob_t pages = {0};
    glob("README*.md", 0, NULL, &pages);
    glob("docs/*.md", GLOB_APPEND, NULL, &pages);
    char **paths = count > 1 ? arguments + 1 : pages.gl_pathv;
    size_t path_count = count > 1 ? (size_t)count - 1 : pages.gl_pathc;
    struct CMUnitTest *tests = calloc(path_count + 1, sizeof *tests);
    REQUIRE(tests);
    tests[0] = (struct CMUnitTest)cmocka_unit_test(dots_match_any_lines_and_nothing_else_is_loose);
    for (size_t i = 0; i < path_count; i++) {
        tests[i + 1] = (struct CMUnitTest){.name = paths[i],
                                           .test_func = examples_print_what_the_page_shows,
                                           .initial_state = paths[i]};
    }
    int failed = _cmocka_run_group_tests("examples", tests, path_count + 1, NULL, NULL);
    free(tests);
    globfree(&pages);
    return failed;
}
