// The interpreter gets a budget of steps for all statements of all cases, not counting the work of
// answering queries. The statement that uses it up starts again as compiled code.
#include "contest/print/print.h"

#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "contest/print/seeker.h"
#include "solver/runner/program.h"
#include "solver/runner/runner.h"

enum {
    STEPS_PER_QUERY = 4,
    QUERIES_BEFORE_PERIOD = 1 << 12,
    QUERIES_BEFORE_RECOMPILING = 1 << 20, // they take about as long as compiling does
    MOVE_SCAN_GROWTH = 16,
    LONGEST_SHORTCUT = 1 << 22,
};

// The last query about a state of one integer, since a `print` may repeat one millions of times.
typedef struct {
    bool valid;
    Query query;
    int64_t heap;
    int turn;
    Value result;
} LastQuery;

typedef struct {
    Shortcut shortcut;
    Integers values;
    int64_t revision;
} WrittenPeriod;

struct Printer {
    PrintHost host; // first, so that its functions can find the rest
    Solver *solver;
    Machine *machine;
    Machine *exact; // NULL unless the input needs it
    Task *task;
    Text *output; // NULL between calls of printer_print
    LastQuery last_query;

    Runner *runner;     // NULL until the input is known to be valid
    Text run_output;    // what the runner prints
    bool is_run;        // it has answered the present case
    int64_t last_audit; // the step at which it ended
    bool is_plain;
    bool compiles_at_once;
    int threads;

    int64_t budget;
    bool is_budgeting;       // the innermost attempt is the budget's
    Allowance outer;         // the one around it
    int64_t answering_steps; // spent on queries since it began

    Seeker seeker;
    int64_t longest_try;

    Module *module;
    int64_t unaided_queries;
    WrittenPeriod periods[MEASURE_KINDS];
    Claim claims[MEASURE_KINDS]; // only their formulas, which the module has or is about to have
    int64_t queries_missed;      // that a formula which the module lacks could have answered
    int64_t queries_to_recompile;
    bool is_outdated;
    bool stays_interpreted;
};

static bool ask_solver(Printer *printer, Query query, const Value *arguments, int turn,
                       Value *result) {
    const Game *game = machine_game(printer->machine);
    if (!printer->output || query == QUERY_COUNT_LOSING || game->state_count != 1 ||
        game->state[0].variable.type != &type_integer) {
        return solver_query(printer->solver, query, arguments, turn, result);
    }
    LastQuery *last = &printer->last_query;
    if (!last->valid || last->query != query || last->heap != arguments[0].integer ||
        last->turn != turn) {
        *last = (LastQuery){false, query, arguments[0].integer, turn, {0}};
        last->valid = solver_query(printer->solver, query, arguments, turn, &last->result);
    }
    *result = last->result;
    return last->valid;
}

static bool ask_in_width(Printer *printer, Query query, const Value *arguments, int turn,
                         Value *result) {
    return printer->exact ? solver_query_exactly(printer->solver, printer->exact, query, arguments,
                                                 turn, result)
                          : ask_solver(printer, query, arguments, turn, result);
}

// Answers outside the budget, so that the solver's own attempts are not cut short by it.
static bool answer_query(void *data, Query query, const Value *arguments, int turn, Value *result) {
    Printer *printer = data;
    Task *task = printer->task;
    if (!printer->is_budgeting) {
        return ask_in_width(printer, query, arguments, turn, result);
    }
    Allowance budget = task->allowance;
    int64_t start = task_steps(task);
    task->allowance = printer->outer;
    printer->is_budgeting = false;
    bool done = ask_in_width(printer, query, arguments, turn, result);
    printer->is_budgeting = true;
    int64_t spent = task_steps(task) - start;
    printer->answering_steps += spent;
    budget.last_step += smaller(spent, printer->outer.last_step - budget.last_step);
    task->allowance = budget;
    return done && task_charge(task, STEPS_PER_QUERY);
}

// Lets compiled code evaluate a formula by itself. Where it lacks one that would have saved many
// queries, it is stopped with no error, to be compiled anew.
static bool offer_formula(Printer *printer, const Claim *claim) {
    Claim *compiled = &printer->claims[claim->measure];
    bool is_compiled = compiled->formula == claim->formula && compiled->draws == claim->draws;
    printer->host.formula_stands[claim->measure] = is_compiled;
    if (!is_compiled && ++printer->queries_missed >= printer->queries_to_recompile) {
        *compiled = (Claim){claim->measure, .formula = claim->formula, .draws = claim->draws};
        printer->queries_to_recompile *= 2;
        printer->is_outdated = true;
    }
    return !printer->is_outdated;
}

