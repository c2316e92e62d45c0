// Replaces `for k in LOW..HIGH`, using the conditions that later clauses put on k. An equation that
// can be solved for k gives `let k = ...`. Otherwise the range is halved again and again, and the
// blocks in which the conditions cannot hold are dropped. The later clauses stay as they are, so
// they still test every pass that is left.
#include "derive/narrowing.h"

enum {
    MOST_SPLITS = 48, // of the forks in one condition, each of which doubles its size
    // Only the first blocks are halved, since where moves are many, all blocks would stay.
    HALVED_BLOCKS = 8,
    PLAIN_PASSES = 64, // come before any halving, which takes far longer than they do
};

// What later clauses ask of a loop's variable.
typedef struct {
    Narrower narrower;
    Nodes from; // the variables that their `let` clauses bind, and the values
    Nodes to;
    Nodes conditions;
    Nodes telling;   // those of them that ask the solver, or are about a given value
    bool is_guarded; // the first pass may not reach the next clause
} Demands;

static void add_varying(Narrower *narrower, const Node *target, Extent extent) {
    Deriver *deriver = narrower->deriver;
    if (target->kind == NODE_VARIABLE) {
        nodes_add(deriver, &narrower->varying, target);
        nodes_add(deriver, &narrower->lows, extent.low);
        nodes_add(deriver, &narrower->highs, extent.high);
    }
    for (int i = 0; i < target->count; i++) {
        add_varying(narrower, target->children[i], (Extent){0});
    }
}

static void add_condition(Demands *demands, const Node *condition, bool is_telling) {
    for (int i = 0; condition->kind == NODE_AND && i < condition->count; i++) {
        add_condition(demands, condition->children[i], is_telling);
    }
    if (condition->kind != NODE_AND) {
        nodes_add(demands->narrower.deriver, &demands->conditions, condition);
        nodes_add(demands->narrower.deriver, &demands->telling, is_telling ? condition : NULL);
    }
}

// Whether a node has a part that may fail, and that a guard may keep the written loop away from.
// Such a part must not be evaluated ahead of the loop.
static bool has_guarded_fault(Deriver *deriver, const Node *node, bool is_guarded) {
    if (!task_charge(deriver->task, 1) ||
        (is_guarded && is_partial(node) && !find_query(node) && !is_total(deriver, node))) {
        return true;
    }
    bool has = node->kind == NODE_HELPER && !node->helper->recursive &&
               has_guarded_fault(deriver, node->helper->body, is_guarded);
    bool branches =
        node->kind == NODE_AND || node->kind == NODE_OR || node->kind == NODE_CONDITIONAL;
    for (int i = 0; !has && i < node->count; i++) {
        has = has_guarded_fault(deriver, node->children[i], is_guarded || (branches && i > 0));
    }
    return has;
}

static void add_demand(Narrowing *narrowing, Demands *demands, const Node *clause) {
    Narrower *narrower = &demands->narrower;
    const Node *target = clause->children[0];
    if (has_guarded_fault(narrower->deriver, clause->children[clause->count - 1],
                          demands->is_guarded)) {
        if (clause->kind != NODE_IF) {
            add_varying(narrower, target, (Extent){0});
        }
        demands->is_guarded |= clause->kind != NODE_LET;
        return;
    }
    const Node *written = substitute_all(narrower->deriver, clause->children[clause->count - 1],
                                         demands->from, demands->to);
    demands->is_guarded |=
        clause->kind == NODE_FOR || (clause->kind == NODE_IF && varies(narrower, written));
    if (clause->kind == NODE_IF) {
        add_condition(demands, as_arithmetic(narrower, written),
                      find_query(written) || uses_any(written, narrowing->given));
        return;
    }
    Extent extent = {0};
    if (clause->kind == NODE_FOR && written->kind == NODE_RANGE) {
        const Node *range = as_arithmetic(narrower, written);
        extent = (Extent){extent_of(narrower, range->children[0]).low,
                          extent_of(narrower, range->children[1]).high};
    }
    if (clause->kind == NODE_FOR ||
        !add_bindings(narrower, target, written, &demands->from, &demands->to)) {
        add_varying(narrower, target, extent.low && extent.high ? extent : (Extent){0});
    }
}

// A constant such as `xor(A)` is worked out once for an input, and not for each heap.
static const Node *hoist_constant(void *data, const Node *node) {
    return node->type ? hoist(data, node) : NULL;
}

