#include "search/depth_first.h"

#include <stdio.h>

#include "base/numbers.h"
#include "search/lookups.h"
#include "search/native/native.h"
#include "search/play.h"

enum { STACK_BYTES = 192 << 10, SMALL_CELLS = 64, LONG_PATH = 1 << 23, MANY_NEW_ITEMS = 1 << 11 };

// A position whose moves are being weighed.
typedef struct {
    Search *search;
    Table *table;
    int turn;      // as it is stored, after a move with `again`
    int next_turn; // and after any other
    bool has_move;
    int64_t best;     // the value of the best move so far
    uint64_t seen;    // for Grundy values: a bit for each small cell among the options
    Lookups *waiting; // for Grundy values: options that are not weighed yet
} Frame;

// The cell of a stored position that is one move from the end of the path. A cell below CELL_SOLVED
// means that the search must unwind: the task has failed, or Search.halt says why.
static Cell descend(Search *search, Table *table, const Position *position);

static Flow unwinding(const Search *search) {
    return search->halt == HALT_NONE ? FLOW_FAILED : FLOW_STOP;
}

__attribute__((noinline)) static Flow note_large_option(Search *search, Cell cell) {
    return flow_if(VECTOR_PUSH(search->task, &search->large_values, (int64_t)cell));
}

static inline Flow note_option(Frame *frame, Cell cell) {
    if (cell >= SMALL_CELLS) {
        return note_large_option(frame->search, cell);
    }
    frame->seen |= UINT64_C(1) << cell;
    return FLOW_CONTINUE;
}

static Cell descend_to_key(Search *search, Table *table, const uint64_t *words) {
    ArenaMark mark = arena_mark(search->scratch);
    Position position;
    int64_t length = 0;
    Cell cell = key_decode(search->game, words, search->scratch, &position, &length)
                    ? descend(search, table, &position)
                    : CELL_UNKNOWN;
    arena_release(search->scratch, mark);
    return cell;
}

static Flow weigh_waiting(Frame *frame) {
    Lookups *waiting = frame->waiting;
    const KeyTable *keys = &frame->table->store.others;
    lookups_follow(waiting, keys);
    Flow flow = FLOW_CONTINUE;
    for (int i = 0; i < waiting->count && flow == FLOW_CONTINUE; i++) {
        Cell cell = lookups_cell(waiting, keys, i);
        if (cell < CELL_SOLVED) {
            cell = descend_to_key(frame->search, frame->table, waiting->words[i]);
        }
        flow = cell < CELL_SOLVED ? unwinding(frame->search) : note_option(frame, cell);
    }
    waiting->count = 0;
    return flow;
}

static Flow weigh_grundy_move(void *data, const Move *move) {
    Frame *frame = data;
    Search *search = frame->search;
    Cell sum = 0;
    for (int64_t i = 0; i < move->part_count; i++) {
        Position part = {.parts = move->parts + i * search->game->state_count, .count = 1};
        if (search->uses_canon && !play_stored_form(search, &(Position){part.parts, 1, 0}, &part)) {
            return FLOW_FAILED;
        }
        bool waits = false;
        if (move->part_count == 1 &&
            !lookups_add(frame->waiting, &frame->table->store, &part, &waits)) {
            return FLOW_FAILED;
        }
        if (waits) {
            return frame->waiting->count < MOST_LOOKUPS ? FLOW_CONTINUE : weigh_waiting(frame);
        }
        Cell cell = descend(search, frame->table, &part);
        if (cell < CELL_SOLVED) {
            return unwinding(search);
        }
        sum ^= cell - CELL_SOLVED;
    }
    return note_option(frame, CELL_SOLVED + sum);
}

// Most moves lead to positions that are solved, so those in the box take a short cut. `count` is
// Game.state_count.
__attribute__((always_inline)) static inline Flow weigh_grundy_points(Frame *frame,
                                                                      const Move *move, int count) {
    Cell sum = 0;
    for (int64_t i = 0; i < move->part_count; i++) {
        Cell cell = store_peek(&frame->table->store, count, move->parts + i * count, 0);
        if (cell < CELL_SOLVED) {
            return weigh_grundy_move(frame, move);
        }
        sum ^= cell - CELL_SOLVED;
    }
    return note_option(frame, CELL_SOLVED + sum);
}

