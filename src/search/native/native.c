#include "search/native/native.h"

#include <assert.h>

#include "base/effort.h"
#include "search/native/rules_program.h"

static_assert(sizeof(Move) == sizeof(SharedMove) &&
                  offsetof(Move, ways) == offsetof(SharedMove, ways) &&
                  offsetof(Move, again) == offsetof(SharedMove, again),
              "compiled code fills this directly");

struct Native {
    Search *search;
    int64_t revision;
    int64_t steps; // that the interpreter took
    int64_t reviewed_at;
    Module *module;
    bool is_hopeless; // the rules cannot be compiled
    bool is_attached; // to the present parameters, or that was tried
    bool is_ready;
    MovesEntry moves;
    EndingEntry ending;
    CanonEntry canon;
};

Native *native_create(Search *search) {
    Native *native = memory_allocate(search->task, 1, sizeof *native);
    if (native) {
        native->search = search;
    }
    return native;
}

void native_destroy(Native *native) {
    module_unload(native->module);
    memory_free(native);
}

bool native_is_in_use(const Native *native) {
    return native->is_ready;
}

void native_begin(Native *native) {
    native->reviewed_at = task_steps(native->search->task);
    if (native->revision != native->search->revision) {
        native->is_attached = native->is_ready = false;
    } else if (native->is_ready) {
        module_prepare_call(native->module);
    }
    native->revision = native->search->revision;
}

static bool is_worth_compiling(const Native *native) {
    const Task *task = native->search->task;
    if (native->search->options.compiles_at_once) {
        return true;
    }
    bool is_repaid = native->search->times_to_come > STEPS_WORTH_COMPILING / (native->steps + 1);
    return native->steps >= (is_repaid ? STEPS_BEFORE_COMPILING_EARLY : STEPS_BEFORE_COMPILING) &&
           (native->steps >= STEPS_WORTH_COMPILING ||
            task->allowance.last_step - task_steps(task) >= STEPS_WORTH_COMPILING) &&
           task_steps_in_time_limit(task) >= 2 * STEPS_WORTH_COMPILING;
}

static bool compile(Native *native) {
    Search *search = native->search;
    Allowance outer = task_begin_attempt(search->task, TRANSLATION_STEPS);
    Module *module = native->module = compile_rules(search->machine);
    bool may_go_on = task_end_attempt(search->task, outer);
    native->is_hopeless = !module && may_go_on;
    if (module) {
        native->moves = (MovesEntry)module_function(module, "enter_moves");
        native->ending = (EndingEntry)module_function(module, "enter_ending");
        native->canon = (CanonEntry)module_function(module, "enter_canon");
    }
    return may_go_on;
}

bool native_review(Native *native) {
    Task *task = native->search->task;
    if (native->is_attached || native->is_hopeless || native->search->options.plain) {
        return true;
    }
    native->steps += task_steps(task) - native->reviewed_at;
    native->reviewed_at = task_steps(task);
    if (!native->module && is_worth_compiling(native) && !compile(native)) {
        return false;
    }
    if (native->module) {
        native->is_ready = module_attach(native->module);
        native->is_attached = !task_failed(task);
        module_prepare_call(native->module);
    }
    return !task_failed(task);
}

// Tells whether the interpreter is to take over. It then keeps the work for these parameters.
static bool give_up(Native *native) {
    bool takes_over = !task_failed(native->search->task);
    native->is_ready = native->is_ready && !takes_over;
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
    if (!native->is_ready) {
        return machine_moves(search->machine, state, turn, visit, data);
    }
    Remainder remainder = {visit, data, 0};
    ArenaMark mark = arena_mark(search->scratch);
    int flow = native->moves(state, turn, visit, data, &remainder.skipped);
    arena_release(search->scratch, mark);
    if (flow != GAVE_UP) {
        return (Flow)flow;
    }
    return give_up(native)
               ? machine_moves(search->machine, state, turn, visit_remainder, &remainder)
               : FLOW_FAILED;
}

bool native_ending(Native *native, const Value *state, int turn, bool stuck, Ending *ending) {
    const Game *game = native->search->game;
    if (native->is_ready && (stuck ? game->final_payoff != NULL : game->ending_count > 0)) {
        Value payoff = {0};
        int rule = native->ending(state, turn, stuck, &payoff);
        if (rule != GAVE_UP) {
            Outcome outcome = rule > 0 && !game->points ? game->endings[rule - 1].outcome
                                                        : outcome_of_margin(payoff.integer);
            *ending = (Ending){.ended = stuck || rule > 0, .outcome = outcome, .payoff = payoff};
            return true;
        }
        if (!give_up(native)) {
            return false;
        }
    }
    return (stuck ? machine_stuck : machine_ending)(native->search->machine, state, turn, ending);
}

bool native_canon(Native *native, const Value *state, int turn, Value *canonical) {
    if (native->is_ready && native->canon(state, turn, canonical) != GAVE_UP) {
        return true;
    }
    return give_up(native) && machine_canon(native->search->machine, state, turn, canonical);
}
