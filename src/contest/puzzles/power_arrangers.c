// Power Arrangers: 119 of the 120 orders of ABCDE stand in a row. Ask for few of the 595 letters,
// and name the missing order. This file holds both sides of the dialogue.
#include <inttypes.h>
#include <string.h>

#include "base/random.h"
#include "contest/dialogue.h"
#include "contest/puzzle.h"

enum {
    LETTERS = 5,
    ORDERS = 120,
    SHOWN_ORDERS = ORDERS - 1,
    PLACES = SHOWN_ORDERS * LETTERS,
    CONTEST_CASES = 50,
    NEEDED_QUERIES = 119 + 23 + 5 + 1,
};

// The solution.

typedef struct {
    Tokens *judge;
    Text *pending;
    Judgement *judgement;
    int64_t case_number;
} Solution;

// Takes a reply, which is one of some letters. "N" stops the solution.
static Flow hear(Solution *solution, const char *letters, char *letter) {
    Tokens *judge = solution->judge;
    Token reply;
    if (!tokens_next(judge, &reply)) {
        return FLOW_FAILED;
    }
    if (token_spells(reply, "N")) {
        judgement_reject(solution->judgement, VERDICT_WRONG_ANSWER, "the judge replied N");
        judgement_name_case(solution->judgement, solution->case_number);
        return FLOW_STOP;
    }
    if (reply.length != 1 || !reply.bytes[0] || !strchr(letters, reply.bytes[0])) {
        return flow_if(task_invalid(judge->task, NOWHERE,
                                    "case %" PRId64 ": line %" PRId64 " of %s: expected a letter "
                                    "of %sN, found %s",
                                    solution->case_number, judge->line, judge->name, letters,
                                    reply.length ? token_quoted(reply).text : "the end"));
    }
    *letter = reply.bytes[0];
    return FLOW_CONTINUE;
}

// Among the orders that start as the missing one does, its next letter is the one seen least.
static Flow solve_case(Solution *solution) {
    int candidates[SHOWN_ORDERS];
    int count = SHOWN_ORDERS;
    for (int i = 0; i < count; i++) {
        candidates[i] = i;
    }
    char order[] = "ABCDE"; // the letters that are settled, then the others
    for (int place = 0; place < LETTERS - 1; place++) {
        char seen[SHOWN_ORDERS];
        int tally[LETTERS] = {0};
        for (int i = 0; i < count; i++) {
            text_format(solution->pending, "%d\n", LETTERS * candidates[i] + place + 1);
            Flow flow = hear(solution, "ABCDE", &seen[i]);
            if (flow != FLOW_CONTINUE) {
                return flow;
            }
            tally[seen[i] - 'A']++;
        }
        for (int other = place + 1; other < LETTERS; other++) {
            if (tally[order[other] - 'A'] < tally[order[place] - 'A']) {
                char rarer = order[other];
                order[other] = order[place];
                order[place] = rarer;
            }
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            if (seen[i] == order[place]) {
                candidates[kept++] = candidates[i];
            }
        }
        count = kept;
    }
    text_format(solution->pending, "%s\n", order);
    char accepted = 0;
    return hear(solution, "Y", &accepted);
}

static bool read_at_least(Tokens *judge, const char *name, int64_t least, int64_t *number) {
    Token token;
    return tokens_next(judge, &token) &&
           ((token_to_integer(token, number) && *number >= least) ||
            task_invalid(judge->task, NOWHERE,
                         "line %" PRId64 " of %s: expected %s, at least %" PRId64 ", found %s",
                         judge->line, judge->name, name, least,
                         token.length ? token_quoted(token).text : "the end"));
}

