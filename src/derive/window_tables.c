// The tables that answer a fold over a stretch of the input in constant time: prefix sums and xors,
// running extremes from either end, and sparse tables.
#include "analysis/needless.h"
#include "derive/window.h"

enum {
    SHORTEST_WINDOW = 3,
    LONGEST_LISTED_WINDOW = 4096,  // tables with an item for each length then stay in the cache
    LONGEST_SPARSE_TABLE = 400000, // in places, each of which takes 8 bytes for each level
};

// The holes of `build` are A for the cells of one row, and B for their number. Those of `look_up`
// are A for that row's table, B likewise, and C and D for the start and the stop. In both, E is the
// number of levels and F the function that picks one of two items.
typedef struct {
    const char *build;
    const char *look_up;
} Method;

static const Method prefix_sums = {"[0] + accumulate(A)", "A[D] - A[C]"};
static const Method prefix_xors = {"fold(put(t, i, t[i - 1] ^ t[i]) for i in 1..B, t=[0] + A)",
                                   "A[D] ^ A[C]"};
static const Method from_first = {"fold(put(t, i, F(t[i - 1], t[i])) for i in 1..B - 1, t=A)",
                                  "A[D - 1]"};
static const Method from_last = {
    "fold(put(t, B - 1 - i, F(t[B - i], t[B - 1 - i])) for i in 1..B - 1, t=A)", "A[C]"};

// Level k of a sparse table has the result for the 2 ** k cells from each place on.
static const Method sparse_table = {
    "fold(put(t, (k + 1) * B + i, F(t[k * B + i], t[k * B + i + (1 << k)]))"
    " for k in range(E - 1) for i in 0..B - (2 << k), t=A * E)",
    "(F(A[level * B + C], A[level * B + D - (1 << level)]) let level = bit_length((D - C) >> 1))"};

static bool is_additive(const Window *window) {
    return window->fold == BUILTIN_SUM || window->fold == BUILTIN_ANY ||
           window->fold == BUILTIN_XOR;
}

static const Method *method_for(Deriver *deriver, const Window *window) {
    const Dimension *span = &window->spans[0];
    if (is_additive(window)) {
        return window->fold == BUILTIN_XOR ? &prefix_xors : &prefix_sums;
    }
    if (window->fold == BUILTIN_GCD_OF || window->may_fail) {
        return &sparse_table;
    }
    if (span->start->kind == NODE_INTEGER && span->start->integer == 0) {
        return &from_first;
    }
    bool is_suffix = is_total(deriver, span->stop) && shows(deriver, span->extent, 0, span->stop);
    return is_suffix ? &from_last : &sparse_table;
}

static const Node *picker(Deriver *deriver, const Window *window) {
    return expression_name(deriver->arena, builtin_name(window->fold));
}

// `[item for place in range(extent)]`, which may be just a list of the input.
static const Node *along(Deriver *deriver, const Dimension *dimension, const Node *item) {
    const Node *list = item->kind == NODE_INDEX ? item->children[0] : NULL;
    if (list && item->children[1] == dimension->place && list->type->kind == TYPE_LIST &&
        !node_uses(list, dimension->place->variable) &&
        shows(deriver, FILL(deriver, "len(A)", list), 0, dimension->extent)) {
        return list;
    }
    const Node *loop = make_clause(deriver, NODE_FOR, dimension->place,
                                   FILL(deriver, "range(A)", dimension->extent));
    return make_comprehension(deriver, item, (Nodes){&loop, 1, 1});
}

// The table of one row. With two spans, the second is its first index.
static const Node *build_row(Deriver *deriver, const Window *window, const Method *method) {
    const Dimension *spans = window->spans;
    if (window->span_count == 0) {
        return window->cell;
    }
    if (window->span_count == 2) {
        const Node *line = FILL(deriver, method->build, along(deriver, &spans[1], window->cell));
        return FILL(deriver,
                    "([[0] + accumulate(line[j] for line in lines) for j in 0..B] let lines = A)",
                    along(deriver, &spans[0], line), spans[1].extent);
    }
    const Node *levels = FILL(deriver, "bit_length(A)", spans[0].extent);
    if (window->longest < interval_here(deriver, spans[0].extent).high) {
        levels = make_integer(deriver, (int64_t)end_digits(window->longest, 2));
    }
    return FILL(deriver, method->build, along(deriver, &spans[0], window->cell), spans[0].extent,
                NULL, NULL, levels, picker(deriver, window));
}

static const char *kind_of(const Window *window) {
    return window->fold == BUILTIN_XOR           ? "xors"
           : window->fold == BUILTIN_MIN_OF      ? "minima"
           : window->fold == BUILTIN_MAX_OF      ? "maxima"
           : window->fold == BUILTIN_GCD_OF      ? "gcds"
           : window->cell->type == &type_boolean ? "counts"
                                                 : "sums";
}

