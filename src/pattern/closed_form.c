// The formula search needs a game, so the samples become the positions of a stand-in, whose
// variables are A, B, C and so on. The formula that is found is a template for the real arguments.
#include "pattern/closed_form.h"

#include <string.h>

#include "base/numbers.h"

enum {
    SIMPLEST_EXAMPLES = 48, // the exceptions tend to be among these
    RANDOM_EXAMPLES = 150,
    FEEDBACK_ROWS = 24,
    ROUNDS = 4,
};

bool samples_add(Task *task, Samples *samples, const int64_t *arguments, int64_t value) {
    bool done = true;
    for (int i = 0; done && i <= samples->count; i++) {
        done = VECTOR_PUSH(task, &samples->cells, i < samples->count ? arguments[i] : value);
    }
    return done;
}

void samples_free(Samples *samples) {
    VECTOR_FREE(&samples->cells);
}

typedef struct {
    const Samples *samples;
    Machine *machine;
    Layout layout;
    Dataset examples;
    Vocabulary vocabulary;
    Arena arena;
} StandIn;

static const int64_t *sample_at(const Samples *samples, int64_t index) {
    return samples->cells.items + index * (samples->count + 1);
}

// Declares `param A in 1..; state B in 0..`, with a move that mentions each and changes nothing.
static Game *stand_in_game(Task *task, const Samples *samples) {
    Text rules = {.task = task};
    for (int i = 0; i < samples->count; i++) {
        int64_t least = 1;
        for (int64_t index = 0; index < samples_count(samples); index++) {
            least = smaller(least, sample_at(samples, index)[i]);
        }
        const char *opening = i < samples->parameter_count    ? "\nparam"
                              : i == samples->parameter_count ? "\nstate"
                                                              : ",";
        text_format(&rules, "%s %c in %s", opening, 'A' + i,
                    least < 0    ? "int"
                    : least == 0 ? "0.."
                                 : "1..");
    }
    for (int i = samples->parameter_count; i < samples->count; i++) {
        text_format(&rules, "%s%c", i > samples->parameter_count ? ", " : "\nmove ", 'A' + i);
    }
    for (int i = 0; i < samples->parameter_count; i++) {
        text_format(&rules, " if %c", 'A' + i);
    }
    Game *game = rules.failed ? NULL : game_parse(task, rules.bytes, rules.length, false);
    text_free(&rules);
    return game;
}

// Writes a sample as a row, and returns its result. A formula for outcomes is true of a loss.
static int64_t sample_row(const Samples *samples, int64_t index, Value *row) {
    const int64_t *sample = sample_at(samples, index);
    for (int i = 0; i <= samples->count; i++) {
        row[i].integer = i < samples->count ? sample[i] : 0;
    }
    int64_t value = sample[samples->count];
    return !samples->is_condition ? value : value ? OUTCOME_LOSS : OUTCOME_WIN;
}

static bool add_example(StandIn *stand_in, int64_t index) {
    Value row[MOST_ARGUMENTS + 1];
    int64_t result = sample_row(stand_in->samples, index, row);
    return dataset_add(&stand_in->examples, row, result);
}

static bool pick_examples(StandIn *stand_in) {
    int64_t count = samples_count(stand_in->samples);
    Random random = {0};
    bool done = true;
    for (int64_t i = 0; done && i < smaller(count, SIMPLEST_EXAMPLES + RANDOM_EXAMPLES); i++) {
        bool in_order = i < SIMPLEST_EXAMPLES || count <= SIMPLEST_EXAMPLES + RANDOM_EXAMPLES;
        done = add_example(stand_in, in_order ? i : random_between(&random, 0, count - 1));
    }
    return done;
}

