// Tables of the library's games against published sequences, and histograms against their rows.
#include <inttypes.h>
#include <stdio.h>

#include "support/api.h"

typedef struct {
    Text text;
    bool only_zeros; // lists the positions whose value is 0, and not the values
    int64_t zeros;
} Listing;

static int list_row(void *data, const char *position, int64_t value) {
    Listing *listing = data;
    listing->zeros += value == 0;
    if (!listing->only_zeros) {
        text_format(&listing->text, "%" PRId64 ",", value);
    } else if (value == 0) {
        text_format(&listing->text, "%s,", position);
    }
    return 0;
}

// Checks a table by both engines.
static void check_table(const char *game, const char *ranges, bool only_zeros, const char *wanted) {
    Task task;
    task_init(&task);
    for (int plain = 0; plain < 2; plain++) {
        grundy *handle = open_game(game);
        set_option(handle, "engine", plain ? "plain" : "auto");
        Listing listing = {{.task = &task}, only_zeros, 0};
        expect_status(handle, grundy_table(handle, ranges, list_row, &listing), GRUNDY_DONE);
        text_truncate(&listing.text, listing.text.length - 1);
        assert_string_equal(text_string(&listing.text), wanted);
        text_free(&listing.text);
        grundy_destroy(handle);
    }
}

static void heap_games_have_their_published_values(void **unused) {
    (void)unused;
    // OEIS A002188, A036685, A002186, A002187, A046695, A071458 and A071436.
    check_table("grundys-game", "0..67", false,
                "0,0,0,1,0,2,1,0,2,1,0,2,1,3,2,1,3,2,4,3,0,4,3,0,4,3,0,4,1,2,3,1,2,4,1,2,4,1,"
                "2,4,1,5,4,1,5,4,1,5,4,1,0,2,1,0,2,1,5,2,1,3,2,1,3,2,4,3,2,4");
    check_table("grundys-game", "0..1222", true,
                "0,1,2,4,7,10,20,23,26,50,53,270,273,276,282,285,288,316,334,337,340,346,359,"
                "362,365,386,389,392,566,630,633,636,639,673,676,682,685,923,926,929,932,1222");
    check_table("kayles", "0..83", false,
                "0,1,2,3,1,4,3,2,1,4,2,6,4,1,2,7,1,4,3,2,1,4,6,7,4,1,2,8,5,4,7,2,1,8,6,7,4,1,"
                "2,3,1,4,7,2,1,8,2,7,4,1,2,8,1,4,7,2,1,4,2,7,4,1,2,8,1,4,7,2,1,8,6,7,4,1,2,8,"
                "1,4,7,2,1,8,2,7");
    check_table("dawsons-chess", "0..68", false,
                "0,1,1,2,0,3,1,1,0,3,3,2,2,4,0,5,2,2,3,3,0,1,1,3,0,2,1,1,0,4,5,2,7,4,0,1,1,2,"
                "0,3,1,1,0,3,3,2,2,4,4,5,5,2,3,3,0,1,1,3,0,2,1,1,0,4,5,3,7,4,8");
    check_table("officers", "0..67", false,
                "0,0,1,2,0,1,2,3,1,2,3,4,0,3,4,2,1,3,2,1,0,2,1,4,5,1,4,5,1,2,0,1,2,3,1,2,3,4,"
                "2,3,4,2,3,4,2,1,0,2,8,4,5,3,4,5,6,2,5,1,2,3,1,2,3,4,2,3,4,2");
    check_table("0.106", "1..34", false,
                "1,0,0,0,1,2,2,2,1,4,4,0,1,0,6,2,1,2,4,2,1,0,4,5,1,6,6,5,1,2,4,5,1,0");
    check_table("0.56", "1..34", false,
                "1,0,2,2,4,1,1,3,2,4,4,6,6,2,1,1,7,6,8,4,1,1,6,5,4,8,1,1,12,4,5,6,1,1");
    // OEIS A014586, A030193, A014589, A025043, A014588 and A036554.
    check_table("subtract-a-square", "0..67", false,
                "0,1,0,1,2,0,1,0,1,2,0,1,0,1,2,0,1,0,1,2,0,1,0,1,2,3,2,3,4,5,3,2,3,4,0,1,2,3,"
                "2,0,1,2,3,2,0,1,2,3,2,3,4,5,0,1,3,4,5,0,1,3,4,5,0,1,3,0,1,0");
    check_table("subtract-a-square", "0..210", true,
                "0,2,5,7,10,12,15,17,20,22,34,39,44,52,57,62,65,67,72,85,95,109,119,124,127,"
                "130,132,137,142,147,150,170,177,180,182,187,192,197,204,210");
    check_table("subtract-a-prime", "0..67", false,
                "0,0,1,1,2,2,3,3,4,0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7,0,4,1,5,2,6,3,4,7,0,0,1,1,"
                "2,2,3,3,4,8,5,7,6,8,9,0,4,1,5,2,6,0,4,1,5,2,6,3,4,7,5,8,4,10");
    check_table("subtract-a-prime", "0..335", true,
                "0,1,9,10,25,34,35,49,55,85,91,100,115,121,125,133,145,155,169,175,187,195,"
                "205,217,235,247,253,259,265,289,295,301,309,310,319,325,335");
    check_table("move n - k for k in fibonaccis(n)", "0..45", false,
                "0,1,2,3,0,1,2,3,4,5,0,1,2,3,0,1,2,3,4,5,0,1,2,3,0,1,2,3,4,5,0,1,2,3,4,5,0,1,"
                "2,3,0,1,2,3,4,5");
    check_table("mark", "1..72", true,
                "2,6,8,10,14,18,22,24,26,30,32,34,38,40,42,46,50,54,56,58,62,66,70,72");
    // Lasker's nim, by its known formula; the next two from CGSuite's GameHeapTest.scala.
    check_table("laskers-nim", "0..40", false,
                "0,1,2,4,3,5,6,8,7,9,10,12,11,13,14,16,15,17,18,20,19,21,22,24,23,25,26,28,27,"
                "29,30,32,31,33,34,36,35,37,38,40,39");
    check_table("0.3F", "1..20", false, "1,2,0,1,2,3,4,5,3,4,5,6,7,8,6,7,8,9,10,11");
    check_table("allbut:2,3,7", "1..20", false, "1,0,1,2,3,2,3,4,5,4,5,6,7,6,7,8,9,8,9,10");
}

