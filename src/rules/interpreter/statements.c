// Runs a game's statements: moves, end conditions, `canon` and `print`.
#include "rules/interpreter/interpreter.h"

enum { HEAPS_PROBED = 32, STEPS_PROBED = 20000 };

// The moves of a rule that overflowed, as the machine's exact twin makes them again.
typedef struct {
    Machine *machine;
    const MoveRule *rule;
    MoveVisitor visit;
    void *data;
    int64_t offered;  // the moves of this rule that the visitor has seen
    bool passed_over; // a move that does not fit 64 bits
    Place unfit;      // where that move is made
} Mover;

bool apply_split(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    (void)node;
    const List *parts = arguments[0].list;
    int count = machine->game->state_count;
    Value *values = arena_take(&machine->scratch, parts->length * count * sizeof *values);
    bool done =
        values && make_view(machine, &(List){0, values}, 0, parts->length * count, &result[0]);
    bool inside = true;
    for (int64_t i = 0; done && inside && i < parts->length; i++) {
        const Value *part = count == 1 ? &parts->items[i] : parts->items[i].list->items;
        for (int j = 0; j < count; j++) {
            values[i * count + j] = part[j];
        }
        done = state_in_domain(machine, part, &inside);
    }
    result[1].integer = inside;
    return done;
}

bool require_ways(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    *result = arguments[0];
    return result->integer >= 0 || fault(machine, node, "ways is negative");
}

// Takes a move from the machine's exact twin, and offers it unless that was done before.
static Flow offer_exact_move(void *data, const Move *exact) {
    Mover *mover = data;
    Machine *machine = mover->machine;
    const MoveRule *rule = mover->rule;
    if (mover->offered-- > 0) {
        return FLOW_CONTINUE;
    }
    int count = machine->game->state_count;
    ArenaMark mark = arena_mark(&machine->scratch);
    Value *parts = arena_take(&machine->scratch, exact->part_count * count * sizeof *parts);
    Move move = *exact;
    move.parts = parts;
    bool done =
        parts &&
        (!rule->score || narrow(machine, rule->score, &type_integer, exact->score, &move.score)) &&
        (!rule->ways || narrow(machine, rule->ways, &type_integer, exact->ways, &move.ways));
    for (int64_t i = 0; done && i < exact->part_count * count; i++) {
        done = narrow(machine, rule->parts ? rule->parts : rule->state[i],
                      machine->game->state[i % count].variable.type, exact->parts[i], &parts[i]);
    }
    Flow flow = done ? mover->visit(mover->data, &move) : FLOW_FAILED;
    if (!done && machine->task->error.failure == FAILURE_OVERFLOW) {
        mover->passed_over = true;
        mover->unfit = machine->task->error.place;
        machine->faulted = false;
        task_clear(machine->task);
        flow = FLOW_CONTINUE;
    }
    arena_release(&machine->scratch, mark);
    return flow;
}

// The state that a run began with, for the twin. A visitor may have overwritten the caller's copy.
static const Value *widen_inputs(Machine *machine, const Run *run, const Value *state) {
    int count = machine->game->state_count;
    Value *frame = open_frame(machine, count + 1, state, 0);
    for (int i = 0; frame && i < run->routine->input_count; i++) {
        Input input = run->routine->inputs[i];
        frame[input.slot] = run->registers[input.home];
    }
    return frame ? widen_state(machine, frame, count) : NULL;
}

// After a run has failed. Each rule that overflows is done again exactly, and the run goes on with
// the next.
static Flow redo_overflows(Machine *machine, Run *run, const Value *state, int turn) {
    Mover mover = {.machine = machine, .visit = run->visit_move, .data = run->data};
    Flow flow = FLOW_FAILED;
    while (flow == FLOW_FAILED) {
        Machine *twin = exact_twin(machine);
        const Value *wide = twin ? widen_inputs(machine, run, state) : NULL;
        if (!wide) {
            return FLOW_FAILED;
        }
        mover.rule = run->rule_start->rule;
        mover.offered = run->offered;
        flow = machine_rule_moves(twin, mover.rule, wide, turn, offer_exact_move, &mover);
        if (flow != FLOW_CONTINUE) {
            return flow;
        }
        flow = execute(machine, run, run->rule_start->target);
    }
    if (flow == FLOW_CONTINUE && mover.passed_over) {
        return flow_if(refuse_integer(machine, &(Node){.place = mover.unfit}));
    }
    return flow;
}

static inline Flow offer_moves(Machine *machine, RoutineKind kind, const void *source,
                               int rule_count, const Value *state, int turn, MoveVisitor visit,
                               void *data) {
    ArenaMark mark = arena_mark(&machine->scratch);
    Run run;
    run.visit_move = visit;
    run.data = data;
    Flow flow = FLOW_FAILED;
    if (start_run(machine, routine_for(machine, kind, source), state, machine->game->state_count,
                  turn, &run) &&
        task_charge(machine->task, rule_count)) {
        flow = execute(machine, &run, run.routine->code);
        flow = flow == FLOW_FAILED ? redo_overflows(machine, &run, state, turn) : flow;
    }
    if (flow == FLOW_FAILED) {
        locate_fault(machine, false, state, turn);
    }
    arena_release(&machine->scratch, mark);
    return flow;
}

