// Histograms and statistics of unsolved games, against github.com/tczajka/octal-games.
#include <inttypes.h>
#include <string.h>

#include "support/heap_oracle.h"
#include "support/scratch.h"

// GRUNDY_TEST_HEAPS=16777216 takes in the rows that need minutes.
static int64_t most_heaps(int64_t usual) {
    const char *setting = getenv("GRUNDY_TEST_HEAPS");
    return setting ? strtoll(setting, NULL, 10) : usual;
}

static void check_histogram(const char *code, int64_t count, const char *wanted) {
    Fixture *fixture = fixture_open_named(code, NULL);
    Heap *heap = open_heap(fixture, MEASURE_GRUNDY, false);
    Integers counts = {0};
    Text text = {.task = &fixture->task};
    REQUIRE(heap && heap_extend(heap, count + 1) && heap_histogram(heap, 1, count, &counts));
    for (int64_t value = 0; value < counts.count; value++) {
        if (counts.items[value] > 0) {
            text_format(&text, "%s%" PRId64 ":%" PRId64, text.length > 0 ? "," : "", value,
                        counts.items[value]);
        }
    }
    assert_string_equal(text_string(&text), wanted);
    text_free(&text);
    VECTOR_FREE(&counts);
    heap_close(heap);
    fixture_close(fixture);
}

static void histograms_are_the_published_ones(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Text text = {.task = &task};
    read_shared_data("tables/octal-histograms.tsv", &text);
    char *lines = NULL;
    int rows = 0;
    for (char *line = strtok_r(text.bytes, "\n", &lines); line;
         line = strtok_r(NULL, "\n", &lines)) {
        char *cursor = strchr(line, '\t');
        if (*line != '0' || !cursor) {
            continue;
        }
        *cursor++ = '\0';
        int64_t count = strtoll(cursor, &cursor, 10);
        if (count <= most_heaps(strcmp(line, "0.161") == 0 ? 1 << 20 : 1 << 15)) {
            check_histogram(line, count, cursor + 1);
            rows++;
        }
    }
    assert_true(rows >= 6);
    text_free(&text);
}

static void statistics_are_the_published_ones(void **state) {
    (void)state;
    static const struct {
        const char *game;
        HeapStatistics figures;
    } rows[] = {
        {"0.04", {131072, 1024, 109363, 38, 16171, 0x7b8, -1, 18860, 131003}},
        {"0.06", {131072, 1045, 127083, 33, 79439, 0x5a0, -1, 52923, 131070}},
        {"grundys-game", {2097152, 231, 763622, 42, 1222, 0xfe, -1, 1274, 82860}},
        {"0.6", {2097152, 319, 1274955, 14, 408, 0x1ee, -1, 1584, 20627}},
    };
    for (int i = 0; i < COUNT_OF(rows) && (i == 0 || rows[i].figures.count <= most_heaps(0)); i++) {
        const HeapStatistics *wanted = &rows[i].figures;
        Fixture *fixture = fixture_open_named(rows[i].game, NULL);
        Heap *heap = open_heap(fixture, MEASURE_GRUNDY, false);
        HeapStatistics found;
        REQUIRE(heap && heap_extend(heap, wanted->count) && heap_statistics(heap, &found));
        assert_int_equal(found.count, wanted->count);
        assert_int_equal(found.largest, wanted->largest);
        assert_int_equal(found.largest_at, wanted->largest_at);
        assert_int_equal(found.zero_count, wanted->zero_count);
        assert_int_equal(found.last_zero, wanted->last_zero);
        assert_int_equal(found.mask, wanted->mask);
        assert_int_equal(found.exchanged_at, wanted->exchanged_at);
        assert_int_equal(found.rare_count, wanted->rare_count);
        assert_int_equal(found.last_rare, wanted->last_rare);
        heap_close(heap);
        fixture_close(fixture);
    }
}

static void pattern_shows_the_statistics(void **state) {
    (void)state;
    assert_script_prints("grundy pattern 0.6 --of grundy --up-to 30000 | tail -n 3", 0,
                         "  zeros    14, the last at heap 408\n"
                         "  mask     0x1ee\n"
                         "  rare     1,584, the last at heap 20,627\n");
    assert_script_prints("grundy pattern 0.106 --up-to 9000 --json | grep -c "
                         "'\"exchanged_at\": \"even\", \"rare\": \"15\", \"last_rare\": \"1103\"'",
                         0, "1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(histograms_are_the_published_ones),
        cmocka_unit_test(statistics_are_the_published_ones),
        cmocka_unit_test(pattern_shows_the_statistics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
