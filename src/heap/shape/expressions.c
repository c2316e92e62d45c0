// From expressions of the syntax tree to terms and conditions.
#include "heap/shape/terms.h"

enum { DEEPEST_EXPRESSION = 200, LONGEST_CONSTANT_LIST = 1 << 20, LARGEST_EXPANDED_EXPONENT = 6 };

Scope scope_bind(Reader *reader, Scope scope, const Variable *variable, const Term *term,
                 Value value) {
    Binding *binding = reader_allocate(reader, sizeof *binding);
    if (binding) {
        *binding = (Binding){variable, term, value, scope.bindings};
        scope.bindings = binding;
    }
    return scope;
}

Scope scope_bind_node(Reader *reader, Scope scope, const Variable *variable, const Node *node,
                      Scope source) {
    Value value = {0};
    if (node_is_constant(node, source)) {
        read_constant(reader, node, source, &value);
        return scope_bind(reader, scope, variable, NULL, value);
    }
    const Term *term = type_is_number(node->type) ? read_term(reader, node, source)
                                                  : read_opaque(reader, node, source);
    return scope_bind(reader, scope, variable, term, value);
}

Scope scope_enter_helper(Reader *reader, const Node *call, Scope scope) {
    Scope inner = {.slot_count = call->helper->slot_count};
    for (int i = 0; i < call->count; i++) {
        inner =
            scope_bind_node(reader, inner, &call->helper->arguments[i], call->children[i], scope);
    }
    return inner;
}

Value *scope_frame(Reader *reader, Scope scope) {
    Value *frame = reader_allocate(reader, (scope.slot_count + 1) * sizeof *frame);
    for (const Binding *binding = scope.bindings; frame && binding; binding = binding->next) {
        frame[binding->variable->slot] = binding->value;
    }
    return frame;
}

static const Term *bound_term(const Node *node, const Binding *binding) {
    for (; node->kind == NODE_VARIABLE && binding; binding = binding->next) {
        if (binding->variable == node->variable) {
            return binding->term;
        }
    }
    return NULL;
}

static bool has_term(const Node *node, const void *bindings) {
    return bound_term(node, bindings) != NULL;
}

bool node_is_constant(const Node *node, Scope scope) {
    return !node_any(node, has_term, scope.bindings);
}

bool read_constant(Reader *reader, const Node *node, Scope scope, Value *value) {
    Value *frame = scope_frame(reader, scope);
    reader->declined |= !frame || !machine_evaluate_in(reader->machine, node, frame, value);
    return !reader->declined;
}

// Inside a comprehension only whole variables count, as it has variables that the scope lacks.
static void depend_on(Reader *reader, const Node *node, Scope scope, bool in_comprehension) {
    in_comprehension |= node->kind == NODE_COMPREHENSION;
    term_depend(reader, bound_term(node, scope.bindings));
    for (int i = 0; i < node->count && !reader->declined; i++) {
        const Node *child = node->children[i];
        if (node_is_constant(child, scope)) {
            continue;
        }
        if (!in_comprehension && type_is_number(child->type)) {
            term_depend(reader, read_term(reader, child, scope));
        } else {
            depend_on(reader, child, scope, in_comprehension);
        }
    }
}

const Term *read_opaque(Reader *reader, const Node *node, Scope scope) {
    depend_on(reader, node, scope, false);
    return term_of_form(reader, reader_unknown(reader, ROLE_OPAQUE, NULL, NULL));
}

static const Term *define(Reader *reader, Role role, const Term *first, const Term *second) {
    const Linear *left = term_to_form(reader, first);
    return term_of_form(reader, reader_unknown(reader, role, left, term_to_form(reader, second)));
}

static const Term *read_power(Reader *reader, const Term *base, const Term *exponent) {
    int64_t times = 0;
    if (!term_is_constant(exponent, &times) || times < 1 || times > LARGEST_EXPANDED_EXPONENT) {
        return define(reader, ROLE_POWER, base, exponent);
    }
    const Term *power = base;
    for (; times > 1; times--) {
        power = define(reader, ROLE_PRODUCT, power, base);
    }
    return power;
}

