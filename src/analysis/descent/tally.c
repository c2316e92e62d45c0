// A measure of a list as a linear form. What cannot be worked out is an atom, and it cancels where
// a move takes out what it puts back.
#include "analysis/descent/tally.h"

#include "analysis/list_changes.h"

enum { LONGEST_STRETCH = 8 }; // of items that are added up one by one

#define ZERO linear_constant(0)

static Linear plus(Tally *tally, Linear first, Linear second) {
    return facts_sum(&tally->facts, first, 1, second);
}

static Linear minus(Tally *tally, Linear first, Linear second) {
    return facts_sum(&tally->facts, first, -1, second);
}

static Linear fresh_atom(Tally *tally) {
    return facts_linear(&tally->facts, fresh_variable(tally, &type_integer));
}

// Whether no part of a list has a negative tally.
static bool is_natural(Tally *tally, const Node *list) {
    return tally->trend.kind != TALLY_SUM || bounds_of(&tally->facts.analyser, list).low >= 0;
}

unsigned possible_changes(Tally *tally, Linear before, Linear after) {
    Facts *facts = &tally->facts;
    bool differs = facts_show(facts, after, 1, before) || facts_show(facts, before, 1, after);
    return (facts_show(facts, after, 0, before) ? 0 : MAY_RISE) |
           (facts_show(facts, before, 0, after) ? 0 : MAY_FALL) | (differs ? 0 : MAY_STAY);
}

const Node *source_of_items(const Node *node) {
    bool has = node->kind == NODE_SLICE || node_calls(node, BUILTIN_SORTED) ||
               node_calls(node, BUILTIN_REVERSED) || node_calls(node, BUILTIN_DISTINCT) ||
               node_calls(node, BUILTIN_DROP);
    return has ? node->children[0] : NULL;
}

static bool is_letter(const Node *node) {
    return node->type == &type_string &&
           (node->kind == NODE_STRING
                ? node->string.list->length == 1
                : node->kind == NODE_INDEX && node->children[0]->type == &type_string);
}

static int64_t letters_in(const Tally *tally, const List *string) {
    int64_t count = 0;
    for (int64_t i = 0; i < string->length; i++) {
        count += string->items[i].integer == tally->trend.letter;
    }
    return count;
}

// The place of an item in a slice without a step, where that is a known number; or -1.
static int64_t place_in_slice(Tally *tally, const Node *item, const Node *slice) {
    Facts *facts = &tally->facts;
    if (slice->kind != NODE_SLICE || slice->children[0] != item->children[0] ||
        slice->children[3]->kind != NODE_OMITTED) {
        return -1;
    }
    const Node *first = slice->children[1];
    Linear start = first->kind == NODE_OMITTED ? ZERO : facts_linear(facts, first);
    Linear offset = minus(tally, facts_linear(facts, item->children[1]), start);
    return offset.count == 0 && facts_show(facts, ZERO, 0, start) ? offset.constant : -1;
}

// Whether an item of a string is the letter, by a guard that compares it: 1 or 0, and
// -1 where the guard does not say.
static int guarded_letter(Tally *tally, const Node *item, Guard guard) {
    const Node *test = guard.condition;
    if (test->kind != NODE_COMPARE || test->operation > OPERATION_UNEQUAL) {
        return -1;
    }
    int own = test->children[0]->kind == NODE_STRING;
    if (test->children[!own]->kind != NODE_STRING) {
        const Node *letters =
            test->children[0] == item && guard.holds == (test->operation == OPERATION_EQUAL)
                ? facts_outline(&tally->facts, test->children[1]).alphabet
                : NULL;
        return letters && !letters_in(tally, letters->string.list) ? 0 : -1;
    }
    const List *literal = test->children[!own]->string.list;
    if (guard.holds != (test->operation == OPERATION_EQUAL)) {
        bool is_excluded =
            test->children[own] == item && literal->length == 1 && letters_in(tally, literal);
        return is_excluded ? 0 : -1;
    }
    int64_t place =
        test->children[own] == item ? 0 : place_in_slice(tally, item, test->children[own]);
    return place >= 0 && place < literal->length
               ? literal->items[place].integer == tally->trend.letter
               : -1;
}

