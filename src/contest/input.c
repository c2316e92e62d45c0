#include "contest/input.h"

#include <inttypes.h>

#include "base/numbers.h"
#include "base/unicode.h"
#include "contest/case_limits.h"
#include "rules/columns.h"

// A list gets all its memory at once if that is at most this part of what is left. A huge length in
// a short input is thus no reason to run out.
enum { TRUSTED_PARTS = 8 };

// The reading of one variable.
typedef struct {
    Problem *problem;
    Tokens *tokens;
    Arena *scratch;
    const Declaration *declaration;
    Integers lengths;       // for each level of the domain; -1 where it is not fixed
    Integers path;          // the indexes of the item being read
    Integers lines;         // the index and the line of each outermost item that was read singly
    Column expected;        // numbers that are known to be in the domain
    bool is_doubtful;       // the value may be outside the domain
    VECTOR(Value) gathered; // the items of the lists that are not yet complete
    bool starts_line;       // nothing of its line was read yet
    int64_t faulty_line;    // 0 for that of the latest token
    // While the line may be the one that ends the cases, a value outside its domain is kept, and
    // the first such error waits here.
    bool may_end;
    Error waiting;
    bool has_ended;
} Reader;

// The item at the reader's path: "edges[3][0]".
static const char *item_name(const Reader *reader) {
    Text name = {.task = reader->problem->task};
    text_append(&name, reader->declaration->variable.name);
    for (int64_t i = 0; i < reader->path.count; i++) {
        text_format(&name, "[%" PRId64 "]", reader->path.items[i]);
    }
    const char *finished = text_finish(&name, reader->scratch);
    return finished ? finished : reader->declaration->variable.name;
}

static bool take_token(Reader *reader, Token *token) {
    reader->starts_line = false;
    return tokens_next(reader->tokens, token) &&
           (token->length > 0 || task_invalid(reader->problem->task, NOWHERE,
                                              "it ends where %s should be", item_name(reader)));
}