// NULL where the operation has no form here.
static const Term *read_binary(Reader *reader, const Node *node, Scope scope) {
    const Term *left = read_term(reader, node->children[0], scope);
    const Term *right = read_term(reader, node->children[1], scope);
    int64_t constant = 0;
    bool by_constant = term_is_constant(right, &constant);
    bool short_shift = by_constant && constant >= 0 && constant < 62;
    switch (node->operation) {
    case OPERATION_ADD:
        return term_add(reader, left, right);
    case OPERATION_SUBTRACT:
        return term_add(reader, left, term_scale(reader, right, -1));
    case OPERATION_MULTIPLY:
        if (by_constant || term_is_constant(left, &constant)) {
            return term_scale(reader, by_constant ? left : right, constant);
        }
        return define(reader, ROLE_PRODUCT, left, right);
    case OPERATION_DIVIDE:
        return constant > 0 ? term_divide(reader, left, constant) : NULL;
    case OPERATION_REMAINDER:
        return constant > 0 ? define(reader, ROLE_REMAINDER, left, right) : NULL;
    case OPERATION_BIT_AND:
        return constant > 0 && (constant & (constant + 1)) == 0
                   ? define(reader, ROLE_REMAINDER, left, term_of_constant(reader, constant + 1))
                   : NULL;
    case OPERATION_POWER:
        return read_power(reader, left, right);
    case OPERATION_SHIFT_LEFT:
        return short_shift ? term_scale(reader, left, INT64_C(1) << constant) : NULL;
    case OPERATION_SHIFT_RIGHT:
        return short_shift ? term_divide(reader, left, INT64_C(1) << constant) : NULL;
    default:
        return NULL;
    }
}

static const Term *read_builtin(Reader *reader, const Node *node, Scope scope) {
    Builtin builtin = node->builtin;
    if (builtin != BUILTIN_MIN && builtin != BUILTIN_MAX && builtin != BUILTIN_ABS &&
        builtin != BUILTIN_ISQRT) {
        return NULL;
    }
    const Term *term = read_term(reader, node->children[0], scope);
    if (builtin == BUILTIN_ISQRT) {
        return define(reader, ROLE_ROOT, term, term_of_constant(reader, 2));
    }
    if (builtin == BUILTIN_ABS) {
        return term_branch(reader, TERM_MAX, term, term_scale(reader, term, -1), NULL);
    }
    for (int i = 1; i < node->count; i++) {
        term = term_branch(reader, builtin == BUILTIN_MIN ? TERM_MIN : TERM_MAX, term,
                           read_term(reader, node->children[i], scope), NULL);
    }
    return term;
}

static const Term *read_conditional(Reader *reader, const Node *node, Scope scope) {
    const Condition *condition = read_condition(reader, node->children[0], scope);
    if (condition == &condition_true || condition == &condition_false) {
        return read_term(reader, node->children[condition == &condition_true ? 1 : 2], scope);
    }
    const Term *left = read_term(reader, node->children[1], scope);
    return term_branch(reader, TERM_CHOICE, left, read_term(reader, node->children[2], scope),
                       condition);
}

static const Term *read_varying_term(Reader *reader, const Node *node, Scope scope) {
    switch (node->kind) {
    case NODE_VARIABLE:
        return bound_term(node, scope.bindings);
    case NODE_UNARY:
        return term_add(reader, term_scale(reader, read_term(reader, node->children[0], scope), -1),
                        term_of_constant(reader, node->operation == OPERATION_INVERT ? -1 : 0));
    case NODE_BINARY:
        return read_binary(reader, node, scope);
    case NODE_BUILTIN:
        return read_builtin(reader, node, scope);
    case NODE_CONDITIONAL:
        return read_conditional(reader, node, scope);
    case NODE_HELPER:
        return node->helper->recursive
                   ? NULL
                   : read_term(reader, node->helper->body, scope_enter_helper(reader, node, scope));
    default:
        return NULL;
    }
}

static bool descend(Reader *reader) {
    reader->declined |= reader->depth >= DEEPEST_EXPRESSION;
    reader->depth += !reader->declined;
    return !reader->declined;
}

