// Interval arithmetic, written out as expressions: what a condition can be anywhere in a block of a
// loop's range.
#include "derive/narrowing.h"

enum { STEEPEST_SLOPE = 1 << 20, LONGEST_PERIOD = 1 << 16, HEAVIEST_END = 4000 };

const Node *both(Deriver *deriver, const Node *first, const Node *second) {
    return !first ? second : !second ? first : FILL(deriver, "A and B", first, second);
}

static const Node *either(Deriver *deriver, const Node *first, const Node *second) {
    return first && second ? FILL(deriver, "A or B", first, second) : NULL;
}

static bool is_literal_in(const Node *node, int64_t low, int64_t high) {
    return node->kind == NODE_INTEGER && node->integer >= low && node->integer <= high;
}

// Whether a node is `slope * k + fixed`, for the loop's variable k.
static bool find_slope(const Narrower *narrower, const Node *node, int64_t *slope) {
    *slope = node_is_variable(node, narrower->varying.items[0]->variable);
    if (*slope || !varies(narrower, node)) {
        return true;
    }
    int64_t slopes[2] = {0};
    bool is_product = node_applies(node, OPERATION_MULTIPLY);
    bool is_linear = is_product || node_applies(node, OPERATION_ADD) ||
                     node_applies(node, OPERATION_SUBTRACT) || node_applies(node, OPERATION_NEGATE);
    for (int i = 0; is_linear && i < node->count; i++) {
        is_linear = find_slope(narrower, node->children[i], &slopes[i]);
    }
    if (is_linear && is_product) {
        int side = node->children[1]->kind == NODE_INTEGER;
        is_linear = is_literal_in(node->children[side], -STEEPEST_SLOPE, STEEPEST_SLOPE);
        *slope = is_linear ? node->children[side]->integer * slopes[!side] : 0;
    } else if (is_linear) {
        *slope = node->operation == OPERATION_ADD ? slopes[0] + slopes[1]
                 : node->count == 2               ? slopes[0] - slopes[1]
                                                  : -slopes[0];
    }
    return is_linear && *slope >= -STEEPEST_SLOPE && *slope <= STEEPEST_SLOPE;
}

// Fills both templates, in which A and B are the ends of one extent, and C and D of another.
static Extent extent_from(Deriver *deriver, const char *low, const char *high, Extent first,
                          Extent second) {
    if (!first.low || !second.low || first.low->weight + second.low->weight > HEAVIEST_END) {
        return (Extent){0};
    }
    return (Extent){FILL(deriver, low, first.low, first.high, second.low, second.high),
                    FILL(deriver, high, first.low, first.high, second.low, second.high)};
}

static Extent extent_of_abs(Deriver *deriver, Extent extent) {
    return extent.low == extent.high
               ? extent_from(deriver, "abs(A)", "abs(A)", extent, extent)
               : extent_from(deriver, "max(A, -B, 0)", "max(-A, B)", extent, extent);
}

static Extent extent_of_product(Deriver *deriver, const Node *node, Extent left, Extent right) {
    if (is_same_tree(deriver, node->children[0], node->children[1])) {
        left = extent_of_abs(deriver, left);
        return extent_from(deriver, "A * A", "B * B", left, left);
    }
    if (is_literal_in(node->children[0], 0, INT64_MAX) ||
        is_literal_in(node->children[1], 0, INT64_MAX)) {
        return extent_from(deriver, "A * C", "B * D", left, right);
    }
    return left.low == left.high || right.low == right.high
               ? extent_from(deriver, "min(A * C, B * D)", "max(A * C, B * D)", left, right)
               : extent_from(deriver, "min(A * C, A * D, B * C, B * D)",
                             "max(A * C, A * D, B * C, B * D)", left, right);
}

