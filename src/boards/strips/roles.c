#include "boards/strips/roles.h"

static const Role TRUTH = {.kind = ROLE_LOCAL, {0, 1, {0}}};

// ---- Roles ----

static bool is_number(Role role) {
    return role.kind == ROLE_LOCAL || role.kind == ROLE_PLACE || role.kind == ROLE_END ||
           role.kind == ROLE_SWEEP;
}

// Items that are not understood may come from a long sequence, so even their number is not local.
static Role holding(Locality *locality, RoleKind kind, Interval range, const Role *items,
                    int count) {
    for (int i = 0; i < count; i++) {
        if (items[i].kind == ROLE_GLOBAL) {
            return GLOBAL;
        }
    }
    items = arena_copy(&locality->arena, items, count * sizeof *items);
    return items ? (Role){.kind = kind, range, items, count} : GLOBAL;
}

Role role_list(Locality *locality, Role item, End length) {
    return item.kind == ROLE_LOCAL
               ? (Role){.kind = ROLE_LOCAL, interval_of_list(item.range, length)}
               : holding(locality, ROLE_LIST, (Interval){.lengths = {length}}, &item, 1);
}

Role role_pair(Locality *locality, Role first, Role second) {
    return holding(locality, ROLE_TUPLE, (Interval){.lengths = {2}}, (Role[]){first, second}, 2);
}

static Role either(Locality *locality, Role first, Role second) {
    if ((first.kind == ROLE_STRIP && second.kind == ROLE_SPLICED) ||
        (first.kind == ROLE_SPLICED && second.kind == ROLE_STRIP)) {
        return (Role){.kind = ROLE_SPLICED};
    }
    Role *items = arena_allocate(&locality->arena, first.count + 1, sizeof *items);
    if (!items || first.kind != second.kind || first.count != second.count ||
        first.kind == ROLE_PLACES) {
        return GLOBAL;
    }
    for (int i = 0; i < first.count; i++) {
        items[i] = either(locality, first.items[i], second.items[i]);
    }
    return (Role){.kind = first.kind, interval_hull(first.range, second.range), items, first.count};
}

Role role_item(Locality *locality, Role list, const Type *type) {
    if (list.kind == ROLE_LOCAL) {
        // It may be a character, which is a string of its own.
        return (Role){
            .kind = ROLE_LOCAL,
            interval_hull(interval_of_item(list.range, type), interval_of_list(EMPTY_INTERVAL, 1))};
    }
    Role item = list.kind == ROLE_LIST || list.kind == ROLE_TUPLE ? list.items[0] : GLOBAL;
    for (int i = 1; i < list.count; i++) {
        item = either(locality, item, list.items[i]);
    }
    return item;
}

Role role_columns(const Locality *locality, End count) {
    Interval column = {-UNBOUNDED, UNBOUNDED, {locality->shape.height, 1, 1}};
    return (Role){.kind = ROLE_LOCAL, count > 0 ? interval_of_list(column, count) : column};
}

// Whether a value holds only numbers. They are taken to meet places, so the reach covers them.
static bool note_reach(Locality *locality, Role role) {
    if (is_number(role)) {
        locality->reach = end_max(locality->reach, interval_magnitude(role.range));
    }
    bool holds_numbers = is_number(role) || role.kind == ROLE_LIST || role.kind == ROLE_TUPLE;
    for (int i = 0; i < role.count; i++) {
        holds_numbers &= note_reach(locality, role.items[i]);
    }
    return holds_numbers;
}

// ---- Numbers ----

static Role sum_role(Operation operation, Role left, Role right) {
    Interval range = interval_apply(operation, left.range, right.range);
    bool adds = operation == OPERATION_ADD;
    if (!is_number(left) || !is_number(right) || (!adds && operation != OPERATION_SUBTRACT)) {
        return GLOBAL;
    }
    bool is_gap = (left.kind == ROLE_SWEEP && right.kind == ROLE_PLACE) ||
                  (left.kind == ROLE_PLACE && right.kind == ROLE_SWEEP);
    RoleKind kind = right.kind == ROLE_LOCAL  ? left.kind
                    : adds                    ? (left.kind == ROLE_LOCAL ? right.kind : ROLE_GLOBAL)
                    : left.kind == right.kind ? ROLE_LOCAL
                    : is_gap                  ? ROLE_GAP
                                              : ROLE_GLOBAL;
    return (Role){.kind = kind, range};
}

// A gap can only be compared with a local number.
static Role comparison_role(Locality *locality, Role left, Role right) {
    if (left.kind == ROLE_GAP && right.kind == ROLE_LOCAL) {
        left = (Role){.kind = ROLE_LOCAL,
                      interval_point(end_add(interval_magnitude(left.range),
                                             interval_magnitude(right.range)))};
    }
    return note_reach(locality, left) && note_reach(locality, right) ? TRUTH : GLOBAL;
}

