#include "emit/benchmark.h"

#include <signal.h>
#include <string.h>

#include "base/effort.h"
#include "base/folder.h"
#include "contest/input.h"
#include "contest/solution.h"
#include "emit/write/program.h"

enum {
    // A solution gets more inputs where no estimate speaks for it, since its time may depend on
    // luck.
    CONFIRMING_INPUTS = 3,
    LEAST_INPUTS = 6, // fewer do not overrule an estimate
    MOST_INPUTS = 24,
    ALL_RUNS_SECONDS = 3, // no further input is tried after this much processor time
    // On a busy machine a run gets this long to use its processor time, or there is no verdict.
    WAITING_SECONDS = 4 * JUDGE_SECONDS,
    BUILDING_SECONDS = 10,
    TIME_PARTS = 3,     // runs that choose a method get this part of the time limit, in all
    CANNOT_START = 126, // the shell's statuses from here on
};

// In each script $1 is the folder. The compiler's own temporary files go there too.
static const char BUILD_C[] = "TMPDIR=$1 exec ${CC:-cc} -O2 -w -pipe -x c - -o \"$1/main\"";
static const char BUILD_PYTHON[] =
    "cat > \"$1/main\" && exec python3 -c 'import sys; sys.exit(sys.version_info < (3, 8))'";

// The system enforces the limits too, so a run ends even if we are killed, and leaves no core file.
// The address space is 4 times the memory, since Python reserves a large stack.
static const char RUN[] = "{ ulimit -c 0; ulimit -t $(($2 + 1)); ulimit -S -t $2;"
                          "  ulimit -v $(($3 * 4096)); } 2> /dev/null; exec $4 \"$1/main\"";

// The program that one benchmark is about.
typedef struct {
    Benchmark *benchmark;
    const Plan *plan;
    Arena arena;
    const char *folder;
    double deadline;
} Program;

// Runs a process for as long as its request and the deadline allow.
static bool run_in_time(const Program *program, ProcessRequest *request, ProcessResult *result) {
    *result = (ProcessResult){0};
    request->seconds = fmin(request->seconds, program->deadline - clock_seconds());
    return request->seconds > 0 && process_run(program->benchmark->task, request, result);
}

static bool build(const Program *program, const Text *source) {
    bool python = program->plan->language == LANGUAGE_PYTHON;
    const char *command[] = {"/bin/sh",       "-c", python ? BUILD_PYTHON : BUILD_C, "sh",
                             program->folder, NULL};
    ProcessRequest request = {.arguments = command,
                              .input = text_string(source),
                              .input_length = source->length,
                              .seconds = BUILDING_SECONDS};
    ProcessResult result;
    bool is_built =
        run_in_time(program, &request, &result) && result.end == PROCESS_EXITED && result.code == 0;
    process_result_free(&result);
    return is_built;
}

static Measurement judge_run(const Solution *solution, const ProcessResult *result) {
    if (result->end == PROCESS_SIGNALLED && result->code == SIGXCPU) {
        return (Measurement){true, VERDICT_OUT_OF_TIME,
                             .seconds = fmax(result->seconds, JUDGE_SECONDS)};
    }
    if (result->seconds > JUDGE_SECONDS) {
        return (Measurement){true, VERDICT_OUT_OF_TIME, .seconds = result->seconds};
    }
    Judgement judgement = {0};
    solution_judge_end(solution, result, &judgement);
    bool has_run = result->end != PROCESS_OUT_OF_TIME &&
                   (result->end != PROCESS_EXITED || result->code < CANNOT_START);
    return (Measurement){has_run, judgement.verdict, .seconds = result->seconds};
}

static Measurement run_once(Program *program, const FullInput *input) {
    const char *command[] = {"/bin/sh",
                             "-c",
                             RUN,
                             "sh",
                             program->folder,
                             arena_format(&program->arena, "%d", JUDGE_SECONDS),
                             arena_format(&program->arena, "%d", JUDGE_MEBIBYTES),
                             program->plan->language == LANGUAGE_PYTHON ? "python3" : "",
                             NULL};
    Solution solution = {command, WAITING_SECONDS, (size_t)JUDGE_MEBIBYTES << 20};
    ProcessRequest request = solution_request(&solution);
    request.input = input->text;
    request.input_length = strlen(input->text);
    ProcessResult result;
    Measurement measurement = {0};
    if (run_in_time(program, &request, &result)) {
        measurement = judge_run(&solution, &result);
        measurement.cases = input->cases;
    }
    process_result_free(&result);
    return measurement;
}

