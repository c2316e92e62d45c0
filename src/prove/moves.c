// Solves for the moves from one position that reach a claimed value: an automaton for them all is
// made, and its solutions are read off in order.
#include "base/effort.h"
#include "prove/obligations.h"
#include "prove/prove.h"
#include "prove/readings.h"
#include "prove/witness.h"
#include "rules/big_integer.h"

typedef struct {
    Model model;
    const Value *state;
    int turn;
    Value target;
    MoveVisitor visit;
    void *data;
    VECTOR(Truth) wanted; // the moves of each transition that reach the target
} Request;

static const Fact *fix_position(Request *request) {
    Model *model = &request->model;
    const Situation *now = &model->situations[0];
    int64_t constant = 0;
    const Fact *position = term_as_constant(now->turn, &constant)
                               ? now->inside
                               : fact_and(model->logic, now->inside,
                                          term_compare_constant(model->algebra, OPERATION_EQUAL,
                                                                now->turn, request->turn));
    for (int i = 0; i < model->game->state_count; i++) {
        position = fact_and(model->logic, position,
                            symbolic_is_value(model->algebra, now->state[i], request->state[i]));
    }
    for (int i = 0; i < model->game->parameter_count; i++) {
        if (model->translator.parameters[i]) {
            algebra_decline(model->algebra, "moves while a parameter has no value");
        }
    }
    return fact_named(model->logic, "here", fix_anchors(model->algebra, position));
}

static const Fact *reaches_target(Request *request, const Transition *transition) {
    Model *model = &request->model;
    Algebra *algebra = model->algebra;
    if (model->claim->measure == MEASURE_OUTCOME) {
        return leaves_outcome(model, transition, (Outcome)request->target.integer);
    }
    mpz_t number;
    mpz_init(number);
    integer_to_gmp(WIDTH_EXACT, request->target, number);
    Value scale = integer_value(model->claim->measure == MEASURE_VALUE ? -1 : 1);
    if (model->scale.count > 0) {
        choose_value(algebra, algebra->actual, symbolic_number(model->scale), algebra->arena,
                     &scale);
    }
    IntegerView view;
    mpz_mul(number, number, integer_view(&view, WIDTH_EXACT, scale));
    const Fact *reaches = NULL;
    if (model->claim->measure == MEASURE_VALUE) {
        reaches = term_is_number(algebra, claimed_worth(model, transition), number);
    } else if (mpz_cmpabs_ui(number, UINT8_MAX) <= 0) {
        reaches = leaves_grundy(model, transition, term_constant(algebra, mpz_get_si(number)));
    } else {
        int variable = algebra_variable(algebra, NULL, false, NO_BOUND);
        Term value = term_variable(algebra, variable);
        reaches = fact_and(model->logic, term_is_number(algebra, value, number),
                           leaves_grundy(model, transition, value));
        reaches = fact_exists_one(model->logic, variable, reaches);
    }
    mpz_clear(number);
    return reaches;
}

// Makes the automata. `*complete` is whether they hold every move that reaches the target.
static bool prepare(Request *request, bool *complete) {
    Model *model = &request->model;
    Logic *logic = model->logic;
    if (!model_build(model)) {
        return false;
    }
    const Fact *position = fix_position(request);
    *complete = !model->omits_moves;
    for (int64_t i = 0; i < model->transitions.count; i++) {
        const Transition *transition = &model->transitions.items[i];
        Truth moves = truth_where(logic, position, transition->legal);
        moves = truth_and(logic, moves, truth_exactly(reaches_target(request, transition)));
        moves = truth_exists(logic, transition->hidden, truth_named(logic, "wanted", moves));
        *complete =
            fact_is_impossible(logic, fact_unless(logic, moves.may, moves.must)) && *complete;
        fact_is_impossible(logic, moves.must);
        (void)VECTOR_PUSH(logic->task, &request->wanted, moves);
    }
    return model_is_faultless(model, position) && !task_failed(logic->task);
}

// Takes one move out of `*moves`. False where none is left, and on failure.
static bool take_move(Model *model, const Transition *transition, const Fact **moves, Move *move) {
    Arena *scratch = machine_scratch(model->translator.machine);
    int state_count = model->game->state_count;
    Value *parts = arena_allocate(scratch, transition->part_count * state_count + 1, sizeof *parts);
    if (!parts || fact_is_impossible(model->logic, *moves)) {
        return false;
    }
    const Fact *chosen = *moves;
    for (int i = 0; i < transition->part_count * state_count; i++) {
        Symbolic symbolic = model->situations[1 + i / state_count].state[i % state_count];
        chosen = choose_value(model->algebra, chosen, symbolic, scratch, &parts[i]);
    }
    *moves = fact_unless(model->logic, *moves, chosen);
    *move =
        (Move){.parts = parts, .part_count = transition->part_count, .again = transition->again};
    return !task_failed(model->logic->task);
}

static Flow visit_moves(Request *request, int64_t index) {
    Model *model = &request->model;
    Task *task = model->logic->task;
    Arena *scratch = machine_scratch(model->translator.machine);
    const Fact *moves = request->wanted.items[index].must;
    Flow flow = FLOW_CONTINUE;
    for (bool taken = true; taken && flow == FLOW_CONTINUE;) {
        ArenaMark mark = arena_mark(scratch);
        Allowance outer = task_begin_attempt(task, AUTOMATON_MOVE_STEPS);
        Move move;
        taken = take_move(model, &model->transitions.items[index], &moves, &move);
        flow = task_failed(task) ? FLOW_STOP : FLOW_CONTINUE;
        if (!task_end_attempt(task, outer)) {
            flow = FLOW_FAILED;
        } else if (taken) {
            flow = request->visit(request->data, &move);
        }
        arena_release(scratch, mark);
    }
    return flow;
}

Flow prove_moves_to(Machine *machine, const Claim *claim, const Value *state, int turn,
                    Value target, MoveVisitor visit, void *data) {
    Task *task = machine_task(machine);
    Claim form = claim_in_one_form(claim);
    if (form.automaton && form.automaton->base > LARGEST_RADIX) {
        return FLOW_STOP;
    }
    Readings readings = readings_begin(&form);
    Flow flow = FLOW_STOP;
    bool ready = false;
    for (int i = 0; i < readings.count && !ready && flow != FLOW_FAILED; i++) {
        Request request = {
            .state = state, .turn = turn, .target = target, .visit = visit, .data = data};
        model_init(&request.model, machine, &form, readings.items[i]);
        const Game *game = request.model.game;
        if (game->state_count == 1 && game->state[0].variable.type->kind == TYPE_LIST) {
            request.model.translator.list_length = state[0].list->length;
        }
        Allowance outer = task_begin_attempt(task, MOVE_AUTOMATON_STEPS);
        bool complete = false;
        ready = prepare(&request, &complete);
        flow = !task_end_attempt(task, outer) ? FLOW_FAILED : ready ? FLOW_CONTINUE : FLOW_STOP;
        for (int64_t j = 0; j < request.wanted.count && flow == FLOW_CONTINUE; j++) {
            flow = visit_moves(&request, j);
        }
        flow = flow == FLOW_CONTINUE && !complete ? FLOW_STOP : flow;
        readings_follow(&readings, readings.items[i], &request.model, false);
        VECTOR_FREE(&request.wanted);
        model_free(&request.model);
    }
    return flow;
}
