// Calls of helpers, which are memoised and may go very deep, and of the solver.
//
// Only a few calls at a time are on the C stack, which is small in a browser. When one more is
// needed they are all postponed to a backlog, and then made again from there, the deepest first.
// Little is lost, since helpers are pure and finished calls are remembered.
#include <string.h>

#include "rules/interpreter/interpreter.h"

enum { MOST_CALLS_ON_STACK = 100 };

// Memo.by_number may have this many places for each call that is remembered.
enum { PLACES_PER_CALL = 8 };

typedef enum { CALL_NEW, CALL_RUNNING, CALL_DONE, CALL_FAULTY } CallStage;

typedef struct {
    Error error;
    bool faulted; // as Machine.faulted
} Fault;

typedef struct {
    union {
        Value result;
        const Fault *fault;
    };
    CallStage stage;
} Entry;

struct Memo {
    KeySet keys;
    VECTOR(Entry) entries;
    Arena results;
    // Copies of finished entries, found without hashing: by the one integer argument, or at 0 for a
    // helper without arguments.
    VECTOR(Entry) by_number;
};

typedef struct {
    const Node *node;
    const Value *arguments;
    Memo *memo;
    int64_t number; // of its entry
} Call;

// What an outermost call still has to do.
struct Backlog {
    VECTOR(Call) postponed; // each was made by the one before it, and its entry is CALL_RUNNING
    VECTOR(Call) faulty;    // those whose entry is CALL_FAULTY, until their callers have seen that
    const Fault *last_fault;
    Arena arena;
};

static Entry *entry_of(const Call *call) {
    return &call->memo->entries.items[call->number];
}

static Memo *memo_of(Machine *machine, const Helper *helper) {
    while (machine->memos.count <= helper->index) {
        if (!VECTOR_PUSH(machine->task, &machine->memos, NULL)) {
            return NULL;
        }
    }
    Memo **memo = &machine->memos.items[helper->index];
    if (!*memo) {
        *memo = memory_allocate(machine->task, 1, sizeof **memo);
        if (*memo) {
            **memo = (Memo){.keys = {.task = machine->task}, .results = {.task = machine->task}};
        }
    }
    return *memo;
}

void forget_calls(Machine *machine, bool all) {
    for (int64_t i = 0; i < machine->memos.count; i++) {
        Memo *memo = machine->memos.items[i];
        if (memo && (all || !machine->game->helpers.items[i]->in_rules)) {
            key_set_free(&memo->keys);
            VECTOR_FREE(&memo->entries);
            VECTOR_FREE(&memo->by_number);
            arena_free(&memo->results);
            memory_free(memo);
            machine->memos.items[i] = NULL;
        }
    }
}

// Runs a call's body, and keeps its result.
static bool run_body(Machine *machine, const Call *call) {
    Calls *calls = &machine->calls;
    const Helper *helper = call->node->helper;
    if (calls->depth + calls->backlog->postponed.count > DEEPEST_CALL) {
        return fault_as(machine, FAILURE_LIMIT, call->node,
                        "%.60s passes the limit of 100,000 calls deep", helper->name);
    }
    if (calls->depth == MOST_CALLS_ON_STACK) {
        calls->postponing = true;
        return task_fail(machine->task, FAILURE_LIMIT, NOWHERE, "postponed");
    }
    ArenaMark mark = arena_mark(&machine->scratch);
    Value result;
    calls->depth++;
    Arena *results = &call->memo->results;
    bool is_index = node_calls(helper->body, BUILTIN_GROUPED) && machine->width == WIDTH_64 &&
                    !type_is_sequence(helper->type->items[0]->items[0]);
    bool done = is_index ? group_lastingly(machine, helper->body, call->arguments, results, &result)
                         : evaluate(machine, helper->body, call->arguments, &result) &&
                               allow_whole(machine, call->node, helper->type, result) &&
                               value_copy(results, machine->width, helper->type, result, &result);
    calls->depth--;
    arena_release(&machine->scratch, mark);
    if (done) {
        *entry_of(call) = (Entry){.result = result, .stage = CALL_DONE};
    }
    return done;
}

