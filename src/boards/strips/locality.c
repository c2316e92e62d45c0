#include "boards/strips/locality.h"

#include "boards/ground/cells.h"
#include "boards/strips/roles.h"

enum { FARTHEST_REACH = 12, DEEPEST_ROLE = 160 };

static Role role_of(Locality *locality, const Node *node);

// ---- Clauses ----

static bool bind(Locality *locality, const Node *target, Role role) {
    if (target->kind == NODE_VARIABLE) {
        locality->frame[target->variable->slot] = role;
    }
    bool going = role.kind != ROLE_GLOBAL;
    for (int i = 0; going && i < target->count; i++) {
        going = bind(locality, target->children[i],
                     role.kind == ROLE_TUPLE && role.count == target->count
                         ? role.items[i]
                         : role_item(locality, role, NULL));
    }
    return going;
}

// The item of the loop over the places.
static Role open_places(Locality *locality, Role sequence) {
    locality->has_place = true;
    locality->places = sequence.kind == ROLE_PLACES ? sequence.range : (Interval){0};
    return sequence.kind == ROLE_PLACES ? sequence.items[0] : role_columns(locality, 0);
}

// The roles of a node's children, with room for the frame of a helper that it calls. It is NULL
// where one of them is global.
static Role *argument_roles(Locality *locality, const Node *node) {
    int64_t size = node->kind == NODE_HELPER ? node->helper->slot_count : 0;
    Role *roles = arena_allocate(&locality->arena, size + node->count + 1, sizeof *roles);
    for (int i = 0; roles && i < node->count; i++) {
        roles[i] = role_of(locality, node->children[i]);
        if (roles[i].kind == ROLE_GLOBAL) {
            return NULL;
        }
    }
    return roles;
}

// Gives what `read` makes of the body of the helper that a node calls.
static Role read_helper(Locality *locality, const Node *call,
                        Role (*read)(Locality *, const Node *)) {
    Role *roles = call->helper->recursive || locality->nesting >= DEEPEST_ROLE
                      ? NULL
                      : argument_roles(locality, call);
    if (!roles) {
        return GLOBAL;
    }
    Role *outer = locality->frame;
    locality->frame = roles;
    locality->nesting++;
    Role result = read(locality, call->helper->body);
    locality->nesting--;
    locality->frame = outer;
    return result;
}

static bool bind_clauses(Locality *locality, Clauses clauses, End *passes);

// The role of `range(first, stop, -1)`, apart from the order of its items.
static Role countdown_role(Locality *locality, const Node *range) {
    Role last = role_of(locality, range->children[0]);
    Role first = role_of(locality, range->children[1]);
    first.range = interval_apply(OPERATION_ADD, first.range, interval_point(1));
    return role_range(locality, first, last);
}

// The item of a loop of a move or an end condition itself, which may open the loop over the places.
// The order of its passes does not matter.
static Role outer_item(Locality *locality, const Node *source) {
    if (node_calls(source, BUILTIN_REVERSED)) {
        return outer_item(locality, source->children[0]);
    }
    if (source->kind == NODE_HELPER) {
        return read_helper(locality, source, outer_item);
    }
    if (source->kind == NODE_COMPREHENSION) {
        return bind_clauses(locality, clauses_of(source), NULL)
                   ? role_of(locality, source->children[0])
                   : GLOBAL;
    }
    bool counts_down =
        node_calls(source, BUILTIN_STEPPED_RANGE) && node_is_integer(source->children[2], -1);
    Role role = (counts_down ? countdown_role : role_of)(locality, source);
    return role.kind != ROLE_PLACES && role.kind != ROLE_STRIP
               ? role_item(locality, role, source->type)
           : locality->has_place ? GLOBAL
                                 : open_places(locality, role);
}

