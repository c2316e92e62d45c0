// The alternatives of a condition are grounded apart, since their cases would multiply.
#include "boards/ground/conditions.h"

#include "base/numbers.h"

typedef struct {
    Partial *partial;
    Instances *patterns;
    int player;
    int64_t *least_narrowed; // the fewest narrowings of cells in any case that gave a pattern
    const Node *node;
    bool sought;
    Value item; // with the next two, for NODE_CONTAINS
    Value sequence;
    int64_t place;
} Condition;

static Flow ground_case(void *data);

static Flow add_pattern_if(const Condition *at, bool holds) {
    const Cases *cases = &at->partial->cases;
    if (holds) {
        *at->least_narrowed = smaller(*at->least_narrowed, cases->trail.count);
    }
    return flow_if(!holds || instances_add_case(at->patterns, cases, NULL, at->player));
}

static Flow ground_occurrence(void *data) {
    const Condition *at = data;
    return add_pattern_if(
        at, partial_occurs_at(at->partial, at->node, at->item, at->sequence, at->place));
}

static Flow ground_occurrences(Condition at) {
    Flow flow = flow_if(partial_evaluate(at.partial, at.node->children[0], &at.item) &&
                        partial_evaluate(at.partial, at.node->children[1], &at.sequence));
    for (at.place = 0; flow == FLOW_CONTINUE && at.place <= at.sequence.list->length; at.place++) {
        flow = for_each_case(&at.partial->cases, ground_occurrence, &at);
    }
    return flow;
}

static Flow ground_below(Condition at, Clauses clauses, const Node *node) {
    at.node = node;
    return partial_passes((Passes){at.partial, clauses, true, ground_case, &at});
}

static Flow ground_helper(Condition at) {
    Partial *partial = at.partial;
    Value *frame = partial_call_frame(partial, at.node);
    if (!frame) {
        return FLOW_FAILED;
    }
    if (!call_sees_cells(partial, at.node, frame)) {
        return add_pattern_if(&at, partial_is_true(partial, at.node) == at.sought);
    }
    Value *outer = partial->frame;
    partial->frame = frame;
    Flow flow = ground_below(at, (Clauses){0}, at.node->helper->body);
    partial->frame = outer;
    return flow;
}

// Any child is enough. Those after one that serves the whole present case are never evaluated.
static Flow ground_alternatives(Condition at) {
    int64_t *outer = at.least_narrowed;
    int64_t least = INT64_MAX;
    at.least_narrowed = &least;
    Flow flow = FLOW_CONTINUE;
    for (int i = 0;
         flow == FLOW_CONTINUE && i < at.node->count && least > at.partial->cases.trail.count;
         i++) {
        flow = ground_below(at, (Clauses){0}, at.node->children[i]);
    }
    *outer = smaller(*outer, least);
    return flow;
}

// Every child is needed. Only the last has cases of its own.
static Flow ground_requirements(Condition at) {
    int last = at.node->count - 1;
    for (int i = 0; i < last; i++) {
        if (partial_is_true(at.partial, at.node->children[i]) != at.sought) {
            return flow_if(!task_failed(at.partial->cases.task));
        }
    }
    return ground_below(at, (Clauses){0}, at.node->children[last]);
}

// Whether it is a call that has the truth `sought` where any item of its comprehension has.
static bool takes_any_item(const Node *node, bool sought) {
    return (node_calls(node, sought ? BUILTIN_ANY : BUILTIN_ALL) ||
            node_calls(node, BUILTIN_LET)) &&
           node->children[0]->kind == NODE_COMPREHENSION &&
           type_is_number(node->children[0]->children[0]->type);
}

static Flow ground_case(void *data) {
    Condition at = *(const Condition *)data;
    const Node *node = at.node;
    if (takes_any_item(node, at.sought)) {
        return ground_below(at, clauses_of(node->children[0]), node->children[0]->children[0]);
    }
    if (node->kind == NODE_CONTAINS && at.sought) {
        return ground_occurrences(at);
    }
    switch (node->kind) {
    case NODE_NOT:
        at.sought = !at.sought;
        return ground_below(at, (Clauses){0}, node->children[0]);
    case NODE_AND:
    case NODE_OR:
        return (node->kind == NODE_OR) == at.sought ? ground_alternatives(at)
                                                    : ground_requirements(at);
    case NODE_CONDITIONAL:
        return ground_below(at, (Clauses){0},
                            node->children[partial_is_true(at.partial, node->children[0]) ? 1 : 2]);
    case NODE_HELPER:
        return ground_helper(at);
    default:
        return add_pattern_if(&at, partial_is_true(at.partial, node) == at.sought);
    }
}

bool ground_condition(Partial *partial, const Node *condition, bool sought, int player,
                      Instances *patterns) {
    int64_t least_narrowed = INT64_MAX;
    Condition at = {partial, patterns, player, &least_narrowed, .sought = sought};
    return ground_below(at, (Clauses){0}, condition) != FLOW_FAILED;
}

// ---- Guards ----

// Whether a node is a variable that tells one move from another, other than the next state.
static bool tells_move(const Node *node, const void *data) {
    const MoveRule *rule = data;
    if (node->kind != NODE_VARIABLE || node->variable == rule->state[0]->variable) {
        return false;
    }
    bool tells = node->variable->kind == VARIABLE_STATE || node->variable->kind == VARIABLE_TURN;
    for (int i = 0; i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        tells |= clause->kind != NODE_IF && node_uses(clause->children[0], node->variable);
    }
    return tells;
}

GuardedRule find_guards(const MoveRule *rule) {
    Clauses clauses = rule->clauses;
    const Node *next = rule->state[0];
    const Node *last = clauses.count > 0 ? clauses.items[clauses.count - 1] : NULL;
    if (!last || last->kind != NODE_IF || next->kind != NODE_VARIABLE ||
        next->variable->kind != VARIABLE_LOCAL) {
        return (GuardedRule){.clauses = clauses};
    }
    const Node *parent = last->children[0]->kind == NODE_AND ? last->children[0] : last;
    int count = parent->count;
    while (count > 0 && !node_any(parent->children[count - 1], tells_move, rule)) {
        count--;
    }
    return (GuardedRule){{clauses.items, clauses.count - 1},
                         {parent->children, count},
                         {parent->children + count, parent->count - count}};
}
