#include "rules/columns.h"

int row_width(const Declaration *declaration) {
    const Type *type = declaration->variable.type;
    const Domain *domain = &declaration->domain;
    if (declaration->origin != ORIGIN_READ || declaration->is_column || type->kind != TYPE_LIST ||
        type->items[0]->kind != TYPE_LIST || type->items[0]->items[0] != &type_integer ||
        domain->depth != 2) {
        return 0;
    }
    const Node *width = domain->lengths[1].low;
    bool is_fixed = domain->lengths[0].low && domain->lengths[0].low == domain->lengths[0].high &&
                    width && width == domain->lengths[1].high && width->kind == NODE_INTEGER;
    return is_fixed && width->integer > 0 && width->integer <= WIDEST_ROW ? (int)width->integer : 0;
}

bool unpacks_to_names(const Node *clause) {
    const Node *target = clause->children[0];
    bool unpacks = clause->kind == NODE_FOR && target->kind == NODE_LIST;
    for (int i = 0; unpacks && i < target->count; i++) {
        unpacks = target->children[i]->kind == NODE_VARIABLE;
    }
    return unpacks;
}

int picked_column(const Node *list) {
    if (list->kind != NODE_COMPREHENSION || list->count != 2 ||
        list->children[0]->kind != NODE_VARIABLE || !unpacks_to_names(list->children[1])) {
        return -1;
    }
    const Node *target = list->children[1]->children[0];
    int column = target->count - 1;
    while (column >= 0 && target->children[column]->variable != list->children[0]->variable) {
        column--;
    }
    return column;
}

bool rows_of_columns(Arena *arena, const List *columns, Value *rows) {
    int64_t count = columns->items[0].list->length;
    Value *items = list_create(arena, count, rows);
    for (int64_t i = 0; items && i < count; i++) {
        Value *row = list_create(arena, columns->length, &items[i]);
        if (!row) {
            return false;
        }
        for (int64_t j = 0; j < columns->length; j++) {
            row[j] = columns->items[j].list->items[i];
        }
    }
    return items != NULL;
}

uint64_t machine_column_bits(const Machine *machine) {
    uint64_t bits = 0;
    for (int i = 0; i < machine_game(machine)->parameter_count && i < 64; i++) {
        bits |= (uint64_t)(machine_columns(machine, i) != NULL) << i;
    }
    return bits;
}
