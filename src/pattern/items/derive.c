// Worths that the examples do not give. If a game is the sum of its items, the Grundy value of a
// position with one new item follows from its moves alone, so the table grows far beyond what a
// search could reach. Positions with ever larger items are made by repeating one small change.
#include <string.h>

#include "base/effort.h"
#include "pattern/items/items.h"

enum {
    FIRST_ROWS = 48,
    DEEPEST_LINE = 200,
    LARGEST_SIZE = 1024,
    LARGEST_SIZE_WITH_PARAMETERS = 64,
    MOST_SERIES = 16, // combinations of a zone and parameters that are extended
    FILLERS = 2,
    LONGEST_SEARCHED = 24, // in a longer list, only the last change is tried again
};

typedef struct {
    Reading *reading;
    Worths *table;
    const Layout *layout;
    Machine *machine;
    Task *task;
    Integers keys; // a stack, with the keys of each position along the line of play
    int depth;
    int64_t largest_worth; // in the position that was last added up
} Deriver;

static Deriver deriver_start(Reading *reading, Worths *table) {
    Vocabulary *vocabulary = reading->study->vocabulary;
    return (Deriver){reading, table, vocabulary->layout, vocabulary->machine,
                     .task = vocabulary->arena.task};
}

static Entry entry_of(const Worths *table, const Value *row, int64_t key) {
    Entry entry = {.key = key};
    for (int i = 0; i < table->parameter_count; i++) {
        entry.parameters[i] = row[table->columns[i]].integer;
    }
    return entry;
}

// Joins the known worths of the keys from `start`, and leaves only the other keys there. Under a
// xor, two of a kind cancel.
static int64_t take_known(Deriver *deriver, const Value *row, int64_t start) {
    const Worths *table = deriver->table;
    Integers *keys = &deriver->keys;
    int64_t joined = 0;
    int64_t kept = start;
    for (int64_t i = start; i < keys->count; i++) {
        Entry entry = entry_of(table, row, keys->items[i]);
        int64_t index = key_set_find(&table->entries, &entry, sizeof entry);
        int64_t worth = index < 0 ? 0 : table->worths.items[index];
        joined = table->join == JOIN_SUM ? joined + worth : joined ^ worth;
        deriver->largest_worth = larger(deriver->largest_worth, worth);
        int64_t twin = start;
        while (index < 0 && twin < kept && keys->items[twin] != entry.key) {
            twin++;
        }
        if (index < 0 && twin < kept && table->join == JOIN_XOR) {
            keys->items[twin] = keys->items[--kept];
        } else if (index < 0) {
            keys->items[kept++] = entry.key;
        }
    }
    task_spend(deriver->task, 1 + keys->count - start);
    keys->count = kept;
    return joined;
}

static bool grundy_value(Deriver *deriver, const Value *row, int64_t *value);

typedef struct {
    Deriver *deriver;
    const Value *row;
    Integers values;
} Options;

static Flow note_option(void *data, const Move *move) {
    Options *options = data;
    const Layout *layout = options->deriver->layout;
    int state_count = layout->game->state_count;
    Value row[MOST_COLUMNS];
    memcpy(row, options->row, layout->width * sizeof *row);
    int64_t sum = 0;
    for (int64_t i = 0; i < move->part_count; i++) {
        int64_t value = 0;
        memcpy(row + layout->parameter_count, move->parts + i * state_count,
               state_count * sizeof *row);
        if (!grundy_value(options->deriver, row, &value)) {
            return FLOW_FAILED;
        }
        sum ^= value;
    }
    return flow_if(VECTOR_PUSH(options->deriver->task, &options->values, sum));
}

// The mex of the options; or -1 where there is no move.
static bool value_from_moves(Deriver *deriver, const Value *row, int64_t *value) {
    Options options = {deriver, row, {0}};
    if (deriver->depth == DEEPEST_LINE) {
        return task_unable(deriver->task, "the items never get smaller");
    }
    deriver->depth++;
    bool done = machine_moves(deriver->machine, layout_state(deriver->layout, row), 0, note_option,
                              &options) != FLOW_FAILED;
    deriver->depth--;
    sort_integers(options.values.items, options.values.count);
    *value = options.values.count > 0 ? 0 : -1;
    for (int64_t i = 0; i < options.values.count; i++) {
        *value += options.values.items[i] == *value;
    }
    VECTOR_FREE(&options.values);
    return done;
}

// A search whose only memory is the table. A position with one new item gives that item's worth,
// and the items of a position with no move are worth 0.
static bool grundy_value(Deriver *deriver, const Value *row, int64_t *value) {
    Integers *keys = &deriver->keys;
    int64_t start = keys->count;
    if (!reading_keys(deriver->reading, row, keys)) {
        return false;
    }
    int64_t known = take_known(deriver, row, start);
    *value = known;
    bool done = keys->count == start || value_from_moves(deriver, row, value);
    known ^= take_known(deriver, row, start);
    bool is_stuck = *value < 0;
    *value = larger(*value, 0);
    for (int64_t i = start; done && i < keys->count && (is_stuck || keys->count == start + 1);
         i++) {
        Entry entry = entry_of(deriver->table, row, keys->items[i]);
        done = worths_add(deriver->table, &entry, is_stuck ? 0 : *value ^ known);
    }
    keys->count = start;
    return done;
}

