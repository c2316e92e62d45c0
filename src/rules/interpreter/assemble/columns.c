// Assembles the uses of a parameter that is held as columns, so that its rows need not be built.
#include "rules/columns.h"
#include "rules/interpreter/assemble/assembler.h"

int column_count(const Assembler *assembler, const Node *node) {
    const List *columns = !assembler->is_cautious && node->kind == NODE_VARIABLE &&
                                  node->variable->kind == VARIABLE_PARAMETER
                              ? machine_columns(assembler->machine, node->variable->slot)
                              : NULL;
    return columns ? (int)columns->length : 0;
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

int assemble_from_columns(Assembler *assembler, const Node *node, int into) {
    const Node *list = node->children[0];
    const Node *place = node->children[1];
    int count = column_count(assembler, list);
    if (count > 0) {
        int *cells = assemble_cells(assembler, node, list, assemble_operand(assembler, place));
        return write_result(assembler, (Instruction){OP_LIST, .a = count, .list = cells}, into);
    }
    if (list->kind != NODE_INDEX || place->kind != NODE_INTEGER || place->integer < 0 ||
        place->integer >= column_count(assembler, list->children[0])) {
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
