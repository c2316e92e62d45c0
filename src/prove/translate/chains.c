// Indexes, cuts and joins the cells of a list. A place is found by comparing linear forms: `i + 1`
// is the start of a cell if the lengths of the cells before it add up to just that.
#include "prove/translate/window.h"

#include "base/numbers.h"

typedef VECTOR(Cell) Cells;

bool uses_chain(const Node *node, const Scope *scope) {
    if (!node->type || !type_is_sequence(node->type)) {
        return false;
    }
    const Symbolic *value = scope_find(scope, node);
    if (value) {
        return value->kind == SYMBOLIC_CHAIN ||
               (value->kind == SYMBOLIC_DEFERRED && uses_chain(value->node, value->scope));
    }
    const Node *source = view_source(node);
    if (source) {
        return ranged_chain(source, scope) || uses_chain(source, scope);
    }
    bool passes_on = node->kind == NODE_SLICE || node->kind == NODE_CONCATENATE ||
                     node->kind == NODE_CONDITIONAL || node->kind == NODE_HELPER ||
                     node_calls(node, BUILTIN_PUT) || node_calls(node, BUILTIN_DROP);
    for (int i = 0; passes_on && i < node->count; i++) {
        if (uses_chain(node->children[i], scope)) {
            return true;
        }
    }
    return false;
}

bool chain_is_known(Translator *translator, const Chain *chain) {
    for (int i = 0; i < chain->count; i++) {
        if (chain->cells[i].segment ||
            chain->cells[i].present != translator_logic(translator)->yes) {
            return false;
        }
    }
    return true;
}

// Adds the cells `first` .. `end - 1`, where a condition holds.
static void add_cells(Translator *translator, Cells *cells, const Chain *chain, int first, int end,
                      const Fact *condition) {
    Algebra *algebra = &translator->algebra;
    for (int i = first; i < end; i++) {
        Cell cell = chain->cells[i];
        cell.present = fact_and(&algebra->logic, cell.present, condition);
        cell.length = term_choose(algebra, condition, cell.length, term_constant(algebra, 0));
        if (cell.present != algebra->logic.no) {
            (void)VECTOR_PUSH(algebra->logic.task, cells, cell);
        }
    }
}

static void add_item(Translator *translator, Cells *cells, Symbolic item, const Fact *present) {
    Cell cell = cell_of_item(translator, as_number(translator, item), present);
    add_cells(translator, cells, &(Chain){&cell, 1}, 0, 1, translator_logic(translator)->yes);
}

static Symbolic finish_cells(Translator *translator, Cells *cells) {
    if (cells->count > MOST_CELLS) {
        algebra_decline(&translator->algebra, "a move that adds so many items");
    }
    Symbolic list = chain_create(translator, cells->items,
                                 translator_failed(translator) ? 0 : (int)cells->count);
    VECTOR_FREE(cells);
    return list;
}

static bool has_window_type(Translator *translator, const Node *node) {
    return window_is_string(translator->window)
               ? node->type->kind == TYPE_STRING
               : node->type->kind != TYPE_STRING &&
                     (node->type->count == 0 || type_is_number(node->type->items[0]));
}

static const Chain *chain_of(Translator *translator, const Node *node, const Scope *scope) {
    if (!has_window_type(translator, node)) {
        algebra_decline(&translator->algebra, "that use of a list of any length");
    }
    return as_chain(translator, translate(translator, node, scope));
}

// Whether two terms differ by a constant, and by which.
static bool differ_by(Translator *translator, Term first, Term second, int64_t *difference) {
    return term_as_constant(term_sum(&translator->algebra, first, -1, second), difference);
}

// What `locate` gives where there is no cell.
enum { BEFORE_START = -1, PAST_END = -2, NEAR_WINDOW = -3, FAR_AWAY = -4 };

// The first cell that starts at a place; or the number of cells, for the end. A place that more
// slots would show is NEAR_WINDOW, and they are asked for.
static int locate(Translator *translator, const Chain *chain, Term place) {
    int64_t distance = 0;
    for (int i = 0; i <= chain->count; i++) {
        if (differ_by(translator, place, chain_span(translator, chain, 0, i), &distance)) {
            if (distance == 0 || (i == 0 && distance < 0) || (i == chain->count && distance > 0)) {
                return distance == 0 ? i : distance < 0 ? BEFORE_START : PAST_END;
            }
            Segment entered = chain->cells[distance < 0 ? i - 1 : i].segment;
            int side = distance < 0 ? BEFORE : AFTER;
            Window *window = translator->window;
            int64_t reach = window->reach[side] + (int64_t)magnitude(distance);
            if (entered == (side == BEFORE ? SEGMENT_PREFIX : SEGMENT_SUFFIX) &&
                reach <= FARTHEST_SLOT) {
                window->wanted[side] = (int)larger(window->wanted[side], reach);
                return NEAR_WINDOW;
            }
        }
    }
    return FAR_AWAY;
}

