#include "discover/prefixes.h"

#include <ctype.h>
#include <string.h>

#include "base/effort.h"
#include "discover/reference.h"
#include "pattern/dataset.h"
#include "positions/random_position.h"
#include "rules/expression.h"

enum {
    TRIED_INPUTS = 200,
    LEAST_COMPARISONS = 40,
    LONGEST_TRIED = 6,
};

// A length such as `N + 1`: the variable or the `len` of one, and what is added to it.
typedef struct {
    const Node *base;
    int64_t offset;
} Size;

static Size size_of(const Node *node) {
    bool is_shifted = node->kind == NODE_BINARY && node->children[1]->kind == NODE_INTEGER &&
                      (node->operation == OPERATION_ADD || node->operation == OPERATION_SUBTRACT);
    if (!is_shifted) {
        return (Size){node, 0};
    }
    Size size = size_of(node->children[0]);
    int64_t shift = node->children[1]->integer % INT32_MAX;
    return (Size){size.base, size.offset + (node->operation == OPERATION_ADD ? shift : -shift)};
}

static Size last_of(const Node *loop) {
    return size_of(loop->children[1]->children[1]);
}

static bool is_variable(const Node *node, const Declaration *declaration) {
    return node_is_variable(node, &declaration->variable);
}

// Whether a prefix shortens a variable of the input. If so, its value or length is that of the
// loop's variable plus `*offset`.
static bool is_shortened(const Declaration *declaration, const Node *loop, int64_t *offset) {
    Size last = last_of(loop);
    const Domain *domain = &declaration->domain;
    const Node *named = node_calls(last.base, BUILTIN_LEN) ? last.base->children[0] : last.base;
    *offset = -last.offset;
    if (declaration->origin != ORIGIN_READ || is_variable(named, declaration)) {
        return declaration->origin == ORIGIN_READ;
    }
    if (domain->depth == 0 || !domain->lengths[0].low ||
        domain->lengths[0].low != domain->lengths[0].high) {
        return false;
    }
    Size length = size_of(domain->lengths[0].low);
    *offset += length.offset;
    return length.base->kind == NODE_VARIABLE && last.base->kind == NODE_VARIABLE &&
           length.base->variable == last.base->variable;
}

// The loop around all the output, if it counts up to the length of some list of the input.
static const Node *outer_loop(const Game *game) {
    const PrintRule *rule = game->print_count == 1 ? game->prints : NULL;
    const Node *item = rule && rule->items->count == 1 ? rule->items->children[0] : NULL;
    const Node *loop = rule && rule->clauses.count > 0            ? rule->clauses.items[0]
                       : item && item->kind == NODE_COMPREHENSION ? item->children[1]
                                                                  : NULL;
    if (!loop || loop->kind != NODE_FOR || loop->children[1]->kind != NODE_RANGE ||
        loop->children[0]->kind != NODE_VARIABLE ||
        loop->children[1]->children[0]->kind != NODE_INTEGER) {
        return NULL;
    }
    bool has_list = false;
    for (int i = 0; i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        int64_t offset = 0;
        // A default may be worked out from the whole input.
        if (declaration->fallback && declaration->fallback->kind != NODE_INTEGER) {
            return NULL;
        }
        has_list |= is_shortened(declaration, loop, &offset) && declaration->domain.depth > 0;
    }
    return has_list ? loop : NULL;
}

typedef struct {
    const Node *loop;
    Layout layout;
    Reference reference;
    int comparisons;
    bool differs;
} PrefixTest;

// Cuts a row down to what a pass of the loop is about. `lists` has room for each column's.
static void shorten(const PrefixTest *test, int64_t pass, Value *row, List *lists) {
    for (int column = 0; column < test->layout.parameter_count; column++) {
        const Declaration *declaration = layout_declaration(&test->layout, column);
        int64_t offset = 0;
        if (!is_shortened(declaration, test->loop, &offset)) {
            continue;
        }
        if (declaration->domain.depth == 0) {
            row[column].integer = pass + offset;
        } else {
            lists[column] = (List){pass + offset < 0 ? 0 : pass + offset, row[column].list->items};
            row[column].list = &lists[column];
        }
    }
}

// Whether the tokens of one text are the first of another's.
static bool begins_with(const char *whole, const char *part) {
    size_t length = strlen(part);
    while (length > 0 && isspace((unsigned char)part[length - 1])) {
        length--;
    }
    return strncmp(whole, part, length) == 0 &&
           (length == 0 || (unsigned char)whole[length] <= ' ');
}

