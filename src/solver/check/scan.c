#include "solver/check/scan.h"

#include "base/effort.h"
#include "base/numbers.h"
#include "solver/route.h"

enum { LONGEST_LINE = 8 };

bool scan_open(Scan *scan, Machine *exact, bool plain, const CheckRequest *request, Arena *arena,
               CheckReport *report) {
    const Game *game = machine_game(exact);
    *scan = (Scan){request, report, arena, machine_task(exact), .stuck = false};
    bool varies = false;
    for (int i = 0; i < game->parameter_count; i++) {
        Value value = {0};
        varies = varies || report->variables[i];
        if (game->parameters[i].in_rules && machine_has_parameter(exact, i)) {
            scan->stuck |= !machine_parameter(exact, i, &value) ||
                           !value_fits(game->parameters[i].variable.type, value);
        }
    }
    if (task_failed(scan->task) || !reference_open(&scan->reference, exact, request->measure, plain,
                                                   !varies && !scan->stuck)) {
        return false;
    }
    scan->machine = scan->reference.machine;
    scan->order =
        (Enumeration){.draft = &scan->draft,
                      .turns = game->partizan || node_uses(request->formula->root, game->turn)};
    return draft_open_positions(&scan->draft, scan->machine, report->variables);
}

void scan_close(Scan *scan) {
    enumeration_free(&scan->order);
    draft_close(&scan->draft);
    reference_close(&scan->reference);
}

bool check_agrees(const CheckRequest *request, Value claimed, Value truth) {
    if (request->measure == MEASURE_OUTCOME) {
        return (claimed.integer != 0) == (truth.integer == request->outcome);
    }
    return claimed.integer == truth.integer;
}

static bool real_measure(Scan *scan, const Position *position, Value *truth) {
    Measure measure = scan->request->measure;
    if (scan->known) {
        if (!claim_evaluate(scan->machine, scan->known, position->parts, position->turn, truth)) {
            return false;
        }
        truth->integer =
            measure == MEASURE_OUTCOME ? outcome_of(scan->known->measure, *truth) : truth->integer;
        return true;
    }
    return reference_measure(&scan->reference, position, &truth->integer);
}

static bool widen(Scan *scan, const Type *type, Value value, Value *exact) {
    return value_convert(scan->arena, WIDTH_64, WIDTH_EXACT, type, value, exact);
}

static bool record_counterexample(Scan *scan, const Position *position, Value claimed,
                                  Value truth) {
    const Game *game = machine_game(scan->machine);
    Value *parameters = arena_allocate(scan->arena, game->parameter_count + 1, sizeof *parameters);
    Counterexample found = {
        .parameters = parameters, .has_truth = true, .smallest = true, .searched = !scan->known};
    bool done =
        parameters && widen(scan, &type_integer, claimed, &found.claimed) &&
        widen(scan, &type_integer, truth, &found.truth) &&
        position_convert(scan->arena, game, WIDTH_64, WIDTH_EXACT, position, &found.position);
    for (int i = 0; done && i < game->parameter_count; i++) {
        done = !scan->report->variables[i] || widen(scan, game->parameters[i].variable.type,
                                                    scan->draft.values[i], &parameters[i]);
    }
    if (done) {
        scan->report->result = CHECK_REFUTED;
        scan->report->method = scan->known ? "comparison with a proved pattern" : "search";
        scan->report->counterexample = found;
    }
    return done;
}

static Flow compare_next(Scan *scan, int64_t last_size) {
    Enumeration *order = &scan->order;
    const Draft *draft = &scan->draft;
    int64_t size = order->size;
    Flow listed = enumeration_next(order);
    if (order->size > size) {
        scan->count += scan->pending;
        scan->pending = 0;
    }
    if (listed != FLOW_CONTINUE || order->size > last_size) {
        return listed == FLOW_FAILED                         ? FLOW_FAILED
               : order->exhausted || order->size > last_size ? FLOW_STOP
                                                             : FLOW_CONTINUE;
    }
    Position position = {draft->state, 1, machine_game(scan->machine)->partizan ? draft->turn : 0};
    Value truth;
    Value claimed;
    if (!real_measure(scan, &position, &truth)) {
        return FLOW_FAILED;
    }
    position.turn = draft->turn;
    if (!machine_formula(scan->machine, scan->request->formula, draft->state, draft->turn,
                         &claimed)) {
        scan->report->formula_failed = scan->task->error.failure == FAILURE_INVALID;
        return FLOW_FAILED;
    }
    if (!check_agrees(scan->request, claimed, truth)) {
        return record_counterexample(scan, &position, claimed, truth) ? FLOW_STOP : FLOW_FAILED;
    }
    scan->pending++;
    task_report(scan->task, "positions", scan->count + scan->pending, 0);
    return FLOW_CONTINUE;
}

