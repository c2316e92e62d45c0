#include "pattern/simplify/sheet.h"

#include <string.h>

#include "base/numbers.h"
#include "rules/expression.h"
#include "rules/typing/checker.h"

enum {
    FORMULAS_A_COPY = 200,
    TYPING_STEPS = 20, // for each node
    SLOWEST_ROW_STEPS = 100000,
    SPARE_ROW_STEPS = 500,
    ALL_ROWS_STEPS = 400000,
};

static void close_copy(Sheet *sheet) {
    machine_destroy(sheet->machine);
    game_destroy(sheet->game);
    sheet->machine = NULL;
    sheet->game = NULL;
}

void sheet_close(Sheet *sheet) {
    close_copy(sheet);
    VECTOR_FREE(&sheet->rows);
    VECTOR_FREE(&sheet->refuters);
}

static bool renew_copy(Sheet *sheet) {
    const Game *rules = sheet->layout->game;
    size_t length = strlen(rules->source);
    close_copy(sheet);
    sheet->formula_count = 0;
    sheet->game = game_parse(rules->task, rules->source, length, false);
    sheet->machine = sheet->game ? machine_create(sheet->game, WIDTH_64) : NULL;
    bool done = sheet->machine && task_charge(rules->task, (int64_t)length);
    if (done) {
        sheet->game->checker->prefers_input = sheet->layout->is_input;
    }
    for (int i = 0; done && i < rules->parameter_count; i++) {
        Value value;
        done = !machine_has_parameter(sheet->model, i) ||
               (machine_parameter(sheet->model, i, &value) &&
                machine_set_parameter(sheet->machine, i, value));
    }
    if (!done) {
        close_copy(sheet);
    }
    return done;
}

static const Formula *type_tree(Sheet *sheet, const Node *tree, bool is_condition) {
    Task *task = machine_task(sheet->model);
    if (!tree || !task_charge(task, TYPING_STEPS * (int64_t)tree->weight) ||
        ((!sheet->game || ++sheet->formula_count == FORMULAS_A_COPY) && !renew_copy(sheet))) {
        return NULL;
    }
    const Formula *formula = formula_create(sheet->game, tree, is_condition);
    task_forgive_invalid(task);
    // Out of its loop, a bound name may mean a state variable, of which an input has none.
    for (int i = 0; formula && sheet->layout->is_input && i < sheet->game->state_count; i++) {
        formula = node_uses(formula->root, &sheet->game->state[i].variable) ? NULL : formula;
    }
    return formula;
}

static int64_t value_on_row(Sheet *sheet, const Formula *formula, int64_t index) {
    Task *task = machine_task(sheet->model);
    const Layout *layout = sheet->layout;
    Value row[MOST_COLUMNS];
    Value value = {0};
    dataset_row(sheet->rows.items[index].table, sheet->rows.items[index].index, row);
    if (!task_charge(task, 8) || !layout_enter(layout, sheet->machine, row, NULL)) {
        return NO_VALUE;
    }
    ArenaMark mark = arena_mark(machine_scratch(sheet->machine));
    Allowance outer = task_begin_attempt(task, sheet->row_steps);
    bool has_value = machine_formula(sheet->machine, formula, layout_state(layout, row),
                                     layout_turn(layout, row), &value);
    task_forgive_invalid(task);
    arena_release(machine_scratch(sheet->machine), mark);
    return task_end_attempt(task, outer) && has_value ? value.integer : NO_VALUE;
}

static bool is_right(Sheet *sheet, const Formula *formula, int64_t index) {
    return value_on_row(sheet, formula, index) == sheet->rows.items[index].wanted;
}

bool sheet_admit(Sheet *sheet, const Node *tree) {
    Task *task = machine_task(sheet->model);
    const Formula *formula = type_tree(sheet, tree, sheet->is_condition);
    int64_t start = task_steps(task);
    int64_t slowest = 0;
    int64_t count = 0;
    sheet->row_steps = SLOWEST_ROW_STEPS;
    for (; formula && count < sheet->rows.count && task_steps(task) - start < ALL_ROWS_STEPS;
         count++) {
        int64_t before = task_steps(task);
        if (!is_right(sheet, formula, count)) {
            return false;
        }
        slowest = larger(slowest, task_steps(task) - before);
    }
    sheet->rows.count = count;
    sheet->row_steps = 2 * slowest + SPARE_ROW_STEPS;
    return count > 0;
}

bool sheet_fits(Sheet *sheet, const Node *tree) {
    const Formula *formula = type_tree(sheet, tree, sheet->is_condition);
    for (int64_t i = 0; formula && i < sheet->refuters.count; i++) {
        if (!is_right(sheet, formula, sheet->refuters.items[i])) {
            return false;
        }
    }
    for (int64_t i = 0; formula && i < sheet->rows.count; i++) {
        if (!is_right(sheet, formula, i)) {
            (void)VECTOR_PUSH(machine_task(sheet->model), &sheet->refuters, i);
            return false;
        }
    }
    return formula != NULL;
}

bool sheet_advance_refuters(Sheet *sheet, int count) {
    int64_t *refuters = sheet->refuters.items;
    bool was_beyond = false;
    for (int64_t i = 0; i < sheet->refuters.count; i++) {
        SheetRow displaced = sheet->rows.items[i];
        sheet->rows.items[i] = sheet->rows.items[refuters[i]];
        sheet->rows.items[refuters[i]] = displaced;
        was_beyond |= refuters[i] >= count;
        for (int64_t later = i + 1; later < sheet->refuters.count; later++) {
            refuters[later] = refuters[later] == i ? refuters[i] : refuters[later];
        }
        refuters[i] = i;
    }
    return was_beyond;
}

bool sheet_values(Sheet *sheet, const Node *tree, int count, int64_t *values) {
    const Formula *formula = type_tree(sheet, tree, false);
    for (int i = 0; formula && i < count; i++) {
        values[i] = value_on_row(sheet, formula, i);
    }
    return formula && !task_failed(machine_task(sheet->model));
}
