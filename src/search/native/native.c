#include "search/native/native.h"

#include <assert.h>

#include "base/effort.h"
#include "search/depth_first.h"
#include "search/native/programs.h"

static_assert(sizeof(Move) == sizeof(SharedMove) &&
                  offsetof(Move, ways) == offsetof(SharedMove, ways) &&
                  offsetof(Move, again) == offsetof(SharedMove, again) &&
                  sizeof(Integers) == sizeof(SharedIntegers),
              "compiled code fills these directly");

typedef struct {
    Module *module;
    int64_t steps;    // that the interpreter took in its place
    bool is_hopeless; // it cannot be compiled
    bool is_attached; // to the present parameters, or that was tried
    bool is_ready;
} Program;

typedef struct {
    PointTable shared; // first, so that its functions can find the rest
    Search *search;
    Table *table;
    bool applies;
    Program program;
    int64_t width; // of the cells that the program was made for
    bool must_sweep;
    EvaluateEntry evaluate;
    SweepEntry sweep;
} Points;

struct Native {
    Search *search;
    int64_t revision;
    int64_t steps; // that the interpreter took in all
    int64_t reviewed_at;
    Program rules;
    MovesEntry moves;
    EndingEntry ending;
    CanonEntry canon;
    Points points[GOAL_KINDS];
    VECTOR(Module *) retired; // they may still be on the call stack
};

static Cell descend_to_point(PointTable *shared, const int64_t *point) {
    const Points *points = (Points *)shared;
    const Game *game = points->search->game;
    Value state[MOST_AXES];
    for (int i = 0; i < game->state_count; i++) {
        state[i].integer = point[i];
    }
    Position position = {state, 1, game->partizan ? (int)point[game->state_count] : 0};
    return depth_first_descend(points->search, points->table, &position);
}

static int close_point(PointTable *shared, Cell cell) {
    return depth_first_close(((Points *)shared)->table, cell);
}

static int keep_large(PointTable *shared, Cell cell) {
    Search *search = ((Points *)shared)->search;
    return VECTOR_PUSH(search->task, &search->large_values, (int64_t)cell);
}

static Cell large_mex(PointTable *shared, int64_t start, Cell first) {
    return depth_first_large_mex(((Points *)shared)->search, start, first);
}

Native *native_create(Search *search) {
    Native *native = memory_allocate(search->task, 1, sizeof *native);
    if (!native) {
        return NULL;
    }
    native->search = search;
    for (int goal = 0; goal < GOAL_KINDS; goal++) {
        Table *table = &search->tables[goal];
        PointTable shared = {.box = &table->store.box,
                             .count = &table->store.count,
                             .path = (SharedIntegers *)&table->path,
                             .large_values = (SharedIntegers *)&search->large_values,
                             .stack_floor = &search->stack_floor,
                             .descend = descend_to_point,
                             .close = close_point,
                             .keep_large = keep_large,
                             .large_mex = large_mex};
        native->points[goal] = (Points){.shared = shared,
                                        .search = search,
                                        .table = table,
                                        .applies = points_can_be_compiled(table)};
    }
    return native;
}

// The programs for points, and then the one for the rules.
static Program *program_at(Native *native, int index) {
    return index < GOAL_KINDS ? &native->points[index].program : &native->rules;
}

void native_destroy(Native *native) {
    for (int i = 0; i <= GOAL_KINDS; i++) {
        module_unload(program_at(native, i)->module);
    }
    for (int64_t i = 0; i < native->retired.count; i++) {
        module_unload(native->retired.items[i]);
    }
    VECTOR_FREE(&native->retired);
    memory_free(native);
}

bool native_is_in_use(Native *native) {
    bool in_use = false;
    for (int i = 0; i <= GOAL_KINDS; i++) {
        in_use = in_use || program_at(native, i)->is_ready;
    }
    return in_use;
}

void native_begin(Native *native) {
    native->reviewed_at = task_steps(native->search->task);
    for (int i = 0; i <= GOAL_KINDS; i++) {
        Program *program = program_at(native, i);
        if (native->revision != native->search->revision) {
            program->is_attached = program->is_ready = false;
        } else if (program->is_ready) {
            module_prepare_call(program->module);
        }
    }
    native->revision = native->search->revision;
}

static bool is_worth_compiling(const Native *native, const Program *program, int64_t expected) {
    const Task *task = native->search->task;
    if (native->search->options.compiles_at_once) {
        return true;
    }
    bool is_repaid = native->search->times_to_come > STEPS_WORTH_COMPILING / (native->steps + 1);
    return (is_repaid || native->steps + expected >= STEPS_BEFORE_COMPILING) &&
           program->steps + expected >= STEPS_OF_ONE_PROGRAM &&
           (program->steps + expected >= STEPS_WORTH_COMPILING ||
            task->allowance.last_step - task_steps(task) >= STEPS_WORTH_COMPILING) &&
           task_steps_in_time_limit(task) >= 2 * STEPS_WORTH_COMPILING;
}

