// Which parts of a move statement are the same in every lane of a row.
#include <stdlib.h>

#include "plan/sweep.h"

enum { STEEPEST_SLOPE = 1 << 10 };

// What is computed for a lane that may have no such move stays below this, so nothing overflows.
#define LARGEST_SPECULATED ((End)1 << 58)

static bool is_small_literal(const Node *node) {
    return node->kind == NODE_INTEGER && node->integer >= -STEEPEST_SLOPE &&
           node->integer <= STEEPEST_SLOPE;
}

bool node_slope(const Node *node, const int *steps, int *slope) {
    bool is_state = node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_STATE;
    *slope = is_state ? steps[node->variable->slot] : 0;
    for (int i = 0; i < node->count; i++) {
        int own = 0;
        if (!node_slope(node->children[i], steps, &own)) {
            return false;
        }
        bool is_binary = node->kind == NODE_BINARY;
        if (node->kind == NODE_COMPARE || (is_binary && node->operation <= OPERATION_SUBTRACT)) {
            *slope += i == 1 && node->operation != OPERATION_ADD ? -own : own;
        } else if (is_binary && node->operation == OPERATION_MULTIPLY &&
                   is_small_literal(node->children[1 - i])) {
            *slope += own * (int)node->children[1 - i]->integer;
        } else if (own != 0) {
            return false;
        }
    }
    return node->kind == NODE_COMPARE ? *slope == 0 : abs(*slope) <= STEEPEST_SLOPE;
}

bool is_same_in_all_lanes(const Node *node, const int *steps) {
    int slope = 0;
    return node_slope(node, steps, &slope) && slope == 0;
}

LoopEnd loop_end(const Node *sequence) {
    LoopEnd end = {&sequence->children[sequence->count - 1], 1, 0};
    const Node *node = end.parts[0];
    for (; node->kind == NODE_BINARY && node->operation <= OPERATION_SUBTRACT &&
           is_small_literal(node->children[1]);
         node = node->children[0]) {
        end.offset += (node->operation == OPERATION_ADD ? 1 : -1) * node->children[1]->integer;
    }
    return node_calls(node, BUILTIN_MIN) ? (LoopEnd){node->children, node->count, end.offset}
                                         : (LoopEnd){end.parts, 1, 0};
}

static bool is_small(Analyser *analyser, const Node *node) {
    return interval_magnitude(bounds_of(analyser, node)) < LARGEST_SPECULATED;
}

// Whether a node can be evaluated anywhere. A variable that a later clause binds is not small.
static bool is_harmless(Analyser *analyser, const Node *node) {
    bool harmless = type_is_number(node->type) && is_small(analyser, node) &&
                    (node->kind == NODE_INTEGER || node->kind == NODE_VARIABLE ||
                     (node->kind == NODE_BINARY && node->operation <= OPERATION_MULTIPLY));
    for (int i = 0; i < node->count && harmless; i++) {
        harmless = is_harmless(analyser, node->children[i]);
    }
    return harmless && (node->kind != NODE_VARIABLE || node->type == &type_integer);
}

static bool has_gentle_slope(Analyser *analyser, const Node *node, const int *steps, int *slope) {
    return is_harmless(analyser, node) && node_slope(node, steps, slope) && abs(*slope) <= 1;
}

bool limits_lanes(Analyser *analyser, const Node *condition, bool holds, const int *steps) {
    bool limits = condition->kind == (holds ? NODE_AND : NODE_OR);
    for (int i = 0; limits && i < condition->count; i++) {
        limits = limits_lanes(analyser, condition->children[i], holds, steps);
    }
    int slopes[2] = {0};
    return limits || (condition->kind == NODE_COMPARE && condition->operation >= OPERATION_LESS &&
                      has_gentle_slope(analyser, condition->children[0], steps, &slopes[0]) &&
                      has_gentle_slope(analyser, condition->children[1], steps, &slopes[1]) &&
                      abs(slopes[0] - slopes[1]) <= 1);
}

