#include "contest/reader.h"

#include <inttypes.h>

#include "base/numbers.h"
#include "base/unicode.h"

// The item at the reader's path: "edges[3][0]".
static const char *item_name(const InputReader *reader) {
    Text name = {.task = reader->problem->task};
    text_append(&name, reader->declaration->variable.name);
    for (int64_t i = 0; i < reader->path.count; i++) {
        text_format(&name, "[%" PRId64 "]", reader->path.items[i]);
    }
    const char *finished = text_finish(&name, reader->scratch);
    return finished ? finished : reader->declaration->variable.name;
}

static bool take_token(InputReader *reader, Token *token) {
    reader->starts_line = false;
    return tokens_next(reader->tokens, token) &&
           (token->length > 0 || task_invalid(reader->problem->task, NOWHERE,
                                              "it ends where %s should be", item_name(reader)));
}

// Whoever types input by hand may write 1e12 or 10^6, as on the command line.
static bool read_integer(InputReader *reader, Value *value) {
    Token token;
    if (!take_token(reader, &token)) {
        return false;
    }
    Width width = machine_width(reader->problem->machine);
    if (token_to_integer(token, &value->integer) && !integer_is_big(width, *value)) {
        reader->is_doubtful |=
            value->integer < reader->expected.low || value->integer > reader->expected.high;
        return true;
    }
    reader->is_doubtful = true;
    Text typed = {.task = reader->problem->task};
    unicode_append_valid(&typed, token.bytes, token.length);
    const char *name = item_name(reader);
    bool read = !typed.failed &&
                (width == WIDTH_64
                     ? typed_integer_parse(typed.task, name, typed.bytes, &value->integer)
                     : typed_value_parse(reader->scratch, &type_integer, name, typed.bytes, value));
    text_free(&typed);
    return read;
}

static bool read_string(InputReader *reader, int64_t length, Value *value) {
    Token token = {"", 0};
    reader->is_doubtful = true;
    return (length == 0 || take_token(reader, &token)) &&
           string_create(reader->scratch, token.bytes, token.length, value);
}

// The declaration that the items at a level of the variable would have.
static Declaration declaration_at(const InputReader *reader, int level, const Type *type) {
    Declaration inner = *reader->declaration;
    inner.variable.type = type;
    if (level > 0) {
        inner.domain.depth -= level;
        inner.domain.lengths += level;
    }
    return inner;
}

// A list of no fixed length takes the rest of its line. Blank lines mean nothing, so it is empty
// only where it may be, and follows something else on its line.
static bool starts_open_list(InputReader *reader, int level, const Type *type, bool *more) {
    if (!reader->starts_line) {
        static const List no_items = {0};
        Declaration inner = declaration_at(reader, level, type);
        bool may_be_empty = false;
        if (!tokens_more_on_line(reader->tokens, more) ||
            !machine_in_domain(reader->problem->machine, &inner, NULL, (Value){.list = &no_items},
                               &may_be_empty)) {
            return false;
        }
        if (*more || may_be_empty) {
            return true;
        }
    }
    return tokens_more(reader->tokens, more);
}

static bool read_value(InputReader *reader, const Type *type, Value *value);

static bool note_line(InputReader *reader, int64_t index) {
    Task *task = reader->problem->task;
    return tokens_more(reader->tokens, &(bool){false}) &&
           VECTOR_PUSH(task, &reader->lines, index) &&
           VECTOR_PUSH(task, &reader->lines, reader->tokens->cursor_line);
}

bool read_item(InputReader *reader, const Type *type, int64_t index, Value *item) {
    Task *task = reader->problem->task;
    if (!task_charge(task, 1) || !VECTOR_PUSH(task, &reader->path, index) ||
        !read_value(reader, type_stored_at(type, index), item)) {
        return false;
    }
    reader->path.count--;
    return true;
}

// Gives each list room for so many rows, and keeps the first `kept`.
static bool make_room(InputReader *reader, const InputTable *table, int64_t room, int64_t kept) {
    for (int i = 0; i < table->width; i++) {
        Value *items = list_create(reader->scratch, room, &table->lists[i]);
        if (!items) {
            return false;
        }
        for (int64_t row = 0; row < kept; row++) {
            items[row] = table->columns[i].items[row];
        }
        table->columns[i].items = items;
    }
    return true;
}

