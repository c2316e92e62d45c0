// Random positions, for games whose state or parameters are not just integers. The cost of a search
// grows steeply with a list's length, so the length is steered by what earlier searches cost.
#include "base/numbers.h"
#include "solver/discover_oracle.h"

enum {
    DRAWS_A_ROW = 30,     // most inputs may break a `require`
    COSTLIEST_SHARE = 24, // one search may take this fraction of the steps
    LONGEST_DRAWN = 4096,
    MOST_CHOICES = 64,
    DRAW_STEPS = 100000,
    LARGE_ITEM = 63,
};

// How far items may pass the least of their domain.
static const int item_scales[ITEM_SCALES] = {1, 2, 3, 4, 7, 10, 15, 31, 63, 255, 1023, 4095, 16383};

typedef struct {
    Oracle *oracle;
    Table *table;
    Arena *arena;
    int64_t items;
    int length;
    const Value *state;
    // The members that the list in hand is made of. A few of a large alphabet make repeats likely.
    Value choices[MOST_CHOICES];
    int choice_count;
} Sampler;

static int64_t draw_below(Sampler *sampler, int64_t count) {
    return random_between(&sampler->oracle->random, 0, count - 1);
}

static bool evaluate(Sampler *sampler, const Node *node, Value *value) {
    return machine_evaluate(sampler->oracle->machine, node, sampler->state, 0, value);
}

static bool is_mentioned(const Integers *list, int64_t number) {
    for (int64_t i = 0; i < list->count; i++) {
        if (list->items[i] == number) {
            return true;
        }
    }
    return false;
}

static bool choose_members(Sampler *sampler, const Node *members) {
    Value all;
    if (!evaluate(sampler, members, &all)) {
        return false;
    }
    if (all.list->length == 0) {
        return task_invalid(sampler->oracle->task, members->place, "this domain is empty");
    }
    int wanted = (int)smaller(sampler->items + 2, MOST_CHOICES);
    sampler->choice_count = 0;
    for (int64_t i = 0; i < all.list->length && sampler->choice_count < wanted; i++) {
        Value member = all.list->items[i];
        if (all.list->length <= 3 ||
            (members->type == &type_string &&
             is_mentioned(&sampler->oracle->constants->characters, member.integer))) {
            sampler->choices[sampler->choice_count++] = member;
        }
    }
    while (sampler->choice_count < wanted) {
        sampler->choices[sampler->choice_count++] =
            all.list->items[draw_below(sampler, all.list->length)];
    }
    return true;
}

// An integer at most `span` from the least of its bounds, or from 0 where there is no least.
static bool draw_integer(Sampler *sampler, const Bounds *bounds, int64_t span, bool length,
                         Value *value) {
    Value low = {.integer = length ? 0 : INT64_MIN};
    Value high = {.integer = INT64_MAX};
    if (bounds->members) {
        bool chosen = choose_members(sampler, bounds->members);
        *value = chosen ? sampler->choices[draw_below(sampler, sampler->choice_count)] : low;
        return chosen;
    }
    if ((bounds->low && !evaluate(sampler, bounds->low, &low)) ||
        (bounds->high && !evaluate(sampler, bounds->high, &high))) {
        return false;
    }
    int64_t first = larger(low.integer, smaller(larger(high.integer, INT64_MIN / 2), 0) - span);
    int64_t last = smaller(high.integer, smaller(larger(first, 0), INT64_MAX / 2) + span);
    if (first > last || (length && first > LONGEST_DRAWN)) {
        return task_unable(sampler->oracle->task, "the domain has no small value");
    }
    value->integer = random_between(&sampler->oracle->random, first, last);
    if (length) {
        // Most short lists have been seen before.
        value->integer =
            larger(value->integer, random_between(&sampler->oracle->random, first, last));
    }
    return true;
}

static bool draw_level(Sampler *sampler, const Domain *domain, int level, Value *value) {
    if (level == domain->depth && domain->items.members) {
        *value = sampler->choices[draw_below(sampler, sampler->choice_count)];
        return true;
    }
    if (level == domain->depth) {
        return draw_integer(sampler, &domain->items, sampler->items, false, value);
    }
    Value length;
    if (!draw_integer(sampler, &domain->lengths[level], sampler->length, true, &length)) {
        return false;
    }
    Value *items = list_create(sampler->arena, larger(0, length.integer), value);
    for (int64_t i = 0; items && i < length.integer; i++) {
        if (!draw_level(sampler, domain, level + 1, &items[i])) {
            return false;
        }
    }
    return items && task_charge(sampler->oracle->task, 1 + value->list->length);
}