typedef struct {
    Deriver *deriver;
    const Node *table;
} Lookup;

static const Node *mark_index(void *data, const Node *node) {
    const Lookup *lookup = data;
    if (node->kind != NODE_INDEX || node->children[0] != lookup->table) {
        return NULL;
    }
    Node model = *node;
    model.integer = SURE_INDEX;
    return make_node(lookup->deriver, model, node->children, node->count);
}

// The item for a window's length in a table of `offset`, in which `level` is the window's level and
// B the number of cells.
static const Node *offset_for(Deriver *deriver, const Window *window, const char *name,
                              const char *offset) {
    const Dimension *span = &window->spans[0];
    const char *list = arena_format(
        deriver->arena, "[%s for n in 0..min(A, B) let level = bit_length(n >> 1)]", offset);
    const Node *longest =
        make_integer(deriver, (int64_t)end_min(window->longest, LONGEST_LISTED_WINDOW));
    const Node *table = FILL(deriver, list ? list : "A", longest, span->extent);
    table = name_table(deriver, make_table(deriver, name, table, NULL), name);
    const Node *item = FILL(deriver, "A[B]", table, make_sum(deriver, span->stop, -1, span->start));
    return transform(deriver, item, mark_index, &(Lookup){deriver, table});
}

// For short windows, it is quicker to look up where their level starts than to work that out. But
// a table of several state variables works it out once for a whole row.
static bool lists_offsets(Deriver *deriver, const Window *window) {
    const Node *extent = window->spans[0].extent;
    return deriver->game->state_count == 1 && window->longest <= LONGEST_LISTED_WINDOW &&
           is_constant(deriver, extent) &&
           interval_anywhere(deriver, extent).high <= LONGEST_SPARSE_TABLE &&
           is_total(deriver, extent);
}

static const Node *look_up_by_offsets(Deriver *deriver, const Window *window, const Node *table) {
    const Node *first = offset_for(deriver, window, "level_starts", "level * B");
    const Node *second = offset_for(deriver, window, "level_shifts", "level * B - (1 << level)");
    return FILL(deriver, "F(A[B + C], A[E + D])", table, first, window->spans[0].start,
                window->spans[0].stop, second, picker(deriver, window));
}

static const Node *look_up(Deriver *deriver, const Window *window, const Method *method,
                           const Node *table) {
    const Dimension *spans = window->spans;
    for (int i = 0; i < window->row_count; i++) {
        table = FILL(deriver, "A[B]", table, window->rows[i].start);
    }
    const Node *value = table;
    if (window->span_count == 2) {
        value = FILL(deriver, "A[E][C] - A[E][B] - A[D][C] + A[D][B]", table, spans[0].start,
                     spans[0].stop, spans[1].start, spans[1].stop);
    } else if (window->span_count == 1) {
        bool is_prefix = is_additive(window) && spans[0].start->kind == NODE_INTEGER &&
                         spans[0].start->integer == 0;
        bool is_short = method == &sparse_table && lists_offsets(deriver, window);
        value = is_short
                    ? look_up_by_offsets(deriver, window, table)
                    : FILL(deriver, is_prefix ? "A[D]" : method->look_up, table, spans[0].extent,
                           spans[0].start, spans[0].stop, NULL, picker(deriver, window));
        value = method == &sparse_table
                    ? transform(deriver, value, mark_index, &(Lookup){deriver, table})
                    : value;
    }
    return window->fold != BUILTIN_ANY
               ? value
               : FILL(deriver, window->negated ? "A == 0" : "A != 0", value);
}

static void require_inside(Deriver *deriver, const Window *window, Nodes *conditions) {
    for (int i = 0; i < window->span_count; i++) {
        const Dimension *span = &window->spans[i];
        if (!span->is_clamped) {
            require_order(deriver, conditions, make_integer(deriver, 0), 0, span->start);
            require_order(deriver, conditions, span->stop, 0, span->extent);
        }
    }
}

