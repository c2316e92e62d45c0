#include "positions/random_value.h"

#include <string.h>

#include "base/numbers.h"

// The items of a value, in rows: its innermost lists.
typedef struct {
    Sampler *sampler;
    const Shape *shape;
    CodeSource source;
    Integers starts; // of each row in `codes`, and then the end of the last
    int64_t *codes;
    int64_t count;
} Rows;

// Makes the lists of a value, without their items.
static bool lay_out(Rows *rows, int level, int64_t room, Value *model) {
    Sampler *sampler = rows->sampler;
    Task *task = sampler->arena->task;
    Span lengths = rows->shape->lengths[level];
    if (lengths.low > room) {
        return task_unable(task, "a generated variable can have at most %d items", MOST_ITEMS);
    }
    lengths.high = smaller(lengths.high, room);
    int64_t length = draw_code(sampler->random, span_near_simplest(lengths, sampler->scale.length),
                               sampler->scale.bias);
    Value *items =
        task_charge(task, 1 + length) ? list_create(sampler->arena, length, model) : NULL;
    if (items && level + 1 == rows->shape->depth) {
        int64_t end = rows->starts.items[rows->count++] + length;
        return VECTOR_PUSH(task, &rows->starts, end);
    }
    for (int64_t i = 0; items && i < length; i++) {
        if (!lay_out(rows, level + 1, room / length, &items[i])) {
            return false;
        }
    }
    return items != NULL;
}

static int64_t *row_at(const Rows *rows, int64_t row) {
    return rows->codes + rows->starts.items[row];
}

static int64_t row_length(const Rows *rows, int64_t row) {
    return rows->starts.items[row + 1] - rows->starts.items[row];
}

static bool fill_as_one(Rows *rows) {
    return draw_codes(&rows->source, rows->codes, rows->starts.items[rows->count]);
}

static bool fill_by_rows(Rows *rows) {
    for (int64_t row = 0; row < rows->count; row++) {
        CodeSource same = rows->source;
        if (!draw_codes(&same, row_at(rows, row), row_length(rows, row))) {
            return false;
        }
    }
    return true;
}

// Rows share their beginnings, as the words of a trie do.
static bool fill_related(Rows *rows) {
    if (!fill_as_one(rows)) {
        return false;
    }
    Random *random = rows->source.random;
    for (int64_t row = 1; row < rows->count; row++) {
        int64_t kin = random_between(random, 0, row - 1);
        int64_t shared = smaller(row_length(rows, row), row_length(rows, kin));
        shared = random_between(random, shared / 2, shared);
        memcpy(row_at(rows, row), row_at(rows, kin), (size_t)shared * sizeof *rows->codes);
    }
    return true;
}

// "Each line has k, and then k numbers."
static bool fill_counted(Rows *rows) {
    if (!fill_by_rows(rows)) {
        return false;
    }
    for (int64_t row = 0; row < rows->count; row++) {
        if (row_length(rows, row) > 0) {
            row_at(rows, row)[0] = row_length(rows, row) - 1;
        }
    }
    return true;
}

static void set_column(Rows *rows, int64_t column, const int64_t *codes) {
    for (int64_t row = 0; row < rows->count; row++) {
        if (column < row_length(rows, row)) {
            row_at(rows, row)[column] = codes[row];
        }
    }
}

// Rows are records, whose first fields each have a style of their own.
static bool fill_by_columns(Rows *rows) {
    enum { MOST_FIELDS = 4 };
    int64_t *codes = arena_allocate(rows->sampler->arena, (size_t)rows->count, sizeof *codes);
    bool filled = codes && fill_as_one(rows);
    for (int64_t column = 0; filled && column < MOST_FIELDS; column++) {
        filled = draw_codes(&rows->source, codes, rows->count);
        set_column(rows, column, codes);
    }
    return filled;
}

// Rows start with the two ends of an edge.
static bool fill_graph(Rows *rows) {
    const Integers *counts = &rows->sampler->counts;
    int64_t pick = random_between(&rows->source.recipe, -1, counts->count - 1);
    int64_t *ends = arena_allocate(rows->sampler->arena, 2 * (size_t)rows->count, sizeof *ends);
    if (!ends ||
        !draw_edges(&rows->source, pick < 0 ? 0 : counts->items[pick], ends, ends + rows->count,
                    rows->count) ||
        !fill_as_one(rows)) {
        return false;
    }
    set_column(rows, 0, ends);
    set_column(rows, 1, ends + rows->count);
    return true;
}

static void build_wall(Rows *rows, int64_t wall, int64_t open) {
    enum { CELLS_PER_OBSTACLE = 8 };
    for (int64_t row = 0; row < rows->count; row++) {
        for (int64_t i = 0, last = row_length(rows, row) - 1; i <= last; i++) {
            bool is_edge = row == 0 || row == rows->count - 1 || i == 0 || i == last;
            int64_t *code = row_at(rows, row) + i;
            *code = is_edge ? wall : one_in(rows->source.random, CELLS_PER_OBSTACLE) ? *code : open;
        }
    }
}

