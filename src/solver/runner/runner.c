// While cases remain, it prefers a plan for any input within the limits, which is compiled once.
// Otherwise it plans for the values of the present case, which gives smaller tables and fewer
// checks.
#include "solver/runner/runner.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "plan/forecast.h"
#include "solver/runner/program.h"

// The bound of a table's work is rough, so it starts with this part of those steps.
enum { TABLE_PARTS = 4 };

// The *head start* of a plan whose bound says little: the steps that it gets before any guessing.
// Most that end at all do so within these, which take one or two seconds.
static const int64_t HEAD_STARTS[] = {[HOPE_SLIGHT] = NEAR_END_STEPS / 2,
                                      [HOPE_FAIR] = NEAR_END_STEPS / 2,
                                      [HOPE_GOOD] = 2 * NEAR_END_STEPS};

// It is at most one of so many parts of the time limit.
enum { HEAD_START_PARTS = 4 };

typedef struct {
    bool is_made;     // or that was tried
    Machine *machine; // has the values that the plan takes for granted; NULL without a plan
    Plan plan;
    Module *module; // NULL until it is worth compiling
    PrintEntry enter;
    size_t reserved_bytes;
    bool shuns_tables; // the one for the limits would not pay
    bool remembers_input;
    bool is_prepared;
    int64_t revision; // of the runner's machine, when it was
} Program;

struct Runner {
    Machine *machine;
    const Game *game;
    Task *task;
    PrintHost *host;
    bool compiles_at_once;
    int threads;
    bool has_no_compiler;
    bool shuns_tables;     // one that rested on a weak order has failed
    bool shuns_words;      // a list did not fit its word
    int64_t hopeful_steps; // that plans with a head start have taken
    bool has_lost_start;   // they did not end within it
    bool expects_cycles;   // a search has met one, or a recursion may have
    int mended_plans;      // how often one of those lessons has called for another plan
    int64_t case_number;
    int64_t case_count;
    bool has_given_up;   // on the present case
    bool may_meet_board; // see Offer
    int64_t next_look;   // the exact steps at which questions that are each cheap get a plan
    Program *answering;  // NULL, or the one that finished when it was last run
    Program general;
    Program particular;
};

Runner *runner_create(Machine *machine, PrintHost *host, bool compiles_at_once, int threads) {
    Runner *runner = memory_allocate(machine_task(machine), 1, sizeof *runner);
    if (runner) {
        *runner = (Runner){.machine = machine,
                           .game = machine_game(machine),
                           .task = machine_task(machine),
                           .host = host,
                           .compiles_at_once = compiles_at_once,
                           .threads = threads,
                           .next_look = compiles_at_once ? 0 : GLANCE_STEPS};
    }
    return runner;
}

// Afterwards it counts as a plan that was tried in vain.
static void discard(Runner *runner, Program *program) {
    module_unload(program->module);
    memory_unreserve(runner->task, program->reserved_bytes);
    if (program->machine) {
        plan_free(&program->plan);
        machine_destroy(program == &runner->general ? program->machine : NULL);
    }
    runner->answering = runner->answering == program ? NULL : runner->answering;
    *program = (Program){.is_made = true};
}

void runner_destroy(Runner *runner) {
    if (runner) {
        discard(runner, &runner->general);
        discard(runner, &runner->particular);
        memory_free(runner);
    }
}

void runner_begin_case(Runner *runner, int64_t number, int64_t count) {
    runner->case_number = number;
    runner->case_count = count;
    runner->has_given_up = false;
    // Such a table is filled only as far as one case needs.
    const Plan *general = &runner->general.plan;
    runner->general.is_prepared &=
        general->method != METHOD_BOX || !general->limits.rules_use_input;
    if (runner->particular.is_made) {
        discard(runner, &runner->particular);
        runner->particular.is_made = false;
    }
}

// The solver has better ways with a period. `canon` is tested at one position at a time, and not
// over a range of heaps.
static bool can_be_hosted(const Plan *plan, const Game *game) {
    return !(game->canon && limits_ask(&plan->limits, QUERY_COUNT_LOSING)) &&
           (plan->method == METHOD_RECURSION || plan->method == METHOD_LINE ||
            plan->method == METHOD_BOX || plan->method == METHOD_PACKED ||
            plan->method == METHOD_RETROGRADE);
}

