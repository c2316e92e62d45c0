// Every kernel, with every instruction set, against the textbook loop and against published values.
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"
#include "heap/kernels/kernel.h"
#include "heap/kernels/shifts.h"
#include "heap/splitting/splitter.h"
#include "support/heap_oracle.h"
#include "support/scratch.h"

static const Vectors *some_vectors(int round) {
    const Vectors *const sets[] = {NULL, vectors_avx2(), vectors_avx512()};
    const Vectors *vectors = sets[round % COUNT_OF(sets)];
    return vectors ? vectors : &vectors_portable;
}

static void assert_same_values(const Table *first, const Table *second, const char *what) {
    assert_int_equal(first->count, second->count);
    for (int64_t n = 0; n < first->count; n++) {
        if (table_get(first, n) != table_get(second, n)) {
            FAIL("%s: heap %d is %u and not %u", what, (int)n, table_get(first, n),
                 table_get(second, n));
        }
    }
}

static Spans random_amounts(Task *task, Random *random, SpanList *list, int64_t largest) {
    list->count = 0;
    for (int64_t left = random_between(random, 0, 12); left > 0; left--) {
        int64_t low = random_between(
            random, 1, 1 + (largest >> random_between(random, 0, bit_length(largest) / 2 + 3)));
        int64_t extra = left % 4 == 0 ? random_between(random, 0, 9) : 0;
        REQUIRE(VECTOR_PUSH(task, list, (Span){low, low + extra}));
    }
    return spans_from_list(list);
}

// The kernels take turns on one table, so each also starts from the middle.
static void subtraction_kernels_agree(void **state) {
    (void)state;
    Task task;
    task_init(&task);
    Random random = {3};
    SpanList list = {0};
    for (int round = 0; round < 120; round++) {
        int64_t count = round % 20 == 0  ? 2500000
                        : round % 10 < 2 ? 200000
                                         : random_between(&random, 1, 9000);
        int bits = random_between(&random, 0, 1) ? 1 : 16;
        Spans amounts = random_amounts(&task, &random, &list, round % 4 == 3 ? 52 : count);
        bool small = spans_last_change(amounts) <= LARGEST_WORD_AMOUNT;
        Shape shape = {.takes = {amounts, amounts}, .misere = bits == 1 && round % 7 < 2};
        Table wanted = {.task = &task, .bits = bits};
        Table table = wanted;
        REQUIRE(table_reserve(&wanted, count) && textbook_extend(&shape, &wanted, count));
        while (table.count < count) {
            int64_t end = smaller(count, table.count + random_between(&random, 1, count));
            REQUIRE(table_reserve(&table, end));
            int64_t kernel = random_between(&random, 0, 2 + 2 * small);
            REQUIRE(kernel == 0   ? window_extend(&shape, &table, end)
                    : kernel <= 2 ? bitmap_extend(some_vectors(round), &shape, &table, end, 1)
                                  : word_extend(&shape, &table, end));
        }
        assert_same_values(&table, &wanted, "a subtraction game");
        table_free(&wanted);
        table_free(&table);
    }
    VECTOR_FREE(&list);
}

// The source is sparse, so that a shift which is left out shows.
static void shifts_agree_on_any_number_of_threads(void **state) {
    (void)state;
    enum { AMOUNTS = 3000, BLOCKS = 200, SIZE = 2 * BLOCKS * WIDE_BYTES, SOURCE = 4 * SIZE };
    static uint8_t source[SOURCE];
    static uint8_t wanted[SIZE];
    static uint8_t target[SIZE];
    int64_t amounts[AMOUNTS];
    int64_t offsets[AMOUNTS];
    int starts[BLOCKS];
    Random random = {6};
    for (int i = 0; i < 400; i++) {
        source[random_between(&random, 0, SOURCE - 1)] = (uint8_t)(1 << i % 8);
    }
    for (int i = 0; i < BLOCKS; i++) {
        starts[i] = (2 * i + (int)random_between(&random, 0, 1)) * WIDE_BYTES;
    }
    for (int i = 0; i < AMOUNTS; i++) {
        amounts[i] = 8 * i + random_between(&random, 0, 7);
        offsets[i] = random_between(&random, 0, SOURCE - SIZE);
        for (int block = 0; block < BLOCKS; block++) {
            vectors_portable.or_wide(wanted + starts[block], source + starts[block], &offsets[i],
                                     1);
        }
    }
    for (int threads = 1; threads <= 4; threads++) {
        Task task;
        task_init(&task);
        memset(target, 0, SIZE);
        Shifts shifts = {some_vectors(threads),
                         source,
                         target,
                         starts,
                         BLOCKS,
                         amounts,
                         offsets,
                         AMOUNTS,
                         8 * AMOUNTS};
        REQUIRE(shifts_apply(&task, &shifts, threads));
        assert_memory_equal(target, wanted, SIZE);
        assert_int_equal(task_steps(&task), AMOUNTS * BLOCKS / 8);
    }
}