// For a node that is not made of parts.
static Linear whole_tally(Tally *tally, const Node *node) {
    Facts *facts = &tally->facts;
    Outline outline = facts_outline(facts, node);
    if (tally->trend.kind == TALLY_LENGTH && outline.lengths[0].count >= 0) {
        facts_add(facts, ZERO, 0, outline.lengths[0]);
        return outline.lengths[0];
    }
    bool counts = tally->trend.kind == TALLY_LETTER;
    if (counts && outline.alphabet && !letters_in(tally, outline.alphabet->string.list)) {
        return ZERO;
    }
    for (int64_t i = 0; counts && is_letter(node) && i < tally->guards.count; i++) {
        int is_it = guarded_letter(tally, node, tally->guards.items[i]);
        if (is_it >= 0) {
            return linear_constant(is_it);
        }
    }
    Linear atom = facts_atom(facts, node);
    if (is_natural(tally, node)) {
        facts_add(facts, ZERO, 0, atom);
    }
    if (is_letter(node)) {
        facts_add(facts, atom, 0, linear_constant(1));
    }
    return atom;
}

// Whether a node is `index(list, x)`, and x is surely there. Otherwise that index may be -1.
static bool finds_item(Tally *tally, const Node *list, const Node *index);

static bool is_item_of(Tally *tally, const Node *item, const Node *list) {
    if ((item->kind == NODE_INDEX && item->children[0] == list) ||
        has_membership(tally, item, list, true)) {
        return list->type != &type_string || is_letter(item);
    }
    const Node *const *parts = list->children;
    return node_calls(list, BUILTIN_DROP) && finds_item(tally, parts[0], parts[1]) &&
           evidently_differ(tally, item, parts[1]->children[1]) &&
           is_item_of(tally, item, parts[0]);
}

static bool finds_item(Tally *tally, const Node *list, const Node *index) {
    return tally->work_left-- >= 0 && node_calls(index, BUILTIN_INDEX) &&
           index->children[0] == list && is_item_of(tally, index->children[1], list);
}

// What an item adds to a list. A string may have several letters put in the place of one.
static Linear weight_of(Tally *tally, const Node *list, const Node *item) {
    return tally->trend.kind == TALLY_LENGTH && list->type != &type_string ? linear_constant(1)
                                                                           : tally_of(tally, item);
}

static bool puts_one_item(const Node *node) {
    return node_calls(node, BUILTIN_PUT) &&
           (node->type != &type_string || is_letter(node->children[2]));
}

// The item at a valid index. It looks through `put`, in one case where that has the same index and
// in one where it has not.
static const Node *item_at(Tally *tally, const Node *list, const Node *index) {
    Facts *facts = &tally->facts;
    if (finds_item(tally, list, index)) {
        return index->children[1];
    }
    const Node *seen = list->kind == NODE_INDEX && puts_one_item(list->children[0])
                           ? item_at(tally, list->children[0], list->children[1])
                           : list;
    const Node *const *parts = seen->children;
    bool are_places = puts_one_item(seen) &&
                      facts_show(facts, ZERO, 0, facts_linear(facts, index)) &&
                      facts_show(facts, ZERO, 0, facts_linear(facts, parts[1]));
    int order = !are_places                                ? -1
                : evidently_differ(tally, index, parts[1]) ? 0
                                                           : choose_case(tally, 2);
    if (order < 0) {
        return shared_item(tally, seen, index);
    }
    Node same = {NODE_COMPARE, .type = &type_boolean, .operation = OPERATION_EQUAL};
    assume_guard(tally, shared_node(tally, same, (const Node *[]){index, parts[1]}, 2), order == 1);
    if (order == 0) {
        return item_at(tally, parts[0], index);
    }
    // Guards name a row by the index that is asked for.
    const Node *row = parts[2];
    if (!puts_one_item(row) || row->children[0] != shared_item(tally, parts[0], parts[1])) {
        return row;
    }
    const Node *edit[] = {shared_item(tally, parts[0], index), row->children[1], row->children[2]};
    return shared_node(tally, *row, edit, 3);
}