bool scan_on(Scan *scan, int64_t steps, int64_t last_size) {
    Task *task = scan->task;
    Arena *scratch = machine_scratch(scan->machine);
    Allowance outer = task_begin_optional_attempt(task, steps);
    Flow flow = scan->stuck ? FLOW_STOP : FLOW_CONTINUE;
    while (flow == FLOW_CONTINUE) {
        ArenaMark mark = arena_mark(scratch);
        flow = compare_next(scan, last_size);
        arena_release(scratch, mark);
    }
    enumeration_rewind(&scan->order);
    scan->pending = 0;
    scan->stuck |= task_failed(task) && task->error.failure != FAILURE_ALLOWANCE;
    if (task->error.failure == FAILURE_OVERFLOW) {
        task_clear(task);
    } else if (task->error.failure == FAILURE_MEMORY) {
        search_forget(scan->reference.search);
    }
    return task_end_attempt(task, outer);
}

void scan_describe(const Scan *scan, Text *text) {
    const Game *game = machine_game(scan->machine);
    const Node *low = game->state[0].domain.items.low;
    int64_t last = scan->order.size - 1;
    bool heaps = game->state_count == 1 && game_has_integer_state(game) && low &&
                 low->kind == NODE_INTEGER && low->integer >= 0 && !scan->order.turns;
    for (int i = 0; i < game->parameter_count; i++) {
        heaps = heaps && !scan->report->variables[i];
    }
    if (scan->count == 0) {
        text_append(text, "no positions");
    } else if (heaps) {
        text_format(text, "%s = ", game->state[0].variable.name);
        text_append_count(text, low->integer);
        text_append(text, "..");
        text_append_count(text, last);
    } else {
        text_append(text, scan->count > 1 ? "all " : "the ");
        text_append_count(text, scan->count);
        text_append(text, scan->count > 1 ? " positions" : " position");
        if (!enumeration_is_complete(&scan->order)) {
            text_append(text, game_has_integer_state(game) ? " with no number above "
                                                           : " with no number or length above ");
            text_append_count(text, last);
        }
    }
}

// Picks the first of the best moves.
typedef struct {
    Scan *scan;
    const Position *from;
    bool found;
    int64_t worth;
    Position next; // in the report's arena
} Chooser;

static Flow consider(void *data, const Option *option) {
    Chooser *chooser = data;
    Machine *machine = chooser->scan->machine;
    const Game *game = machine_game(machine);
    int64_t worth = option->outcome == OUTCOME_WIN ? 2 : option->outcome == OUTCOME_DRAW;
    worth = game->points ? option->margin : worth;
    if (chooser->found && worth <= chooser->worth) {
        return FLOW_CONTINUE;
    }
    Position next;
    chooser->found = true;
    chooser->worth = worth;
    return flow_if(
        position_after(machine_scratch(machine), game, chooser->from, option->component,
                       option->move, &next) &&
        position_convert(chooser->scan->arena, game, WIDTH_64, WIDTH_64, &next, &chooser->next));
}

static bool play_line(Scan *scan, Position position, Counterexample *example) {
    const Game *game = machine_game(scan->machine);
    Position *line = arena_allocate(scan->arena, LONGEST_LINE, sizeof *line);
    example->line = line;
    for (example->line_length = 0; line && example->line_length < LONGEST_LINE;
         example->line_length++) {
        Chooser chooser = {.scan = scan, .from = &position};
        bool skipped = false;
        // Only a winning move is sure to be the best where some were not weighed.
        if (search_easy_options(scan->reference.search, &position, consider, &chooser, &skipped) ==
                FLOW_FAILED ||
            !chooser.found || (skipped && (game->points || chooser.worth < 2)) ||
            !position_convert(scan->arena, game, WIDTH_64, WIDTH_EXACT, &chooser.next,
                              &line[example->line_length])) {
            break;
        }
        position = chooser.next;
    }
    return !task_failed(scan->task);
}

static bool search_example(Scan *scan, Counterexample *example) {
    const Game *game = machine_game(scan->machine);
    Position position;
    if (!position_convert(scan->arena, game, WIDTH_EXACT, WIDTH_64, &example->position,
                          &position)) {
        return false;
    }
    for (int i = 0; i < game->parameter_count; i++) {
        Value value;
        if (scan->report->variables[i] &&
            !(value_convert(scan->arena, WIDTH_EXACT, WIDTH_64, game->parameters[i].variable.type,
                            example->parameters[i], &value) &&
              machine_set_parameter(scan->machine, i, value))) {
            return false;
        }
    }
    position.turn = game->partizan ? position.turn : 0;
    Value truth;
    if (!search_measure(scan->reference.search, scan->request->measure, &position,
                        &truth.integer) ||
        !widen(scan, &type_integer, truth, &example->truth)) {
        return false;
    }
    example->has_truth = example->searched = true;
    return play_line(scan, position, example);
}

bool scan_examine(Scan *scan) {
    Allowance outer = task_begin_attempt(scan->task, EXAMINING_STEPS);
    if (!scan->stuck && !search_example(scan, &scan->report->counterexample) &&
        scan->task->error.failure == FAILURE_OVERFLOW) {
        task_clear(scan->task);
    }
    return task_end_attempt(scan->task, outer);
}