bool read_table(InputReader *reader, const InputTable *table) {
    Task *task = reader->problem->task;
    size_t trusted = memory_left(task) / (TRUSTED_PARTS * sizeof(Value)) / (size_t)table->width;
    int64_t room = smaller(table->length, smaller((int64_t)trusted, LONGEST_LIST));
    bool read = make_room(reader, table, room, 0);
    for (int64_t row = 0; read && row < table->length;) {
        int64_t next = table->is_plain ? tokens_take_rows(reader->tokens, table->columns,
                                                          table->width, row, room)
                                       : row;
        if (next > row) {
            reader->starts_line = false;
            read = task_charge(task, next - row);
            row = next;
        } else if (row == room) {
            room = table->length;
            read = make_room(reader, table, room, row);
        } else {
            read = (reader->path.count > 0 || note_line(reader, row)) &&
                   table->read_row(reader, table, row);
            row++;
        }
    }
    return read;
}

static bool read_one_item(InputReader *reader, const InputTable *table, int64_t row) {
    reader->starts_line |= table->type->items[0]->kind == TYPE_LIST;
    return read_item(reader, table->type, row, &table->columns->items[row]);
}

static bool read_fixed_list(InputReader *reader, const Type *type, int64_t length, Value *value) {
    Column column = reader->expected;
    bool is_plain = type->kind == TYPE_LIST && type->items[0] == &type_integer;
    return read_table(reader,
                      &(InputTable){type, 1, length, &column, value, is_plain, read_one_item});
}

static bool read_open_list(InputReader *reader, const Type *type, Value *value) {
    Task *task = reader->problem->task;
    int level = (int)reader->path.count;
    if (level >= reader->declaration->domain.depth) {
        return task_invalid(task, reader->declaration->place,
                            "%s is one of several lists, so nothing says how long it is; declare "
                            "it with a length, as in a[N] in 1..9",
                            item_name(reader));
    }
    reader->is_doubtful = true;
    int64_t first = reader->gathered.count;
    bool more = false;
    if (!starts_open_list(reader, level, type, &more)) {
        return false;
    }
    int64_t count = 0;
    for (Value item; more; count++) {
        if (count == LONGEST_LIST) {
            return list_create(reader->scratch, count + 1, value) != NULL;
        }
        if ((level == 0 && !note_line(reader, count)) || !read_item(reader, type, count, &item) ||
            !VECTOR_PUSH(task, &reader->gathered, item) ||
            !tokens_more_on_line(reader->tokens, &more)) {
            return false;
        }
    }
    Value *items = list_create(reader->scratch, count, value);
    for (int64_t i = 0; items && i < count; i++) {
        items[i] = reader->gathered.items[first + i];
    }
    reader->gathered.count = first;
    return items != NULL;
}

static bool read_value(InputReader *reader, const Type *type, Value *value) {
    int64_t level = reader->path.count;
    int64_t length = level < reader->lengths->count ? reader->lengths->items[level] : -1;
    switch (type->kind) {
    case TYPE_STRING:
        return read_string(reader, length, value);
    case TYPE_LIST:
        return length < 0 ? read_open_list(reader, type, value)
                          : read_fixed_list(reader, type, length, value);
    case TYPE_TUPLE:
        return read_fixed_list(reader, type, type->count, value);
    default:
        return read_integer(reader, value);
    }
}

// Gives 0 where that is not known.
static int64_t line_of_item(const InputReader *reader, int64_t index) {
    for (int64_t i = 0; i < reader->lines.count; i += 2) {
        if (reader->lines.items[i] == index) {
            return reader->lines.items[i + 1];
        }
    }
    return 0;
}

// Fails on the innermost item that is outside its domain, or else on the value itself.
static bool refuse_item(InputReader *reader, const Type *type, Value value) {
    Machine *machine = reader->problem->machine;
    int level = (int)reader->path.count;
    if (type->kind == TYPE_LIST && level < reader->declaration->domain.depth) {
        Declaration inner = declaration_at(reader, level + 1, type->items[0]);
        for (int64_t i = 0; i < value.list->length; i++) {
            bool inside = false;
            if (!machine_in_domain(machine, &inner, NULL, value.list->items[i], &inside)) {
                return false;
            }
            if (!inside) {
                reader->faulty_line = level == 0 ? line_of_item(reader, i) : reader->faulty_line;
                return VECTOR_PUSH(reader->problem->task, &reader->path, i) &&
                       refuse_item(reader, type->items[0], value.list->items[i]);
            }
        }
    }
    Declaration faulty = declaration_at(reader, level, type);
    faulty.variable.name = item_name(reader);
    faulty.place = NOWHERE;
    return machine_require_domain(machine, &faulty, NULL, value);
}

bool check_row(InputReader *reader, int64_t index, int64_t line, Value row) {
    const Type *type = reader->declaration->variable.type->items[0];
    Declaration inner = declaration_at(reader, 1, type);
    bool inside = false;
    if (!machine_in_domain(reader->problem->machine, &inner, NULL, row, &inside) || inside) {
        return inside;
    }
    reader->faulty_line = line;
    return VECTOR_PUSH(reader->problem->task, &reader->path, index) &&
           refuse_item(reader, type, row);
}

