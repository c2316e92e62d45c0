// Which amounts a linear piece allows, decided for heaps of all sizes at once.
//
// The piece is rewritten over the amount and the parts alone. The parts' space is then cut into
// cells, one for each way in which they can be ordered among themselves and against 0. A cell is a
// cone, so a linear form keeps its sign on it when it has that sign at the apex and along every
// edge. Conditions are evaluated in three values: true on the whole cell, false on it, or neither.
#include "base/numbers.h"
#include "heap/shape/piece.h"

// Part i is the sum of the first ranks[i] of `levels` free positive integers.
typedef struct {
    int ranks[MOST_PARTS];
    int levels;
} Cell;

// The amounts for which a condition holds on all of a cell, and on some of it at most.
typedef struct {
    Spans surely;
    Spans possibly;
} Truth;

static const Span every_integer = {-ENDLESS, ENDLESS};
static const Spans everything = {&every_integer, 1};

static void require(Reader *reader, Piece *piece, const Linear *not_negative) {
    piece->condition =
        condition_and(reader, piece->condition, condition_not_negative(reader, not_negative));
}

// Uses the equation "part = its form" to remove a loop variable, or else makes it a condition.
static void name_part(Reader *reader, Piece *piece, int part) {
    const Linear *zero =
        form_add(reader, piece->parts[part], -1, form_of_unknown(reader, UNKNOWN_PART + part));
    for (int i = piece->unknown_count - 1; i >= FIRST_OWN_UNKNOWN; i--) {
        if (magnitude(linear_coefficient(*zero, i)) == 1) {
            piece_substitute(
                reader, piece, i,
                form_add(reader, form_of_unknown(reader, i), -linear_coefficient(*zero, i), zero));
            return;
        }
    }
    require(reader, piece, zero);
    require(reader, piece, form_add(reader, &form_zero, -1, zero));
}

// Fourier and Motzkin's elimination, which is exact over the integers for coefficients of 1 and -1.
static void eliminate(Reader *reader, Piece *piece, int unknown) {
    Conjuncts all = {0};
    conjuncts_collect(reader, piece->condition, &all);
    piece->condition = &condition_true;
    for (int i = 0; i < all.count && !reader->declined; i++) {
        const Condition *bound = all.items[i];
        if (!(condition_unknowns(bound) >> unknown & 1)) {
            piece->condition = condition_and(reader, piece->condition, bound);
            continue;
        }
        if (bound->kind != CONDITION_NOT_NEGATIVE ||
            magnitude(linear_coefficient(*bound->form, unknown)) != 1) {
            reader->declined = true;
            return;
        }
        for (int j = 0; j < all.count && linear_coefficient(*bound->form, unknown) == 1; j++) {
            const Condition *other = all.items[j];
            if (other->kind == CONDITION_NOT_NEGATIVE &&
                linear_coefficient(*other->form, unknown) == -1) {
                require(reader, piece, form_add(reader, bound->form, 1, other->form));
            }
        }
    }
}

static void change_variables(Reader *reader, Piece *piece) {
    const Linear *heap = form_of_unknown(reader, UNKNOWN_AMOUNT);
    for (int i = 0; i < piece->part_count; i++) {
        heap = form_add(reader, heap, 1, form_of_unknown(reader, UNKNOWN_PART + i));
        name_part(reader, piece, i);
    }
    piece_substitute(reader, piece, UNKNOWN_HEAP, heap);
    for (int i = FIRST_OWN_UNKNOWN; i < piece->unknown_count && !reader->declined; i++) {
        if (condition_unknowns(piece->condition) >> i & 1) {
            eliminate(reader, piece, i);
        }
    }
}

// A form on a cell is slope * amount + apex, plus a multiple of each free integer.
typedef struct {
    int64_t slope;
    int64_t apex;
    bool rises;
    bool falls;
} Restriction;

static Restriction restrict_form(Reader *reader, const Linear *form, const Cell *cell) {
    Restriction result = {.slope = linear_coefficient(*form, UNKNOWN_AMOUNT),
                          .apex = form->constant};
    for (int level = 1; level <= cell->levels; level++) {
        int64_t edge = 0;
        for (int i = 0; i < MOST_PARTS; i++) {
            edge = reader_multiply_add(reader, edge, cell->ranks[i] >= level,
                                       linear_coefficient(*form, UNKNOWN_PART + i));
        }
        result.apex = reader_multiply_add(reader, result.apex, 1, edge);
        result.rises |= edge > 0;
        result.falls |= edge < 0;
    }
    return result;
}

