// From a game to a plan, and from the plan to a file.
#include "emit/emit.h"

#include "emit/method.h"
#include "emit/write/emitter.h"
#include "search/search.h"

// Only what is typed for a `param` is built into a solution: the rest is its input.
static bool settle_parameters(Problem *problem) {
    const Game *game = problem->game;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        if (parameter->origin != ORIGIN_PARAM) {
            machine_unset_parameter(problem->machine, i);
        }
    }
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        if (parameter->origin == ORIGIN_PARAM && !machine_has_parameter(problem->machine, i)) {
            const char *name = parameter->variable.name;
            return task_invalid(problem->task, parameter->place,
                                "a solution needs a value for %s that fits 64 bits; give it as "
                                "%s=VALUE, or `read` it",
                                name, name);
        }
    }
    return true;
}

static const char *method_name(Method method) {
    return method == METHOD_PATTERN  ? "formula"
           : method == METHOD_WINDOW ? "period"
           : method == METHOD_SEARCH ? "search"
                                     : "table";
}

static bool test_canon(const Plan *plan, Problem *problem, Text *flaw) {
    unsigned queries = 0;
    for (int query = 0; query < QUERY_KINDS; query++) {
        queries |= (unsigned)limits_ask(&plan->limits, query) << query;
    }
    bool done = search_test_canon(problem->machine, queries, flaw);
    // A guessed formula does not apply `canon`, and may be out of reach without it.
    if (plan->basis == BASIS_CONJECTURED) {
        text_truncate(flaw, 0);
    }
    return done;
}

// Writes nothing where `canon` has a flaw, which it then describes.
static bool write_submission(const Machine *model, const SolverOptions *options, Language language,
                             Submission *submission, Text *flaw) {
    Problem problem;
    Plan plan = {language, .plain = options->plain};
    bool done = problem_open_game(&problem, model, options) && settle_parameters(&problem) &&
                choose_method(&plan, &problem, options);
    submission->assumes_canon = done && problem.game->canon && plan.basis != BASIS_PROVED;
    done = done && (!submission->assumes_canon || test_canon(&plan, &problem, flaw));
    if (done && flaw->length == 0 && write_program(&plan, problem.machine, &submission->source)) {
        submission->basis = plan.basis;
        submission->method = method_name(plan.method);
        plan_warn(&plan, &submission->warning);
        if (submission->warning.length > 0 && task_was_cut_short(problem.task)) {
            text_append(&submission->warning,
                        "; the time limit ended the search for a pattern (--time-limit raises it)");
        }
    }
    plan_free(&plan);
    problem_close(&problem);
    return !task_failed(machine_task(model));
}

bool emit_submission(const Machine *model, const SolverOptions *options, Language language,
                     Submission *submission) {
    Game *game = machine_game(model);
    Text flaw = {.task = game->task};
    bool done = write_submission(model, options, language, submission, &flaw);
    if (done && flaw.length > 0) {
        const Node *const *canon = game->canon;
        game->canon = NULL;
        done = write_submission(model, options, language, submission, &(Text){.task = game->task});
        game->canon = canon;
        text_format(&submission->warning, "%s%s; this solution does without canon",
                    submission->warning.length > 0 ? ". Besides, " : "", text_string(&flaw));
    }
    text_free(&flaw);
    return done && !submission->warning.failed;
}

void submission_free(Submission *submission) {
    text_free(&submission->source);
    text_free(&submission->warning);
}
