#include "analysis/descent/tally.h"

// Names that are written out can double a tree with each `let`.
enum { HEAVIEST_INLINED = 2000, MOST_CHILDREN = 32 };

// Stands for any node once the work is given up.
static const Node *given_up(Tally *tally) {
    static const Node zero = {NODE_INTEGER, .weight = 1, .type = &type_integer};
    tally->work_left = -1;
    return &zero;
}

const Node *shared_node(Tally *tally, Node model, const Node *const *children, int count) {
    if (tally->work_left-- < 0 || count > MOST_CHILDREN) {
        return given_up(tally);
    }
    uintptr_t key[MOST_CHILDREN + 3] = {model.kind, (uintptr_t)model.type,
                                        (uintptr_t)model.integer};
    int weight = 0;
    for (int i = 0; i < count; i++) {
        key[i + 3] = (uintptr_t)children[i];
        weight += children[i]->weight;
    }
    size_t length = (count + 3) * sizeof *key;
    const List *string = model.kind == NODE_STRING ? model.string.list : NULL;
    for (int i = 0; string && string->length <= MOST_CHILDREN && i < string->length; i++) {
        key[2] = 0;
        key[i + 3] = (uintptr_t)string->items[i].integer;
        length += sizeof *key;
    }
    int64_t number = key_set_find(&tally->keys, key, length);
    if (number >= 0) {
        return tally->nodes.items[number];
    }
    Node *node = weight <= HEAVIEST_INLINED
                     ? node_create(&tally->arena, model.kind, model.place, children, count)
                     : NULL;
    if (!node || !VECTOR_PUSH(tally->keys.task, &tally->nodes, node) ||
        key_set_add(&tally->keys, key, length, NULL) < 0) {
        return given_up(tally);
    }
    node->type = model.type;
    node->integer = model.integer;
    return node;
}

const Node *shared_integer(Tally *tally, int64_t integer) {
    return shared_node(tally, (Node){NODE_INTEGER, .type = &type_integer, .integer = integer}, NULL,
                       0);
}

static const Node *typed_item(Tally *tally, const Node *list, const Node *index, const Type *type) {
    return shared_node(tally, (Node){NODE_INDEX, .type = type}, (const Node *[]){list, index}, 2);
}

const Node *shared_item(Tally *tally, const Node *list, const Node *index) {
    const Type *type = list->type;
    return type != &type_string && type->kind != TYPE_LIST
               ? given_up(tally)
               : typed_item(tally, list, index, type == &type_string ? type : type->items[0]);
}

const Node *fresh_variable(Tally *tally, const Type *type) {
    Variable model = {"", VARIABLE_LOCAL, .type = type};
    const Variable *variable = arena_copy(&tally->arena, &model, sizeof model);
    return variable ? shared_node(tally, (Node){NODE_VARIABLE, .type = type, .variable = variable},
                                  NULL, 0)
                    : given_up(tally);
}

static const Substitution *with_name(Tally *tally, const Variable *variable, const Node *value,
                                     const Substitution *names) {
    Substitution name = {variable, value, names};
    return arena_copy(&tally->arena, &name, sizeof name);
}

const Substitution *with_target(Tally *tally, const Node *target, const Node *value,
                                const Substitution *names) {
    if (target->kind == NODE_VARIABLE) {
        return with_name(tally, target->variable, value, names);
    }
    bool is_spelled_out = value->kind == NODE_LIST && value->count == target->count;
    for (int i = 0; i < target->count; i++) {
        const Node *part = target->children[i];
        names = with_target(tally, part,
                            is_spelled_out
                                ? value->children[i]
                                : typed_item(tally, value, shared_integer(tally, i), part->type),
                            names);
    }
    return names;
}

const Substitution *with_fresh_target(Tally *tally, const Node *target, const Substitution *names) {
    for (int i = 0; i < target->count; i++) {
        names = with_fresh_target(tally, target->children[i], names);
    }
    return target->kind == NODE_VARIABLE
               ? with_name(tally, target->variable, fresh_variable(tally, target->type), names)
               : names;
}

static const Node *inlined_comprehension(Tally *tally, const Node *node,
                                         const Substitution *names) {
    const Node *parts[MOST_CHILDREN];
    for (int i = 1; i < node->count; i++) {
        const Node *clause = node->children[i];
        const Node *sides[2] = {NULL, inlined(tally, clause->children[clause->count - 1], names)};
        if (clause->kind != NODE_IF) {
            names = with_fresh_target(tally, clause->children[0], names);
            sides[0] = inlined(tally, clause->children[0], names);
        }
        parts[i] = shared_node(tally, *clause, sides + 2 - clause->count, clause->count);
    }
    parts[0] = inlined(tally, node->children[0], names);
    return shared_node(tally, *node, parts, node->count);
}

// A value that gets a name is lost where nothing uses that, and a query must not be.
static const Node *inlined_value(Tally *tally, const Node *node, const Substitution *names) {
    return find_query(node) ? given_up(tally) : inlined(tally, node, names);
}

static const Node *inlined_lets(Tally *tally, const Node *only, const Substitution *names) {
    for (int i = 1; i < only->count; i++) {
        const Node *const *sides = only->children[i]->children;
        names = with_target(tally, sides[0], inlined_value(tally, sides[1], names), names);
    }
    return inlined(tally, only->children[0], names);
}

const Node *inlined(Tally *tally, const Node *node, const Substitution *names) {
    if (tally->work_left-- < 0 || node->count > MOST_CHILDREN) {
        return given_up(tally);
    }
    for (const Substitution *name = names; node->kind == NODE_VARIABLE && name;
         name = name->outer) {
        if (name->variable == node->variable) {
            return name->value;
        }
    }
    if (node->kind == NODE_COMPREHENSION) {
        return inlined_comprehension(tally, node, names);
    }
    if (node_calls(node, BUILTIN_LET)) {
        return inlined_lets(tally, node->children[0], names);
    }
    bool is_call = node->kind == NODE_HELPER && node->count > 0 && !node->helper->recursive;
    const Substitution *arguments = NULL;
    const Node *children[MOST_CHILDREN];
    for (int i = 0; i < node->count; i++) {
        children[i] = (is_call ? inlined_value : inlined)(tally, node->children[i], names);
        if (is_call) {
            arguments = with_name(tally, &node->helper->arguments[i], children[i], arguments);
        }
    }
    return is_call ? inlined(tally, node->helper->body, arguments)
                   : shared_node(tally, *node, children, node->count);
}