static Extent extent_of_operation(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    const Node *last = node->children[node->count - 1];
    Extent left = extent_of(narrower, node->children[0]);
    Extent right = varies(narrower, last) && node->operation > OPERATION_MULTIPLY
                       ? (Extent){0}
                       : extent_of(narrower, last);
    switch (node->operation) {
    case OPERATION_NEGATE:
        return extent_from(deriver, "-B", "-A", left, left);
    case OPERATION_ADD:
        return extent_from(deriver, "A + C", "B + D", left, right);
    case OPERATION_SUBTRACT:
        return extent_from(deriver, "A - D", "B - C", left, right);
    case OPERATION_MULTIPLY:
        return extent_of_product(deriver, node, left, right);
    case OPERATION_DIVIDE:
        return is_literal_in(last, 1, INT64_MAX)
                   ? extent_from(deriver, "A // C", "B // C", left, right)
                   : extent_from(deriver, "min(A // C, B // C)", "max(A // C, B // C)", left,
                                 right);
    case OPERATION_REMAINDER:
        return extent_from(deriver, "A % C if A // C == B // C else min(0, C + 1)",
                           "B % C if A // C == B // C else max(0, C - 1)", left, right);
    case OPERATION_POWER:
        return !is_literal_in(last, 0, INT64_MAX)
                   ? (Extent){0}
                   : extent_from(deriver, "A ** C", "B ** C",
                                 last->integer % 2 ? left : extent_of_abs(deriver, left), right);
    case OPERATION_SHIFT_LEFT:
        return extent_from(deriver, "A << C", "B << C", left, right);
    case OPERATION_SHIFT_RIGHT:
        return extent_from(deriver, "A >> C", "B >> C", left, right);
    default:
        return (Extent){0};
    }
}

static Extent extent_of_builtin(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    Builtin builtin = node->builtin;
    Extent extent = extent_of(narrower, node->children[0]);
    if (builtin == BUILTIN_MIN || builtin == BUILTIN_MAX) {
        bool is_min = builtin == BUILTIN_MIN;
        for (int i = 1; i < node->count; i++) {
            extent = extent_from(deriver, is_min ? "min(A, C)" : "max(A, C)",
                                 is_min ? "min(B, D)" : "max(B, D)", extent,
                                 extent_of(narrower, node->children[i]));
        }
        return extent;
    }
    if (builtin == BUILTIN_ISQRT) {
        return extent_from(deriver, "isqrt(max(A, 0))", "isqrt(max(B, 0))", extent, extent);
    }
    if (builtin == BUILTIN_BIT_LENGTH) {
        extent = extent_of_abs(deriver, extent);
        return extent_from(deriver, "bit_length(A)", "bit_length(B)", extent, extent);
    }
    return builtin == BUILTIN_ABS ? extent_of_abs(deriver, extent) : (Extent){0};
}

Extent extent_of(Narrower *narrower, const Node *number) {
    Deriver *deriver = narrower->deriver;
    if (!type_is_number(number->type) || !task_charge(deriver->task, number->weight) ||
        task_failed(deriver->task)) {
        return (Extent){0};
    }
    if (!varies(narrower, number)) {
        return (Extent){number, number};
    }
    int64_t slope = 0;
    if (find_slope(narrower, number, &slope)) {
        const Node *variable = narrower->varying.items[0];
        const Node *first = substitute(deriver, number, variable, narrower->lows.items[0]);
        const Node *last =
            slope == 0 ? first : substitute(deriver, number, variable, narrower->highs.items[0]);
        return slope > 0 ? (Extent){first, last} : (Extent){last, first};
    }
    for (int i = 0; number->kind == NODE_VARIABLE && i < narrower->lows.count; i++) {
        if (narrower->varying.items[i]->variable == number->variable) {
            return (Extent){narrower->lows.items[i], narrower->highs.items[i]};
        }
    }
    return number->kind == NODE_UNARY || number->kind == NODE_BINARY
               ? extent_of_operation(narrower, number)
           : number->kind == NODE_BUILTIN ? extent_of_builtin(narrower, number)
                                          : (Extent){0};
}

// Moves what is fixed to the second side of an equation, as far as +, - and ^ can be undone.
static void isolate(Narrower *narrower, const Node **sides) {
    Deriver *deriver = narrower->deriver;
    if (!varies(narrower, sides[0])) {
        const Node *fixed = sides[0];
        sides[0] = sides[1];
        sides[1] = fixed;
    }
    while (sides[0]->kind == NODE_BINARY && !varies(narrower, sides[1]) &&
           !task_failed(deriver->task)) {
        const Node *const *parts = sides[0]->children;
        int side = !varies(narrower, parts[0]);
        Operation operation = sides[0]->operation;
        const char *undone = operation == OPERATION_BIT_XOR    ? "A ^ B"
                             : operation == OPERATION_ADD      ? "A - B"
                             : operation != OPERATION_SUBTRACT ? NULL
                             : side                            ? "B - A"
                                                               : "A + B";
        if (!undone || varies(narrower, parts[!side])) {
            return;
        }
        bool is_zero = is_literal_in(sides[1], 0, 0) &&
                       (operation == OPERATION_BIT_XOR || operation == OPERATION_SUBTRACT);
        sides[1] = is_zero ? parts[!side] : FILL(deriver, undone, sides[1], parts[!side]);
        sides[0] = parts[side];
    }
}