// A place that is clamped to the strip, as in `max(i - 1, 0)`, is still near the place.
static Role extreme_role(Locality *locality, bool is_max, Role first, Role second) {
    Role place = first.kind == ROLE_PLACE ? first : second;
    Role limit = first.kind == ROLE_PLACE ? second : first;
    if (!note_reach(locality, first) || !note_reach(locality, second)) {
        return GLOBAL;
    }
    if (place.kind != ROLE_PLACE || limit.kind != (is_max ? ROLE_LOCAL : ROLE_END)) {
        return either(locality, first, second);
    }
    if (is_max) {
        place.range.high = end_max(place.range.high, limit.range.high);
    } else {
        place.range.low =
            end_min(place.range.low, end_add(limit.range.low, -locality->places.high));
    }
    return place;
}

Role role_range(Locality *locality, Role first, Role last) {
    if (first.kind == ROLE_LOCAL && last.kind == ROLE_END && first.range.low >= 0 &&
        note_reach(locality, first) && note_reach(locality, last)) {
        return holding(locality, ROLE_PLACES, (Interval){first.range.low, last.range.high, {0}},
                       &(Role){.kind = ROLE_PLACE}, 1);
    }
    // Two gaps may have opposite signs, and so be far apart.
    Role item = either(locality, first, last);
    return is_number(item) ? role_list(locality, item, interval_count(item.range)) : GLOBAL;
}

// ---- Sequences ----

static Role index_role(Locality *locality, const Type *type, Role sequence, Role index) {
    if (sequence.kind == ROLE_STRIP) {
        return note_reach(locality, index) ? role_columns(locality, 0) : GLOBAL;
    }
    return index.kind == ROLE_LOCAL ? role_item(locality, sequence, type) : GLOBAL;
}

// A stop that may be negative counts from the far end, so the slice might be long.
static Role slice_role(Locality *locality, const Node *node, const Role *roles) {
    bool has_start = node->children[1]->kind != NODE_OMITTED;
    bool has_stop = node->children[2]->kind != NODE_OMITTED;
    if (roles[0].kind != ROLE_STRIP || node->children[3]->kind != NODE_OMITTED ||
        (has_start && (roles[1].kind != ROLE_PLACE || !note_reach(locality, roles[1]))) ||
        (has_stop && (roles[2].kind != ROLE_PLACE || !note_reach(locality, roles[2])))) {
        return GLOBAL;
    }
    if (!has_start || !has_stop) {
        return has_start  ? (Role){.kind = ROLE_TAIL}
               : has_stop ? (Role){.kind = ROLE_HEAD}
                          : roles[0];
    }
    return end_add(roles[2].range.low, locality->places.low) >= 0
               ? role_columns(locality,
                              end_max(end_add(roles[2].range.high, -roles[1].range.low), 1))
               : GLOBAL;
}

static Role concatenation_role(Locality *locality, const Role *roles) {
    RoleKind left = roles[0].kind;
    RoleKind right = roles[1].kind;
    if (left == ROLE_HEAD || right == ROLE_TAIL) {
        return left == ROLE_HEAD && right == ROLE_TAIL ? (Role){.kind = ROLE_SPLICED}
               : left == ROLE_LOCAL                    ? roles[1]
               : right == ROLE_LOCAL                   ? roles[0]
                                                       : GLOBAL;
    }
    return role_list(
        locality,
        either(locality, role_item(locality, roles[0], NULL), role_item(locality, roles[1], NULL)),
        end_add(roles[0].range.lengths[0], roles[1].range.lengths[0]));
}

// In a string, what is put may have any length.
static Role put_role(Locality *locality, const Type *type, Role sequence, Role index, Role item) {
    if (sequence.kind != ROLE_STRIP) {
        return index.kind == ROLE_LOCAL && sequence.kind == ROLE_LIST
                   ? role_list(locality, either(locality, sequence.items[0], item),
                               sequence.range.lengths[0])
                   : GLOBAL;
    }
    if (type->kind == TYPE_STRING) {
        sequence.range = interval_apply(OPERATION_ADD, sequence.range,
                                        interval_between(-1, item.range.lengths[0] - 1));
    }
    return item.kind == ROLE_LOCAL && note_reach(locality, index) &&
                   note_reach(locality, (Role){.kind = ROLE_END, sequence.range})
               ? sequence
               : GLOBAL;
}

static Role literal_role(Locality *locality, const Node *node, const Role *roles) {
    Role tuple =
        holding(locality, ROLE_TUPLE, (Interval){.lengths = {node->count}}, roles, node->count);
    return node->type->kind == TYPE_TUPLE
               ? tuple
               : role_list(locality, role_item(locality, tuple, NULL), node->count);
}

