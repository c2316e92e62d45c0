// Follows lists from where they are declared or built, to find their lengths and the bounds of
// their items as linear forms.
#include "analysis/facts.h"

#define NO_OUTLINE                                                                                 \
    ((Outline){NOT_LINEAR, NOT_LINEAR, {NOT_LINEAR, NOT_LINEAR, NOT_LINEAR}, NOT_LINEAR, NULL})

static bool is_same(Linear first, Linear second) {
    return first.count >= 0 && second.count >= 0 && linear_equal(first, second);
}

static Outline outline_between(Linear low, Linear high) {
    Outline outline = NO_OUTLINE;
    outline.low = low;
    outline.high = high;
    outline.value = is_same(low, high) ? low : NOT_LINEAR;
    return outline;
}

static Outline list_outline(Outline item, Linear length) {
    for (int i = INTERVAL_DEPTH - 1; i > 0; i--) {
        item.lengths[i] = item.lengths[i - 1];
    }
    item.lengths[0] = length;
    return item;
}

static Outline with_length(Outline list, Linear length) {
    list.lengths[0] = length;
    return list;
}

static Outline item_outline(Outline sequence, const Type *type) {
    sequence.value = NOT_LINEAR;
    for (int i = 0; i < INTERVAL_DEPTH; i++) {
        sequence.lengths[i] = i + 1 < INTERVAL_DEPTH ? sequence.lengths[i + 1] : NOT_LINEAR;
    }
    return type == &type_string ? with_length(sequence, linear_constant(1)) : sequence;
}

// The greater of two forms, or with `least` the lesser, where it is evident which that is.
static Linear extreme(Facts *facts, Linear first, Linear second, bool least) {
    if (is_same(first, second) || facts_show(facts, first, 0, second)) {
        return least ? first : second;
    }
    return !facts_show(facts, second, 0, first) ? NOT_LINEAR : least ? second : first;
}

static Outline either(Facts *facts, Outline first, Outline second) {
    Outline both = outline_between(extreme(facts, first.low, second.low, true),
                                   extreme(facts, first.high, second.high, false));
    for (int i = 0; i < INTERVAL_DEPTH; i++) {
        both.lengths[i] =
            is_same(first.lengths[i], second.lengths[i]) ? first.lengths[i] : NOT_LINEAR;
    }
    both.alphabet = first.alphabet == second.alphabet ? first.alphabet : NULL;
    return both;
}

// A literal `[]` has no items to bound.
static Outline either_of(Facts *facts, const Node *const *nodes, int count) {
    Outline all = NO_OUTLINE;
    bool has_empty = false;
    for (int i = 0, seen = 0; i < count; i++) {
        if (nodes[i]->kind == NODE_LIST && nodes[i]->count == 0) {
            has_empty = true;
        } else {
            Outline one = facts_outline(facts, nodes[i]);
            all = seen++ > 0 ? either(facts, all, one) : one;
        }
    }
    return has_empty ? with_length(all, NOT_LINEAR) : all;
}

static Linear bound_form(Facts *facts, const Node *bound) {
    return bound ? facts_linear(facts, bound) : NOT_LINEAR;
}

Outline facts_declared(Facts *facts, const Declaration *declaration) {
    const Domain *domain = &declaration->domain;
    const Node *members = domain->items.members;
    Outline outline = NO_OUTLINE;
    if (!members) {
        outline = outline_between(bound_form(facts, domain->items.low),
                                  bound_form(facts, domain->items.high));
    } else if (members->kind == NODE_STRING) {
        outline.alphabet = members;
    }
    for (int i = 0; i < domain->depth && i < INTERVAL_DEPTH; i++) {
        const Bounds *length = &domain->lengths[i];
        outline.lengths[i] = bound_form(facts, length->low == length->high ? length->low : NULL);
    }
    return outline;
}

// A parameter that has a value is not sure to be in its domain.
static Outline parameter_outline(Facts *facts, const Variable *variable) {
    Outline outline = facts_declared(facts, &facts->analyser.game->parameters[variable->slot]);
    const Matrix *matrix = machine_matrix(facts->machine, variable->slot);
    Value value;
    if (matrix || (machine_has_parameter(facts->machine, variable->slot) &&
                   machine_parameter(facts->machine, variable->slot, &value))) {
        outline.low = outline.high = NOT_LINEAR;
        outline.lengths[0] = linear_constant(matrix ? matrix->height : value.list->length);
        outline.alphabet = NULL;
    }
    return outline;
}

// A list that has a name has one length, even where nothing else is known of that.
static Outline named(Facts *facts, Outline list, const void *name) {
    return list.lengths[0].count < 0 ? with_length(list, facts_atom(facts, name)) : list;
}

static Outline variable_outline(Facts *facts, const Node *node) {
    const Variable *variable = node->variable;
    for (int64_t i = facts->outlines.count - 1; i >= 0; i--) {
        if (facts->outlines.items[i].variable == variable) {
            return facts->outlines.items[i].outline;
        }
    }
    if (!type_is_sequence(variable->type)) {
        Linear itself = facts_linear(facts, node);
        return outline_between(itself, itself);
    }
    bool is_parameter = variable->kind == VARIABLE_PARAMETER;
    return named(facts, is_parameter ? parameter_outline(facts, variable) : NO_OUTLINE, variable);
}

