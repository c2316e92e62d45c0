// Tries what a plan assumes on generated inputs that the solver can answer for certain.
#include "contest/generate/generator.h"
#include "contest/queries.h"
#include "emit/plan.h"

enum { FEW_TESTS = 6, MANY_TESTS = 60, MOST_QUERIES = 16 };

// Looks at the problem's present case, and gives FLOW_STOP where the assumption fails.
typedef Flow (*CaseTest)(Problem *problem, const Claim *claim);

typedef struct {
    CaseTest test;
    const Claim *claim;
    int64_t test_count;
    double seconds;
} Trial;

static Flow try_cases(Problem *problem, const Trial *trial) {
    Generator generator;
    Flow result = flow_if(
        generator_open(&generator, problem, &(Order){1, trial->test_count, trial->seconds / 4}));
    Test test;
    while (result == FLOW_CONTINUE && generator_next(&generator, &test) == FLOW_CONTINUE) {
        for (int64_t i = 1; i <= test.count && result == FLOW_CONTINUE; i++) {
            result =
                test_select(problem, &test, i) ? trial->test(problem, trial->claim) : FLOW_FAILED;
        }
    }
    generator_close(&generator);
    return result;
}

// Input that cannot be made, or not in time, shows nothing.
static bool run_trial(const Problem *model, const SolverOptions *options, const Trial *trial,
                      bool *fails) {
    Task *task = model->task;
    SolverOptions certain = *options;
    certain.certain_only = true;
    Problem problem;
    Allowance outer =
        task_begin_attempt(task, fmin(task_seconds_left(task) / 2, trial->seconds), 0);
    *fails = problem_open_game(&problem, model->machine, &certain) &&
             try_cases(&problem, trial) == FLOW_STOP;
    problem_close(&problem);
    if (task_is_invalid(task)) {
        task_clear(task);
    }
    return task_end_attempt(task, outer);
}

static Flow stop_at_repetition(Problem *problem, const Claim *claim) {
    (void)claim;
    Text output = {.task = problem->task};
    bool answered = problem_answer(problem, &output);
    text_free(&output);
    return solver_found_repetition(problem->solver) ? FLOW_STOP : flow_if(answered);
}

bool find_repetition(const Problem *problem, const SolverOptions *options, bool *repeats) {
    return run_trial(problem, options, &(Trial){stop_at_repetition, NULL, FEW_TESTS, 1}, repeats);
}

static Flow stop_at_counterexample(Problem *problem, const Claim *claim) {
    Arena arena = {.task = problem->task};
    AskedList asked = {0};
    Flow flow = flow_if(queries_record(problem, MOST_QUERIES, &arena, &asked));
    for (int64_t i = 0; i < asked.count && flow == FLOW_CONTINUE; i++) {
        Position position = {asked.items[i].arguments, 1, asked.items[i].turn};
        int64_t truth = 0;
        Value claimed;
        if (asked.items[i].query != QUERY_COUNT_LOSING) {
            flow = !solver_measure(problem->solver, claim->measure, &position, &truth) ||
                           !claim_evaluate(problem->machine, claim, position.parts, position.turn,
                                           &claimed)
                       ? FLOW_FAILED
                   : claimed.integer == truth ? FLOW_CONTINUE
                                              : FLOW_STOP;
        }
    }
    arena_free(&arena);
    return flow;
}

bool refute_claim(const Problem *problem, const SolverOptions *options, const Claim *claim,
                  bool *refuted) {
    return run_trial(problem, options, &(Trial){stop_at_counterexample, claim, MANY_TESTS, 4},
                     refuted);
}