// Whether a clause lists the numbers of some kind up to an end that can limit the lanes. It finds
// the part of that end which is least at its greatest, and binds the loop's variable.
static bool stretch_loop(Analyser *analyser, const Node *clause, const int *steps, bool is_safe,
                         unsigned char *least) {
    const Node *sequence = clause->children[1];
    bool is_family =
        node_row(sequence)->group == CLASS_FAMILY && !node_calls(sequence, BUILTIN_STEPPED_RANGE);
    const Node *start = sequence->count > 1 ? sequence->children[0] : NULL;
    if ((sequence->kind != NODE_RANGE && !is_family) ||
        clause->children[0]->kind != NODE_VARIABLE ||
        (start && (!is_same_in_all_lanes(start, steps) ||
                   (!is_safe && (is_family || !is_harmless(analyser, start)))))) {
        return false;
    }
    LoopEnd end = loop_end(sequence);
    for (int i = 0, slope = 0; i < end.count; i++) {
        const Node *part = end.parts[i];
        bool is_shared = is_safe && is_same_in_all_lanes(part, steps) && is_small(analyser, part);
        if (i > UINT8_MAX || !(is_shared || has_gentle_slope(analyser, part, steps, &slope))) {
            return false;
        }
        bool is_less = bounds_of(analyser, part).high < bounds_of(analyser, end.parts[*least]).high;
        *least = is_less ? (unsigned char)i : *least;
    }
    analyser_enter_clause(analyser, clause);
    return is_small(analyser, clause->children[0]);
}

static bool bound_limits_lanes(Analyser *analyser, const Node *bound, const int *slopes, int own) {
    int slope = 0;
    return !bound || (node_slope(bound, slopes, &slope) && abs(own - slope) <= 1 &&
                      interval_magnitude(bounds_of(analyser, bound)) < 8 * LARGEST_SPECULATED &&
                      (!node_uses_kind(bound, VARIABLE_STATE) || is_harmless(analyser, bound)));
}

// The lanes of a move must land in one row, and those inside the domain must be one run.
static bool target_fits(Analyser *analyser, const Node *const *target, const Sweep *sweep,
                        const TableOrder *order, bool is_speculated) {
    const Game *game = analyser->game;
    int slopes[MOST_AXES] = {0};
    int layer_slope = 0;
    bool fits = true;
    for (int i = 0; fits && i < game->state_count; i++) {
        const Bounds *bounds = &game->state[i].domain.items;
        fits = (is_speculated ? is_harmless : is_small)(analyser, target[i]) &&
               node_slope(target[i], sweep->steps, &slopes[i]) &&
               (sweep->steps[i] != 0 || slopes[i] == 0) &&
               bound_limits_lanes(analyser, bounds->low, slopes, slopes[i]) &&
               bound_limits_lanes(analyser, bounds->high, slopes, slopes[i]);
        layer_slope += sweep_layer_weight(sweep, order, i) * slopes[i];
    }
    return fits && layer_slope == 0;
}

// What the clauses so far have done to the lanes.
typedef enum { ALL_LANES, RUN_OF_LANES, SOME_LANES } Passing;

// The variables of a lane's own clauses stay unbound, so nothing that uses them is harmless.
static ClauseRole find_role(Analyser *analyser, const Node *clause, const int *steps,
                            Passing passing, unsigned char *least_part) {
    if (passing != SOME_LANES && is_same_in_all_lanes(clause, steps)) {
        analyser_enter_clause(analyser, clause);
        return passing == ALL_LANES ? CLAUSE_SHARED : CLAUSE_GUARDED;
    }
    if (clause->kind == NODE_FOR &&
        stretch_loop(analyser, clause, steps, passing == ALL_LANES, least_part)) {
        return CLAUSE_STRETCHED;
    }
    return clause->kind == NODE_IF && limits_lanes(analyser, clause->children[0], true, steps)
               ? CLAUSE_LIMITING
               : CLAUSE_OWN;
}

bool split_row_clauses(Analyser *analyser, const MoveRule *rule, const Sweep *sweep,
                       const TableOrder *order, RowClauses *clauses) {
    AnalyserMark mark = analyser_mark(analyser);
    Passing passing = ALL_LANES;
    bool fits = rule->clauses.count <= MOST_ROW_CLAUSES;
    for (int i = 0; fits && i < rule->clauses.count; i++) {
        const Node *clause = rule->clauses.items[i];
        ClauseRole role =
            find_role(analyser, clause, sweep->steps, passing, &clauses->least_parts[i]);
        clauses->roles[i] = (unsigned char)role;
        fits = role != CLAUSE_OWN || clause->kind != NODE_FOR;
        passing = role == CLAUSE_OWN                              ? SOME_LANES
                  : role != CLAUSE_SHARED && passing == ALL_LANES ? RUN_OF_LANES
                                                                  : passing;
    }
    for (int i = 0; fits && i < move_target_count(rule); i++) {
        fits = target_fits(analyser, move_target(analyser->game, rule, i), sweep, order,
                           passing != ALL_LANES);
    }
    analyser_release(analyser, mark);
    return fits;
}