const Term *read_term(Reader *reader, const Node *node, Scope scope) {
    Value value = {0};
    reader->declined |= !type_is_number(node->type);
    if (node_is_constant(node, scope) || !descend(reader)) {
        read_constant(reader, node, scope, &value);
        return term_of_constant(reader, value.integer);
    }
    const Term *term = read_varying_term(reader, node, scope);
    term = term ? term : read_opaque(reader, node, scope);
    reader->depth--;
    return term;
}

static const Condition *equal(Reader *reader, const Term *left, const Term *right) {
    return condition_and(reader, term_at_most(reader, left, 0, right),
                         term_at_most(reader, right, 0, left));
}

static const Condition *read_comparison(Reader *reader, const Node *node, Scope scope) {
    if (!type_is_number(node->children[0]->type) || !type_is_number(node->children[1]->type)) {
        return NULL;
    }
    const Term *first = read_term(reader, node->children[0], scope);
    const Term *second = read_term(reader, node->children[1], scope);
    switch (node->operation) {
    case OPERATION_EQUAL:
        return equal(reader, first, second);
    case OPERATION_UNEQUAL:
        return condition_not(reader, equal(reader, first, second));
    case OPERATION_LESS:
    case OPERATION_AT_MOST:
        return term_at_most(reader, first, node->operation == OPERATION_LESS, second);
    default:
        return term_at_most(reader, second, node->operation == OPERATION_GREATER, first);
    }
}

static const Condition *in_family(Reader *reader, const Term *item, FamilyKind family,
                                  const Linear *base) {
    const Linear *form = term_to_form(reader, item);
    return condition_create(
        reader,
        (Condition){.kind = CONDITION_IN_FAMILY, .form = form, .family = family, .base = base});
}

static const Condition *read_stepped_range(Reader *reader, const Term *item, const Node *range,
                                           Scope scope) {
    const Term *start = read_term(reader, range->children[0], scope);
    const Term *stop = read_term(reader, range->children[1], scope);
    int64_t step = 0;
    if (!term_is_constant(read_term(reader, range->children[2], scope), &step) || step == 0) {
        return NULL;
    }
    const Term *offset = term_add(reader, item, term_scale(reader, start, -1));
    const Term *room = term_add(reader, stop, term_scale(reader, item, -1));
    if (step < 0) {
        offset = term_scale(reader, offset, -1);
        room = term_scale(reader, room, -1);
        step = -step;
    }
    const Term *zero = term_of_constant(reader, 0);
    const Condition *between = condition_and(reader, term_at_most(reader, zero, 0, offset),
                                             term_at_most(reader, zero, 1, room));
    if (step == 1) {
        return between;
    }
    const Term *remainder = define(reader, ROLE_REMAINDER, offset, term_of_constant(reader, step));
    return condition_and(reader, between, term_at_most(reader, remainder, 0, zero));
}

static const Condition *read_family(Reader *reader, const Term *item, const Node *node,
                                    Scope scope) {
    const Condition *member = NULL;
    switch (node->builtin) {
    case BUILTIN_STEPPED_RANGE:
        return read_stepped_range(reader, item, node, scope);
    case BUILTIN_POWERS:
        member = in_family(reader, item, FAMILY_POWERS,
                           term_to_form(reader, read_term(reader, node->children[0], scope)));
        break;
    case BUILTIN_SQUARES:
        member = in_family(reader, item, FAMILY_SQUARES, NULL);
        break;
    case BUILTIN_PRIMES:
        member = in_family(reader, item, FAMILY_PRIMES, NULL);
        break;
    case BUILTIN_FIBONACCIS:
        member = in_family(reader, item, FAMILY_FIBONACCIS, NULL);
        break;
    default:
        return NULL;
    }
    const Term *bound = read_term(reader, node->children[node->count - 1], scope);
    return condition_and(reader, member, term_at_most(reader, item, 0, bound));
}

typedef struct {
    Reader *reader;
    SpanList members;
} Listing;

static Flow list_member(void *data, Value item) {
    Listing *listing = data;
    int64_t member = reader_multiply_add(listing->reader, item.integer, 0, 0);
    if (listing->members.count == LONGEST_CONSTANT_LIST) {
        return FLOW_STOP;
    }
    return flow_if(
        VECTOR_PUSH(listing->reader->arena->task, &listing->members, (Span){member, member}));
}