static bool compile(Native *native, Points *points, Program *program) {
    Search *search = native->search;
    Allowance outer = task_begin_attempt(search->task, TRANSLATION_STEPS);
    Module *module = points ? compile_points(search->machine, points->table, points->must_sweep)
                            : compile_rules(search->machine);
    bool may_go_on = task_end_attempt(search->task, outer);
    program->module = module;
    program->is_hopeless = !module && may_go_on;
    if (module && points) {
        points->width = points->table->store.width;
        points->evaluate = (EvaluateEntry)module_function(module, "enter_evaluate");
        points->sweep = (SweepEntry)module_function(module, "enter_sweep");
        module_report(module, "positions", &points->table->store.count);
    } else if (module) {
        native->moves = (MovesEntry)module_function(module, "enter_moves");
        native->ending = (EndingEntry)module_function(module, "enter_ending");
        native->canon = (CanonEntry)module_function(module, "enter_canon");
    }
    return may_go_on;
}

// A program for narrower cells, or without the entry for sweeping, makes way for a new one.
static bool retire_if_outgrown(Native *native, Points *points, bool sweeps) {
    Program *program = &points->program;
    points->must_sweep |= sweeps;
    if (!program->module ||
        (points->width >= points->table->store.box.width && (points->sweep || !sweeps))) {
        return true;
    }
    if (!VECTOR_PUSH(native->search->task, &native->retired, program->module)) {
        return false;
    }
    *program = (Program){.steps = program->steps};
    return true;
}

bool native_review(Native *native, Table *table, int64_t expected) {
    Points *points =
        table && native->points[table->goal].applies ? &native->points[table->goal] : NULL;
    Program *program = points ? &points->program : &native->rules;
    Task *task = native->search->task;
    if (points && !retire_if_outgrown(native, points, expected > 0)) {
        return false;
    }
    if (program->is_attached || program->is_hopeless || native->search->options.plain) {
        return true;
    }
    int64_t steps = task_steps(task) - native->reviewed_at;
    native->reviewed_at += steps;
    native->steps += steps;
    program->steps += steps;
    if (!program->module && is_worth_compiling(native, program, expected) &&
        !compile(native, points, program)) {
        return false;
    }
    if (program->module) {
        program->is_ready = module_attach(program->module);
        program->is_attached = !task_failed(task);
        module_prepare_call(program->module);
    }
    return !task_failed(task);
}

// Tells whether the interpreter is to take over. It then keeps the work for these parameters.
static bool give_up(Native *native, Program *program) {
    bool takes_over = !task_failed(native->search->task);
    program->is_ready = program->is_ready && !takes_over;
    return takes_over;
}

typedef struct {
    MoveVisitor visit;
    void *data;
    int64_t skipped; // moves that were offered already
} Remainder;

static Flow visit_remainder(void *data, const Move *move) {
    Remainder *remainder = data;
    return remainder->skipped-- > 0 ? FLOW_CONTINUE : remainder->visit(remainder->data, move);
}

Flow native_moves(Native *native, const Value *state, int turn, MoveVisitor visit, void *data) {
    Search *search = native->search;
    if (!native->rules.is_ready) {
        return machine_moves(search->machine, state, turn, visit, data);
    }
    Remainder remainder = {visit, data, 0};
    ArenaMark mark = arena_mark(search->scratch);
    int flow = native->moves(state, turn, visit, data, &remainder.skipped);
    arena_release(search->scratch, mark);
    if (flow != GAVE_UP) {
        return (Flow)flow;
    }
    return give_up(native, &native->rules)
               ? machine_moves(search->machine, state, turn, visit_remainder, &remainder)
               : FLOW_FAILED;
}

bool native_ending(Native *native, const Value *state, int turn, bool stuck, Ending *ending) {
    const Game *game = native->search->game;
    if (native->rules.is_ready && (stuck ? game->final_payoff != NULL : game->ending_count > 0)) {
        Value payoff = {0};
        int rule = native->ending(state, turn, stuck, &payoff);
        if (rule != GAVE_UP) {
            Outcome outcome = rule > 0 && !game->points ? game->endings[rule - 1].outcome
                                                        : outcome_of_margin(payoff.integer);
            *ending = (Ending){.ended = stuck || rule > 0, .outcome = outcome, .payoff = payoff};
            return true;
        }
        if (!give_up(native, &native->rules)) {
            return false;
        }
    }
    return (stuck ? machine_stuck : machine_ending)(native->search->machine, state, turn, ending);
}

bool native_canon(Native *native, const Value *state, int turn, Value *canonical) {
    if (native->rules.is_ready && native->canon(state, turn, canonical) != GAVE_UP) {
        return true;
    }
    return give_up(native, &native->rules) &&
           machine_canon(native->search->machine, state, turn, canonical);
}

bool native_has_points(const Native *native, const Table *table) {
    return native->points[table->goal].program.is_ready;
}

// The code also leaves early when the search unwinds, which is not giving up.
static void after_leaving(Native *native, Points *points) {
    if (native->search->halt == HALT_NONE && give_up(native, &points->program)) {
        native->search->halt = HALT_RESUME;
    }
}

Cell native_evaluate(Native *native, Table *table, const Position *position) {
    Points *points = &native->points[table->goal];
    int64_t point[MOST_AXES];
    store_point(&table->store, position, point);
    Cell cell = points->evaluate(&points->shared, point);
    if (cell < CELL_SOLVED) {
        after_leaving(native, points);
    }
    return cell;
}

int64_t native_sweep(Native *native, Table *table, const Position *first, int64_t count,
                     Cell *cells) {
    Points *points = &native->points[table->goal];
    int last = native->search->game->state_count - 1;
    int64_t point[MOST_AXES];
    store_point(&table->store, first, point);
    if (points->sweep(&points->shared, point, count, cells)) {
        return count;
    }
    after_leaving(native, points);
    return point[last] - first->parts[last].integer;
}
