// Many games are sums in disguise: of their variables, of the items of a list, of the runs of a
// string, or of the places that hold a coin. Supposing so, the Grundy values of one part follow
// from its moves alone, far beyond what a search could reach. They become words, and the examples
// show whether the supposition is right.
#include <string.h>

#include "base/numbers.h"
#include "pattern/closed_form.h"
#include "pattern/sequence.h"
#include "pattern/vocabulary.h"

enum {
    LARGEST_PART = 1024,
    PART_STEPS = 1500000,
    SHORTEST_TABLE = 16,
    LONGEST_TABLE = 128,
    VALUE_LIMIT = 2 * LARGEST_PART,
};

typedef enum { PARTS_VARIABLES, PARTS_ITEMS, PARTS_RUNS, PARTS_PLACES } PartKind;

typedef struct {
    Vocabulary *vocabulary;
    PartKind kind;
    int column;                // of the state, for PARTS_VARIABLES
    int64_t letter;            // that runs consist of, or that is a coin in a string
    int64_t blank;             // for PARTS_PLACES: the item of a place without a coin
    Value state[MOST_COLUMNS]; // the position that is one part of size `count`
    List list;
    Value items[LARGEST_PART];
    int64_t values[LARGEST_PART];
    int64_t first; // the least size in the domain
    int64_t count;
    bool reached[VALUE_LIMIT];
} Parts;

// Adds a part to a sum. False where its value is not known yet.
static bool add_part(const Parts *parts, int64_t size, int64_t *sum) {
    if (size < 0 || size >= parts->count) {
        return false;
    }
    *sum ^= parts->values[size];
    return true;
}

// In a list, the items count coins, and two on one place cancel.
static bool add_places(const Parts *parts, const List *list, int64_t *sum) {
    bool is_string = parts->vocabulary->layout->game->state[0].variable.type == &type_string;
    for (int64_t place = 0; place < list->length; place++) {
        int64_t item = list->items[place].integer;
        if (item != parts->blank && !add_part(parts, place, &(int64_t){0})) {
            return false;
        }
        *sum ^= (is_string ? item == parts->letter : item % 2 != 0) ? parts->values[place] : 0;
    }
    return list->length == parts->list.length;
}

