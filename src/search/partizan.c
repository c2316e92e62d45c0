// A depth-first search with its own stack, which lists both players' moves from each position once.
//
// It stores positions as they are, since `canon` only claims to keep outcomes, which says nothing
// of sums. So no form rests on that claim, except where the rules need `canon` to put a state in
// order.
#include "search/partizan.h"

#include "base/effort.h"
#include "positions/draft.h"
#include "search/by_parts.h"
#include "search/canon_check.h"
#include "search/forms.h"
#include "search/native/native.h"
#include "search/play.h"

// What stands in Partizan.moves after the parts of a move, besides the numbers of positions.
enum { END_OF_LEFT_MOVE = -1 - LEFT, END_OF_RIGHT_MOVE = -1 - RIGHT };

typedef struct {
    Form *form;         // NULL until it is solved
    int64_t handle_end; // in Partizan.handles
    bool is_open;
} Entry;

typedef struct {
    int64_t entry;
    int64_t first_move; // where its moves start in Partizan.moves. They go on to the next frame's
    int64_t next;       // the first of their parts that may be unsolved
} Frame;

struct Partizan {
    Search *search;
    Forms *forms;
    Store store; // a position's cell is CELL_SOLVED plus its number in `entries`
    VECTOR(Entry) entries;
    Integers handles;
    VECTOR(Frame) frames; // the open positions, from the one asked for to the deepest
    Integers moves;
    Player mover; // whose moves are being listed
    FormList options[2];
    bool assumes_canon; // some position got its moves from its canon
    FormList parts;     // of the position that was asked for
};

void partizan_forget(Search *search) {
    Partizan *partizan = search->partizan;
    if (partizan) {
        forms_destroy(partizan->forms);
        store_free(&partizan->store);
        VECTOR_FREE(&partizan->entries);
        VECTOR_FREE(&partizan->handles);
        VECTOR_FREE(&partizan->frames);
        VECTOR_FREE(&partizan->moves);
        VECTOR_FREE(&partizan->options[LEFT]);
        VECTOR_FREE(&partizan->options[RIGHT]);
        VECTOR_FREE(&partizan->parts);
        memory_free(partizan);
    }
    search->partizan = NULL;
}

int64_t partizan_position_count(const Search *search) {
    return search->partizan ? search->partizan->entries.count : 0;
}

static Partizan *partizan_of(Search *search) {
    if (!search->partizan) {
        Forms *forms = forms_create(search->task);
        search->partizan = forms ? memory_allocate(search->task, 1, sizeof(Partizan)) : NULL;
        if (!search->partizan) {
            forms_destroy(forms);
            return NULL;
        }
        *search->partizan = (Partizan){.search = search, .forms = forms};
        store_init(&search->partizan->store, search->game, !search->options.plain);
    }
    return search->partizan;
}

// The number of a state's entry, which it adds where there is none; -1 on failure.
static int64_t entry_of(Partizan *partizan, const Value *state) {
    Position position = {state, 1, 0};
    Cell cell = CELL_UNKNOWN;
    if (!store_find(&partizan->store, &position, &cell)) {
        return -1;
    }
    if (cell != CELL_UNKNOWN) {
        return (int64_t)(cell - CELL_SOLVED);
    }
    int64_t number = partizan->entries.count;
    if (!VECTOR_RESERVE(partizan->search->task, &partizan->entries, number + 1) ||
        !store_put(&partizan->store, &position, CELL_SOLVED + number, &partizan->handles)) {
        return -1;
    }
    partizan->entries.items[partizan->entries.count++] =
        (Entry){.handle_end = partizan->handles.count};
    return number;
}

static bool position_of(Partizan *partizan, const Entry *entry, Position *position) {
    return store_position(&partizan->store, partizan->handles.items + entry->handle_end,
                          partizan->search->scratch, position);
}

static Flow list_move(void *data, const Move *move) {
    Partizan *partizan = data;
    const Search *search = partizan->search;
    for (int64_t i = 0; i < move->part_count; i++) {
        int64_t number = entry_of(partizan, move->parts + i * search->game->state_count);
        if (number < 0 || !VECTOR_PUSH(search->task, &partizan->moves, number)) {
            return FLOW_FAILED;
        }
    }
    return flow_if(task_charge(search->task, move->part_count) &&
                   VECTOR_PUSH(search->task, &partizan->moves,
                               partizan->mover == LEFT ? END_OF_LEFT_MOVE : END_OF_RIGHT_MOVE));
}