// Binds the variables, and multiplies `*passes` by the most passes. It is NULL for the clauses of a
// move or of an end condition itself.
static bool bind_clauses(Locality *locality, Clauses clauses, End *passes) {
    bool going = true;
    for (int i = 0; going && i < clauses.count; i++) {
        const Node *clause = clauses.items[i];
        const Node *source = clause->children[clause->count - 1];
        Role role = (clause->kind == NODE_FOR && !passes ? outer_item : role_of)(locality, source);
        if (clause->kind == NODE_FOR && passes) {
            *passes = end_multiply(*passes, role.range.lengths[0]);
            role = role_item(locality, role, source->type);
        }
        going = clause->kind == NODE_IF ? role.kind == ROLE_LOCAL
                                        : bind(locality, clause->children[0], role);
    }
    return going;
}

// ---- Nodes ----

static bool names_something(const Node *node, const void *data) {
    (void)data;
    return node->kind == NODE_VARIABLE || node->kind == NODE_HELPER;
}

// A default might follow the length.
static Role parameter_role(Locality *locality, const Variable *variable) {
    const Declaration *declaration = &machine_game(locality->machine)->parameters[variable->slot];
    Value value;
    return variable == locality->length ? (Role){.kind = ROLE_END}
           : !node_any(declaration->fallback, names_something, NULL) &&
                   machine_has_parameter(locality->machine, variable->slot) &&
                   machine_parameter(locality->machine, variable->slot, &value)
               ? (Role){.kind = ROLE_LOCAL, interval_of_value(WIDTH_64, variable->type, value)}
               : GLOBAL;
}

static Role call_role(Locality *locality, const Node *node) {
    if (node->kind == NODE_HELPER) {
        return read_helper(locality, node, role_of);
    }
    const Role *roles = argument_roles(locality, node);
    return roles ? role_apply(locality, node, roles) : GLOBAL;
}

// A comprehension with one loop over all columns builds the next strip. Grounding shows whether it
// copies those that are far from the place and from the ends.
static Role comprehension_role(Locality *locality, const Node *node) {
    const Node *loop = node->children[1];
    Role source = node->count == 2 && loop->kind == NODE_FOR && !locality->has_sweep
                      ? role_of(locality, loop->children[1])
                      : GLOBAL;
    End passes = 1;
    if (source.kind != ROLE_PLACES) {
        return bind_clauses(locality, clauses_of(node), &passes)
                   ? role_list(locality, role_of(locality, node->children[0]), passes)
                   : GLOBAL;
    }
    Role item = source.items[0];
    Role index = {.kind = ROLE_SWEEP, item.count > 0 ? item.items[0].range : item.range};
    locality->has_sweep = locality->had_sweep = true;
    bool is_local = bind(locality, loop->children[0],
                         item.count > 0 ? role_pair(locality, index, item.items[1]) : index) &&
                    role_of(locality, node->children[0]).kind == ROLE_LOCAL;
    locality->has_sweep = false;
    return is_local ? (Role){.kind = ROLE_SPLICED} : GLOBAL;
}

static Role role_of(Locality *locality, const Node *node) {
    if (locality->nesting >= DEEPEST_ROLE || !task_charge(locality->arena.task, 4) ||
        node_calls(node, BUILTIN_FOLD)) {
        return GLOBAL;
    }
    if (node->kind == NODE_VARIABLE) {
        return node->variable->kind == VARIABLE_PARAMETER ? parameter_role(locality, node->variable)
                                                          : locality->frame[node->variable->slot];
    }
    locality->nesting++;
    Role role = (node->kind == NODE_COMPREHENSION ? comprehension_role : call_role)(locality, node);
    locality->nesting--;
    return role;
}

// ---- Statements ----

static Role fails_locally(Locality *locality, const Node *node);
static Role holds_locally(Locality *locality, const Node *node);