static bool has_parameters(Machine *machine, bool with_input) {
    const Game *game = machine_game(machine);
    bool has = true;
    for (int i = 0; has && i < game->parameter_count; i++) {
        has = (!with_input && game->parameters[i].origin != ORIGIN_PARAM) ||
              machine_has_parameter(machine, i);
    }
    return has;
}

// A mistake that planning finds in the problem is left for the solver to report in its place.
static void make_plan(Runner *runner, Program *program) {
    Task *task = runner->task;
    bool is_general = program == &runner->general;
    Allowance outer = task_begin_attempt(task, PLANNING_STEPS);
    program->is_made = true;
    program->machine = is_general ? machine_copy_settings(runner->machine) : runner->machine;
    if (is_general && program->machine) {
        machine_use_rules(program->machine, machine_rules(runner->machine));
    }
    program->plan = (Plan){.language = LANGUAGE_C,
                           .shuns_tables = runner->shuns_tables || program->shuns_tables,
                           .shuns_words = runner->shuns_words,
                           .expects_cycles = runner->expects_cycles,
                           .is_hosted = true,
                           .threads = (int)larger(runner->threads, 1),
                           .stripes_any_table = runner->compiles_at_once};
    if (!program->machine ||
        (!runner->host->batch && !has_parameters(program->machine, !is_general)) ||
        !plan_problem(&program->plan, program->machine) ||
        !can_be_hosted(&program->plan, runner->game)) {
        discard(runner, program);
    }
    task_forgive_invalid(task);
    if (task_end_attempt(task, outer) && program->machine && !is_general &&
        program->plan.solving_passes > (double)NEAR_END_STEPS * PASSES_PER_STEP) {
        plan_sample_table(&program->plan, program->machine);
    }
}

static bool compile(Runner *runner, Program *program) {
    Task *task = runner->task;
    Allowance outer = task_begin_attempt(task, TRANSLATION_STEPS);
    if (memory_reserve(task, (size_t)program->plan.bytes)) {
        program->reserved_bytes = (size_t)program->plan.bytes;
        program->module = compile_plan(runner->machine, &program->plan, program->machine,
                                       runner->host->batch != NULL, &program->remembers_input);
        runner->has_no_compiler = !program->module;
    }
    task_end_attempt(task, outer);
    if (!program->module) {
        discard(runner, program);
        return false;
    }
    module_report(program->module, "passes of compiled loops");
    program->enter = (PrintEntry)module_function(program->module, "enter_print");
    return true;
}

// Whether the input keeps to the limits that a general plan assumes where the problem states none.
static bool is_as_assumed(Runner *runner, const Program *program) {
    const Game *game = runner->game;
    bool is = runner->case_count <= INT32_MAX;
    for (int i = 0; is && i < game->parameter_count; i++) {
        const Declaration *parameter = &game->parameters[i];
        Value value;
        is = !is_unlimited_input(parameter) ||
             (machine_has_parameter(runner->machine, i) &&
              machine_parameter(runner->machine, i, &value) &&
              interval_covers(program->plan.limits.analyser.known.items[i].range,
                              interval_of_value(WIDTH_64, parameter->variable.type, value)));
    }
    return is;
}

static bool run_statements(Runner *runner, Program *program) {
    Module *module = program->module;
    // Helpers keep what they know from one batch to the next.
    bool goes_on = runner->host->batch && runner->answering == program;
    if (!goes_on && !module_lend_parameters(module, program->remembers_input)) {
        return false;
    }
    if (!runner->host->batch) {
        runner->host->forget_lines(runner->host);
    }
    module_prepare_call(module);
    int64_t revision = machine_revision(runner->machine);
    if (!program->is_prepared || program->revision != revision) {
        program->revision = revision;
        program->is_prepared = program->enter(runner->host, PREPARING_STATEMENT);
    }
    bool done = program->is_prepared;
    for (int i = 0; done && i < machine_rules(runner->machine)->print_count; i++) {
        done = program->enter(runner->host, i);
    }
    return done;
}

