#include "solver/planned.h"

#include <math.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "derive/derive.h"
#include "solver/planned_parts.h"
#include "solver/route.h"

// A game in play may keep a table of this size, to answer its later positions at once.
static const double MOST_KEPT_BYTES = 512e6;

static Planned *create(Solver *solver, Measure measure) {
    Planned *planned = memory_allocate(solver->task, 1, sizeof *planned);
    if (planned) {
        *planned = (Planned){.solver = solver,
                             .revision = machine_revision(solver->machine),
                             .first_step = solver->exact_steps,
                             .arena.task = solver->task,
                             .table.measure = measure,
                             .host.batch = &planned->batch};
    }
    return planned;
}

Planned *planned_for_position(Solver *solver, Measure measure, const Position *position) {
    Planned *planned = create(solver, measure);
    if (planned && !position_convert(&planned->arena, solver->game, WIDTH_64, WIDTH_64, position,
                                     &planned->position)) {
        planned_destroy(planned);
        return NULL;
    }
    return planned;
}

Planned *planned_for_table(Solver *solver, const TableRequest *table) {
    Planned *planned = create(solver, table->measure);
    if (planned) {
        planned->table = *table;
        planned->is_table = true;
    }
    return planned;
}

void planned_destroy(Planned *planned) {
    if (planned) {
        runner_destroy(planned->runner);
        machine_destroy(planned->machine);
        arena_free(&planned->arena);
        memory_free(planned);
    }
}

// In an impartial game it does not matter whose turn it is.
static bool is_same_position(const Game *game, const Position *first, const Position *second) {
    bool is_same =
        first->count == second->count && (first->turn == second->turn || !game->partizan);
    for (int64_t i = 0; is_same && i < first->count; i++) {
        is_same = state_compare(game, WIDTH_64, position_part(game, first, i),
                                position_part(game, second, i)) == 0;
    }
    return is_same;
}

bool planned_covers(const Planned *planned, const Position *position) {
    if (!planned || planned->revision != machine_revision(planned->solver->machine)) {
        return false;
    }
    const Game *game = planned->solver->game;
    if (!planned->is_table) {
        return is_same_position(game, &planned->position, position);
    }
    bool covers = position->count == 1;
    for (int i = 0; covers && i < game->state_count; i++) {
        Range range = planned->table.ranges[i];
        covers =
            range.low <= position->parts[i].integer && position->parts[i].integer <= range.high;
    }
    return covers;
}

bool planned_is_due(const Planned *planned) {
    const Solver *solver = planned->solver;
    return (planned->runner || !planned->is_opened) &&
           (solver->options.compiles_at_once ||
            solver->exact_steps - planned->first_step >= STEPS_BEFORE_COMPILING);
}

// ---- The problem. Its statement is only analysed, so its variables need no slots. ----

static Node *typed_node(Planned *planned, NodeKind kind, const Type *type,
                        const Node *const *children, int count) {
    Node *node = node_create(&planned->arena, kind, NOWHERE, children, count);
    if (node) {
        node->type = type;
    }
    return node;
}

static const Node *literal(Planned *planned, const Type *type, Value value) {
    if (type == &type_string || !type_is_sequence(type)) {
        Node *node =
            typed_node(planned, type == &type_string ? NODE_STRING : NODE_INTEGER, type, NULL, 0);
        if (node) {
            node->string = value; // an integer shares its place
        }
        return node;
    }
    int count = (int)value.list->length;
    const Node **items = arena_allocate(&planned->arena, count + 1, sizeof *items);
    for (int i = 0; items && i < count; i++) {
        items[i] = literal(planned, type_stored_at(type, i), value.list->items[i]);
    }
    return items ? typed_node(planned, NODE_LIST, type, items, count) : NULL;
}