static bool sizes_list(const Declaration *declarations, int count, const Variable *variable) {
    for (int i = 0; i < count; i++) {
        const Domain *domain = &declarations[i].domain;
        for (int level = 0; level < domain->depth; level++) {
            if (node_uses(domain->lengths[level].high, variable)) {
                return true;
            }
        }
    }
    return false;
}

static bool draw_value(Sampler *sampler, const Declaration *declaration, Value *value) {
    const Game *game = sampler->oracle->layout->game;
    const Domain *domain = &declaration->domain;
    const Variable *variable = &declaration->variable;
    if (sizes_list(game->state, game->state_count, variable) ||
        sizes_list(game->parameters, game->parameter_count, variable)) {
        return draw_integer(sampler, &domain->items, sampler->length, true, value);
    }
    if ((domain->items.members && !choose_members(sampler, domain->items.members)) ||
        !draw_level(sampler, domain, 0, value)) {
        return false;
    }
    if (domain->depth == 0 && domain->items.members &&
        domain->items.members->type == &type_string) {
        Value character = *value;
        Value *items = list_create(sampler->arena, 1, value);
        return items && (items[0] = character, true);
    }
    return true;
}

static bool draw_parameter(Sampler *sampler, int index, Value *value) {
    Oracle *oracle = sampler->oracle;
    sampler->state = NULL;
    return draw_value(sampler, &oracle->layout->game->parameters[index], value) &&
           value_copy(sampler->arena, WIDTH_64,
                      oracle->layout->game->parameters[index].variable.type, *value, value) &&
           parameter_update(oracle->machine, index, *value);
}

static bool draw_row(Sampler *sampler, Value *row) {
    const Layout *layout = sampler->oracle->layout;
    int64_t items = sampler->items;
    bool done = true;
    for (int column = 0; done && column < layout->width - 1; column++) {
        // Among large integers, some should be much smaller than others.
        bool shrinks = items > LARGE_ITEM && draw_below(sampler, 2) == 0;
        sampler->items = items >> (shrinks ? draw_below(sampler, bit_length(items)) : 0);
        sampler->state = layout_state(layout, row);
        const Declaration *declaration = layout_declaration(layout, column);
        done = column < layout->parameter_count
                   ? draw_parameter(sampler, layout->parameters[column], &row[column])
                   : draw_value(sampler, declaration, &row[column]) &&
                         value_copy(sampler->arena, WIDTH_64, declaration->variable.type,
                                    row[column], &row[column]);
    }
    sampler->state = NULL;
    row[layout->width - 1].integer = layout->game->partizan ? draw_below(sampler, 2) : 0;
    return done;
}

bool oracle_draw(Oracle *oracle, int64_t items, int length, Arena *arena, Value *row, bool *drawn) {
    Sampler sampler = {.oracle = oracle, .arena = arena, .items = items, .length = length};
    ArenaMark mark = arena_mark(machine_scratch(oracle->machine));
    Allowance outer = task_begin_attempt(oracle->task, 0, DRAW_STEPS);
    *drawn = draw_row(&sampler, row);
    (void)oracle_forgive(oracle);
    arena_release(machine_scratch(oracle->machine), mark);
    return task_end_attempt(oracle->task, outer);
}

static bool add_position(Sampler *sampler) {
    Value row[MOST_COLUMNS] = {0};
    int64_t result = RESULT_UNKNOWN;
    return draw_row(sampler, row) && oracle_solve(sampler->oracle, row, &result) &&
           (!result_is_known(result) || table_add(sampler->table, row, result));
}

static bool note_asked(Sampler *sampler, const Position *position, int64_t result) {
    const Layout *layout = sampler->oracle->layout;
    Value row[MOST_COLUMNS];
    for (int column = 0; column < layout->width - 1; column++) {
        if (column >= layout->parameter_count) {
            row[column] = position->parts[column - layout->parameter_count];
        } else if (!machine_parameter(sampler->oracle->machine, layout->parameters[column],
                                      &row[column])) {
            return false;
        }
    }
    row[layout->width - 1].integer = position->turn;
    sampler->oracle->solved_any = true;
    return table_add(sampler->table, row, result);
}

