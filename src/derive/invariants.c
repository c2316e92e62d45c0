// Takes out of the loops of play what does not change in them, or evidently holds, and puts small
// helpers in place of their calls. A compiler can do little of this around a recursive call.
#include "derive/deriver.h"

// Rules on lists are left alone, since their packing goes by how they are spelled.
bool is_integer_play(const Deriver *deriver) {
    return !deriver->slicing && deriver->frame->repeats && deriver->frame->in_rules &&
           game_has_integer_state(deriver->game);
}

void add_conjuncts(Deriver *deriver, Nodes *conjuncts, const Node *condition) {
    for (int i = 0; condition->kind == NODE_AND && i < condition->count; i++) {
        add_conjuncts(deriver, conjuncts, condition->children[i]);
    }
    if (condition->kind != NODE_AND) {
        nodes_add(deriver, conjuncts, condition);
    }
}

const Node *make_filter(Deriver *deriver, Nodes conjuncts) {
    Node model = {NODE_AND, .type = &type_boolean};
    return make_clause(deriver, NODE_IF,
                       conjuncts.count == 1
                           ? conjuncts.items[0]
                           : make_node(deriver, model, conjuncts.items, conjuncts.count),
                       NULL);
}

Nodes movable_conjuncts(Deriver *deriver, Nodes clauses) {
    Facts *facts = &deriver->frame->facts;
    FactsMark mark = facts_mark(facts);
    Nodes found = {0};
    bool is_safe = true;
    for (int i = 0; is_safe && i < clauses.count - 1; i++) {
        const Node *clause = clauses.items[i];
        Nodes conjuncts = {0};
        if (clause->kind == NODE_IF) {
            add_conjuncts(deriver, &conjuncts, clause->children[0]);
        } else {
            is_safe = is_total(deriver, clause);
            facts_assume_clause(facts, clause);
        }
        for (int j = 0; is_safe && j < conjuncts.count; j++) {
            nodes_add(deriver, &found, conjuncts.items[j]);
            is_safe = is_total(deriver, conjuncts.items[j]);
            facts_assume(facts, conjuncts.items[j], true);
        }
    }
    facts_release(facts, mark);
    return found;
}

static bool is_among(const Node *node, Nodes nodes) {
    bool is = false;
    for (int i = 0; i < nodes.count; i++) {
        is |= nodes.items[i] == node;
    }
    return is;
}

void add_clauses_without(Deriver *deriver, Nodes *result, Nodes clauses, Nodes dropped) {
    for (int i = 0; i < clauses.count; i++) {
        Nodes all = {0};
        Nodes kept = {0};
        if (clauses.items[i]->kind == NODE_IF) {
            add_conjuncts(deriver, &all, clauses.items[i]->children[0]);
        }
        for (int j = 0; j < all.count; j++) {
            if (!is_among(all.items[j], dropped)) {
                nodes_add(deriver, &kept, all.items[j]);
            }
        }
        if (kept.count == all.count || kept.count > 0) {
            nodes_add(deriver, result,
                      kept.count == all.count ? clauses.items[i] : make_filter(deriver, kept));
        }
    }
}

static bool is_evident(Deriver *deriver, const Node *condition) {
    Operation operation = condition->kind == NODE_COMPARE ? condition->operation : OPERATION_EQUAL;
    bool swapped = operation >= OPERATION_GREATER;
    return operation >= OPERATION_LESS && type_is_number(condition->children[0]->type) &&
           shows(deriver, condition->children[swapped],
                 operation == OPERATION_LESS || operation == OPERATION_GREATER,
                 condition->children[!swapped]) &&
           is_total(deriver, condition);
}

Nodes drop_evident(Deriver *deriver, Nodes clauses) {
    Nodes conjuncts = {0};
    Nodes evident = {0};
    add_conjuncts(deriver, &conjuncts, clauses.items[0]->children[0]);
    for (int i = 0; i < conjuncts.count; i++) {
        if (is_evident(deriver, conjuncts.items[i])) {
            nodes_add(deriver, &evident, conjuncts.items[i]);
        }
    }
    Nodes result = {0};
    if (evident.count > 0) {
        add_clauses_without(deriver, &result, clauses, evident);
    }
    return result;
}

