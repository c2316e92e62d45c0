// Holds the words, and makes those for integer variables.
#include "pattern/vocabulary.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/numbers.h"

enum { MOST_MODULUS_PARAMETERS = 3 };

static Task *task_of(const Vocabulary *vocabulary) {
    return vocabulary->arena.task;
}

static bool is_position(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_VARIABLE &&
           (node->variable->kind == VARIABLE_STATE || node->variable->kind == VARIABLE_TURN);
}

void vocabulary_add(Vocabulary *vocabulary, int cost, const char *format, ...) {
    Task *task = task_of(vocabulary);
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = task_failed(task) ? NULL : arena_take(&vocabulary->arena, length + 1);
    if (!text) {
        return;
    }
    va_start(arguments, format);
    vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    bool added = false;
    if (key_set_add(&vocabulary->texts, text, length, &added) >= 0 && added) {
        (void)VECTOR_PUSH(task, &vocabulary->words,
                          (Word){.phrase = phrase_of(text), .cost = cost});
    }
}

static bool is_taken(const Game *game, const char *name) {
    for (int i = 0; i < game->state_count; i++) {
        if (strcmp(game->state[i].variable.name, name) == 0) {
            return true;
        }
    }
    return game_find_parameter(game, name) >= 0;
}

const char *vocabulary_fresh_name(Vocabulary *vocabulary, const char *wanted) {
    const char *name = wanted;
    for (int number = 1; name && is_taken(vocabulary->layout->game, name); number++) {
        name = arena_format(&vocabulary->arena, "%s%d", wanted, number);
    }
    return name ? name : wanted;
}

static bool is_mentioned(const Constants *constants, int64_t character) {
    for (int64_t i = 0; i < constants->characters.count; i++) {
        if (constants->characters.items[i] == character) {
            return true;
        }
    }
    return false;
}

Letters vocabulary_letters(Vocabulary *vocabulary, int column) {
    const Node *members = layout_declaration(vocabulary->layout, column)->domain.items.members;
    Letters letters = {0};
    Value alphabet;
    if (!members || members->type != &type_string || task_failed(task_of(vocabulary))) {
        return letters;
    }
    if (node_any(members, is_position, NULL) ||
        !machine_evaluate(vocabulary->machine, members, NULL, 0, &alphabet) ||
        !value_copy(&vocabulary->arena, WIDTH_64, &type_string, alphabet, &alphabet)) {
        if (task_is_invalid(task_of(vocabulary))) {
            task_clear(task_of(vocabulary));
        }
        return letters;
    }
    letters.alphabet = alphabet.list;
    for (int64_t i = 0; i < alphabet.list->length && letters.count < MOST_LETTERS; i++) {
        const Value *letter = &alphabet.list->items[i];
        if (alphabet.list->length <= MOST_LETTERS ||
            is_mentioned(vocabulary->constants, letter->integer)) {
            Text text = {.task = task_of(vocabulary)};
            value_print(&text, WIDTH_64, STYLE_LITERAL, &type_string,
                        (Value){.list = &(List){1, letter}});
            letters.code_points[letters.count] = letter->integer;
            letters.literals[letters.count] = text_finish(&text, &vocabulary->arena);
            letters.count += letters.literals[letters.count] != NULL;
        }
    }
    return letters;
}

static const char *name_of(const Vocabulary *vocabulary, int column) {
    return layout_variable(vocabulary->layout, column)->name;
}

static bool is_integer(const Vocabulary *vocabulary, int column) {
    return type_is_number(layout_variable(vocabulary->layout, column)->type);
}

// The integer state variables with a separator between them, from `first` in steps of `step`.
static const char *join_variables(Vocabulary *vocabulary, const char *separator, int first,
                                  int step) {
    const Layout *layout = vocabulary->layout;
    Text text = {.task = task_of(vocabulary)};
    for (int column = layout->parameter_count + first; column < layout->width - 1; column += step) {
        text_format(&text, "%s%s", text.length > 0 ? separator : "", name_of(vocabulary, column));
    }
    const char *joined = text_finish(&text, &vocabulary->arena);
    return joined ? joined : "";
}