// A player for whom `lose if` holds has no move.
static bool list_moves(Partizan *partizan, Position position, Player player) {
    Search *search = partizan->search;
    Ending ending;
    partizan->mover = player;
    position.turn = search->game->partizan && player == RIGHT;
    Position ordered = position;
    int64_t start = partizan->moves.count;
    bool going = canon_order_part(search, &ordered) && play_ending(search, &ordered, &ending) &&
                 (ending.ended || native_moves(search->native, ordered.parts, ordered.turn,
                                               list_move, partizan) != FLOW_FAILED);
    partizan->assumes_canon |= ordered.parts != position.parts && partizan->moves.count > start;
    return going;
}

static bool refuse_repetition(Search *search, const Position *position) {
    Text text = {.task = search->task};
    sum_describe(&text, search->game, position);
    task_record(search->task, FAILURE_INVALID, NOWHERE,
                "canonical forms need a game in which no position repeats, whoever moves, but play "
                "can return to %.200s",
                text_string(&text));
    text_free(&text);
    return false;
}

static bool open_entry(Partizan *partizan, int64_t number) {
    Search *search = partizan->search;
    Entry *entry = &partizan->entries.items[number];
    ArenaMark mark = arena_mark(search->scratch);
    Position position;
    Frame frame = {number, partizan->moves.count, partizan->moves.count};
    task_report(search->task, "positions", partizan->entries.count, 0);
    bool going = task_charge(search->task, 1) && position_of(partizan, entry, &position) &&
                 (!entry->is_open || refuse_repetition(search, &position)) &&
                 VECTOR_PUSH(search->task, &partizan->frames, frame);
    entry->is_open |= going;
    going = going && native_review(search->native) && list_moves(partizan, position, LEFT) &&
            list_moves(partizan, position, RIGHT);
    arena_release(search->scratch, mark);
    return going;
}

// Gives the deepest open position its form, once all the parts that its moves leave have theirs.
static bool close_entry(Partizan *partizan) {
    const Frame *frame = &partizan->frames.items[partizan->frames.count - 1];
    Forms *forms = partizan->forms;
    Form *zero = form_nimber(forms, 0);
    Form *sum = zero;
    partizan->options[LEFT].count = partizan->options[RIGHT].count = 0;
    for (int64_t i = frame->first_move; sum && i < partizan->moves.count; i++) {
        int64_t item = partizan->moves.items[i];
        if (item >= 0) {
            Form *part = partizan->entries.items[item].form;
            sum = sum == zero ? part : form_sum(forms, sum, part);
        } else {
            FormList *options = &partizan->options[item == END_OF_LEFT_MOVE ? LEFT : RIGHT];
            sum = VECTOR_PUSH(partizan->search->task, options, sum) ? zero : NULL;
        }
    }
    Entry *entry = &partizan->entries.items[frame->entry];
    entry->form = form_of_options(forms, partizan->options);
    entry->is_open = false;
    partizan->moves.count = frame->first_move;
    partizan->frames.count--;
    return entry->form != NULL;
}

static bool take_step(Partizan *partizan) {
    Frame *frame = &partizan->frames.items[partizan->frames.count - 1];
    for (; frame->next < partizan->moves.count; frame->next++) {
        int64_t item = partizan->moves.items[frame->next];
        if (item >= 0 && !partizan->entries.items[item].form) {
            return open_entry(partizan, item);
        }
    }
    return close_entry(partizan);
}

// A search that is cut short keeps the positions that it has closed.
static Form *solve_state(Partizan *partizan, const Value *state) {
    int64_t number = entry_of(partizan, state);
    bool going =
        number >= 0 && (partizan->entries.items[number].form || open_entry(partizan, number));
    while (going && partizan->frames.count > 0) {
        going = take_step(partizan);
    }
    while (partizan->frames.count > 0) {
        partizan->entries.items[partizan->frames.items[--partizan->frames.count].entry].is_open =
            false;
    }
    partizan->moves.count = 0;
    return going ? partizan->entries.items[number].form : NULL;
}