static Role enumeration_role(Locality *locality, Role sequence, Role start) {
    if (sequence.kind == ROLE_STRIP && start.kind == ROLE_LOCAL) {
        Role item =
            role_pair(locality, (Role){.kind = ROLE_PLACE, start.range}, role_columns(locality, 0));
        return holding(locality, ROLE_PLACES, (Interval){0, sequence.range.high - 1, {0}}, &item,
                       1);
    }
    End length = sequence.range.lengths[0];
    Role counter =
        sum_role(OPERATION_ADD, start, (Role){.kind = ROLE_LOCAL, interval_between(0, length)});
    return role_list(locality, role_pair(locality, counter, role_item(locality, sequence, NULL)),
                     length);
}

// ---- Nodes ----

static Role builtin_role(Locality *locality, const Node *node, const Role *roles) {
    switch (node->builtin) {
    case BUILTIN_LEN:
        return roles[0].kind == ROLE_STRIP ? (Role){.kind = ROLE_END, roles[0].range}
               : roles[0].kind == ROLE_LIST || roles[0].kind == ROLE_TUPLE
                   ? (Role){.kind = ROLE_LOCAL, interval_between(0, roles[0].range.lengths[0])}
                   : GLOBAL;
    case BUILTIN_ABS:
        return roles[0].kind == ROLE_GAP ? roles[0] : GLOBAL;
    case BUILTIN_JOIN:
        return roles[0].kind == ROLE_SPLICED ? roles[0] : GLOBAL;
    case BUILTIN_LET:
        return role_item(locality, roles[0], NULL);
    case BUILTIN_MIN:
    case BUILTIN_MAX:
        return node->count == 2
                   ? extreme_role(locality, node->builtin == BUILTIN_MAX, roles[0], roles[1])
                   : GLOBAL;
    case BUILTIN_PUT:
        return put_role(locality, node->type, roles[0], roles[1], roles[2]);
    case BUILTIN_ENUMERATE:
        return enumeration_role(locality, roles[0], roles[1]);
    default:
        return GLOBAL;
    }
}

// For an operator with an operand that is not local.
static Role operator_role(Locality *locality, const Node *node, const Role *roles) {
    switch (node->kind) {
    case NODE_BINARY:
        return sum_role(node->operation, roles[0], roles[1]);
    case NODE_COMPARE:
    case NODE_CONTAINS:
        return comparison_role(locality, roles[0], roles[1]);
    case NODE_CONDITIONAL:
        return either(locality, roles[1], roles[2]);
    case NODE_RANGE:
        return role_range(locality, roles[0], roles[1]);
    case NODE_LIST:
        return literal_role(locality, node, roles);
    case NODE_CONCATENATE:
        return concatenation_role(locality, roles);
    case NODE_INDEX:
        return index_role(locality, node->children[0]->type, roles[0], roles[1]);
    case NODE_SLICE:
        return slice_role(locality, node, roles);
    case NODE_BUILTIN:
        return builtin_role(locality, node, roles);
    default:
        return GLOBAL;
    }
}

// Bounds an operator whose operands are all local.
static Interval local_range(const Node *node, const Role *roles) {
    Interval range = EMPTY_INTERVAL;
    for (int i = 0; i < node->count; i++) {
        range = interval_hull(range, roles[i].range);
    }
    End length = roles[0].range.lengths[0];
    switch (node->kind) {
    case NODE_INTEGER:
        return interval_point(node->integer);
    case NODE_STRING:
        return interval_of_value(WIDTH_64, &type_string, node->string);
    case NODE_BINARY:
        return interval_apply(node->operation, roles[0].range, roles[1].range);
    case NODE_UNARY:
        return interval_between(-interval_magnitude(range) - 1, interval_magnitude(range));
    case NODE_CONDITIONAL:
        return interval_hull(roles[1].range, roles[2].range);
    case NODE_RANGE:
        return interval_of_list(range, interval_count(range));
    case NODE_LIST:
        return interval_of_list(range, node->count);
    case NODE_INDEX:
        return interval_of_item(roles[0].range, node->children[0]->type);
    case NODE_CONCATENATE:
        range.lengths[0] = end_add(length, roles[1].range.lengths[0]);
        return range;
    case NODE_REPEAT:
        range = roles[0].range;
        range.lengths[0] = end_multiply(length, end_max(roles[1].range.high, 0));
        return range;
    default:
        return node->type == &type_boolean     ? TRUTH.range
               : node_calls(node, BUILTIN_LEN) ? interval_between(0, length)
               : node_calls(node, BUILTIN_LET) ? interval_of_item(roles[0].range, NULL)
                                               : ANY_INTERVAL;
    }
}

Role role_apply(Locality *locality, const Node *node, const Role *roles) {
    bool is_local = true;
    for (int i = 0; i < node->count; i++) {
        is_local &= roles[i].kind == ROLE_LOCAL;
    }
    return is_local ? (Role){.kind = ROLE_LOCAL, local_range(node, roles)}
                    : operator_role(locality, node, roles);
}