static Linear weight_at(Tally *tally, const Node *list, const Node *index) {
    if (tally->trend.kind == TALLY_LENGTH) {
        return linear_constant(1);
    }
    // A whole row is taken out and put back, so it cancels as it is.
    const Node *item = shared_item(tally, list, index);
    bool is_row = type_is_sequence(item->type) && list->type != &type_string;
    return tally_of(tally,
                    is_row && !finds_item(tally, list, index) ? item : item_at(tally, list, index));
}

// What lies so many items after a cut, which is nothing outside the list.
static Linear weight_after(Tally *tally, Cut cut, int offset) {
    if (!is_within(tally, cut.list, plus(tally, cut.place, linear_constant(offset)))) {
        Linear atom = fresh_atom(tally);
        facts_add(&tally->facts, ZERO, 0, atom);
        return atom;
    }
    const Node *sides[] = {cut.index, shared_integer(tally, offset)};
    Node sum = {NODE_BINARY, .type = &type_integer, .operation = OPERATION_ADD};
    return weight_at(tally, cut.list, offset == 0 ? cut.index : shared_node(tally, sum, sides, 2));
}

static Linear weight_of_stretch(Tally *tally, Cut start, int64_t length) {
    Linear sum = ZERO;
    for (int i = 0; i < length; i++) {
        sum = plus(tally, sum, weight_after(tally, start, i));
    }
    return sum;
}

// The tally before a new cut: from a cut that is near, or else an atom that lies among the others.
static Linear tally_before(Tally *tally, Cut cut) {
    Facts *facts = &tally->facts;
    Linear atom = fresh_atom(tally);
    for (int64_t i = 0; i < tally->cuts.count; i++) {
        Cut other = tally->cuts.items[i];
        Linear gap = other.list == cut.list ? minus(tally, cut.place, other.place) : NOT_LINEAR;
        if (gap.count == 0 && gap.constant >= -LONGEST_STRETCH && gap.constant <= LONGEST_STRETCH) {
            return gap.constant >= 0
                       ? plus(tally, other.before, weight_of_stretch(tally, other, gap.constant))
                       : minus(tally, other.before, weight_of_stretch(tally, cut, -gap.constant));
        }
        if (facts_show(facts, ZERO, 0, gap)) {
            Linear between = weight_of_stretch(tally, other, facts_show(facts, ZERO, 1, gap));
            facts_add(facts, plus(tally, other.before, between), 0, atom);
        } else if (facts_show(facts, gap, 0, ZERO)) {
            Linear between = weight_of_stretch(tally, cut, facts_show(facts, gap, 1, ZERO));
            facts_add(facts, plus(tally, atom, between), 0, other.before);
        }
    }
    return atom;
}

// For one end of a slice. `end` is the cut at the end of its list.
static Cut cut_at(Tally *tally, Cut end, const Node *index) {
    Facts *facts = &tally->facts;
    Cut cut = {end.list, index, facts_linear(facts, index), NOT_LINEAR};
    if (!facts_show(facts, ZERO, 0, cut.place)) {
        cut.place =
            facts_show(facts, cut.place, 1, ZERO) ? plus(tally, end.place, cut.place) : NOT_LINEAR;
    }
    bool is_inside =
        facts_show(facts, ZERO, 0, cut.place) && facts_show(facts, cut.place, 0, end.place);
    if (tally->trend.kind == TALLY_LENGTH && is_inside) {
        cut.before = cut.place;
    } else {
        cut.before = tally_before(tally, cut);
        facts_add(facts, ZERO, 0, cut.before);
        facts_add(facts, cut.before, 0, end.before);
    }
    (void)VECTOR_PUSH(tally->arena.task, &tally->cuts, cut);
    return cut;
}