// Adds a call to the backlog while the C stack unwinds. Without memory, that becomes a failure.
static bool postpone(Machine *machine, Call call) {
    Backlog *backlog = machine->calls.backlog;
    const Helper *helper = call.node->helper;
    Value *copies = arena_allocate(&backlog->arena, helper->argument_count, sizeof *copies);
    bool done = copies != NULL;
    for (int i = 0; done && i < helper->argument_count; i++) {
        done = value_copy(&backlog->arena, machine->width, helper->arguments[i].type,
                          call.arguments[i], &copies[i]);
    }
    call.arguments = copies;
    if (done && VECTOR_PUSH(machine->task, &backlog->postponed, call)) {
        return true;
    }
    machine->calls.postponing = false;
    task_clear(machine->task);
    return fault_as(machine, FAILURE_MEMORY, call.node,
                    "%.60s calls itself too deeply for the memory at hand", helper->name);
}

// Keeps the error of a postponed call for its caller, which may be one that forgives it.
static bool hold_fault(Machine *machine, const Call *call) {
    Backlog *backlog = machine->calls.backlog;
    Fault fault = {machine->task->error, machine->faulted};
    const Fault *last = backlog->last_fault;
    machine->faulted = false;
    task_clear(machine->task);
    if (!last || memcmp(&last->error.place, &fault.error.place, sizeof(Place)) != 0 ||
        strcmp(last->error.message, fault.error.message) != 0) {
        Fault *kept = arena_allocate(&backlog->arena, 1, sizeof *kept);
        if (!kept) {
            return false;
        }
        *kept = fault;
        backlog->last_fault = kept;
    }
    if (!VECTOR_PUSH(machine->task, &backlog->faulty, *call)) {
        return false;
    }
    *entry_of(call) = (Entry){.fault = backlog->last_fault, .stage = CALL_FAULTY};
    return true;
}

// The calls from `first` on were postponed from the deepest outwards, and the deepest comes next.
static void resume_from_deepest(Machine *machine, int64_t first) {
    Call *calls = machine->calls.backlog->postponed.items;
    for (int64_t last = machine->calls.backlog->postponed.count - 1; first < last;
         first++, last--) {
        Call outer = calls[last];
        calls[last] = calls[first];
        calls[first] = outer;
    }
    machine->calls.postponing = false;
    task_clear(machine->task);
}

static bool work_off_backlog(Machine *machine, const Call *outermost) {
    Backlog *backlog = machine->calls.backlog;
    for (;;) {
        int64_t count = backlog->postponed.count;
        Call call = count > 0 ? backlog->postponed.items[count - 1] : *outermost;
        bool done = run_body(machine, &call);
        if (machine->calls.postponing) {
            resume_from_deepest(machine, count);
        } else if (count == 0 ||
                   !(done || (task_is_invalid(machine->task) && hold_fault(machine, &call)))) {
            return done;
        } else {
            backlog->postponed.count--;
        }
    }
}

static bool run_outermost(Machine *machine, const Call *call) {
    Backlog backlog = {.arena = {.task = machine->task}};
    machine->calls = (Calls){.backlog = &backlog};
    bool done = work_off_backlog(machine, call);
    machine->calls = (Calls){0};
    if (backlog.postponed.capacity > 0) {
        for (int64_t i = 0; i < backlog.postponed.count; i++) {
            entry_of(&backlog.postponed.items[i])->stage = CALL_NEW;
        }
        for (int64_t i = 0; i < backlog.faulty.count; i++) {
            entry_of(&backlog.faulty.items[i])->stage = CALL_NEW;
        }
        VECTOR_FREE(&backlog.postponed);
        VECTOR_FREE(&backlog.faulty);
    }
    arena_free(&backlog.arena);
    return done;
}

// The number of the call's entry, which is added if it is new; -1 on failure.
static int64_t find_entry(Machine *machine, const Call *call) {
    Memo *memo = call->memo;
    const Helper *helper = call->node->helper;
    Bytes *key = &machine->key;
    key->count = 0;
    bool done = VECTOR_RESERVE(machine->task, &memo->entries, memo->entries.count + 1);
    for (int i = 0; done && i < helper->argument_count; i++) {
        const Type *type = helper->arguments[i].type;
        done = (!type_is_sequence(type) ||
                allow_whole(machine, call->node, type, call->arguments[i])) &&
               value_encode(machine->task, key, machine->width, type, call->arguments[i]);
    }
    bool added = false;
    int64_t number = done && task_charge(machine->task, 1 + key->count / 32)
                         ? key_set_add(&memo->keys, key->items, key->count, &added)
                         : -1;
    if (number >= 0 && added) {
        memo->entries.items[memo->entries.count++] = (Entry){.stage = CALL_NEW};
    }
    return number;
}

