// Checkpoints: a run resumes with the same result, whatever ended it, and a bad file is left alone.
#include <string.h>

#include "base/file.h"
#include "support/heap_oracle.h"
#include "support/scratch.h"

// Dawson's Kayles, 0.07, to heap 999, as the first release wrote it.
static const char VERSION_1[] = "tests/heap/version-1.checkpoint";

static bool open_with(Fixture *fixture, Measure measure, const char *path, Heap **heap) {
    HeapOptions options = {.threads = 1, .checkpoint = path};
    return heap_open(fixture->machine, measure, &options, heap);
}

// Resumes from the file, which must hold `saved` heaps, and compares with the textbook loop.
static void resume(Fixture *fixture, Measure measure, const char *path, int64_t saved,
                   int64_t count) {
    Heap *heap = NULL;
    Heap *plain = open_heap(fixture, measure, true);
    SUCCEEDS(&fixture->task, open_with(fixture, measure, path, &heap));
    REQUIRE(heap && plain);
    assert_int_equal(heap_count(heap), saved);
    REQUIRE(heap_extend(heap, count) && heap_extend(plain, count));
    for (int64_t n = 0; n < count; n++) {
        assert_int_equal(heap_value(heap, n), heap_value(plain, n));
    }
    heap_close(heap);
    heap_close(plain);
}

static void reads_version_1_for_any_spelling(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("split [k, n - 2 - k] for k in 0..n - 2", NULL);
    resume(fixture, MEASURE_GRUNDY, VERSION_1, 1000, 1000);
    fixture_close(fixture);
}

static void keeps_both_measures_in_cells_of_every_width(void **state) {
    (void)state;
    static const char *const games[] = {"subtract-a-square", "allbut:2,3", "sub:3,7,10"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Scratch *scratch = scratch_open();
        const char *path = scratch_path(scratch, "saved");
        Fixture *fixture = fixture_open_named(games[i], NULL);
        resume(fixture, MEASURE_OUTCOME, path, 0, 1001);
        resume(fixture, MEASURE_GRUNDY, path, 0, 777);
        resume(fixture, MEASURE_OUTCOME, path, 1001, 3000);
        resume(fixture, MEASURE_GRUNDY, path, 777, 3000);
        fixture_close(fixture);
        scratch_close(scratch);
    }
    assert_script_prints("grundy table allbut:3 140000..140000 --checkpoint c --format bfile; "
                         "grundy table allbut:3 139999..140001 --checkpoint c --format bfile",
                         0, "140000 70001\n139999 70000\n140000 70001\n140001 69999\n");
}

static void proves_from_a_saved_table_alone(void **state) {
    (void)state;
    assert_script_prints(
        "r='move n - 1; move n - p for p in primes(n)'; "
        "grundy table -e \"$r\" 200 --checkpoint c >/dev/null; "
        "grundy pattern -e \"$r\" --of grundy --up-to 200 --checkpoint c | grep method",
        0, "  method   periodicity theorem for sets with known residues\n");
}

static void assert_refused(Fixture *fixture, const char *path, const Text *bytes, const char *why) {
    Task *task = &fixture->task;
    Heap *heap = NULL;
    Text after = {.task = task};
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes->bytes, 1, bytes->length, file) == bytes->length);
    fclose(file);
    assert_false(open_with(fixture, MEASURE_GRUNDY, path, &heap));
    assert_int_equal(task->error.failure, FAILURE_INVALID);
    assert_contains(task->error.message, why);
    task_clear(task);
    REQUIRE(file_read_all(path, SIZE_MAX, &after));
    assert_int_equal(after.length, bytes->length);
    assert_memory_equal(text_string(&after), bytes->bytes, bytes->length);
    text_free(&after);
}

static void refuses_any_damage_and_other_games(void **state) {
    (void)state;
    Scratch *scratch = scratch_open();
    const char *path = scratch_path(scratch, "saved");
    Fixture *fixture = fixture_open_named("0.07", NULL);
    Fixture *other = fixture_open_named("0.17", NULL);
    Text good = {.task = &scratch->task};
    REQUIRE(file_read_all(VERSION_1, SIZE_MAX, &good));
    assert_refused(other, path, &good, "another game");
    for (size_t i = 0; i < good.length; i += i < 130 ? 1 : 37) {
        Text cut = {.bytes = good.bytes, .length = i};
        assert_refused(fixture, path, &cut, "left as it is");
        good.bytes[i] ^= 0x40;
        assert_refused(fixture, path, &good, i < 8 ? "not a checkpoint" : "damaged");
        good.bytes[i] ^= 0x40;
    }
    text_append(&good, "more");
    assert_refused(fixture, path, &good, "damaged");
    text_free(&good);
    fixture_close(fixture);
    fixture_close(other);
    scratch_close(scratch);
    assert_script_says("r='param b; move n - k for k in powers(b, n)'; "
                       "grundy table -e \"$r\" b=2 9 --checkpoint c && "
                       "grundy table -e \"$r\" b=4 9 --checkpoint c",
                       2, "another game");
    assert_script_says("grundy pattern 0.6 --checkpoint missing/c", 2, "cannot write");
}

#define HISTOGRAM "grundy table 0.161 200000 --format histogram --quiet "
#define SAME_AFTER_RESUMING HISTOGRAM ">wanted; " HISTOGRAM "--checkpoint c | cmp - wanted"
// Starts a search without end, and waits until the file is larger than so many bytes.
#define RUN_UNTIL(bytes)                                                                           \
    "grundy pattern 0.161 --of grundy --threads 1 --checkpoint c >/dev/null & "                    \
    "until [ -n \"$(find . -name c -size +" bytes "c)\" ]; do sleep 0.02; done; "

static void resumes_after_a_kill_or_a_request_to_stop(void **state) {
    (void)state;
    assert_script_prints(RUN_UNTIL("200") "kill -KILL $!; wait; " SAME_AFTER_RESUMING, 0, "");
    assert_script_prints(RUN_UNTIL("1") "sleep 0.1; kill -TERM $!; wait $!; echo $?; ls; "
                                        "" SAME_AFTER_RESUMING,
                         0, "3\nc\n");
}

static void keeps_the_old_file_when_the_disk_is_full(void **state) {
    (void)state;
    assert_script_prints("grundy table 0.161 1000 --checkpoint c >/dev/null; cp c old; "
                         "(ulimit -f 16; " HISTOGRAM "--checkpoint c; echo $?); "
                         "cmp c old; ls; " SAME_AFTER_RESUMING,
                         0, "2\nc\nold\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_version_1_for_any_spelling),
        cmocka_unit_test(keeps_both_measures_in_cells_of_every_width),
        cmocka_unit_test(proves_from_a_saved_table_alone),
        cmocka_unit_test(refuses_any_damage_and_other_games),
        cmocka_unit_test(resumes_after_a_kill_or_a_request_to_stop),
        cmocka_unit_test(keeps_the_old_file_when_the_disk_is_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
