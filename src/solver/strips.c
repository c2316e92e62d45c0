#include "solver/strips.h"

#include "base/numbers.h"
#include "boards/strips/strip.h"

// Search of the board itself soon solves a shorter strip, and also gives lengths of play.
enum { SHORTEST_LONG_STRIP = 64 };

static const RunNames NAMES = {"n", "l", "r", "i"};

struct StripSolver {
    int64_t revision; // of the original's machine
    Strip strip;
    Game *game; // of the heaps; NULL where the rules are no such game, like the next two
    Machine *machine;
    Solver *solver;
    Integers heaps; // of the last state that was read
};

void strip_solver_destroy(StripSolver *strip) {
    if (strip) {
        solver_destroy(strip->solver);
        machine_destroy(strip->machine);
        game_destroy(strip->game);
        strip_free(&strip->strip);
        VECTOR_FREE(&strip->heaps);
        memory_free(strip);
    }
}

static bool open_heaps(const Solver *solver, StripSolver *strip) {
    Text rules = {.task = solver->task};
    strip_write_game(&strip->strip, &NAMES, &rules);
    strip->game = rules.failed ? NULL : game_parse(solver->task, rules.bytes, rules.length, false);
    text_free(&rules);
    SolverOptions options = {
        .certain_only = true, .threads = solver->options.threads, .up_to = solver->options.up_to};
    strip->machine = strip->game ? machine_create(strip->game, WIDTH_64) : NULL;
    strip->solver = strip->machine ? solver_create(strip->machine, &options) : NULL;
    return strip->solver != NULL;
}

// What was found holds for every length, so it outlasts a change of that parameter alone.
static bool is_current(const Solver *solver, const StripSolver *strip, StripShape shape) {
    const Variable *length = strip_length_parameter(solver->game, shape);
    bool uses_input = false;
    for (int i = 0; i < solver->game->parameter_count; i++) {
        const Declaration *parameter = &solver->game->parameters[i];
        uses_input |= parameter->in_rules && &parameter->variable != length &&
                      (parameter->origin != ORIGIN_PARAM || parameter->fallback);
    }
    return strip->strip.shape.height == shape.height && strip->strip.shape.level == shape.level &&
           (!uses_input || strip->revision == solver->revision);
}

// Returns NULL where the rules are no game of heaps on that shape, and on failure.
static StripSolver *strip_of(Solver *solver, StripShape shape) {
    StripSolver *strip = solver->strip;
    if (!strip || !is_current(solver, strip, shape)) {
        strip_solver_destroy(strip);
        strip = solver->strip = memory_allocate(solver->task, 1, sizeof *strip);
        if (!strip ||
            (strip_find(solver->machine, shape, &strip->strip) && !open_heaps(solver, strip))) {
            return NULL;
        }
        strip->revision = solver->revision;
    }
    return strip->solver ? strip : NULL;
}

// ---- Positions ----

// Returns the number of columns, which is 0 for a grid whose rows differ in length.
static int64_t find_shape(const Game *game, Value state, StripShape *shape) {
    const List *rows = state.list;
    *shape = (StripShape){.height = 1};
    if (game->state[0].domain.depth == 1 || rows->length == 0) {
        return rows->length;
    }
    int64_t width = rows->items[0].list->length;
    bool is_even = true;
    for (int64_t i = 0; i < rows->length; i++) {
        is_even &= rows->items[i].list->length == width;
    }
    *shape = (StripShape){(int)smaller(rows->length, width), rows->length < width};
    return is_even ? larger(rows->length, width) : 0;
}

static bool read_heaps(StripSolver *strip, Value state, Position *heaps, bool *has_threat) {
    strip->heaps.count = 0;
    bool done = strip_read(&strip->strip, state, &strip->heaps, has_threat);
    *heaps = (Position){(const Value *)strip->heaps.items,
                        strip->heaps.count / strip->game->state_count, 0};
    return done;
}