// Leaves the call's entry CALL_DONE, or fails.
static bool run_memoised(Machine *machine, const Call *call) {
    Entry *entry = entry_of(call);
    switch (entry->stage) {
    case CALL_DONE:
        return true;
    case CALL_RUNNING:
        return fault(machine, call->node, "%.60s calls itself with the same arguments, for ever",
                     call->node->helper->name);
    case CALL_FAULTY:
        machine->task->error = entry->fault->error;
        machine->faulted = entry->fault->faulted;
        return false;
    case CALL_NEW:
        break;
    }
    entry->stage = CALL_RUNNING;
    bool done = machine->calls.backlog ? run_body(machine, call) : run_outermost(machine, call);
    if (!done && !(machine->calls.postponing && postpone(machine, *call))) {
        entry_of(call)->stage = CALL_NEW;
    }
    return done;
}

// A call's place in Memo.by_number, which is negative where it has none.
static inline int64_t number_of_call(const Helper *helper, const Value *arguments) {
    if (helper->argument_count == 0) {
        return 0;
    }
    bool takes_number = helper->argument_count == 1 && type_is_number(helper->arguments[0].type);
    return takes_number ? arguments[0].integer : -1;
}

static bool note_by_number(Task *task, Memo *memo, int64_t number, Value result) {
    if (number < 0 || number >= PLACES_PER_CALL * memo->entries.count) {
        return true;
    }
    while (memo->by_number.count <= number) {
        if (!VECTOR_PUSH(task, &memo->by_number, (Entry){.stage = CALL_NEW})) {
            return false;
        }
    }
    memo->by_number.items[number] = (Entry){.result = result, .stage = CALL_DONE};
    return true;
}

// Kept apart from call_helper, so that a call found by its number does not pay for its registers.
__attribute__((noinline)) static bool call_by_key(Machine *machine, const Node *node,
                                                  const Value *arguments, Value *result) {
    Call call = {node, arguments, memo_of(machine, node->helper), -1};
    call.number = call.memo ? find_entry(machine, &call) : -1;
    if (call.number < 0 || !run_memoised(machine, &call)) {
        return false;
    }
    int64_t number = number_of_call(node->helper, arguments);
    *result = entry_of(&call)->result;
    return note_by_number(machine->task, call.memo, number, *result);
}

bool call_helper(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    const Helper *helper = node->helper;
    const Memo *memo =
        helper->index < machine->memos.count ? machine->memos.items[helper->index] : NULL;
    uint64_t number = number_of_call(helper, arguments);
    if (!memo || number >= (uint64_t)memo->by_number.count ||
        memo->by_number.items[number].stage != CALL_DONE) {
        return call_by_key(machine, node, arguments, result);
    }
    *result = memo->by_number.items[number].result;
    task_spend(machine->task, 1);
    return true;
}

// The first and last heap of `count_losing` are positions too, unless there are none between them.
static bool check_query_domain(Machine *machine, const Node *node, const Value *arguments) {
    bool counts = node->query == QUERY_COUNT_LOSING;
    if (counts && integer_compare(machine->width, arguments[0], arguments[1]) > 0) {
        return true;
    }
    if (machine_require_state(machine, arguments) &&
        (!counts || machine_require_state(machine, arguments + 1))) {
        return true;
    }
    if (machine->task->error.place.line == 0) {
        machine->task->error.place = node->place;
    }
    return false;
}

bool call_query(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    ArenaMark mark = arena_mark(&machine->scratch);
    // Even an answer that the solver only looks up costs as much as a few loop passes.
    if (!task_charge(machine->task, 3) || !check_query_domain(machine, node, arguments)) {
        return false;
    }
    int64_t turn = arguments[node->count - 1].integer;
    if (turn != 0 && turn != 1) {
        return fault(machine, node, "turn must be 0 or 1");
    }
    if (!machine->query_handler) {
        return task_fail(machine->task, FAILURE_LIMIT, node->place,
                         "the solver cannot be asked here");
    }
    // Helpers that the solver calls count their depth anew, so postponing never unwinds the solver.
    Calls outer = machine->calls;
    machine->calls = (Calls){0};
    bool done = machine->query_handler(machine->query_data, node->query, arguments,
                                       machine->game->partizan ? (int)turn : 0, result);
    machine->calls = outer;
    if (!done && task_is_invalid(machine->task) && machine->task->error.place.line == 0) {
        machine->task->error.place = node->place;
    }
    if (done && !is_big(machine, *result)) {
        arena_release(&machine->scratch, mark);
    }
    return done;
}