// Lets compiled code answer from a period or a formula by itself, until the statement ends.
static bool offer_shortcut(Printer *printer, Measure measure) {
    // Heaps that are each cheap to reach never make the solver look for a period.
    bool seeks = ++printer->unaided_queries % QUERIES_BEFORE_PERIOD == 0;
    const Claim *claim = NULL;
    if (!solver_standing_claim(printer->solver, measure, seeks, &claim)) {
        return false;
    }
    const Period *period = claim ? claim->period : NULL;
    if (!period || period->preperiod + period->period > LONGEST_SHORTCUT) {
        return !claim || !claim->formula || offer_formula(printer, claim);
    }
    WrittenPeriod *written = &printer->periods[measure];
    if (written->values.count == 0 || written->revision != machine_revision(printer->machine)) {
        int64_t count = period->preperiod + period->period;
        written->values.count = 0;
        if (!VECTOR_RESERVE(printer->task, &written->values, count)) {
            return false;
        }
        for (int64_t n = 0; n < count; n++) {
            written->values.items[written->values.count++] = period->value(period->table, n);
        }
        written->shortcut =
            (Shortcut){period->preperiod, period->period, period->saltus, written->values.items};
        written->revision = machine_revision(printer->machine);
    }
    printer->host.shortcuts[measure] = written->shortcut;
    return true;
}

static int ask(PrintHost *host, int query, const void *arguments, int turn, void *result) {
    Printer *printer = (Printer *)host;
    ArenaMark mark = arena_mark(machine_scratch(printer->machine));
    bool done = ask_solver(printer, (Query)query, arguments, turn, result) &&
                (query > QUERY_VALUE || offer_shortcut(printer, query_measure(query)));
    arena_release(machine_scratch(printer->machine), mark);
    return done;
}

static int audit(PrintHost *host, int measure, const void *arguments, int turn,
                 const void *result) {
    Printer *printer = (Printer *)host;
    int64_t steps = task_steps(printer->task) - printer->last_audit;
    bool passes = solver_audit_canon(printer->solver, (Measure)measure,
                                     &(Position){arguments, 1, turn}, result, steps);
    printer->last_audit = task_steps(printer->task);
    return passes;
}

static int write_line(PrintHost *host, int statement, const void *items) {
    Printer *printer = (Printer *)host;
    const Type *type = machine_game(printer->machine)->prints[statement].items->type;
    value_print(printer->output, WIDTH_64, STYLE_FLAT, type, (Value){.list = items});
    text_append(printer->output, "\n");
    return !printer->output->failed && task_charge(printer->task, 1);
}

static void forget_lines(PrintHost *host) {
    text_truncate(&((Printer *)host)->run_output, 0);
}

// The runner starts the case afresh, in a text of its own.
static OfferResult run_case(Printer *printer, const Offer *offer) {
    Text *output = printer->output;
    printer->output = &printer->run_output;
    OfferResult result =
        offer ? runner_take_offer(printer->runner, *offer) : runner_repeat(printer->runner);
    printer->output = output;
    printer->is_run = result == OFFER_FINISHED;
    return result;
}

static OfferResult take_offer(void *data, Offer offer) {
    Printer *printer = data;
    return printer->output ? run_case(printer, &offer) : OFFER_DECLINED;
}

bool printer_expect_case(Printer *printer, int64_t number, int64_t count) {
    solver_expect_cases(printer->solver, number, count);
    if (!printer->runner && !printer->is_plain) {
        printer->runner = runner_create(printer->machine, &printer->host, printer->compiles_at_once,
                                        printer->threads);
        solver_set_offer_handler(printer->solver, printer->runner ? take_offer : NULL, printer);
    }
    if (printer->runner) {
        runner_begin_case(printer->runner, number, count);
    }
    return !task_failed(printer->task);
}