// Enough squares to give work to other threads.
static void squares_agree_with_a_sieve_on_several_threads(void **state) {
    (void)state;
    enum { COUNT = 6000000 };
    Task task;
    task_init(&task);
    SpanList list = {0};
    for (int64_t root = 1; root * root < COUNT; root++) {
        REQUIRE(VECTOR_PUSH(&task, &list, (Span){root * root, root * root}));
    }
    Spans squares = spans_from_list(&list);
    Table table = {.task = &task, .bits = 1};
    bool *wins = memory_allocate(&task, COUNT, sizeof *wins);
    REQUIRE(wins && table_reserve(&table, COUNT) &&
            bitmap_extend(vectors_best(), &(Shape){.takes = {squares, squares}}, &table, COUNT, 3));
    for (int64_t n = 0; n < COUNT; n++) {
        REQUIRE(table_get(&table, n) == wins[n]);
        for (int64_t root = 1; !wins[n] && n + root * root < COUNT; root++) {
            wins[n + root * root] = true;
        }
    }
    memory_free(wins);
    table_free(&table);
    VECTOR_FREE(&list);
}

// Computes a game that splits by the splitter, in calls that end at random places.
static void run_splitter(Fixture *fixture, const Vectors *vectors, int threads, Table *table,
                         int64_t count) {
    Arena arena = {.task = &fixture->task};
    Random random = {count};
    Shape shape;
    bool found = false;
    REQUIRE(shape_recognise(fixture->machine, &arena, &shape, &found) && found);
    *table = (Table){.task = &fixture->task, .bits = 16};
    REQUIRE(table_reserve(table, count));
    Splitter *splitter = vectors ? splitter_create(vectors, &shape, table, threads) : NULL;
    while (table->count < count) {
        int64_t end = smaller(count, table->count + random_between(&random, 1, count));
        REQUIRE(splitter ? splitter_step(splitter, end) : textbook_extend(&shape, table, end));
    }
    splitter_destroy(splitter);
    arena_free(&arena);
}

static void compare_with_textbook(const char *name, const Vectors *vectors, int64_t count) {
    Fixture *fixture =
        strchr(name, ' ') ? fixture_open(name, NULL) : fixture_open_named(name, NULL);
    Table wanted;
    Table table;
    run_splitter(fixture, NULL, 1, &wanted, count);
    run_splitter(fixture, vectors, 1, &table, count);
    assert_same_values(&table, &wanted, name);
    table_free(&wanted);
    table_free(&table);
    fixture_close(fixture);
}

static void the_splitter_agrees_with_the_textbook(void **state) {
    (void)state;
    // These reach their batches early: with parity, with two amounts, and with unequal parts.
    static const char *const calm[] = {
        "0.106",
        "0.16",
        "0.56",
        "0.354",
        "0.104",
        "0.167",
        "0.77",
        "4.364",
        "split [i, n - 1 - i] for i in 1..n - 2 if 2 * i != n - 1; move n - 1 if n > 1"};
    for (int i = 0; i < COUNT_OF(calm); i++) {
        compare_with_textbook(calm[i], some_vectors(i), 14000);
    }
    Random random = {4};
    for (int round = 0; round < 40; round++) {
        char code[16];
        snprintf(code, sizeof code, "%d.%o%o", round % 7 == 0 ? 4 : 0,
                 (int)random_between(&random, 0, 511), (int)random_between(&random, 4, 7));
        compare_with_textbook(code, some_vectors(round), round % 5 == 0 ? 9000 : 2500);
    }
    compare_with_textbook("split [i, n - 1500 - i] for i in 0..n; move n - 1", vectors_best(),
                          6000);
    compare_with_textbook("laskers-nim", vectors_best(), 700);
}