static bool add_position(const Parts *parts, const Value *state, int64_t *sum) {
    if (parts->kind == PARTS_VARIABLES) {
        for (int i = 0; i < parts->vocabulary->layout->game->state_count; i++) {
            if (i != parts->column && state[i].integer != parts->state[i].integer) {
                return false;
            }
        }
        return add_part(parts, state[parts->column].integer, sum);
    }
    const List *list = state[0].list;
    if (parts->kind == PARTS_PLACES) {
        return add_places(parts, list, sum);
    }
    int64_t run = 0;
    for (int64_t i = 0; i < list->length; i++) {
        int64_t item = list->items[i].integer;
        if (parts->kind == PARTS_RUNS && item == parts->letter) {
            run++;
            continue;
        }
        if (!add_part(parts, parts->kind == PARTS_RUNS ? run : item, sum)) {
            return false;
        }
        run = 0;
    }
    return run == 0 || add_part(parts, run, sum);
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

static void place_part(Parts *parts) {
    if (parts->kind == PARTS_VARIABLES) {
        parts->state[parts->column].integer = parts->count;
        return;
    }
    int64_t before = parts->kind == PARTS_ITEMS ? 0 : parts->count;
    for (int64_t i = 0; i < before; i++) {
        parts->items[i].integer = parts->kind == PARTS_RUNS ? parts->letter : parts->blank;
    }
    parts->items[before].integer = parts->kind == PARTS_ITEMS ? parts->count : parts->letter;
    parts->list = (List){before + (parts->kind != PARTS_RUNS), parts->items};
    parts->state[0].list = &parts->list;
}

// Computes values until a move leaves the supposition, the domain ends or the allowance runs out.
static bool tabulate(Parts *parts) {
    Machine *machine = parts->vocabulary->machine;
    Task *task = machine_task(machine);
    Allowance outer = task_begin_attempt(task, 0, PART_STEPS);
    int64_t first = -1;
    for (parts->count = 0; parts->count < LARGEST_PART; parts->count++) {
        place_part(parts);
        memset(parts->reached, 0, sizeof parts->reached);
        bool inside = false;
        if (!machine_has_state(machine, parts->state, &inside) || (first >= 0 && !inside) ||
            (inside &&
             machine_moves(machine, parts->state, 0, note_move, parts) != FLOW_CONTINUE)) {
            break;
        }
        first = first < 0 && inside ? parts->count : first;
        int64_t value = 0;
        while (parts->reached[value]) {
            value++;
        }
        parts->values[parts->count] = value;
    }
    parts->count = first >= 0 ? parts->count : 0;
    parts->first = first;
    if (task_is_invalid(task)) {
        task_clear(task);
    }
    return task_end_attempt(task, outer) &&
           (first <= 0 || first >= parts->count ||
            sequence_continue_backwards(task, parts->values, first, parts->count));
}

static const char *write_table(const Parts *parts, const char *name, int64_t count) {
    Text text = {.task = parts->vocabulary->arena.task};
    for (int64_t size = 0; size < count; size++) {
        text_format(&text, "%s%lld", size > 0 ? ", " : "[", (long long)parts->values[size]);
    }
    text_format(&text, "][%s]", name);
    return text_finish(&text, &parts->vocabulary->arena);
}

// The value of one part as a formula over `name`; or NULL.
static const char *part_formula(Parts *parts, const char *name) {
    Vocabulary *vocabulary = parts->vocabulary;
    const char *formula = NULL;
    int64_t size = 0;
    if (task_failed(vocabulary->arena.task) || !tabulate(parts) || parts->count < 2 ||
        !sequence_formula(&vocabulary->arena, parts->values, parts->count, name, false, &formula,
                          &size)) {
        return NULL;
    }
    if (parts->count < SHORTEST_TABLE) {
        return parts->kind == PARTS_VARIABLES ? write_table(parts, name, parts->count) : NULL;
    }
    if (!formula &&
        !closed_form(vocabulary, parts->values, parts->first, parts->count, name, &formula)) {
        return NULL;
    }
    if (!formula && vocabulary->allows_tables) {
        return write_table(parts, name, smaller(parts->count, LONGEST_TABLE));
    }
    return formula;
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
    Phrase sum = {0};
    int count = 0;
    int sum_cost = 3;
    for (parts->column = 0; parts->column < game->state_count; parts->column++) {
        for (int i = 0; i < game->state_count; i++) {
            parts->state[i].integer = least_value(&game->state[i]);
        }
        const char *name = game->state[parts->column].variable.name;
        const char *formula = part_formula(parts, name);
        formula = counts_up(parts) ? name : formula;
        if (formula && strstr(formula, name)) {
            int cost = strchr(formula, '[') ? 6 : 3;
            vocabulary_add(vocabulary, cost, "%s", formula);
            sum = count++ > 0 ? phrase_xor(&vocabulary->arena, sum, phrase_of(formula))
                              : phrase_of(formula);
            sum_cost = (int)larger(sum_cost, cost);
        }
    }
    if (count > 2 && sum.text) {
        vocabulary_add(vocabulary, sum_cost, "%s", sum.text);
    }
}

static void add_run_parts(Parts *parts) {
    Vocabulary *vocabulary = parts->vocabulary;
    const char *string = vocabulary->layout->game->state[0].variable.name;
    const char *run = vocabulary_fresh_name(vocabulary, "run");
    const char *length = vocabulary_fresh_name(vocabulary, "x");
    Letters letters = vocabulary_letters(vocabulary, 0);
    for (int i = 0; letters.count == 2 && i < 2; i++) {
        parts->letter = letters.code_points[i];
        const char *formula = part_formula(parts, length);
        if (formula) {
            vocabulary_add(vocabulary, 2, "xor(%s for %s in pieces(%s, %s) let %s = len(%s))",
                           formula, run, string, letters.literals[1 - i], length, run);
        }
    }
}

static void add_item_parts(Parts *parts) {
    Vocabulary *vocabulary = parts->vocabulary;
    const char *item = vocabulary_fresh_name(vocabulary, "x");
    const char *formula = part_formula(parts, item);
    if (formula && strstr(formula, item)) {
        vocabulary_add(vocabulary, 2, "xor(%s for %s in %s)", formula, item,
                       vocabulary->layout->game->state[0].variable.name);
    }
}

// `test` follows an item, and tells whether it holds a coin that counts.
static void add_place_word(Parts *parts, const char *test) {
    Vocabulary *vocabulary = parts->vocabulary;
    const char *item = vocabulary_fresh_name(vocabulary, "x");
    const char *place = vocabulary_fresh_name(vocabulary, "i");
    parts->kind = PARTS_PLACES;
    const char *formula = part_formula(parts, place);
    if (formula && strstr(formula, place)) {
        vocabulary_add(vocabulary, 2, "xor(%s for %s, %s in enumerate(%s) if %s %s)", formula,
                       place, item, vocabulary->layout->game->state[0].variable.name, item, test);
    }
}

static void add_letter_places(Parts *parts) {
    Vocabulary *vocabulary = parts->vocabulary;
    Letters letters = vocabulary_letters(vocabulary, 0);
    for (int i = 0; letters.count == 2 && i < 2; i++) {
        parts->letter = letters.code_points[i];
        parts->blank = letters.code_points[1 - i];
        const char *test = arena_format(&vocabulary->arena, "== %s", letters.literals[i]);
        if (test) {
            add_place_word(parts, test);
        }
    }
}

void add_part_words(Vocabulary *vocabulary) {
    const Game *game = vocabulary->layout->game;
    if (vocabulary->layout->parameter_count > 0 || game->partizan || game->points) {
        return;
    }
    Parts *parts = memory_allocate(game->task, 1, sizeof *parts);
    if (!parts) {
        return;
    }
    parts->vocabulary = vocabulary;
    const Type *type = game->state[0].variable.type;
    if (game->state_count > 1 && game_has_integer_state(game)) {
        parts->kind = PARTS_VARIABLES;
        add_variable_parts(parts);
    } else if (game->state_count == 1 && type == &type_string) {
        parts->kind = PARTS_RUNS;
        add_run_parts(parts);
        add_letter_places(parts);
    } else if (game->state_count == 1 && type->kind == TYPE_LIST &&
               type_is_number(type->items[0])) {
        parts->kind = PARTS_ITEMS;
        add_item_parts(parts);
        parts->letter = 1;
        add_place_word(parts, "% 2");
    }
    memory_free(parts);
}
