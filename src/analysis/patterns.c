#include "analysis/patterns.h"

#include "analysis/totality.h"

enum { MOST_NAMES = 64, MOST_VISITS = 5000 };

// How a value depends on the cells. Each kind has the bits of those that are cases of it.
typedef enum {
    FIXED = 0,
    CELLWISE = 1, // its shape is fixed, and each number or letter in it depends on at most one cell
    ALL_OF = 3,   // conditions on one cell each
    ANY_OF = 5,   // likewise
    TANGLED = 7,
} Dependence;

typedef struct {
    const Variable *names[MOST_NAMES]; // the locals that are CELLWISE; the others are FIXED
    int count;
    int visits_left;
} Scope;

static Dependence dependence_of(Scope *scope, const Node *node);

static bool bind(Scope *scope, const Variable *variable, Dependence dependence) {
    if (dependence == CELLWISE && scope->count < MOST_NAMES) {
        scope->names[scope->count++] = variable;
        return true;
    }
    return dependence == FIXED;
}

static bool bind_target(Scope *scope, const Node *target, Dependence dependence) {
    bool is_bound = target->kind != NODE_VARIABLE || bind(scope, target->variable, dependence);
    for (int i = 0; i < target->count; i++) {
        is_bound &= bind_target(scope, target->children[i], dependence);
    }
    return is_bound && dependence <= CELLWISE;
}

// Returns false where the cells may decide which passes there are.
static bool enter_clause(Scope *scope, const Node *clause) {
    const Node *target = clause->children[0];
    const Node *source = clause->children[clause->count - 1];
    Dependence dependence = dependence_of(scope, source);
    bool counts =
        clause->kind == NODE_FOR && node_calls(source, BUILTIN_ENUMERATE) && target->count == 2;
    return clause->kind == NODE_IF
               ? dependence == FIXED
               : bind_target(scope, counts ? target->children[1] : target, dependence);
}

static Dependence of_items(Scope *scope, const Node *comprehension) {
    int count = scope->count;
    bool is_fixed = true;
    for (int i = 1; is_fixed && i < comprehension->count; i++) {
        is_fixed = enter_clause(scope, comprehension->children[i]);
    }
    Dependence dependence = is_fixed ? dependence_of(scope, comprehension->children[0]) : TANGLED;
    scope->count = count;
    return dependence;
}

static Dependence of_call(Scope *scope, const Node *call) {
    Scope inner = {.visits_left = 0};
    bool is_bound = true;
    for (int i = 0; i < call->count; i++) {
        is_bound &=
            bind(&inner, &call->helper->arguments[i], dependence_of(scope, call->children[i]));
    }
    if (!is_bound || inner.count == 0 || call->helper->recursive) {
        return is_bound && inner.count == 0 ? FIXED : TANGLED;
    }
    inner.visits_left = scope->visits_left;
    Dependence dependence = dependence_of(&inner, call->helper->body);
    scope->visits_left = inner.visits_left;
    return dependence;
}

static bool is_one_item(const Node *node) {
    return type_is_number(node->type) ||
           (node->kind == NODE_INDEX && node->children[0]->type == &type_string) ||
           (node->kind == NODE_STRING && node->string.list->length == 1);
}

// For a comparison or an `in`, of which one side is CELLWISE and the other FIXED.
static Dependence of_test(const Node *node, int side) {
    if (node->kind == NODE_CONTAINS && side == 1) {
        return is_one_item(node->children[0]) ? ANY_OF : TANGLED;
    }
    return is_one_item(node->children[side])                                    ? CELLWISE
           : node->kind == NODE_CONTAINS || node->operation > OPERATION_UNEQUAL ? TANGLED
           : node->operation == OPERATION_EQUAL                                 ? ALL_OF
                                                                                : ANY_OF;
}

