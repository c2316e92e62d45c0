// From a game to a plan, and from the plan to a file.
#include "emit/emit.h"

#include "emit/method.h"
#include "emit/write/emitter.h"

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

bool emit_submission(const Machine *model, const SolverOptions *options, Language language,
                     Submission *submission) {
    Problem problem;
    Plan plan = {language, .plain = options->plain};
    bool done = problem_open_game(&problem, model, options) && settle_parameters(&problem) &&
                choose_method(&plan, &problem, options) &&
                write_program(&plan, problem.machine, &submission->source);
    if (done) {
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
    return done && !submission->warning.failed;
}

void submission_free(Submission *submission) {
    text_free(&submission->source);
    text_free(&submission->warning);
}
