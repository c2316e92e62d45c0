#include "contest/problem.h"

#include <string.h>

#include "base/unicode.h"
#include "contest/answer.h"
#include "contest/choose.h"
#include "contest/explain.h"
#include "contest/restate.h"
#include "contest/sliced.h"
#include "contest/wide.h"
#include "derive/derive.h"

static const ProblemKind game_kind = {.answer = answer_game_case, .explain = explain_queries};
static const ProblemKind choosing_kind = {
    .answer = answer_game_case, .check = choose_check, .explain = explain_queries};

static int find_first_read(const Game *game) {
    int first = game->parameter_count;
    while (first > 0 && game->parameters[first - 1].origin == ORIGIN_READ) {
        first--;
    }
    return first;
}

bool problem_open_game(Problem *problem, const Machine *model, const SolverOptions *options) {
    Game *game = machine_game(model);
    *problem = (Problem){.task = machine_task(model),
                         .kind = game_chooses(game) ? &choosing_kind : &game_kind,
                         .game = game,
                         .options = *options,
                         .first_read = find_first_read(game)};
    if (game->print_count == 0) {
        return task_invalid(
            problem->task, NOWHERE,
            "the rules do not describe a judge's input and output; add lines such as "
            "`read N in 1..1000` and `print \"First\" if wins(N) else \"Second\"`");
    }
    problem->machine = problem->narrow = machine_copy(model, WIDTH_64);
    SolverOptions own = *options;
    own.for_problem = true;
    bool ready = problem->narrow && (options->plain || derive_rules(problem->narrow));
    problem->solver = ready ? solver_create(problem->narrow, &own) : NULL;
    problem->printer =
        problem->solver ? printer_create(problem->solver, problem->narrow, options) : NULL;
    if (problem->printer && wide_is_needed(problem->narrow)) {
        problem->machine = machine_copy(model, WIDTH_EXACT);
        if (problem->machine) {
            printer_use_exact(problem->printer, problem->machine);
        }
    }
    return !task_failed(problem->task);
}

bool problem_open_puzzle(Problem *problem, Task *task, const ProblemKind *kind) {
    *problem = (Problem){.task = task, .kind = kind};
    if (!kind->format) {
        return true;
    }
    problem->game = game_parse(task, kind->format, strlen(kind->format), false);
    if (!problem->game) {
        return false;
    }
    problem->first_read = find_first_read(problem->game);
    problem->machine = problem->narrow = machine_create(problem->game, WIDTH_64);
    return problem->machine != NULL;
}

void problem_close(Problem *problem) {
    restated_destroy(problem->rule);
    restated_destroy(problem->sum);
    sliced_destroy(problem->sliced);
    arena_free(&problem->next_list);
    VECTOR_FREE(&problem->lengths);
    printer_destroy(problem->printer);
    solver_destroy(problem->solver);
    if (problem->machine != problem->narrow) {
        machine_destroy(problem->machine);
    }
    machine_destroy(problem->narrow);
    if (problem->game && problem->kind->name) {
        game_destroy(problem->game);
    }
    *problem = (Problem){0};
}

bool problem_require_parameters(Problem *problem, const char *user) {
    for (int i = 0; i < problem->first_read; i++) {
        const Declaration *parameter = &problem->game->parameters[i];
        if (parameter->origin == ORIGIN_PARAM && !machine_has_parameter(problem->machine, i)) {
            const char *name = parameter->variable.name;
            return task_invalid(problem->task, parameter->place,
                                "%s needs a value for %s that fits 64 bits; give it as "
                                "%s=VALUE, or `read` it",
                                user, name, name);
        }
    }
    return true;
}

bool problem_set(Problem *problem, int variable, Value value) {
    int index = problem->first_read + variable;
    return machine_set_parameter(problem->machine, index, value) &&
           (problem->machine == problem->narrow || wide_mirror(problem, index, value));
}

bool problem_begin_case(Problem *problem, int64_t number) {
    enum { CASE_VARIABLE = -1 }; // it comes just before the `read` variables
    problem->case_number = number;
    return !problem->game->cases || problem_set(problem, CASE_VARIABLE, integer_value(number));
}

bool problem_answer(Problem *problem, Text *output) {
    return problem->kind->answer(problem, output) && !output->failed;
}

Tokens problem_as_output(const Problem *problem, Tokens tokens) {
    tokens.decoding = problem->is_for_kattis ? DECODING_BYTES : DECODING_AFTER_MARK;
    tokens.ignores_case = problem->ignores_case;
    return tokens;
}

bool problem_compare(Tokens *right, Tokens *output, Judgement *judgement) {
    while (judgement_accepts(judgement)) {
        Token expected;
        Token found;
        if (!tokens_next(right, &expected)) {
            return false;
        }
        if (expected.length == 0) {
            return true;
        }
        if (!tokens_next(output, &found)) {
            return false;
        }
        if (found.length == 0) {
            judgement_reject(judgement, VERDICT_WRONG_FORMAT, "expected %s, but the output ends",
                             token_quoted(expected).text);
        } else if (!tokens_match(output, found, expected)) {
            judgement_reject(judgement, VERDICT_WRONG_ANSWER, "expected %s, found %s",
                             token_quoted(expected).text, token_quoted(found).text);
        }
    }
    return true;
}

bool problem_check(Problem *problem, const char *right, Tokens *output, Judgement *judgement) {
    bool checked = false;
    if (problem->kind->check) {
        checked = problem->kind->check(problem, output, judgement);
    } else {
        Tokens expected = tokens_from_text(problem->task, "the answer", right, strlen(right));
        checked = problem_compare(&expected, output, judgement);
        tokens_free(&expected);
    }
    if (!judgement_accepts(judgement) && unicode_utf16_encoding(&output->block)) {
        *judgement = (Judgement){0};
        judgement_reject(judgement, VERDICT_WRONG_FORMAT,
                         "the output is in UTF-16, which a judge does not read");
    } else if (!judgement_accepts(judgement) && problem->game->cases) {
        judgement_name_case(judgement, problem->case_number);
    }
    return checked;
}

bool problem_check_end(Tokens *output, Judgement *judgement) {
    Token extra;
    if (!tokens_next(output, &extra)) {
        return false;
    }
    if (extra.length > 0) {
        judgement_reject(judgement, VERDICT_WRONG_FORMAT, "expected nothing more, found %s",
                         token_quoted(extra).text);
    }
    return true;
}

Basis problem_take_basis(Problem *problem) {
    Basis basis = problem->solver ? solver_take_basis(problem->solver) : BASIS_COMPUTED;
    basis = basis_weaker(basis, problem->is_guessing ? BASIS_CONJECTURED : BASIS_COMPUTED);
    problem->is_guessing = false;
    problem->comparing_steps = 0;
    return basis;
}