void facts_bind(Facts *facts, const Variable *variable, Outline outline) {
    if (type_is_sequence(variable->type)) {
        outline = named(facts, outline, variable);
    } else {
        outline.value = facts_atom(facts, variable);
    }
    (void)VECTOR_PUSH(facts->arena.task, &facts->outlines, (KnownOutline){variable, outline});
}

// Without `in_scope`, the variables are bound inside the expression that is being outlined, so no
// form may mention them.
static void bind_target(Facts *facts, const Node *target, Outline outline, bool in_scope) {
    if (target->kind == NODE_VARIABLE && in_scope) {
        facts_bind(facts, target->variable, outline);
    } else if (target->kind == NODE_VARIABLE) {
        (void)VECTOR_PUSH(facts->arena.task, &facts->outlines,
                          (KnownOutline){target->variable, outline});
    }
    for (int i = 0; i < target->count; i++) {
        bind_target(facts, target->children[i], item_outline(outline, target->type), in_scope);
    }
}

static Outline counter_outline(Facts *facts, const Node *call, Linear length) {
    Outline start = facts_outline(facts, call->children[1]);
    return outline_between(start.low,
                           facts_sum(facts, start.high, 1, facts_scaled(facts, length, 1, -1)));
}

// Each name that unpacks an item of `enumerate` or `zip` has an outline of its own. Returns the
// number of passes.
static Linear bind_clause(Facts *facts, const Node *clause, bool in_scope) {
    const Node *target = clause->children[0];
    const Node *source = clause->children[1];
    Outline whole = facts_outline(facts, source);
    bool counts = node_calls(source, BUILTIN_ENUMERATE) && target->count == 2;
    bool zips = node_calls(source, BUILTIN_ZIP) && target->count == source->count;
    if (clause->kind == NODE_LET) {
        bind_target(facts, target, whole, in_scope);
        return linear_constant(1);
    }
    if (!counts && !zips) {
        bind_target(facts, target, item_outline(whole, source->type), in_scope);
    }
    for (int i = 0; (counts || zips) && i < target->count; i++) {
        const Node *list = source->children[counts ? 0 : i];
        bind_target(facts, target->children[i],
                    counts && i == 0 ? counter_outline(facts, source, whole.lengths[0])
                                     : item_outline(facts_outline(facts, list), list->type),
                    in_scope);
    }
    return whole.lengths[0];
}

void facts_bind_clause(Facts *facts, const Node *clause) {
    bind_clause(facts, clause, true);
}

static Outline comprehension_outline(Facts *facts, const Node *node) {
    Linear length = linear_constant(1);
    for (int i = 1; i < node->count; i++) {
        const Node *clause = node->children[i];
        Linear passes = clause->kind == NODE_IF ? NOT_LINEAR : bind_clause(facts, clause, false);
        length = clause->kind == NODE_LET ? length : i == 1 ? passes : NOT_LINEAR;
    }
    return list_outline(facts_outline(facts, node->children[0]), length);
}

static Outline helper_outline(Facts *facts, const Node *call) {
    const Helper *helper = call->helper;
    if (helper->recursive) {
        return NO_OUTLINE;
    }
    int64_t first = facts->outlines.count;
    // The arguments get their variables last, since one may hold a call of this very helper.
    for (int i = 0; i < call->count; i++) {
        KnownOutline argument = {NULL, facts_outline(facts, call->children[i])};
        (void)VECTOR_PUSH(facts->arena.task, &facts->outlines, argument);
    }
    for (int i = 0; i < call->count && !task_failed(facts->arena.task); i++) {
        facts->outlines.items[first + i].variable = &helper->arguments[i];
    }
    Outline result = facts_outline(facts, helper->body);
    return call->count == 0 && type_is_sequence(call->type) ? named(facts, result, helper) : result;
}

// A number of items, which is none where the form is negative.
static Linear natural(Facts *facts, Linear count) {
    return facts_show(facts, (Linear){0}, 0, count) ? count : NOT_LINEAR;
}

