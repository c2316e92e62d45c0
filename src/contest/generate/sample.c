#include "contest/generate/sample.h"

#include <string.h>

#include "base/numbers.h"

// The items of a value, in rows: its innermost lists.
typedef struct {
    Sampler *sampler;
    const Shape *shape;
    Dice dice;
    Integers starts; // of each row in `codes`, and then the end of the last
    int64_t *codes;
    int64_t rows;
} Table;

// Makes the lists of a value, without their items.
static bool lay_out(Table *table, int level, int64_t room, Value *model) {
    Sampler *sampler = table->sampler;
    Task *task = sampler->arena->task;
    Span lengths = table->shape->lengths[level];
    if (lengths.low > room) {
        return task_unable(task, "a generated variable can have at most %d items", MOST_ITEMS);
    }
    lengths.high = smaller(lengths.high, room);
    int64_t length = draw_code(sampler->random, span_near_simplest(lengths, sampler->scale.length),
                               sampler->scale.bias);
    Value *items =
        task_charge(task, 1 + length) ? list_create(sampler->arena, length, model) : NULL;
    if (items && level + 1 == table->shape->depth) {
        int64_t end = table->starts.items[table->rows++] + length;
        return VECTOR_PUSH(task, &table->starts, end);
    }
    for (int64_t i = 0; items && i < length; i++) {
        if (!lay_out(table, level + 1, room / length, &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

static int64_t *row_at(const Table *table, int64_t row) {
    return table->codes + table->starts.items[row];
}

static int64_t row_length(const Table *table, int64_t row) {
    return table->starts.items[row + 1] - table->starts.items[row];
}

static bool fill_as_one(Table *table) {
    return draw_codes(&table->dice, table->codes, table->starts.items[table->rows]);
}

static bool fill_by_rows(Table *table) {
    for (int64_t row = 0; row < table->rows; row++) {
        Dice same = table->dice;
        if (!draw_codes(&same, row_at(table, row), row_length(table, row))) {
            return false;
        }
    }
    return true;
}

// Rows share their beginnings, as the words of a trie do.
static bool fill_related(Table *table) {
    if (!fill_as_one(table)) {
        return false;
    }
    Random *random = table->dice.random;
    for (int64_t row = 1; row < table->rows; row++) {
        int64_t kin = random_between(random, 0, row - 1);
        int64_t shared = smaller(row_length(table, row), row_length(table, kin));
        shared = random_between(random, shared / 2, shared);
        memcpy(row_at(table, row), row_at(table, kin), (size_t)shared * sizeof *table->codes);
    }
    return true;
}

// "Each line has k, and then k numbers."
static bool fill_counted(Table *table) {
    if (!fill_by_rows(table)) {
        return false;
    }
    for (int64_t row = 0; row < table->rows; row++) {
        if (row_length(table, row) > 0) {
            row_at(table, row)[0] = row_length(table, row) - 1;
        }
    }
    return true;
}

static void set_column(Table *table, int64_t column, const int64_t *codes) {
    for (int64_t row = 0; row < table->rows; row++) {
        if (column < row_length(table, row)) {
            row_at(table, row)[column] = codes[row];
        }
    }
}

// Rows are records, whose first fields each have a style of their own.
static bool fill_by_columns(Table *table) {
    enum { MOST_FIELDS = 4 };
    int64_t *codes = arena_allocate(table->sampler->arena, (size_t)table->rows, sizeof *codes);
    bool filled = codes && fill_as_one(table);
    for (int64_t column = 0; filled && column < MOST_FIELDS; column++) {
        filled = draw_codes(&table->dice, codes, table->rows);
        set_column(table, column, codes);
    }
    return filled;
}

// Rows start with the two ends of an edge.
static bool fill_graph(Table *table) {
    const Integers *counts = &table->sampler->counts;
    int64_t pick = random_between(&table->dice.recipe, -1, counts->count - 1);
    int64_t *ends = arena_allocate(table->sampler->arena, 2 * (size_t)table->rows, sizeof *ends);
    if (!ends ||
        !draw_edges(&table->dice, pick < 0 ? 0 : counts->items[pick], ends, ends + table->rows,
                    table->rows) ||
        !fill_as_one(table)) {
        return false;
    }
    set_column(table, 0, ends);
    set_column(table, 1, ends + table->rows);
    return true;
}

static bool fill(Table *table) {
    static bool (*const layouts[])(Table * table) = {fill_as_one,  fill_as_one,     fill_by_rows,
                                                     fill_related, fill_by_columns, fill_graph,
                                                     fill_graph,   fill_counted};
    enum { LAYOUTS_OF_LETTERS = 5 };
    const Shape *shape = table->shape;
    int64_t count = shape->depth == 1 ? 1 : shape->members ? LAYOUTS_OF_LETTERS : COUNT_OF(layouts);
    return table->rows == 0 || layouts[random_between(&table->dice.recipe, 0, count - 1)](table);
}

// Numbers are often tied to earlier ones: equal to them, next to them, or as edges are to vertices.
static int64_t draw_scalar(Sampler *sampler, const Shape *shape, Span window) {
    Random *random = sampler->random;
    const Integers *counts = &sampler->counts;
    if (shape_is_small_choice(shape)) {
        return random_between(random, window.low, window.high);
    }
    if (counts->count > 0 && !shape->members && sampler->scale.bias != BIAS_TOP &&
        one_in(random, 4)) {
        int64_t earlier = counts->items[random_between(random, 0, counts->count - 1)];
        int64_t shift = one_in(random, 2) ? random_between(random, -1, 1)
                                          : random_between(random, 0, larger(earlier, 0));
        int64_t code = 0;
        if (!__builtin_add_overflow(earlier, shift, &code) && code == span_clamp(window, code)) {
            return code;
        }
    }
    return draw_code(random, window, sampler->scale.bias);
}

bool sample_value(Sampler *sampler, const Shape *shape, uint64_t recipe, Value *value) {
    Task *task = sampler->arena->task;
    int64_t reach = shape_is_small_choice(shape) ? shape->codes.high : sampler->scale.magnitude;
    if (shape->depth == 0) {
        *value =
            shape_item(shape, draw_scalar(sampler, shape, span_near_simplest(shape->codes, reach)));
        return task_charge(task, 1);
    }
    Table table = {
        .sampler = sampler,
        .shape = shape,
        .dice = {task, {recipe}, sampler->random, shape->codes, reach, sampler->scale.bias}};
    Value model;
    bool sampled = VECTOR_PUSH(task, &table.starts, 0) && lay_out(&table, 0, MOST_ITEMS, &model);
    if (sampled) {
        table.codes =
            memory_allocate(task, (size_t)table.starts.items[table.rows] + 1, sizeof *table.codes);
        sampled = table.codes && fill(&table) &&
                  shape_refill(sampler->arena, shape, model, table.codes, value);
    }
    memory_free(table.codes);
    VECTOR_FREE(&table.starts);
    return sampled;
}

bool sample_item(Sampler *sampler, const Shape *shape, int level, Value *item) {
    Shape inner = *shape;
    inner.depth = shape->depth - level - 1;
    memmove(inner.lengths, inner.lengths + level + 1, (size_t)inner.depth * sizeof *inner.lengths);
    return sample_value(sampler, &inner, random_bits(sampler->random), item);
}