// An index as a place, and the same for the end of the item there. A negative index counts from
// the end. Where its sign is not evident, it is taken as it is, and only a cell's start is sure to
// be a place.
static Term place_of(Translator *translator, const Chain *chain, Term index) {
    Algebra *algebra = &translator->algebra;
    bool negative = term_compare_constant(algebra, OPERATION_LESS, index, 0) == algebra->logic.yes;
    return negative ? term_sum(algebra, index, 1, chain_length(translator, chain)) : index;
}

// For an index that has no cell. The translation of this move is then discarded, so the caller may
// go on with any value.
static void give_up_place(Translator *translator, int located) {
    if (!translator->window->position) {
        algebra_decline(&translator->algebra, "that index or slice of a list of any length");
    }
    translator->window->blocked |= located == FAR_AWAY;
}

// The cell of the item at a place, or what `locate` says of one that it cannot find.
static int locate_item(Translator *translator, const Chain *chain, Term place) {
    int start = locate(translator, chain, place);
    int end = locate(translator, chain, term_times(&translator->algebra, place, 1, 1));
    if (start == BEFORE_START || end == PAST_END) {
        algebra_require(&translator->algebra, translator_logic(translator)->no,
                        "an index out of range");
        return PAST_END;
    }
    if (start >= 0 && end == start + 1 && !chain->cells[start].segment) {
        return start;
    }
    return start == NEAR_WINDOW || end == NEAR_WINDOW ? NEAR_WINDOW : FAR_AWAY;
}

// Whether an index into the folded list is that of the item being read, or at most `farthest` after
// it, or just before it.
static bool is_near_read_item(Translator *translator, const Chain *chain, Term index, int farthest,
                              int64_t *offset) {
    const Window *window = translator->window;
    return chain == window->folded &&
           differ_by(translator, index, term_variable(&translator->algebra, window->counts[BEFORE]),
                     offset) &&
           *offset >= -1 && *offset <= farthest;
}

static Term read_item(Translator *translator, int64_t offset) {
    Algebra *algebra = &translator->algebra;
    const Window *window = translator->window;
    int side = offset < 0 ? BEFORE : AFTER;
    if (offset != 0) {
        algebra_require(algebra,
                        term_compare_constant(algebra, OPERATION_GREATER,
                                              term_variable(algebra, window->counts[side]), 0),
                        "an index out of range");
    }
    return window_item(translator, offset == 0 ? window->item : window->neighbours[side]);
}

Symbolic chain_item(Translator *translator, const Chain *chain, Term index) {
    const Window *window = translator->window;
    int64_t distance = 0;
    if (is_near_read_item(translator, chain, index, 1, &distance)) {
        return window_symbolic(translator, read_item(translator, distance));
    }
    int cell = locate_item(translator, chain, place_of(translator, chain, index));
    if (cell == FAR_AWAY &&
        (term_as_constant(index, &distance) ||
         (differ_by(translator, index, chain_length(translator, chain), &distance) &&
          distance < 0))) {
        return view_end_item(translator, &(ListView){.chain = chain}, distance);
    }
    if (cell < PAST_END) {
        give_up_place(translator, cell);
    }
    return window_symbolic(translator, cell >= 0
                                           ? chain->cells[cell].item
                                           : window_item(translator, window_slot(window, 0).item));
}

static Symbolic edit(Translator *translator, const Node *node, const Scope *scope) {
    const Fact *always = translator_logic(translator)->yes;
    const Chain *chain = chain_of(translator, node->children[0], scope);
    Term index = translate_number(translator, node->children[1], scope);
    int cell = locate_item(translator, chain, place_of(translator, chain, index));
    if (cell < PAST_END) {
        give_up_place(translator, cell);
    }
    Cells cells = {0};
    add_cells(translator, &cells, chain, 0, cell >= 0 ? cell : chain->count, always);
    if (node->builtin == BUILTIN_PUT && node->type->kind == TYPE_STRING) {
        const Chain *added = chain_of(translator, node->children[2], scope);
        add_cells(translator, &cells, added, 0, cell >= 0 ? added->count : 0, always);
    } else if (node->builtin == BUILTIN_PUT) {
        add_item(translator, &cells, translate(translator, node->children[2], scope),
                 cell >= 0 ? always : translator_logic(translator)->no);
    }
    add_cells(translator, &cells, chain, cell >= 0 ? cell + 1 : chain->count, chain->count, always);
    return finish_cells(translator, &cells);
}

