// Progress, Ctrl-C, closed pipes and full disks.
#include <string.h>

#include "support/screen.h"
#include "support/testing.h"

// The textbook loop would need hours for this.
#define LONG_WORK "grundy table grundys-game 1e7 --engine plain --format bfile"

static void long_work_shows_progress_and_stops_on_control_c(void **state) {
    (void)state;
    Screen *screen = screen_open(120, "trap : INT; echo old >t; " LONG_WORK " -o t; "
                                      "echo status $? $(cat t) $(ls).");
    screen_expect(screen, " of 10,000,00");
    screen_expect(screen, " a second, ");
    screen_expect(screen, " left");
    screen_type(screen, "\003");
    screen_expect(screen, "interrupted, after ");
    screen_expect(screen, "status 3 old t.");
    assert_int_equal(screen_wait(screen), 0);
    screen_close(screen);
}

#define SLOW_SEARCH                                                                                \
    "grundy solve -e 'move n + 1 if sum(k % 7 for k in 0..999)' 0 --engine plain --time-limit 0.8"

static void there_is_no_progress_when_quiet_or_piped(void **state) {
    (void)state;
    Screen *screen = screen_open(120, SLOW_SEARCH " --quiet & " SLOW_SEARCH " 2>&1 | cat; wait");
    screen_expect(screen, "time limit");
    screen_expect(screen, "time limit");
    assert_int_equal(screen_wait(screen), 0);
    assert_null(strstr(screen->shown.bytes, "a second"));
    screen_close(screen);
}

static void a_request_to_end_removes_the_unfinished_file(void **state) {
    (void)state;
    assert_script_prints(LONG_WORK " -o t & until [ -n \"$(ls)\" ]; do sleep 0.01; done;"
                                   "kill $!; wait $!; echo $? $(ls)",
                         0, "3\n");
}

static void control_c_ends_a_write_that_is_blocked(void **state) {
    (void)state;
    assert_script_prints("mkfifo pipe; grundy table nim 1e12 --format bfile >pipe & exec 3<pipe;"
                         "read line <&3; kill -INT $!; wait $!; echo $? $line",
                         0, "3 0 0\n");
}

static void a_closed_pipe_is_quiet(void **state) {
    (void)state;
    assert_script_prints(
        "for format in text csv json bfile; do"
        "  { grundy table nim 1e15 --format $format; echo $? >&2; } | head -1 >first;"
        "done 2>&1",
        0, "2\n2\n2\n2\n");
}

static void a_full_disk_is_an_error_for_every_command(void **state) {
    (void)state;
    const char *const commands[] = {"--help",      "list",          "show nim",
                                    "solve nim 3", "pattern sub:1", "solve nim 3 --json",
                                    "table nim",   "play nim 3",    "table nim --format png"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        char script[128];
        snprintf(script, sizeof script, "grundy %s >/dev/full", commands[i]);
        assert_script_says(script, 2, "cannot write to standard output: No space left on device");
    }
    assert_script_says("grundy table nim -o /dev/full", 2, "cannot write /dev/full: No space left");
    assert_script_says("grundy solve nim 3 >&-", 2, "cannot write to standard output");
}

static void a_failed_write_leaves_the_old_file_whole(void **state) {
    (void)state;
    assert_script_prints(
        "for name in t.csv t.png t.svg t.txt; do echo old >$name;"
        "  (ulimit -f 1; grundy table wythoff 60 -o $name 2>&1; echo $?) |"
        "  sed 's/ write .*: / /'; cat *; rm $name; done | sort | uniq -c | tr -s ' '",
        0, " 4 2\n 4 grundy: cannot File too large\n 4 old\n");
    assert_script_says("grundy table nim -o missing/t.csv", 2,
                       "cannot write missing/t.csv: No such");
}

static void an_error_in_the_rules_leaves_the_old_file_whole(void **state) {
    (void)state;
    assert_script_prints("echo old >t; grundy table -e 'move n - 1 if 6 // (5 - n)' 9 -o t --json |"
                         "cut -c 1-9; cat *",
                         0, "{\"error\":\nold\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_work_shows_progress_and_stops_on_control_c),
        cmocka_unit_test(there_is_no_progress_when_quiet_or_piped),
        cmocka_unit_test(a_request_to_end_removes_the_unfinished_file),
        cmocka_unit_test(control_c_ends_a_write_that_is_blocked),
        cmocka_unit_test(a_closed_pipe_is_quiet),
        cmocka_unit_test(a_full_disk_is_an_error_for_every_command),
        cmocka_unit_test(a_failed_write_leaves_the_old_file_whole),
        cmocka_unit_test(an_error_in_the_rules_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