// Finds the conditions under which the table has the answer. Returns whether the fold is empty
// wherever they fail.
static bool find_conditions(Deriver *deriver, const Window *window, const Method *method,
                            Nodes *conditions) {
    Facts *facts = &deriver->frame->facts;
    for (int i = 0; i < window->row_count; i++) {
        const Dimension *row = &window->rows[i];
        require_order(deriver, conditions, make_integer(deriver, 0), 0, row->start);
        require_order(deriver, conditions, row->start, 1, row->extent);
    }
    if (method == &sparse_table) {
        require_order(deriver, conditions, window->spans[0].extent, 0,
                      make_integer(deriver, LONGEST_SPARSE_TABLE));
    }
    bool is_empty = conditions->count == 0;
    Nodes outside = {0};
    require_inside(deriver, window, &outside);
    FactsMark mark = facts_mark(facts);
    for (int i = 0; i < window->span_count; i++) {
        const Dimension *span = &window->spans[i];
        int gap = !is_additive(window) || outside.count > 0;
        if (window->may_fail || !shows(deriver, span->start, gap, span->stop)) {
            const Node *has_places = FILL(deriver, "A < B", span->start, span->stop);
            nodes_add(deriver, conditions, has_places);
            facts_assume(facts, has_places, true);
        }
    }
    int count = conditions->count;
    require_inside(deriver, window, conditions);
    facts_release(facts, mark);
    return is_empty && conditions->count == count;
}

// The fold's value where it has no items, or NULL where that is an error.
static const Node *empty_value(Deriver *deriver, const Window *window, const Node *node) {
    if (window->fold == BUILTIN_MIN_OF || window->fold == BUILTIN_MAX_OF) {
        return node->count > 1 ? node->children[1] : NULL;
    }
    return FILL(deriver,
                window->fold != BUILTIN_ANY ? "0"
                : window->negated           ? "True"
                                            : "False",
                NULL);
}

// A sum of everything may pass 64 bits where no sum that the rules ask for does.
static bool adds_overflow(Deriver *deriver, const Node *node, const Node *table) {
    return interval_magnitude(interval_here(deriver, table)) >= FITS_64_BITS / 4 &&
           interval_magnitude(interval_here(deriver, node)) < FITS_64_BITS;
}

// A table of whole folds would make another such table for each of its own items.
static bool pays(const Deriver *deriver, const Window *window) {
    if (window->span_count == 1) {
        return window->longest >= (is_additive(window) ? SHORTEST_WINDOW : SHORT_LIST);
    }
    return window->span_count == 0 ? !deriver->frame->is_table
                                   : window->fold == BUILTIN_SUM || window->fold == BUILTIN_ANY;
}

// Spells `sum((a if turn == 0 else b)[l:r])` with a fold for each list.
static const Node *for_each_list(Deriver *deriver, const Node *node) {
    const Node *slice = node->kind == NODE_BUILTIN && node->count == 1 ? node->children[0] : NULL;
    const Node *choice = slice && slice->kind == NODE_SLICE ? slice->children[0] : NULL;
    if (!choice || choice->kind != NODE_CONDITIONAL || node_row(node)->group != CLASS_FOLD ||
        !is_constant(deriver, choice->children[1]) || choice->children[1]->type != choice->type ||
        choice->children[2]->type != choice->type) {
        return NULL;
    }
    const Node *folds[2];
    for (int i = 0; i < 2; i++) {
        const Node *parts[] = {choice->children[i + 1], slice->children[1], slice->children[2],
                               slice->children[3]};
        const Node *part = with_children(deriver, slice, parts, 4);
        folds[i] = with_children(deriver, node, &part, 1);
    }
    return rewrite(deriver,
                   FILL(deriver, "A if B else C", folds[0], choice->children[0], folds[1]));
}

const Node *derive_window(Deriver *deriver, const Node *node) {
    Window window;
    if (!window_of(deriver, node, &window) || !pays(deriver, &window)) {
        return for_each_list(deriver, node);
    }
    const Method *method = window.span_count > 0 ? method_for(deriver, &window) : &prefix_sums;
    const Node *table = build_row(deriver, &window, method);
    for (int i = window.row_count - 1; i >= 0; i--) {
        table = along(deriver, &window.rows[i], table);
    }
    if (window.fold == BUILTIN_SUM && adds_overflow(deriver, node, table)) {
        return NULL;
    }
    const char *kind = kind_of(&window);
    const char *name =
        arena_format(deriver->arena, "%s_%s", subject_of(window.cell, "prefix"), kind);
    table = make_table(deriver, name, table, NULL);
    if (method != &sparse_table ||
        interval_anywhere(deriver, window.spans[0].extent).high <= LONGEST_SPARSE_TABLE) {
        table = name_table(deriver, table, kind);
    }
    Nodes conditions = {0};
    bool is_empty = find_conditions(deriver, &window, method, &conditions);
    const Node *otherwise = is_empty ? empty_value(deriver, &window, node) : NULL;
    for (int i = 0; i < conditions.count; i++) {
        conditions.items[i] = rewrite(deriver, conditions.items[i]);
    }
    if (conditions.count > 0) {
        otherwise = otherwise ? rewrite(deriver, otherwise) : rewrite_children(deriver, node);
    }
    const Node *value = rewrite(deriver, look_up(deriver, &window, method, table));
    value = with_original(deriver, value, node);
    return make_guarded(deriver, value, conditions, otherwise);
}