// Makes `for x in LOW..HIGH`, and gives x in `*target`.
static const Node *loop_over(Planned *planned, Range range, const Node **target) {
    Variable *variable = arena_copy(
        &planned->arena, &(Variable){"x", VARIABLE_LOCAL, 0, &type_integer}, sizeof *variable);
    Node *name = variable ? typed_node(planned, NODE_VARIABLE, &type_integer, NULL, 0) : NULL;
    if (name) {
        name->variable = variable;
    }
    *target = name;
    const Node *ends[] = {literal(planned, &type_integer, integer_value(range.low)),
                          literal(planned, &type_integer, integer_value(range.high))};
    const Type *list = type_list(game_types(planned->solver->game), &type_integer);
    const Node *children[] = {name, typed_node(planned, NODE_RANGE, list, ends, 2)};
    return typed_node(planned, NODE_FOR, NULL, children, 2);
}

static const Node *query_node(Planned *planned, Query query, const Node **arguments) {
    int count = planned->solver->game->state_count;
    int turn = planned->is_table ? planned->table.turn : planned->position.turn;
    arguments[count] = literal(planned, &type_integer, integer_value(turn));
    Node *node = typed_node(planned, NODE_QUERY, &type_integer, arguments, count + 1);
    if (node) {
        node->query = query;
    }
    return node;
}

// Counting the winning moves of a position makes the plan keep what its options need. Asking in
// loops, even of one pass, makes it keep the whole table.
static bool state_question(Planned *planned, PrintRule *rule) {
    static const Query own[] = {[MEASURE_OUTCOME] = QUERY_WINS,
                                [MEASURE_GRUNDY] = QUERY_GRUNDY,
                                [MEASURE_VALUE] = QUERY_VALUE};
    const Game *game = planned->solver->game;
    int parts = planned->is_table ? 1 : (int)planned->position.count;
    const Node **loops = arena_allocate(&planned->arena, game->state_count, sizeof *loops);
    const Node **items = arena_allocate(&planned->arena, 2 * (int64_t)parts, sizeof *items);
    bool has_loops = planned->is_table || planned->keeps_layers;
    int count = 0;
    for (int part = 0; loops && items && part < parts; part++) {
        const Node *arguments[MOST_STATE_VARIABLES + 1];
        for (int i = 0; i < game->state_count; i++) {
            if (has_loops) {
                loops[i] = loop_over(planned, planned->table.ranges[i], &arguments[i]);
            } else {
                arguments[i] = literal(planned, game->state[i].variable.type,
                                       position_part(game, &planned->position, part)[i]);
            }
        }
        items[count++] = query_node(planned, own[planned->table.measure], arguments);
        if (!planned->is_table) {
            items[count++] = query_node(planned, QUERY_COUNT_WINNING_MOVES, arguments);
        }
    }
    const Type *list = type_list(game_types(planned->solver->game), &type_integer);
    *rule = (PrintRule){.clauses = {loops, has_loops ? game->state_count : 0},
                        .items = typed_node(planned, NODE_LIST, list, items, count)};
    return !task_failed(game->task);
}

// Only Grundy values tell of a sum.
static bool suits_parts(const Planned *planned, const Position *position) {
    return position->count == 1 ||
           (position->count > 1 && planned->table.measure == MEASURE_GRUNDY);
}

// Plans rest on the domains of the parameters, which a command may set at will.
static bool may_have_plan(Planned *planned) {
    Solver *solver = planned->solver;
    return !solver->options.plain &&
           (planned->is_table || suits_parts(planned, &planned->position)) &&
           parameters_keep_to_domains(solver->machine);
}