static Linear slice_tally(Tally *tally, const Node *node) {
    Facts *facts = &tally->facts;
    const Node *const *parts = node->children;
    const Node *list = parts[0];
    if (parts[3]->kind != NODE_OMITTED || !is_natural(tally, list) || node->integer) {
        return whole_tally(tally, node);
    }
    // No item is at the end, so its index is never used.
    Cut start = {list, shared_integer(tally, 0), ZERO, ZERO};
    Cut end = {list, start.index, facts_length(facts, list), tally_of(tally, list)};
    (void)(VECTOR_PUSH(tally->arena.task, &tally->cuts, start) &&
           VECTOR_PUSH(tally->arena.task, &tally->cuts, end));
    Cut first = parts[1]->kind == NODE_OMITTED ? start : cut_at(tally, end, parts[1]);
    Cut last = parts[2]->kind == NODE_OMITTED ? end : cut_at(tally, end, parts[2]);
    bool is_ordered = parts[1]->kind == NODE_OMITTED || parts[2]->kind == NODE_OMITTED ||
                      facts_show(facts, first.place, 0, last.place);
    return is_ordered ? minus(tally, last.before, first.before) : whole_tally(tally, node);
}

// One pass of a comprehension that has at most one for each item of a list.
typedef struct {
    const Node *node;
    const Node *list;
    const Node *index; // or NULL for any
} Pass;

// How the item that a pass gives, if any, differs from the one in that place of the list.
static unsigned study_pass(Tally *tally, const void *data) {
    const Pass *pass = data;
    const Node *node = pass->node;
    const Node *target = node->children[1]->children[0];
    const Node *source = node->children[1]->children[1];
    const Node *index = pass->index ? pass->index : any_index(tally, pass->list);
    const Node *item = shared_item(tally, pass->list, index);
    const Substitution *names =
        source == pass->list ? with_target(tally, target, item, NULL)
        : source->kind == NODE_RANGE
            ? with_target(tally, target, index, NULL)
            : with_target(tally, target->children[1], item,
                          with_target(tally, target->children[0], index, NULL));
    Linear before = weight_of(tally, pass->list, item);
    int is_left_out = node->count > 2 ? choose_case(tally, 2) : 0;
    if (is_left_out) {
        return is_left_out < 0 ? MAY_RISE | MAY_FALL | MAY_STAY
                               : possible_changes(tally, before, ZERO);
    }
    names = enter_clauses(tally, (Clauses){node->children + 2, node->count - 2}, names);
    return possible_changes(tally, before,
                            weight_of(tally, node, inlined(tally, node->children[0], names)));
}

// The list for whose items a comprehension has one pass each, or NULL.
static const Node *walked_list(Tally *tally, const Node *node) {
    Facts *facts = &tally->facts;
    bool has_one_loop = node->children[1]->kind == NODE_FOR;
    for (int i = 2; i < node->count; i++) {
        has_one_loop &= node->children[i]->kind != NODE_FOR;
    }
    const Node *list = has_one_loop ? node->children[1]->children[1] : NULL;
    if (list && list->kind == NODE_RANGE && !tally->list) {
        return NULL;
    }
    if (list && list->kind == NODE_RANGE) {
        Linear gap = minus(tally, facts_length(facts, list), facts_length(facts, tally->list));
        bool is_whole = node_is_integer(list->children[0], 0) && gap.count == 0 && !gap.constant;
        list = is_whole && type_is_sequence(tally->list->type) ? tally->list : NULL;
    } else if (list && node_calls(list, BUILTIN_ENUMERATE)) {
        bool counts =
            node_is_integer(list->children[1], 0) && node->children[1]->children[0]->count == 2;
        list = counts ? list->children[0] : NULL;
    }
    return list && (list->type == &type_string || list->type->kind == TYPE_LIST) ? list : NULL;
}

