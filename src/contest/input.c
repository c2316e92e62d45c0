#include "contest/input.h"

#include <inttypes.h>

#include "contest/case_limits.h"
#include "contest/reader.h"

Declaration input_count_declaration(const Game *game) {
    return (Declaration){
        .variable = {.name = "the number of cases", .kind = VARIABLE_LOCAL, .type = &type_integer},
        .origin = ORIGIN_READ,
        .domain = {.items = *game->cases}};
}

bool input_read_count(Problem *problem, Tokens *tokens, int64_t *count) {
    Value value = integer_value(problem->game->cases_until ? UNCOUNTED_CASES : 1);
    bool read = true;
    problem->totals = (Totals){0};
    if (problem->game->cases && !problem->game->cases_until) {
        Declaration declaration = input_count_declaration(problem->game);
        InputReader reader = input_reader_open(problem, tokens);
        read = input_reader_close(&reader, read_variable(&reader, &declaration, &value));
    }
    *count = value.integer;
    return read;
}

// Reads the variables from `first` up to `end`.
static bool read_variables(InputReader *reader, int first, int end) {
    Problem *problem = reader->problem;
    bool read = true;
    for (int i = first, count = 1; read && i < end; i += count) {
        const Declaration *declaration = problem_variable(problem, i);
        reader->starts_line = i == 0 || declaration->line != problem_variable(problem, i - 1)->line;
        count = declaration->is_column ? game_column_count(problem->game, declaration) : 1;
        read = declaration->is_column ? read_columns(reader, i, count) : read_and_set(reader, i);
    }
    return read;
}

// Reads as far as the condition of `cases until` needs. Where it holds, the rest of the line is
// passed over, since statements end their input with "0" and with "0 0" alike.
static bool read_to_sentinel(InputReader *reader) {
    Problem *problem = reader->problem;
    Value ends = {0};
    Error waiting = {0};
    reader->waiting = &waiting;
    bool read = read_variables(reader, 0, problem->game->sentinel_count) &&
                machine_evaluate(problem->machine, problem->game->sentinel, NULL, 0, &ends);
    reader->waiting = NULL;
    reader->has_ended = ends.integer;
    if (!reader->has_ended && waiting.failure == FAILURE_INVALID &&
        (read || task_is_invalid(problem->task))) {
        problem->task->error = waiting;
        return false;
    }
    for (bool more = reader->has_ended; read && more;) {
        read = tokens_more_on_line(reader->tokens, &more) &&
               (!more || tokens_next(reader->tokens, &(Token){0}));
    }
    return read;
}

// Says which case the pending failure is about, where the format has cases. Returns false.
static bool name_case(Problem *problem) {
    if (problem->game->cases) {
        task_prefix_message(problem->task, "case %" PRId64 ": ", problem->case_number);
    }
    return false;
}

// With `cases 1..100 until C`: whether there may be so many cases, or without `is_final` more.
static bool check_case_count(Problem *problem, int64_t count, bool is_final) {
    Declaration declaration = input_count_declaration(problem->game);
    declaration.domain.items.low = is_final ? declaration.domain.items.low : NULL;
    bool inside = false;
    if (!machine_in_domain(problem->machine, &declaration, NULL, integer_value(count), &inside)) {
        return false;
    }
    declaration = input_count_declaration(problem->game);
    return inside ||
           machine_require_domain(problem->machine, &declaration, NULL, integer_value(count));
}

// A case of a whole input may be the end of the cases, and counts towards the limits on them all.
static Flow read_case(Problem *problem, Tokens *tokens, int64_t number, bool is_of_input) {
    const Game *game = problem->game;
    InputReader reader = input_reader_open(problem, tokens);
    ArenaMark mark = arena_mark(reader.scratch);
    int early = is_of_input ? game->sentinel_count : 0;
    bool read = problem_begin_case(problem, number) && (early == 0 || read_to_sentinel(&reader));
    if (read && !reader.has_ended) {
        read = read_variables(&reader, early, problem_read_count(problem)) &&
               case_check_requirements(problem) && (!is_of_input || case_check_totals(problem)) &&
               (!is_of_input || !game->cases_until || check_case_count(problem, number, false));
    }
    arena_release(reader.scratch, mark);
    if (!input_reader_close(&reader, read)) {
        return flow_if(name_case(problem));
    }
    return reader.has_ended ? FLOW_STOP : FLOW_CONTINUE;
}

bool input_read_case(Problem *problem, Tokens *tokens, int64_t number) {
    return read_case(problem, tokens, number, false) == FLOW_CONTINUE;
}

Flow input_next_case(Problem *problem, Tokens *tokens, int64_t number, int64_t count) {
    if (count != UNCOUNTED_CASES) {
        return number > count ? FLOW_STOP : read_case(problem, tokens, number, true);
    }
    bool more = false;
    if (!tokens_more(tokens, &more)) {
        return FLOW_FAILED;
    }
    if (!more && problem->game->sentinel) {
        return flow_if(task_invalid(problem->task, problem->game->sentinel->place,
                                    "%s ends after %" PRId64 " case%s, without the line that makes "
                                    "the condition of `until` true",
                                    tokens->name, number - 1, number == 2 ? "" : "s"));
    }
    Flow flow = more ? read_case(problem, tokens, number, true) : FLOW_STOP;
    return flow != FLOW_STOP || check_case_count(problem, number - 1, true) ? flow : FLOW_FAILED;
}

bool input_read_end(Problem *problem, Tokens *tokens) {
    Token extra;
    if (!tokens_next(tokens, &extra)) {
        return false;
    }
    if (extra.length == 0) {
        return true;
    }
    Task *task = problem->task;
    task_record(task, FAILURE_INVALID, NOWHERE, "line %" PRId64 " of %s: %s is left over",
                tokens->line, tokens->name, token_quoted(extra).text);
    int count = problem_read_count(problem);
    if (problem->game->sentinel) {
        task_extend_message(task, " after the line that ends the cases");
    } else if (count > 0 && problem->case_number > 0) {
        task_extend_message(task, " after %s", problem_variable(problem, count - 1)->variable.name);
        if (!problem->game->cases) {
            task_extend_message(
                task,
                "; an input of several cases needs a line such as `cases 1..100` in the rules");
        }
        name_case(problem);
    }
    return false;
}

bool input_answer_case(Problem *problem, Text *output) {
    return problem_answer(problem, output) || name_case(problem);
}
