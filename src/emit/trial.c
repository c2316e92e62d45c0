// Finds out whether play repeats a position on generated inputs.
#include "emit/plan.h"
#include "positions/explore.h"

enum { REPETITION_STEPS = 6000000 }; // a game that repeats mostly does so on its smallest inputs

static Flow stop_at_repetition(void *data, Draft *draft) {
    Problem *problem = data;
    bool answered = true;
    for (int i = 0; answered && i < problem_read_count(problem); i++) {
        answered = problem_set(problem, i, draft->values[problem->first_read + i]);
    }
    Text output = {.task = problem->task};
    answered = answered && problem_answer(problem, &output);
    text_free(&output);
    return solver_found_repetition(problem->solver) ? FLOW_STOP : flow_if(answered);
}

bool find_repetition(const Problem *problem, const SolverOptions *options, bool *repeats) {
    SolverOptions certain = *options;
    certain.certain_only = true;
    Problem copy;
    *repeats = problem_open_game(&copy, problem->machine, &certain) &&
               visit_inputs(copy.machine, REPETITION_STEPS, stop_at_repetition, &copy) == FLOW_STOP;
    problem_close(&copy);
    return !task_failed(problem->task);
}