// What is left of the head start, which grows with each case that is done. One position of long
// lists gets none, since a person is waiting, and a pattern is likelier to answer.
static int64_t head_start(const Runner *runner, const Program *program) {
    Hope hope = forecast_hope(&program->plan, runner->game);
    if (runner->has_lost_start || hope <= (runner->host->batch ? HOPE_SLIGHT : HOPE_NONE)) {
        return 0;
    }
    int64_t earned = FITTING_STEPS / larger(runner->case_count, 1) * (runner->case_number - 1);
    int64_t first = smaller(HEAD_STARTS[hope], task_part_of_time(runner->task, HEAD_START_PARTS));
    return larger(first + earned - runner->hopeful_steps, 1);
}

// Notes what the failure of a plan teaches. Without a lesson, no other plan is tried for the case.
static void learn_from(Runner *runner, Program *program, Failure failure) {
    const Plan *plan = &program->plan;
    bool was_weak = plan->order.staying && plan_has_table(plan);
    bool had_words = plan->packing.kind != PACKING_NONE && failure != FAILURE_MEMORY;
    bool may_have_cycled = plan->method == METHOD_RECURSION && plan->measure == MEASURE_OUTCOME &&
                           !plan->order.ends && !runner->expects_cycles;
    runner->expects_cycles |= may_have_cycled;
    runner->shuns_words |= had_words;
    runner->shuns_tables |= was_weak;
    discard(runner, program);
    program->is_made = runner->has_given_up = !was_weak && !had_words && !may_have_cycled;
    runner->mended_plans += !runner->has_given_up;
}

// With 0 steps there is no limit.
static OfferResult run(Runner *runner, Program *program, int64_t steps, bool is_optional) {
    Task *task = runner->task;
    if (program == &runner->general && !is_as_assumed(runner, program)) {
        return OFFER_DECLINED;
    }
    ArenaMark mark = arena_mark(machine_scratch(runner->machine));
    Allowance outer = (is_optional ? task_begin_optional_attempt : task_begin_attempt)(task, steps);
    int64_t first_step = task_steps(task);
    bool done = run_statements(runner, program);
    Failure failure = task->error.failure;
    arena_release(machine_scratch(runner->machine), mark);
    runner->answering = done || (runner->host->batch && failure == FAILURE_ALLOWANCE &&
                                 runner->answering == program)
                            ? program
                            : NULL;
    int64_t left = head_start(runner, program);
    int64_t taken = left > 0 ? task_steps(task) - first_step : 0;
    runner->hopeful_steps += taken;
    runner->has_lost_start |= failure == FAILURE_ALLOWANCE && left > 0 && taken >= left;
    if (!task_end_attempt(task, outer) || failure == FAILURE_ALLOWANCE) {
        return OFFER_UNFINISHED;
    }
    if (!done) {
        learn_from(runner, program, failure);
    }
    return done ? OFFER_FINISHED : OFFER_DECLINED;
}

// The schedule does not see the work of cases that compiled code finishes. So where those are too
// slow, it searches by itself until its guessers have had their turn.
static bool gives_way(const Runner *runner, const Program *program, Offer offer) {
    return program->plan.method == METHOD_PACKED && runner->has_lost_start &&
           runner->case_number < runner->case_count && offer.steps_so_far < MIDDLE_DUE_STEPS &&
           offer.steps <= FITTING_STEPS;
}

static double solving_steps(const Program *program) {
    return program->plan.solving_passes / PASSES_PER_STEP;
}

// Whether its bound shows that it ends soon. Retrograde analysis loses its work where it is cut
// short, so it may take longer.
static bool fits(const Program *program) {
    return solving_steps(program) <=
           (program->plan.method == METHOD_RETROGRADE ? FITTING_STEPS : NEAR_END_STEPS);
}

// Compiled code answers the rest of the case too. It must soon stop where that may hold a board,
// which search by parts would solve much sooner.
static int64_t steps_beside_boards(const Runner *runner, int64_t steps, int64_t steps_so_far) {
    return runner->may_meet_board ? smaller(steps, DOUBTFUL_PACING_STEPS + steps_so_far) : steps;
}

