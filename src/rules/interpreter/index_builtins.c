// The hash tables and groups that derived rules build from the input.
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

// A counting sort, whose groups are views of one array.
bool apply_grouped(Machine *machine, const Node *node, const Value *arguments, Value *result) {
    const Value *numbers = arguments[0].list->items;
    const List *items = arguments[1].list;
    int64_t count = arguments[2].integer;
    Value *lists = list_create(&machine->scratch, count, result);
    List *groups = lists ? arena_allocate(&machine->scratch, count, sizeof *groups) : NULL;
    Value *sorted = arena_take(&machine->scratch, items->length * sizeof *sorted);
    if (!groups || !sorted) {
        return false;
    }
    for (int64_t i = 0; i < items->length; i++) {
        if (numbers[i].integer < 0 || numbers[i].integer >= count) {
            return fault(machine, node, "the input is outside its stated limits");
        }
        groups[numbers[i].integer].length++;
    }
    for (int64_t number = 0, end = 0; number < count; number++) {
        end += groups[number].length;
        groups[number].items = sorted + end;
        lists[number].list = &groups[number];
    }
    for (int64_t i = items->length - 1; i >= 0; i--) {
        sorted[--groups[numbers[i].integer].items - sorted] = items->items[i];
    }
    return task_charge(machine->task, (count + items->length) / 4);
}
