// Finds the moves of a strip by grounding it at every length up to one that locality shows to be
// enough. The longest gives the moves, and each shorter one must have exactly those that fit it.
#include "boards/strips/strip.h"

#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"

// The rules at one length.
typedef struct {
    Strip *strip;
    Machine *machine; // a copy, whose length may be set
    Task *task;
    Arena arena;
    int length;
    bool is_longest;
    Grounding grounding;
    Sides *found; // for each offset and placing, as in Placing.rights
} Sampler;

// An instance by columns: a bit for each number that it allows, and the number that it writes in an
// empty one.
typedef struct {
    int first;
    int width;
    uint32_t allowed[WIDEST_PLACING];
    uint8_t written[WIDEST_PLACING];
} Window;

enum { ONLY_EMPTY = 1 };

bool strip_may_apply(const Game *game) {
    bool may = rules_may_ground(game) && !game->partizan && game->state[0].domain.depth > 0 &&
               game->state[0].domain.depth <= 2;
    for (int i = 0; may && i < game->ending_count; i++) {
        may = game->endings[i].outcome == game->endings[0].outcome &&
              game->endings[i].outcome != OUTCOME_DRAW;
    }
    return may;
}

// ---- Columns ----

static int place_value(const Strip *strip, int row) {
    int value = 1;
    while (row-- > 0) {
        value *= strip->cells.value_count;
    }
    return value;
}

static Sides all_sides(const Strip *strip) {
    return ((1U << strip->column_values) - 1) | 1U << OPEN;
}

static int column_of(const Sampler *sampler, int cell) {
    StripShape shape = sampler->strip->shape;
    return shape.level == 1 ? cell % sampler->length : cell / shape.height;
}

static void add_touch(const Sampler *sampler, const Touch *touch, Window *window) {
    const Strip *strip = sampler->strip;
    const Cells *cells = &sampler->grounding.cells;
    int column = column_of(sampler, touch->cell) - window->first;
    int unit = place_value(strip, strip->shape.level == 1 ? touch->cell / sampler->length
                                                          : touch->cell % strip->shape.height);
    for (int number = 0; number < strip->column_values; number++) {
        int64_t value = strip->cells.values[number / unit % cells->value_count];
        if (!(touch->needs >> value_number(cells, value) & 1)) {
            window->allowed[column] &= ~(1U << number);
        }
    }
    if (touch->becomes != UNCHANGED) {
        window->written[column] +=
            (uint8_t)(unit * value_number(&strip->cells, cells->values[touch->becomes]));
    }
}

// It is false where the instance is too wide, or empties a cell. One that spans more than half of
// the longest strip is tied to a far end, so on a longer strip it would be wider still.
static bool read_window(const Sampler *sampler, Instance instance, Window *window) {
    int empty = value_number(&sampler->grounding.cells, sampler->strip->cells.values[0]);
    int last = 0;
    *window = (Window){.first = sampler->length};
    for (int i = 0; i < instance.count; i++) {
        int column = column_of(sampler, instance.touches[i].cell);
        window->first = (int)smaller(window->first, column);
        last = (int)larger(last, column);
        if (instance.touches[i].becomes == empty) {
            return false;
        }
    }
    window->width = last + 1 - window->first;
    if (window->width > WIDEST_PLACING ||
        (sampler->is_longest && 2 * window->width > sampler->length)) {
        return false;
    }
    for (int i = 0; i < window->width; i++) {
        window->allowed[i] = (1U << sampler->strip->column_values) - 1;
    }
    for (int i = 0; i < instance.count; i++) {
        add_touch(sampler, &instance.touches[i], window);
    }
    return true;
}

// The sides that a window allows at a column, which it may not read.
static Sides sides_at(const Sampler *sampler, const Window *window, int column) {
    int index = column - window->first;
    uint32_t allowed = index >= 0 && index < window->width ? window->allowed[index] : UINT32_MAX;
    if (column < 0 || column >= sampler->length) {
        return 1U << EDGE;
    }
    return (allowed & all_sides(sampler->strip) & ~(1U << OPEN | ONLY_EMPTY)) |
           (allowed & ONLY_EMPTY) << OPEN;
}

// ---- Moves ----