bool planned_open_runner(Planned *planned) {
    Solver *solver = planned->solver;
    if (planned->is_opened) {
        return planned->runner != NULL;
    }
    planned->is_opened = true;
    PrintRule rule;
    if (!may_have_plan(planned) || !state_question(planned, &rule)) {
        return false;
    }
    // Guessers add helpers to the game, which may move their list.
    Game rules = *machine_rules(solver->machine);
    rules.helpers.items =
        arena_copy(&planned->arena, rules.helpers.count ? (void *)rules.helpers.items : "",
                   rules.helpers.count * sizeof(Helper *));
    rules.prints = arena_copy(&planned->arena, &rule, sizeof rule);
    rules.print_count = 1;
    rules.cases = NULL;
    rules.requirement_count = 0; // nothing has checked them
    const Game *kept = arena_copy(&planned->arena, &rules, sizeof rules);
    planned->machine = task_failed(solver->task) ? NULL : machine_copy(solver->machine, WIDTH_64);
    if (planned->machine) {
        machine_use_rules(planned->machine, kept);
        planned->runner = runner_create(planned->machine, &planned->host,
                                        solver->options.compiles_at_once, solver->options.threads);
    }
    if (planned->runner) {
        runner_begin_case(planned->runner, 1, 1);
    }
    return planned->runner != NULL;
}

// ---- Positions ----

const Plan *planned_answering_plan(const Planned *planned) {
    return planned && planned->runner ? runner_answering_plan(planned->runner) : NULL;
}

int64_t planned_measure_from(const Planned *planned, Measure wanted, int64_t found) {
    Measure measure = planned_answering_plan(planned)->measure;
    return wanted == measure ? found : outcome_of(measure, integer_value(found));
}

// Once play has moved on there is no new plan, since that might keep only the first position's
// options.
static OfferResult take_offer(Planned *planned, Offer offer) {
    if (!planned->has_moved) {
        return runner_take_offer(planned->runner, offer);
    }
    Task *task = planned->solver->task;
    Allowance outer = (offer.is_optional ? task_begin_optional_attempt : task_begin_attempt)(
        task, larger(offer.steps, PACING_STEPS));
    OfferResult status = runner_continue(planned->runner);
    return task_end_attempt(task, outer) ? status : OFFER_UNFINISHED;
}

// Finds the plan's own measure of a position: with the offer, or else by the runner's present code.
static OfferResult measure_parts(Planned *planned, const Position *position, const Offer *offer,
                                 int64_t *sum) {
    Solver *solver = planned->solver;
    ArenaMark mark = arena_mark(&planned->arena);
    int64_t *found = arena_allocate(&planned->arena, position->count + 1, sizeof *found);
    planned->batch = (Batch){position->parts, position->count, position->turn, found};
    OfferResult status = !found  ? OFFER_UNFINISHED
                         : offer ? take_offer(planned, *offer)
                                 : runner_continue(planned->runner);
    *sum = 0;
    for (int64_t i = 0; status == OFFER_FINISHED && i < position->count; i++) {
        *sum ^= found[i];
        status = found[i] == OUTSIDE_DOMAIN ? OFFER_DECLINED : status;
    }
    arena_release(&planned->arena, mark);
    return task_failed(solver->task) ? OFFER_UNFINISHED : status;
}

bool planned_passes_audit(Planned *planned, const Position *position, const int64_t *found) {
    Solver *solver = planned->solver;
    Measure measure = found ? planned_answering_plan(planned)->measure : planned->table.measure;
    return !solver->game->canon ||
           solver_audit_canon(solver, measure, position, found, found ? planned->steps : 0);
}

OfferResult planned_take_offer(Planned *planned, const Position *position, Offer offer,
                               int64_t *result) {
    Task *task = planned->solver->task;
    OfferResult status = OFFER_DECLINED;
    if (planned_open_runner(planned) && planned_passes_audit(planned, position, NULL)) {
        int64_t start = task_steps(task);
        planned->steps = planned_answering_plan(planned) ? 0 : planned->steps;
        status = measure_parts(planned, position, &offer, result);
        planned->steps += task_steps(task) - start;
    }
    if (status == OFFER_FINISHED && !planned_passes_audit(planned, position, result)) {
        runner_destroy(planned->runner);
        planned->runner = NULL;
        status = OFFER_DECLINED;
    }
    *result = status == OFFER_FINISHED
                  ? planned_measure_from(planned, planned->table.measure, *result)
                  : 0;
    return task_failed(task) ? OFFER_UNFINISHED : status;
}