// A prefix that is no valid input differs too, since no rule would be fitted to it.
static void compare_prefixes(PrefixTest *test, Value *row) {
    Machine *machine = test->reference.machine;
    const PrintRule *rule = test->layout.game->prints;
    const Node *const *ends = test->loop->children[1]->children;
    Text whole = {.task = machine_task(machine)};
    Text part = whole;
    List lists[MOST_COLUMNS];
    Value last = {0};
    bool done = layout_enter(&test->layout, machine, row, NULL) &&
                machine_evaluate(machine, ends[1], NULL, 0, &last) &&
                machine_print(machine, rule, &whole);
    for (int64_t pass = last.integer - 1; done && !test->differs && pass >= ends[0]->integer;
         pass--) {
        bool inside = false;
        shorten(test, pass, row, lists);
        text_truncate(&part, 0);
        done = layout_enter(&test->layout, machine, row, &inside) &&
               (!inside || machine_print(machine, rule, &part));
        test->differs = done && (!inside || !begins_with(text_string(&whole), text_string(&part)));
        test->comparisons += done;
    }
    text_free(&whole);
    text_free(&part);
}

static bool try_inputs(PrefixTest *test, Draft *draft) {
    Task *task = draft->task;
    int64_t last_step = task_steps(task) + PREFIX_TESTS_STEPS;
    bool done = true;
    for (int i = 0; done && !test->differs && i < TRIED_INPUTS && task_steps(task) < last_step;
         i++) {
        Allowance outer = task_begin_attempt(task, OPTIONAL_TEST_STEPS);
        Scale scale = {2 + i % (LONGEST_TRIED - 1), 2 << i % 4, BIAS_NONE};
        if (draft_draw(draft, scale, NULL) == FLOW_CONTINUE) {
            Value row[MOST_COLUMNS] = {0};
            for (int column = 0; column < test->layout.parameter_count; column++) {
                row[column] = draft->values[test->layout.parameters[column]];
            }
            compare_prefixes(test, row);
        }
        done = end_made_up_attempt(task, outer);
    }
    return done;
}

bool find_prefix_loop(Machine *machine, Arena *arena, const Node **loop) {
    const Game *game = machine_game(machine);
    PrefixTest test = {.loop = outer_loop(game)};
    *loop = NULL;
    if (!test.loop || !layout_init_input(&test.layout, machine, MEASURE_VALUE, NULL)) {
        return !task_failed(arena->task);
    }
    Machine *drawer = machine_copy(machine, WIDTH_64);
    int case_variable = game->cases ? game_find_parameter(game, "case") : -1;
    Draft draft = {0};
    Allowance outer = task_begin_attempt(arena->task, 0);
    if (drawer && draft_open_inputs(&draft, drawer, 0) &&
        reference_open(&test.reference, machine, MEASURE_OUTCOME, false, false) &&
        (case_variable < 0 ||
         machine_set_parameter(test.reference.machine, case_variable, integer_value(1)))) {
        machine_set_query_handler(test.reference.machine, reference_answer_query, &test.reference);
        bool holds = try_inputs(&test, &draft) && !test.differs;
        *loop = holds && test.comparisons >= LEAST_COMPARISONS ? test.loop : NULL;
    }
    reference_close(&test.reference);
    draft_close(&draft);
    machine_destroy(drawer);
    return end_made_up_attempt(arena->task, outer);
}

const Node *last_pass(Arena *arena, const Node *loop) {
    return EXPRESSION_NODE(arena, NODE_LET, loop->children[0], loop->children[1]->children[1]);
}

bool claim_suits_prefixes(const Claim *claim) {
    return claim->formula && !node_has(claim->formula->root, NODE_HELPER) &&
           !(claim->draws && node_has(claim->draws->root, NODE_HELPER));
}

const Node *over_prefix(Arena *arena, const Game *game, const Node *loop, const Node *expression) {
    const Node *pass = expression_name(arena, loop->children[0]->variable->name);
    for (int i = 0; expression && i < game->parameter_count; i++) {
        const Declaration *declaration = &game->parameters[i];
        const char *name = declaration->variable.name;
        int64_t offset = 0;
        if (!is_shortened(declaration, loop, &offset) || !expression_mentions(expression, name)) {
            continue;
        }
        const Node *size =
            offset == 0
                ? pass
                : expression_with(arena, pass, offset < 0 ? OPERATION_SUBTRACT : OPERATION_ADD,
                                  offset < 0 ? -offset : offset);
        const Node *value = declaration->domain.depth == 0
                                ? size
                                : EXPRESSION(arena, "A[:B]", expression_name(arena, name), size);
        expression = expression_let(arena, expression, name, value);
    }
    return expression;
}
