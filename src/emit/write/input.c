// Gives the parameters their values: those that were set, and those of a judge's input.
#include <string.h>

#include "emit/write/program.h"

enum { LONGEST_BUFFER = 10000000 };

static const Node *literal_node(Arena *arena, const Type *type, Value value) {
    bool is_list = type_is_sequence(type) && type != &type_string;
    int count = is_list ? (int)value.list->length : 0;
    const Node **items = arena_allocate(arena, count + 1, sizeof *items);
    for (int i = 0; items && i < count; i++) {
        items[i] = literal_node(arena, type_stored_at(type, i), value.list->items[i]);
    }
    NodeKind kind = is_list ? NODE_LIST : type == &type_string ? NODE_STRING : NODE_INTEGER;
    Node *node = items ? node_create(arena, kind, NOWHERE, items, count) : NULL;
    if (node) {
        node->type = type;
        node->string = value;
    }
    return node;
}

void write_settings(Emitter *emitter) {
    Translator *translator = emitter->translator;
    const Game *game = emitter->game;
    Arena arena = {.task = game->task};
    for (int i = 0; i < game->parameter_count && game->parameters[i].origin == ORIGIN_PARAM; i++) {
        const Type *type = game->parameters[i].variable.type;
        const char *name = translator_parameter(translator, i);
        Value value;
        const Node *literal = machine_parameter(emitter->machine, i, &value)
                                  ? literal_node(&arena, type, value)
                                  : NULL;
        if (literal) {
            translator_statement(translator, "%s = %s", name,
                                 translate_value(translator, literal, type));
            translator_only_for(translator, name);
        }
    }
    arena_free(&arena);
}

static bool has_unlimited_input(const Game *game) {
    bool has = false;
    for (int i = 0; i < game->parameter_count; i++) {
        has = has || is_unlimited_input(&game->parameters[i]);
    }
    return has;
}

void write_digit_limit(Emitter *emitter) {
    if (emitter->python &&
        (emitter->plan->limits.usage.largest == UNBOUNDED || has_unlimited_input(emitter->game))) {
        translator_statement(emitter->translator,
                             "getattr(sys, \"set_int_max_str_digits\", int)(0)");
    }
}

// Whether an integer with no stated limit has to be checked against the one that was assumed. In
// Python only a list of the answers for all heaps rests on it.
static bool checks_limit(const Emitter *emitter, const Declaration *declaration) {
    const Plan *plan = emitter->plan;
    return is_unlimited_input(declaration) &&
           (!emitter->python || (plan->method == METHOD_PATTERN && plan->basis == BASIS_COMPUTED));
}

static const Node *fixed_length(const Domain *domain, int depth) {
    const Bounds *bounds = depth < domain->depth ? &domain->lengths[depth] : NULL;
    return bounds && bounds->low == bounds->high ? bounds->low : NULL;
}

bool reads_lines(const Game *game) {
    bool found = false;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        const Type *type = declaration->variable.type;
        for (int depth = 0; declaration->origin == ORIGIN_READ && type->kind == TYPE_LIST;
             depth++) {
            found = found || !fixed_length(&declaration->domain, depth);
            type = type->items[0];
        }
    }
    return found;
}

typedef struct {
    Emitter *emitter;
    const Declaration *declaration;
    bool starts_line;
} Reading;

static const char *read_text(const Reading *reading, const Type *type, int depth);

// Whether a domain spells out its letters or words, all in ASCII.
static bool is_ascii(const Node *members) {
    bool is = members && (members->kind == NODE_STRING || members->kind == NODE_LIST);
    for (int64_t i = 0; is && members->kind == NODE_STRING && i < members->string.list->length;
         i++) {
        is = members->string.list->items[i].integer <= '~';
    }
    for (int i = 0; is && i < members->count; i++) {
        is = is_ascii(members->children[i]);
    }
    return is;
}

// The length of the longest string of the input; UNBOUNDED unless all are ASCII.
static End longest_ascii_string(const Plan *plan, const Game *game) {
    End longest = 0;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        const Type *type = declaration->variable.type;
        Interval range = plan->limits.analyser.known.items[i].range;
        for (; type->kind == TYPE_LIST; type = type->items[0]) {
            range = interval_of_item(range, type);
        }
        if (declaration->origin == ORIGIN_READ && type_is_sequence(type)) {
            bool is_plain = type == &type_string && is_ascii(declaration->domain.items.members);
            longest = end_max(longest, is_plain ? range.lengths[0] : UNBOUNDED);
        }
    }
    return longest;
}

