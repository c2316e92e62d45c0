// Reads long lists into the memory and the form in which the machine holds them.
#include "contest/reader.h"
#include "rules/matrix.h"

static bool read_and_spread_row(InputReader *reader, const InputTable *table, int64_t row) {
    ArenaMark mark = arena_mark(reader->scratch);
    Value whole;
    bool read = read_item(reader, table->type, row, &whole);
    for (int i = 0; read && i < table->width; i++) {
        table->columns[i].items[row] = whole.list->items[i];
    }
    arena_release(reader->scratch, mark);
    return read;
}

static bool read_short_rows(InputReader *reader, Matrix *matrix) {
    Column columns[WIDEST_ROW];
    for (int i = 0; i < matrix->width; i++) {
        columns[i] = reader->expected;
    }
    InputTable table = {reader->declaration->variable.type,
                        (int)matrix->width,
                        matrix->height,
                        columns,
                        matrix->columns,
                        true,
                        read_and_spread_row};
    if (!read_table(reader, &table)) {
        return false;
    }
    ArenaMark mark = arena_mark(reader->scratch);
    Value rows;
    bool fits = !reader->is_doubtful ||
                (matrix_rows(reader->scratch, matrix, &rows) && check_domain(reader, rows));
    arena_release(reader->scratch, mark);
    return fits;
}

// Reads any row of a grid, and words the error of one that does not belong.
static bool read_grid_row(InputReader *reader, int64_t index, uint8_t *cells) {
    ArenaMark mark = arena_mark(reader->scratch);
    int64_t line = reader->tokens->cursor_line;
    Value row;
    reader->is_doubtful = false;
    bool read = read_item(reader, reader->declaration->variable.type, index, &row) &&
                (!reader->is_doubtful || check_row(reader, index, line, row));
    for (int64_t i = 0; read && i < row.list->length; i++) {
        cells[i] = (uint8_t)row.list->items[i].integer;
    }
    arena_release(reader->scratch, mark);
    return read;
}

static bool read_grid(InputReader *reader, Matrix *matrix) {
    const Node *alphabet = reader->declaration->domain.items.members;
    bool is_letter[UINT8_MAX + 1] = {0};
    for (int64_t i = 0; alphabet && i < alphabet->string.list->length; i++) {
        is_letter[alphabet->string.list->items[i].integer] = true;
    }
    uint8_t *cells = arena_take(reader->scratch, matrix->height * matrix->width);
    matrix->cells = cells;
    bool read = cells != NULL;
    for (int64_t row = 0; read && row < matrix->height; row++, cells += matrix->width) {
        read = tokens_more(reader->tokens, &(bool){false}) &&
               task_charge(reader->problem->task, 1) &&
               (tokens_take_word(reader->tokens, is_letter, cells, (size_t)matrix->width) ||
                read_grid_row(reader, row, cells));
        reader->starts_line &= matrix->width == 0;
    }
    return read;
}

// Whether the variable that is started is to be a Matrix. A grid takes its memory at once.
static bool is_matrix(const InputReader *reader) {
    const Problem *problem = reader->problem;
    const int64_t *sides = reader->lengths->items;
    return !problem->options.plain &&
           (row_width(reader->declaration) > 0 ||
            (is_grid(problem->game, reader->declaration) && sides[0] <= LONGEST_LIST &&
             sides[1] <= LONGEST_LIST &&
             (size_t)(sides[0] * sides[1]) <= memory_left(problem->task) / TRUSTED_PARTS));
}

static bool read_matrix(InputReader *reader, int index) {
    Matrix *matrix = arena_take(reader->scratch, sizeof *matrix);
    if (!matrix) {
        return false;
    }
    *matrix = (Matrix){reader->lengths->items[0], reader->lengths->items[1], .low = 1};
    if (!(row_width(reader->declaration) > 0 ? read_short_rows : read_grid)(reader, matrix)) {
        return false;
    }
    if (reader->declaration->variable.type->items[0] != &type_string) {
        matrix_measure(matrix);
    }
    machine_adopt_matrix(reader->problem->machine, index, matrix, reader->scratch);
    return true;
}

static bool read_list(InputReader *reader, int index) {
    Value value;
    if (!finish_reading(reader, &value)) {
        return false;
    }
    machine_adopt_parameter(reader->problem->machine, index, value, reader->scratch);
    return true;
}

// Gives up the value that the last case gave a variable, where holding it beside the next would
// cost much. A small one stays, since all that was solved is kept if it comes again.
static void drop_large_value(Machine *machine, int index) {
    enum { LARGE_VALUE = 1 << 17 };
    const Type *type = machine_game(machine)->parameters[index].variable.type;
    const Matrix *matrix = machine_matrix(machine, index);
    Value old;
    if (matrix ? matrix->height * matrix->width > LARGE_VALUE
               : machine_has_parameter(machine, index) && machine_parameter(machine, index, &old) &&
                     value_size(type, old, LARGE_VALUE) > LARGE_VALUE) {
        machine_unset_parameter(machine, index);
    }
}

// A list is read into memory that the machine then takes over.
bool read_and_set(InputReader *reader, int variable) {
    Problem *problem = reader->problem;
    const Declaration *declaration = problem_variable(problem, variable);
    int index = problem->first_read + variable;
    if (!type_is_sequence(declaration->variable.type) || problem->machine != problem->narrow) {
        Value value;
        return read_variable(reader, declaration, &value) && problem_set(problem, variable, value);
    }
    drop_large_value(problem->machine, index);
    problem->next_list.task = problem->task;
    reader->scratch = &problem->next_list;
    bool read = start_reading(reader, declaration) &&
                (is_matrix(reader) ? read_matrix : read_list)(reader, index);
    reader->scratch = machine_scratch(problem->machine);
    arena_release(&problem->next_list, (ArenaMark){0});
    return read;
}

static bool read_row_of_variables(InputReader *reader, const InputTable *table, int64_t row) {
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

bool read_columns(InputReader *reader, int first, int count) {
    Problem *problem = reader->problem;
    const Declaration *variables = problem_variable(problem, first);
    InputTable table = {.width = count,
                        .columns = arena_allocate(reader->scratch, count, sizeof(Column)),
                        .lists = arena_allocate(reader->scratch, count, sizeof(Value)),
                        .is_plain = true,
                        .read_row = read_row_of_variables};
    bool read = table.columns && table.lists && start_reading(reader, variables);
    table.length = read && reader->lengths->count > 0 ? reader->lengths->items[0] : 0;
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