// Whoever types input by hand may write 1e12 or 10^6, as on the command line.
static bool read_integer(Reader *reader, Value *value) {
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

static bool read_string(Reader *reader, int64_t length, Value *value) {
    Token token = {"", 0};
    reader->is_doubtful = true;
    return (length == 0 || take_token(reader, &token)) &&
           string_create(reader->scratch, token.bytes, token.length, value);
}

// The declaration that the items at a level of the variable would have.
static Declaration declaration_at(const Reader *reader, int level, const Type *type) {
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
static bool starts_open_list(Reader *reader, int level, const Type *type, bool *more) {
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

static bool read_value(Reader *reader, const Type *type, Value *value);

static bool note_line(Reader *reader, int64_t index) {
    Task *task = reader->problem->task;
    return tokens_more(reader->tokens, &(bool){false}) &&
           VECTOR_PUSH(task, &reader->lines, index) &&
           VECTOR_PUSH(task, &reader->lines, reader->tokens->cursor_line);
}

static bool read_item(Reader *reader, const Type *type, int64_t index, Value *item) {
    Task *task = reader->problem->task;
    if (!task_charge(task, 1) || !VECTOR_PUSH(task, &reader->path, index) ||
        !read_value(reader, type_stored_at(type, index), item)) {
        return false;
    }
    reader->path.count--;
    return true;
}

// Lists of one length that are filled side by side, a row at a time.
typedef struct Table {
    const Type *type; // of the variable, or of the list in it
    int width;
    int64_t length;
    Column *columns;
    Value *lists;
    bool is_plain; // every item is a number
    bool (*read_row)(Reader *reader, const struct Table *table, int64_t row);
} Table;

// Gives each list room for so many rows, and keeps the first `kept`.
static bool make_room(Reader *reader, const Table *table, int64_t room, int64_t kept) {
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

// Plain rows are taken in bulk, and any other by `read_row`, which also words the errors.
static bool read_table(Reader *reader, const Table *table) {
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

static bool read_one_item(Reader *reader, const Table *table, int64_t row) {
    reader->starts_line |= table->type->items[0]->kind == TYPE_LIST;
    return read_item(reader, table->type, row, &table->columns->items[row]);
}

static bool read_fixed_list(Reader *reader, const Type *type, int64_t length, Value *value) {
    Column column = reader->expected;
    bool is_plain = type->kind == TYPE_LIST && type->items[0] == &type_integer;
    return read_table(reader, &(Table){type, 1, length, &column, value, is_plain, read_one_item});
}

static bool read_open_list(Reader *reader, const Type *type, Value *value) {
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

static bool read_value(Reader *reader, const Type *type, Value *value) {
    int64_t level = reader->path.count;
    int64_t length = level < reader->lengths.count ? reader->lengths.items[level] : -1;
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
static int64_t line_of_item(const Reader *reader, int64_t index) {
    for (int64_t i = 0; i < reader->lines.count; i += 2) {
        if (reader->lines.items[i] == index) {
            return reader->lines.items[i + 1];
        }
    }
    return 0;
}

// Fails on the innermost item that is outside its domain, or else on the value itself.
static bool refuse_item(Reader *reader, const Type *type, Value value) {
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

static bool find_lengths(Reader *reader) {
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
        if (!VECTOR_PUSH(reader->problem->task, &reader->lengths, length.integer)) {
            return false;
        }
    }
    return true;
}

static bool start_variable(Reader *reader, const Declaration *declaration) {
    reader->declaration = declaration;
    reader->lengths.count = reader->path.count = 0;
    return find_lengths(reader);
}

// Whether a bound may depend on a list that its own `read ... times` has yet to set.
static bool may_use_list(const Node *node, const void *unused) {
    return type_is_sequence(node->type) ||
           (node->kind == NODE_HELPER && (node->count > 0 || node->helper->recursive ||
                                          node_any(node->helper->body, may_use_list, unused)));
}

// The range of a variable's numbers. It is empty where that takes more than arithmetic to tell, and
// the whole value is then tested afterwards.
static Column expected_numbers(Reader *reader, const Declaration *declaration) {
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

static bool check_domain(Reader *reader, Value value) {
    Task *task = reader->problem->task;
    bool inside = false;
    if (!reader->is_doubtful || reader->waiting.failure == FAILURE_INVALID ||
        (machine_in_domain(reader->problem->machine, reader->declaration, NULL, value, &inside) &&
         (inside || refuse_item(reader, reader->declaration->variable.type, value)))) {
        return true;
    }
    if (reader->may_end && task_is_invalid(task)) {
        reader->waiting = task->error;
        reader->faulty_line = reader->faulty_line ? reader->faulty_line : reader->tokens->line;
        task_clear(task);
    }
    return !task_failed(task);
}

static bool start_reading(Reader *reader, const Declaration *declaration) {
    reader->lines.count = 0;
    reader->is_doubtful = false;
    reader->expected = expected_numbers(reader, declaration);
    return !task_failed(reader->problem->task) && start_variable(reader, declaration);
}

// The value is in the reader's scratch arena.
static bool read_variable(Reader *reader, const Declaration *declaration, Value *value) {
    return start_reading(reader, declaration) &&
           read_value(reader, declaration->variable.type, value) && check_domain(reader, *value);
}

static bool read_and_spread_row(Reader *reader, const Table *table, int64_t row) {
    ArenaMark mark = arena_mark(reader->scratch);
    Value whole;
    bool read = read_item(reader, table->type, row, &whole);
    for (int i = 0; read && i < table->width; i++) {
        table->columns[i].items[row] = whole.list->items[i];
    }
    arena_release(reader->scratch, mark);
    return read;
}

// Reads a list of short rows as the list of its columns.
static bool read_as_columns(Reader *reader, const Declaration *declaration, Value *value) {
    Column columns[WIDEST_ROW];
    Table table = {declaration->variable.type, row_width(declaration), .columns = columns,
                   .is_plain = true, .read_row = read_and_spread_row};
    table.lists = list_create(reader->scratch, table.width, value);
    if (!table.lists || !start_reading(reader, declaration)) {
        return false;
    }
    table.length = reader->lengths.items[0];
    for (int i = 0; i < table.width; i++) {
        columns[i] = reader->expected;
    }
    if (!read_table(reader, &table)) {
        return false;
    }
    ArenaMark mark = arena_mark(reader->scratch);
    Value rows;
    bool fits = !reader->is_doubtful || (rows_of_columns(reader->scratch, value->list, &rows) &&
                                         check_domain(reader, rows));
    arena_release(reader->scratch, mark);
    return fits;
}

// Gives up the value that the last case gave a variable, where holding it beside the next would
// cost much. A small one stays, since all that was solved is kept if it comes again.
static void drop_large_value(Problem *problem, int variable) {
    enum { LARGE_VALUE = 1 << 17 };
    int index = problem->first_read + variable;
    Value old;
    if (machine_has_parameter(problem->machine, index) &&
        machine_held_parameter(problem->machine, index, &old) &&
        value_size(problem_variable(problem, variable)->variable.type, old, LARGE_VALUE) >
            LARGE_VALUE) {
        machine_unset_parameter(problem->machine, index);
    }
}

// Reads a variable and sets it. A list is read into memory that the machine then takes over.
static bool read_and_set(Reader *reader, int variable) {
    Problem *problem = reader->problem;
    const Declaration *declaration = problem_variable(problem, variable);
    Value value;
    if (!type_is_sequence(declaration->variable.type) || problem->machine != problem->narrow) {
        return read_variable(reader, declaration, &value) && problem_set(problem, variable, value);
    }
    drop_large_value(problem, variable);
    Arena own = {.task = problem->task};
    reader->scratch = &own;
    bool has_columns = row_width(declaration) > 0 && !problem->options.plain;
    bool read = (has_columns ? read_as_columns : read_variable)(reader, declaration, &value);
    reader->scratch = machine_scratch(problem->machine);
    if (read) {
        (has_columns ? machine_adopt_columns : machine_adopt_parameter)(
            problem->machine, problem->first_read + variable, value, &own);
    }
    arena_free(&own);
    return read;
}

static bool read_row_of_variables(Reader *reader, const Table *table, int64_t row) {
    const Declaration *first = reader->declaration;
    bool read = true;
    for (int i = 0; read && i < table->width; i++) {
        reader->starts_line = i == 0;
        reader->expected = table->columns[i];
        read = start_variable(reader, &first[i]) &&
               read_item(reader, first[i].variable.type, row, &table->columns[i].items[row]);
    }
    reader->declaration = first;
    return read;
}

// Reads the variables of a statement that ends with `times`, which has `count` from `first` on.
static bool read_columns(Reader *reader, int first, int count) {
    Problem *problem = reader->problem;
    const Declaration *variables = problem_variable(problem, first);
    Table table = {.width = count,
                   .columns = arena_allocate(reader->scratch, count, sizeof(Column)),
                   .lists = arena_allocate(reader->scratch, count, sizeof(Value)),
                   .is_plain = true,
                   .read_row = read_row_of_variables};
    bool read = table.columns && table.lists && start_reading(reader, variables);
    table.length = read && reader->lengths.count > 0 ? reader->lengths.items[0] : 0;
    for (int i = 0; read && i < count; i++) {
        table.columns[i] = expected_numbers(reader, &variables[i]);
        table.is_plain &= variables[i].variable.type->items[0] == &type_integer;
    }
    read = read && !task_failed(problem->task) && read_table(reader, &table);
    for (int i = 0; read && i < count; i++) {
        read = start_variable(reader, &variables[i]) && check_domain(reader, table.lists[i]) &&
               problem_set(problem, first + i, table.lists[i]);
    }
    return read;
}

static Reader reader_open(Problem *problem, Tokens *tokens) {
    return (Reader){.problem = problem,
                    .tokens = tokens,
                    .scratch = machine_scratch(problem->machine),
                    .starts_line = true};
}

static bool reader_close(Reader *reader, bool succeeded) {
    if (!succeeded && task_is_invalid(reader->problem->task)) {
        task_prefix_message(reader->problem->task, "line %" PRId64 " of %s: ",
                            reader->faulty_line ? reader->faulty_line : reader->tokens->line,
                            reader->tokens->name);
    }
    VECTOR_FREE(&reader->lengths);
    VECTOR_FREE(&reader->path);
    VECTOR_FREE(&reader->lines);
    VECTOR_FREE(&reader->gathered);
    return succeeded;
}

Declaration input_count_declaration(const Game *game) {
    return (Declaration){
        .variable = {.name = "the number of cases", .kind = VARIABLE_LOCAL, .type = &type_integer},
        .origin = ORIGIN_READ,
        .domain = {.items = *game->cases}};
}

bool input_read_count(Problem *problem, Tokens *tokens, int64_t *count) {
    Value value = integer_value(problem->game->cases_until ? UNCOUNTED_CASES : 1);
    bool read = true;
    problem->totals = (Totals){0};
    if (problem->game->cases && !problem->game->cases_until) {
        Declaration declaration = input_count_declaration(problem->game);
        Reader reader = reader_open(problem, tokens);
        read = reader_close(&reader, read_variable(&reader, &declaration, &value));
    }
    *count = value.integer;
    return read;
}

// Reads the variables from `first` up to `end`.
static bool read_variables(Reader *reader, int first, int end) {
    Problem *problem = reader->problem;
    bool read = true;
    for (int i = first, count = 1; read && i < end; i += count) {
        const Declaration *declaration = problem_variable(problem, i);
        reader->starts_line = i == 0 || declaration->line != problem_variable(problem, i - 1)->line;
        count = declaration->is_column ? game_column_count(problem->game, declaration) : 1;
        read = declaration->is_column ? read_columns(reader, i, count) : read_and_set(reader, i);
    }
    return read;
}

// Reads as far as the condition of `cases until` needs. Where it holds, the rest of the line is
// passed over, since statements end their input with "0" and with "0 0" alike.
static bool read_to_sentinel(Reader *reader) {
    Problem *problem = reader->problem;
    Value ends = {0};
    reader->may_end = true;
    bool read = read_variables(reader, 0, problem->game->sentinel_count) &&
                machine_evaluate(problem->machine, problem->game->sentinel, NULL, 0, &ends);
    reader->may_end = false;
    reader->has_ended = ends.integer;
    if (!reader->has_ended && reader->waiting.failure == FAILURE_INVALID &&
        (read || task_is_invalid(problem->task))) {
        problem->task->error = reader->waiting;
        return false;
    }
    for (bool more = reader->has_ended; read && more;) {
        read = tokens_more_on_line(reader->tokens, &more) &&
               (!more || tokens_next(reader->tokens, &(Token){0}));
    }
    return read;
}

// Says which case the pending failure is about, where the format has cases. Returns false.
static bool name_case(Problem *problem) {
    if (problem->game->cases) {
        task_prefix_message(problem->task, "case %" PRId64 ": ", problem->case_number);
    }
    return false;
}

// With `cases 1..100 until C`: whether there may be so many cases, or without `is_final` more.
static bool check_case_count(Problem *problem, int64_t count, bool is_final) {
    Declaration declaration = input_count_declaration(problem->game);
    declaration.domain.items.low = is_final ? declaration.domain.items.low : NULL;
    bool inside = false;
    if (!machine_in_domain(problem->machine, &declaration, NULL, integer_value(count), &inside)) {
        return false;
    }
    declaration = input_count_declaration(problem->game);
    return inside ||
           machine_require_domain(problem->machine, &declaration, NULL, integer_value(count));
}

// A case of a whole input may be the end of the cases, and counts towards the limits on them all.
static Flow read_case(Problem *problem, Tokens *tokens, int64_t number, bool is_of_input) {
    const Game *game = problem->game;
    Reader reader = reader_open(problem, tokens);
    ArenaMark mark = arena_mark(reader.scratch);
    int early = is_of_input ? game->sentinel_count : 0;
    bool read = problem_begin_case(problem, number) && (early == 0 || read_to_sentinel(&reader));
    if (read && !reader.has_ended) {
        read = read_variables(&reader, early, problem_read_count(problem)) &&
               case_check_requirements(problem) && (!is_of_input || case_check_totals(problem)) &&
               (!is_of_input || !game->cases_until || check_case_count(problem, number, false));
    }
    arena_release(reader.scratch, mark);
    if (!reader_close(&reader, read)) {
        return flow_if(name_case(problem));
    }
    return reader.has_ended ? FLOW_STOP : FLOW_CONTINUE;
}

bool input_read_case(Problem *problem, Tokens *tokens, int64_t number) {
    return read_case(problem, tokens, number, false) == FLOW_CONTINUE;
}

Flow input_next_case(Problem *problem, Tokens *tokens, int64_t number, int64_t count) {
    if (count != UNCOUNTED_CASES) {
        return number > count ? FLOW_STOP : read_case(problem, tokens, number, true);
    }
    bool more = false;
    if (!tokens_more(tokens, &more)) {
        return FLOW_FAILED;
    }
    if (!more && problem->game->sentinel) {
        return flow_if(task_invalid(problem->task, problem->game->sentinel->place,
                                    "%s ends after %" PRId64 " case%s, without the line that makes "
                                    "the condition of `until` true",
                                    tokens->name, number - 1, number == 2 ? "" : "s"));
    }
    Flow flow = more ? read_case(problem, tokens, number, true) : FLOW_STOP;
    return flow != FLOW_STOP || check_case_count(problem, number - 1, true) ? flow : FLOW_FAILED;
}

bool input_read_end(Problem *problem, Tokens *tokens) {
    Token extra;
    if (!tokens_next(tokens, &extra)) {
        return false;
    }
    if (extra.length == 0) {
        return true;
    }
    Task *task = problem->task;
    task_record(task, FAILURE_INVALID, NOWHERE, "line %" PRId64 " of %s: %s is left over",
                tokens->line, tokens->name, token_quoted(extra).text);
    int count = problem_read_count(problem);
    if (problem->game->sentinel) {
        task_extend_message(task, " after the line that ends the cases");
    } else if (count > 0 && problem->case_number > 0) {
        task_extend_message(task, " after %s", problem_variable(problem, count - 1)->variable.name);
        if (!problem->game->cases) {
            task_extend_message(
                task,
                "; an input of several cases needs a line such as `cases 1..100` in the rules");
        }
        name_case(problem);
    }
    return false;
}

bool input_answer_case(Problem *problem, Text *output) {
    return problem_answer(problem, output) || name_case(problem);
}
