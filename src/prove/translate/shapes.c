// The cases in which a move is read: each says which slots of the window are filled. Within one,
// every index near the picked item is a fixed distance from it.
#include "prove/translate/window.h"

// It goes by the form of the clauses alone, so that the same loop picks in every shape.
const Node *find_pick(Translator *translator, Clauses clauses, const Scope *scope) {
    const Variable *list = &translator->window->declaration->variable;
    for (int i = 0; i < clauses.count; i++) {
        const Node *source =
            clauses.items[i]->kind == NODE_FOR ? clauses.items[i]->children[1] : NULL;
        while (source && view_source(source)) {
            source = view_source(source);
        }
        if (source && (ranged_chain(source, scope) || node_is_variable(source, list))) {
            return clauses.items[i];
        }
    }
    return NULL;
}

Term window_side_length(Translator *translator, int side) {
    Algebra *algebra = &translator->algebra;
    const Window *window = translator->window;
    Term length =
        cell_of_segment(translator, side == BEFORE ? SEGMENT_PREFIX : SEGMENT_SUFFIX).length;
    for (int i = 1; i <= window->reach[side]; i++) {
        Slot slot = window_slot(window, side == BEFORE ? -i : i);
        length = term_sum(algebra, length, 1, term_variable(algebra, slot.present));
    }
    return length;
}

// A side has exactly 0 .. reach items or, in its last case, all its slots and a segment.
static int side_case_count(const Window *window, int side) {
    return window->reach[side] + 2;
}

int window_shape_count(const Window *window) {
    return side_case_count(window, BEFORE) * side_case_count(window, AFTER) + 1;
}

Cell cell_of_slot(Translator *translator, Slot slot) {
    Algebra *algebra = &translator->algebra;
    Term present = term_variable(algebra, slot.present);
    return (Cell){SEGMENT_NONE, window_item(translator, slot.item),
                  term_compare_constant(algebra, OPERATION_UNEQUAL, present, 0), present};
}

static const Fact *slot_is(Translator *translator, Slot slot, bool present) {
    Algebra *algebra = &translator->algebra;
    const Fact *item = present ? window_is_item(translator, slot.item)
                               : fact_zero(&algebra->logic, algebra_linear(algebra, slot.item));
    return fact_and(&algebra->logic, item,
                    term_compare_constant(algebra, OPERATION_EQUAL,
                                          term_variable(algebra, slot.present), present));
}

const Fact *slot_is_valid(Translator *translator, Slot slot) {
    return fact_or(translator_logic(translator), slot_is(translator, slot, false),
                   slot_is(translator, slot, true));
}

// That slot 0 and `filled` cells on one side of it are there, and no more; -1 leaves out slot 0.
static const Fact *side_condition(Translator *translator, int side, int filled) {
    Logic *logic = translator_logic(translator);
    const Window *window = translator->window;
    const Fact *condition = logic->yes;
    for (int i = 0; i <= window->reach[side]; i++) {
        condition = fact_and(
            logic, condition,
            slot_is(translator, window_slot(window, side == BEFORE ? -i : i), i <= filled));
    }
    Segment segment = side == BEFORE ? SEGMENT_PREFIX : SEGMENT_SUFFIX;
    return filled > window->reach[side]
               ? condition
               : fact_and(logic, condition, segment_is_chain(translator, segment, &(Chain){0}));
}

static const Chain *chain_of_shape(Translator *translator, const int filled[2]) {
    const Window *window = translator->window;
    Cell cells[2 * FARTHEST_SLOT + 3];
    int count = 0;
    for (int i = -filled[BEFORE]; i <= filled[AFTER]; i++) {
        cells[count++] =
            i < -window->reach[BEFORE] ? cell_of_segment(translator, SEGMENT_PREFIX)
            : i > window->reach[AFTER]
                ? cell_of_segment(translator, SEGMENT_SUFFIX)
                : cell_of_item(translator, window_item(translator, window_slot(window, i).item),
                               translator_logic(translator)->yes);
    }
    return chain_create(translator, cells, count).chain;
}

// A side whose slots are just filled needs no case of its own, since a segment may be empty.
const Fact *window_take_shape(Translator *translator, int shape, int end) {
    Logic *logic = translator_logic(translator);
    Window *window = translator->window;
    bool empty = shape == window_shape_count(window) - 1;
    const int filled[] = {empty ? -1 : shape % side_case_count(window, BEFORE),
                          empty ? -1 : shape / side_case_count(window, BEFORE)};
    const Fact *condition = logic->yes;
    for (int side = BEFORE; side <= AFTER; side++) {
        if (side == end ? filled[side] > 0 : filled[side] == window->reach[side]) {
            return logic->no;
        }
        condition = fact_and(logic, condition, side_condition(translator, side, filled[side]));
    }
    const Chain *list = window->position = chain_of_shape(translator, filled);
    int before = list->count > 0 ? filled[BEFORE] : 0;
    const Fact *exists = empty ? logic->no : logic->yes;
    window->picked = (ViewItem){
        window_symbolic(translator, window_item(translator, window_slot(window, 0).item)), exists,
        exists,
        .places = {chain_span(translator, list, 0, before),
                   chain_span(translator, list, before + 1, list->count)}};
    return fact_named(logic, "shape", condition);
}