// The number of the placing with these columns, which it adds if it is new; or -1.
static int64_t find_placing(Sampler *sampler, const Placing *wanted) {
    Strip *strip = sampler->strip;
    for (int64_t i = 0; i < strip->placings.count; i++) {
        const Placing *placing = &strip->placings.items[i];
        if (placing->width == wanted->width &&
            memcmp(placing->columns, wanted->columns, sizeof wanted->columns) == 0) {
            return i;
        }
    }
    return strip->placings.count < MOST_PLACINGS &&
                   VECTOR_PUSH(sampler->task, &strip->placings, *wanted)
               ? strip->placings.count - 1
               : -1;
}

static Sides *found_at(const Sampler *sampler, int offset, int64_t placing) {
    return sampler->found + (placing * sampler->length + offset) * (OPEN + 1);
}

static bool add_move(Sampler *sampler, Instance move) {
    Window window;
    if (!read_window(sampler, move, &window)) {
        return false;
    }
    int start = window.allowed[0] != ONLY_EMPTY;
    int end = window.width - (window.allowed[window.width - 1] != ONLY_EMPTY);
    Placing placing = {.width = end - start};
    bool fits = start < end;
    for (int i = 0; fits && i < window.width; i++) {
        fits = i >= start && i < end ? window.allowed[i] == ONLY_EMPTY : window.written[i] == 0;
    }
    if (fits) {
        memcpy(placing.columns, window.written + start, placing.width);
    }
    int64_t number = fits ? find_placing(sampler, &placing) : -1;
    Sides lefts = sides_at(sampler, &window, window.first + start - 1);
    Sides rights = sides_at(sampler, &window, window.first + end);
    for (int left = 0; number >= 0 && left <= OPEN; left++) {
        Sides own = lefts >> left & 1 ? rights : 0;
        found_at(sampler, window.first + start, number)[left] |= own;
        // Only a strip of its very width shows what a placing does between two edges.
        if (sampler->is_longest || placing.width == sampler->length) {
            sampler->strip->placings.items[number].rights[left] |= own;
        }
    }
    return number >= 0;
}

// A move may fill a neighbour whether or not it is full already. That makes two moves.
static bool add_moves(Sampler *sampler, Instance move, int start) {
    ValueSet empty =
        (ValueSet)(1U << value_number(&sampler->grounding.cells, sampler->strip->cells.values[0]));
    for (int i = start; i < move.count; i++) {
        Touch touch = move.touches[i];
        if (touch.becomes == UNCHANGED || touch.needs == empty) {
            continue;
        }
        Touch *touches = arena_copy(&sampler->arena, move.touches, move.count * sizeof *touches);
        if (!touches || touch.needs != (empty | 1U << touch.becomes)) {
            return false;
        }
        touches[i].needs = empty;
        bool is_added = add_moves(sampler, (Instance){touches, move.count}, i + 1);
        touches[i].needs ^= touch.needs;
        touches[i].becomes = UNCHANGED;
        return is_added && add_moves(sampler, (Instance){touches, move.count}, i + 1);
    }
    return add_move(sampler, move);
}

static bool has_every_placing(const Sampler *sampler) {
    const Strip *strip = sampler->strip;
    const Window unread = {0};
    bool has = true;
    for (int64_t i = 0; has && i < strip->placings.count; i++) {
        const Placing *placing = &strip->placings.items[i];
        for (int offset = 0; offset + placing->width <= sampler->length; offset++) {
            Sides lefts = sides_at(sampler, &unread, offset - 1);
            Sides rights = sides_at(sampler, &unread, offset + placing->width);
            for (int left = 0; left <= OPEN; left++) {
                has &= found_at(sampler, offset, i)[left] ==
                       (lefts >> left & 1 ? placing->rights[left] & rights : 0);
            }
        }
    }
    return has;
}

// ---- End conditions ----

static bool add_threat(Sampler *sampler, Instance pattern) {
    Strip *strip = sampler->strip;
    Window window;
    if (!read_window(sampler, pattern, &window)) {
        return false;
    }
    Threat threat = {.width = window.width};
    memcpy(threat.columns, window.allowed, sizeof threat.columns);
    for (int64_t i = 0; i < strip->threats.count; i++) {
        if (memcmp(&strip->threats.items[i], &threat, sizeof threat) == 0) {
            return true;
        }
    }
    return sampler->is_longest && VECTOR_PUSH(sampler->task, &strip->threats, threat);
}