const Node *only_solution(Narrower *narrower, const Node *condition) {
    bool truth = true;
    for (; condition->kind == NODE_NOT; condition = condition->children[0]) {
        truth = !truth;
    }
    if (condition->kind != NODE_COMPARE || !type_is_number(condition->children[0]->type) ||
        condition->operation != (truth ? OPERATION_EQUAL : OPERATION_UNEQUAL)) {
        return NULL;
    }
    const Node *sides[] = {condition->children[0], condition->children[1]};
    isolate(narrower, sides);
    return sides[0]->kind == NODE_VARIABLE && !varies(narrower, sides[1]) &&
                   sides[0]->variable == narrower->varying.items[0]->variable
               ? sides[1]
               : NULL;
}

static const Node *comparison_allows(Narrower *narrower, const Node *comparison, bool truth) {
    static const Operation opposites[] = {
        [OPERATION_EQUAL] = OPERATION_UNEQUAL,   [OPERATION_UNEQUAL] = OPERATION_EQUAL,
        [OPERATION_LESS] = OPERATION_AT_LEAST,   [OPERATION_AT_MOST] = OPERATION_GREATER,
        [OPERATION_GREATER] = OPERATION_AT_MOST, [OPERATION_AT_LEAST] = OPERATION_LESS};
    static const char *const tests[] = {[OPERATION_EQUAL] = "A <= D and C <= B",
                                        [OPERATION_UNEQUAL] = "A < D or C < B",
                                        [OPERATION_LESS] = "A < D",
                                        [OPERATION_AT_MOST] = "A <= D",
                                        [OPERATION_GREATER] = "B > C",
                                        [OPERATION_AT_LEAST] = "B >= C"};
    Deriver *deriver = narrower->deriver;
    Operation operation = truth ? comparison->operation : opposites[comparison->operation];
    const Node *sides[] = {comparison->children[0], comparison->children[1]};
    if (!type_is_number(sides[0]->type)) {
        return NULL;
    }
    if (operation <= OPERATION_UNEQUAL) {
        isolate(narrower, sides);
    }
    if (varies(narrower, sides[0]) && varies(narrower, sides[1])) {
        // Slopes cancel in the difference.
        sides[0] = FILL(deriver, "A - B", sides[0], sides[1]);
        sides[1] = make_integer(deriver, 0);
    }
    Extent left = extent_of(narrower, sides[0]);
    Extent right = extent_of(narrower, sides[1]);
    return left.low && right.low
               ? FILL(deriver, tests[operation], left.low, left.high, right.low, right.high)
               : NULL;
}

// A conditional that varies, or a condition that serves as a number, among the arithmetic below a
// node; or NULL.
static const Node *find_fork(const Narrower *narrower, const Node *node) {
    const Node *fork = NULL;
    for (int i = 0; !fork && i < node->count; i++) {
        const Node *child = node->children[i];
        if (child->type && type_is_number(child->type) && varies(narrower, child)) {
            bool forks = child->kind == NODE_CONDITIONAL || child->type == &type_boolean;
            fork = forks ? child : find_fork(narrower, child);
        }
    }
    return fork;
}

static const Node *replace_fork(void *data, const Node *node) {
    const Node *const *pair = data;
    return node == pair[0] ? pair[1] : NULL;
}

// Takes the two ways of a fork in a condition, or of the conditional that it is, apart.
static const Node *fork_allows(Narrower *narrower, const Node *condition, const Node *fork,
                               bool truth) {
    Deriver *deriver = narrower->deriver;
    bool is_choice = fork->kind == NODE_CONDITIONAL;
    const Node *test = is_choice ? fork->children[0] : fork;
    const Node *ways[2];
    for (int i = 0; i < 2; i++) {
        const Node *pair[] = {fork,
                              is_choice ? fork->children[1 + i] : make_integer(deriver, 1 - i)};
        const Node *way = transform(deriver, condition, replace_fork, pair);
        way = way->type == &type_boolean ? way : FILL(deriver, "A != 0", way);
        ways[i] = block_allows(narrower, way, truth);
    }
    return !ways[0] && !ways[1]
               ? NULL
               : either(deriver, both(deriver, block_allows(narrower, test, true), ways[0]),
                        both(deriver, block_allows(narrower, test, false), ways[1]));
}