typedef struct {
    Solver *solver;
    const Position *from;
    const Position *to;
    int64_t component;
} Step;

static Flow stop_at_step(void *data, const Move *move) {
    const Step *step = data;
    const Game *game = step->solver->game;
    Position next;
    if (!position_after(machine_scratch(step->solver->machine), game, step->from, step->component,
                        move, &next)) {
        return FLOW_FAILED;
    }
    return is_same_position(game, &next, step->to) ? FLOW_STOP : FLOW_CONTINUE;
}

// An error in the rules is left for the solver to report.
static bool is_option(Solver *solver, const Position *from, const Position *to) {
    Allowance outer = task_begin_attempt(solver->task, LONG_MOVE_SCAN_STEPS);
    Flow flow = FLOW_CONTINUE;
    for (Step step = {solver, from, to, 0}; flow == FLOW_CONTINUE && step.component < from->count;
         step.component++) {
        const Value *state = position_part(solver->game, from, step.component);
        Ending ending;
        flow = !machine_ending(solver->machine, state, from->turn, &ending) || ending.ended
                   ? FLOW_FAILED
                   : machine_moves(solver->machine, state, from->turn, stop_at_step, &step);
    }
    task_forgive_invalid(solver->task);
    if (solver->task->error.failure == FAILURE_OVERFLOW) {
        task_clear(solver->task);
    }
    return task_end_attempt(solver->task, outer) && flow == FLOW_STOP;
}

// Starts again from the present position, with a table that keeps all its layers. Returns false
// where that would take too much memory.
static bool keep_layers(Planned *planned, const Plan *plan) {
    double bytes = plan->size.cells * cell_bytes(plan->worths);
    if (planned->position.count != 1 ||
        bytes > fmin(MOST_KEPT_BYTES, (double)memory_left(planned->solver->task) / 2)) {
        return false;
    }
    runner_destroy(planned->runner);
    machine_destroy(planned->machine);
    planned->runner = NULL;
    planned->machine = NULL;
    planned->is_opened = planned->has_moved = false;
    planned->keeps_layers = true;
    planned->steps = 0;
    for (int i = 0; i < planned->solver->game->state_count; i++) {
        int64_t value = planned->position.parts[i].integer;
        planned->table.ranges[i] = (Range){value, value};
    }
    return true;
}

// A plan holds for all that play reaches, but under `canon` play reaches other states than it does.
bool planned_follow(Planned *planned, const Position *position) {
    const Plan *plan = planned_answering_plan(planned);
    if (!plan || planned->is_table || !planned_covers(planned, &planned->position) ||
        planned->solver->game->canon || !suits_parts(planned, position)) {
        return false;
    }
    if (planned_covers(planned, position)) {
        return true;
    }
    planned->has_moved = true;
    return is_option(planned->solver, &planned->position, position) &&
           position_convert(&planned->arena, planned->solver->game, WIDTH_64, WIDTH_64, position,
                            &planned->position) &&
           (!plan_has_rolling_array(plan) || keep_layers(planned, plan));
}

int64_t planned_passes(const Planned *planned) {
    return planned_answering_plan(planned) ? larger(planned->steps, 1) * PASSES_PER_STEP : 0;
}

bool planned_has_whole_graph(const Planned *planned) {
    return planned_answering_plan(planned) &&
           planned_answering_plan(planned)->method == METHOD_RETROGRADE;
}

bool planned_measure(void *planned, Measure measure, const Position *position, int64_t *result) {
    const Plan *plan = planned_answering_plan(planned);
    bool knows = plan && (measure == plan->measure || measure == MEASURE_OUTCOME) &&
                 (position->count == 1 || plan->measure == MEASURE_GRUNDY) &&
                 measure_parts(planned, position, NULL, result) == OFFER_FINISHED;
    *result = knows ? planned_measure_from(planned, measure, *result) : 0;
    return knows;
}