// Whether a row was worked out, and to its result.
static bool bears_out(Deriver *deriver, const TallyRow *example) {
    Value row[MOST_COLUMNS];
    int64_t value = 0;
    dataset_row(deriver->reading->study->examples, example->example, row);
    deriver->keys.count = 0;
    if (!layout_enter(deriver->layout, deriver->machine, row, NULL) ||
        !grundy_value(deriver, row, &value) ||
        !reading_keys(deriver->reading, row, &deriver->keys)) {
        return false;
    }
    deriver->largest_worth = 0;
    (void)take_known(deriver, row, 0);
    int64_t losing = deriver->table->join == JOIN_MISERE && deriver->largest_worth <= 1;
    return deriver->layout->measure != MEASURE_OUTCOME
               ? value == example->result
               : (value == losing) == (example->result == OUTCOME_LOSS);
}

bool derive_worths(Reading *reading, const Tally *tally, Worths *table) {
    Deriver deriver = deriver_start(reading, table);
    Task *task = deriver.task;
    int64_t row = 0;
    bool done = true;
    bool holds = tally->rows.count > FIRST_ROWS;
    for (int first = 1; done && holds && first >= 0; first--) {
        Allowance outer = task_begin_attempt(task, first ? FIRST_WORTHS_STEPS : ALL_WORTHS_STEPS);
        for (; holds && row < (first ? FIRST_ROWS : tally->rows.count); row++) {
            holds = bears_out(&deriver, &tally->rows.items[row]);
        }
        // Running out of steps in the larger half of the rows does not count against the table.
        holds |= task->error.failure == FAILURE_ALLOWANCE && 2 * row > tally->rows.count;
        done = end_made_up_attempt(task, outer);
    }
    table->relation = OPERATION_EQUAL;
    table->is_derived = true;
    if (!holds) {
        worths_free(table);
    }
    VECTOR_FREE(&deriver.keys);
    return done;
}

typedef enum {
    CHANGE_FILL, // and the next: puts in the first, or the second, of the items that examples have
    CHANGE_REPEAT = FILLERS, // puts in a copy of the item at the place
    CHANGE_ALTERNATE,        // puts in a copy of the item after it
    CHANGE_INCREASE,
    CHANGE_KINDS,
} ChangeKind;

typedef struct {
    int column;
    int64_t place;
    int kind;
} Change;

typedef struct {
    Deriver *deriver;
    int zone;
    Value row[MOST_COLUMNS];
    int64_t size; // of the largest item of the zone in the row
    Change change;
    Arena arena;
} Grower;