void append_string_reader(const Plan *plan, const Game *game, bool scans, Text *support) {
    End longest = longest_ascii_string(plan, game);
    // The word that ends `cases until` need not be in any domain.
    if (longest > 0 && longest <= LONGEST_BUFFER && !game->sentinel) {
        text_format(support,
                    "static List read_string(void) {\n"
                    "    static char token[%d];\n",
                    (int)longest + 1);
        text_format(
            support,
            scans ? "    Int length = scanf(\"%%%ds\", token) == 1 ? __builtin_strlen(token) : 0;\n"
                  : "    Int length = 0;\n"
                    "    for (next_byte(0); peek_byte() > ' ' && length < %d;) {\n"
                    "        token[length++] = *pass_byte();\n"
                    "    }\n",
            (int)longest);
        text_append(support, "    List string;\n"
                             "    Value *letters = new_list(length, &string);\n"
                             "    for (Int i = 0; i < length; i++) {\n"
                             "        letters[i].integer = token[i];\n"
                             "    }\n"
                             "    return string;\n"
                             "}\n");
    }
}

// An empty string has no token.
static const char *read_string_text(const Reading *reading, int depth) {
    Emitter *emitter = reading->emitter;
    const Node *length = fixed_length(&reading->declaration->domain, depth);
    if (!length || translator_least_value(emitter->translator, length) > 0) {
        return "read_string()";
    }
    const char *count = translate_term(emitter->translator, length);
    return translate_choice(emitter->translator, FORMAT("%s > 0", count), "read_string()",
                            emitter->python ? "\"\"" : "&empty_list");
}

// A list of no fixed length is empty only where it may be, and follows something on its line.
static const char *may_be_empty(const Reading *reading, int depth) {
    Emitter *emitter = reading->emitter;
    const Domain *domain = &reading->declaration->domain;
    const Bounds *bounds = depth < domain->depth ? &domain->lengths[depth] : NULL;
    if (reading->starts_line || depth > reading->declaration->is_column) {
        return "0";
    }
    if (!bounds || !bounds->low) {
        return "1";
    }
    return FORMAT("%s <= 0", translate_term(emitter->translator, bounds->low));
}

static const char *read_python_list(const Reading *reading, const Type *type, int depth) {
    Emitter *emitter = reading->emitter;
    if (type->kind == TYPE_TUPLE) {
        const char *items = "";
        for (int i = 0; i < type->count; i++) {
            items = FORMAT("%s%s, ", items, read_text(reading, type->items[i], depth + 1));
        }
        return FORMAT("(%s)", items);
    }
    const Node *length = fixed_length(&reading->declaration->domain, depth);
    return FORMAT("tuple(%s for _ in %s(%s))", read_text(reading, type->items[0], depth + 1),
                  length ? "range" : "rest_of_line",
                  length ? translate_term(emitter->translator, length)
                         : may_be_empty(reading, depth));
}

static void write_counted_items(const Reading *reading, const Type *type, int depth,
                                const char *list, const char *length) {
    Translator *translator = reading->emitter->translator;
    const char *items = translator_local_name(translator, "items");
    const char *index = translator_local_name(translator, "i");
    translator_statement(translator, "List %s", list);
    translator_statement(translator, "Value *%s = new_list(%s, &%s)", items, length, list);
    Scope loop = translator_open(translator);
    translator_line(translator, "for (Int %s = 0; %s < %s->length; %s++) {", index, index, list,
                    index);
    translator_statement(translator, "%s[%s].%s = %s", items, index,
                         translate_member(type->items[0]),
                         read_text(reading, type->items[0], depth + 1));
    translator_close(translator, loop);
    translator_statement(translator, "return %s", list);
}

