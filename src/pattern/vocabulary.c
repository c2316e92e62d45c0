// Holds the words, and has the interpreter evaluate those that are stated as expressions.
#include "pattern/vocabulary.h"

#include <string.h>

#include "base/numbers.h"
#include "pattern/lists/grammar.h"

void vocabulary_add(Vocabulary *vocabulary, int cost, const Node *expression) {
    Task *task = vocabulary->arena.task;
    bool is_new = expression && !task_failed(task);
    for (int64_t i = 0; is_new && i < vocabulary->words.count; i++) {
        const Word *old = &vocabulary->words.items[i];
        is_new = old->view || old->cost > cost || !expression_equal(old->expression, expression);
    }
    Word word = {.expression = expression, .cost = cost};
    (void)(is_new && VECTOR_PUSH(task, &vocabulary->words, word));
}

void vocabulary_add_seed(Vocabulary *vocabulary, int cost, const Node *expression) {
    Formula formula;
    if (!type_expression(vocabulary, expression, &formula)) {
        return;
    }
    if (type_is_sequence(formula.root->type)) {
        add_sequence(vocabulary, cost, expression, formula.root);
        return;
    }
    vocabulary_add(vocabulary, cost + 1, expression);
    if (formula.root->type == &type_integer) {
        add_operand(vocabulary, cost, expression, ROLE_VALUE | ROLE_LEVEL | ROLE_BOUND);
        add_operand(vocabulary, cost + 1, expression, ROLE_OFFSET | ROLE_DIVISOR);
    }
}

// Seeds the largest lists inside a number.
static void add_folded_lists(Vocabulary *vocabulary, const Node *tree) {
    bool may_be_list =
        tree->kind == NODE_COMPREHENSION || tree->kind == NODE_SLICE || tree->kind == NODE_CALL;
    Formula formula;
    if (may_be_list && type_expression(vocabulary, tree, &formula) &&
        type_is_sequence(formula.root->type)) {
        add_leaf(vocabulary, 0, tree);
        return;
    }
    for (int i = 0; i < tree->count; i++) {
        add_folded_lists(vocabulary, tree->children[i]);
    }
}

void add_favourite(Vocabulary *vocabulary, const Node *expression) {
    vocabulary_add_seed(vocabulary, 0, expression);
    if (expression) {
        add_folded_lists(vocabulary, expression);
    }
}

bool vocabulary_promote(Vocabulary *vocabulary, const Node *number, int cost) {
    const Node *copy = expression_copy(&vocabulary->arena, number);
    vocabulary->discount = (int)larger(cost - 1, 1);
    if (copy) {
        add_folded_lists(vocabulary, copy);
        add_operand(vocabulary, 1, copy, ROLE_VALUE | ROLE_LEVEL | ROLE_BOUND);
    }
    vocabulary->discount = 0;
    return !task_failed(vocabulary->arena.task);
}

// Drops the leaves that were promoted, or else all of them.
static void drop_leaves(Vocabulary *vocabulary, bool all) {
    Lists *lists = vocabulary->lists;
    int64_t kept = 0;
    for (int64_t i = 0; i < lists->leaves.count; i++) {
        Leaf *leaf = lists->leaves.items[i];
        if (all || leaf->view.discount > 0) {
            VECTOR_FREE(&leaf->starts);
            VECTOR_FREE(&leaf->items);
            VECTOR_FREE(&leaf->missing);
        } else {
            lists->leaves.items[kept++] = leaf;
        }
    }
    if (all || kept < lists->leaves.count) {
        forget_views(vocabulary);
    }
    lists->leaves.count = kept;
}

void vocabulary_demote(Vocabulary *vocabulary) {
    drop_leaves(vocabulary, false);
}

bool vocabulary_has_name(const Vocabulary *vocabulary, const char *name) {
    const Game *game = vocabulary->layout->game;
    bool found = game_find_parameter(game, name) >= 0;
    for (int i = 0; i < game->state_count; i++) {
        found |= strcmp(game->state[i].variable.name, name) == 0;
    }
    for (int64_t i = 0; i < game->helpers.count; i++) {
        found |=
            game->helpers.items[i]->in_rules && strcmp(game->helpers.items[i]->name, name) == 0;
    }
    return found;
}