// A slice such as `s[i:i + 2]` within a fold over i. False for any other.
static bool cut_near_read_item(Translator *translator, const Node *node, const Scope *scope,
                               const Chain *chain, Cells *cells) {
    int64_t offsets[2] = {0};
    for (int i = 0; i < 2; i++) {
        const Node *bound = node->children[1 + i];
        if (chain != translator->window->folded || bound->kind == NODE_OMITTED ||
            !is_near_read_item(translator, chain, translate_number(translator, bound, scope), 2,
                               &offsets[i])) {
            return false;
        }
    }
    for (int64_t offset = offsets[0]; offset < offsets[1]; offset++) {
        add_item(translator, cells, symbolic_number(read_item(translator, offset)),
                 translator_logic(translator)->yes);
    }
    return offsets[0] < offsets[1];
}

// A slice without a step.
static Symbolic cut(Translator *translator, const Node *node, const Scope *scope) {
    const Chain *chain = chain_of(translator, node->children[0], scope);
    Cells cells = {0};
    if (cut_near_read_item(translator, node, scope, chain, &cells)) {
        return finish_cells(translator, &cells);
    }
    int ends[] = {0, chain->count};
    for (int i = 0; i < 2; i++) {
        if (node->children[1 + i]->kind != NODE_OMITTED) {
            Term index = translate_number(translator, node->children[1 + i], scope);
            ends[i] = locate(translator, chain, place_of(translator, chain, index));
        }
        if (ends[i] < PAST_END) {
            give_up_place(translator, ends[i]);
        }
    }
    for (int i = 0; i < 2; i++) {
        ends[i] = ends[i] == PAST_END ? chain->count : ends[i] == BEFORE_START ? 0 : ends[i];
    }
    add_cells(translator, &cells, chain, ends[0], ends[0] < 0 ? ends[0] : ends[1],
              translator_logic(translator)->yes);
    return finish_cells(translator, &cells);
}

// `a + b`, or `a if c else b`.
static Symbolic join(Translator *translator, const Node *node, const Scope *scope) {
    Logic *logic = translator_logic(translator);
    bool conditional = node->kind == NODE_CONDITIONAL;
    const Fact *sides[] = {logic->yes, logic->yes};
    if (conditional) {
        sides[0] = as_fact(translator, translate_truth(translator, node->children[0], scope));
        sides[1] = fact_not(logic, sides[0]);
    }
    Cells cells = {0};
    for (int side = 0; side < 2; side++) {
        if (sides[side] != logic->no) {
            const Fact *outer = translator_enter(translator, sides[side]);
            const Chain *chain = chain_of(translator, node->children[conditional + side], scope);
            translator->algebra.path = outer;
            add_cells(translator, &cells, chain, 0, chain->count, sides[side]);
        }
    }
    return finish_cells(translator, &cells);
}

static Symbolic stored_item(Translator *translator, Symbolic item) {
    bool character =
        window_is_string(translator->window) && item.kind == SYMBOLIC_ITEMS && item.count == 1;
    return character ? item.items[0] : item;
}

// A view can become cells only if it leaves every item of a segment as it is.
static void require_unchanged(Translator *translator, const ListView *view, int index) {
    Algebra *algebra = &translator->algebra;
    Logic *logic = &algebra->logic;
    ViewItem any = view_any_item(translator, view);
    for (int side = BEFORE; side <= AFTER; side++) {
        Term outside = side == BEFORE
                           ? chain_span(translator, view->chain, 0, index)
                           : chain_span(translator, view->chain, index + 1, view->chain->count);
        any.exists = fact_and(logic, any.exists,
                              term_compare(algebra, OPERATION_AT_LEAST, any.places[side], outside));
        translator->window->wanted[side] = (int)larger(translator->window->wanted[side], 1);
    }
    ViewItem shown = view_item(translator, view, any);
    view_close(translator);
    const Fact *same =
        shown.backward || shown.kept == logic->no
            ? logic->no
            : fact_and(logic, shown.kept,
                       symbolic_compare(translator, OPERATION_EQUAL, any.item, shown.item));
    algebra_require(algebra, fact_or(logic, fact_not(logic, any.exists), same),
                    "a move that changes items far apart in a list");
}