Printer *printer_create(Solver *solver, Machine *machine, const SolverOptions *options) {
    Printer *printer = memory_allocate(machine_task(machine), 1, sizeof *printer);
    if (printer) {
        *printer = (Printer){.host = {.ask = ask,
                                      .audit = audit,
                                      .write_line = write_line,
                                      .forget_lines = forget_lines},
                             .solver = solver,
                             .machine = machine,
                             .task = machine_task(machine),
                             .seeker = {solver, machine, .is_plain = options->plain},
                             .longest_try = 2 * LONG_MOVE_SCAN_STEPS,
                             .budget = STEPS_BEFORE_COMPILING_PRINTS,
                             .queries_to_recompile = QUERIES_BEFORE_RECOMPILING,
                             .run_output = {.task = machine_task(machine)},
                             .is_plain = options->plain,
                             .compiles_at_once = options->compiles_at_once,
                             .threads = options->threads,
                             .stays_interpreted = options->plain};
        machine_set_query_handler(machine, answer_query, printer);
    }
    return printer;
}

void printer_use_exact(Printer *printer, Machine *exact) {
    printer->exact = exact;
    machine_set_query_handler(exact, answer_query, printer);
}

void printer_destroy(Printer *printer) {
    if (!printer) {
        return;
    }
    runner_destroy(printer->runner);
    seeker_free(&printer->seeker);
    text_free(&printer->run_output);
    module_unload(printer->module);
    for (int i = 0; i < COUNT_OF(printer->periods); i++) {
        VECTOR_FREE(&printer->periods[i].values);
    }
    memory_free(printer);
}

// Returns whether it is done. If not, and the task has not failed, the budget ran out.
static bool print_within_budget(Printer *printer, Machine *machine, const PrintRule *rule,
                                int64_t *budget) {
    Task *task = printer->task;
    int64_t start = task_steps(task);
    printer->outer = task_begin_attempt(task, *budget);
    printer->is_budgeting = true;
    printer->answering_steps = 0;
    bool done = machine_print(machine, rule, printer->output);
    printer->is_budgeting = false;
    *budget -= task_steps(task) - start - printer->answering_steps;
    if (task->error.failure == FAILURE_ALLOWANCE) {
        task_end_attempt(task, printer->outer);
    }
    task->allowance = printer->outer;
    return done;
}

static bool compile(Printer *printer) {
    Task *task = printer->task;
    Allowance outer = task_begin_attempt(task, TRANSLATION_STEPS);
    printer->module = compile_prints(printer->machine, printer->claims);
    printer->stays_interpreted = !printer->module;
    return task_end_attempt(task, outer);
}

// Returns whether it is done. An error in the rules is left for the interpreter to find and word.
static bool print_compiled(Printer *printer, int statement, bool *is_attached) {
    if ((!printer->module && !compile(printer)) || !printer->module) {
        return false;
    }
    *is_attached = *is_attached || module_lend_parameters(printer->module, true);
    for (int i = 0; i < COUNT_OF(printer->host.shortcuts); i++) {
        printer->host.shortcuts[i].period = 0;
        printer->host.formula_stands[i] = false;
    }
    module_prepare_call(printer->module);
    ArenaMark mark = arena_mark(machine_scratch(printer->machine));
    PrintEntry entry = (PrintEntry)module_function(printer->module, "enter_print");
    bool done = *is_attached && entry(&printer->host, statement);
    arena_release(machine_scratch(printer->machine), mark);
    task_forgive_invalid(printer->task);
    if (printer->is_outdated) {
        module_unload(printer->module);
        printer->module = NULL;
        *is_attached = false;
    }
    printer->stays_interpreted = !done && !printer->is_outdated;
    printer->is_outdated = false;
    return done;
}

static bool print_statement(Printer *printer, int statement, bool *is_attached) {
    Task *task = printer->task;
    const PrintRule *rule = &machine_rules(printer->machine)->prints[statement];
    size_t start = printer->output->length;
    if (!printer->stays_interpreted && printer->budget > 0 &&
        print_within_budget(printer, printer->machine, rule, &printer->budget)) {
        return true;
    }
    while (!printer->stays_interpreted && !task_failed(task)) {
        text_truncate(printer->output, start);
        if (print_compiled(printer, statement, is_attached)) {
            return true;
        }
    }
    if (task_failed(task)) {
        return false;
    }
    text_truncate(printer->output, start);
    return machine_print(printer->machine, rule, printer->output);
}