// For a tuple, or a list that its line ends.
static void write_added_items(const Reading *reading, const Type *type, int depth,
                              const char *list) {
    Translator *translator = reading->emitter->translator;
    translator_statement(translator, "Builder %s = {0, 0, 0}", list);
    Scope loop = translator_open(translator);
    if (type->kind == TYPE_LIST) {
        translator_line(translator, "for (start_list(%s); more_on_line();) {",
                        may_be_empty(reading, depth));
    }
    for (int i = 0; i < (type->kind == TYPE_TUPLE ? type->count : 1); i++) {
        translator_statement(translator, "add_item(&%s, of_%s(%s))", list,
                             translate_member(type->items[i]),
                             read_text(reading, type->items[i], depth + 1));
    }
    translator_close(translator, loop);
    translator_statement(translator, "return built(&%s)", list);
}

static const char *read_c_list(const Reading *reading, const Type *type, int depth) {
    Emitter *emitter = reading->emitter;
    Translator *translator = emitter->translator;
    const Node *length = fixed_length(&reading->declaration->domain, depth);
    if (length && type->kind == TYPE_LIST && !type_is_sequence(type->items[0]) &&
        !checks_limit(emitter, reading->declaration)) {
        return FORMAT("read_integers(%s)", translate_term(translator, length));
    }
    const char *name =
        translator_global_name(translator, FORMAT("read_%s%s", reading->declaration->variable.name,
                                                  depth > 0 ? "_item" : ""));
    Scope scope = translator_begin_function(translator);
    const char *list = translator_local_name(translator, "list");
    if (type->kind == TYPE_LIST && length) {
        write_counted_items(reading, type, depth, list, translate_term(translator, length));
    } else {
        write_added_items(reading, type, depth, list);
    }
    translator_end_routine(translator, scope, name, "List", "");
    return FORMAT("%s()", name);
}

static const char *read_text(const Reading *reading, const Type *type, int depth) {
    if (!type_is_sequence(type)) {
        Emitter *emitter = reading->emitter;
        return checks_limit(emitter, reading->declaration)
                   ? FORMAT("read_within(%s)",
                            translate_integer(emitter->translator, LARGEST_UNLIMITED))
                   : "read_integer()";
    }
    if (type == &type_string) {
        return read_string_text(reading, depth);
    }
    return (reading->emitter->python ? read_python_list : read_c_list)(reading, type, depth);
}

// Input that is only a few integers takes one line to read. Returns false for any other.
static bool write_plain_reads(Emitter *emitter) {
    const Game *game = emitter->game;
    const char *names = "";
    const char *fields = "";
    int count = 0;
    bool is_plain =
        !game->cases && (emitter->python || emitter->plan->limits.usage.largest < FITS_64_BITS);
    for (int i = 0; i < game->parameter_count && is_plain; i++) {
        if (game->parameters[i].origin == ORIGIN_READ) {
            is_plain = !type_is_sequence(game->parameters[i].variable.type) &&
                       !checks_limit(emitter, &game->parameters[i]);
            names = FORMAT("%s%s%s%s", names, count > 0 ? ", " : "", emitter->python ? "" : "&",
                           translator_parameter(emitter->translator, i));
            fields = FORMAT("%s%s%%lld", fields, count++ > 0 ? " " : "");
        }
    }
    if (!is_plain || count == 0) {
        return false;
    }
    if (emitter->python) {
        translator_statement(emitter->translator,
                             count == 1 ? "%s = int(sys.stdin.read())"
                                        : "%s = map(int, sys.stdin.read().split())",
                             names);
    } else {
        translator_statement(emitter->translator, "if (scanf(\"%s\", %s) != %d) return 1", fields,
                             names, count);
    }
    return true;
}

static void write_python_columns(Emitter *emitter, const Declaration *columns, int count) {
    Translator *translator = emitter->translator;
    const char *fields = "";
    for (int i = 0; i < count; i++) {
        Reading reading = {emitter, &columns[i], i == 0};
        fields = FORMAT("%s%s%s", fields, i > 0 ? ", " : "",
                        read_text(&reading, columns[i].variable.type->items[0], 1));
    }
    const char *rows =
        translator_variable(translator, &type_integer, "rows",
                            FORMAT("[[%s] for _ in range(%s)]", fields,
                                   translate_term(translator, fixed_length(&columns->domain, 0))));
    for (int i = 0; i < count; i++) {
        translator_statement(translator, "%s = tuple(row[%d] for row in %s)",
                             translator_parameter(translator, columns[i].variable.slot), i, rows);
    }
}