OfferResult runner_repeat(Runner *runner) {
    Program *program = &runner->general;
    if (runner->answering != program) {
        return OFFER_DECLINED;
    }
    // The schedule does not see these steps, so it must soon get a case that is hard.
    int64_t least = program->plan.method == METHOD_PACKED                       ? 0
                    : fits(program) || program->plan.method != METHOD_RECURSION ? NEAR_END_STEPS
                                                                                : PACING_STEPS;
    int64_t steps = larger(head_start(runner, program), least);
    return steps > 0 ? run(runner, program, steps_beside_boards(runner, steps, 0), false)
                     : OFFER_DECLINED;
}

OfferResult runner_continue(Runner *runner) {
    return runner->answering ? run(runner, runner->answering, 0, false) : OFFER_DECLINED;
}

const Plan *runner_answering_plan(const Runner *runner) {
    return runner->answering ? &runner->answering->plan : NULL;
}

// The steps that a plan gets, which may be far more than were offered. The bound for lists leaves
// out some of their cost, so it is not followed to any length.
static int64_t steps_for(const Runner *runner, const Program *program, Offer offer) {
    int64_t own = !fits(program)                          ? head_start(runner, program)
                  : program->plan.method == METHOD_PACKED ? FITTING_STEPS
                                                          : ENDLESS_STEPS;
    if (offer.is_brief && !fits(program)) {
        own = smaller(own, HEAD_STARTS[HOPE_SLIGHT]);
    }
    if (offer.steps <= GLANCE_STEPS) {
        own = steps_beside_boards(runner, own, offer.steps_so_far);
    }
    return larger(larger(offer.steps, own), DOUBTFUL_PACING_STEPS);
}

// Whether a table for the limits is likely to take less time than search would.
static bool table_pays(const Runner *runner, const Program *program, double steps_to_come) {
    const Plan *plan = &program->plan;
    bool is_refilled = plan->limits.rules_use_input;
    double steps = solving_steps(program) * (is_refilled ? (double)runner->case_count : 1);
    return (is_refilled && plan->size.follows_input) ||
           steps <= fmin(fmax(steps_to_come, (double)NEAR_END_STEPS / TABLE_PARTS), NEAR_END_STEPS);
}

// Where a table does not pay, it plans a recursion, whose work follows the input.
static bool general_plan_pays(Runner *runner, double steps_to_come) {
    Program *program = &runner->general;
    if (!program->is_made) {
        make_plan(runner, program);
    }
    if (program->machine && program->plan.method == METHOD_BOX &&
        !table_pays(runner, program, steps_to_come)) {
        discard(runner, program);
        program->shuns_tables = true;
        make_plan(runner, program);
    }
    return program->machine != NULL;
}

// Whether a plan for the present case is. With more cases to come, each would be compiled anew, and
// would lose what the others have solved.
static bool particular_plan_pays(Runner *runner, Offer offer) {
    Program *program = &runner->particular;
    bool is_last = runner->case_number == runner->case_count;
    if (!is_last && offer.steps <= GLANCE_STEPS && !runner->compiles_at_once) {
        return false;
    }
    if (!program->is_made) {
        make_plan(runner, program);
    }
    if (!program->machine || program->module || runner->compiles_at_once) {
        return program->machine != NULL;
    }
    if (!is_last) {
        return offer.steps > PACING_STEPS;
    }
    if (fits(program) && program->plan.method != METHOD_PACKED) {
        return program->plan.solving_passes + program->plan.limits.print_steps >=
               STEPS_BEFORE_COMPILING;
    }
    return offer.steps <= GLANCE_STEPS ? offer.steps_so_far >= STEPS_BEFORE_COMPILING / 2
                                       : steps_for(runner, program, offer) >= STEPS_WORTH_COMPILING;
}

// The program that is to take the steps, or NULL.
static Program *choose(Runner *runner, Offer offer) {
    double steps_to_come = (double)larger(offer.steps_so_far, GLANCE_STEPS) *
                           (double)(runner->case_count - runner->case_number + 1) /
                           (double)runner->case_number;
    bool is_long = steps_to_come >= STEPS_BEFORE_COMPILING || offer.steps > GLANCE_STEPS ||
                   runner->compiles_at_once;
    if (runner->general.module || (runner->case_number < runner->case_count && is_long &&
                                   general_plan_pays(runner, steps_to_come))) {
        return &runner->general;
    }
    return particular_plan_pays(runner, offer) ? &runner->particular : NULL;
}