static const Node *with_tables(Narrowing *narrowing, const Node *node) {
    Deriver *deriver = &narrowing->deriver;
    return narrowing->has_checked_input ? transform(deriver, node, hoist_constant, deriver) : node;
}

static bool solve_loop(Narrowing *narrowing, Demands *demands, const Node *range, Nodes *clauses) {
    Narrower *narrower = &demands->narrower;
    Deriver *deriver = narrower->deriver;
    const Node *variable = narrower->varying.items[0];
    // The solution may have a value only where the fixed conditions before it hold.
    const Node *guard = FILL(deriver, "A <= B", range->children[0], range->children[1]);
    for (int i = 0; i < demands->conditions.count; i++) {
        const Node *condition = demands->conditions.items[i];
        const Node *solution =
            demands->telling.items[i] ? only_solution(narrower, condition) : NULL;
        if (solution) {
            nodes_add(deriver, clauses,
                      make_clause(deriver, NODE_IF, with_tables(narrowing, guard), NULL));
            nodes_add(deriver, clauses,
                      make_clause(deriver, NODE_LET, variable, with_tables(narrowing, solution)));
            nodes_add(deriver, clauses,
                      make_clause(deriver, NODE_IF,
                                  FILL(deriver, "B <= A and A <= C", variable, range->children[0],
                                       range->children[1]),
                                  NULL));
            return true;
        }
        guard = varies(narrower, condition) ? guard : both(deriver, guard, condition);
    }
    return false;
}

// Where the conditions repeat along a block, one period without a pass shows that it has none.
static const Node *period_allows(Demands *demands) {
    Narrower *narrower = &demands->narrower;
    Deriver *deriver = narrower->deriver;
    Nodes inner = {narrower->varying.items + 1, narrower->varying.count - 1, 0};
    const Node *repeats = NULL;
    const Node *holds = NULL;
    bool is_telling = false;
    narrower->period = 1;
    for (int i = 0; i < demands->conditions.count; i++) {
        const Node *condition = demands->conditions.items[i];
        narrower->splits_left = MOST_SPLITS;
        int64_t before = narrower->period;
        const Node *own = uses_any(condition, inner) ? NULL : block_repeats(narrower, condition);
        if (!own) {
            break;
        }
        is_telling |= demands->telling.items[i] && (narrower->period > before || before > 1);
        repeats = both(deriver, repeats, own);
        holds = both(deriver, holds, condition);
    }
    if (!is_telling) {
        return NULL;
    }
    const Node *probe = make_local(deriver, "probe", &type_integer);
    const Node *lap = FILL(deriver, "A..min(A + C, B)", narrower->lows.items[0],
                           narrower->highs.items[0], make_integer(deriver, narrower->period - 1));
    const Node *loop = make_clause(deriver, NODE_FOR, probe, lap);
    return FILL(deriver, "not A or any(B)", repeats,
                make_comprehension(deriver,
                                   substitute(deriver, holds, narrower->varying.items[0], probe),
                                   (Nodes){&loop, 1, 1}));
}

// The test of a block, or NULL where it would tell nothing of the solver's answers.
static const Node *test_block(Demands *demands) {
    Narrower *narrower = &demands->narrower;
    const Node *test = NULL;
    bool is_telling = false;
    for (int i = 0; i < demands->conditions.count; i++) {
        const Node *condition = demands->conditions.items[i];
        narrower->splits_left = MOST_SPLITS;
        const Node *own = block_allows(narrower, condition, true);
        is_telling |= own && demands->telling.items[i] && varies(narrower, condition);
        test = both(narrower->deriver, test, own);
    }
    const Node *periodic = period_allows(demands);
    return is_telling || periodic ? both(narrower->deriver, test, periodic) : NULL;
}

static const Node *make_pair(Deriver *deriver, const Node *first, const Node *second) {
    return make_tuple(deriver, (Nodes){(const Node *[]){first, second}, 2, 2});
}

