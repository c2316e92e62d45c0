// Picks the rows that algorithms are fitted to, and evaluates texts on them.
#include "pattern/algorithms/inquiry.h"

#include <string.h>

#include "base/numbers.h"

enum {
    LEAST_ROWS = 2 * PROBE_ROWS,
    ENTERING_STEPS = 10, // for a row's parameters
    PARSING_STEPS = 4,   // for each character of a text that is parsed and typed
};

static bool is_small(const Type *type, Value value) {
    if (!type_is_sequence(type)) {
        return magnitude(value.integer) <= LARGEST_ITEM;
    }
    bool small = value.list->length <= MOST_ITEMS;
    for (int64_t i = 0; small && i < value.list->length; i++) {
        small = is_small(type_stored_at(type, i), value.list->items[i]);
    }
    return small;
}

static bool is_usable(const Inquiry *inquiry, const Value *row, int64_t result) {
    const Layout *layout = inquiry->layout;
    bool usable = magnitude(result) <= LARGEST_ITEM && layout_turn(layout, row) == inquiry->turn;
    for (int column = 0; usable && column < layout->width - 1; column++) {
        const Type *type = layout_variable(layout, column)->type;
        usable = !type_is_sequence(type) || is_small(type, row[column]);
    }
    return usable;
}

// Lost rows and others alternate, so that a wrong feature shows within a few. Of numbers, every
// eighth is 0, since zeros tell little.
bool inquiry_pick_rows(Inquiry *inquiry) {
    const Dataset *examples = inquiry->study->examples;
    int64_t count = dataset_count(examples);
    int64_t *order = arena_allocate(inquiry->arena, 2 * count + 1, sizeof *order);
    if (!order || examples->grid) {
        return false;
    }
    int64_t *kinds[2] = {order, order + count};
    int64_t left[2] = {0, 0};
    int width = inquiry->layout->width;
    bool outcomes = true;
    for (int64_t i = 0; i < count; i++) {
        int64_t result = examples->results.items[i];
        outcomes &= inquiry->layout->measure == MEASURE_OUTCOME || result == 0 || result == 1;
        if (is_usable(inquiry, &examples->cells.items[i * width], result)) {
            kinds[result != 0][left[result != 0]++] = i;
        }
    }
    inquiry->is_verdict = outcomes;
    if (left[0] + left[1] < LEAST_ROWS || smaller(left[!outcomes], left[1]) < PROBE_ROWS / 2) {
        return false;
    }
    Random random = {0};
    random_shuffle(&random, kinds[0], left[0]);
    random_shuffle(&random, kinds[1], left[1]);
    inquiry->row_count = (int)smaller(MOST_ROWS, left[0] + left[1]);
    for (int row = 0; row < inquiry->row_count; row++) {
        int kind = row % (outcomes ? 2 : 8) != 0;
        kind = left[kind] > 0 ? kind : !kind;
        int64_t index = kinds[kind][--left[kind]];
        inquiry->examples[row] = index;
        inquiry->rows[row] = &examples->cells.items[index * width];
        inquiry->results[row] = (int32_t)examples->results.items[index];
    }
    return true;
}

static const char *finish(Inquiry *inquiry, Text *text) {
    const char *finished = text_finish(text, inquiry->arena);
    return finished ? finished : "";
}

const char *phrase(Inquiry *inquiry, const char *format, ...) {
    Text text = {.task = inquiry->task};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return finish(inquiry, &text);
}

const char *phrase_of(Inquiry *inquiry, const Node *expression) {
    Text text = {.task = inquiry->task};
    expression_print(&text, expression);
    return finish(inquiry, &text);
}

const char *phrase_plus(Inquiry *inquiry, const char *sum, int64_t factor, const char *term) {
    const char *sign = factor < 0 ? "-" : *sum ? "+" : "";
    long long size = (long long)magnitude(factor);
    return factor == 0              ? sum
           : strcmp(term, "1") == 0 ? phrase(inquiry, "%s %s %lld", sum, sign, size)
           : size == 1              ? phrase(inquiry, "%s %s (%s)", sum, sign, term)
                                    : phrase(inquiry, "%s %s %lld * (%s)", sum, sign, size, term);
}

static const char *name_variables(Inquiry *inquiry, const char *text) {
    Text named = {.task = inquiry->task};
    const Node *names['z' - 'a' + 1] = {0};
    for (const char *next = text; *next; next++) {
        if (*next != '$' || next[1] < 'a' || next[1] > 'z') {
            text_append_bytes(&named, next, 1);
            continue;
        }
        const Node **name = &names[*++next - 'a'];
        if (!*name) {
            *name = vocabulary_fresh_name(inquiry->study->vocabulary, phrase(inquiry, "%c", *next));
        }
        expression_print(&named, *name);
    }
    return finish(inquiry, &named);
}