// Each edge leads to a higher vertex, and the first ones are a tree: a deep one, or a bushy one. A
// plain list holds the parents of such a tree, if it is long enough for its domain.
static void break_cycles(Rows *rows) {
    Random *random = rows->source.random;
    Span codes = rows->shape->codes;
    bool is_plain = rows->shape->depth == 1;
    int64_t count = is_plain ? row_length(rows, 0) : rows->count;
    int64_t children = span_width(codes) < (uint64_t)count ? (int64_t)span_width(codes) : count;
    int64_t reach = one_in(random, 2) ? 2 : count;
    for (int64_t i = 0; i < count && (!is_plain || span_width(codes) <= (uint64_t)count + 1); i++) {
        int64_t child = 1 + i % children;
        int64_t parent = random_between(random, larger(child - reach, 0), child - 1);
        if (is_plain) {
            rows->codes[i] = codes.low + parent;
        } else if (row_length(rows, i) >= 2) {
            row_at(rows, i)[0] = codes.low + parent;
            row_at(rows, i)[1] = codes.low + child;
        }
    }
}

static void impose_form(Rows *rows, ListForm form) {
    enum { FEW_NUMBERS = 4 };
    Span codes = rows->shape->codes;
    bool has_few = rows->shape->members || span_width(codes) < FEW_NUMBERS;
    bool takes_last = form == FORM_ALL_LAST || form == FORM_WALL_OF_LAST;
    int64_t own = takes_last ? codes.high : codes.low;
    if (form <= FORM_ALL_LAST) {
        for (int64_t i = 0; form != FORM_ANY && has_few && i < rows->starts.items[rows->count];
             i++) {
            rows->codes[i] = own;
        }
    } else if (has_few && rows->shape->depth == 2) {
        build_wall(rows, own, takes_last ? codes.low : codes.high);
    } else if (!has_few && rows->count > 0 && rows->shape->depth <= 2) {
        break_cycles(rows);
    }
}