// Reads either `count` variables of a statement with `times`, or one list of rows that is held as
// `count` columns.
static void write_c_columns(Emitter *emitter, const Declaration *columns, int count) {
    Translator *translator = emitter->translator;
    const char *rows =
        translator_variable(translator, &type_integer, "rows",
                            translate_term(translator, fixed_length(&columns->domain, 0)));
    const char *row = translator_local_name(translator, "row");
    const char *fields = "";
    Columns held = translator_columns(translator, columns->variable.slot);
    for (int i = 0; i < count; i++) {
        const Declaration *column = held.count > 0 ? columns : &columns[i];
        const Type *type = held.count > 0 ? &type_integer : column->variable.type->items[0];
        const char *items = translator_local_name(translator, "column");
        translator_statement(translator, "Value *%s = new_list(%s, &%s)", items, rows,
                             held.count > 0
                                 ? held.names[i]
                                 : translator_parameter(translator, column->variable.slot));
        Reading reading = {emitter, column, i == 0};
        fields = FORMAT("%s%s[%s].%s = %s\n", fields, items, row, translate_member(type),
                        read_text(&reading, type, 1));
    }
    Scope loop = translator_open(translator);
    translator_line(translator, "for (Int %s = 0; %s < %s; %s++) {", row, row, rows, row);
    for (const char *end; (end = strchr(fields, '\n')); fields = end + 1) {
        translator_statement(translator, "%.*s", (int)(end - fields), fields);
    }
    translator_close(translator, loop);
}

static void write_c_grid(Emitter *emitter, const Declaration *grid, const char *const *names) {
    Translator *translator = emitter->translator;
    for (int depth = 0; depth < 2; depth++) {
        translator_statement(translator, "%s = %s", names[1 + depth],
                             translate_term(translator, fixed_length(&grid->domain, depth)));
    }
    const char *size = FORMAT("%s * %s", names[1], names[2]);
    translator_statement(translator, "%s = (unsigned char *)realloc(%s, %s + 1)", names[0],
                         names[0], size);
    Scope loop = translator_open(translator);
    const char *cell = translator_local_name(translator, "cell");
    translator_line(translator, "for (Int %s = 0; %s < %s; %s++) {", cell, cell, size, cell);
    translator_statement(translator, "%s[%s] = %s", names[0], cell,
                         grid->domain.items.members ? "read_letter()" : "read_integer()");
    translator_close(translator, loop);
}

// Leaves the loop over the cases at the line that ends them, whose values may be any.
static void write_sentinel_test(Emitter *emitter, const Declaration *first) {
    Translator *translator = emitter->translator;
    Scope scope = translator_open(translator);
    for (int i = 0; i < emitter->game->sentinel_count; i++) {
        const Variable *variable = &first[i].variable;
        translator_bind(translator, variable,
                        (Operand){.text = translator_parameter(translator, variable->slot),
                                  .interval = ANY_INTERVAL});
    }
    translator_statement_if(translator, translate_guard(translator, emitter->game->sentinel),
                            "break");
    translator_close(translator, scope);
}

void write_reads(Emitter *emitter) {
    const Game *game = emitter->game;
    if (write_plain_reads(emitter)) {
        return;
    }
    for (int i = 0, count = 0; i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        if (declaration->is_column) {
            int columns = game_column_count(game, declaration);
            (emitter->python ? write_python_columns : write_c_columns)(emitter, declaration,
                                                                       columns);
            i += columns - 1;
        } else if (declaration->origin == ORIGIN_READ) {
            bool follows = i > 0 && declaration[-1].origin == ORIGIN_READ &&
                           declaration[-1].line == declaration->line;
            Reading reading = {emitter, declaration, !follows};
            Columns held = translator_columns(emitter->translator, i);
            if (held.grid[0]) {
                write_c_grid(emitter, declaration, held.grid);
            } else if (held.count > 0) {
                write_c_columns(emitter, declaration, held.count);
            } else {
                translator_statement(emitter->translator, "%s = %s",
                                     translator_parameter(emitter->translator, i),
                                     read_text(&reading, declaration->variable.type, 0));
            }
            if (++count == game->sentinel_count) {
                write_sentinel_test(emitter, declaration + 1 - count);
            }
        }
    }
}