static Flow weigh_grundy_point(void *data, const Move *move) {
    const Frame *frame = data;
    return weigh_grundy_points(data, move, frame->table->store.axes);
}

// The commonest case, which so needs no loop.
static Flow weigh_grundy_pair(void *data, const Move *move) {
    return move->part_count == 1 ? weigh_grundy_points(data, move, 2)
                                 : weigh_grundy_point(data, move);
}

static MoveVisitor grundy_weigher(const Search *search, const Store *store) {
    if (store->axes == 0 || search->uses_canon) {
        return weigh_grundy_move;
    }
    return store->axes == 2 ? weigh_grundy_pair : weigh_grundy_point;
}

// The least cell from `first` on that is not among Search.large_values from index `start` on, which
// it removes. CELL_UNKNOWN on failure.
static Cell large_mex(Search *search, int64_t start, Cell first) {
    Integers *values = &search->large_values;
    uint64_t count = values->count - start;
    ArenaMark mark = arena_mark(search->scratch);
    bool *seen = arena_allocate(search->scratch, count + 1, sizeof *seen);
    if (!seen) {
        return CELL_UNKNOWN;
    }
    for (int64_t i = start; i < values->count; i++) {
        uint64_t excess = values->items[i] - first;
        if (excess < count) {
            seen[excess] = true;
        }
    }
    uint64_t excess = 0;
    while (seen[excess]) {
        excess++;
    }
    arena_release(search->scratch, mark);
    values->count = start;
    return first + excess;
}

static Cell evaluate_grundy(Search *search, Table *table, const Position *position) {
    Lookups waiting;
    waiting.count = 0;
    Frame frame = {
        .search = search, .table = table, .seen = (1 << CELL_SOLVED) - 1, .waiting = &waiting};
    int64_t start = search->large_values.count;
    MoveVisitor weigh = grundy_weigher(search, &table->store);
    if (native_moves(search->native, position->parts, 0, weigh, &frame) != FLOW_CONTINUE ||
        weigh_waiting(&frame) != FLOW_CONTINUE) {
        return CELL_UNKNOWN;
    }
    if (frame.seen == UINT64_MAX) {
        return large_mex(search, start, SMALL_CELLS);
    }
    search->large_values.count = start;
    return __builtin_ctzll(~frame.seen);
}

// A number that is greater for what the mover prefers: a quick win, or else a slow loss.
static int64_t preference(Goal goal, int64_t value) {
    if (goal == GOAL_OUTCOME) {
        return value == OUTCOME_LOSS ? -2 : value;
    }
    if (goal == GOAL_LENGTH && value != 0) {
        return (value > 0 ? INT64_MAX : -INT64_MAX) - value;
    }
    return value;
}

// Weighs a move by the cell of the position that it leads to.
__attribute__((always_inline)) static inline Flow weigh_cell(Frame *frame, const Move *move,
                                                             Cell cell) {
    Goal goal = frame->table->goal;
    if (cell < CELL_SOLVED) {
        return unwinding(frame->search);
    }
    int64_t value = cell_value(goal, cell);
    if (goal == GOAL_OUTCOME) {
        value = outcome_for_mover((Outcome)value, move->again);
    } else if (goal == GOAL_LENGTH) {
        value = signed_length(outcome_for_mover(outcome_of_margin(value), move->again),
                              (int64_t)magnitude(value));
    } else if (!margin_for_mover(frame->search->task, move, value, &value)) {
        return FLOW_FAILED;
    }
    if (!frame->has_move || preference(goal, value) > preference(goal, frame->best)) {
        frame->best = value;
    }
    frame->has_move = true;
    return goal == GOAL_OUTCOME && value == OUTCOME_WIN ? FLOW_STOP : FLOW_CONTINUE;
}

__attribute__((always_inline)) static inline Flow weigh_move(void *data, const Move *move,
                                                             const Position *next) {
    Frame *frame = data;
    return weigh_cell(frame, move, descend(frame->search, frame->table, next));
}

// These are for a move that leads straight to a stored position: there is no sum and no `canon`.

static inline int turn_after(const Frame *frame, const Move *move) {
    return move->again ? frame->turn : frame->next_turn;
}

