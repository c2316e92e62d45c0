// Assembles the uses of a parameter that is held as a Matrix, so that its rows need not be built.
#include "rules/interpreter/assemble/assembler.h"

static const Matrix *matrix_of(const Assembler *assembler, const Node *node) {
    return !assembler->is_cautious && node->kind == NODE_VARIABLE &&
                   node->variable->kind == VARIABLE_PARAMETER
               ? machine_matrix(assembler->machine, node->variable->slot)
               : NULL;
}

int column_count(const Assembler *assembler, const Node *node) {
    const Matrix *matrix = matrix_of(assembler, node);
    return matrix && !matrix->cells ? (int)matrix->width : 0;
}

int find_height(Assembler *assembler, const Node *node) {
    return matrix_of(assembler, node)
               ? add_constant(assembler, (Constant){CONSTANT_HEIGHT, .a = node->variable->slot})
               : NO_REGISTER;
}

// These two take a height and an index, and a row that the first gave and an index. The height is a
// constant, so the routine runs only while the parameter is held as a grid.

static bool apply_grid_row(Machine *machine, const Node *node, const Value *arguments,
                           Value *result) {
    return resolve_index(machine, node, &(List){arguments[0].integer, NULL}, arguments[1],
                         &result->integer);
}

static bool apply_grid_cell(Machine *machine, const Node *node, const Value *arguments,
                            Value *result) {
    const Matrix *grid = machine->parameters[node->children[0]->children[0]->variable->slot].matrix;
    int64_t place = 0;
    if (!resolve_index(machine, node, &(List){grid->width, NULL}, arguments[1], &place)) {
        return false;
    }
    uint8_t cell = grid->cells[arguments[0].integer * grid->width + place];
    *result =
        node->type == &type_string ? (Value){.list = &ascii_strings[cell]} : integer_value(cell);
    return true;
}

static int assemble_grid_cell(Assembler *assembler, const Node *node, int into) {
    const Node *row = node->children[0];
    int height = find_height(assembler, row->children[0]);
    int index = assemble_operand(assembler, row->children[1]);
    index = write_apply(assembler, apply_grid_row, row, height, index, ANY_REGISTER);
    return write_apply(assembler, apply_grid_cell, node, index,
                       assemble_operand(assembler, node->children[1]), into);
}

int assemble_column(Assembler *assembler, const Node *rows, int column) {
    return add_constant(assembler,
                        (Constant){CONSTANT_COLUMN, .a = rows->variable->slot, .b = column});
}

int *assemble_cells(Assembler *assembler, const Node *node, const Node *rows, int index) {
    int count = column_count(assembler, rows);
    int *cells = new_register_list(assembler, count);
    for (int i = 0; cells && i < count; i++) {
        cells[i] = assemble_item(assembler, node, rows->type, assemble_column(assembler, rows, i),
                                 index, ANY_REGISTER);
    }
    return cells;
}

int assemble_from_matrix(Assembler *assembler, const Node *node, int into) {
    const Node *list = node->children[0];
    const Node *place = node->children[1];
    int count = column_count(assembler, list);
    if (count > 0) {
        int *cells = assemble_cells(assembler, node, list, assemble_operand(assembler, place));
        return write_result(assembler, (Instruction){OP_LIST, .a = count, .list = cells}, into);
    }
    const Matrix *matrix =
        list->kind == NODE_INDEX ? matrix_of(assembler, list->children[0]) : NULL;
    if (matrix && matrix->cells) {
        return assemble_grid_cell(assembler, node, into);
    }
    if (!matrix || place->kind != NODE_INTEGER || place->integer < 0 ||
        place->integer >= matrix->width) {
        return NO_REGISTER;
    }
    int column = assemble_column(assembler, list->children[0], (int)place->integer);
    return assemble_item(assembler, list, list->type, column,
                         assemble_operand(assembler, list->children[1]), into);
}

int find_column(Assembler *assembler, const Node *list) {
    int column = picked_column(list);
    const Node *const *loop = column >= 0 ? list->children[1]->children : NULL;
    return loop && column_count(assembler, loop[1]) == loop[0]->count
               ? assemble_column(assembler, loop[1], column)
               : NO_REGISTER;
}
