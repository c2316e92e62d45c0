// What solve, pattern, list and show print, and their exit statuses.
#include "support/scratch.h"
#include "support/testing.h"

static void a_proved_answer_gives_its_reason(void **state) {
    (void)state;
    assert_script_prints("grundy solve stone-game-7 1e12", 0,
                         "n = 1000000000000: the player to move loses (Grundy value 0)\n"
                         "Proved: the player to move loses exactly when n % 5 in [0, 2].\n");
}

static void winning_moves_name_their_part_of_a_sum(void **state) {
    (void)state;
    assert_script_prints("grundy solve nim 3 4 5 --engine plain | sed 's/ in [0-9]* moves//'", 0,
                         "(n = 3) + (n = 4) + (n = 5): the player to move wins (Grundy value 2)\n"
                         "Winning move: part 1: 3 -> 1\n"
                         "Computed: by exact search.\n");
    assert_script_prints("grundy solve nim 1 1 1 --moves 2 | sed -n 2,4p", 0,
                         "Some winning moves:\n  part 1: 1 -> 0\n  part 2: 1 -> 0\n");
}

static void points_draws_and_unequal_players_are_put_in_words(void **state) {
    (void)state;
    assert_script_prints("grundy solve -e 'move n - 1 score -n' 1 | head -1 | cut -c 1-43", 0,
                         "n = 1: the player to move loses by 1 point\n");
    assert_script_prints("grundy solve -e 'move n' 4 | head -1", 0,
                         "n = 4: the player to move draws\n");
    assert_script_prints("grundy solve -e 'move n - 1 if turn == 0' 4 --turn 1 | head -1", 0,
                         "n = 4: the second player, to move, loses\n");
}

static void negative_numbers_and_dashes_are_positions(void **state) {
    (void)state;
    assert_script_prints("grundy solve -e 'state x in -9..0; move x + 1' -3 | grep move:", 0,
                         "Winning move: -3 -> -2\n");
    assert_script_prints("grundy solve -e 'state s[] in \"+-\"; move s[1:] if s' -+- | grep move:",
                         0, "Winning move: -+- -> +-\n");
}

static void a_state_may_be_given_by_its_names(void **state) {
    (void)state;
    assert_script_prints("grundy solve wythoff b=7 a=3 | grep move:", 0,
                         "Winning move: 3 7 -> 3 5\n");
    assert_script_prints("grundy table -e 'param k; move n - k' n=2..3 k=3 --format bfile", 0,
                         "2 0\n3 1\n");
    assert_script_says("grundy solve wythoff a=3 7", 2, "every state variable by its name");
    assert_script_says("grundy solve -e 'param k; move n - k' k=3", 2, "position");
}

static void an_error_shows_its_line_on_standard_error(void **state) {
    (void)state;
    assert_script_says(
        "printf '# 돌\\nstate 돌\\nmove 돌 - wnis\\n' >a.game; grundy solve a.game 3", 2,
        "   3 | move 돌 - wnis\n"
        "     |           ^\n");
    assert_script_prints("grundy solve -e 'move n -' 3", 2, "");
    assert_script_prints("grundy solve -e 'move n -' 3 --json | grep -c '^{\"error\".*\"column\"'",
                         0, "1\n");
}

static void no_answer_is_status_3_and_no_guess(void **state) {
    (void)state;
    assert_script_prints("grundy solve subtract-a-square 1e18 --engine plain --time-limit 0.05", 3,
                         "");
    assert_script_prints(
        "grundy solve subtract-a-square 1e18 --engine plain --time-limit 0.05 --json"
        "| grep -c '\"outcome\": null.*\"basis\": \"unknown\"'",
        0, "1\n");
}

static void a_warning_goes_to_standard_error_unless_quiet(void **state) {
    (void)state;
    assert_script_says("grundy solve -e 'state n in 1..9; move n - 1' 3", 0, "warning: the move");
    assert_script_prints("grundy solve -e 'state n in 1..9; move n - 1' 3 -q 2>&1 >/dev/null", 0,
                         "");
}

static void a_pattern_is_explained_only_on_request(void **state) {
    (void)state;
    assert_script_prints("grundy pattern sub:1,3,4 | grep -v '^  method\\|^  checked'", 0,
                         "Proved: the player to move loses exactly when n % 7 in [0, 2].\n"
                         "  period   7, with preperiod 0\n"
                         "\n"
                         "Proved: the Grundy value is [0, 1, 0, 1, 2, 3, 2][n % 7].\n"
                         "  period   7, with preperiod 0\n");
    assert_script_prints("grundy pattern sub:1,3,4 --explain | grep -c '^  why  '", 0, "2\n");
}

static void what_show_prints_is_the_same_game(void **state) {
    (void)state;
    assert_script_prints("grundy show 0.137 >a.game && grundy table a.game 60 --format bfile >a &&"
                         "grundy table dawsons-chess 60 --format bfile | cmp - a && wc -l <a",
                         0, "61\n");
    assert_script_prints("grundy show nim --json | grep -c '\"rules\"'", 0, "1\n");
    assert_script_prints("grundy show power-arrangers | grep -c 'no rule file'", 0, "1\n");
}

static void list_names_every_game_that_can_be_shown(void **state) {
    (void)state;
    assert_script_prints("grundy list | while read name rest; do grundy show $name >/dev/null ||"
                         "echo $name; done; grundy list | grep -c '^stone-game-[1-8] '",
                         0, "8\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_proved_answer_gives_its_reason),
        cmocka_unit_test(winning_moves_name_their_part_of_a_sum),
        cmocka_unit_test(points_draws_and_unequal_players_are_put_in_words),
        cmocka_unit_test(negative_numbers_and_dashes_are_positions),
        cmocka_unit_test(a_state_may_be_given_by_its_names),
        cmocka_unit_test(an_error_shows_its_line_on_standard_error),
        cmocka_unit_test(no_answer_is_status_3_and_no_guess),
        cmocka_unit_test(a_warning_goes_to_standard_error_unless_quiet),
        cmocka_unit_test(a_pattern_is_explained_only_on_request),
        cmocka_unit_test(what_show_prints_is_the_same_game),
        cmocka_unit_test(list_names_every_game_that_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