__attribute__((noinline)) static Flow weigh_plain_move(void *data, const Move *move) {
    return weigh_move(data, move, &(Position){move->parts, 1, turn_after(data, move)});
}

__attribute__((always_inline)) static inline Flow weigh_points(Frame *frame, const Move *move,
                                                               int count) {
    Cell cell = store_peek(&frame->table->store, count, move->parts, turn_after(frame, move));
    return cell < CELL_SOLVED ? weigh_plain_move(frame, move) : weigh_cell(frame, move, cell);
}

static Flow weigh_point(void *data, const Move *move) {
    const Frame *frame = data;
    return weigh_points(data, move, frame->search->game->state_count);
}

static Flow weigh_pair(void *data, const Move *move) {
    return weigh_points(data, move, 2);
}

static Flow weigh_moves(Search *search, const Position *position, Frame *frame) {
    const Game *game = search->game;
    if (position->count != 1 || game->splits || search->uses_canon) {
        return play_successors(search, position, weigh_move, frame);
    }
    frame->turn = game->partizan ? position->turn : 0;
    frame->next_turn = game->partizan ? !position->turn : 0;
    MoveVisitor weigh = frame->table->store.axes == 0 ? weigh_plain_move
                        : game->state_count == 2      ? weigh_pair
                                                      : weigh_point;
    return native_moves(search->native, position->parts, position->turn, weigh, frame);
}

static Cell evaluate_best(Search *search, Table *table, const Position *position) {
    Frame frame = {.search = search, .table = table};
    Ending ending;
    if (!play_ending(search, position, &ending)) {
        return CELL_UNKNOWN;
    }
    if (!ending.ended &&
        (weigh_moves(search, position, &frame) == FLOW_FAILED || search->halt != HALT_NONE ||
         (!frame.has_move && !play_stuck(search, position, &ending)))) {
        return CELL_UNKNOWN;
    }
    if (!frame.has_move) {
        frame.best = table->goal == GOAL_VALUE    ? ending.payoff.integer
                     : table->goal == GOAL_LENGTH ? signed_length(ending.outcome, 0)
                                                  : ending.outcome;
    }
    Cell cell = cell_of(table->goal, frame.best);
    return cell >= CELL_SOLVED || margin_overflows(search->task) ? cell : CELL_UNKNOWN;
}

// Takes the last position off the path, with its solved cell.
static bool close_last(Table *table, Cell cell) {
    const int64_t *handle = table->path.items + table->path.count;
    if (!store_update(&table->store, handle, cell)) {
        return false;
    }
    table->path.count -= store_handle_length(&table->store, handle);
    return true;
}

// Solves the position at the end of the path, and closes it.
static Cell evaluate(Search *search, Table *table, const Position *position) {
    task_report(search->task, "positions", table->store.count, 0);
    if (!task_charge(search->task, 2) || !native_review(search->native)) {
        return CELL_UNKNOWN;
    }
    Cell cell = table->goal == GOAL_GRUNDY ? evaluate_grundy(search, table, position)
                                           : evaluate_best(search, table, position);
    return cell >= CELL_SOLVED && close_last(table, cell) ? cell : CELL_UNKNOWN;
}

static void note_repetition(Search *search, const Position *position) {
    search->halt = HALT_REPEAT;
    if (search->found_repetition) {
        return;
    }
    search->found_repetition = true;
    Text text = {.task = search->task};
    sum_describe(&text, search->game, position);
    bool fits = text.length < sizeof search->repeated;
    snprintf(search->repeated, sizeof search->repeated, "%s",
             fits ? text_string(&text) : "a position");
    text_free(&text);
}

static bool must_pause(const Search *search) {
    return task_steps(search->task) >= search->pause_step;
}

static Cell descend(Search *search, Table *table, const Position *position) {
    Cell cell = CELL_UNKNOWN;
    if (!store_open(&table->store, position, &cell, &table->path)) {
        return CELL_UNKNOWN;
    }
    if (cell >= CELL_SOLVED) {
        return cell;
    }
    if (cell != CELL_UNKNOWN) {
        note_repetition(search, position);
        return CELL_UNKNOWN;
    }
    if ((uintptr_t)__builtin_frame_address(0) < search->stack_floor || must_pause(search)) {
        search->halt = HALT_RESUME;
        return CELL_UNKNOWN;
    }
    return evaluate(search, table, position);
}