// Whether a table's bound is too high for the steps. Such a bound is often loose, so the table
// still gets a turn if it could at least visit its cells, but search then has its own.
static bool is_doubtful_table(const Runner *runner, const Program *program, Offer offer) {
    double steps = solving_steps(program);
    return program == &runner->particular && plan_has_table(&program->plan) &&
           !runner->compiles_at_once && steps > NEAR_END_STEPS &&
           steps / TABLE_PARTS >
               (double)smaller(offer.steps, task_steps_in_time_limit(runner->task));
}

static OfferResult try_doubtful_table(Runner *runner, Program *program, Offer offer) {
    int64_t steps = smaller(offer.steps, task_part_of_time(runner->task, LIKELY_PARTS));
    bool may_end = steps > GLANCE_STEPS &&
                   program->plan.size.cells * TABLE_PARTS <= (double)steps * PASSES_PER_STEP;
    if (may_end && (program->module || compile(runner, program)) &&
        run(runner, program, steps, offer.is_optional) == OFFER_FINISHED) {
        return OFFER_FINISHED;
    }
    return task_failed(runner->task) ? OFFER_UNFINISHED : OFFER_DECLINED;
}

static void plan_again(Runner *runner, Program *program) {
    if (program->machine && !program->module) {
        discard(runner, program);
        program->is_made = false;
    }
}

// Search by parts goes much further than a plan, but it gives no lengths. Without parts, it beats
// only a plan for long lists. And a board whose positions fit an array has had its chance once it
// has shown its pace.
static bool beats_board(const Runner *runner, const Program *program, Offer offer) {
    const Plan *plan = &program->plan;
    return offer.board == NO_BOARD ||
           (forecast_hope(plan, runner->game) == HOPE_GOOD &&
            (offer.board == WHOLE_BOARD || (plan->store.is_dense && offer.steps > PACING_STEPS) ||
             (limits_ask(&plan->limits, QUERY_LENGTH) && !runner->has_lost_start)));
}

// Plans, compiles and runs, as far as each is worth the work.
static OfferResult try_plan(Runner *runner, Offer offer) {
    Program *program = choose(runner, offer);
    if (program && !beats_board(runner, program, offer)) {
        return OFFER_DECLINED;
    }
    if (program && is_doubtful_table(runner, program, offer)) {
        return try_doubtful_table(runner, program, offer);
    }
    if (!program || gives_way(runner, program, offer) ||
        (!program->module && !compile(runner, program))) {
        return task_failed(runner->task) ? OFFER_UNFINISHED : OFFER_DECLINED;
    }
    OfferResult result = run(runner, program, steps_for(runner, program, offer), offer.is_optional);
    return result == OFFER_UNFINISHED && offer.steps <= GLANCE_STEPS && !task_failed(runner->task)
               ? OFFER_DECLINED
               : result;
}

OfferResult runner_take_offer(Runner *runner, Offer offer) {
    Task *task = runner->task;
    if (runner->has_given_up || runner->has_no_compiler ||
        (offer.steps <= GLANCE_STEPS && offer.steps_so_far < runner->next_look) ||
        task->allowance.last_step - task_steps(task) < STEPS_WORTH_COMPILING) {
        return OFFER_DECLINED;
    }
    runner->may_meet_board = offer.may_meet_board;
    runner->next_look = 2 * offer.steps_so_far;
    if (offer.has_met_cycle && !runner->expects_cycles) {
        runner->expects_cycles = true;
        plan_again(runner, &runner->general);
        plan_again(runner, &runner->particular);
    }
    // A plan that fails in a way that another can mend hands over at once.
    OfferResult result = OFFER_DECLINED;
    for (int tried = -1; result == OFFER_DECLINED && tried < runner->mended_plans;) {
        tried = runner->mended_plans;
        result = try_plan(runner, offer);
    }
    return result;
}
