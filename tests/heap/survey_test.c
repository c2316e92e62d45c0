// survey: its families, its shards, and its lines when it is killed under GNU parallel.
#include "support/scratch.h"
#include "support/testing.h"

#define NAMES " | cut -d '\"' -f 4 | tr '\\n' ' '"

static void lists_each_game_of_a_family_once(void **state) {
    (void)state;
    assert_script_prints("grundy survey subsets:2..4" NAMES, 0,
                         "sub:2 sub:3 sub:2,3 sub:4 sub:2,4 sub:3,4 sub:2,3,4 ");
    assert_script_prints("grundy survey octal:2 --up-to 99 | sed -n '1p;7,9p;15p;$p;$='" NAMES, 0,
                         "0.1 0.7 0.01 0.02 0.11 0.77 63 ");
}

// The subsets take a path of their own, without rules.
static void gives_what_pattern_gives(void **state) {
    (void)state;
    assert_script_prints(
        "for flags in '' --misere '--of grundy'; do "
        "grundy survey subsets:1..7 $flags >direct; cut -d '\"' -f 4 direct >names; "
        "grundy survey names $flags | cmp - direct; done; "
        "grundy pattern sub:1,2,3,4,5,6,7 --of grundy --json | cut -c 2- >wanted; "
        "tail -n 1 direct | cut -d ' ' -f 3- | cmp - wanted",
        0, "");
}

// Among the record holders of OEIS A389689 and A389690, {1, 6, 11, 12} has period 61.
static void finds_the_longest_period(void **state) {
    (void)state;
    assert_script_prints("grundy survey subsets:1..12 --of outcome >all; echo $?; "
                         "grep -o '\"period\": [0-9]*' all | cut -d ' ' -f 2 | sort -n | tail -n 1",
                         0, "0\n61\n");
}

static void threads_and_shards_change_no_line(void **state) {
    (void)state;
    assert_script_prints("grundy survey subsets:1..11 --threads 1 >all; "
                         "grundy survey subsets:1..11 --threads 5 | cmp - all; sort all >sorted; "
                         "for i in 1 2 3; do grundy survey subsets:1..11 --shard $i/3; done | "
                         "sort | cmp - sorted; grundy survey subsets:1..1 --shard 2/2",
                         0, "");
}

static void reads_a_file_and_reports_what_is_wrong(void **state) {
    (void)state;
    assert_script_prints("printf '# games\\r\\nkayles \\r\\n\\nmove n - 2\\n0.6' >games; "
                         "grundy survey games --up-to 500 >all; echo $?; cat all" NAMES,
                         0, "3\nkayles move n - 2 0.6 ");
    assert_script_prints("printf '0.G\\nnim\\n' >games; grundy survey games >all; echo $?; "
                         "cut -d '\"' -f 4,6 all",
                         0, "2\n0.G\"error\nnim\"outcome\n");
    assert_script_says("grundy survey subsets:0..5", 2, "1 to 62 amounts");
    assert_script_says("grundy survey subsets:9", 2, "range");
    assert_script_says("grundy survey octal:0", 2, "digits");
    assert_script_says("grundy survey octals", 2, "a family is");
    assert_script_says("grundy survey octal:1 --of value", 2, "--of outcome");
    assert_script_says("grundy survey subsets:1..9 >/dev/full", 2, "cannot write");
}

// On its first run, shard 2 writes to a pipe that is read for a moment, and is then killed.
static const char SHARD_SCRIPT[] =
    "if [ $1 = 2 ] && mkfifo pipe 2>/dev/null; then\n"
    "    grundy survey subsets:1..13 --of outcome --shard 2/3 >pipe &\n"
    "    { dd bs=1000 count=1 2>/dev/null; kill -KILL $!; cat; } <pipe >killed\n"
    "    wait $!\n"
    "else\n"
    "    echo $1 >>started\n"
    "    grundy survey subsets:1..13 --of outcome --shard $1/3 >shard-$1\n"
    "fi\n";

static void resumes_a_killed_shard_under_gnu_parallel(void **state) {
    (void)state;
    Scratch *scratch = scratch_open();
    Run *probe = run_script(scratch, "parallel --version | grep -q GNU");
    int missing = probe->status;
    run_free(probe);
    if (missing) {
        scratch_close(scratch);
        skip();
    }
    scratch_write(scratch, "shard.sh", SHARD_SCRIPT);
    Run *run = run_script(
        scratch, "export PARALLEL_HOME=$PWD; "
                 "jobs='parallel --plain --joblog log --resume-failed sh shard.sh ::: 1 2 3'; "
                 "$jobs; echo failed $?; $jobs; echo failed $?; sort started | tr '\\n' ' '; "
                 "[ $(wc -l <killed) -lt $(wc -l <shard-2) ] && "
                 "head -n $(wc -l <killed) shard-2 | cmp - killed && echo whole lines; "
                 "grundy survey subsets:1..13 --of outcome | sort >all; "
                 "sort shard-? | cmp - all && echo complete");
    assert_string_equal(run->output, "failed 1\nfailed 0\n1 2 3 whole lines\ncomplete\n");
    run_free(run);
    scratch_close(scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_each_game_of_a_family_once),
        cmocka_unit_test(gives_what_pattern_gives),
        cmocka_unit_test(finds_the_longest_period),
        cmocka_unit_test(threads_and_shards_change_no_line),
        cmocka_unit_test(reads_a_file_and_reports_what_is_wrong),
        cmocka_unit_test(resumes_a_killed_shard_under_gnu_parallel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