static bool seek_position(Solver *solver, const Question *question, Route *route) {
    StripShape shape;
    Value state = question->position->parts[0];
    int64_t length = find_shape(solver->game, state, &shape);
    StripSolver *strip = length >= SHORTEST_LONG_STRIP ? strip_of(solver, shape) : NULL;
    if (!strip || length < strip->strip.shortest) {
        return !task_failed(solver->task);
    }
    Position heaps;
    bool has_threat = false;
    // The rest of the time is for a pattern of the strip itself.
    Allowance outer =
        task_begin_attempt(solver->task, task_steps_in_time_limit(solver->task) / 2 + 1);
    Route own = {0};
    if (read_heaps(strip, state, &heaps, &has_threat) &&
        route_choose(strip->solver, MEASURE_GRUNDY, &heaps, heaps.count, question->effort, &own) &&
        own.kind != ROUTE_NONE) {
        route->kind = ROUTE_STRIP;
        route->solver = solver;
    }
    return task_end_attempt(solver->task, outer);
}

// Another question may have come between, about a strip of another shape.
bool strip_measure(const Route *route, Machine *machine, const Value *state, Value *result) {
    StripShape shape;
    (void)find_shape(route->solver->game, state[0], &shape);
    StripSolver *strip = strip_of(route->solver, shape);
    Ending ending;
    Position heaps;
    bool has_threat = false;
    *result = integer_value(0);
    if (!strip) {
        return decline_board(route->solver->task);
    }
    if (!machine_ending(machine, state, 0, &ending) ||
        !read_heaps(strip, state[0], &heaps, &has_threat) ||
        (!ending.ended && !has_threat &&
         !solver_measure(strip->solver, MEASURE_GRUNDY, &heaps, &result->integer))) {
        return false;
    }
    if (route->measure == MEASURE_OUTCOME) {
        result->integer = ending.ended                         ? ending.outcome
                          : has_threat || result->integer != 0 ? OUTCOME_WIN
                                                               : OUTCOME_LOSS;
    }
    return true;
}

// ---- Patterns ----

// Sums the heaps' pattern over the runs. It is for a list or string with no end conditions.
static bool seek_pattern(Solver *solver, Measure measure) {
    Game *game = solver->game;
    const Node *least = game->state[0].domain.lengths[0].low;
    StripSolver *strip = game->state[0].domain.depth == 1 && game->ending_count == 0
                             ? strip_of(solver, (StripShape){.height = 1})
                             : NULL;
    const Pattern *found = NULL;
    if (!strip || !strip->strip.is_one_heap ||
        strip->strip.shortest > (least->kind == NODE_INTEGER ? least->integer : 0) ||
        !solver_pattern(strip->solver, MEASURE_GRUNDY, &found) || !found->claim.formula) {
        return !task_failed(solver->task);
    }
    Arena *arena = &solver->arena;
    const Node *sum = strip_sum(&strip->strip, arena, &NAMES,
                                expression_name(arena, game->state[0].variable.name),
                                formula_expression(arena, found->claim.formula));
    bool is_outcome = measure == MEASURE_OUTCOME;
    const Formula *formula =
        formula_create(game, is_outcome ? EXPRESSION(arena, "A == 0", sum) : sum, is_outcome);
    Text text = {.task = solver->task};
    strip_explain(&strip->strip, &NAMES, &text);
    text_format(&text, " %s", found->explanation ? found->explanation : "");
    const char *explanation = text_finish(&text, arena);
    // The user's helpers may hide the builtins of the formula, and then it means something else.
    if (formula && explanation && !node_has(formula->root, NODE_HELPER)) {
        Pattern *pattern = &solver->findings[measure][SCOPE_INSTANCE].pattern;
        *pattern = *found;
        pattern->claim = (Claim){measure, .formula = formula};
        pattern->explanation = explanation;
    }
    task_forgive_invalid(solver->task);
    return !task_failed(solver->task);
}

bool seek_strip_route(Solver *solver, const Question *question, Route *route) {
    if (solver->options.plain || question->is_length || question->part_count != 1 ||
        !strip_may_apply(solver->game) ||
        (question->measure != MEASURE_OUTCOME && solver->game->ending_count > 0)) {
        return true;
    }
    return question->position                   ? seek_position(solver, question, route)
           : question->effort == EFFORT_PATTERN ? seek_pattern(solver, question->measure)
                                                : true;
}
