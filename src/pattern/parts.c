// A game of several integers may be the sum of one game for each. If so, the Grundy values of one
// variable follow from its moves alone, far beyond what a search could reach. They become words,
// and the examples show whether the game is such a sum.
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "pattern/closed_form.h"
#include "pattern/sequence.h"
#include "pattern/vocabulary.h"

enum {
    LARGEST_PART = 1024,
    SHORTEST_TABLE = 16, // a variable with fewer values is written as a table
    LONGEST_TABLE = 128,
    LONGEST_FORM = 16,
    VALUE_LIMIT = 2 * LARGEST_PART,
};

// The game that one variable plays while the others have their least values.
typedef struct {
    Vocabulary *vocabulary;
    int column;                // of the state
    Value state[MOST_COLUMNS]; // the position in which the variable is `count`
    int64_t values[LARGEST_PART];
    int64_t first; // the least value in the domain
    int64_t count;
    bool reached[VALUE_LIMIT];
} Parts;

// False where the position is no smaller one of the same game.
static bool add_position(const Parts *parts, const Value *state, int64_t *sum) {
    for (int i = 0; i < parts->vocabulary->layout->game->state_count; i++) {
        if (i != parts->column && state[i].integer != parts->state[i].integer) {
            return false;
        }
    }
    int64_t size = state[parts->column].integer;
    bool is_smaller = size >= 0 && size < parts->count;
    *sum ^= is_smaller ? parts->values[size] : 0;
    return is_smaller;
}

static Flow note_move(void *data, const Move *move) {
    Parts *parts = data;
    int state_count = parts->vocabulary->layout->game->state_count;
    int64_t sum = 0;
    for (int64_t i = 0; i < move->part_count; i++) {
        if (!add_position(parts, move->parts + i * state_count, &sum)) {
            return FLOW_STOP;
        }
    }
    parts->reached[sum] = true;
    return FLOW_CONTINUE;
}

// Computes values until a move gives no sum of smaller parts, the domain ends or the allowance runs
// out.
static bool tabulate(Parts *parts) {
    Machine *machine = parts->vocabulary->machine;
    Task *task = machine_task(machine);
    Allowance outer = task_begin_attempt(task, PART_STEPS);
    parts->first = -1;
    for (parts->count = 0; parts->count < LARGEST_PART; parts->count++) {
        parts->state[parts->column].integer = parts->count;
        memset(parts->reached, 0, sizeof parts->reached);
        bool inside = false;
        if (!machine_has_state(machine, parts->state, &inside) || (parts->first >= 0 && !inside) ||
            (inside &&
             machine_moves(machine, parts->state, 0, note_move, parts) != FLOW_CONTINUE)) {
            break;
        }
        parts->first = parts->first < 0 && inside ? parts->count : parts->first;
        int64_t value = 0;
        while (parts->reached[value]) {
            value++;
        }
        parts->values[parts->count] = value;
    }
    parts->count = parts->first >= 0 ? parts->count : 0;
    return end_made_up_attempt(task, outer) &&
           sequence_continue_backwards(task, parts->values, parts->first, parts->count);
}

// The value of one part as an expression over `size`; or NULL.
static const Node *part_formula(Parts *parts, const Node *size) {
    Vocabulary *vocabulary = parts->vocabulary;
    Arena *arena = &vocabulary->arena;
    if (task_failed(arena->task) || !tabulate(parts) || parts->count < 2) {
        return NULL;
    }
    bool is_short = parts->count < SHORTEST_TABLE;
    const Node *formula =
        is_short ? NULL
                 : sequence_expression(arena, parts->values, parts->count, size->name, false);
    if (!formula && !is_short) {
        Samples samples = {1, {size}, .cells = {0}};
        for (int64_t i = parts->first; i < parts->count; i++) {
            (void)samples_add(arena->task, &samples, &i, parts->values[i]);
        }
        Guess guess;
        (void)closed_form(vocabulary->constants, &samples,
                          (FormEffort){TIER_WIDE, LONGEST_FORM, CLOSED_FORM_STEPS}, arena, &guess);
        formula = guess.contrived ? NULL : guess.formula;
        samples_free(&samples);
    }
    if (!formula && (is_short || vocabulary->allows_tables)) {
        int64_t count = smaller(parts->count, LONGEST_TABLE);
        return EXPRESSION(arena, "A[B]", expression_integers(arena, parts->values, count), size);
    }
    return formula;
}

static bool is_table(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_LIST || node->kind == NODE_INDEX;
}

static int64_t least_value(const Declaration *declaration) {
    const Node *low = declaration->domain.items.low;
    return low && low->kind == NODE_INTEGER ? low->integer : 0;
}

static bool counts_up(const Parts *parts) {
    for (int64_t size = 0; size < parts->count; size++) {
        if (parts->values[size] != size) {
            return false;
        }
    }
    return parts->count >= 2;
}

static void add_variable_parts(Parts *parts) {
    Vocabulary *vocabulary = parts->vocabulary;
    const Game *game = vocabulary->layout->game;
    const Node *sum = NULL;
    int count = 0;
    int sum_cost = 3;
    for (parts->column = 0; parts->column < game->state_count; parts->column++) {
        for (int i = 0; i < game->state_count; i++) {
            parts->state[i].integer = least_value(&game->state[i]);
        }
        const Node *name = vocabulary_variable(vocabulary, parts->column);
        const Node *formula = part_formula(parts, name);
        formula = counts_up(parts) ? name : formula;
        if (formula && expression_mentions(formula, name->name)) {
            int cost = node_any(formula, is_table, NULL) ? 6 : 3;
            vocabulary_add(vocabulary, cost, formula);
            sum = count++ > 0
                      ? expression_operation(&vocabulary->arena, sum, OPERATION_BIT_XOR, formula)
                      : formula;
            sum_cost = (int)larger(sum_cost, cost);
        }
    }
    if (count > 2) {
        vocabulary_add(vocabulary, sum_cost, sum);
    }
}

void add_part_words(Vocabulary *vocabulary) {
    const Game *game = vocabulary->layout->game;
    if (vocabulary->layout->parameter_count > 0 || game->partizan || game->points ||
        game->state_count == 1 || !game_has_integer_state(game)) {
        return;
    }
    Parts *parts = memory_allocate(game->task, 1, sizeof *parts);
    if (!parts) {
        return;
    }
    parts->vocabulary = vocabulary;
    add_variable_parts(parts);
    memory_free(parts);
}