// Where no pass raises its item, the whole falls if the pass at the index of some open loop does.
static Linear comprehension_tally(Tally *tally, const Node *node) {
    Pass pass = {node, walked_list(tally, node), NULL};
    Linear after = whole_tally(tally, node);
    if (!pass.list) {
        return after;
    }
    Linear before = tally_of(tally, pass.list);
    unsigned changes = in_all_cases(tally, study_pass, &pass);
    bool is_strict = false;
    for (int64_t i = 0; !is_strict && i < tally->indexes.count; i++) {
        pass.index = tally->indexes.items[i];
        is_strict = is_within(tally, pass.list, facts_linear(&tally->facts, pass.index)) &&
                    !(in_all_cases(tally, study_pass, &pass) & MAY_STAY);
    }
    if (!(changes & MAY_RISE)) {
        facts_add(&tally->facts, after, is_strict, before);
    }
    if (!(changes & MAY_FALL)) {
        facts_add(&tally->facts, before, is_strict, after);
    }
    return after;
}

static Linear builtin_tally(Tally *tally, const Node *node) {
    const Node *const *parts = node->children;
    if (node->builtin == BUILTIN_SORTED || node->builtin == BUILTIN_REVERSED ||
        (node->builtin == BUILTIN_JOIN && tally->trend.kind == TALLY_LETTER)) {
        return tally_of(tally, parts[0]);
    }
    if (node->builtin != BUILTIN_PUT && node->builtin != BUILTIN_DROP) {
        return whole_tally(tally, node);
    }
    Linear whole = tally_of(tally, parts[0]);
    Linear rest = minus(tally, whole, weight_at(tally, parts[0], parts[1]));
    return node->builtin == BUILTIN_PUT ? plus(tally, rest, weight_of(tally, node, parts[2]))
                                        : rest;
}

// The sum of a list whose items are all one number, or NOT_LINEAR.
static Linear uniform_sum(Tally *tally, const Node *node) {
    Interval items = bounds_of(&tally->facts.analyser, node);
    bool is_uniform = node->type->kind == TYPE_LIST && type_is_number(node->type->items[0]) &&
                      items.low == items.high && interval_magnitude(items) < FITS_64_BITS;
    return is_uniform ? facts_scaled(&tally->facts, facts_length(&tally->facts, node),
                                     (int64_t)items.low, 0)
                      : NOT_LINEAR;
}

static Linear sum_of_parts(Tally *tally, const Node *node) {
    Linear sum = ZERO;
    for (int i = 0; i < node->count; i++) {
        const Node *part = node->children[i];
        sum = plus(tally, sum,
                   node->kind == NODE_LIST ? weight_of(tally, node, part) : tally_of(tally, part));
    }
    return sum;
}

Linear tally_of(Tally *tally, const Node *node) {
    TallyKind kind = tally->trend.kind;
    if (tally->work_left-- < 0) {
        return NOT_LINEAR;
    }
    const Node *branch = node->kind == NODE_CONDITIONAL ? choose_branch(tally, node) : NULL;
    if (branch) {
        return tally_of(tally, branch);
    }
    if (!type_is_sequence(node->type)) {
        return kind == TALLY_SUM ? facts_linear(&tally->facts, node) : NOT_LINEAR;
    }
    Linear uniform = kind == TALLY_SUM && !node_uses_kind(node, VARIABLE_STATE)
                         ? uniform_sum(tally, node)
                         : NOT_LINEAR;
    if (uniform.count >= 0) {
        return uniform;
    }
    switch (node->kind) {
    case NODE_STRING:
        return kind == TALLY_SUM
                   ? NOT_LINEAR
                   : linear_constant(kind == TALLY_LENGTH ? node->string.list->length
                                                          : letters_in(tally, node->string.list));
    case NODE_LIST:
    case NODE_CONCATENATE:
        return sum_of_parts(tally, node);
    case NODE_SLICE:
        return slice_tally(tally, node);
    case NODE_COMPREHENSION:
        return comprehension_tally(tally, node);
    case NODE_BUILTIN:
        return builtin_tally(tally, node);
    default:
        return whole_tally(tally, node);
    }
}