// A bit for each child whose items a node only moves about.
static unsigned moved_children(const Node *node) {
    Builtin builtin = node_builtin(node);
    if (node->kind == NODE_INDEX || node->kind == NODE_SLICE || node->kind == NODE_REPEAT ||
        builtin == BUILTIN_JOIN || builtin == BUILTIN_REVERSED || builtin == BUILTIN_ENUMERATE) {
        return 1;
    }
    return builtin == BUILTIN_PUT                                      ? 5
           : node->kind == NODE_LIST || node->kind == NODE_CONCATENATE ? ~0U
                                                                       : 0;
}

// `all` joins the kinds of the children, and `varying` has a bit for each that is not FIXED.
static Dependence of_operation(const Node *node, Dependence all, unsigned varying) {
    if (node->kind == NODE_AND || node->kind == NODE_OR) {
        return all | (node->kind == NODE_AND ? ALL_OF : ANY_OF);
    }
    if (node->kind == NODE_NOT) {
        return all == ALL_OF ? ANY_OF : all == ANY_OF ? ALL_OF : all;
    }
    if (node->kind == NODE_CONDITIONAL) {
        return varying & 1 ? TANGLED : all;
    }
    if (all != CELLWISE) {
        return TANGLED;
    }
    if (node->kind == NODE_COMPARE || node->kind == NODE_CONTAINS) {
        return varying == 3 ? TANGLED : of_test(node, varying == 2);
    }
    return node_calls(node, BUILTIN_LEN)     ? FIXED
           : varying & ~moved_children(node) ? TANGLED
                                             : CELLWISE;
}

static Dependence dependence_of(Scope *scope, const Node *node) {
    Builtin builtin = node_builtin(node);
    if (scope->visits_left-- <= 0 || builtin == BUILTIN_FOLD) {
        return TANGLED;
    }
    if (node->kind == NODE_VARIABLE) {
        bool varies = node_is_state(node);
        for (int i = 0; i < scope->count; i++) {
            varies |= scope->names[i] == node->variable;
        }
        return varies ? CELLWISE : FIXED;
    }
    if (node->kind == NODE_HELPER) {
        return of_call(scope, node);
    }
    if (node->kind == NODE_COMPREHENSION) {
        Dependence items = of_items(scope, node);
        return items > CELLWISE ? TANGLED : items;
    }
    if ((builtin == BUILTIN_LET || builtin == BUILTIN_ALL || builtin == BUILTIN_ANY) &&
        node->children[0]->kind == NODE_COMPREHENSION) {
        Dependence items = of_items(scope, node->children[0]);
        return !items || builtin == BUILTIN_LET
                   ? items
                   : items | (builtin == BUILTIN_ALL ? ALL_OF : ANY_OF);
    }
    Dependence all = FIXED;
    unsigned varying = 0;
    for (int i = 0; i < node->count; i++) {
        Dependence own = dependence_of(scope, node->children[i]);
        all |= own;
        varying |= (unsigned)(own != FIXED) << (i < 31 ? i : 31);
    }
    return all ? of_operation(node, all, varying) : FIXED;
}

static bool is_slow(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_COMPREHENSION || node->kind == NODE_CONTAINS ||
           node->kind == NODE_REPEAT ||
           (node->kind == NODE_HELPER && node_has(node->helper->body, NODE_COMPREHENSION));
}

int pattern_move_clauses(Machine *machine, const MoveRule *rule) {
    Scope scope = {.visits_left = MOST_VISITS};
    const Node *const *clauses = rule->clauses.items;
    int fixed = 0;
    bool loops = false;
    while (fixed < rule->clauses.count && enter_clause(&scope, clauses[fixed]) &&
           scope.count == 0) {
        loops |= clauses[fixed++]->kind == NODE_FOR;
    }
    bool fits = loops && rule->state && dependence_of(&scope, rule->state[0]) <= CELLWISE;
    bool pays = fits && node_any(rule->state[0], is_slow, NULL);
    for (int i = fixed; fits && i < rule->clauses.count; i++) {
        fits = clauses[i]->kind == NODE_IF &&
               (dependence_of(&scope, clauses[i]->children[0]) | ALL_OF) == ALL_OF;
        pays |= node_any(clauses[i], is_slow, NULL);
    }
    return fits && pays && rule_totality(machine, rule).moves ? fixed : 0;
}