const Node *block_allows(Narrower *narrower, const Node *condition, bool truth) {
    Deriver *deriver = narrower->deriver;
    const Node *const *parts = condition->children;
    if (!task_charge(deriver->task, condition->weight) || task_failed(deriver->task)) {
        return NULL;
    }
    if (!varies(narrower, condition)) {
        return truth ? condition : make_negation(deriver, condition);
    }
    if (condition->kind == NODE_NOT) {
        return block_allows(narrower, parts[0], !truth);
    }
    if (condition->kind == NODE_AND || condition->kind == NODE_OR) {
        const Node *result = block_allows(narrower, parts[0], truth);
        for (int i = 1; i < condition->count; i++) {
            result = ((condition->kind == NODE_AND) == truth ? both : either)(
                deriver, result, block_allows(narrower, parts[i], truth));
        }
        return result;
    }
    const Node *fork =
        condition->kind == NODE_CONDITIONAL ? condition : find_fork(narrower, condition);
    if (fork) {
        return narrower->splits_left-- > 0 ? fork_allows(narrower, condition, fork, truth) : NULL;
    }
    if (condition->kind == NODE_CONTAINS && truth && !varies(narrower, parts[1]) &&
        parts[1]->kind == NODE_LIST) {
        Extent item = extent_of(narrower, parts[0]);
        return item.low ? FILL(deriver, "any(A <= listed <= B for listed in C)", item.low,
                               item.high, parts[1])
                        : NULL;
    }
    return condition->kind == NODE_COMPARE ? comparison_allows(narrower, condition, truth) : NULL;
}

// Whether a node is `slope * k + fixed` modulo a literal. It takes that period in.
static bool is_residue(Narrower *narrower, const Node *node) {
    int64_t slope = 0;
    bool is_mask = node_applies(node, OPERATION_BIT_AND);
    if ((!is_mask && !node_applies(node, OPERATION_REMAINDER)) ||
        !is_literal_in(node->children[1], 1, LONGEST_PERIOD) ||
        !find_slope(narrower, node->children[0], &slope)) {
        return false;
    }
    int64_t own = node->children[1]->integer;
    own = is_mask ? INT64_C(1) << bit_length(own) : own;
    int64_t period = narrower->period;
    while (period % own != 0) {
        period += narrower->period;
    }
    narrower->period = period <= LONGEST_PERIOD ? period : narrower->period;
    return period <= LONGEST_PERIOD;
}

// That a condition has one value in the whole block.
static const Node *is_always(Narrower *narrower, const Node *condition, bool truth) {
    const Node *allows = block_allows(narrower, condition, !truth);
    return allows ? make_negation(narrower->deriver, allows) : NULL;
}

static const Node *any_of(Deriver *deriver, const Node *first, const Node *second) {
    return !first ? second : !second ? first : FILL(deriver, "A or B", first, second);
}

static const Node *all_of(Deriver *deriver, const Node *first, const Node *second) {
    return !first || !second             ? NULL
           : is_literal_in(first, 1, 1)  ? second
           : is_literal_in(second, 1, 1) ? first
                                         : both(deriver, first, second);
}

const Node *block_repeats(Narrower *narrower, const Node *node) {
    Deriver *deriver = narrower->deriver;
    const Node *const *parts = node->children;
    const Node *all = FILL(deriver, "True", NULL);
    if (!varies(narrower, node) || is_residue(narrower, node)) {
        return all;
    }
    if (node->kind == NODE_VARIABLE || node->kind == NODE_COMPREHENSION ||
        task_failed(deriver->task)) {
        return NULL;
    }
    const Node *each[3] = {0};
    // What a fixed condition guards may have no value, so its test must stay behind that condition.
    const Node *is_decided = NULL;
    all = node->kind == NODE_CONDITIONAL && !varies(narrower, parts[0]) ? NULL : all;
    for (int i = 0; i < node->count; i++) {
        if ((node->kind == NODE_AND || node->kind == NODE_OR) && !varies(narrower, parts[i])) {
            is_decided =
                any_of(deriver, is_decided, is_always(narrower, parts[i], node->kind == NODE_OR));
            continue;
        }
        const Node *own = block_repeats(narrower, parts[i]);
        each[smaller(i, 2)] = own;
        all = all_of(deriver, all, own ? any_of(deriver, is_decided, own) : NULL);
    }
    for (int i = 1; node->kind == NODE_CONDITIONAL && i < 3; i++) {
        all = any_of(deriver, all, all_of(deriver, is_always(narrower, parts[0], i == 1), each[i]));
    }
    if (!all && node->type == &type_boolean) {
        return any_of(deriver, is_always(narrower, node, true), is_always(narrower, node, false));
    }
    return all;
}
