// Subsets, combinations and permutations, one at a time.
#include <math.h>

#include "rules/interpreter/interpreter.h"

// Moves `count` rising indexes below `length` to the next choice; false after the last.
static bool next_combination(int64_t *indexes, int64_t count, int64_t length) {
    int64_t moved = count - 1;
    while (moved >= 0 && indexes[moved] == length - count + moved) {
        moved--;
    }
    if (moved < 0) {
        return false;
    }
    indexes[moved]++;
    for (int64_t i = moved + 1; i < count; i++) {
        indexes[i] = indexes[i - 1] + 1;
    }
    return true;
}

static void swap(int64_t *first, int64_t *second) {
    int64_t held = *first;
    *first = *second;
    *second = held;
}

static bool next_permutation(int64_t *indexes, int64_t count) {
    int64_t moved = count - 2;
    while (moved >= 0 && indexes[moved] > indexes[moved + 1]) {
        moved--;
    }
    if (moved < 0) {
        return false;
    }
    int64_t successor = count - 1;
    while (indexes[successor] < indexes[moved]) {
        successor--;
    }
    swap(&indexes[moved], &indexes[successor]);
    for (int64_t low = moved + 1, high = count - 1; low < high; low++, high--) {
        swap(&indexes[low], &indexes[high]);
    }
    return true;
}

static Flow walk_size(Machine *machine, const List *list, int64_t size, bool permute,
                      const Walk *how) {
    int64_t *indexes = arena_take(&machine->scratch, size * sizeof *indexes);
    if (!indexes) {
        return FLOW_FAILED;
    }
    for (int64_t i = 0; i < size; i++) {
        indexes[i] = i;
    }
    Flow flow = FLOW_CONTINUE;
    do {
        ArenaMark mark = arena_mark(&machine->scratch);
        Value selection;
        Value *items = list_create(&machine->scratch, size, &selection);
        if (!items || !task_charge(machine->task, size / 16)) {
            return FLOW_FAILED;
        }
        for (int64_t i = 0; i < size; i++) {
            items[i] = list->items[indexes[i]];
        }
        flow = visit_item(machine, how, mark, selection);
    } while (flow == FLOW_CONTINUE && (permute ? next_permutation(indexes, size)
                                               : next_combination(indexes, size, list->length)));
    return flow;
}

// The number of selections; or, once that is clearly beyond the limit, some number that is too.
static double selection_count(Builtin builtin, int64_t length, int64_t size) {
    if (builtin == BUILTIN_SUBSETS) {
        return exp2((double)smaller(length, 63));
    }
    int64_t factors = builtin == BUILTIN_PERMUTATIONS ? length : smaller(size, length - size);
    double count = 1;
    for (int64_t i = 0; i < factors && count <= LONGEST_LIST; i++) {
        count =
            count * (double)(length - i) / (builtin == BUILTIN_PERMUTATIONS ? 1 : (double)i + 1);
    }
    return count;
}

Flow walk_selections(Machine *machine, const Node *node, Value *frame, const Walk *how) {
    Value arguments[2] = {{0}};
    if (!evaluate_arguments(machine, node, frame, arguments)) {
        return FLOW_FAILED;
    }
    const List *list = arguments[0].list;
    bool permute = node->builtin == BUILTIN_PERMUTATIONS;
    int64_t size = permute ? list->length : arguments[1].integer;
    int64_t last_size =
        node->builtin == BUILTIN_SUBSETS ? list->length : smaller(size, list->length);
    Flow flow = flow_if(
        allow_length(machine, node, how, selection_count(node->builtin, list->length, size)));
    for (; flow == FLOW_CONTINUE && size <= last_size; size++) {
        flow = walk_size(machine, list, size, permute, how);
    }
    return flow;
}
