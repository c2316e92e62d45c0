// The operators on lists and strings: indexing, slicing, joining and repeating.
#include <inttypes.h>
#include <string.h>

#include "rules/interpreter/interpreter.h"

bool make_view(Machine *machine, const List *list, int64_t first, int64_t length, Value *view) {
    List *header = arena_take(&machine->scratch, sizeof *header);
    if (header) {
        *header = (List){length, list->items + first};
    }
    view->list = header;
    return header != NULL;
}

bool resolve_index(Machine *machine, const Node *node, const List *list, Value written,
                   int64_t *index) {
    *index = written.integer < 0 ? written.integer + list->length : written.integer;
    return (*index >= 0 && *index < list->length) ||
           fault(machine, node, "the index %s is out of range for a length of %" PRId64,
                 show_value(machine, &type_integer, written), list->length);
}

static Value *copy_items(Value *to, const Value *from, int64_t count) {
    if (count > 0) {
        memcpy(to, from, count * sizeof *to);
    }
    return to + count;
}

bool splice(Machine *machine, const List *list, int64_t first, int64_t removed,
            const List *inserted, Value *result) {
    int64_t length = list->length - removed + inserted->length;
    Value *items = list_create(&machine->scratch, length, result);
    if (!items) {
        return false;
    }
    items = copy_items(items, list->items, first);
    items = copy_items(items, inserted->items, inserted->length);
    copy_items(items, list->items + first + removed, list->length - first - removed);
    return task_charge(machine->task, length / ITEMS_PER_STEP);
}

bool find_part(Machine *machine, const List *string, const List *part, int64_t start,
               int64_t *place) {
    const char *bytes = (const char *)string->items;
    for (*place = start; *place + part->length <= string->length;) {
        if (part->length == 0) {
            return task_charge(machine->task, 1);
        }
        const char *found =
            memmem(string->items + *place, (string->length - *place) * sizeof(Value), part->items,
                   part->length * sizeof(Value));
        int64_t offset = found ? found - bytes : string->length * (int64_t)sizeof(Value);
        start = *place;
        *place = (offset + 7) / 8;
        if (!task_charge(machine->task, 1 + (*place - start + part->length) / 4)) {
            return false;
        }
        // Bytes can also match from inside a character, which does not count.
        if (found && offset % 8 == 0) {
            return true;
        }
    }
    *place = -1;
    return true;
}

bool apply_repeat(Machine *machine, const Node *node, const Value *operands, Value *result) {
    const List *list = operands[0].list;
    int64_t times = list->length == 0 ? 0 : larger(operands[1].integer, 0);
    if (!allow_length(machine, node, &(Walk){.building = true},
                      (double)times * (double)list->length)) {
        return false;
    }
    Value *items = list_create(&machine->scratch, times * list->length, result);
    for (int64_t i = 0; items && i < times; i++) {
        items = copy_items(items, list->items, list->length);
    }
    return items && task_charge(machine->task, times * list->length / ITEMS_PER_STEP);
}

// A bound of a slice as Python clips it, to 0..length or, going backwards, to -1..length-1.
static int64_t slice_bound(const Node *written, Value value, int64_t length, bool backwards,
                           bool is_start) {
    int64_t lowest = -(int64_t)backwards;
    if (written->kind == NODE_OMITTED) {
        return is_start != backwards ? lowest : length + lowest;
    }
    int64_t bound = value.integer < 0 ? value.integer + length : value.integer;
    return larger(lowest, smaller(bound, length + lowest));
}

bool apply_slice(Machine *machine, const Node *node, const Value *operands, Value *result) {
    const List *list = operands[0].list;
    int64_t step = node->children[3]->kind == NODE_OMITTED ? 1 : operands[3].integer;
    if (step == 0) {
        return fault(machine, node, "the step of a slice is 0");
    }
    step = larger(-LONGEST_LIST, smaller(step, LONGEST_LIST));
    int64_t start = slice_bound(node->children[1], operands[1], list->length, step < 0, true);
    int64_t stop = slice_bound(node->children[2], operands[2], list->length, step < 0, false);
    if (step == 1) {
        return make_view(machine, list, start, larger(stop - start, 0), result);
    }
    int64_t length = larger(-floor_divide(start - stop, step), 0);
    Value *items = list_create(&machine->scratch, length, result);
    for (int64_t i = 0; items && i < length; i++) {
        items[i] = list->items[start + i * step];
    }
    return items && task_charge(machine->task, length / ITEMS_PER_STEP);
}