// Adds a loop over blocks that binds their ends. Clamping them tells the analysis of ranges how
// large they are.
static void add_block_loop(Deriver *deriver, const Node *blocks, Extent range, Extent block,
                           Nodes *clauses) {
    const Node *pair = make_local(deriver, "block", blocks->type->items[0]);
    nodes_add(deriver, clauses, make_clause(deriver, NODE_FOR, pair, blocks));
    for (int i = 0; i < 2; i++) {
        nodes_add(deriver, clauses,
                  make_clause(deriver, NODE_LET, i == 0 ? block.low : block.high,
                              FILL(deriver, "max(A, min(B, C[D]))", range.low, range.high, pair,
                                   make_integer(deriver, i))));
    }
}

static Extent new_block(Deriver *deriver, const char *low, const char *high) {
    return (Extent){make_local(deriver, low, &type_integer),
                    make_local(deriver, high, &type_integer)};
}

// The blocks of a range, in order, that are left by halving. `test` is about the block `half`.
static const Node *halved_blocks(Deriver *deriver, Extent range, Extent half, const Node *test) {
    const Node *start = FILL(deriver, "[(A, B)]", range.low, range.high);
    const Node *blocks = make_local(deriver, "blocks", start->type);
    const Node *count = make_integer(deriver, HALVED_BLOCKS);
    Extent whole = new_block(deriver, "first", "last");
    if (task_failed(deriver->task)) {
        return start;
    }
    Nodes halving = {0};
    add_block_loop(deriver, FILL(deriver, "A[:B]", blocks, count), range, whole, &halving);
    const Node *halves =
        FILL(deriver, "([(A, middle), (middle + 1, B)] let middle = A + (B - A) // 2)", whole.low,
             whole.high);
    nodes_add(deriver, &halving,
              make_clause(deriver, NODE_FOR, make_pair(deriver, half.low, half.high), halves));
    nodes_add(deriver, &halving,
              make_clause(deriver, NODE_IF,
                          FILL(deriver, "A <= B and C", half.low, half.high, test), NULL));
    const Node *step =
        FILL(deriver, "A + B[C:]",
             make_comprehension(deriver, make_pair(deriver, half.low, half.high), halving), blocks,
             count);
    const Node *rounds[] = {
        make_clause(deriver, NODE_LET, blocks, start),
        make_clause(deriver, NODE_FOR, make_local(deriver, "round", &type_integer),
                    FILL(deriver, "0..2 * bit_length(B - A)", range.low, range.high)),
        make_clause(deriver, NODE_IF, FILL(deriver, "len(A) > 0", blocks), NULL)};
    const Node *passes = make_comprehension(deriver, step, (Nodes){rounds, 3, 3});
    return make_node(deriver, (Node){NODE_BUILTIN, .type = start->type, .builtin = BUILTIN_FOLD},
                     &passes, 1);
}

static bool halve_loop(Narrowing *narrowing, Demands *demands, const Node *range, Nodes *clauses) {
    Narrower *narrower = &demands->narrower;
    Deriver *deriver = narrower->deriver;
    const Node *test = test_block(demands);
    if (!test || task_failed(deriver->task)) {
        return false;
    }
    Extent ends = new_block(deriver, "lowest", "highest");
    nodes_add(deriver, clauses, make_clause(deriver, NODE_LET, ends.low, range->children[0]));
    nodes_add(deriver, clauses, make_clause(deriver, NODE_LET, ends.high, range->children[1]));
    nodes_add(deriver, clauses,
              make_clause(deriver, NODE_IF, FILL(deriver, "A <= B", ends.low, ends.high), NULL));
    // A pass that builds a list takes too long to be made in vain.
    bool starts_plainly = game_has_integer_state(deriver->game);
    Extent rest = {starts_plainly ? make_shifted(deriver, ends.low, PLAIN_PASSES) : ends.low,
                   ends.high};
    Extent half = {narrower->lows.items[0], narrower->highs.items[0]};
    const Node *blocks = halved_blocks(deriver, rest, half, with_tables(narrowing, test));
    if (starts_plainly) {
        const Node *stage = make_local(deriver, "stage", &type_integer);
        nodes_add(deriver, clauses,
                  make_clause(deriver, NODE_FOR, stage,
                              FILL(deriver, "0..(A <= B)", rest.low, rest.high)));
        blocks = FILL(deriver, "A if B else [(C, D - 1)]", blocks, stage, ends.low, rest.low);
    }
    Extent block = new_block(deriver, "start", "stop");
    if (!task_failed(deriver->task)) {
        add_block_loop(deriver, blocks, ends, block, clauses);
        nodes_add(deriver, clauses,
                  make_clause(deriver, NODE_FOR, narrower->varying.items[0],
                              FILL(deriver, "A..B", block.low, block.high)));
    }
    return true;
}