// Whether an expression gives every sample. Some of those that it fails on become examples.
static bool fits_all(StandIn *stand_in, const Node *expression) {
    const Samples *samples = stand_in->samples;
    Task *task = stand_in->arena.task;
    const Formula *formula =
        formula_create(stand_in->layout.game, expression, samples->is_condition);
    int failures = 0;
    for (int64_t i = 0; formula && i < samples_count(samples) && failures < FEEDBACK_ROWS; i++) {
        Value row[MOST_ARGUMENTS + 1];
        Value value;
        int64_t result = sample_row(samples, i, row);
        bool right = layout_enter(&stand_in->layout, stand_in->machine, row, NULL) &&
                     machine_formula(stand_in->machine, formula,
                                     layout_state(&stand_in->layout, row), 0, &value) &&
                     value.integer == (samples->is_condition ? result == OUTCOME_LOSS : result);
        task_forgive_invalid(task);
        failures += !right;
        if (!task_charge(task, 2) || task_failed(task) || (!right && !add_example(stand_in, i))) {
            return false;
        }
    }
    return formula && failures == 0;
}

static bool search_tiers(StandIn *stand_in, FormEffort effort, Guess *guess) {
    Study study = {.vocabulary = &stand_in->vocabulary,
                   .examples = &stand_in->examples,
                   .table = &stand_in->examples,
                   .most_size = effort.most_size,
                   .threads = 1,
                   .arena = &stand_in->arena};
    for (study.tier = TIER_SHORT; study.tier <= effort.tier; study.tier++) {
        for (int round = 0; round < ROUNDS; round++) {
            *guess = (Guess){0};
            if (!guess_formula(&study, guess)) {
                return false;
            }
            if (!guess->formula) {
                break;
            }
            if (fits_all(stand_in, guess->formula)) {
                return true;
            }
        }
    }
    return false;
}

const Node *with_arguments(Arena *arena, const Node *formula, const Node *const *arguments) {
    Text template = {.task = arena->task};
    expression_print(&template, formula);
    const Node *filled = template.failed || !formula
                             ? NULL
                             : expression_fill(arena, template.bytes, "ABCDEF", arguments);
    text_free(&template);
    return filled;
}

static void search_stand_in(StandIn *stand_in, const Constants *constants, FormEffort effort,
                            Arena *arena, Guess *guess) {
    const Samples *samples = stand_in->samples;
    layout_init(&stand_in->layout, stand_in->machine,
                samples->is_condition ? MEASURE_OUTCOME : MEASURE_VALUE);
    stand_in->examples = dataset_start(&stand_in->layout);
    Guess found = {0};
    if (vocabulary_init(&stand_in->vocabulary, &stand_in->layout, constants, stand_in->machine,
                        false) &&
        pick_examples(stand_in) && search_tiers(stand_in, effort, &found)) {
        *guess = found;
        guess->formula = with_arguments(arena, found.formula, samples->arguments);
    }
    vocabulary_free(&stand_in->vocabulary);
    dataset_clear(&stand_in->examples);
    arena_free(&stand_in->arena);
}

// Where all the samples have one value, that; and otherwise NULL.
static const Node *constant_form(const Samples *samples, Arena *arena) {
    int64_t count = samples_count(samples);
    int64_t value = count > 0 ? sample_at(samples, 0)[samples->count] : 0;
    for (int64_t index = 1; index < count; index++) {
        if (sample_at(samples, index)[samples->count] != value) {
            return NULL;
        }
    }
    return samples->is_condition ? expression_name(arena, value ? "True" : "False")
                                 : expression_integer(arena, value);
}

bool closed_form(const Constants *constants, const Samples *samples, FormEffort effort,
                 Arena *arena, Guess *guess) {
    Task *task = arena->task;
    *guess = (Guess){.formula = constant_form(samples, arena), .size = 1};
    if (guess->formula || task_failed(task)) {
        return !task_failed(task);
    }
    Allowance outer = task_begin_attempt(task, larger(effort.steps, 1));
    Game *game = stand_in_game(task, samples);
    StandIn stand_in = {samples, game ? machine_create(game, WIDTH_64) : NULL,
                        .arena = {.task = task}};
    if (stand_in.machine) {
        search_stand_in(&stand_in, constants, effort, arena, guess);
    }
    machine_destroy(stand_in.machine);
    game_destroy(game);
    return end_made_up_attempt(task, outer);
}