const Node *vocabulary_fresh_name(Vocabulary *vocabulary, const char *wanted) {
    const char *name = wanted;
    for (int number = 1; name && vocabulary_has_name(vocabulary, name); number++) {
        name = arena_format(&vocabulary->arena, "%s%d", wanted, number);
    }
    return expression_name(&vocabulary->arena, name);
}

Letters vocabulary_letters(Vocabulary *vocabulary, int column) {
    const Node *members = layout_declaration(vocabulary->layout, column)->domain.items.members;
    Task *task = vocabulary->arena.task;
    Letters letters = {0};
    Value alphabet;
    if (!members || members->type != &type_string || task_failed(task)) {
        return letters;
    }
    if (node_uses_position(members) ||
        !machine_evaluate(vocabulary->machine, members, NULL, 0, &alphabet) ||
        !value_copy(&vocabulary->arena, WIDTH_64, &type_string, alphabet, &alphabet)) {
        task_forgive_invalid(task);
        return letters;
    }
    letters.alphabet = alphabet.list;
    for (int64_t i = 0; i < alphabet.list->length && letters.count < MOST_LETTERS; i++) {
        const Value *letter = &alphabet.list->items[i];
        if (alphabet.list->length <= MOST_LETTERS ||
            integers_contain(&vocabulary->constants->characters, letter->integer)) {
            const List *string = arena_copy(&vocabulary->arena, &(List){1, letter}, sizeof(List));
            letters.code_points[letters.count] = letter->integer;
            letters.literals[letters.count++] =
                string ? expression_string(&vocabulary->arena, (Value){.list = string}) : NULL;
        }
    }
    return letters;
}

const Node *vocabulary_variable(Vocabulary *vocabulary, int column) {
    return expression_name(&vocabulary->arena, layout_variable(vocabulary->layout, column)->name);
}

// A variable that is a number, one character, or one of a few words.
static void add_plain_variable(Vocabulary *vocabulary, int column) {
    const Node *name = vocabulary_variable(vocabulary, column);
    if (type_is_number(layout_variable(vocabulary->layout, column)->type)) {
        vocabulary_add(vocabulary, 1, name);
        return;
    }
    Letters letters = vocabulary_letters(vocabulary, column);
    for (int i = 0; i < letters.count; i++) {
        ADD_WORD(vocabulary, 1, "A == B", name, letters.literals[i]);
    }
    const Node *members = layout_declaration(vocabulary->layout, column)->domain.items.members;
    for (int i = 0; members && members->kind == NODE_LIST && i < members->count; i++) {
        if (members->children[i]->kind == NODE_STRING) {
            ADD_WORD(vocabulary, 1, "A == B", name, members->children[i]);
        }
    }
}

static uint32_t find_subjects(const Layout *layout) {
    uint32_t all = UINT32_MAX << layout->first_subject;
    uint32_t unused = 0;
    for (int column = 0; layout->is_input && column < layout->width - 1; column++) {
        const Declaration *declaration = layout_declaration(layout, column);
        unused |= (uint32_t)(!declaration->in_rules || declaration->domain.depth > 0) << column;
    }
    return unused & all ? unused & all : all;
}

bool vocabulary_init(Vocabulary *vocabulary, const Layout *layout, const Constants *constants,
                     Machine *machine, bool allows_tables) {
    Task *task = layout->game->task;
    *vocabulary = (Vocabulary){.layout = layout,
                               .constants = constants,
                               .machine = machine,
                               .subjects = find_subjects(layout),
                               .arena = {.task = task},
                               .allows_tables = allows_tables};
    Lists empty = {
        .trees = {.task = task}, .view_cost = -1, .word_cost = -1, .arena = {.task = task}};
    vocabulary->lists = arena_copy(&vocabulary->arena, &empty, sizeof empty);
    if (!vocabulary->lists) {
        return false;
    }
    bool has_turn = layout->game->partizan && !layout->is_input;
    for (int column = 0; column < layout->width - !has_turn; column++) {
        const Declaration *declaration = layout_declaration(layout, column);
        if (!declaration || declaration->domain.depth == 0) {
            add_plain_variable(vocabulary, column);
        }
    }
    add_seeds(vocabulary);
    add_integers(vocabulary);
    if (!task_failed(task) && !layout->is_input) {
        add_part_words(vocabulary);
    }
    return !task_failed(task);
}

