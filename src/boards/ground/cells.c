#include "boards/ground/cells.h"

#include <string.h>

#include "base/numbers.h"

bool has_marks(Task *task, const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return marked_cell(value) >= 0;
    }
    // Where the work must stop, saying yes ends the walk, and the next charge fails again.
    bool found = !task_charge(task, 1 + value.list->length / 8);
    for (int64_t i = 0; !found && i < value.list->length; i++) {
        found = has_marks(task, type_stored_at(type, i), value.list->items[i]);
    }
    return found;
}

int value_number(const Cells *cells, int64_t value) {
    for (int i = 0; i < cells->value_count; i++) {
        if (cells->values[i] == value) {
            return i;
        }
    }
    return -1;
}

// Whether a move is like `move [x for x in a if ...]`, where `a` is the state.
static bool filters_state(const MoveRule *rule) {
    const Node *next = rule->state[0];
    if (next->kind != NODE_COMPREHENSION || next->count < 3 ||
        next->children[1]->kind != NODE_FOR) {
        return false;
    }
    return node_is_state(next->children[1]->children[1]);
}

// The domain must hold every sublist of the state.
static bool find_set(Machine *machine, Arena *arena, Value state, Cells *cells) {
    const Game *game = machine_game(machine);
    const Bounds *length = &game->state[0].domain.lengths[0];
    Value shortest = integer_value(0);
    if (!machine_evaluate_bound(machine, length->low, NULL, &shortest)) {
        return false;
    }
    if (length->members || shortest.integer > 0 || state.list->length > MOST_CELLS ||
        cells->type->kind != TYPE_LIST || has_marks(game->task, cells->type, state)) {
        return decline_board(game->task);
    }
    cells->count = cells->width = (int)state.list->length;
    cells->value_count = 2;
    return value_copy(arena, WIDTH_64, cells->type, state, &cells->shape);
}

static bool add_value(Task *task, Cells *cells, Value value) {
    if (value_number(cells, value.integer) >= 0) {
        return true;
    }
    if (cells->value_count == MOST_CELL_VALUES || marked_cell(value) >= 0) {
        return decline_board(task);
    }
    cells->values[cells->value_count++] = value.integer;
    return true;
}

static bool find_values(Machine *machine, const Bounds *bounds, Cells *cells) {
    Task *task = machine_task(machine);
    if (bounds->members) {
        Value members;
        bool going = machine_evaluate(machine, bounds->members, NULL, 0, &members);
        for (int64_t i = 0; going && i < members.list->length; i++) {
            going = type_is_number(type_stored_at(bounds->members->type, i))
                        ? add_value(task, cells, members.list->items[i])
                        : decline_board(task);
        }
        return going;
    }
    Value low = integer_value(INT64_MIN);
    Value high = integer_value(INT64_MAX);
    bool going = machine_evaluate_bound(machine, bounds->low, NULL, &low) &&
                 machine_evaluate_bound(machine, bounds->high, NULL, &high);
    for (int64_t value = high.integer; going && value >= low.integer; value--) {
        going = add_value(task, cells, integer_value(value));
    }
    return going;
}

static bool mark_cells(Arena *arena, const Type *type, Value value, Cells *cells, Value *shape) {
    if (!type_is_sequence(type)) {
        *shape = cell_mark(cells->count++);
        return cells->count <= MOST_CELLS || decline_board(arena->task);
    }
    Value *items = list_create(arena, value.list->length, shape);
    bool going = items && task_charge(arena->task, 1);
    for (int64_t i = 0; going && i < value.list->length; i++) {
        going = mark_cells(arena, type_stored_at(type, i), value.list->items[i], cells, &items[i]);
    }
    return going;
}

bool cells_find(Machine *machine, Arena *arena, Value state, Cells *cells) {
    const Game *game = machine_game(machine);
    const Declaration *declaration = &game->state[0];
    *cells = (Cells){.type = declaration->variable.type, .is_set = true};
    if (declaration->domain.depth == 0 || state.list->length == 0) {
        return decline_board(game->task);
    }
    for (int i = 0; i < game->move_count; i++) {
        cells->is_set &= filters_state(&game->moves[i]);
    }
    if (cells->is_set) {
        return find_set(machine, arena, state, cells);
    }
    if (!find_values(machine, &declaration->domain.items, cells) ||
        !mark_cells(arena, cells->type, state, cells, &cells->shape)) {
        return false;
    }
    bool has_rows = declaration->domain.depth == 2 && cells->count % state.list->length == 0;
    cells->width = has_rows ? (int)(cells->count / state.list->length) : cells->count;
    return cells->count > 0 || decline_board(game->task);
}

static bool read_cells(const Cells *cells, const Type *type, Value shape, Value value,
                       uint8_t *contents) {
    if (!type_is_sequence(type)) {
        int number = value_number(cells, value.integer);
        contents[marked_cell(shape)] = (uint8_t)number;
        return number >= 0;
    }
    bool fits = shape.list->length == value.list->length;
    for (int64_t i = 0; fits && i < shape.list->length; i++) {
        fits = read_cells(cells, type_stored_at(type, i), shape.list->items[i],
                          value.list->items[i], contents);
    }
    return fits;
}

bool cells_read(const Cells *cells, Value state, uint8_t *contents) {
    if (!cells->is_set) {
        return read_cells(cells, cells->type, cells->shape, state, contents);
    }
    int64_t found = 0;
    for (int cell = 0; cell < cells->count; cell++) {
        bool is_next = found < state.list->length &&
                       value_compare(WIDTH_64, cells->type->items[0], state.list->items[found],
                                     cells->shape.list->items[cell]) == 0;
        contents[cell] = is_next ? PRESENT : ABSENT;
        found += is_next;
    }
    return found == state.list->length;
}