// Writes a loop that steps or goes backwards as one over a range, and the `let` that follows it.
static const Node *as_range_loop(Deriver *deriver, const Node *loop, const Node **binding) {
    const Node *source = loop->children[1];
    const Node *const *parts = source->children;
    bool is_backward = node_calls(source, BUILTIN_REVERSED) && parts[0]->kind == NODE_RANGE;
    if (!is_backward && !node_calls(source, BUILTIN_STEPPED_RANGE)) {
        return source->kind == NODE_RANGE ? loop : NULL;
    }
    const Node *index = make_local(deriver, "pass", &type_integer);
    const Node *item = is_backward ? FILL(deriver, "A + B - C", parts[0]->children[0],
                                          parts[0]->children[1], index)
                                   : FILL(deriver, "A + B * C", parts[0], index, parts[2]);
    *binding = make_clause(deriver, NODE_LET, loop->children[0], item);
    return make_clause(deriver, NODE_FOR, index,
                       is_backward ? parts[0]
                                   : FILL(deriver, "0..(B - A - (1 if C > 0 else -1)) // C",
                                          parts[0], parts[1], parts[2]));
}

bool narrow_loop(Narrowing *narrowing, const Node *written, Nodes rest, Nodes *clauses) {
    Deriver *deriver = &narrowing->deriver;
    const Node *binding = NULL;
    const Node *loop = as_range_loop(deriver, written, &binding);
    if (!loop || loop->children[0]->kind != NODE_VARIABLE || task_failed(deriver->task)) {
        return false;
    }
    Demands demands = {.narrower = {.deriver = deriver, .claims = narrowing->claims}};
    add_varying(&demands.narrower, loop->children[0], new_block(deriver, "low", "high"));
    for (int i = binding ? -1 : 0; i < rest.count && !task_failed(deriver->task); i++) {
        add_demand(narrowing, &demands, i < 0 ? binding : rest.items[i]);
    }
    bool is_replaced = !task_failed(deriver->task) &&
                       (solve_loop(narrowing, &demands, loop->children[1], clauses) ||
                        halve_loop(narrowing, &demands, loop->children[1], clauses));
    if (is_replaced && binding) {
        nodes_add(deriver, clauses, binding);
    }
    return is_replaced;
}

// Binds each item that `put(put(a, i, x), j, y)` puts to a variable, which then varies.
static const Node *name_put_items(Narrower *narrower, const Node *list, Nodes *clauses) {
    Deriver *deriver = narrower->deriver;
    if (!node_calls(list, BUILTIN_PUT)) {
        return list;
    }
    const Node *parts[] = {name_put_items(narrower, list->children[0], clauses), list->children[1],
                           make_local(deriver, "new_item", list->children[2]->type)};
    nodes_add(deriver, clauses, make_clause(deriver, NODE_LET, parts[2], list->children[2]));
    add_varying(narrower, parts[2], (Extent){0});
    return with_children(deriver, list, parts, 3);
}

int test_without_copy(Narrowing *narrowing, const Node *let, Nodes rest, Nodes *clauses) {
    Deriver *deriver = &narrowing->deriver;
    const Node *target = let->children[0];
    if (target->kind != NODE_VARIABLE || !node_calls(let->children[1], BUILTIN_PUT)) {
        return 0;
    }
    Narrower narrower = {.deriver = deriver, .claims = narrowing->claims};
    Nodes added = {0};
    const Node *list = name_put_items(&narrower, let->children[1], &added);
    int count = 0;
    bool is_telling = false;
    for (; count < rest.count && rest.items[count]->kind == NODE_IF; count++) {
        const Node *written = rest.items[count]->children[0];
        const Node *test = as_arithmetic(&narrower, substitute(deriver, written, target, list));
        if (node_has_call(test, BUILTIN_PUT)) {
            break;
        }
        is_telling |= find_query(written) != NULL;
        nodes_add(deriver, &added,
                  make_clause(deriver, NODE_IF, with_tables(narrowing, test), NULL));
    }
    if (is_telling) {
        nodes_add_all(deriver, clauses, added.items, added.count);
    }
    return is_telling ? count : 0;
}