static bool solve(Tokens *judge, Text *pending, Judgement *judgement) {
    int64_t case_count = 0;
    int64_t queries = 0;
    if (!read_at_least(judge, "the number of cases T", 1, &case_count) ||
        !read_at_least(judge, "the number of queries F", NEEDED_QUERIES, &queries)) {
        return false;
    }
    Solution solution = {judge, pending, judgement, 0};
    Flow flow = FLOW_CONTINUE;
    while (flow == FLOW_CONTINUE && solution.case_number++ < case_count) {
        flow = solve_case(&solution);
    }
    return flow != FLOW_FAILED;
}

// The judge.

typedef struct {
    Script script;
    int64_t asked;
    char row[ORDERS][LETTERS]; // the missing order is the last
} Judge;

static void spell_order(int64_t number, char order[LETTERS]) {
    char unused[] = "ABCDE";
    for (int place = 0; place < LETTERS; place++) {
        int64_t pick = number % (LETTERS - place);
        number /= LETTERS - place;
        order[place] = unused[pick];
        unused[pick] = unused[LETTERS - place - 1];
    }
}

// Any 120 cases in a row of a series miss all 120 orders, so a long test leaves none out.
static void deal(Judge *judge, int64_t case_number) {
    uint64_t index = (uint64_t)(judge->script.first_case + case_number - 1);
    Random random = {judge->script.seed};
    int64_t numbers[ORDERS];
    for (int i = 0; i < ORDERS; i++) {
        numbers[i] = i;
    }
    random_shuffle(&random, numbers, ORDERS);
    int64_t missing = numbers[index % ORDERS];
    numbers[index % ORDERS] = numbers[SHOWN_ORDERS];
    numbers[SHOWN_ORDERS] = missing;
    random = (Random){random_bits(&random) + index};
    random_shuffle(&random, numbers, SHOWN_ORDERS);
    for (int i = 0; i < ORDERS; i++) {
        spell_order(numbers[i], judge->row[i]);
    }
    judge->asked = 0;
}

static void *open_judge(Task *task, const Script *script, DialogueState *state, Text *reply) {
    Judge *judge = memory_allocate(task, 1, sizeof *judge);
    if (judge) {
        judge->script = *script;
        deal(judge, 1);
        text_format(reply, "%" PRId64 " %" PRId64 "\n", state->case_count, judge->script.queries);
    }
    return judge;
}

static bool is_guess(Token line) {
    for (size_t i = 0; i < line.length; i++) {
        if (line.bytes[i] < 'A' || line.bytes[i] > 'Z') {
            return false;
        }
    }
    return line.length == LETTERS;
}

static void answer_line(void *data, Token line, DialogueState *state, Text *reply) {
    Judge *judge = data;
    Token missing = {judge->row[SHOWN_ORDERS], LETTERS};
    int64_t place = 0;
    if (token_equals(line, missing)) {
        text_append(reply, "Y\n");
        deal(judge, ++state->case_number);
    } else if (is_guess(line)) {
        judgement_reject(&state->judgement, VERDICT_WRONG_ANSWER,
                         "the guess is %s, but %s is missing", token_quoted(line).text,
                         token_quoted(missing).text);
    } else if (!token_to_integer(line, &place) || place < 1 || place > PLACES) {
        judgement_reject(&state->judgement, VERDICT_WRONG_ANSWER,
                         "expected a place in 1..%d or five capitals, found %s", PLACES,
                         token_quoted(line).text);
    } else if (++judge->asked > judge->script.queries) {
        judgement_reject(&state->judgement, VERDICT_WRONG_ANSWER, "more than %" PRId64 " queries",
                         judge->script.queries);
    } else {
        text_format(reply, "%c\n", judge->row[(place - 1) / LETTERS][(place - 1) % LETTERS]);
    }
}

static const Dialogue dialogue = {.solve = solve,
                                  .open = open_judge,
                                  .answer = answer_line,
                                  .refusal = "N\n",
                                  .usual_case_count = CONTEST_CASES};

const ProblemKind power_arrangers = {
    .name = "power-arrangers",
    .description = "Power Arrangers (Code Jam 2019, interactive): name the missing order of ABCDE.",
    .dialogue = &dialogue,
};