// The patterns are distinct, so it is enough to count them. The empty strip must show none.
static bool has_every_threat(Sampler *sampler) {
    const Grounding *grounding = &sampler->grounding;
    const Strip *strip = sampler->strip;
    int64_t left = grounding->threats.all.count;
    uint8_t *contents = arena_take(&sampler->arena, grounding->cells.count);
    bool going = contents != NULL;
    for (int64_t i = 0; going && i < grounding->threats.all.count; i++) {
        going = add_threat(sampler, grounding->threats.all.items[i]);
    }
    for (int64_t i = 0; i < strip->threats.count; i++) {
        left -= larger(sampler->length + 1 - strip->threats.items[i].width, 0);
    }
    if (going) {
        memset(contents, value_number(&grounding->cells, strip->cells.values[0]),
               grounding->cells.count);
    }
    return going && left == 0 && !grounding_decides(grounding, contents, &(Outcome){0});
}

// ---- Lengths ----

// A state of the present length, whose cells mean nothing.
static bool make_state(Sampler *sampler, Value *state) {
    const Strip *strip = sampler->strip;
    const Variable *length = strip_length_parameter(strip->game, strip->shape);
    int sizes[] = {strip->shape.height, strip->shape.height};
    sizes[strip->shape.level] = sampler->length;
    *state = integer_value(0);
    for (int level = strip->game->state[0].domain.depth - 1; level >= 0; level--) {
        Value item = *state;
        Value *items = list_create(&sampler->arena, sizes[level], state);
        if (!items) {
            return false;
        }
        for (int i = 0; i < sizes[level]; i++) {
            items[i] = item;
        }
    }
    return !length ||
           machine_set_parameter(sampler->machine, length->slot, integer_value(sampler->length));
}

// The empty cell is what the first move writes over.
static bool find_values(Sampler *sampler) {
    Strip *strip = sampler->strip;
    const Grounding *grounding = &sampler->grounding;
    if (grounding->moves.all.count == 0) {
        return false;
    }
    const Touch *touch = grounding->moves.all.items[0].touches;
    while (touch->becomes == UNCHANGED) {
        touch++;
    }
    strip->cells = (Cells){
        .values = {grounding->cells.values[__builtin_ctz(touch->needs & ~(1U << touch->becomes))]},
        .value_count = 1};
    for (int i = 0; i < grounding->cells.value_count; i++) {
        if (grounding->cells.values[i] != strip->cells.values[0]) {
            strip->cells.values[strip->cells.value_count++] = grounding->cells.values[i];
        }
    }
    sort_integers(strip->cells.values + 1, strip->cells.value_count - 1);
    strip->column_values = place_value(strip, strip->shape.height);
    bool fits = strip->column_values <= MOST_COLUMN_VALUES;
    for (int i = 0; i < strip->cells.value_count; i++) {
        fits &= magnitude(strip->cells.values[i]) < SMALLEST_BIG_INTEGER;
    }
    return fits;
}

static bool has_same_values(const Sampler *sampler) {
    const Cells *cells = &sampler->grounding.cells;
    bool has = cells->value_count == sampler->strip->cells.value_count;
    for (int i = 0; has && i < cells->value_count; i++) {
        has = value_number(&sampler->strip->cells, cells->values[i]) >= 0;
    }
    return has;
}

static bool agrees_with_grounding(Sampler *sampler, Value state) {
    const Grounding *grounding = &sampler->grounding;
    sampler->found = arena_allocate(&sampler->arena, (size_t)MOST_PLACINGS * sampler->length,
                                    (OPEN + 1) * sizeof(Sides));
    bool agrees = ground_rules(sampler->machine, state, &sampler->grounding) && sampler->found &&
                  (sampler->is_longest ? find_values(sampler) : has_same_values(sampler));
    for (int64_t i = 0; agrees && i < grounding->moves.all.count; i++) {
        agrees = add_moves(sampler, grounding->moves.all.items[i], 0);
    }
    agrees = agrees && has_every_placing(sampler) && has_every_threat(sampler);
    grounding_free(&sampler->grounding);
    return agrees;
}