// A board takes turns with the search of whole states.
static Form *solve_in_turns(Partizan *partizan, const Value *state) {
    Search *search = partizan->search;
    Task *task = search->task;
    if (!search->game->partizan || !by_parts_may_help(search)) {
        return solve_state(partizan, state);
    }
    int64_t number = entry_of(partizan, state);
    Form *form = number >= 0 ? partizan->entries.items[number].form : NULL;
    for (int64_t steps = FIRST_TURN_STEPS; !form && !task_failed(task); steps *= 2) {
        if (by_parts_form_turn(search, *state, steps, partizan->forms, &form) && !form) {
            Allowance outer = task_begin_attempt(task, steps);
            form = solve_state(partizan, state);
            // Only the end of the turn is forgiven.
            Error error = task->error;
            if (task_end_attempt(task, outer) && error.failure != FAILURE_ALLOWANCE) {
                task->error = error;
            }
        }
    }
    if (form) {
        partizan->entries.items[number].form = form;
    }
    return task_failed(task) ? NULL : form;
}

// Fills Partizan.parts.
static bool solve_each_part(Partizan *partizan, const Position *position) {
    Search *search = partizan->search;
    bool going = task_charge(search->task, position->count);
    partizan->parts.count = 0;
    for (int64_t i = 0; going && i < position->count; i++) {
        Form *form = solve_in_turns(partizan, position_part(search->game, position, i));
        going = form && VECTOR_PUSH(search->task, &partizan->parts, form);
    }
    search->assumes_canon |= partizan->assumes_canon;
    return going;
}

// ---- The calls ----

const char *why_no_forms(const Game *game) {
    if (game->points || game->misere) {
        return game->points ? "it is played for points" : "it is misere";
    }
    for (int i = 0; i < game->ending_count; i++) {
        if (game->endings[i].outcome != OUTCOME_LOSS) {
            return game->endings[i].outcome == OUTCOME_WIN
                       ? "`win if` lets a player win without making the last move"
                       : "`draw if` lets it end with no winner";
        }
    }
    return game->again ? "a player may move again" : NULL;
}

static Form *solve_sum(Partizan *partizan, const Position *position) {
    Form *sum = solve_each_part(partizan, position) ? form_nimber(partizan->forms, 0) : NULL;
    for (int64_t i = 0; sum && i < position->count; i++) {
        sum = form_sum(partizan->forms, sum, partizan->parts.items[i]);
    }
    return sum;
}

Forms *search_forms(Search *search, const Position *positions, int count, Form **found) {
    ArenaMark mark = arena_mark(search->scratch);
    engine_follow_parameters(search);
    // The tests tell whether the rules leave the ordering to `canon`. They may forget all forms.
    bool going = (!search->uses_canon || canon_check(search, GOAL_OUTCOME, positions)) &&
                 partizan_of(search);
    arena_release(search->scratch, mark);
    for (int i = 0; going && i < count; i++) {
        found[i] = solve_sum(search->partizan, &positions[i]);
        going = found[i] != NULL;
    }
    return going ? search->partizan->forms : NULL;
}

static bool has_form(Partizan *partizan, const Value *state) {
    Cell cell = CELL_UNKNOWN;
    return partizan && store_find(&partizan->store, &(Position){state, 1, 0}, &cell) &&
           cell != CELL_UNKNOWN && partizan->entries.items[cell - CELL_SOLVED].form;
}

// One position that never splits is better searched for its outcome alone, which can stop at the
// first winning move; unless its form is at hand.
static bool forms_may_help(const Search *search, const Position *position) {
    const Game *game = search->game;
    return !search->options.plain && !search->forms_failed && !game_allows_grundy(game) &&
           !why_no_forms(game) &&
           (game->splits || position->count != 1 || has_form(search->partizan, position->parts));
}

static void give_up(Search *search) {
    partizan_forget(search);
    search->forms_failed = true;
}

// Forms need moves that alternating play may never make, so an error there only ends their use.
bool partizan_turn(Search *search, const Position *position, int64_t steps, Cell *cell) {
    if (!forms_may_help(search, position)) {
        return !task_failed(search->task);
    }
    Task *task = search->task;
    Allowance outer = task_begin_attempt(task, steps);
    Partizan *partizan = partizan_of(search);
    bool wins = false;
    if (partizan && solve_each_part(partizan, position) &&
        form_sum_is_won(partizan->forms, partizan->parts.items, position->count,
                        position->turn ? RIGHT : LEFT, &wins)) {
        *cell = wins ? CELL_WIN : CELL_LOSS;
        search->answered_by_forms = true;
    } else if (task->error.failure < FAILURE_ALLOWANCE) {
        give_up(search);
    }
    return end_made_up_attempt(task, outer);
}

bool partizan_make_room(Search *search) {
    if (!search->partizan || search->task->error.failure != FAILURE_MEMORY) {
        return false;
    }
    give_up(search);
    task_clear(search->task);
    return true;
}