static const Condition *read_constant_list(Reader *reader, const Term *item, const Node *sequence,
                                           Scope scope) {
    Listing listing = {.reader = reader};
    Value *frame = scope_frame(reader, scope);
    if (!frame ||
        machine_walk_in(reader->machine, sequence, frame, list_member, &listing) != FLOW_CONTINUE) {
        reader->declined = true;
    }
    Spans spans = spans_copy(reader->arena, spans_from_list(&listing.members));
    VECTOR_FREE(&listing.members);
    const Linear *form = term_to_form(reader, item);
    return condition_create(reader,
                            (Condition){.kind = CONDITION_IN_SPANS, .form = form, .spans = spans});
}

static bool holds_numbers(const Type *type) {
    bool numbers = type->kind == TYPE_LIST || type->kind == TYPE_TUPLE;
    for (int i = 0; numbers && i < (type->kind == TYPE_LIST ? 1 : type->count); i++) {
        numbers = type_is_number(type->items[i]) || type->items[i]->kind == TYPE_NOTHING;
    }
    return numbers;
}

const Condition *read_membership(Reader *reader, const Term *item, const Node *sequence,
                                 Scope scope) {
    if (!holds_numbers(sequence->type)) {
        return NULL;
    }
    if (sequence->kind == NODE_RANGE) {
        const Term *first = read_term(reader, sequence->children[0], scope);
        const Term *last = read_term(reader, sequence->children[1], scope);
        return condition_and(reader, term_at_most(reader, first, 0, item),
                             term_at_most(reader, item, 0, last));
    }
    if (node_is_constant(sequence, scope)) {
        return read_constant_list(reader, item, sequence, scope);
    }
    if (sequence->kind == NODE_LIST) {
        const Condition *any = &condition_false;
        for (int i = 0; i < sequence->count; i++) {
            const Term *member = read_term(reader, sequence->children[i], scope);
            any = condition_or(reader, any, equal(reader, item, member));
        }
        return any;
    }
    return sequence->kind == NODE_BUILTIN ? read_family(reader, item, sequence, scope) : NULL;
}

static const Condition *read_connective(Reader *reader, const Node *node, Scope scope) {
    bool all = node->kind == NODE_AND;
    const Condition *result = all ? &condition_true : &condition_false;
    const Condition *decided = all ? &condition_false : &condition_true;
    for (int i = 0; i < node->count && result != decided; i++) {
        const Condition *next = read_condition(reader, node->children[i], scope);
        result = all ? condition_and(reader, result, next) : condition_or(reader, result, next);
    }
    return result;
}

static const Condition *read_varying_condition(Reader *reader, const Node *node, Scope scope) {
    const Node *const *children = node->children;
    switch (node->kind) {
    case NODE_NOT:
        return condition_not(reader, read_condition(reader, children[0], scope));
    case NODE_AND:
    case NODE_OR:
        return read_connective(reader, node, scope);
    case NODE_COMPARE:
        return read_comparison(reader, node, scope);
    case NODE_CONTAINS:
        return type_is_number(children[0]->type)
                   ? read_membership(reader, read_term(reader, children[0], scope), children[1],
                                     scope)
                   : NULL;
    case NODE_BUILTIN:
        return node->builtin == BUILTIN_IS_PRIME
                   ? in_family(reader, read_term(reader, children[0], scope), FAMILY_PRIMES, NULL)
                   : NULL;
    case NODE_HELPER:
        return node->helper->recursive ? NULL
                                       : read_condition(reader, node->helper->body,
                                                        scope_enter_helper(reader, node, scope));
    default:
        return NULL;
    }
}

const Condition *read_condition(Reader *reader, const Node *node, Scope scope) {
    if (node_is_constant(node, scope) || !descend(reader)) {
        Value value = {0};
        return read_constant(reader, node, scope, &value) && value.integer ? &condition_true
                                                                           : &condition_false;
    }
    const Condition *condition = read_varying_condition(reader, node, scope);
    if (!condition) { // a boolean is 0 or 1
        condition =
            term_at_most(reader, term_of_constant(reader, 1), 0, read_term(reader, node, scope));
    }
    reader->depth--;
    return condition;
}