static bool fill(Rows *rows) {
    static bool (*const layouts[])(Rows * rows) = {fill_as_one,  fill_as_one,     fill_by_rows,
                                                   fill_related, fill_by_columns, fill_graph,
                                                   fill_graph,   fill_counted};
    enum { LAYOUTS_OF_LETTERS = 5 };
    const Shape *shape = rows->shape;
    int64_t count = shape->depth == 1 || rows->source.bias == BIAS_PLAIN ? 1
                    : shape->members                                     ? LAYOUTS_OF_LETTERS
                                                                         : COUNT_OF(layouts);
    if (rows->count > 0 && !layouts[random_between(&rows->source.recipe, 0, count - 1)](rows)) {
        return false;
    }
    impose_form(rows, rows->sampler->form);
    return true;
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

// Keeps the sampler's letters of an alphabet, and others at random.
static bool narrow_alphabet(Sampler *sampler, Shape *shape) {
    int64_t wanted = sampler->scale.magnitude + 2;
    Value *kept = arena_allocate(sampler->arena, (size_t)wanted, sizeof *kept);
    int64_t count = 0;
    for (int64_t i = 0; kept && i < sampler->letters->count && count < wanted; i++) {
        Value letter = integer_value(sampler->letters->items[i]);
        kept[count] = shape->members[shape_code(shape, letter)];
        count += kept[count].integer == letter.integer;
    }
    while (kept && count < wanted) {
        kept[count++] = shape->members[random_between(sampler->random, 0, shape->codes.high)];
    }
    shape->members = kept;
    shape->codes.high = wanted - 1;
    return kept != NULL;
}

bool sample_value(Sampler *sampler, const Shape *whole, uint64_t recipe, Value *value) {
    Task *task = sampler->arena->task;
    Shape narrowed = *whole;
    const Shape *shape = &narrowed;
    if (sampler->letters && shape->member_type == &type_integer && !shape->has_numbers &&
        sampler->scale.magnitude < shape->codes.high - 1 && !narrow_alphabet(sampler, &narrowed)) {
        return false;
    }
    int64_t reach = shape_is_small_choice(shape) ? shape->codes.high : sampler->scale.magnitude;
    if (shape->depth == 0) {
        *value =
            shape_item(shape, draw_scalar(sampler, shape, span_near_simplest(shape->codes, reach)));
        return task_charge(task, 1);
    }
    Rows rows = {
        .sampler = sampler,
        .shape = shape,
        .source = {task, {recipe}, sampler->random, shape->codes, reach, sampler->scale.bias}};
    Value model;
    bool sampled = VECTOR_PUSH(task, &rows.starts, 0) && lay_out(&rows, 0, MOST_ITEMS, &model);
    if (sampled) {
        rows.codes =
            memory_allocate(task, (size_t)rows.starts.items[rows.count] + 1, sizeof *rows.codes);
        sampled = rows.codes && fill(&rows) &&
                  shape_refill(sampler->arena, shape, model, rows.codes, value);
    }
    memory_free(rows.codes);
    VECTOR_FREE(&rows.starts);
    return sampled;
}

// Moves items, from a random one on, until they have the sum. Returns whether they have.
static bool reach_sum(Random *random, const Shape *shape, Integers *codes, int64_t sum) {
    bool overflows = false;
    for (int64_t i = 0; i < codes->count; i++) {
        overflows |= __builtin_sub_overflow(sum, shape_item(shape, codes->items[i]).integer, &sum);
    }
    int64_t start = random_between(random, 0, codes->count - 1);
    for (int64_t i = 0; i < codes->count && sum != 0 && !overflows; i++) {
        int64_t *code = &codes->items[(start + i) % codes->count];
        overflows = __builtin_add_overflow(sum, shape_item(shape, *code).integer, &sum);
        *code = shape_code(shape, integer_value(sum));
        overflows |= __builtin_sub_overflow(sum, shape_item(shape, *code).integer, &sum);
    }
    return sum == 0 && !overflows;
}

// Makes just `count` of the items equal, where the shape has another item for the rest.
static bool reach_count(Random *random, const Shape *shape, Integers *codes, int64_t count) {
    int64_t usual = codes->items[0];
    int64_t other = span_at_rank(shape->codes, span_rank(shape->codes, usual) == 0);
    for (int64_t i = 0; i < codes->count; i++) {
        codes->items[i] = i < count ? usual : codes->items[i] == usual ? other : codes->items[i];
    }
    random_shuffle(random, codes->items, codes->count);
    return codes->count >= count;
}

// Changes the codes of a value, of which there are some, and returns whether the aspect is met.
static bool reach_aspect(Random *random, const Shape *shape, Aspect aspect, int64_t number,
                         Integers *codes) {
    if (aspect != ASPECT_ITEM) {
        return (aspect == ASPECT_SUM ? reach_sum : reach_count)(random, shape, codes, number);
    }
    int64_t code = shape_code(shape, integer_value(number));
    int64_t index = draw_code(random, (Span){0, codes->count - 1}, BIAS_NONE);
    bool all = one_in(random, 4);
    for (int64_t i = 0; i < codes->count; i++) {
        codes->items[i] = all || i == index ? code : codes->items[i];
    }
    return shape_item(shape, code).integer == number;
}

Flow sample_aimed_value(Sampler *sampler, const Shape *shape, uint64_t recipe, Aspect aspect,
                        int64_t number, Value *value) {
    bool is_length = aspect == ASPECT_LENGTH || aspect == ASPECT_INNER_LENGTH;
    if ((aspect != ASPECT_ITEM && shape->depth <= (aspect == ASPECT_INNER_LENGTH)) ||
        (!shape->has_numbers && (aspect == ASPECT_ITEM || aspect == ASPECT_SUM))) {
        return FLOW_STOP;
    }
    int64_t largest = larger(shape_item(shape, shape->codes.high).integer, 1);
    int64_t least = aspect == ASPECT_ITEM  ? 1
                    : aspect == ASPECT_SUM ? 1 + (number - 1) / largest
                                           : number;
    Shape narrowed = *shape;
    Span *lengths = &narrowed.lengths[aspect == ASPECT_INNER_LENGTH ? shape->depth - 1 : 0];
    least = is_length || shape->depth == 1 ? least : smaller(least, lengths->high);
    *lengths = (Span){larger(lengths->low, least),
                      is_length ? smaller(lengths->high, least) : lengths->high};
    if (shape->depth > 0 && lengths->low > lengths->high) {
        return FLOW_STOP;
    }
    Integers codes = {0};
    Flow flow = flow_if(sample_value(sampler, &narrowed, recipe, value) &&
                        shape_flatten(sampler->arena->task, shape, *value, &codes));
    if (flow == FLOW_CONTINUE && !is_length) {
        flow = codes.count > 0 && reach_aspect(sampler->random, shape, aspect, number, &codes)
                   ? flow_if(shape_refill(sampler->arena, shape, *value, codes.items, value))
                   : FLOW_STOP;
    }
    VECTOR_FREE(&codes);
    return flow;
}

bool sample_item(Sampler *sampler, const Shape *shape, int level, Value *item) {
    Shape inner = *shape;
    inner.depth = shape->depth - level - 1;
    memmove(inner.lengths, inner.lengths + level + 1, (size_t)inner.depth * sizeof *inner.lengths);
    return sample_value(sampler, &inner, random_bits(sampler->random), item);
}