static Symbolic view_as_cells(Translator *translator, const ListView *view) {
    const Chain *chain = view->chain;
    Cells cells = {0};
    bool backward = false;
    for (int i = 0; i < chain->count; i++) {
        Cell cell = chain->cells[i];
        if (cell.segment) {
            require_unchanged(translator, view, i);
            add_cells(translator, &cells, chain, i, i + 1, translator_logic(translator)->yes);
            continue;
        }
        ViewItem item = {window_symbolic(translator, cell.item), cell.present, cell.present,
                         .places = {chain_span(translator, chain, 0, i),
                                    chain_span(translator, chain, i + 1, chain->count)}};
        item = view_item(translator, view, item);
        backward = item.backward;
        if (item.kept != translator_logic(translator)->no) {
            add_item(translator, &cells, stored_item(translator, item.item), item.kept);
        }
    }
    for (int64_t i = 0; backward && i < cells.count / 2; i++) {
        Cell first = cells.items[i];
        cells.items[i] = cells.items[cells.count - 1 - i];
        cells.items[cells.count - 1 - i] = first;
    }
    return finish_cells(translator, &cells);
}

static bool is_plain_slice(const Node *node) {
    return node->kind == NODE_SLICE && node->children[3]->kind == NODE_OMITTED;
}

const Chain *as_chain(Translator *translator, Symbolic sequence) {
    if (sequence.kind == SYMBOLIC_DEFERRED && uses_chain(sequence.node, sequence.scope)) {
        if (is_plain_slice(sequence.node)) {
            return cut(translator, sequence.node, sequence.scope).chain;
        }
        ListView view = view_of(translator, sequence.node, sequence.scope);
        sequence = view.chain ? view_as_cells(translator, &view)
                              : symbolic_declined(translator, "that use of a list of any length");
    }
    if (sequence.kind == SYMBOLIC_CHAIN) {
        return sequence.chain;
    }
    Branches items = symbolic_walk(translator, sequence, false, WALK_IN_ORDER);
    Cells cells = {0};
    for (int i = 0; i < items.count; i++) {
        add_item(translator, &cells, items.items[i].item,
                 as_fact(translator, items.items[i].condition));
    }
    return finish_cells(translator, &cells).chain;
}

Symbolic chain_as_items(Translator *translator, Symbolic sequence) {
    bool viewed = sequence.kind == SYMBOLIC_DEFERRED && sequence.node->kind != NODE_COMPREHENSION &&
                  uses_chain(sequence.node, sequence.scope);
    if (!translator->window || (!viewed && sequence.kind != SYMBOLIC_CHAIN)) {
        return sequence;
    }
    if (viewed && !has_window_type(translator, sequence.node)) {
        return translate_items(translator, sequence.node, sequence.scope);
    }
    const Chain *chain = as_chain(translator, sequence);
    if (!chain_is_known(translator, chain)) {
        give_up_place(translator, FAR_AWAY);
    }
    Symbolic *items = symbolic_sequence(
        translator, chain_is_known(translator, chain) ? chain->count : 0, &sequence);
    for (int i = 0; i < sequence.count; i++) {
        items[i] = symbolic_number(chain->cells[i].item);
    }
    return sequence;
}

// A view stays an expression, but its faults count here, since it is built whether used or not.
static Symbolic defer_view(Translator *translator, const Node *node, const Scope *scope) {
    ListView view = view_of(translator, node, scope);
    if (!view.chain) {
        return symbolic_declined(translator, "that use of a list of any length");
    }
    if (node->kind == NODE_COMPREHENSION && chain_is_known(translator, view.chain) &&
        view.chain != translator->window->position) {
        translate_each_item(translator, node, scope, WALK_AS_SET);
    } else if (!is_plain_slice(node) || view.layer_count > 1) {
        view_item(translator, &view, view_any_item(translator, &view));
        view_close(translator);
    }
    return (Symbolic){.kind = SYMBOLIC_DEFERRED, .node = node, .scope = scope};
}

static Symbolic index_sequence(Translator *translator, const Node *node, const Scope *scope) {
    ListView view = view_of(translator, node->children[0], scope);
    Term index = translate_number(translator, node->children[1], scope);
    int64_t constant = 0;
    if (view.chain && view.layer_count > 0 && term_as_constant(index, &constant)) {
        return view_end_item(translator, &view, constant);
    }
    return chain_item(translator,
                      view.chain && view.layer_count == 0
                          ? view.chain
                          : chain_of(translator, node->children[0], scope),
                      index);
}

bool translate_chain(Translator *translator, const Node *node, const Scope *scope,
                     Symbolic *result) {
    if (node->kind == NODE_INDEX && uses_chain(node->children[0], scope)) {
        *result = index_sequence(translator, node, scope);
    } else if (node->kind == NODE_VARIABLE || node->kind == NODE_HELPER ||
               !uses_chain(node, scope)) {
        return false;
    } else if (view_source(node)) {
        *result = defer_view(translator, node, scope);
    } else {
        *result = node->kind == NODE_SLICE     ? cut(translator, node, scope)
                  : node->kind == NODE_BUILTIN ? edit(translator, node, scope)
                                               : join(translator, node, scope);
    }
    return true;
}