static bool agrees_at_length(Sampler *sampler) {
    ArenaMark mark = arena_mark(&sampler->arena);
    Value state;
    Ending ending;
    bool agrees =
        make_state(sampler, &state) &&
        (sampler->length > 0
             ? agrees_with_grounding(sampler, state)
             : machine_ending(sampler->machine, &state, 0, &ending) && !ending.ended &&
                   machine_moves(sampler->machine, &state, 0, stop_at_move, NULL) == FLOW_CONTINUE);
    arena_release(&sampler->arena, mark);
    return agrees;
}

// The rules can tell a place from the others only within twice the reach of an end. A move there
// touches cells as far again as the reach, and is twice the reach wide. So on this length, and on
// any longer one, the middle is like every other place that is far from both ends. With end
// conditions a move also depends on the threats around it.
static int deciding_length(const Game *game, int reach) {
    return (game->ending_count > 0 ? 20 : 10) * reach + 8;
}

bool strip_find(Machine *machine, StripShape shape, Strip *strip) {
    Task *task = machine_task(machine);
    *strip = (Strip){.game = machine_game(machine), .shape = shape};
    Sampler sampler = {strip, .task = task, .arena = {.task = task}, .is_longest = true};
    Allowance outer = task_begin_attempt(task, GROUNDING_STEPS);
    int reach = 0;
    if (shape.height > 0 && shape.height <= TALLEST_STRIP &&
        prove_locality(machine, shape, &reach) &&
        (sampler.machine = machine_copy(machine, WIDTH_64))) {
        sampler.length = deciding_length(strip->game, reach);
        for (; sampler.length >= 0 && agrees_at_length(&sampler); sampler.length--) {
            sampler.is_longest = false;
        }
        strip->shortest = sampler.length + 1;
    }
    machine_destroy(sampler.machine);
    arena_free(&sampler.arena);
    if (task->error.failure <= FAILURE_LIMIT) {
        task_clear(task);
    }
    bool is_found = !sampler.is_longest && !task_failed(task) && strip_find_code(strip);
    return task_end_attempt(task, outer) && is_found;
}

void strip_free(Strip *strip) {
    VECTOR_FREE(&strip->placings);
    VECTOR_FREE(&strip->threats);
}

// ---- Positions ----

static int column_at(const Strip *strip, Value state, int64_t column) {
    bool is_grid = strip->game->state[0].domain.depth == 2;
    int number = 0;
    for (int row = strip->shape.height - 1; row >= 0; row--) {
        Value cell = state.list->items[strip->shape.level == 1 ? row : column];
        cell = is_grid ? cell.list->items[strip->shape.level == 1 ? column : row] : cell;
        number = number * strip->cells.value_count + value_number(&strip->cells, cell.integer);
    }
    return number;
}

static bool has_threat_at(const Strip *strip, Value state, int64_t start, int64_t length) {
    bool has = false;
    for (int64_t i = 0; !has && i < strip->threats.count; i++) {
        const Threat *threat = &strip->threats.items[i];
        has = start + threat->width <= length;
        for (int j = 0; has && j < threat->width; j++) {
            has = threat->columns[j] >> column_at(strip, state, start + j) & 1;
        }
    }
    return has;
}

static bool add_run(const Strip *strip, Run run, Integers *heaps) {
    Task *task = strip->game->task;
    return run.length == 0 || (strip->is_one_heap ? VECTOR_PUSH(task, heaps, strip_heap(strip, run))
                                                  : VECTOR_PUSH(task, heaps, run.length) &&
                                                        VECTOR_PUSH(task, heaps, run.left) &&
                                                        VECTOR_PUSH(task, heaps, run.right));
}

bool strip_read(const Strip *strip, Value state, Integers *heaps, bool *has_threat) {
    int64_t length = (strip->shape.level == 1 ? state.list->items[0] : state).list->length;
    bool going = task_charge(strip->game->task, 1 + length / 4);
    Run run = {0, EDGE, EDGE};
    *has_threat = false;
    for (int64_t i = 0; going && i < length; i++) {
        *has_threat |= has_threat_at(strip, state, i, length);
        run.right = column_at(strip, state, i);
        going = run.right == 0 || add_run(strip, run, heaps);
        run = run.right == 0 ? (Run){run.length + 1, run.left, EDGE} : (Run){0, run.right, EDGE};
    }
    return going && add_run(strip, run, heaps);
}