void vocabulary_free(Vocabulary *vocabulary) {
    Lists *lists = vocabulary->lists;
    if (lists) {
        drop_leaves(vocabulary, true);
        VECTOR_FREE(&lists->leaves);
        VECTOR_FREE(&lists->views);
        arena_free(&lists->trees);
    }
    for (int64_t i = 0; i < vocabulary->words.count; i++) {
        VECTOR_FREE(&vocabulary->words.items[i].values);
    }
    VECTOR_FREE(&vocabulary->words);
    arena_free(&vocabulary->arena);
}

const Node *word_expression(const Vocabulary *vocabulary, const Word *word) {
    return word->view ? fold_expression(vocabulary, word->fold, word->view) : word->expression;
}

static WordKind kind_of(const Node *root) {
    if (root->type == &type_boolean) {
        return WORD_TRUTH;
    }
    if (node_applies(root, OPERATION_REMAINDER)) {
        return WORD_RESIDUE;
    }
    bool bits = root->kind == NODE_BINARY ? root->operation >= OPERATION_BIT_AND
                                          : node_calls(root, BUILTIN_XOR);
    return bits ? WORD_BITS : WORD_AMOUNT;
}

// The subjects in a word, where it is arithmetic on them. Any other word counts as an aggregate.
static uint64_t sources_of(const Vocabulary *vocabulary, const Node *node, int64_t word) {
    if (node->kind == NODE_BINARY) {
        return sources_of(vocabulary, node->children[0], word) |
               sources_of(vocabulary, node->children[1], word);
    }
    return node->kind == NODE_INTEGER || node->kind == NODE_VARIABLE
               ? columns_used(vocabulary->layout, node) & vocabulary->subjects
               : aggregate_source(word);
}

// A word gets no formula where the rules redefine a builtin that it calls.
static bool type_word(Vocabulary *vocabulary, Word *word) {
    const Layout *layout = vocabulary->layout;
    Task *task = vocabulary->arena.task;
    word->formula = formula_create(layout->game, word->expression, false);
    if (word->formula) {
        const Node *root = word->formula->root;
        word->fixed = !(columns_used(layout, root) & vocabulary->subjects);
        word->kind = kind_of(root);
        word->sources = sources_of(vocabulary, root, word - vocabulary->words.items);
    } else if (task_is_invalid(task)) {
        task_clear(task);
        word->cost = INT32_MAX;
    }
    return !task_failed(task);
}

static bool evaluate_word(Vocabulary *vocabulary, Word *word, const Value *row) {
    Task *task = vocabulary->arena.task;
    Arena *scratch = machine_scratch(vocabulary->machine);
    ArenaMark mark = arena_mark(scratch);
    Value value;
    bool defined = evaluate_on_row(vocabulary, word->formula, row, &value);
    arena_release(scratch, mark);
    return !task_failed(task) &&
           VECTOR_PUSH(task, &word->values, defined ? term_value(value.integer) : UNDEFINED);
}

static bool evaluate_stated_words(Vocabulary *vocabulary, const Dataset *examples, int most_cost) {
    int64_t first = dataset_count(examples);
    for (int64_t i = 0; i < vocabulary->words.count; i++) {
        Word *word = &vocabulary->words.items[i];
        if (word->cost <= most_cost && !word->view && !word->formula &&
            !type_word(vocabulary, word)) {
            return false;
        }
        first = word->cost <= most_cost ? smaller(first, word->values.count) : first;
    }
    for (int64_t index = first; index < dataset_count(examples); index++) {
        Value row[MOST_COLUMNS];
        dataset_row(examples, index, row);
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

bool vocabulary_evaluate(Vocabulary *vocabulary, const Dataset *examples, int most_cost) {
    if (vocabulary->lists->example_count != dataset_count(examples)) {
        forget_views(vocabulary);
    }
    return evaluate_stated_words(vocabulary, examples, most_cost) &&
           fold_views(vocabulary, examples, most_cost);
}
