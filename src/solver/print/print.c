// The interpreter gets a budget of steps for all statements of all cases, not counting the work of
// answering queries. The statement that uses it up starts again as compiled code.
#include "solver/print/print.h"

#include "base/numbers.h"
#include "solver/print/program.h"
#include "solver/route/route.h"

enum {
    STEPS_BEFORE_COMPILING = 1 << 22,
    STEPS_PER_QUERY = 4,
    STEPS_OF_TRANSLATION = 1 << 20,
    SHORT_HUNT = 1 << 12,
    LONGEST_SHORTCUT = 1 << 22,
};

typedef struct {
    Shortcut shortcut;
    Integers values;
    int64_t revision;
} WrittenPeriod;

struct Printer {
    PrintHost host; // first, so that its functions can find the rest
    Solver *solver;
    Text *output;

    int64_t budget;
    bool is_budgeting; // the innermost attempt is the budget's
    Allowance outer;   // the one around it

    Module *module;
    bool stays_interpreted;
    int64_t unaided_queries;
    WrittenPeriod periods[MEASURE_GRUNDY + 1];
};

// Answers outside the budget, so that the solver's own attempts are not cut short by it.
static bool answer_query(void *data, Query query, const Value *arguments, int turn, Value *result) {
    Printer *printer = data;
    Task *task = printer->solver->task;
    if (!printer->is_budgeting) {
        return solver_query(printer->solver, query, arguments, turn, result);
    }
    Allowance budget = task->allowance;
    int64_t start = task_steps(task);
    task->allowance = printer->outer;
    printer->is_budgeting = false;
    bool done = solver_query(printer->solver, query, arguments, turn, result);
    printer->is_budgeting = true;
    int64_t spent = task_steps(task) - start;
    printer->budget += spent;
    budget.last_step += smaller(spent, printer->outer.last_step - budget.last_step);
    task->allowance = budget;
    return done && task_charge(task, STEPS_PER_QUERY);
}

// Lets compiled code read a proved period by itself, from now until the statement ends.
static bool offer_shortcut(Printer *printer, Measure measure) {
    Solver *solver = printer->solver;
    // Heaps that are each cheap to reach never make the solver look for a period.
    const Knowledge *knowledge = &solver->knowledge[measure];
    if (knowledge->heap && knowledge->hunted < SHORT_HUNT &&
        ++printer->unaided_queries > SHORT_HUNT) {
        printer->unaided_queries = 0;
        if (!hunt_period(solver, measure, SHORT_HUNT, 0)) {
            return false;
        }
    }
    const Pattern *pattern = known_pattern(solver, measure);
    const Period *period = pattern && pattern->basis == BASIS_PROVED ? pattern->claim.period : NULL;
    if (!period || period->preperiod + period->period > LONGEST_SHORTCUT) {
        return true;
    }
    WrittenPeriod *written = &printer->periods[measure];
    if (written->values.count == 0 || written->revision != solver->revision) {
        int64_t count = period->preperiod + period->period;
        written->values.count = 0;
        if (!VECTOR_RESERVE(solver->task, &written->values, count)) {
            return false;
        }
        for (int64_t n = 0; n < count; n++) {
            written->values.items[written->values.count++] = period->value(period->table, n);
        }
        written->shortcut =
            (Shortcut){period->preperiod, period->period, period->saltus, written->values.items};
        written->revision = solver->revision;
    }
    printer->host.shortcuts[measure] = written->shortcut;
    solver->basis = basis_weaker(solver->basis, BASIS_PROVED);
    return true;
}

static int ask(PrintHost *host, int query, const void *arguments, int turn, void *result) {
    Printer *printer = (Printer *)host;
    Solver *solver = printer->solver;
    ArenaMark mark = arena_mark(machine_scratch(solver->machine));
    bool done = solver_query(solver, (Query)query, arguments, turn, result) &&
                (query > QUERY_GRUNDY ||
                 offer_shortcut(printer, query == QUERY_GRUNDY ? MEASURE_GRUNDY : MEASURE_OUTCOME));
    arena_release(machine_scratch(solver->machine), mark);
    return done;
}

