// The limits that the system sets: control groups, and room for GMP, which cannot fail cleanly.
#include "base/memory.h"
#include "support/scratch.h"
#include "support/testing.h"

// `script` lays out mock files with `limit FOLDER VALUE`, under /sys/fs/cgroup.
static size_t limit_of(const char *groups, const char *name, const char *script) {
    Scratch *scratch = scratch_open();
    run_free(run_script(
        scratch,
        arena_format(&scratch->arena,
                     "limit() { mkdir -p \"sys/fs/cgroup/$1\"; echo $2 >\"sys/fs/cgroup/$1/%s\"; };"
                     "mkdir -p proc/self; %s",
                     name, script)));
    scratch_write(scratch, "proc/self/cgroup", groups);
    size_t limit = memory_control_group_limit(scratch->folder);
    scratch_close(scratch);
    return limit;
}

static void version_2_takes_the_least_of_the_group_and_its_ancestors(void **unused) {
    (void)unused;
    const char *name = "memory.max";
    assert_int_equal(limit_of("0::/a/b\n", name, "limit a/b 500; limit a 700; limit c 9"), 500);
    assert_int_equal(limit_of("0::/a/b\n", name, "limit a/b max; limit a 700"), 700);
    assert_int_equal(limit_of("0::/\n", name, "limit . 300"), 300);
    assert_int_equal(limit_of("2:cpu:/c\n1:name=x:/\n0::/a b", name, "limit 'a b' 40; limit c 9"),
                     40);
    assert_int_equal(limit_of("0::/a\n", name, "limit a max"), SIZE_MAX);
    assert_int_equal(limit_of("\nnonsense\n1:\n0::\n", name, "true"), SIZE_MAX);
}

static void version_1_is_found_on_any_line(void **unused) {
    (void)unused;
    const char *name = "memory.limit_in_bytes";
    const char *groups = "9:cpu,cpuacct:/c\n4:memory:/a/b\n0::/\n";
    assert_int_equal(limit_of(groups, name, "limit memory/a/b 500; limit memory/c 9"), 500);
    assert_int_equal(
        limit_of(groups, name, "limit memory/a/b 9223372036854771712; limit memory/a 700"), 700);
    assert_int_equal(limit_of("3:cpu,memory:/a\n", name, "limit cpu,memory/a 60"), 60);
    // In a container that mounts only its own group, /a/b or /a.
    assert_int_equal(limit_of(groups, name, "limit memory 300"), 300);
    assert_int_equal(limit_of(groups, name, "limit memory 300; limit memory/b 200"), 200);
}

// It starts just above the least limit at which the program can be loaded.
static void long_integers_never_abort_for_lack_of_memory(void **unused) {
    (void)unused;
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    assert_script_prints(
        "least=4000; until (ulimit -v $least; grundy --version) >/dev/null 2>&1; do least=$((least "
        "+ 100)); done;"
        "try() { (ulimit -v $((least + more)); grundy \"$@\" --threads 1 --time-limit 0.2 "
        ">/dev/null 2>errors);"
        "  status=$?; [ $status = 0 ] || { [ $status = 3 ] && [ -s errors ]; } || echo $more "
        "$status $2; };"
        "for more in 0 100 200 300 400 500 700 900 1200 1500 2000 2500 3000 4000; do"
        "  try solve wythoff 10^99999 7^99999; try solve kayles 1e99999;"
        "  try solve -e 'move n - 1 if 3 ** 1200000 > n' 5;"
        "done",
        0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_takes_the_least_of_the_group_and_its_ancestors),
        cmocka_unit_test(version_1_is_found_on_any_line),
        cmocka_unit_test(long_integers_never_abort_for_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