// The error that `run` gives on an input, or NULL. `*is_valid` tells whether it gave an answer. The
// limits often admit input that the statement rules out, such as a graph with a cycle, and a
// solution owes nothing there.
static const char *find_fault(FullSize *inputs, const FullInput *input, bool *is_valid) {
    Task *task = inputs->problem.task;
    Allowance outer = task_begin_attempt(task, FULL_SIZE_STEPS);
    Tokens tokens = tokens_from_text(task, "the input", input->text, strlen(input->text));
    Text output = {.task = task};
    Problem problem;
    int64_t count = 0;
    bool going = problem_open_game(&problem, inputs->problem.narrow,
                                   &(SolverOptions){.certain_only = true, .threads = 1}) &&
                 input_read_count(&problem, &tokens, &count);
    for (int64_t number = 1; going && number <= count; number++) {
        going = input_read_case(&problem, &tokens, number) && problem_answer(&problem, &output);
    }
    Error error = task->error;
    *is_valid = going;
    problem_close(&problem);
    text_free(&output);
    tokens_free(&tokens);
    return end_made_up_attempt(task, outer) && error.failure == FAILURE_INVALID
               ? arena_format(&inputs->arena, "%s", error.message)
               : NULL;
}

static bool wants_more(int count, double seconds, bool is_expected) {
    return is_expected
               ? count < CONFIRMING_INPUTS
               : count < LEAST_INPUTS || (count < MOST_INPUTS && seconds < ALL_RUNS_SECONDS);
}

// Gives the first run that fails, or else the slowest. An input on which the rules fail too is
// replaced by one with more structure.
static Measurement run_all(Program *program) {
    FullSize *inputs = &program->benchmark->inputs;
    Measurement worst = {0};
    Measurement undecided = {0};
    double seconds = 0;
    bool is_expected = plan_fits(program->plan);
    int count = 0;
    while (wants_more(count, seconds, is_expected)) {
        FullInput input;
        if (!full_size_input(inputs, count, &input)) {
            return undecided;
        }
        if (!input.text) {
            break;
        }
        Measurement latest = run_once(program, &input);
        if (measurement_fits(&latest)) {
            worst = latest.seconds >= worst.seconds ? latest : worst;
            seconds += latest.seconds;
            count++;
            continue;
        }
        bool is_valid = true;
        bool has_crashed = latest.is_measured && latest.verdict == VERDICT_CRASHED;
        const char *fault = has_crashed ? find_fault(inputs, &input, &is_valid) : NULL;
        if (!fault) {
            latest.may_be_excused = !is_valid;
            return latest.is_measured ? latest : undecided;
        }
        undecided.fault = undecided.fault ? undecided.fault : fault;
        if (!full_size_reject(inputs, count)) {
            return undecided;
        }
    }
    bool has_enough = count >= (!is_expected      ? LEAST_INPUTS
                                : undecided.fault ? CONFIRMING_INPUTS
                                                  : 0);
    return inputs->falls_short || !has_enough ? undecided : worst;
}

static bool open_inputs(Benchmark *benchmark) {
    if (!benchmark->has_inputs) {
        benchmark->has_inputs = true;
        benchmark->is_skipped = !full_size_open(&benchmark->inputs, benchmark->model);
    }
    return !benchmark->is_skipped;
}

static Measurement build_and_run(Benchmark *benchmark, const Plan *plan, const Text *source,
                                 double deadline) {
    Program program = {benchmark, plan, {.task = benchmark->task}, .deadline = deadline};
    Measurement measurement = {0};
    program.folder = folder_create(&program.arena);
    if (program.folder) {
        if (build(&program, source) && open_inputs(benchmark)) {
            measurement = run_all(&program);
        }
        folder_remove(program.folder);
    }
    arena_free(&program.arena);
    return measurement;
}

// C++ differs from C only in its headers, so the C compiler serves for both.
static bool write_source(const Plan *plan, Machine *machine, Text *source) {
    Plan twin = *plan;
    twin.language = plan->language == LANGUAGE_CPP ? LANGUAGE_C : plan->language;
    return write_program(&twin, machine, source);
}