static void add_words_of_all_variables(Vocabulary *vocabulary) {
    int count = vocabulary->layout->game->state_count;
    const char *listed = join_variables(vocabulary, ", ", 0, 1);
    const char *added = join_variables(vocabulary, " + ", 0, 1);
    vocabulary_add(vocabulary, 2, "%s", added);
    vocabulary_add(vocabulary, 2, "min(%s)", listed);
    vocabulary_add(vocabulary, 2, "max(%s)", listed);
    if (count == 2) {
        vocabulary_add(vocabulary, 2, "abs(%s)", join_variables(vocabulary, " - ", 0, 1));
        return;
    }
    vocabulary_add(vocabulary, 2, "%s", join_variables(vocabulary, " ^ ", 0, 1));
    vocabulary_add(vocabulary, 3, "%s", join_variables(vocabulary, " | ", 0, 1));
    if (count == 3) {
        vocabulary_add(vocabulary, 3, "%s - min(%s) - max(%s)", added, listed, listed);
        return;
    }
    for (int first = 0; first < 2; first++) {
        vocabulary_add(vocabulary, 3, "%s", join_variables(vocabulary, " ^ ", first, 2));
        vocabulary_add(vocabulary, 3, "%s", join_variables(vocabulary, " + ", first, 2));
    }
}

// A parameter that bounds a move tends to become a modulus.
static void add_remainders(Vocabulary *vocabulary, const char *name) {
    int count = (int)smaller(vocabulary->layout->parameter_count, MOST_MODULUS_PARAMETERS);
    for (int first = 0; first < count; first++) {
        if (!is_integer(vocabulary, first)) {
            continue;
        }
        const char *parameter = name_of(vocabulary, first);
        vocabulary_add(vocabulary, 2, "%s %% (%s + 1)", name, parameter);
        vocabulary_add(vocabulary, 3, "%s %% (%s + 2)", name, parameter);
        vocabulary_add(vocabulary, 3, "%s %% (2 * %s)", name, parameter);
        vocabulary_add(vocabulary, 3, "%s %% (2 * %s + 1)", name, parameter);
        vocabulary_add(vocabulary, 3, "%s %% (2 * %s + 2)", name, parameter);
        for (int second = first + 1; second < count; second++) {
            if (is_integer(vocabulary, second)) {
                const char *other = name_of(vocabulary, second);
                vocabulary_add(vocabulary, 2, "%s %% (%s + %s)", name, parameter, other);
                vocabulary_add(vocabulary, 4, "%s %% (%s + %s + 1)", name, parameter, other);
            }
        }
    }
}

static void add_number_theory(Vocabulary *vocabulary, const char *n) {
    int64_t first = vocabulary->words.count;
    const char *p = vocabulary_fresh_name(vocabulary, "p");
    vocabulary_add(vocabulary, 3, "len(factors(%s))", n);
    vocabulary_add(vocabulary, 3, "is_prime(%s)", n);
    vocabulary_add(vocabulary, 3, "zeckendorf(%s)[0]", n);
    vocabulary_add(vocabulary, 4, "len(zeckendorf(%s))", n);
    vocabulary_add(vocabulary, 4, "len(distinct(factors(%s)))", n);
    vocabulary_add(vocabulary, 4, "len(factors(%s)) - ctz(%s)", n, n);
    vocabulary_add(vocabulary, 4, "factors(%s)[0]", n);
    vocabulary_add(vocabulary, 4, "factors(%s)[-1]", n);
    vocabulary_add(vocabulary, 4, "xor(count(factors(%s), %s) for %s in distinct(factors(%s)))", n,
                   p, p, n);
    vocabulary_add(vocabulary, 4, "sum(digits(%s))", n);
    vocabulary_add(vocabulary, 4, "len(digits(%s))", n);
    const Integers *numbers = &vocabulary->constants->numbers;
    for (int64_t i = 0; i < numbers->count && numbers->items[i] <= 16; i++) {
        long long base = numbers->items[i];
        if (base > 2) {
            vocabulary_add(vocabulary, 4, "sum(digits(%s, %lld))", n, base);
            vocabulary_add(vocabulary, 4, "len(digits(%s, %lld))", n, base);
        }
        if (base > 2 && is_prime(base)) {
            vocabulary_add(vocabulary, 4, "count(factors(%s), %lld)", n, base);
        }
    }
    for (int64_t i = first; i < vocabulary->words.count; i++) {
        vocabulary->words.items[i].exotic = true;
    }
}

