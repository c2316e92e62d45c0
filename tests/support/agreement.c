#include "support/agreement.h"

#include <string.h>
#include <sys/resource.h>

#include "contest/sliced.h"
#include "emit/method.h"
#include "emit/write/program.h"
#include "support/emitted.h"
#include "support/testing.h"

enum { CASES = 5 };

// As `emit` writes it where it knows no pattern, and over the ends of slices where it can.
static const char *exact_solution(Arena *arena, const char *rules, Language language) {
    Fixture *fixture = fixture_open(rules, NULL);
    Problem whole;
    SUCCEEDS(&fixture->task, problem_open_game(&whole, fixture->machine, &(SolverOptions){0}));
    Problem *sliced = sliced_problem(&whole);
    Problem *problem = sliced ? sliced : &whole;
    Plan plan = {language, .plain = true};
    Text text = {.task = &fixture->task};
    if (!plan_exact_method(&plan, problem, &(SolverOptions){.plain = true}) ||
        !write_program(&plan, problem->machine, &text)) {
        FAIL("%s, in:\n%s", fixture->task.error.message, rules);
    }
    const char *source = arena_format(arena, "%s", text.bytes);
    text_free(&text);
    plan_free(&plan);
    problem_close(&whole);
    fixture_close(fixture);
    return source;
}

// AddressSanitizer reserves terabytes of addresses, so it cannot start under a limit on those.
static void check_solution(Scratch *scratch, const char *source, const char *output) {
    struct rlimit addresses;
    bool is_limited = getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY;
    scratch_write(scratch, "main.c", source);
    scratch_write(scratch, "output", output);
    Run *run = run_script(
        scratch,
        arena_format(&scratch->arena,
                     "cc -std=c11 -Wall -Werror -fsanitize=%sundefined -fno-sanitize-recover=all "
                     "main.c -o main && ulimit -t 5 && ASAN_OPTIONS=detect_leaks=0 ./main < input",
                     is_limited ? "" : "address,"));
    if (run->status != 0 || strcmp(run->output, output) != 0) {
        FAIL("main.c in %s ended with status %d, and did not print the file `output`: %s",
             scratch->folder, run->status, run->errors);
    }
    run_free(run);
}

static Contest *open_with_engine(const char *rules, const char *engine) {
    Contest *contest = contest_open(rules);
    set_option(contest->handle, "engine", engine);
    return contest;
}

// Returns the output of plain search; or NULL where that has an error, as the engine must then.
static const char *check_engine(Scratch *scratch, const char *rules, const char *input,
                                const char *engine) {
    scratch_write(scratch, "rules.game", rules);
    scratch_write(scratch, "input", input);
    Contest *plain = open_with_engine(rules, "plain");
    Contest *other = open_with_engine(rules, engine);
    grundy_status status = contest_run(plain, input);
    const char *output = arena_format(&scratch->arena, "%s", text_string(&plain->output));
    if (contest_run(other, input) != status || strcmp(text_string(&other->output), output) != 0) {
        FAIL("the engines plain and %s differ in %s", engine, scratch->folder);
    }
    contest_close(plain);
    contest_close(other);
    return status == GRUNDY_DONE ? output : NULL;
}

bool check_generated_code(Scratch *scratch, const char *rules, const char *input,
                          const char *word) {
    const char *source = exact_solution(&scratch->arena, rules, LANGUAGE_C);
    const char *output =
        strstr(source, word) ? check_engine(scratch, rules, input, "compiled") : NULL;
    if (output) {
        check_solution(scratch, source, output);
    }
    return output != NULL;
}

// Gives an input whose cases plain search answers quickly, and one on which the rules fail. Each is
// NULL where none turns up.
static void draw_inputs(Scratch *scratch, Random *random, const RandomProblem *problem,
                        const char **valid, const char **failing) {
    Arena *arena = &scratch->arena;
    const char *cases = "";
    int count = 0;
    grundy_status status = GRUNDY_DONE;
    for (int i = 0; i < CASES && status != GRUNDY_UNCERTAIN && (problem->has_cases || !count);
         i++) {
        Text text = {.task = &scratch->task};
        random_case(random, problem, &text);
        const char *alone =
            arena_format(arena, "%s%s", problem->has_cases ? "1\n" : "", text.bytes);
        Contest *plain = open_with_engine(problem->thorough_rules, "plain");
        set_option(plain->handle, "time-limit", "0.5");
        status = contest_run(plain, alone);
        // A guess may get past an overflow, and then the engines differ.
        status = strstr(grundy_report(plain->handle), "overflow") ? GRUNDY_UNCERTAIN : status;
        contest_close(plain);
        const char *more = arena_format(arena, "%s%s", cases, text.bytes);
        const char *input =
            problem->has_cases ? arena_format(arena, "%d\n%s", count + 1, more) : alone;
        if (status == GRUNDY_DONE) {
            *valid = input;
            cases = more;
            count++;
        } else if (status == GRUNDY_INVALID) {
            *failing = input;
        }
        text_free(&text);
    }
}

static bool check_on_random_inputs(Random *random, const RandomProblem *problem, const char *word) {
    Scratch *scratch = scratch_open();
    const char *rules = problem->rules;
    const char *valid = NULL;
    const char *failing = NULL;
    scratch_write(scratch, "rules.game", rules);
    draw_inputs(scratch, random, problem, &valid, &failing);
    // Alpha-beta, or another order of the moves, may cut off the position that fails.
    const char *source = failing ? exact_solution(&scratch->arena, rules, LANGUAGE_C) : "";
    if (failing && !strstr(source, "cuts_off(") && !strstr(source, "best_of_deferred(")) {
        check_engine(scratch, rules, failing, word ? "compiled" : "auto");
    }
    if (valid && word) {
        assert_true(check_generated_code(scratch, rules, valid, word));
    } else if (valid) {
        const char *output = check_engine(scratch, rules, valid, "auto");
        REQUIRE(output);
        assert_source_prints(LANGUAGE_PYTHON,
                             exact_solution(&scratch->arena, rules, LANGUAGE_PYTHON), valid,
                             output);
    }
    scratch_close(scratch);
    return valid != NULL;
}

bool check_random_problem(uint64_t seed, ProblemStyle style, const char *word) {
    Task task;
    task_init(&task);
    Arena arena = {.task = &task};
    Random random = {seed};
    RandomProblem problem = random_problem(&random, &arena, style);
    bool is_wanted =
        !word || !*word || strstr(exact_solution(&arena, problem.rules, LANGUAGE_C), word);
    bool was_run = is_wanted && check_on_random_inputs(&random, &problem, word);
    arena_free(&arena);
    return was_run;
}

const char *random_solution(Arena *arena, uint64_t seed, ProblemStyle style) {
    return exact_solution(arena, random_problem(&(Random){seed}, arena, style).rules, LANGUAGE_C);
}
