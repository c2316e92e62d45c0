// Robot Programming Strategy: find one program of rock, paper and scissors that beats all others.
//
// Programs repeat for ever, the first unequal round decides, and an endless tie is no win.
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "contest/puzzle.h"

enum { MOST_OPPONENTS = 255, LONGEST_PROGRAM = 500, OPPONENTS_VARIABLE = 1 };

static const char FORMAT[] = "cases 1..100\n"
                             "read A in 1..255\n"
                             "read programs[A][1..500] in \"RPS\"\n"
                             "print case # stands for the output, which shows it\n";

// Each move beats the one before it, and the first beats the last.
static const char MOVES[] = "RPS";
enum { MOVE_COUNT = 3, EVERY_MOVE = (1 << MOVE_COUNT) - 1 };

static int move_number(int64_t letter) {
    return letter == 'R' ? 0 : letter == 'P' ? 1 : 2;
}

static int move_in_round(Value program, int64_t round) {
    return move_number(program.list->items[round % program.list->length].integer);
}

static int move_that_beats(int move) {
    return (move + 1) % MOVE_COUNT;
}

// The only move that loses to none of a set of one or two moves, and beats one of them.
static int safe_move(unsigned played) {
    int move = 0;
    while (!(played >> move & 1) || played >> move_that_beats(move_that_beats(move)) & 1) {
        move++;
    }
    return move_that_beats(move);
}

// Writes the moves that are forced against the opponents still tied, and returns whether they win.
// Each round beats at least one opponent, so there are no more rounds than opponents.
static bool find_program(const List *opponents, char program[MOST_OPPONENTS + 1]) {
    bool beaten[MOST_OPPONENTS] = {false};
    for (int round = 0;; round++) {
        unsigned played = 0;
        for (int64_t i = 0; i < opponents->length; i++) {
            played |= beaten[i] ? 0 : 1U << move_in_round(opponents->items[i], round);
        }
        program[round] = '\0';
        if (played == 0 || played == EVERY_MOVE) {
            return played == 0;
        }
        int move = safe_move(played);
        program[round] = MOVES[move];
        for (int64_t i = 0; i < opponents->length; i++) {
            beaten[i] |= move_in_round(opponents->items[i], round) != move;
        }
    }
}

static bool answer(Problem *problem, Text *output) {
    Value opponents;
    if (!problem_get(problem, OPPONENTS_VARIABLE, &opponents)) {
        return false;
    }
    char program[MOST_OPPONENTS + 1];
    text_format(output, "Case #%" PRId64 ": %s\n", problem->case_number,
                find_program(opponents.list, program) ? program : "IMPOSSIBLE");
    return true;
}

static bool explain(Problem *problem, Text *explanation) {
    Value opponents;
    if (!problem_get(problem, OPPONENTS_VARIABLE, &opponents)) {
        return false;
    }
    char program[MOST_OPPONENTS + 1];
    if (find_program(opponents.list, program)) {
        text_format(explanation, "%s beats every opponent, the last in round %zu.\n", program,
                    strlen(program));
    } else if (program[0]) {
        text_format(explanation,
                    "Any start but %s loses, and the opponents that tie with it then play all of "
                    "R, P and S.\n",
                    program);
    } else {
        text_append(explanation, "The opponents open with all of R, P and S.\n");
    }
    return true;
}

// Two repeating programs that agree for the sum of their lengths agree for ever (Fine and Wilf).
static void play_match(Token program, Value opponent, int64_t number, Judgement *judgement) {
    int64_t length = (int64_t)program.length;
    for (int64_t round = 0; round < length + opponent.list->length; round++) {
        int mine = move_number(toupper((unsigned char)program.bytes[round % length]));
        int theirs = move_in_round(opponent, round);
        if (mine == move_that_beats(theirs)) {
            return;
        }
        if (mine != theirs) {
            judgement_reject(judgement, VERDICT_WRONG_ANSWER,
                             "%s loses to opponent %" PRId64 " in round %" PRId64,
                             token_quoted(program).text, number, round + 1);
            return;
        }
    }
    judgement_reject(judgement, VERDICT_WRONG_ANSWER, "%s ties with opponent %" PRId64 " for ever",
                     token_quoted(program).text, number);
}

static bool is_in_any_case(Token token, const char *word) {
    return token.length == strlen(word) && strncasecmp(token.bytes, word, token.length) == 0;
}

static bool is_program(Token token) {
    for (size_t i = 0; i < token.length; i++) {
        if (!memchr(MOVES, toupper((unsigned char)token.bytes[i]), MOVE_COUNT)) {
            return false;
        }
    }
    return token.length >= 1 && token.length <= LONGEST_PROGRAM;
}

static void reject_format(Judgement *judgement, const char *expected, Token found) {
    if (found.length == 0) {
        judgement_reject(judgement, VERDICT_WRONG_FORMAT, "expected %s, but the output ends",
                         expected);
    } else {
        judgement_reject(judgement, VERDICT_WRONG_FORMAT, "expected %s, found %s", expected,
                         token_quoted(found).text);
    }
}

static bool expect_word(Tokens *output, const char *word, Judgement *judgement) {
    Token found;
    if (!tokens_next(output, &found)) {
        return false;
    }
    if (!is_in_any_case(found, word)) {
        reject_format(judgement, token_quoted((Token){word, strlen(word)}).text, found);
    }
    return true;
}

static bool check(Problem *problem, Tokens *output, Judgement *judgement) {
    char label[32];
    snprintf(label, sizeof label, "#%" PRId64 ":", problem->case_number);
    Value opponents;
    Token found;
    if (!problem_get(problem, OPPONENTS_VARIABLE, &opponents) ||
        !expect_word(output, "Case", judgement) || !expect_word(output, label, judgement) ||
        !tokens_next(output, &found)) {
        return false;
    }
    char program[MOST_OPPONENTS + 1];
    if (is_program(found)) {
        for (int64_t i = 0; i < opponents.list->length; i++) {
            play_match(found, opponents.list->items[i], i + 1, judgement);
        }
    } else if (!is_in_any_case(found, "IMPOSSIBLE")) {
        reject_format(judgement, "1 to 500 of R, P and S, or IMPOSSIBLE", found);
    } else if (find_program(opponents.list, program)) {
        judgement_reject(judgement, VERDICT_WRONG_ANSWER, "found IMPOSSIBLE, but %s wins",
                         token_quoted((Token){program, strlen(program)}).text);
    }
    return true;
}

const ProblemKind robot_programming = {
    .name = "robot-programming",
    .description = "Robot Programming Strategy (Code Jam 2019): beat every program at rock, paper, "
                   "scissors.",
    .format = FORMAT,
    .answer = answer,
    .check = check,
    .explain = explain,
};