static Outline builtin_outline(Facts *facts, const Node *call) {
    const BuiltinRow *row = node_row(call);
    const Node *source = call->children[0];
    if (call->builtin == BUILTIN_FOLD) {
        return fold_updates_in_place(call)
                   ? with_length(NO_OUTLINE, facts_length(facts, fold_parts(call).start))
                   : NO_OUTLINE;
    }
    Outline first = facts_outline(facts, source);
    Linear length = first.lengths[0];
    switch (call->builtin) {
    case BUILTIN_LEN:
        return outline_between(length, length);
    case BUILTIN_LET:
        return item_outline(first, source->type);
    case BUILTIN_PUT: {
        Outline item = facts_outline(facts, call->children[2]);
        if (call->type == &type_string) { // whose letter may be replaced by several
            return with_length(NO_OUTLINE,
                               is_same(item.lengths[0], linear_constant(1)) ? length : NOT_LINEAR);
        }
        return either(facts, first, list_outline(item, length));
    }
    case BUILTIN_NEIGHBOURS:
        return outline_between(first.low, first.high);
    case BUILTIN_ROOTED: {
        Outline vertices = either(facts, first, facts_outline(facts, call->children[1]));
        Outline families = outline_between(vertices.low, vertices.high);
        families.lengths[1] = linear_constant(2);
        return families;
    }
    case BUILTIN_GROUPED:
        return list_outline(with_length(facts_outline(facts, call->children[1]), NOT_LINEAR),
                            facts_outline(facts, call->children[2]).value);
    case BUILTIN_ZIP:
        for (int i = 1; i < call->count; i++) {
            length = extreme(facts, length, facts_length(facts, call->children[i]), true);
        }
        return with_length(NO_OUTLINE, length);
    default:
        break;
    }
    bool keeps_length = row->shortest.measure == OF_LENGTH && row->shortest.offset == 0;
    return with_length(row->origin == FROM_ITEMS ? first : NO_OUTLINE,
                       keeps_length ? length : NOT_LINEAR);
}

static Outline sum_outline(Facts *facts, const Node *node) {
    Outline left = facts_outline(facts, node->children[0]);
    Outline right = facts_outline(facts, node->children[1]);
    int sign = node->operation == OPERATION_ADD ? 1 : -1;
    Outline sum =
        outline_between(facts_sum(facts, left.low, sign, sign > 0 ? right.low : right.high),
                        facts_sum(facts, left.high, sign, sign > 0 ? right.high : right.low));
    sum.value = facts_sum(facts, left.value, sign, right.value);
    return sum;
}

static Outline range_outline(Facts *facts, const Node *node) {
    Outline first = facts_outline(facts, node->children[0]);
    Outline last = facts_outline(facts, node->children[1]);
    Linear gap = facts_sum(facts, last.value, -1, first.value);
    return with_length(outline_between(first.low, last.high),
                       natural(facts, facts_scaled(facts, gap, 1, 1)));
}

// The length is known where neither end is clamped, or counts from the far end.
static Outline slice_outline(Facts *facts, const Node *node) {
    const Node *const *parts = node->children;
    Outline whole = facts_outline(facts, parts[0]);
    Linear start =
        parts[1]->kind == NODE_OMITTED ? (Linear){0} : facts_outline(facts, parts[1]).value;
    Linear stop =
        parts[2]->kind == NODE_OMITTED ? whole.lengths[0] : facts_outline(facts, parts[2]).value;
    bool is_inside = parts[3]->kind == NODE_OMITTED && facts_show(facts, (Linear){0}, 0, start) &&
                     facts_show(facts, stop, 0, whole.lengths[0]);
    return with_length(whole,
                       is_inside ? natural(facts, facts_sum(facts, stop, -1, start)) : NOT_LINEAR);
}

// It leaves variables bound.
static Outline node_outline(Facts *facts, const Node *node) {
    const Node *const *children = node->children;
    switch (node->kind) {
    case NODE_INTEGER:
        return outline_between(facts_linear(facts, node), facts_linear(facts, node));
    case NODE_STRING: {
        Outline string = with_length(NO_OUTLINE, linear_constant(node->string.list->length));
        string.alphabet = node;
        return string;
    }
    case NODE_VARIABLE:
        return variable_outline(facts, node);
    case NODE_BINARY:
        return node->operation <= OPERATION_SUBTRACT ? sum_outline(facts, node) : NO_OUTLINE;
    case NODE_CONDITIONAL:
        return either_of(facts, children + 1, 2);
    case NODE_RANGE:
        return range_outline(facts, node);
    case NODE_LIST:
        return list_outline(either_of(facts, children, node->count), linear_constant(node->count));
    case NODE_COMPREHENSION:
        return comprehension_outline(facts, node);
    case NODE_CONCATENATE:
        return with_length(either_of(facts, children, 2),
                           facts_sum(facts, facts_length(facts, children[0]), 1,
                                     facts_length(facts, children[1])));
    case NODE_REPEAT: {
        Outline part = facts_outline(facts, children[0]);
        Linear times = natural(facts, facts_outline(facts, children[1]).value);
        return with_length(part, is_same(part.lengths[0], linear_constant(1)) ? times : NOT_LINEAR);
    }
    case NODE_INDEX:
        return item_outline(facts_outline(facts, children[0]), children[0]->type);
    case NODE_SLICE:
        return slice_outline(facts, node);
    case NODE_BUILTIN:
        return builtin_outline(facts, node);
    case NODE_HELPER:
        return helper_outline(facts, node);
    default:
        return NO_OUTLINE;
    }
}

Outline facts_outline(Facts *facts, const Node *node) {
    int64_t count = facts->outlines.count;
    bool examines = facts->analyser.visits_left-- > 0 && task_charge(facts->arena.task, 1);
    Outline outline = examines ? node_outline(facts, node) : NO_OUTLINE;
    facts->outlines.count = count;
    return node->type->kind == TYPE_TUPLE ? with_length(outline, linear_constant(node->type->count))
                                          : outline;
}