// A solution is written without its measurement, so nothing that goes wrong here is an error.
static bool forgive(Task *task) {
    if (task->error.failure != FAILURE_CANCELLED) {
        task_clear(task);
    }
    return !task_failed(task);
}

static void remember(Benchmark *benchmark, const Text *source, const Measurement *measurement) {
    if (VECTOR_PUSH(benchmark->task, &benchmark->measurements, *measurement)) {
        benchmark->is_skipped |=
            key_set_add(&benchmark->sources, source->bytes, source->length, NULL) < 0;
    }
}

static bool measure(Benchmark *benchmark, const Plan *plan, Machine *machine, double seconds,
                    Measurement *measurement) {
    Task *task = benchmark->task;
    *measurement = (Measurement){0};
    if (benchmark->is_skipped || task_failed(task)) {
        return !task_failed(task);
    }
    double started = clock_seconds();
    Text source = {.task = task};
    benchmark->sources.task = task;
    if (write_source(plan, machine, &source)) {
        int64_t number = key_set_find(&benchmark->sources, source.bytes, source.length);
        if (number >= 0) {
            *measurement = benchmark->measurements.items[number];
        } else if (seconds > 0) {
            *measurement = build_and_run(benchmark, plan, &source, started + seconds);
            // What only lacked time may be tried again.
            if (measurement->is_measured || clock_seconds() < started + seconds) {
                remember(benchmark, &source, measurement);
            }
        }
    }
    text_free(&source);
    benchmark->seconds_spent += clock_seconds() - started;
    return forgive(task);
}

// It leaves the last tenth of the time limit, like any optional attempt, to write the solution.
bool benchmark_measure(Benchmark *benchmark, const Plan *plan, Machine *machine,
                       Measurement *measurement) {
    Task *task = benchmark->task;
    Allowance outer = task_begin_optional_attempt(task, 0);
    double part = task->time_limit > 0 ? task->time_limit / TIME_PARTS : INFINITY;
    (void)measure(benchmark, plan, machine,
                  fmin(part - benchmark->seconds_spent, task_seconds_left(task)), measurement);
    return task_end_attempt(task, outer);
}

bool benchmark_measure_last(Benchmark *benchmark, const Plan *plan, Machine *machine,
                            Measurement *measurement) {
    return measure(benchmark, plan, machine, task_seconds_left(benchmark->task), measurement);
}

bool benchmark_fits(Benchmark *benchmark, const Plan *plan, Machine *machine) {
    Measurement measurement;
    return benchmark_measure(benchmark, plan, machine, &measurement) && measurement.is_measured
               ? measurement_fits(&measurement)
               : plan_fits(plan);
}

void benchmark_close(Benchmark *benchmark) {
    if (benchmark->has_inputs) {
        full_size_close(&benchmark->inputs);
    }
    key_set_free(&benchmark->sources);
    VECTOR_FREE(&benchmark->measurements);
}

void describe_misfit(const Plan *plan, const Measurement *measurement, Text *text) {
    if (measurement->fault) {
        text_format(
            text,
            "this solution was not timed, since the rules fail on some input that the `read` "
            "limits allow (%s); a `require` can rule that out",
            measurement->fault);
        return;
    }
    if (!measurement->is_measured) {
        plan_warn_of_size(plan, text);
        return;
    }
    if (measurement->verdict == VERDICT_ACCEPTED) {
        return;
    }
    text_append(text, "this solution does not fit a judge's limits: it ");
    if (measurement->verdict == VERDICT_OUT_OF_TIME) {
        text_format(text, "is too slow, and took more than %d s", JUDGE_SECONDS);
    } else if (measurement->verdict == VERDICT_OUT_OF_MEMORY) {
        text_format(text, "is too large, and took more than %d MiB", JUDGE_MEBIBYTES);
    } else {
        text_append(text, "ended abnormally");
    }
    text_append(text, " on generated input");
    if (measurement->cases > 1) {
        text_append(text, " with ");
        text_append_count(text, measurement->cases);
        text_append(text, " cases");
    }
    text_append(text, " at the `read` limits");
    if (measurement->may_be_excused) {
        text_append(text, ", which may be input that the rules themselves fail on");
    }
}