// The first or the second item that differs from those before it, among a column's examples.
static bool find_filler(const Grower *grower, int column, int which, Value *filler) {
    const Dataset *examples = grower->deriver->reading->study->examples;
    const Type *type = type_stored_at(layout_variable(examples->layout, column)->type, 0);
    bool has_first = false;
    for (int64_t i = 0; i < dataset_count(examples); i++) {
        Value row[MOST_COLUMNS];
        dataset_row(examples, i, row);
        for (int64_t place = 0; place < row[column].list->length; place++) {
            Value item = row[column].list->items[place];
            if (!has_first || value_compare(WIDTH_64, type, item, *filler) != 0) {
                *filler = item;
                has_first = true;
                if (which-- == 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

// A parameter that gives a list's length follows it.
static void follow_length(const Layout *layout, int column, Value *row) {
    const Node *length = layout_declaration(layout, column)->domain.lengths[0].low;
    for (int other = 0; length && length->kind == NODE_VARIABLE && other < column; other++) {
        if (layout_variable(layout, other) == length->variable) {
            row[other].integer = row[column].list->length;
        }
    }
}

// Writes the changed row. Returns false, perhaps with no error, where the change does not apply.
static bool apply_change(Grower *grower, Change change, Value *row) {
    const Layout *layout = grower->deriver->layout;
    const Type *type = layout_variable(layout, change.column)->type;
    const List *list = grower->row[change.column].list;
    int64_t source = change.place + (change.kind == CHANGE_ALTERNATE);
    bool inserts = change.kind != CHANGE_INCREASE;
    Value item = source < list->length ? list->items[source] : integer_value(0);
    if (change.kind < FILLERS
            ? !find_filler(grower, change.column, change.kind, &item)
            : source >= list->length || (!inserts && !type_is_number(type_stored_at(type, 0)))) {
        return false;
    }
    memcpy(row, grower->row, sizeof grower->row);
    Value *items = list_create(&grower->arena, list->length + inserts, &row[change.column]);
    for (int64_t i = 0; items && i < list->length; i++) {
        items[i + (inserts && i >= change.place)] = list->items[i];
    }
    if (items) {
        items[change.place] = inserts ? item : integer_value(item.integer + 1);
        follow_length(layout, change.column, row);
    }
    return items != NULL;
}

// The size of the largest item of the zone, or -1 for none or a row that is not in the domain. The
// keys stay on the stack.
static int64_t largest_size(Grower *grower, const Value *row) {
    Deriver *deriver = grower->deriver;
    bool inside = false;
    deriver->keys.count = 0;
    bool read = layout_enter(deriver->layout, deriver->machine, row, &inside) && inside &&
                reading_keys(deriver->reading, row, &deriver->keys);
    task_forgive_invalid(deriver->task);
    int64_t size = -1;
    for (int64_t i = 0; read && i < deriver->keys.count; i++) {
        int64_t key = deriver->keys.items[i];
        size = key_zone(key) == grower->zone ? larger(size, key_size(key)) : size;
    }
    return size;
}

// Finds the change that makes the largest item grow the least, and leaves the fewest items.
static bool choose_change(Grower *grower) {
    const Layout *layout = grower->deriver->layout;
    int64_t best[2] = {INT64_MAX, 0};
    for (int column = layout->first_subject; column < layout->width - 1; column++) {
        bool is_list = (grower->deriver->reading->view->columns >> column & 1) &&
                       layout_declaration(layout, column)->domain.depth > 0;
        int64_t length = is_list ? grower->row[column].list->length : -1;
        for (int64_t i = 0; length <= LONGEST_SEARCHED && i < (length + 1) * CHANGE_KINDS; i++) {
            Change change = {column, i / CHANGE_KINDS, (int)(i % CHANGE_KINDS)};
            Value row[MOST_COLUMNS];
            int64_t size = apply_change(grower, change, row) ? largest_size(grower, row) : -1;
            int64_t count = grower->deriver->keys.count;
            if (size > grower->size && (size < best[0] || (size == best[0] && count < best[1]))) {
                best[0] = size;
                best[1] = count;
                grower->change = change;
            }
        }
    }
    return best[0] < INT64_MAX && !task_failed(grower->deriver->task);
}

// Moves on to a row with a larger item, if there is one.
static bool grow(Grower *grower, bool has_change) {
    for (int fresh = !has_change; fresh < 2; fresh++) {
        Value row[MOST_COLUMNS];
        int64_t size =
            (!fresh || choose_change(grower)) && apply_change(grower, grower->change, row)
                ? largest_size(grower, row)
                : -1;
        if (size > grower->size) {
            memcpy(grower->row, row, sizeof row);
            grower->size = size;
            return true;
        }
    }
    return false;
}

// Learns the worth of the one new item of the row whose keys are on the stack.
static bool learn_row(Deriver *deriver, const Value *row) {
    const Study *study = deriver->reading->study;
    Worths *table = deriver->table;
    int64_t result = 0;
    if (table->is_derived) {
        return grundy_value(deriver, row, &result);
    }
    int64_t known = take_known(deriver, row, 0);
    if (deriver->keys.count != 1) {
        return true;
    }
    Entry entry = entry_of(table, row, deriver->keys.items[0]);
    return study->solve(study->data, row, &result) && result_is_known(result) &&
           worths_add(table, &entry,
                      table->join == JOIN_SUM ? result - table->constant - known
                                              : result ^ table->constant ^ known);
}

static bool extend_series(Deriver *deriver, const Value *seed, int zone, int64_t steps) {
    Worths *table = deriver->table;
    Grower grower = {deriver, zone, .arena = {.task = deriver->task}};
    memcpy(grower.row, seed, deriver->layout->width * sizeof *seed);
    int64_t limit = table->parameter_count > 0 ? LARGEST_SIZE_WITH_PARAMETERS : LARGEST_SIZE;
    Allowance outer = task_begin_attempt(deriver->task, steps);
    grower.size = largest_size(&grower, seed);
    bool grows = true;
    for (int round = 0; grows && grower.size < limit && learn_row(deriver, grower.row); round++) {
        grows = grow(&grower, round > 0);
    }
    table->is_complete &= !grows && !task_failed(deriver->task);
    arena_free(&grower.arena);
    return end_made_up_attempt(deriver->task, outer);
}

bool extend_worths(Reading *reading, const Tally *tally, int64_t steps, Worths *table) {
    Deriver deriver = deriver_start(reading, table);
    KeySet extended = {.task = deriver.task};
    int shares = (table->parameter_count > 0 ? MOST_SERIES : 1) * (reading->zone ? MOST_ZONES : 1);
    bool done = true;
    table->is_complete = true;
    for (int64_t i = 0; done && i < tally->rows.count && key_set_count(&extended) < shares; i++) {
        const TallyRow *seed = &tally->rows.items[i];
        Value row[MOST_COLUMNS];
        dataset_row(reading->study->examples, seed->example, row);
        for (int64_t item = seed->start; done && item < seed->start + seed->count; item++) {
            int zone = key_zone(tally->keys.items[tally->items.items[item]]);
            Entry series = entry_of(table, row, zone);
            bool added = false;
            done = key_set_add(&extended, &series, sizeof series, &added) >= 0 &&
                   (!added || extend_series(&deriver, row, zone, steps / shares));
        }
    }
    key_set_free(&extended);
    VECTOR_FREE(&deriver.keys);
    return done;
}