bool vocabulary_init(Vocabulary *vocabulary, const Layout *layout, const Constants *constants,
                     Machine *machine, bool allows_tables) {
    const Game *game = layout->game;
    *vocabulary = (Vocabulary){.layout = layout,
                               .constants = constants,
                               .machine = machine,
                               .arena = {.task = game->task},
                               .texts = {.task = game->task},
                               .allows_tables = allows_tables};
    for (int column = 0; column < layout->width - !game->partizan; column++) {
        if (is_integer(vocabulary, column)) {
            vocabulary_add(vocabulary, 1, "%s", name_of(vocabulary, column));
        } else {
            add_aggregate_words(vocabulary, column);
        }
    }
    if (game->state_count > 1 && game_has_integer_state(game)) {
        add_words_of_all_variables(vocabulary);
    }
    for (int column = layout->parameter_count; column < layout->width - 1; column++) {
        if (is_integer(vocabulary, column)) {
            add_remainders(vocabulary, name_of(vocabulary, column));
        }
        if (is_integer(vocabulary, column) && game->state_count <= 3) {
            add_number_theory(vocabulary, name_of(vocabulary, column));
        }
    }
    if (!task_failed(game->task)) {
        add_part_words(vocabulary);
    }
    return !task_failed(game->task);
}

void vocabulary_free(Vocabulary *vocabulary) {
    for (int64_t i = 0; i < vocabulary->words.count; i++) {
        VECTOR_FREE(&vocabulary->words.items[i].values);
    }
    VECTOR_FREE(&vocabulary->words);
    key_set_free(&vocabulary->texts);
    arena_free(&vocabulary->arena);
}

// A word that the rules do not allow, since they hide a builtin's name, gets no formula.
static bool parse_word(Vocabulary *vocabulary, Word *word) {
    word->formula = formula_parse(vocabulary->layout->game, word->phrase.text, false);
    if (word->formula) {
        word->fixed = !node_any(word->formula->root, is_position, NULL);
    } else if (task_is_invalid(task_of(vocabulary))) {
        task_clear(task_of(vocabulary));
        word->cost = INT32_MAX;
    }
    return !task_failed(task_of(vocabulary));
}

static bool evaluate_word(Vocabulary *vocabulary, Word *word, const Value *row) {
    const Layout *layout = vocabulary->layout;
    Task *task = task_of(vocabulary);
    Arena *scratch = machine_scratch(vocabulary->machine);
    ArenaMark mark = arena_mark(scratch);
    Value value;
    bool defined = machine_formula(vocabulary->machine, word->formula, layout_state(layout, row),
                                   layout_turn(layout, row), &value);
    arena_release(scratch, mark);
    if (task_is_invalid(task)) {
        task_clear(task);
    }
    return !task_failed(task) &&
           VECTOR_PUSH(task, &word->values, defined ? term_value(value.integer) : UNDEFINED);
}

bool vocabulary_evaluate(Vocabulary *vocabulary, const Table *examples, int most_cost) {
    int64_t first = table_count(examples);
    for (int64_t i = 0; i < vocabulary->words.count; i++) {
        Word *word = &vocabulary->words.items[i];
        if (word->cost <= most_cost && !word->formula && !parse_word(vocabulary, word)) {
            return false;
        }
        first = word->cost <= most_cost ? smaller(first, word->values.count) : first;
    }
    for (int64_t index = first; index < table_count(examples); index++) {
        Value row[MOST_COLUMNS];
        table_row(examples, index, row);
        bool done = layout_enter(vocabulary->layout, vocabulary->machine, row, NULL);
        for (int64_t i = 0; done && i < vocabulary->words.count; i++) {
            Word *word = &vocabulary->words.items[i];
            done = word->cost > most_cost || word->values.count > index ||
                   evaluate_word(vocabulary, word, row);
        }
        if (!done) {
            return false;
        }
    }
    return true;
}