typedef struct {
    Deriver *deriver;
    Nodes inner;       // the variables that are bound in the loop
    const Node *value; // NULL until one is found
    const Node *name;
} Lifting;

static bool is_invariant(const Lifting *lifting, const Node *node) {
    Nodes own = {0};
    add_bound_variables(lifting->deriver, &own, node);
    bool is = true;
    for (int i = 0; is && i < lifting->inner.count; i++) {
        const Node *variable = lifting->inner.items[i];
        is = is_among(variable, own) || !node_uses(node, variable->variable);
    }
    return is && is_total(lifting->deriver, node);
}

static bool is_worth_naming(const Node *node, const void *unused) {
    return (takes_work(node, unused) && node->kind != NODE_HELPER) ||
           (node->kind == NODE_HELPER && node_any(node->helper->body, takes_work, NULL) &&
            node->count > 0) ||
           node_calls(node, BUILTIN_POPCOUNT);
}

// Names the first invariant that is worth it, wherever that occurs.
static const Node *name_invariant(void *data, const Node *node) {
    Lifting *lifting = data;
    Deriver *deriver = lifting->deriver;
    if (!node->type || !type_is_number(node->type) || !node_any(node, is_worth_naming, NULL) ||
        (lifting->value ? !is_same_tree(deriver, node, lifting->value)
                        : is_constant(deriver, node) || !is_invariant(lifting, node))) {
        return NULL;
    }
    if (!lifting->value) {
        lifting->value = node;
        lifting->name = make_local(deriver, "fixed", node->type);
    }
    return lifting->name;
}

Nodes lift_invariant(Deriver *deriver, Nodes loop) {
    Lifting lifting = {.deriver = deriver};
    for (int i = 0; i < loop.count; i++) {
        add_bound_variables(deriver, &lifting.inner, loop.items[i]);
    }
    Nodes result = {0};
    Nodes conjuncts = movable_conjuncts(deriver, loop);
    for (int i = 0; i < conjuncts.count; i++) {
        Nodes one = {conjuncts.items + i, 1, 1};
        if (is_invariant(&lifting, one.items[0])) {
            nodes_add(deriver, &result, make_filter(deriver, one));
            add_clauses_without(deriver, &result, loop, one);
            return result;
        }
    }
    Nodes rest = {0};
    for (int i = 1; i < loop.count; i++) {
        nodes_add(deriver, &rest, transform(deriver, loop.items[i], name_invariant, &lifting));
    }
    if (lifting.value) {
        nodes_add(deriver, &result, make_clause(deriver, NODE_LET, lifting.name, lifting.value));
        nodes_add(deriver, &result, loop.items[0]);
        nodes_add_all(deriver, &result, rest.items, rest.count);
    }
    return result;
}

static bool is_heavy(const Node *node, const void *unused) {
    return node->kind != NODE_HELPER
               ? takes_work(node, unused)
               : node->count > 0 &&
                     (node->helper->recursive || node->helper->body->weight > LIGHT_BODY ||
                      node_any(node->helper->body, is_heavy, NULL));
}

const Node *inline_light_call(Deriver *deriver, const Node *node) {
    return node->kind == NODE_HELPER && node->type == node->helper->body->type &&
                   !is_heavy(node, NULL)
               ? inline_call(deriver, node)
               : NULL;
}

const Node *name_indexed_table(Deriver *deriver, const Node *node) {
    const Node *list = node->kind == NODE_INDEX ? node->children[0] : NULL;
    if (!list || list->kind != NODE_HELPER || list->count > 0 || !is_total(deriver, list)) {
        return node;
    }
    const Node *children[] = {name_table(deriver, list, "row"), node->children[1]};
    deriver->is_changed |= children[0] != list;
    const Node *named = with_children(deriver, node, children, 2);
    return node->original ? with_original(deriver, named, node->original) : named;
}
