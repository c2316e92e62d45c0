// Bounds a recursive helper by ranges of its arguments and of its result that its body keeps to.
#include "analysis/recursion.h"

#include "base/numbers.h"

enum {
    MOST_ARGUMENTS = 4,
    EXACT_ROUNDS = 3, // after these, an end that still moves becomes infinite
};

// A helper whose body is being walked.
struct Recursion {
    const Helper *helper;
    Interval result;                 // that its calls of itself are taken to give
    Interval passed[MOST_ARGUMENTS]; // holds the arguments of all calls so far
    struct Recursion *outer;
};

static bool is_call_of(const Node *node, const Helper *helper) {
    return node->kind == NODE_HELPER && node->helper == helper;
}

// Whether a node is the helper's only argument, divided by 2 or more.
static bool is_quotient(const Node *node, const Helper *helper) {
    bool shifts = node_applies(node, OPERATION_SHIFT_RIGHT);
    return (shifts || node_applies(node, OPERATION_DIVIDE)) && helper->argument_count == 1 &&
           node_is_variable(node->children[0], &helper->arguments[0]) &&
           node->children[1]->kind == NODE_INTEGER && node->children[1]->integer >= 2 - shifts;
}

static bool calls_without_dividing(const Node *node, const void *helper) {
    return is_call_of(node, helper) &&
           (node->count != 1 || !is_quotient(node->children[0], helper));
}

// Whether a call is `f(b, a % b)` in `f(a, b)`, or `f(b % a, a)`.
static bool is_euclids_step(const Node *call, const Helper *helper, int side) {
    const Node *rest = call->children[side];
    return node_is_variable(call->children[!side], &helper->arguments[side]) &&
           node_applies(rest, OPERATION_REMAINDER) &&
           node_is_variable(rest->children[0], &helper->arguments[!side]) &&
           node_is_variable(rest->children[1], &helper->arguments[side]);
}

static bool is_digits(const Node *node) {
    return (node_calls(node, BUILTIN_DIGITS) || node_calls(node, BUILTIN_STR)) &&
           node->children[0]->type == &type_integer;
}

// The most calls of itself that one evaluation makes, where each loop counts as one too, and 2 for
// anything slow.
static int count_repeats(const Node *node, const Helper *helper) {
    int count = 0;
    if (node->kind == NODE_HELPER) {
        bool shrinks =
            is_call_of(node, helper) &&
            (node->count == 2 ? is_euclids_step(node, helper, 0) || is_euclids_step(node, helper, 1)
                              : !calls_without_dividing(node, helper));
        count = shrinks ? 1 : 2;
    } else if (node->kind == NODE_FOR) {
        return is_digits(node->children[1]) && !helper->recursive
                   ? count_repeats(node->children[1], helper)
                   : 2;
    } else if (is_digits(node)) {
        count = 1;
    } else if (node->kind == NODE_BUILTIN && node_is_costly(node)) {
        const Node *source = node->children[0];
        bool is_short = source->kind == NODE_COMPREHENSION || is_digits(source) ||
                        (node->builtin == BUILTIN_INT && source->kind == NODE_VARIABLE);
        count = is_short ? 0 : 2;
    } else if (node->kind == NODE_QUERY || node->kind == NODE_CONTAINS ||
               node->kind == NODE_REPEAT || node->kind == NODE_CONCATENATE ||
               (node->kind == NODE_COMPARE && !type_is_number(node->children[0]->type))) {
        return 2;
    }
    int branches = 0;
    for (int i = 0; i < node->count; i++) {
        int inner = count_repeats(node->children[i], helper);
        if (node->kind == NODE_CONDITIONAL && i > 0) {
            branches = (int)larger(branches, inner);
        } else {
            count += inner;
        }
    }
    return (int)smaller(count + branches, 2);
}

static bool has_only_numbers(const Helper *helper) {
    bool has = type_is_number(helper->type) && helper->argument_count <= MOST_ARGUMENTS;
    for (int i = 0; i < helper->argument_count; i++) {
        has &= type_is_number(helper->arguments[i].type);
    }
    return has;
}

static bool calls_off_first(const Node *node, const void *helper) {
    return is_call_of(node, helper) && !is_euclids_step(node, helper, 0);
}

static bool calls_off_second(const Node *node, const void *helper) {
    return is_call_of(node, helper) && !is_euclids_step(node, helper, 1);
}

