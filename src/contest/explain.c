#include "contest/explain.h"

#include <inttypes.h>

#include "base/numbers.h"
#include "contest/queries.h"

enum {
    MOST_QUERIES = 1000,
    MOST_LINES = 6,
    MOST_LISTED = 12,
    MOST_HEAPS_TRIED = 1000,
    LONGEST_POSITION = 200, // bytes
};

static void append_state(Text *text, const Game *game, Width width, const Value *state) {
    size_t limit = text->length + LONGEST_POSITION;
    state_describe(text, game, width, state);
    if (text->length > limit) {
        while ((text->bytes[limit] & 0xC0) == 0x80) {
            limit--;
        }
        text_truncate(text, limit);
        text_append(text, "...");
    }
}

static void append_move(Text *text, const Game *game, const Choice *move) {
    text_append(text, move->part_count == 0 ? "nothing" : "");
    for (int64_t i = 0; i < smaller(move->part_count, MOST_LISTED); i++) {
        text_append(text, i > 0 ? " and " : "");
        append_state(text, game, WIDTH_EXACT, move->parts + i * game->state_count);
    }
    text_append(text, move->part_count > MOST_LISTED ? " and more" : "");
}

static Flow stop_at_first(void *data, const Move *move) {
    (void)data, (void)move;
    return FLOW_STOP;
}

// Whether the game is over in one position, by an end condition or for want of a move.
static bool is_over(Problem *problem, const Asked *asked, bool *over) {
    Machine *machine = problem->narrow;
    ArenaMark mark = arena_mark(machine_scratch(machine));
    Ending ending = {0};
    Flow flow = flow_if(machine_ending(machine, asked->arguments, asked->turn, &ending));
    if (flow == FLOW_CONTINUE && !ending.ended) {
        flow = machine_moves(machine, asked->arguments, asked->turn, stop_at_first, NULL);
    }
    arena_release(machine_scratch(machine), mark);
    *over = flow == FLOW_CONTINUE;
    return flow != FLOW_FAILED;
}

static void append_outcome(Text *text, const Game *game, const Position *position,
                           const Answer *answer, bool over) {
    bool wins = answer->outcome == OUTCOME_WIN;
    const char *verb = wins ? "wins" : answer->outcome == OUTCOME_LOSS ? "loses" : "draws";
    text_format(text, "the player to move %s", verb);
    if (over) {
        text_append(text, ", as the game is over");
    } else if (answer->move_count > 0) {
        text_append(text, " by moving ");
        if (position->count > 1) {
            text_append(text, "from ");
            append_state(text, game, WIDTH_EXACT,
                         position_part(game, position, answer->moves->component));
            text_append(text, " ");
        }
        text_append(text, "to ");
        append_move(text, game, answer->moves);
    } else if (answer->outcome == OUTCOME_LOSS) {
        text_append(text, " whatever move they make");
    }
}

// What the query gave, where that is more than the outcome.
static void append_result(Text *text, const Asked *asked) {
    static const char *const measures[QUERY_KINDS] = {[QUERY_GRUNDY] = "Grundy value",
                                                      [QUERY_VALUE] = "margin",
                                                      [QUERY_LENGTH] = "length",
                                                      [QUERY_COUNT_WINNING_MOVES] =
                                                          "winning moves:"};
    if (measures[asked->query]) {
        text_format(text, " (%s %" PRId64 ")", measures[asked->query], asked->result.integer);
    }
}

static bool explain_position(Problem *problem, const Asked *asked, Arena *arena, Text *text) {
    const Game *game = problem->game;
    Position position;
    Answer answer;
    bool over = false;
    if (!queries_solve(problem, asked, 1, arena, &position, &answer) ||
        !is_over(problem, asked, &over)) {
        return false;
    }
    text_append(text, "At ");
    append_state(text, game, WIDTH_64, asked->arguments);
    text_append(text, game->partizan && asked->turn ? ", turn = 1, " : ", ");
    append_outcome(text, game, &position, &answer, over);
    append_result(text, asked);
    text_append(text, ".\n");
    return true;
}

static bool explain_sum(Problem *problem, const AskedList *list, Arena *arena, Text *text) {
    Position position;
    Answer answer;
    if (!queries_solve(problem, list->items, list->count, arena, &position, &answer)) {
        return false;
    }
    int64_t total = 0;
    text_append(text, "The Grundy values are");
    for (int64_t i = 0; i < list->count; i++) {
        total ^= list->items[i].result.integer;
        if (i < MOST_LISTED) {
            text_format(text, " %" PRId64 ",", list->items[i].result.integer);
        }
    }
    text_format(text, "%s and their xor is %" PRId64 ".\nSo ",
                list->count > MOST_LISTED ? " ...," : "", total);
    append_outcome(text, problem->game, &position, &answer, false);
    text_append(text, ".\n");
    return true;
}

static bool explain_count(Problem *problem, const Asked *asked, Text *text) {
    int64_t low = asked->arguments[0].integer;
    int64_t count = asked->result.integer;
    text_format(text, "Of %s = %" PRId64 "..%" PRId64 " the player to move loses at %" PRId64,
                problem->game->state[0].variable.name, low, asked->arguments[1].integer, count);
    int64_t listed = 0;
    for (int64_t i = 0; i < MOST_HEAPS_TRIED && listed < smaller(count, MOST_LISTED); i++) {
        Value heap = integer_value(low + i);
        Value loses;
        if (!solver_query(problem->solver, QUERY_LOSES, &heap, asked->turn, &loses)) {
            return false;
        }
        if (loses.integer) {
            text_format(text, "%s %" PRId64, listed++ ? "," : ":", heap.integer);
        }
    }
    text_append(text, listed > 0 && listed < count ? ", ...\n" : ".\n");
    return true;
}

// `wins(n)` and `draws(n)` are about one position, which needs one line.
static bool repeats_position(const Game *game, const Asked *earlier, const Asked *asked) {
    bool same = earlier->query != QUERY_COUNT_LOSING && asked->query <= QUERY_DRAWS &&
                earlier->turn == asked->turn;
    for (int i = 0; same && i < game->state_count; i++) {
        same = value_compare(WIDTH_64, game->state[i].variable.type, earlier->arguments[i],
                             asked->arguments[i]) == 0;
    }
    return same;
}

static bool explain_each(Problem *problem, const AskedList *list, Arena *arena, Text *text) {
    int lines = 0;
    for (int64_t i = 0; i < list->count; i++) {
        const Asked *asked = &list->items[i];
        if (i > 0 && repeats_position(problem->game, asked - 1, asked)) {
            continue;
        }
        if (lines++ == MOST_LINES) {
            text_append(text, "The answer rests on more positions than these.\n");
            break;
        }
        if (asked->query == QUERY_COUNT_LOSING ? !explain_count(problem, asked, text)
                                               : !explain_position(problem, asked, arena, text)) {
            return false;
        }
    }
    return true;
}

bool explain_queries(Problem *problem, Text *explanation) {
    Arena arena = {.task = problem->task};
    AskedList list;
    bool explained = queries_record(problem, MOST_QUERIES, &arena, &list);
    if (explained && list.complete && list.count > 1 && queries_form_a_sum(problem->game)) {
        explained = explain_sum(problem, &list, &arena, explanation);
    } else if (explained) {
        explained = explain_each(problem, &list, &arena, explanation);
    }
    arena_free(&arena);
    return explained && !explanation->failed;
}