Flow stop_at_move(void *data, const Move *move) {
    (void)data;
    (void)move;
    return FLOW_STOP;
}

Flow machine_moves(Machine *machine, const Value *state, int turn, MoveVisitor visit, void *data) {
    const Game *game = machine->rules;
    return offer_moves(machine, ROUTINE_MOVES, game, game->move_count, state, turn, visit, data);
}

Flow machine_rule_moves(Machine *machine, const MoveRule *rule, const Value *state, int turn,
                        MoveVisitor visit, void *data) {
    return offer_moves(machine, ROUTINE_RULE, rule, 1, state, turn, visit, data);
}

static Flow ignore_move(void *data, const Move *move) {
    (void)data;
    (void)move;
    return FLOW_CONTINUE;
}

bool may_drop_moves(const Game *game) {
    const Domain *domain = &game->state[0].domain;
    const Node *low = domain->items.low;
    return game->state_count == 1 && domain->depth == 0 && low && low->kind == NODE_INTEGER &&
           low->integer >= 1 && low->integer <= INT32_MAX;
}

bool note_dropped_move(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    (void)node;
    (void)result;
    machine->dropped_target = larger(machine->dropped_target, arguments[0].integer);
    return true;
}

bool machine_find_dropped_move(Machine *machine, int64_t *from, int64_t *to) {
    if (!may_drop_moves(machine->game)) {
        return false;
    }
    const Node *low = machine->game->state[0].domain.items.low;
    // This is only advice, so whatever goes wrong is left for the real work to find.
    Allowance outer = task_begin_attempt(machine->task, STEPS_PROBED);
    bool found = false;
    bool going = true;
    for (int64_t heap = low->integer; going && !found && heap < low->integer + HEAPS_PROBED;
         heap++) {
        Value state = integer_value(heap);
        Ending ending = {0};
        machine->dropped_target = -1;
        going =
            machine_ending(machine, &state, 0, &ending) &&
            (ending.ended || machine_moves(machine, &state, 0, ignore_move, NULL) != FLOW_FAILED);
        *from = heap;
        *to = machine->dropped_target;
        found = *to >= 0 && *to < low->integer;
    }
    task_end_attempt(machine->task, outer);
    task_clear(machine->task);
    return found;
}

static bool end_with_payoff(Machine *machine, const Node *payoff, const Value *state, int turn,
                            Ending *ending) {
    *ending = (Ending){.ended = true};
    bool done = !payoff || machine_evaluate(machine, payoff, state, turn, &ending->payoff);
    int64_t points = ending->payoff.integer;
    ending->outcome = points > 0 ? OUTCOME_WIN : points < 0 ? OUTCOME_LOSS : OUTCOME_DRAW;
    return done;
}

bool machine_ending(Machine *machine, const Value *state, int turn, Ending *ending) {
    *ending = (Ending){0};
    for (int i = 0; i < machine->game->ending_count; i++) {
        const EndRule *rule = &machine->rules->endings[i];
        Value holds;
        if (!machine_evaluate(machine, rule->condition, state, turn, &holds)) {
            return false;
        }
        if (holds.integer) {
            *ending = (Ending){.ended = true, .outcome = rule->outcome};
            return !rule->payoff || end_with_payoff(machine, rule->payoff, state, turn, ending);
        }
    }
    return true;
}

bool machine_stuck(Machine *machine, const Value *state, int turn, Ending *ending) {
    const Game *game = machine->rules;
    *ending = (Ending){.ended = true, .outcome = game->misere ? OUTCOME_WIN : OUTCOME_LOSS};
    return !game->points || end_with_payoff(machine, game->final_payoff, state, turn, ending);
}

bool machine_canon(Machine *machine, const Value *state, int turn, Value *canonical) {
    const Game *game = machine->game;
    if (!game->canon) {
        for (int i = 0; i < game->state_count; i++) {
            canonical[i] = state[i];
        }
        return true;
    }
    Value *frame = open_frame(machine, game->slot_count, state, turn);
    bool done = frame != NULL;
    for (int i = 0; done && i < game->state_count; i++) {
        done = evaluate(machine, game->canon[i], frame, &canonical[i]) ||
               evaluate_again(machine, game->canon[i], frame, false, &canonical[i]);
    }
    return locate_fault(machine, done, frame, turn);
}

typedef struct {
    Width width;
    const Type *type; // of a line's items
    Text *output;
} Printer;

static Flow print_line(void *data, Value items) {
    const Printer *printer = data;
    value_print(printer->output, printer->width, STYLE_FLAT, printer->type, items);
    text_append(printer->output, "\n");
    return flow_if(!printer->output->failed);
}

bool machine_print(Machine *machine, const PrintRule *rule, Text *output) {
    ArenaMark mark = arena_mark(&machine->scratch);
    Printer printer = {machine->width, rule->items->type, output};
    Run run = {.data = &printer, .visit_item = print_line};
    bool done = start_run(machine, routine_for(machine, ROUTINE_LINES, rule), NULL, 0, 0, &run) &&
                execute(machine, &run, run.routine->code) != FLOW_FAILED;
    arena_release(&machine->scratch, mark);
    if (machine->task->error.failure == FAILURE_MEMORY) {
        shed_memory(machine);
    }
    return locate_fault(machine, done, NULL, 0);
}