bool helper_is_quick(const Helper *helper) {
    if (!has_only_numbers(helper) || count_repeats(helper->body, helper) != 1) {
        return false;
    }
    // Steps on both sides might undo each other.
    return helper->argument_count != 2 || !node_any(helper->body, calls_off_first, helper) ||
           !node_any(helper->body, calls_off_second, helper);
}

// A call may be missed in a fold, in another helper of the same cycle, or in a table that
// src/derive/ took out of the body.
static bool may_hide_calls(const Node *node, const void *helper) {
    return node_calls(node, BUILTIN_FOLD) ||
           (node->kind == NODE_HELPER && node->helper != helper &&
            (node->helper->recursive || (node->helper->is_derived && node->count == 0)));
}

// Makes `*range` hold `next` too. Returns whether it had to grow.
static bool grow(Interval *range, Interval next, bool widens) {
    if (interval_is_empty(next) || (next.low >= range->low && next.high <= range->high)) {
        return false;
    }
    *range = interval_between(next.low >= range->low ? range->low
                              : widens               ? -UNBOUNDED
                                                     : next.low,
                              next.high <= range->high ? range->high
                              : widens                 ? UNBOUNDED
                                                       : next.high);
    return true;
}

static Interval walk_body(Analyser *analyser, const Helper *helper, const Interval *arguments) {
    AnalyserMark mark = analyser_mark(analyser);
    for (int i = 0; i < helper->argument_count; i++) {
        analyser_bind(analyser, &helper->arguments[i], arguments[i]);
    }
    Interval range = bounds_of(analyser, helper->body);
    analyser_release(analyser, mark);
    return range;
}

// Grows the arguments until they hold those of every call below, whatever those calls give.
static void settle_arguments(Analyser *analyser, struct Recursion *open, Interval *arguments) {
    open->result = ANY_INTERVAL;
    bool grows = true;
    for (int round = 0; grows; round++) {
        walk_body(analyser, open->helper, arguments);
        grows = false;
        for (int i = 0; i < open->helper->argument_count; i++) {
            grows |= grow(&arguments[i], open->passed[i], round >= EXACT_ROUNDS);
        }
    }
}

// After k rounds the result holds that of every call which goes at most k deep. An argument that is
// divided each time reaches 0 or -1, where a further call would be the same one, and never return.
static void settle_result(Analyser *analyser, struct Recursion *open, const Interval *arguments) {
    const Helper *helper = open->helper;
    End size = interval_magnitude(arguments[0]);
    bool divides = size < FITS_128_BITS && !node_any(helper->body, calls_without_dividing, helper);
    End deepest = divides ? end_digits(size, 2) + 1 : UNBOUNDED;
    open->result = interval_point(0);
    bool grows = true;
    for (int round = 0; grows && round < deepest; round++) {
        Interval next = walk_body(analyser, helper, arguments);
        grows = grow(&open->result, next, !divides && round >= EXACT_ROUNDS);
    }
}

bool bound_recursive_call(Analyser *analyser, const Helper *helper, Interval *result) {
    int count = helper->argument_count;
    if (count == 0 || helper->asks_solver || !has_only_numbers(helper) ||
        task_failed(analyser->game->task) || node_any(helper->body, may_hide_calls, helper)) {
        return false;
    }
    struct Recursion fresh = {.helper = helper, .outer = analyser->recursion};
    struct Recursion *open = analyser->recursion;
    while (open && open->helper != helper) {
        open = open->outer;
    }
    for (int i = 0; i < count; i++) {
        Interval given = analyser->known.items[analyser->known.count - count + i].range;
        (void)grow(&(open ? open : &fresh)->passed[i], given, false);
    }
    if (open) {
        *result = open->result;
        return true;
    }
    Interval arguments[MOST_ARGUMENTS];
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        arguments[i] = fresh.passed[i];
    }
    Usage *usage = analyser->usage;
    analyser->usage = NULL;
    analyser->recursion = &fresh;
    settle_arguments(analyser, &fresh, arguments);
    settle_result(analyser, &fresh, arguments);
    analyser->usage = usage;
    bool saw_all = analyser->visits_left > 0;
    if (saw_all && usage) {
        usage->recursive = true;
        walk_body(analyser, helper, arguments);
    }
    analyser->recursion = fresh.outer;
    *result = fresh.result;
    return saw_all;
}
