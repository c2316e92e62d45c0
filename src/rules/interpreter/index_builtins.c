// The hash tables and groups that derived rules build from the input.
#include <stdlib.h>
#include <string.h>

#include "rules/interpreter/interpreter.h"

typedef struct {
    Machine *machine;
    const Type *type; // of a key
    const List *slots;
    const List *keys;
} HashTable;

static bool hash_key(const HashTable *table, Value key, uint64_t *hash) {
    Machine *machine = table->machine;
    if (!type_is_sequence(table->type) && !is_big(machine, key)) {
        *hash = (uint64_t)key.integer * UINT64_C(0x9E3779B97F4A7C15) >> 32;
        return true;
    }
    machine->key.count = 0;
    bool done = value_encode(machine->task, &machine->key, machine->width, table->type, key);
    *hash = done ? hash_bytes(machine->key.items, machine->key.count) : 0;
    return done && task_charge(machine->task, 1 + machine->key.count / 16);
}

// Finds the slot that holds a key's place plus 1, or the empty one where it belongs. An integer
// first tries its own number, so keys like vertices never collide.
static bool find_slot(const HashTable *table, Value key, int64_t *slot) {
    uint64_t hash = 0;
    bool done = hash_key(table, key, &hash);
    bool is_small = !type_is_sequence(table->type) && !is_big(table->machine, key);
    uint64_t step = is_small ? hash | 1 : 1;
    hash = is_small ? (uint64_t)key.integer : hash;
    for (int order = 1; done && order != 0; hash += step) {
        *slot = (int64_t)(hash & (uint64_t)(table->slots->length - 1));
        int64_t place = table->slots->items[*slot].integer - 1;
        if (place < 0) {
            break;
        }
        done = compare(table->machine, table->type, table->keys->items[place], key, &order);
    }
    return done;
}

bool apply_hash_places(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    const List *keys = arguments[0].list;
    int64_t size = 2;
    while (size <= 2 * keys->length) {
        size *= 2;
    }
    Value *slots = list_create(&machine->scratch, size, result);
    if (!slots) {
        return false;
    }
    memset(slots, 0, size * sizeof *slots);
    HashTable table = {machine, node->children[0]->type->items[0], result->list, keys};
    for (int64_t place = keys->length - 1, slot = 0; place >= 0; place--) {
        if (!find_slot(&table, keys->items[place], &slot) || !task_charge(machine->task, 1)) {
            return false;
        }
        slots[slot].integer = place + 1;
    }
    return true;
}

bool apply_find_place(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    HashTable table = {machine, node->children[1]->type->items[0], arguments[0].list,
                       arguments[1].list};
    int64_t slot = 0;
    bool done = find_slot(&table, arguments[2], &slot);
    result->integer = table.slots->items[slot].integer - 1;
    return done;
}

static int by_integer(const void *first, const void *second) {
    int64_t left = ((const Value *)first)->integer;
    int64_t right = ((const Value *)second)->integer;
    return (left > right) - (left < right);
}

// Sorts integers in place and drops their repeats. Returns how many are left.
static int64_t make_set(Value *items, int64_t count) {
    enum { FEW = 16 };
    if (count > FEW) {
        qsort(items, (size_t)count, sizeof *items, by_integer);
    }
    int64_t kept = 0;
    for (int64_t i = 0; i < count; i++) {
        Value item = items[i];
        int64_t place = kept;
        while (place > 0 && items[place - 1].integer > item.integer) {
            place--;
        }
        if (place == 0 || items[place - 1].integer != item.integer) {
            for (int64_t j = kept++; j > place; j--) {
                items[j] = items[j - 1];
            }
            items[place] = item;
        }
    }
    return kept;
}

// A counting sort. Each group stands just before its items, so that reading it waits for memory
// once.
static bool group(Machine *machine, Arena *arena, const Node *node, const Value *arguments,
                  Value *result) {
    const Value *numbers = arguments[0].list->items;
    const List *items = arguments[1].list;
    int64_t count = arguments[2].integer;
    Value *lists = list_create(arena, count, result);
    List *next =
        lists ? arena_take(arena, count * sizeof *next + items->length * sizeof(Value)) : NULL;
    if (!next) {
        return false;
    }
    memset(lists, 0, count * sizeof *lists);
    for (int64_t i = 0; i < items->length; i++) {
        if (numbers[i].integer < 0 || numbers[i].integer >= count) {
            return fault(machine, node, "the input is outside its stated limits");
        }
        lists[numbers[i].integer].integer++;
    }
    // While the items are filled in from the end, each list points to the latest.
    for (int64_t number = 0; number < count; number++) {
        Value *first = (Value *)(next + 1);
        *next = (List){lists[number].integer, first};
        lists[number].list = next = (List *)(first + next->length);
    }
    for (int64_t i = items->length - 1; i >= 0; i--) {
        Value *slot = (Value *)lists[numbers[i].integer].list - 1;
        *slot = items->items[i];
        lists[numbers[i].integer].list = (List *)slot;
    }
    for (int64_t number = 0; number < count; number++) {
        List *list = (List *)--lists[number].list;
        if (arguments[3].integer) {
            list->length = make_set((Value *)(list + 1), list->length);
        }
    }
    return task_charge(machine->task, (count + items->length) / (arguments[3].integer ? 1 : 4));
}

bool apply_grouped(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    return group(machine, &machine->scratch, node, arguments, result);
}

bool group_lastingly(Machine *machine, const Node *node, const Value *frame, Arena *arena,
                     Value *result) {
    Value arguments[4];
    bool done = true;
    for (int i = 0; done && i < COUNT_OF(arguments); i++) {
        done = evaluate(machine, node->children[i], frame, &arguments[i]);
    }
    return done && group(machine, arena, node, arguments, result);
}
