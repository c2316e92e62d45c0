#include "rules/matrix.h"

#include <string.h>

#include "base/numbers.h"

static bool is_rectangle(const Declaration *declaration) {
    const Bounds *lengths = declaration->domain.lengths;
    return declaration->origin == ORIGIN_READ && !declaration->is_column &&
           declaration->domain.depth == 2 && lengths[0].low && lengths[0].low == lengths[0].high &&
           lengths[1].low && lengths[1].low == lengths[1].high;
}

static bool has_number_rows(const Declaration *declaration) {
    const Type *row = declaration->variable.type->items[0];
    return row->kind == TYPE_LIST && row->items[0] == &type_integer;
}

int row_width(const Declaration *declaration) {
    if (!is_rectangle(declaration) || !has_number_rows(declaration)) {
        return 0;
    }
    const Node *width = declaration->domain.lengths[1].low;
    return width->kind == NODE_INTEGER && width->integer > 0 && width->integer <= WIDEST_ROW
               ? (int)width->integer
               : 0;
}

static bool is_byte(const Node *bound) {
    return bound && bound->kind == NODE_INTEGER && bound->integer >= 0 &&
           bound->integer <= UINT8_MAX;
}

static bool is_visible_ascii(const Node *alphabet) {
    bool is = alphabet && alphabet->kind == NODE_STRING;
    for (int64_t i = 0; is && i < alphabet->string.list->length; i++) {
        int64_t letter = alphabet->string.list->items[i].integer;
        is = letter > ' ' && letter <= '~';
    }
    return is;
}

bool is_grid(const Game *game, const Declaration *declaration) {
    const Bounds *items = &declaration->domain.items;
    // The line that ends `cases until` may be outside the domains of the first variables.
    int earlier = declaration->variable.slot - game->sentinel_count;
    return is_rectangle(declaration) && row_width(declaration) == 0 && earlier >= 0 &&
           game->parameters[earlier].origin == ORIGIN_READ &&
           (has_number_rows(declaration)
                ? !items->members && is_byte(items->low) && is_byte(items->high)
                : declaration->variable.type->items[0] == &type_string &&
                      is_visible_ascii(items->members));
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

void matrix_measure(Matrix *matrix) {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (int64_t i = 0; matrix->cells && i < matrix->height * matrix->width; i++) {
        low = smaller(low, matrix->cells[i]);
        high = larger(high, matrix->cells[i]);
    }
    for (int64_t j = 0; !matrix->cells && j < matrix->width; j++) {
        const Value *column = matrix->columns[j].list->items;
        for (int64_t i = 0; i < matrix->height; i++) {
            low = smaller(low, column[i].integer);
            high = larger(high, column[i].integer);
        }
    }
    matrix->low = low;
    matrix->high = high;
}

bool matrix_equals(const Matrix *first, const Matrix *second) {
    bool equal = first->height == second->height && first->width == second->width;
    if (equal && first->cells) {
        return memcmp(first->cells, second->cells, first->height * first->width) == 0;
    }
    for (int64_t j = 0; equal && j < first->width; j++) {
        equal = memcmp(first->columns[j].list->items, second->columns[j].list->items,
                       first->height * sizeof(Value)) == 0;
    }
    return equal;
}

bool matrix_rows(Arena *arena, const Matrix *matrix, Value *rows) {
    Value *items = list_create(arena, matrix->height, rows);
    for (int64_t i = 0; items && i < matrix->height; i++) {
        Value *row = list_create(arena, matrix->width, &items[i]);
        if (!row) {
            return false;
        }
        for (int64_t j = 0; j < matrix->width; j++) {
            row[j] = matrix->cells ? integer_value(matrix->cells[i * matrix->width + j])
                                   : matrix->columns[j].list->items[i];
        }
    }
    return items != NULL;
}

uint64_t machine_matrix_bits(const Machine *machine) {
    uint64_t bits = 0;
    for (int i = 0; i < machine_game(machine)->parameter_count && i < 64; i++) {
        bits |= (uint64_t)(machine_matrix(machine, i) != NULL) << i;
    }
    return bits;
}