const Node *phrase_parse(Inquiry *inquiry, const char *text, Arena *arena) {
    return expression_fill(arena, name_variables(inquiry, text), "", NULL);
}

// A guessed text may be ill typed or have no value. That only drops the guess.
static bool forgive(Inquiry *inquiry, bool done) {
    task_forgive_invalid(inquiry->task);
    return done;
}

static const Formula *compile(Inquiry *inquiry, const char *text, bool condition) {
    if (!inquiry_goes_on(inquiry, PARSING_STEPS * (int64_t)strlen(text))) {
        return NULL;
    }
    const Formula *formula =
        formula_parse(inquiry->layout->game, name_variables(inquiry, text), condition);
    forgive(inquiry, true);
    return formula;
}

const Formula *inquiry_compile(Inquiry *inquiry, const char *text) {
    // A formula must be an integer, so the text is typed inside `len([...])` and then taken out of
    // it.
    const Formula *whole = compile(inquiry, phrase(inquiry, "len([(%s)])", text), false);
    if (!whole || !node_calls(whole->root, BUILTIN_LEN)) {
        return NULL;
    }
    Formula part = *whole;
    part.root = whole->root->children[0]->children[0];
    return arena_copy(inquiry->arena, &part, sizeof part);
}

bool inquiry_value(Inquiry *inquiry, const Formula *formula, const Value *row, Value *value) {
    const Layout *layout = inquiry->layout;
    Machine *machine = inquiry->study->vocabulary->machine;
    ArenaMark mark = arena_mark(machine_scratch(machine));
    bool done =
        layout_enter(layout, machine, row, NULL) &&
        machine_formula(machine, formula, layout_state(layout, row), inquiry->turn, value) &&
        value_copy(inquiry->arena, WIDTH_64, formula->root->type, *value, value);
    arena_release(machine_scratch(machine), mark);
    return forgive(inquiry, done) && task_charge(inquiry->task, ENTERING_STEPS);
}

const Type *inquiry_evaluate(Inquiry *inquiry, const char *text, int count, Value *values) {
    const Formula *formula = inquiry_compile(inquiry, text);
    bool done = formula != NULL;
    for (int row = 0; done && row < count; row++) {
        done = inquiry_value(inquiry, formula, inquiry->rows[row], &values[row]);
    }
    return done ? formula->root->type : NULL;
}

bool inquiry_feature(Inquiry *inquiry, const char *text, int count, Feature *feature) {
    Value values[MOST_ROWS];
    const Type *type = inquiry_evaluate(inquiry, text, count, values);
    bool done = type && type_is_number(type);
    for (int i = 0; done && i < count; i++) {
        done = term_value(values[i].integer) != UNDEFINED;
        feature->values[i] = term_value(values[i].integer);
    }
    feature->text = text;
    return done;
}

bool inquiry_holds(Inquiry *inquiry, const char *condition) {
    Value values[PROBE_ROWS];
    bool holds = inquiry_evaluate(inquiry, condition, PROBE_ROWS, values) == &type_boolean;
    for (int row = 0; holds && row < PROBE_ROWS; row++) {
        holds = values[row].integer;
    }
    return holds;
}

void inquiry_seed(Inquiry *inquiry, const char *text) {
    if (inquiry->seed_count < MOST_SEEDS) {
        inquiry->seeds[inquiry->seed_count++] = text;
    }
}

void inquiry_offer(Inquiry *inquiry, const char *formula, const char *draws) {
    const Layout *layout = inquiry->layout;
    const Dataset *examples = inquiry->study->examples;
    Machine *machine = inquiry->study->vocabulary->machine;
    Claim claim = {.measure = layout->measure,
                   .formula = compile(inquiry, formula, layout->measure == MEASURE_OUTCOME),
                   .draws = draws ? compile(inquiry, draws, true) : NULL};
    bool fits = claim.formula && !draws == !claim.draws;
    // The newest examples come first, since they refuted earlier guesses and so are likeliest to
    // fail.
    for (int64_t i = dataset_count(examples) - 1; fits && i >= 0; i--) {
        const Value *row = &examples->cells.items[i * layout->width];
        ArenaMark mark = arena_mark(machine_scratch(machine));
        Value value;
        fits = layout_turn(layout, row) != inquiry->turn ||
               (layout_enter(layout, machine, row, NULL) &&
                claim_evaluate(machine, &claim, layout_state(layout, row), inquiry->turn, &value) &&
                value.integer == examples->results.items[i]);
        arena_release(machine_scratch(machine), mark);
    }
    if (forgive(inquiry, fits)) {
        inquiry->formula = formula;
        inquiry->draws = draws;
    }
}
