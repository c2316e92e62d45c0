// The library's board games agree with published and independently computed tables.
#include <stdio.h>
#include <string.h>

#include "support/searching.h"

// Larger boards take more than a second. A board's size is its squares plus its rows.
enum { LARGEST_CRAM = 27, LARGEST_DOMINEERING = 33, MOST_COLUMNS = 4 };

typedef void (*RowCheck)(Searcher *searcher, char *const *cells);

static void check_table(const char *path, const char *game, RowCheck check, int least_rows) {
    Task task;
    task_init(&task);
    Text table = {.task = &task};
    read_shared_data(path, &table);
    Searcher searcher = searcher_open(fixture_open_named(game, NULL), (SearchOptions){0});
    int rows = -1;
    char *lines = NULL;
    for (char *line = strtok_r(table.bytes, "\n", &lines); line;
         line = strtok_r(NULL, "\n", &lines)) {
        char *cells[MOST_COLUMNS];
        char *rest = NULL;
        for (int i = 0; i < MOST_COLUMNS; i++) {
            cells[i] = strtok_r(i == 0 ? line : NULL, "\t", &rest);
        }
        if (line[0] != '#' && rows++ >= 0) {
            check(&searcher, cells);
        }
    }
    assert_true(rows >= least_rows);
    searcher_close(&searcher);
    text_free(&table);
}

static int number(const char *cell) {
    return (int)strtol(cell, NULL, 10);
}

static void check_chomp(Searcher *searcher, char *const *cells) {
    char rows[64];
    snprintf(rows, sizeof rows, "[%s]", cells[0]);
    assert_int_equal(searcher_measure(searcher, MEASURE_GRUNDY, rows, 0), number(cells[1]));
    Position position = searcher_position(searcher, rows, 0);
    int64_t count = 0;
    SUCCEEDS(searcher->task, search_count_winning_moves(searcher->search, &position, &count));
    assert_int_equal(count, number(cells[2]));
}

static void chomp_has_its_values_and_winning_moves(void **unused) {
    (void)unused;
    check_table("tables/chomp.tsv", "chomp", check_chomp, 59);
}

static const char *empty_board(Searcher *searcher, int rows, int columns) {
    Text text = {.task = searcher->task};
    for (int row = 0; row < rows; row++) {
        text_format(&text, "%c%.*s", row == 0 ? '[' : ',', columns, "....................");
    }
    text_append(&text, "]");
    return text_finish(&text, &searcher->fixture->game->arena);
}

static void check_cram(Searcher *searcher, char *const *cells) {
    if (number(cells[0]) * (number(cells[1]) + 1) <= LARGEST_CRAM) {
        const char *board = empty_board(searcher, number(cells[0]), number(cells[1]));
        assert_int_equal(searcher_measure(searcher, MEASURE_GRUNDY, board, 0), number(cells[2]));
    }
}

static void cram_has_its_values(void **unused) {
    (void)unused;
    check_table("tables/cram.tsv", "cram", check_cram, 58);
}

// L or R where that player wins whoever starts, N where the first to move wins, and otherwise P.
static char outcome_class(Searcher *searcher, const char *position) {
    int64_t left = searcher_measure(searcher, MEASURE_OUTCOME, position, 0);
    int64_t right = searcher_measure(searcher, MEASURE_OUTCOME, position, 1);
    return "PLRN"[left + 2 * right];
}

static void check_domineering(Searcher *searcher, char *const *cells) {
    if (strcmp(cells[0], "domineering") == 0) {
        int rows = number(cells[1]);
        int columns = number(strchr(cells[1], 'x') + 1);
        if (rows * (columns + 1) <= LARGEST_DOMINEERING) {
            assert_int_equal(outcome_class(searcher, empty_board(searcher, rows, columns)),
                             cells[2][0]);
        }
    }
}

static void check_clobber(Searcher *searcher, char *const *cells) {
    if (strcmp(cells[0], "clobber") == 0) {
        assert_int_equal(outcome_class(searcher, cells[1]), cells[2][0]);
    }
}

static void check_toads_and_frogs(Searcher *searcher, char *const *cells) {
    if (strcmp(cells[0], "toads-frogs") == 0) {
        assert_int_equal(outcome_class(searcher, cells[1]), cells[2][0]);
    }
}

static void check_subtraction(Searcher *other, char *const *cells) {
    (void)other;
    char amounts[2][16];
    if (sscanf(cells[1], "L=%15s R=%15s", amounts[0], amounts[1]) != 2) {
        return;
    }
    char text[128];
    snprintf(text, sizeof text, "move n - k for k in [[%s], [%s]][turn]", amounts[0], amounts[1]);
    Searcher searcher = searcher_open(fixture_open(text, NULL), (SearchOptions){0});
    for (int n = 0; cells[2][n]; n++) {
        snprintf(text, sizeof text, "%d", n);
        assert_int_equal(outcome_class(&searcher, text), cells[2][n]);
    }
    searcher_close(&searcher);
}

static void partizan_games_have_their_outcomes(void **unused) {
    (void)unused;
    check_table("tables/partizan.tsv", "domineering", check_domineering, 89);
    check_table("tables/partizan.tsv", "clobber", check_clobber, 89);
    check_table("tables/partizan.tsv", "toads-and-frogs", check_toads_and_frogs, 89);
    check_table("tables/partizan.tsv", "nim", check_subtraction, 89);
}

// Only every other step counts, from the lowest.
static void staircase_nim_is_nim_on_alternate_steps(void **unused) {
    (void)unused;
    Searcher searcher =
        searcher_open(fixture_open_named("staircase-nim", NULL), (SearchOptions){0});
    for (int coins = 0; coins < 256; coins++) {
        char steps[32];
        snprintf(steps, sizeof steps, "[%d,%d,%d,%d]", coins & 3, coins >> 2 & 3, coins >> 4 & 3,
                 coins >> 6);
        assert_int_equal(searcher_measure(&searcher, MEASURE_GRUNDY, steps, 0),
                         (coins ^ coins >> 4) & 3);
    }
    searcher_close(&searcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chomp_has_its_values_and_winning_moves),
        cmocka_unit_test(cram_has_its_values),
        cmocka_unit_test(partizan_games_have_their_outcomes),
        cmocka_unit_test(staircase_nim_is_nim_on_alternate_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