static void games_of_two_numbers_have_their_published_values(void **unused) {
    (void)unused;
    // Gabriel Nivasch's page on Euclid, and CGSuite's GameHeapTest.scala.
    check_table("euclid", "7..7 1..40", false,
                "6,3,1,1,0,0,0,0,0,0,0,1,1,1,1,1,2,2,2,2,2,2,2,3,3,3,3,3,3,4,4,4,4,4,4,4,5,5,"
                "5,5");
    check_table("state n, taken; move n - k, k for k in 1..min(n, 2 * taken)", "10..10 0..10",
                false, "0,2,2,2,5,5,5,5,5,5,5");
    // OEIS A004481, read by antidiagonals.
    check_table("state sum, a in 0..sum\n"
                "move sum - k, a - k for k in 1..a\n"
                "move sum - k, a for k in 1..sum - a\n"
                "move sum - 2 * k, a - k for k in 1..min(a, sum - a)",
                "10", false,
                "0,1,1,2,2,2,3,0,0,3,4,4,1,4,4,5,5,5,5,5,5,6,3,3,6,3,3,6,7,7,4,2,2,4,7,7,8,8,"
                "8,0,7,0,8,8,8,9,6,6,1,6,6,1,6,6,9,10,10,7,9,9,8,9,9,7,10,10");
}