// Gives up the open positions, and leaves `cell` in each.
static void abandon_path(Table *table, Cell cell) {
    while (table->path.count > 0 && close_last(table, cell)) {
    }
    VECTOR_FREE(&table->path);
}

bool depth_first_overrule(Table *table, const Position *position, Cell cell) {
    Cell held = CELL_OPEN;
    while (table->path.count > 0 && held == CELL_OPEN) {
        if (!store_find(&table->store, position, &held) ||
            (held == CELL_OPEN && !close_last(table, CELL_UNKNOWN))) {
            return false;
        }
    }
    return store_put(&table->store, position, cell, NULL);
}

static int64_t item_count(const Game *game, const Position *position) {
    int64_t count = 0;
    for (int64_t i = 0; i < position->count * game->state_count; i++) {
        bool is_list = type_is_sequence(game->state[i % game->state_count].variable.type);
        count += is_list ? position->parts[i].list->length : 0;
    }
    return count;
}

// A line of lists that grow fills the memory long before it has millions of positions.
static bool has_come_far(const Table *table, const Position *first, const Position *last) {
    const Game *game = table->store.game;
    return table->path.count >= LONG_PATH ||
           item_count(game, last) >= 2 * item_count(game, first) + MANY_NEW_ITEMS;
}

// Solves open positions from the end of the path until none is left, or the search must stop.
static void resume(Search *search, Table *table, const Position *first) {
    search->halt = HALT_NONE;
    while (table->path.count > 0 && search->halt != HALT_REPEAT && !task_failed(search->task) &&
           !must_pause(search)) {
        search->halt = HALT_NONE;
        search->large_values.count = 0;
        ArenaMark mark = arena_mark(search->scratch);
        Position last;
        if (store_position(&table->store, table->path.items + table->path.count, search->scratch,
                           &last) &&
            (!has_come_far(table, first, &last) || play_check_growth(search, first, &last))) {
            evaluate(search, table, &last);
        }
        arena_release(search->scratch, mark);
    }
}

static void start_on_this_stack(Search *search) {
    search->halt = HALT_NONE;
    search->large_values.count = 0;
    search->stack_floor = (uintptr_t)__builtin_frame_address(0) - STACK_BYTES;
}

// Starts a search, giving up any that was interrupted.
static void begin(Search *search, Table *table) {
    if (table->path.count > 0) {
        abandon_path(table, CELL_UNKNOWN);
    }
    table->first_handle_length = 0;
    start_on_this_stack(search);
}

// Whether the path is that of an interrupted search for this same position, which is open.
static bool can_resume(Search *search, Table *table, const Position *position) {
    const int64_t *handles = table->path.items;
    for (int64_t end = table->path.count; table->first_handle_length == 0;) {
        int length = store_handle_length(&table->store, handles + end);
        table->first_handle_length = length == end ? length : 0;
        end -= length;
    }
    Position first;
    return store_position(&table->store, handles + table->first_handle_length, search->scratch,
                          &first) &&
           same_position(search->game, &first, position);
}

bool depth_first_solve(Search *search, Table *table, const Position *position, Cell *cell) {
    if (!store_find(&table->store, position, cell)) {
        return false;
    }
    if (*cell >= CELL_REPEATS) {
        return true;
    }
    if (*cell == CELL_OPEN && can_resume(search, table, position)) {
        start_on_this_stack(search);
    } else {
        begin(search, table);
        *cell = descend(search, table, position);
    }
    if (*cell < CELL_SOLVED && search->halt != HALT_REPEAT) {
        resume(search, table, position);
    }
    if (task_failed(search->task)) {
        if (search->task->error.failure != FAILURE_ALLOWANCE) {
            abandon_path(table, CELL_UNKNOWN);
        }
        return false;
    }
    if (search->halt == HALT_REPEAT) {
        // Outcomes and lengths of these positions are still to be found, backwards.
        bool is_final = table->goal == GOAL_GRUNDY || table->goal == GOAL_VALUE;
        abandon_path(table, is_final ? CELL_REPEATS : CELL_UNKNOWN);
        *cell = CELL_REPEATS;
        return true;
    }
    return *cell >= CELL_SOLVED || store_find(&table->store, position, cell);
}