static int write_line(PrintHost *host, int statement, const void *items) {
    Printer *printer = (Printer *)host;
    const Type *type = printer->solver->game->prints[statement].items->type;
    value_print(printer->output, WIDTH_64, STYLE_FLAT, type, (Value){.list = items});
    text_append(printer->output, "\n");
    return !printer->output->failed && task_charge(printer->solver->task, 1);
}

Printer *printer_create(Solver *solver) {
    Printer *printer = memory_allocate(solver->task, 1, sizeof *printer);
    if (printer) {
        *printer = (Printer){.host = {.ask = ask, .write_line = write_line},
                             .solver = solver,
                             .budget = STEPS_BEFORE_COMPILING,
                             .stays_interpreted = solver->options.plain};
        machine_set_query_handler(solver->machine, answer_query, printer);
    }
    return printer;
}

void printer_destroy(Printer *printer) {
    machine_set_query_handler(printer->solver->machine, NULL, NULL);
    module_unload(printer->module);
    for (int i = 0; i < COUNT_OF(printer->periods); i++) {
        VECTOR_FREE(&printer->periods[i].values);
    }
    memory_free(printer);
}

// Returns whether it is done. If not, and the task has not failed, the budget ran out.
static bool print_within_budget(Printer *printer, const PrintRule *rule) {
    Task *task = printer->solver->task;
    int64_t start = task_steps(task);
    printer->outer = task_begin_attempt(task, 0, printer->budget);
    printer->is_budgeting = true;
    bool done = machine_print(printer->solver->machine, rule, printer->output);
    printer->is_budgeting = false;
    printer->budget -= task_steps(task) - start;
    if (task->error.failure == FAILURE_ALLOWANCE) {
        task_end_attempt(task, printer->outer);
    }
    task->allowance = printer->outer;
    return done;
}

static bool compile(Printer *printer) {
    Task *task = printer->solver->task;
    Allowance outer = task_begin_attempt(task, 0, STEPS_OF_TRANSLATION);
    printer->module = compile_prints(printer->solver->machine);
    printer->stays_interpreted = !printer->module;
    return task_end_attempt(task, outer);
}

// Returns whether it is done. An error in the rules is left for the interpreter to find and word.
static bool print_compiled(Printer *printer, int statement, bool *is_attached) {
    Solver *solver = printer->solver;
    if ((!printer->module && !compile(printer)) || !printer->module) {
        return false;
    }
    *is_attached = *is_attached || module_attach(printer->module);
    for (int i = 0; i < COUNT_OF(printer->host.shortcuts); i++) {
        printer->host.shortcuts[i].period = 0;
    }
    module_prepare_call(printer->module);
    ArenaMark mark = arena_mark(machine_scratch(solver->machine));
    PrintEntry entry = (PrintEntry)module_function(printer->module, "enter_print");
    bool done = *is_attached && entry(&printer->host, statement);
    arena_release(machine_scratch(solver->machine), mark);
    if (task_is_invalid(solver->task)) {
        task_clear(solver->task);
    }
    printer->stays_interpreted = !done;
    return done;
}

static bool print_statement(Printer *printer, int statement, bool *is_attached) {
    Task *task = printer->solver->task;
    const PrintRule *rule = &printer->solver->game->prints[statement];
    size_t start = printer->output->length;
    if (!printer->stays_interpreted && printer->budget > 0 && print_within_budget(printer, rule)) {
        return true;
    }
    if (!printer->stays_interpreted && !task_failed(task)) {
        text_truncate(printer->output, start);
        if (print_compiled(printer, statement, is_attached)) {
            return true;
        }
    }
    if (task_failed(task)) {
        return false;
    }
    text_truncate(printer->output, start);
    return machine_print(printer->solver->machine, rule, printer->output);
}

bool solver_print(Solver *solver, Text *output) {
    bool done = true;
    bool is_attached = false;
    solver->printing = true;
    solver->last_query.valid = false;
    solver->printer->output = output;
    for (int i = 0; done && i < solver->game->print_count; i++) {
        done = print_statement(solver->printer, i, &is_attached);
    }
    solver->printing = false;
    return done;
}