static void wythoffs_losses_are_the_published_pairs(void **unused) {
    (void)unused;
    // OEIS A000201 and A001950.
    static const int smaller_heaps[] = {1,  3,  4,  6,  8,  9,  11, 12, 14, 16, 17, 19,
                                        21, 22, 24, 25, 27, 29, 30, 32, 33, 35, 37, 38};
    static const int larger_heaps[] = {2,  5,  7,  10, 13, 15, 18, 20, 23, 26, 28, 31,
                                       34, 36, 39, 41, 44, 47, 49, 52, 54, 57, 60, 62};
    for (int i = 0; i < COUNT_OF(smaller_heaps); i++) {
        char ranges[32];
        char wanted[32];
        snprintf(ranges, sizeof ranges, "%d..%d 0..70", smaller_heaps[i], smaller_heaps[i]);
        snprintf(wanted, sizeof wanted, "%d %d", smaller_heaps[i], larger_heaps[i]);
        check_table("wythoff", ranges, true, wanted);
    }
}

// A heap's misere nim value is the size of the Nim heap with which it loses.
static void check_misere_values(const char *splits, const char *wanted) {
    char rules[512];
    snprintf(rules, sizeof rules,
             "misere; state n, is_nim in 0..1\n"
             "move k, 1 for k in range(n) if is_nim\n%s if not is_nim",
             splits);
    grundy *handle = open_game(rules);
    char *next = (char *)wanted;
    for (int heap = 0; *next; heap++) {
        char position[32];
        snprintf(position, sizeof position, "%d 0 %ld 1", heap, strtol(next, &next, 10));
        next += *next == ',';
        expect_status(handle, grundy_solve(handle, position), GRUNDY_DONE);
        expect_field(handle, "outcome", "loss");
    }
    grundy_destroy(handle);
}

static void misere_games_that_split_have_their_published_values(void **unused) {
    (void)unused;
    // Kayles, 0.07 and Grundy's game, from CGSuite's GameHeapTest.scala.
    check_misere_values("split [(i, 0), (n - k - i, 0)] for k in 1..2 for i in 0..n - k",
                        "1,0,2,3,0,1,3,2,1,0,2,4,0,1,2,5,1,6,3,2,0");
    check_misere_values("split [(i, 0), (n - 2 - i, 0)] for i in 0..n - 2",
                        "1,1,0,0,2,1,3,0,0,1,1,3,0,2,1,1,0,0,2,1,3");
    check_misere_values("split [(i, 0), (n - i, 0)] for i in 1..(n - 1) // 2",
                        "1,1,1,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2,0,1,2");
}

static void histograms_count_the_rows(void **unused) {
    (void)unused;
    static const char *const games[] = {"sub:2,4,7", "kayles", "subtract-a-square", "mark", "nim"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        grundy *handle = open_game(games[i]);
        Task task;
        task_init(&task);
        Listing listing = {{.task = &task}, true, 0};
        expect_status(handle, grundy_table(handle, "0..50000", list_row, &listing), GRUNDY_DONE);
        expect_status(handle, grundy_table(handle, "0..50000", NULL, NULL), GRUNDY_DONE);
        expect_field(handle, "histogram.0.value", "0");
        assert_int_equal(strtoll(grundy_field(handle, "histogram.0.count"), NULL, 10),
                         listing.zeros);
        text_free(&listing.text);
        grundy_destroy(handle);
    }
}

static void a_histogram_heeds_the_preperiod(void **unused) {
    (void)unused;
    grundy *handle = open_game("sub:2,4,7");
    set_option(handle, "of", "outcome");
    expect_status(handle, grundy_table(handle, "1..1e9", NULL, NULL), GRUNDY_DONE);
    expect_field(handle, "histogram.0.count", "333333333");
    expect_field(handle, "histogram.1.count", "666666667");
    grundy_destroy(handle);
}

static void a_game_that_repeats_is_tabled_by_outcomes(void **unused) {
    (void)unused;
    check_table("state n in 0..3; move 1 - n; move 2 if n == 3", "3", false, "-1,-1,0,1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heap_games_have_their_published_values),
        cmocka_unit_test(games_of_two_numbers_have_their_published_values),
        cmocka_unit_test(wythoffs_losses_are_the_published_pairs),
        cmocka_unit_test(misere_games_that_split_have_their_published_values),
        cmocka_unit_test(histograms_count_the_rows),
        cmocka_unit_test(a_histogram_heeds_the_preperiod),
        cmocka_unit_test(a_game_that_repeats_is_tabled_by_outcomes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