// Whether a condition has that truth because of something local. It may look for that at every
// place, but only as one of its alternatives.
static bool condition_is_local(Locality *locality, const Node *node, bool truth) {
    bool had_place = locality->has_place;
    bool is = true;
    if (node->kind == NODE_NOT) {
        is = condition_is_local(locality, node->children[0], !truth);
    } else if (node->kind == NODE_HELPER) {
        is = read_helper(locality, node, truth ? holds_locally : fails_locally).kind == ROLE_LOCAL;
    } else if (node->kind == (truth ? NODE_OR : NODE_AND)) {
        for (int i = 0; is && i < node->count; i++) {
            is = condition_is_local(locality, node->children[i], truth);
        }
    } else if (node_calls(node, truth ? BUILTIN_ANY : BUILTIN_ALL) &&
               node->children[0]->kind == NODE_COMPREHENSION) {
        const Node *items = node->children[0];
        is = bind_clauses(locality, clauses_of(items), NULL) &&
             condition_is_local(locality, items->children[0], truth);
    } else if (node->kind == NODE_CONTAINS && truth && !had_place &&
               role_of(locality, node->children[1]).kind == ROLE_STRIP) {
        Role item = role_of(locality, node->children[0]);
        locality->reach = end_max(locality->reach, item.range.lengths[0]);
        is = item.kind == ROLE_LOCAL;
    } else {
        is = role_of(locality, node).kind == ROLE_LOCAL;
    }
    locality->has_place = had_place;
    return is;
}

static Role holds_locally(Locality *locality, const Node *node) {
    return (Role){.kind = condition_is_local(locality, node, true) ? ROLE_LOCAL : ROLE_GLOBAL};
}

static Role fails_locally(Locality *locality, const Node *node) {
    return (Role){.kind = condition_is_local(locality, node, false) ? ROLE_LOCAL : ROLE_GLOBAL};
}

static bool move_is_local(Locality *locality, const MoveRule *rule) {
    Role next =
        bind_clauses(locality, rule->clauses, NULL) ? role_of(locality, rule->state[0]) : GLOBAL;
    next = locality->shape.level == 1 ? role_item(locality, next, NULL) : next;
    locality->has_place = false;
    return next.kind == ROLE_STRIP || next.kind == ROLE_SPLICED;
}

static bool rules_are_local(Locality *locality, const Game *game) {
    const Bounds *cells = &game->state[0].domain.items;
    const Node *bounds[] = {cells->low, cells->high, cells->members};
    Role strip = {.kind = ROLE_STRIP};
    locality->frame[0] =
        locality->shape.level == 1 ? role_list(locality, strip, locality->shape.height) : strip;
    bool are = true;
    for (int i = 0; are && i < COUNT_OF(bounds); i++) {
        are = !bounds[i] || role_of(locality, bounds[i]).kind == ROLE_LOCAL;
    }
    for (int i = 0; are && i < game->move_count; i++) {
        are = move_is_local(locality, &game->moves[i]);
    }
    for (int i = 0; are && i < game->ending_count; i++) {
        are = condition_is_local(locality, game->endings[i].condition, true);
    }
    return are;
}

static const Variable *length_parameter(const Bounds *length) {
    return length->low == length->high && length->low->kind == NODE_VARIABLE ? length->low->variable
                                                                             : NULL;
}

const Variable *strip_length_parameter(const Game *game, StripShape shape) {
    const Domain *domain = &game->state[0].domain;
    const Variable *length = length_parameter(&domain->lengths[shape.level]);
    return domain->depth == 2 && length == length_parameter(&domain->lengths[1 - shape.level])
               ? NULL
               : length;
}

bool prove_locality(Machine *machine, StripShape shape, int *reach) {
    const Game *game = machine_game(machine);
    Locality locality = {.machine = machine,
                         .arena = {.task = game->task},
                         .shape = shape,
                         .length = strip_length_parameter(game, shape)};
    locality.frame = arena_allocate(&locality.arena, game->slot_count, sizeof(Role));
    bool is_local = locality.frame && rules_are_local(&locality, game);
    arena_free(&locality.arena);
    // A sweep may shift its index from a place that is shifted already.
    *reach = (int)end_min(locality.reach, FARTHEST_REACH) * (locality.had_sweep ? 2 : 1);
    return !task_failed(game->task) &&
           ((is_local && locality.reach <= FARTHEST_REACH) || decline_board(game->task));
}
