#include "contest/judge.h"

#include "base/numbers.h"
#include "contest/input.h"

// How much work goes into checking an answer file, which may be beyond us altogether.
enum { STEPS_OF_DOUBT = 20000000 };

typedef struct {
    Problem *problem;
    Tokens input;
    Tokens output;
    Tokens answer;
    bool has_answer;
    int64_t last_step;
    Text right;
    Judgement *judgement;
} Hearing;

static bool solve_case(Hearing *hearing, int64_t number) {
    Problem *problem = hearing->problem;
    text_truncate(&hearing->right, 0);
    if (!input_read_case(problem, &hearing->input, number)) {
        return false;
    }
    if (!problem_answer(problem, &hearing->right)) {
        input_name_case(problem);
        return false;
    }
    return true;
}

// It gives FLOW_STOP where the answer file has to be trusted instead.
static Flow solve_case_if_needed(Hearing *hearing, int64_t number) {
    Task *task = hearing->problem->task;
    if (!hearing->has_answer || hearing->problem->kind->check) {
        return flow_if(solve_case(hearing, number));
    }
    Allowance outer = task_begin_attempt(task, 0, larger(1, hearing->last_step - task_steps(task)));
    bool solved = solve_case(hearing, number);
    if (task->error.failure == FAILURE_OVERFLOW) {
        task_clear(task);
    }
    return !task_end_attempt(task, outer) ? FLOW_FAILED : solved ? FLOW_CONTINUE : FLOW_STOP;
}

static bool answer_stands(Hearing *hearing, const Judgement *of_answer) {
    return judgement_accepts(of_answer) ||
           task_invalid(hearing->problem->task, NOWHERE, "the answer file is wrong: %s",
                        of_answer->reason);
}

static bool check_case(Hearing *hearing) {
    const char *right = text_string(&hearing->right);
    Judgement of_answer = {0};
    return (!hearing->has_answer ||
            problem_check(hearing->problem, right, &hearing->answer, &of_answer)) &&
           answer_stands(hearing, &of_answer) &&
           problem_check(hearing->problem, right, &hearing->output, hearing->judgement);
}

static bool hear(Hearing *hearing) {
    Judgement *judgement = hearing->judgement;
    int64_t count = 0;
    if (!input_read_count(hearing->problem, &hearing->input, &count)) {
        return false;
    }
    for (int64_t number = 1; number <= count && judgement_accepts(judgement); number++) {
        Flow flow = solve_case_if_needed(hearing, number);
        if (flow == FLOW_STOP) {
            return problem_compare(&hearing->answer, &hearing->output, judgement) &&
                   problem_check_end(&hearing->output, judgement);
        }
        if (flow == FLOW_FAILED || !check_case(hearing)) {
            return false;
        }
        if (number == count && !input_read_end(hearing->problem, &hearing->input)) {
            return false;
        }
    }
    Judgement of_answer = {0};
    return !judgement_accepts(judgement) ||
           (input_read_end(hearing->problem, &hearing->input) &&
            (!hearing->has_answer || problem_check_end(&hearing->answer, &of_answer)) &&
            answer_stands(hearing, &of_answer) && problem_check_end(&hearing->output, judgement));
}

bool judge_output(Problem *problem, Source input, Source output, Source answer,
                  Judgement *judgement) {
    Task *task = problem->task;
    Hearing hearing = {.problem = problem,
                       .input = tokens_from_source(task, "the input", input),
                       .output = tokens_from_source(task, "the output", output),
                       .answer = tokens_from_source(task, "the answer", answer),
                       .has_answer = answer.read != NULL,
                       .last_step = task_steps(task) + STEPS_OF_DOUBT,
                       .right = {.task = task},
                       .judgement = judgement};
    bool heard = hear(&hearing);
    tokens_free(&hearing.input);
    tokens_free(&hearing.output);
    tokens_free(&hearing.answer);
    text_free(&hearing.right);
    return heard;
}