static Truth test_sign(Reader *reader, Restriction form) {
    Spans at_apex = form.apex >= 0 ? everything : (Spans){0};
    if (form.slope > 0) {
        at_apex = spans_between(reader->arena, -floor_divide(form.apex, form.slope), ENDLESS);
    } else if (form.slope < 0) {
        at_apex = spans_between(reader->arena, -ENDLESS, floor_divide(form.apex, -form.slope));
    }
    return (Truth){form.falls ? (Spans){0} : at_apex, form.rises ? everything : at_apex};
}

static Truth test_membership(Reader *reader, Restriction form, Spans members) {
    if (form.rises || form.falls || magnitude(form.slope) > 1) {
        return (Truth){.possibly = everything};
    }
    if (form.slope == 0) {
        Spans amounts = spans_contain(members, form.apex) ? everything : (Spans){0};
        return (Truth){amounts, amounts};
    }
    Span *items = arena_allocate(reader->arena, members.count + 1, sizeof *items);
    for (int64_t i = 0; items && i < members.count; i++) {
        int64_t low = reader_multiply_add(reader, members.items[i].low, -1, form.apex);
        int64_t high = reader_multiply_add(reader, members.items[i].high, -1, form.apex);
        if (form.slope > 0) {
            items[i] = (Span){low, high};
        } else {
            items[members.count - 1 - i] = (Span){-high, -low};
        }
    }
    Spans amounts = {items, items && !reader->declined ? members.count : 0};
    return (Truth){amounts, amounts};
}

static Truth test(Reader *reader, const Condition *condition, const Cell *cell) {
    Arena *arena = reader->arena;
    switch (condition->kind) {
    case CONDITION_TRUE:
        return (Truth){everything, everything};
    case CONDITION_FALSE:
        return (Truth){0};
    case CONDITION_NOT_NEGATIVE:
        return test_sign(reader, restrict_form(reader, condition->form, cell));
    case CONDITION_IN_SPANS:
        return test_membership(reader, restrict_form(reader, condition->form, cell),
                               condition->spans);
    case CONDITION_IN_FAMILY:
        return (Truth){.possibly = everything};
    default:
        break;
    }
    Truth left = test(reader, condition->left, cell);
    if (condition->kind == CONDITION_NOT) {
        return (Truth){spans_complement(arena, left.possibly),
                       spans_complement(arena, left.surely)};
    }
    Truth right = test(reader, condition->right, cell);
    Spans (*combine)(Arena *, Spans, Spans) =
        condition->kind == CONDITION_AND ? spans_intersection : spans_union;
    return (Truth){combine(arena, left.surely, right.surely),
                   combine(arena, left.possibly, right.possibly)};
}

// Makes the cell whose ranks are the digits of `code`, and returns its layout; or -1 where the
// ranks skip a level.
static int decode_cell(int code, int part_count, Cell *cell) {
    int at_rank[MOST_PARTS + 1] = {0};
    *cell = (Cell){0};
    for (int i = 0; i < part_count; i++, code /= part_count + 1) {
        cell->ranks[i] = code % (part_count + 1);
        cell->levels = (int)larger(cell->levels, cell->ranks[i]);
        at_rank[cell->ranks[i]]++;
    }
    int layout = 0;
    int heaps = 0;
    for (int level = 1; level <= cell->levels; level++) {
        if (at_rank[level] <= 0) {
            return -1;
        }
        heaps += at_rank[level];
        layout |= 1 << (heaps - 1);
    }
    return layout;
}

bool coverage_add(Reader *reader, Piece *piece, Coverage *coverage) {
    static const int code_counts[MOST_PARTS + 1] = {1, 2, 3 * 3, 4 * 4 * 4};
    Task *task = reader->arena->task;
    bool certain = true;
    change_variables(reader, piece);
    for (int code = 0; code < code_counts[piece->part_count] && !reader->declined; code++) {
        Cell cell;
        int layout = decode_cell(code, piece->part_count, &cell);
        if (layout < 0) {
            continue;
        }
        ArenaMark mark = arena_mark(reader->arena);
        Truth truth = test(reader, piece->condition, &cell);
        certain &= spans_equal(truth.surely, truth.possibly);
        reader->declined |= !span_list_add_all(task, &coverage->surely[layout], truth.surely) ||
                            !span_list_add_all(task, &coverage->possibly[layout], truth.possibly) ||
                            !task_charge(task, 8 + truth.possibly.count) || task_failed(task);
        arena_release(reader->arena, mark);
    }
    return certain;
}