// Answers a query by search, and notes it if the wanted measure answers it.
static bool answer_query(void *data, Query query, const Value *arguments, int turn, Value *result) {
    Sampler *sampler = data;
    Oracle *oracle = sampler->oracle;
    Position position = {arguments, 1, turn};
    if (query > QUERY_VALUE) {
        return task_unable(oracle->task, "no pattern answers `%s`", query_name(query));
    }
    Measure measure = query == QUERY_GRUNDY  ? MEASURE_GRUNDY
                      : query == QUERY_VALUE ? MEASURE_VALUE
                                             : MEASURE_OUTCOME;
    Measure wanted = oracle->layout->measure;
    int64_t found = 0;
    if ((measure == wanted || measure == MEASURE_OUTCOME) &&
        (!search_measure(oracle->search, wanted, &position, &found) ||
         !note_asked(sampler, &position, found))) {
        return false;
    }
    if (!search_measure(oracle->search, measure, &position, &found)) {
        return false;
    }
    Outcome asked = query == QUERY_WINS    ? OUTCOME_WIN
                    : query == QUERY_LOSES ? OUTCOME_LOSS
                                           : OUTCOME_DRAW;
    result->integer = measure == MEASURE_OUTCOME ? found == asked : found;
    return true;
}

// `*valid` says whether the input met the requirements.
static bool add_input(Sampler *sampler, bool *valid) {
    Oracle *oracle = sampler->oracle;
    const Game *game = oracle->layout->game;
    Value value = {.integer = 1};
    for (int i = 0; i < game->parameter_count; i++) {
        if (!machine_has_parameter(oracle->original, i) && !draw_parameter(sampler, i, &value)) {
            return false;
        }
    }
    for (int i = 0; *valid && i < game->requirement_count; i++) {
        if (!evaluate(sampler, game->requirements[i].condition, &value)) {
            return false;
        }
        *valid = value.integer != 0;
    }
    Text output = {.task = oracle->task};
    bool done = true;
    for (int i = 0; done && *valid && i < game->print_count; i++) {
        done = machine_print(oracle->machine, &game->prints[i], &output);
    }
    text_free(&output);
    return done;
}

// Draws one position or input at a scale of items, and steers the length for that scale.
static bool sample_once(Sampler *sampler, const SampleRequest *request, int scale) {
    Oracle *oracle = sampler->oracle;
    Task *task = oracle->task;
    int *length = &oracle->lengths[scale];
    sampler->items = item_scales[scale];
    sampler->length = (int)larger(*length, 0) + 1;
    ArenaMark mark = arena_mark(sampler->arena);
    ArenaMark scratch_mark = arena_mark(machine_scratch(oracle->machine));
    int64_t start = task_steps(task);
    Allowance outer = task_begin_attempt(task, 0, request->steps / COSTLIEST_SHARE);
    bool valid = true;
    (void)(request->asked ? add_input(sampler, &valid) : add_position(sampler));
    (void)oracle_forgive(oracle);
    arena_release(machine_scratch(oracle->machine), scratch_mark);
    arena_release(sampler->arena, mark);
    int64_t cost = task_steps(task) - start;
    int64_t fair = request->steps / request->rows;
    if (cost > 3 * fair) {
        *length -= 1 + (cost > 12 * fair && *length > 1);
    } else if (valid && cost < fair && *length < request->longest && draw_below(sampler, 4) == 0) {
        ++*length;
    }
    return task_end_attempt(task, outer);
}

bool oracle_sample(Oracle *oracle, SampleRequest request, Table *table) {
    Arena arena = {.task = oracle->task};
    Sampler sampler = {.oracle = oracle, .table = table, .arena = &arena};
    int64_t last_step = task_steps(oracle->task) + request.steps;
    for (int scale = 0; scale < ITEM_SCALES; scale++) {
        oracle->lengths[scale] = (int)larger(oracle->lengths[scale], 0);
    }
    machine_set_query_handler(oracle->machine, answer_query, &sampler);
    bool done = true;
    for (int64_t draw = 0;
         done && draw < DRAWS_A_ROW * request.rows && table_count(table) < request.rows &&
         task_steps(oracle->task) < last_step;
         draw++) {
        int scale = (int)draw_below(&sampler, request.scales);
        // A scale that is too costly even for the shortest lists rests until more steps are given.
        done = (oracle->lengths[scale] < -2 && scale > 0) || sample_once(&sampler, &request, scale);
    }
    machine_set_query_handler(oracle->machine, NULL, NULL);
    arena_free(&arena);
    return done;
}