static bool find_lengths(InputReader *reader) {
    const Domain *domain = &reader->declaration->domain;
    for (int level = 0; level < domain->depth; level++) {
        const Bounds *bounds = &domain->lengths[level];
        Value length = integer_value(-1);
        bool fixed = bounds->low && bounds->low == bounds->high;
        if (fixed && !machine_evaluate(reader->problem->machine, bounds->low, NULL, 0, &length)) {
            return false;
        }
        if (fixed && length.integer < 0) {
            return task_invalid(reader->problem->task, NOWHERE,
                                "%s would have a length of %" PRId64, item_name(reader),
                                length.integer);
        }
        if (!VECTOR_PUSH(reader->problem->task, reader->lengths, length.integer)) {
            return false;
        }
    }
    return true;
}

bool start_variable(InputReader *reader, const Declaration *declaration) {
    reader->declaration = declaration;
    reader->lengths->count = reader->path.count = 0;
    return find_lengths(reader);
}

// Whether a bound may depend on a list that its own `read ... times` has yet to set.
static bool may_use_list(const Node *node, const void *unused) {
    return type_is_sequence(node->type) ||
           (node->kind == NODE_HELPER && (node->count > 0 || node->helper->recursive ||
                                          node_any(node->helper->body, may_use_list, unused)));
}

Column expected_numbers(InputReader *reader, const Declaration *declaration) {
    const Bounds *items = &declaration->domain.items;
    const Node *nodes[] = {items->low, items->high};
    Value ends[] = {integer_value(INT64_MIN), integer_value(INT64_MAX)};
    Task *task = reader->problem->task;
    bool is_known = !items->members;
    for (int i = 0; is_known && i < 2; i++) {
        if (nodes[i] && nodes[i]->kind == NODE_INTEGER) {
            ends[i].integer = nodes[i]->integer;
        } else if (nodes[i]) {
            is_known = !(declaration->is_column && node_any(nodes[i], may_use_list, NULL)) &&
                       machine_evaluate(reader->problem->machine, nodes[i], NULL, 0, &ends[i]);
        }
    }
    if (task_is_invalid(task) || task->error.failure == FAILURE_OVERFLOW) {
        task_clear(task);
    }
    return is_known ? (Column){NULL, ends[0].integer, ends[1].integer} : (Column){NULL, 1, 0};
}

bool check_domain(InputReader *reader, Value value) {
    Task *task = reader->problem->task;
    bool inside = false;
    if (!reader->is_doubtful || (reader->waiting && reader->waiting->failure == FAILURE_INVALID) ||
        (machine_in_domain(reader->problem->machine, reader->declaration, NULL, value, &inside) &&
         (inside || refuse_item(reader, reader->declaration->variable.type, value)))) {
        return true;
    }
    if (reader->waiting && task_is_invalid(task)) {
        *reader->waiting = task->error;
        reader->faulty_line = reader->faulty_line ? reader->faulty_line : reader->tokens->line;
        task_clear(task);
    }
    return !task_failed(task);
}

bool start_reading(InputReader *reader, const Declaration *declaration) {
    reader->lines.count = 0;
    reader->is_doubtful = false;
    reader->expected = expected_numbers(reader, declaration);
    return !task_failed(reader->problem->task) && start_variable(reader, declaration);
}

bool finish_reading(InputReader *reader, Value *value) {
    return read_value(reader, reader->declaration->variable.type, value) &&
           check_domain(reader, *value);
}

bool read_variable(InputReader *reader, const Declaration *declaration, Value *value) {
    if (!start_reading(reader, declaration)) {
        return false;
    }
    Column number = {value, reader->expected.low, reader->expected.high};
    if (declaration->variable.type == &type_integer &&
        tokens_take_rows(reader->tokens, &number, 1, 0, 1)) {
        reader->starts_line = false;
        return true;
    }
    return finish_reading(reader, value);
}

InputReader input_reader_open(Problem *problem, Tokens *tokens) {
    return (InputReader){.problem = problem,
                         .tokens = tokens,
                         .lengths = &problem->lengths,
                         .scratch = machine_scratch(problem->machine),
                         .starts_line = true};
}

bool input_reader_close(InputReader *reader, bool succeeded) {
    if (!succeeded && task_is_invalid(reader->problem->task)) {
        task_prefix_message(reader->problem->task, "line %" PRId64 " of %s: ",
                            reader->faulty_line ? reader->faulty_line : reader->tokens->line,
                            reader->tokens->name);
    }
    VECTOR_FREE(&reader->path);
    VECTOR_FREE(&reader->lines);
    VECTOR_FREE(&reader->gathered);
    return succeeded;
}
