// Runs a game's statements: moves, end conditions, `canon` and `print`.
#include "rules/interpreter/interpreter.h"

enum { HEAPS_PROBED = 32, STEPS_PROBED = 20000 };

typedef struct {
    Machine *machine;
    const MoveRule *rule;
    Value *frame;
    Value *target; // a frame for testing the domain of a new state
    MoveVisitor visit;
    void *data;
    int64_t offered;  // the moves of this rule that the visitor has seen
    bool passed_over; // a move that does not fit 64 bits
    Place unfit;      // where that move is made
} Mover;

// Leaves `*inside` false unless every part is in the domain.
static bool make_parts(const Mover *mover, Move *move, bool *inside) {
    Machine *machine = mover->machine;
    int count = machine->game->state_count;
    Value list;
    if (!evaluate(machine, mover->rule->parts, mover->frame, &list)) {
        return false;
    }
    move->part_count = list.list->length;
    Value *parts = arena_take(&machine->scratch, move->part_count * count * sizeof *parts);
    move->parts = parts;
    bool done = parts != NULL;
    *inside = true;
    for (int64_t i = 0; done && *inside && i < move->part_count; i++) {
        const Value *part = count == 1 ? &list.list->items[i] : list.list->items[i].list->items;
        for (int j = 0; j < count; j++) {
            parts[i * count + j] = mover->target[j] = part[j];
        }
        done = frame_in_domain(machine, mover->target, inside);
    }
    return done;
}

static Flow offer_move(void *data) {
    Mover *mover = data;
    Machine *machine = mover->machine;
    const MoveRule *rule = mover->rule;
    Move move = {mover->target, 1, integer_value(0), integer_value(1), rule->again};
    bool inside = false;
    if (rule->parts ? !make_parts(mover, &move, &inside)
                    : !evaluate_all(machine, rule->state, machine->game->state_count, mover->frame,
                                    mover->target) ||
                          !frame_in_domain(machine, mover->target, &inside)) {
        return FLOW_FAILED;
    }
    if (!inside) {
        machine->dropped_target =
            larger(machine->dropped_target, rule->parts ? -1 : mover->target[0].integer);
        return FLOW_CONTINUE;
    }
    if ((rule->score && !evaluate(machine, rule->score, mover->frame, &move.score)) ||
        (rule->ways && !evaluate(machine, rule->ways, mover->frame, &move.ways))) {
        return FLOW_FAILED;
    }
    if (rule->ways && move.ways.integer < 0) {
        return flow_if(fault(machine, rule->ways, "ways is negative"));
    }
    mover->offered++;
    return mover->visit(mover->data, &move);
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

static Flow run_move_rule(Mover *mover, int turn) {
    Machine *machine = mover->machine;
    const Clauses *clauses = &mover->rule->clauses;
    mover->offered = 0;
    Flow flow =
        run_clauses(machine, clauses->items, clauses->count, mover->frame, offer_move, mover);
    Machine *twin = flow == FLOW_FAILED ? exact_twin(machine) : NULL;
    const Value *state =
        twin ? widen_state(machine, mover->frame, machine->game->state_count) : NULL;
    return state ? machine_rule_moves(twin, mover->rule, state, turn, offer_exact_move, mover)
                 : flow;
}

static Flow run_move_rules(Machine *machine, const MoveRule *rules, int count, const Value *state,
                           int turn, MoveVisitor visit, void *data) {
    ArenaMark mark = arena_mark(&machine->scratch);
    int slot_count = machine->game->slot_count;
    Mover mover = {.machine = machine,
                   .frame = open_frame(machine, slot_count, state, turn),
                   .target = open_frame(machine, slot_count, NULL, 0),
                   .visit = visit,
                   .data = data};
    Flow flow = flow_if(mover.frame && mover.target && task_charge(machine->task, count));
    for (int i = 0; flow == FLOW_CONTINUE && i < count; i++) {
        mover.rule = &rules[i];
        flow = run_move_rule(&mover, turn);
    }
    if (flow == FLOW_CONTINUE && mover.passed_over) {
        flow = flow_if(refuse_integer(machine, &(Node){.place = mover.unfit}));
    }
    locate_fault(machine, flow != FLOW_FAILED, state, turn);
    arena_release(&machine->scratch, mark);
    return flow;
}

Flow machine_moves(Machine *machine, const Value *state, int turn, MoveVisitor visit, void *data) {
    const Game *game = machine->game;
    return run_move_rules(machine, game->moves, game->move_count, state, turn, visit, data);
}

Flow machine_rule_moves(Machine *machine, const MoveRule *rule, const Value *state, int turn,
                        MoveVisitor visit, void *data) {
    return run_move_rules(machine, rule, 1, state, turn, visit, data);
}

static Flow ignore_move(void *data, const Move *move) {
    (void)data;
    (void)move;
    return FLOW_CONTINUE;
}

bool machine_find_dropped_move(Machine *machine, int64_t *from, int64_t *to) {
    const Game *game = machine->game;
    const Domain *domain = &game->state[0].domain;
    const Node *low = domain->items.low;
    if (game->state_count > 1 || domain->depth > 0 || !low || low->kind != NODE_INTEGER ||
        low->integer < 1 || low->integer > INT32_MAX) {
        return false;
    }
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
        const EndRule *rule = &machine->game->endings[i];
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
    const Game *game = machine->game;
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
    Machine *machine;
    const Node *items;
    Value *frame;
    Text *output;
} Printer;

static Flow print_line(void *data) {
    const Printer *printer = data;
    Value items;
    if (!evaluate(printer->machine, printer->items, printer->frame, &items)) {
        return FLOW_FAILED;
    }
    value_print(printer->output, printer->machine->width, STYLE_FLAT, printer->items->type, items);
    text_append(printer->output, "\n");
    return flow_if(!printer->output->failed);
}

bool machine_print(Machine *machine, const PrintRule *rule, Text *output) {
    ArenaMark mark = arena_mark(&machine->scratch);
    Printer printer = {machine, rule->items,
                       open_frame(machine, machine->game->slot_count, NULL, 0), output};
    bool done = printer.frame && run_clauses(machine, rule->clauses.items, rule->clauses.count,
                                             printer.frame, print_line, &printer) != FLOW_FAILED;
    arena_release(&machine->scratch, mark);
    return locate_fault(machine, done, NULL, 0);
}