// After an overflow, gives a copy of the machine that has exact integers, or NULL on failure.
static Machine *begin_exactly(Printer *printer) {
    task_clear(printer->task);
    Machine *exact = machine_copy(printer->machine, WIDTH_EXACT);
    if (exact) {
        printer_use_exact(printer, exact);
    }
    return exact;
}

static void end_exactly(Printer *printer) {
    machine_destroy(printer->exact);
    printer->exact = NULL;
}

static bool print_in_present_width(Printer *printer, int statement, bool *is_attached) {
    const PrintRule *rule = &machine_rules(printer->machine)->prints[statement];
    Machine *machine = printer->exact ? printer->exact : printer->machine;
    size_t start = printer->output->length;
    bool seeks = !printer->is_plain && print_seeks_moves(machine_game(machine),
                                                         &machine_game(machine)->prints[statement]);
    // A loop over moves gets a few short tries, in which its queries may find a pattern.
    for (int64_t steps = SHORT_MOVE_SCAN_STEPS; seeks; steps *= MOVE_SCAN_GROWTH) {
        const Game *narrowed = seeker_narrowed(&printer->seeker, steps > SHORT_MOVE_SCAN_STEPS);
        if (narrowed) {
            return machine_print(machine, &narrowed->prints[statement], printer->output);
        }
        int64_t budget = steps;
        seeks = steps <= printer->longest_try && !task_failed(printer->task);
        if (seeks && print_within_budget(printer, machine, rule, &budget)) {
            return true;
        }
        if (task_failed(printer->task)) {
            return false;
        }
        text_truncate(printer->output, start);
        printer->longest_try = seeks ? printer->longest_try : SHORT_MOVE_SCAN_STEPS;
    }
    return printer->exact ? machine_print(machine, rule, printer->output)
                          : print_statement(printer, statement, is_attached);
}

static bool print_in_any_width(Printer *printer, int statement, bool *is_attached) {
    size_t start = printer->output->length;
    bool done = print_in_present_width(printer, statement, is_attached);
    if (!printer->exact && printer->task->error.failure == FAILURE_OVERFLOW) {
        text_truncate(printer->output, start);
        done = begin_exactly(printer) && print_in_present_width(printer, statement, is_attached);
        end_exactly(printer);
    }
    const PrintRule *rule = &machine_game(printer->machine)->prints[statement];
    const char *end =
        done && rule->choices ? strchr(text_string(printer->output) + start, '\n') : NULL;
    return done &&
           (!end || !end[1] ||
            task_invalid(printer->task, rule->place,
                         "`choose` writes one line, but this text has a line break; join its "
                         "parts with spaces"));
}

bool printer_print_one(Printer *printer, int statement, Text *output) {
    printer->last_query.valid = false;
    printer->output = output;
    bool done = print_in_any_width(printer, statement, &(bool){false});
    printer->output = NULL;
    return done;
}

// Does the walk again with exact integers if it overflows.
Flow printer_visit_choices(Printer *printer, int statement, const char *sought, LineVisitor visit,
                           void *data) {
    Seeker *seeker = &printer->seeker;
    Machine *machine = printer->exact ? printer->exact : printer->machine;
    Flow flow = seeker_visit_choices(seeker, machine, statement, sought, visit, data);
    if (!printer->exact && printer->task->error.failure == FAILURE_OVERFLOW) {
        machine = begin_exactly(printer);
        flow = machine ? seeker_visit_choices(seeker, machine, statement, sought, visit, data)
                       : FLOW_FAILED;
        end_exactly(printer);
    }
    return flow;
}

bool printer_print(Printer *printer, Text *output) {
    const Game *game = machine_rules(printer->machine);
    size_t case_start = output->length;
    bool is_attached = false;
    printer->last_query.valid = false;
    printer->output = output;
    bool done = !printer->runner ||
                (run_case(printer, NULL) != OFFER_FINISHED && !task_failed(printer->task));
    for (int i = 0; done && i < game->print_count; i++) {
        done = print_in_any_width(printer, i, &is_attached);
    }
    printer->output = NULL;
    if (!printer->is_run) {
        return done;
    }
    task_clear(printer->task);
    text_truncate(output, case_start);
    text_append_bytes(output, text_string(&printer->run_output), printer->run_output.length);
    return true;
}
