// Translates the uses of a parameter that is held as a Matrix; see rules/matrix.h.
#include "rules/matrix.h"

#include "codegen/writer.h"

static const char *define_part(Translator *translator, const Declaration *declaration,
                               const char *type, const char *part) {
    const char *name = translator_global_name(
        translator, translator_format(translator, "%s_%s", declaration->variable.name, part));
    translator_define(translator, name,
                      translator_format(translator, "static %s%s;\n", type, name));
    return name;
}

Columns define_columns(Translator *translator, int parameter) {
    const Declaration *declaration = &translator->game->parameters[parameter];
    bool is_held = parameter < 64 && translator->dialect.as_matrices >> parameter & 1;
    if (is_held && is_grid(translator->game, declaration)) {
        Columns grid = {0};
        for (int i = 0; i < COUNT_OF(grid.grid); i++) {
            static const char *const parts[] = {"cells", "height", "width"};
            grid.grid[i] =
                define_part(translator, declaration, i ? "Int " : "unsigned char *", parts[i]);
        }
        return grid;
    }
    int width = is_held ? row_width(declaration) : 0;
    const char **names = arena_allocate(&translator->arena, width + 1, sizeof *names);
    for (int i = 0; names && i < width; i++) {
        names[i] =
            define_part(translator, declaration, "List ", translator_format(translator, "%d", i));
    }
    return (Columns){.names = names, .count = names ? width : 0};
}

Columns translator_columns(Translator *translator, int parameter) {
    return translator->columns[parameter];
}

uint64_t translator_missing_rows(Translator *translator) {
    uint64_t missing = 0;
    for (int i = 0; i < translator->game->parameter_count; i++) {
        if ((translator->columns[i].count > 0 || translator->columns[i].grid[0]) &&
            translator_wrote(translator, translator->parameters[i])) {
            missing |= UINT64_C(1) << i;
        }
    }
    return missing;
}

static Columns columns_of(Translator *translator, const Node *node) {
    return node->kind == NODE_VARIABLE && node->variable->kind == VARIABLE_PARAMETER &&
                   !find_binding(translator, node->variable)
               ? translator->columns[node->variable->slot]
               : (Columns){0};
}

const char *list_as_long(Translator *translator, const Node *sequence) {
    Columns columns = columns_of(translator, sequence);
    return columns.count > 0 ? columns.names[0] : translate_list(translator, sequence);
}

// The columns that a `for` clause takes apart, one for each variable of its target.
static Columns unpacked_by(Translator *translator, const Node *clause) {
    Columns columns =
        unpacks_to_names(clause) ? columns_of(translator, clause->children[1]) : (Columns){0};
    return columns.count == clause->children[0]->count ? columns : (Columns){0};
}

bool walk_columns(Translator *translator, const Node *clause) {
    Columns columns = unpacked_by(translator, clause);
    if (columns.count == 0) {
        return false;
    }
    const char *row = open_list_indexes(
        translator, translator_format(translator, "%s->length", columns.names[0]), "i");
    for (int i = 0; i < columns.count; i++) {
        const Node *target = clause->children[0]->children[i];
        bind_to_target(translator, target,
                       declare_item(translator, columns.names[i], false, row, &type_integer,
                                    target->variable->name));
    }
    return true;
}

// The place that an index node stands for, among so many.
static const char *grid_place(Translator *translator, const Node *node, const char *count) {
    const Node *index = node->children[1];
    if (is_direct_index(translator, node)) {
        return integer_text(translator, index, BINDS_UNARY);
    }
    return translator_format(translator, "place_among(%s, %s)", count,
                             integer_text(translator, index, BINDS_CONDITIONAL));
}

const char *translate_cell(Translator *translator, const Node *node) {
    const Node *row = node->children[0];
    const Node *place = node->children[1];
    Columns columns =
        row->kind == NODE_INDEX ? columns_of(translator, row->children[0]) : (Columns){0};
    if (columns.grid[0]) {
        const char *start = grid_place(translator, row, columns.grid[1]);
        return translator_format(translator, "(Int)%s[%s * %s + %s]", columns.grid[0],
                                 columns.grid[2], start,
                                 grid_place(translator, node, columns.grid[2]));
    }
    if (place->kind != NODE_INTEGER || place->integer < 0 || place->integer >= columns.count) {
        return NULL;
    }
    return translator_format(translator,
                             is_direct_index(translator, row) ? "%s->items[%s].integer"
                                                              : "at(%s, %s).integer",
                             columns.names[place->integer],
                             integer_text(translator, row->children[1], BINDS_CONDITIONAL));
}

// A list that is only read, so that `[u for u, w in edges]` can be the column itself.
static const char *list_to_read(Translator *translator, const Node *list) {
    if (list->kind == NODE_CONCATENATE) {
        const char *first = list_to_read(translator, list->children[0]);
        translator_note_allocation(translator);
        return translator_format(translator, "concatenated(%s, %s)", first,
                                 list_to_read(translator, list->children[1]));
    }
    int column = picked_column(list);
    Columns columns = column >= 0 ? unpacked_by(translator, list->children[1]) : (Columns){0};
    return columns.count > 0 ? columns.names[column] : translate_list(translator, list);
}

Code translate_grouped(Translator *translator, const Node *node) {
    const char *numbers = list_to_read(translator, node->children[0]);
    const char *items = list_to_read(translator, node->children[1]);
    return CALL(node->children[3]->integer ? "as_sets(grouped(%s, %s, %s))" : "grouped(%s, %s, %s)",
                numbers, items, integer_text(translator, node->children[2], BINDS_CONDITIONAL));
}
