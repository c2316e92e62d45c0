// Robot Programming: the solution against a trie, and the checker against every kind of output.
#include <string.h>

#include "base/random.h"
#include "support/contest.h"
#include "support/testing.h"

enum { MOST_OPPONENTS = 12, LONGEST = 6, DEPTH = MOST_OPPONENTS + 1 };

// The programs, each unrolled to DEPTH rounds. Node 0 is the root, and stands for no child.
typedef struct {
    int children[MOST_OPPONENTS * DEPTH + 1][3];
    int count;
} Trie;

static void trie_add(Trie *trie, const int *moves, int length) {
    for (int round = 0, node = 0; round < DEPTH; round++) {
        int *child = &trie->children[node][moves[round % length]];
        *child = *child ? *child : ++trie->count;
        node = *child;
    }
}

// Tries every move that does not lose at once: 0 is rock, 1 paper and 2 scissors.
static bool trie_can_win(const Trie *trie, int node, int rounds_left) {
    const int *children = trie->children[node];
    for (int move = 0; move < 3 && rounds_left > 0; move++) {
        if (!children[(move + 1) % 3] &&
            (!children[move] || trie_can_win(trie, children[move], rounds_left - 1))) {
            return true;
        }
    }
    return false;
}

static bool draw_case(Random *random, Text *input) {
    Trie trie = {0};
    int count = (int)random_between(random, 1, MOST_OPPONENTS);
    int moves[LONGEST] = {0};
    text_format(input, "1\n%d\n", count);
    for (int i = 0; i < count; i++) {
        int length = (int)random_between(random, 1, LONGEST);
        moves[random_between(random, 0, length - 1)] = (int)random_between(random, 0, 2);
        for (int j = 0; j < length; j++) {
            text_append_character(input, (uint32_t) "RPS"[moves[j]]);
        }
        text_append(input, "\n");
        trie_add(&trie, moves, length);
    }
    return trie_can_win(&trie, 0, DEPTH);
}

static void agrees_with_a_trie(void **state) {
    (void)state;
    Contest *contest = contest_open("robot-programming");
    Text input = {.task = &contest->task};
    Random random = {2019};
    int possible_count = 0;
    for (int i = 0; i < 2000; i++) {
        text_truncate(&input, 0);
        bool possible = draw_case(&random, &input);
        assert_int_equal(contest_run(contest, input.bytes), GRUNDY_DONE);
        const char *output = text_string(&contest->output);
        assert_int_equal(strcmp(output, "Case #1: IMPOSSIBLE\n") != 0, possible);
        assert_int_equal(contest_judge(contest, input.bytes, output, NULL), GRUNDY_DONE);
        possible_count += possible;
    }
    assert_in_range(possible_count, 400, 1600);
    text_free(&input);
    contest_close(contest);
}

static void accepts_any_valid_program_and_no_other(void **state) {
    (void)state;
    static const char *const rows[][3] = {
        {"Case #1: P", "false", "\"P\" loses to opponent 2 in round 2"},
        {"Case #1: PR", "", ""},
        {"case #1: psssp\n\n", "false", "ties with opponent 2 for ever"},
        {"CASE #1: psr", "", ""},
        {"Case #1: PSRR", "", ""},
        {"Case #1: IMPOSSIBLE", "false", "found IMPOSSIBLE, but \"PR\" wins"},
        {"Case #1: PX", "true", "expected 1 to 500 of R, P and S"},
        {"Case #2: PR", "true", "expected \"#1:\", found \"#2:\""},
        {"Case #1:", "true", "but the output ends"},
        {"Case #1: PR PR", "true", "expected nothing more"},
    };
    Contest *contest = contest_open("robot-programming");
    for (int i = 0; i < COUNT_OF(rows); i++) {
        grundy_status status = contest_judge(contest, "1 2 R PSSSP", rows[i][0], NULL);
        assert_int_equal(status, rows[i][2][0] ? GRUNDY_FAILED : GRUNDY_DONE);
        assert_string_equal(contest_field(contest, "malformed"), rows[i][1]);
        assert_contains(contest_field(contest, "reason"), rows[i][2]);
    }
    char output[600] = "Case #1: ";
    memset(output + strlen(output), 'P', 500);
    assert_int_equal(contest_judge(contest, "1 1 R", output, "Case #1: P"), GRUNDY_DONE);
    output[strlen(output)] = 'P';
    assert_int_equal(contest_judge(contest, "1 1 R", output, NULL), GRUNDY_FAILED);
    contest_close(contest);
}

static void passes_the_official_data(void **state) {
    (void)state;
    static const char *const sets[][2] = {
        {"codejam/robot-programming/sample.in", "codejam/robot-programming/sample.ans"},
        {"codejam/robot-programming/set1.in", "codejam/robot-programming/set1.ans"}};
    for (int i = 0; i < COUNT_OF(sets); i++) {
        Task task;
        task_init(&task);
        Text input = {.task = &task};
        Text answer = {.task = &task};
        read_shared_data(sets[i][0], &input);
        read_shared_data(sets[i][1], &answer);
        Contest *contest = contest_open("robot-programming");
        assert_int_equal(contest_run(contest, input.bytes), GRUNDY_DONE);
        assert_int_equal(contest_judge(contest, input.bytes, contest->output.bytes, answer.bytes),
                         GRUNDY_DONE);
        contest_close(contest);
        text_free(&input);
        text_free(&answer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_a_trie),
        cmocka_unit_test(accepts_any_valid_program_and_no_other),
        cmocka_unit_test(passes_the_official_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
