// Rows of solved positions, as a list or as a grid.
#include "pattern/table.h"

#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"

// Whether the domain of a free parameter after this one depends on it.
static bool shapes_free_parameter(const Game *game, int index, const int *later, int count) {
    for (int i = 0; i < count; i++) {
        if (domain_uses(&game->parameters[later[i]].domain, &game->parameters[index].variable)) {
            return true;
        }
    }
    return false;
}

bool layout_init(Layout *layout, Machine *machine, Measure measure) {
    Game *game = machine_game(machine);
    int descending[MOST_COLUMNS];
    int count = 0;
    for (int i = game->parameter_count - 1; i >= 0 && count < MOST_COLUMNS; i--) {
        if (!machine_has_parameter(machine, i) &&
            (game->parameters[i].in_rules || shapes_free_parameter(game, i, descending, count))) {
            descending[count++] = i;
        }
    }
    *layout = (Layout){game, measure, count, {0}, count + game->state_count + 1};
    for (int i = 0; i < count; i++) {
        layout->parameters[i] = descending[count - 1 - i];
    }
    return layout->width <= MOST_COLUMNS;
}

const Declaration *layout_declaration(const Layout *layout, int column) {
    if (column < layout->parameter_count) {
        return &layout->game->parameters[layout->parameters[column]];
    }
    return column < layout->width - 1 ? &layout->game->state[column - layout->parameter_count]
                                      : NULL;
}

const Variable *layout_variable(const Layout *layout, int column) {
    const Declaration *declaration = layout_declaration(layout, column);
    return declaration ? &declaration->variable : layout->game->turn;
}

bool layout_is_numeric(const Layout *layout) {
    for (int column = 0; column < layout->width; column++) {
        if (!type_is_number(layout_variable(layout, column)->type)) {
            return false;
        }
    }
    return true;
}

bool parameter_update(Machine *machine, int index, Value value) {
    if (machine_has_parameter(machine, index)) {
        const Type *type = machine_game(machine)->parameters[index].variable.type;
        Value present;
        if (!machine_parameter(machine, index, &present)) {
            return false;
        }
        if (value_compare(WIDTH_64, type, present, value) == 0) {
            return true;
        }
    }
    return machine_set_parameter(machine, index, value);
}

bool layout_enter(const Layout *layout, Machine *machine, const Value *row, bool *inside) {
    for (int column = 0; column < layout->parameter_count; column++) {
        if (inside && !machine_in_domain(machine, layout_declaration(layout, column), NULL,
                                         row[column], inside)) {
            return false;
        }
        if (inside && !*inside) {
            return true;
        }
        if (!parameter_update(machine, layout->parameters[column], row[column])) {
            return false;
        }
    }
    return !inside || machine_has_state(machine, layout_state(layout, row), inside);
}

Table table_start(const Layout *layout) {
    Task *task = layout->game->task;
    return (Table){.layout = layout, .arena = {.task = task}, .keys = {.task = task}};
}

void table_clear(Table *table) {
    VECTOR_FREE(&table->results);
    VECTOR_FREE(&table->cells);
    arena_free(&table->arena);
    key_set_free(&table->keys);
}

void table_row(const Table *table, int64_t index, Value *row) {
    int width = table->layout->width;
    for (int column = width - 1; column >= 0; column--) {
        if (table->grid) {
            const Axis *axis = &table->axes[column];
            row[column].integer = axis->low + index % axis->extent;
            index /= axis->extent;
        } else {
            row[column] = table->cells.items[index * width + column];
        }
    }
}

bool table_add(Table *table, const Value *row, int64_t result) {
    const Layout *layout = table->layout;
    Task *task = layout->game->task;
    Bytes key = {0};
    bool done = true;
    for (int column = 0; done && column < layout->width; column++) {
        const Type *type = layout_variable(layout, column)->type;
        done = value_encode(task, &key, WIDTH_64, type, row[column]);
    }
    bool added = false;
    done = done && key_set_add(&table->keys, key.items, key.count, &added) >= 0;
    VECTOR_FREE(&key);
    if (!done || !added) {
        return done;
    }
    int64_t start = table_count(table) * layout->width;
    done = VECTOR_RESERVE(task, &table->cells, start + layout->width);
    for (int column = 0; done && column < layout->width; column++) {
        done = value_copy(&table->arena, WIDTH_64, layout_variable(layout, column)->type,
                          row[column], &table->cells.items[start + column]);
    }
    return done && VECTOR_PUSH(task, &table->results, result);
}

int64_t table_stride(const Table *table, int column) {
    int64_t stride = 1;
    for (int later = column + 1; later < table->layout->width; later++) {
        stride *= table->axes[later].extent;
    }
    return stride;
}

bool table_is_whole(const Table *table) {
    bool whole = table->grid && table_count(table) > 0;
    for (int column = 0; column < table->layout->width; column++) {
        whole &= table->axes[column].whole;
    }
    return whole;
}

int64_t table_at(const Table *table, const int64_t *point) {
    int64_t index = 0;
    bool beyond = false;
    for (int column = 0; column < table->layout->width; column++) {
        const Axis *axis = &table->axes[column];
        int64_t offset = point[column] - axis->low;
        if (offset < 0 || (offset >= axis->extent && axis->whole)) {
            return RESULT_OUTSIDE;
        }
        beyond |= offset >= axis->extent;
        index = beyond ? 0 : index * axis->extent + offset;
    }
    return beyond ? RESULT_UNKNOWN : table->results.items[index];
}

typedef struct {
    double rank;
    int64_t index;
} Ticket;

static int compare_tickets(const void *first, const void *second) {
    const Ticket *one = first;
    const Ticket *other = second;
    return (one->rank > other->rank) - (one->rank < other->rank);
}

// Roughly how many rows of a grid are no larger than this one. Dividing the chance of a row by it
// gives every order of size its share.
static double crowd_of(const Table *table, const Value *row) {
    int64_t size = 0;
    int dimensions = 0;
    for (int column = 0; table->grid && column < table->layout->width; column++) {
        if (!table->axes[column].whole) {
            size = larger(size, (int64_t)magnitude(row[column].integer));
            dimensions++;
        }
    }
    return pow((double)size + 2, 0.75 * dimensions);
}

bool table_pick_examples(const Table *table, int64_t count, Random *random, Table *examples) {
    Task *task = table->layout->game->task;
    Ticket *tickets = memory_allocate(task, table_count(table) + 1, sizeof *tickets);
    if (!tickets) {
        return false;
    }
    Value row[MOST_COLUMNS];
    int64_t ticket_count = 0;
    int64_t present[2] = {0, 0};
    for (int64_t index = 0; index < table_count(table); index++) {
        if (result_is_known(table->results.items[index])) {
            table_row(table, index, row);
            double chance = (double)(random_bits(random) >> 11);
            tickets[ticket_count++] = (Ticket){chance * crowd_of(table, row), index};
            present[table->results.items[index] != 0]++;
        }
    }
    qsort(tickets, ticket_count, sizeof *tickets, compare_tickets);
    int64_t zeros = table->layout->measure == MEASURE_OUTCOME ? count / 2 : count / 8;
    zeros = smaller(present[0], larger(zeros, count - present[1]));
    int64_t wanted[2] = {zeros, count - zeros};
    bool done = task_charge(task, 4 * ticket_count);
    for (int64_t i = 0; done && i < ticket_count; i++) {
        int64_t result = table->results.items[tickets[i].index];
        if (wanted[result != 0]-- > 0) {
            table_row(table, tickets[i].index, row);
            done = table_add(examples, row, result);
        }
    }
    memory_free(tickets);
    return done;
}
