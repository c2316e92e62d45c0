// Random positions, for games whose state or parameters are not just integers. The cost of a search
// grows steeply with a list's length, so the length is steered by what earlier searches cost. Where
// one result is rare, half of the draws are small changes to a position that had it.

#include "base/numbers.h"
#include "discover/draw.h"

enum {
    DRAWS_A_ROW = 30,     // most inputs may break a `require`
    COSTLIEST_SHARE = 24, // one search may take this fraction of the steps
    RARE_SHARE = 4,       // a result is rare if it has less than this fraction of the rows
    MOST_MODELS = 64,
};

// How far items may pass the least of their domain.
static const int item_scales[ITEM_SCALES] = {1, 2, 3, 4, 7, 10, 15, 31, 63, 255, 1023, 4095, 16383};

typedef struct {
    Oracle *oracle;
    Table *table;
    Arena arena;
    Drawer drawer;
    int64_t counted; // rows of the table
    int64_t zeros;   // among those
    const Value *models[MOST_MODELS];
    int model_count;
} Sampler;

static bool add_position(Sampler *sampler) {
    Value row[MOST_COLUMNS] = {0};
    int64_t result = RESULT_UNKNOWN;
    return draw_row(&sampler->drawer, row) && oracle_solve(sampler->oracle, row, &result) &&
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
        if (!machine_has_parameter(oracle->original, i) &&
            !draw_parameter(&sampler->drawer, i, &value)) {
            return false;
        }
    }
    for (int i = 0; *valid && i < game->requirement_count; i++) {
        if (!machine_evaluate(oracle->machine, game->requirements[i].condition, NULL, 0, &value)) {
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

static bool chance(Sampler *sampler, int one_in) {
    return random_between(&sampler->oracle->random, 1, one_in) == 1;
}

// Counts the new rows. If the last has a rare result, what was drawn becomes a model, and it
// returns true.
static bool keep_as_model(Sampler *sampler) {
    const Table *table = sampler->table;
    bool rare = false;
    for (; sampler->counted < table_count(table); sampler->counted++) {
        bool zero = table->results.items[sampler->counted] == 0;
        sampler->zeros += zero;
        int64_t alike = zero ? sampler->zeros : sampler->counted + 1 - sampler->zeros;
        rare = RARE_SHARE * alike < sampler->counted && table->layout->measure == MEASURE_OUTCOME;
    }
    if (rare) {
        int64_t place = sampler->model_count < MOST_MODELS
                            ? sampler->model_count++
                            : random_between(&sampler->oracle->random, 0, MOST_MODELS - 1);
        sampler->models[place] = sampler->drawer.drawn;
    }
    return rare;
}

static void steer_length(Sampler *sampler, const SampleRequest *request, int64_t cost, bool valid,
                         int *length) {
    int64_t fair = request->steps / request->rows;
    if (cost > 3 * fair) {
        *length -= 1 + (cost > 12 * fair && *length > 1);
    } else if (valid && cost < fair && *length < request->longest && chance(sampler, 4)) {
        ++*length;
    }
}

// Draws one position or input at a scale of items.
static bool sample_once(Sampler *sampler, const SampleRequest *request, int scale) {
    Oracle *oracle = sampler->oracle;
    const Game *game = oracle->layout->game;
    Task *task = oracle->task;
    ArenaMark mark = arena_mark(&sampler->arena);
    ArenaMark scratch_mark = arena_mark(machine_scratch(oracle->machine));
    Drawer *drawer = &sampler->drawer;
    *drawer = (Drawer){
        oracle, &sampler->arena, item_scales[scale], (int)larger(oracle->lengths[scale], 0) + 1,
        .drawn = arena_allocate(&sampler->arena, game->parameter_count + game->state_count,
                                sizeof(Value))};
    if (sampler->model_count > 0 && chance(sampler, 2)) {
        drawer->model =
            sampler->models[random_between(&oracle->random, 0, sampler->model_count - 1)];
    }
    int64_t start = task_steps(task);
    Allowance outer = task_begin_attempt(task, 0, request->steps / COSTLIEST_SHARE);
    bool valid = true;
    (void)(drawer->drawn && (request->asked ? add_input(sampler, &valid) : add_position(sampler)));
    (void)oracle_forgive(oracle);
    arena_release(machine_scratch(oracle->machine), scratch_mark);
    if (!keep_as_model(sampler)) {
        arena_release(&sampler->arena, mark);
    }
    if (!drawer->model) {
        steer_length(sampler, request, task_steps(task) - start, valid, &oracle->lengths[scale]);
    }
    return task_end_attempt(task, outer);
}

bool oracle_sample(Oracle *oracle, SampleRequest request, Table *table) {
    Sampler sampler = {.oracle = oracle, .table = table, .arena = {.task = oracle->task}};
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
        int scale = (int)random_between(&oracle->random, 0, request.scales - 1);
        // A scale that is too costly even for the shortest lists rests until more steps are given.
        done = (oracle->lengths[scale] < -2 && scale > 0) || sample_once(&sampler, &request, scale);
    }
    machine_set_query_handler(oracle->machine, NULL, NULL);
    arena_free(&sampler.arena);
    return done;
}