static void splits_in_three_agree_with_the_textbook(void **state) {
    (void)state;
    Random random = {5};
    for (int round = 0; round < 30; round++) {
        char code[16];
        snprintf(code, sizeof code, "0.%X%X", (int)random_between(&random, 0, 255),
                 (int)random_between(&random, 8, 15));
        Fixture *fixture = fixture_open_named(code, NULL);
        Heap *fast = open_heap(fixture, MEASURE_GRUNDY, false);
        Heap *plain = open_heap(fixture, MEASURE_GRUNDY, true);
        REQUIRE(fast && plain && heap_extend(fast, 400) && heap_extend(plain, 400));
        for (int64_t n = 0; n < 400; n++) {
            assert_int_equal(heap_value(fast, n), heap_value(plain, n));
        }
        heap_close(fast);
        heap_close(plain);
        fixture_close(fixture);
    }
}

static void threads_and_instruction_sets_change_nothing(void **state) {
    (void)state;
    Fixture *fixture = fixture_open_named("0.376", NULL);
    Table alone;
    Table together;
    run_splitter(fixture, &vectors_portable, 1, &alone, 420000);
    run_splitter(fixture, vectors_best(), 3, &together, 420000);
    assert_same_values(&together, &alone, "0.376");
    // The largest value of the game (github.com/tczajka/octal-games).
    assert_int_equal(table_get(&together, 341612), 176);
    table_free(&alone);
    table_free(&together);
    fixture_close(fixture);
}

static int64_t value_at(const char *rules, int64_t n) {
    Fixture *fixture =
        strchr(rules, ' ') ? fixture_open(rules, NULL) : fixture_open_named(rules, NULL);
    Heap *heap = open_heap(fixture, MEASURE_GRUNDY, false);
    REQUIRE(heap && heap_extend(heap, n + 1));
    int64_t value = heap_value(heap, n);
    heap_close(heap);
    fixture_close(fixture);
    return value;
}

static void gets_right_what_others_got_wrong(void **state) {
    (void)state;
    assert_int_equal(value_at("0.161", 518), value_at("0.36", 518));
    assert_int_equal(value_at("0.161", 519), 2);
    assert_int_equal(value_at("0.36", 519), 4);
    assert_int_equal(value_at("grundys-game", 92679), 63);
    assert_int_equal(value_at("0.04", 4), 1);
}

static void values_have_no_ceiling(void **state) {
    (void)state;
    assert_int_equal(value_at("move n - k for k in 1..n if k != 1000000", 200000), 200000);
    assert_int_equal(value_at("allbut:3", 140000), 70001);
}

static void counts_a_range_by_formula(void **state) {
    (void)state;
    assert_script_prints("grundy table sub:1..999999999 1..1e18 --of outcome --format histogram", 0,
                         "0 1000000000\n1 999999999000000000\n");
    assert_script_prints("for f in '--of grundy' --misere; do for e in auto plain; do "
                         "grundy table sub:3..11 5..100 $f --engine $e --format histogram >$e; "
                         "done; cmp auto plain; done",
                         0, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(subtraction_kernels_agree),
        cmocka_unit_test(squares_agree_with_a_sieve_on_several_threads),
        cmocka_unit_test(shifts_agree_on_any_number_of_threads),
        cmocka_unit_test(the_splitter_agrees_with_the_textbook),
        cmocka_unit_test(splits_in_three_agree_with_the_textbook),
        cmocka_unit_test(threads_and_instruction_sets_change_nothing),
        cmocka_unit_test(gets_right_what_others_got_wrong),
        cmocka_unit_test(values_have_no_ceiling),
        cmocka_unit_test(counts_a_range_by_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
