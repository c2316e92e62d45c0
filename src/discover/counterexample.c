// Looks for a counterexample to a claim that fits the tables. Random large positions nearly all
// behave alike, so it looks where a game or a claim may change: at the rules' constants, where a
// guard holds, along a list that the rules index, at lists of nearly equal items, and at the inputs
// of the game's problem.
#include <string.h>

#include "base/effort.h"
#include "base/numbers.h"
#include "discover/discovery.h"
#include "discover/tester.h"
#include "pattern/vocabulary.h"
#include "positions/explore.h"

enum {
    LINE_LENGTH = 6,
    LONGEST_LIST_DRAWN = 48,
    MOST_BITS = 56,
    TRIES_IN_GRID = 80, // near one number; the second half go on past it
    TRIES_IN_LISTS = 18,
    TRIES_AT_INDEX = 4,
    TRIES_AT_GUARD = 16,
    STEERING_CHANGES = 2000,
    MULTIPLIED_CONSTANTS = 6, // the largest ones
    MULTIPLES = 8,
};

typedef struct {
    Discovery *discovery;
    const Claim *claim;
    Draft *draft; // of the positions that the claim is about, or the inputs that lead to them
    const Node *goals[2]; // a guard, and the claim's formula
    int goal_count;
    int64_t number;    // the constant in hand
    int64_t last_step; // for the tests at constants
    bool unreached;    // some test that is required could not be made
} Prober;

// Compares the claim with what a search gives for a draft, and keeps a row that refutes it.
static Flow test_by_search(void *data, Draft *draft) {
    Prober *prober = data;
    Discovery *discovery = prober->discovery;
    Dataset solved = dataset_start(&discovery->layout);
    Flow flow = flow_if(solve_draft(discovery, draft, &solved));
    for (int64_t i = 0; i < dataset_count(&solved) && flow == FLOW_CONTINUE; i++) {
        Value row[MOST_COLUMNS];
        int64_t truth = solved.results.items[i];
        int64_t claimed = 0;
        dataset_row(&solved, i, row);
        flow = flow_if(claimed_at_row(discovery, prober->claim, row, &claimed));
        // A formula for a problem's own positions may hold a table that ends before this row.
        if (flow == FLOW_CONTINUE && claimed != truth &&
            (result_is_known(claimed) || !discovery->asked)) {
            discovery_need(discovery, row);
            flow = add_counterexample(discovery, row, truth) ? FLOW_STOP : FLOW_FAILED;
        }
    }
    dataset_clear(&solved);
    return flow;
}

static Flow test_draft(void *data, Draft *draft) {
    Prober *prober = data;
    const Layout *layout = &prober->discovery->layout;
    if (draft->is_input) {
        return test_by_search(prober, draft);
    }
    LineOfPlay line = {.turn = draft->turn,
                       .moves = LINE_LENGTH,
                       .steps = LINE_OF_PLAY_STEPS,
                       .random = &draft->random,
                       .arena = &draft->arena};
    memcpy(line.state, draft->state, (size_t)layout->game->state_count * sizeof(Value));
    Flow flow = claim_test_consistency(draft->machine, prober->claim, &line);
    if (flow == FLOW_STOP) {
        Value row[MOST_COLUMNS];
        make_row(layout, draft->values, &(Position){line.state, 1, line.turn}, row);
        discovery_need(prober->discovery, row);
    }
    return flow == FLOW_CONTINUE && line.inconclusive ? test_by_search(prober, draft) : flow;
}

static Flow test_input(void *data, Draft *draft) {
    const Prober *prober = data;
    (void)draft;
    return test_lifted(prober->discovery, prober->claim);
}

static Flow flow_of(Visit visit) {
    return visit == VISIT_STOPPED ? FLOW_STOP : flow_if(visit != VISIT_FAILED);
}

// Why positions near a number are tested.
typedef enum {
    NEAR_OPTIONAL,
    NEAR_INDEX,    // of a given list
    NEAR_CONSTANT, // of the rules; there they must not fail either, unless the state has lists
} Nearness;

// Tests positions that are small apart from one aspect, which is at or near a number. Among
// integers every test must finish for the number to count as reached; among lists, one right at it.
static Flow test_near(Prober *prober, Aim aim, Nearness nearness) {
    static const int offsets[] = {0, 0, 1, -1, 0, 2, -2, 3, -3};
    Task *task = prober->discovery->task;
    bool grid = prober->discovery->fitted.grid;
    int64_t last_step = task_steps(task) + OPTIONAL_TEST_STEPS;
    int64_t number = aim.number;
    bool required = nearness != NEAR_OPTIONAL;
    int tries = nearness == NEAR_INDEX ? TRIES_AT_INDEX : grid ? TRIES_IN_GRID : TRIES_IN_LISTS;
    bool reached = false;
    int unfinished = 0;
    int outside = 0;
    for (int i = 0; i < tries && unfinished < (required && !grid ? 3 : 1); i++) {
        int past = i - TRIES_IN_GRID / 2;
        aim.number = number + (past < 0 ? offsets[i % COUNT_OF(offsets)] : past + 4);
        aim.raises_bounds = i % 2 == 1;
        Scale scale = {3, INT64_C(1) << (nearness == NEAR_INDEX ? 3 : i / 2 % 4),
                       i % 3 == 0 ? BIAS_ALIKE : BIAS_NONE};
        Visit visit =
            visit_random(prober->draft, scale, &aim,
                         required ? REQUIRED_TEST_STEPS : OPTIONAL_TEST_STEPS, test_draft, prober);
        if (flow_of(visit) != FLOW_CONTINUE) {
            return flow_of(visit);
        }
        reached |= visit == VISIT_FINISHED && aim.number == number;
        unfinished += visit == VISIT_TOO_LARGE ||
                      (visit == VISIT_RULES_FAIL && grid && nearness != NEAR_INDEX);
        outside += visit == VISIT_NOTHING;
        if ((task_steps(task) > last_step && (reached || !required) && i >= (grid ? 3 : 0)) ||
            (outside > i && outside == 2 * COUNT_OF(offsets))) {
            break;
        }
    }
    prober->unreached |= required && ((unfinished > 0 && (grid || !reached)) ||
                                      task_steps(task) > prober->last_step);
    return FLOW_CONTINUE;
}

// Calls a function on each expression of the moves and end conditions, until it does not go on.
static Flow for_each_expression(Prober *prober,
                                Flow (*visit)(Prober *, const Clauses *, const Node *)) {
    const Game *game = prober->discovery->layout.game;
    Flow flow = FLOW_CONTINUE;
    for (int i = 0; i < game->ending_count && flow == FLOW_CONTINUE; i++) {
        flow = visit(prober, &(Clauses){0}, game->endings[i].condition);
    }
    for (const MoveRule *move = game->moves; move < game->moves + game->move_count; move++) {
        int count = move->clauses.count + (move->state ? game->state_count : 1);
        for (int i = move->score ? -1 : 0; i < count && flow == FLOW_CONTINUE; i++) {
            flow = visit(prober, &move->clauses,
                         i < 0                     ? move->score
                         : i < move->clauses.count ? move->clauses.items[i]
                         : move->state             ? move->state[i - move->clauses.count]
                                                   : move->parts);
        }
    }
    return flow;
}

// Whether a node sets a number beside `ord`, as in `ord(c) - 96`. That is a character, not a size.
static bool pairs_with_character(const Node *node, const void *number) {
    if (node->kind == NODE_HELPER && !node->helper->recursive &&
        node_any(node->helper->body, pairs_with_character, number)) {
        return true;
    }
    return (node->kind == NODE_BINARY || node->kind == NODE_COMPARE) &&
           node_builtin(node->children[0]) == BUILTIN_ORD &&
           node->children[1]->kind == NODE_INTEGER &&
           node->children[1]->integer == *(const int64_t *)number;
}

static Flow stop_at_character(Prober *prober, const Clauses *clauses, const Node *node) {
    (void)clauses;
    return node_any(node, pairs_with_character, &prober->number) ? FLOW_STOP : FLOW_CONTINUE;
}

// Tests a constant, its opposite, and for the largest constants of a grid their first multiples.
static Flow test_constant(Prober *prober, Aim aim, Span range, bool multiplied) {
    Discovery *discovery = prober->discovery;
    int64_t number = prober->number = aim.number;
    if (number >= INT64_MAX / 4) {
        prober->unreached |= number <= range.high;
        return FLOW_CONTINUE;
    }
    bool required =
        number > SMALL_CONSTANT &&
        (discovery->fitted.grid || for_each_expression(prober, stop_at_character) != FLOW_STOP);
    Flow flow = FLOW_CONTINUE;
    for (int times = aim.aspect == ASPECT_ITEM ? -1 : 1;
         times <= (multiplied && number < INT64_MAX / (2 * MULTIPLES) ? MULTIPLES : 1) &&
         flow == FLOW_CONTINUE && !prober->unreached;
         times++) {
        aim.number = times * number;
        if ((int64_t)magnitude(aim.number) >= range.low && aim.number <= range.high && times != 0) {
            flow = test_near(prober, aim, required && times <= 1 ? NEAR_CONSTANT : NEAR_OPTIONAL);
        }
    }
    discovery->out_of_reach |= flow == FLOW_STOP && number >= LARGEST_TERM_VALUE;
    return flow;
}

// The length of the longest given list or string that the rules use, and so may index.
static int64_t longest_given_list(const Draft *draft) {
    int64_t longest = 0;
    for (int i = 0; i < machine_game(draft->machine)->parameter_count; i++) {
        const DraftVariable *variable = &draft->variables[i];
        Value value;
        if (!variable->is_free && variable->declaration->in_rules &&
            type_is_sequence(variable->declaration->variable.type) &&
            machine_parameter(draft->machine, i, &value)) {
            longest = larger(longest, value.list->length);
        }
    }
    return longest;
}

// Tests a variable at the numbers of a range that the rules name, and at its end.
static Flow test_variable(Prober *prober, int variable, Span range) {
    const Integers *numbers = &prober->discovery->constants.numbers;
    bool is_list = prober->draft->variables[variable].declaration->domain.depth > 0;
    int aspects = is_list ? ASPECT_KINDS : 1;
    Flow flow = FLOW_CONTINUE;
    for (int64_t i = 0; i < numbers->count * aspects && flow == FLOW_CONTINUE; i++) {
        Aim aim = {variable, i % aspects, numbers->items[numbers->count - 1 - i / aspects], false};
        flow = test_constant(prober, aim, range,
                             prober->discovery->fitted.grid && i < MULTIPLIED_CONSTANTS);
    }
    int64_t last = is_list ? 0 : smaller(longest_given_list(prober->draft), range.high);
    for (Aim aim = {.variable = variable, .number = range.low};
         aim.number <= last && flow == FLOW_CONTINUE && !prober->unreached; aim.number++) {
        flow = test_near(prober, aim, NEAR_INDEX);
    }
    return flow == FLOW_CONTINUE && range.high < INT64_MAX / 2
               ? test_near(prober, (Aim){.variable = variable, .number = range.high - 3},
                           NEAR_OPTIONAL)
               : flow;
}

// A grid covers the lower half of each axis with room to spare. Samples cover nothing for certain.
static Flow test_variables(Prober *prober) {
    Discovery *discovery = prober->discovery;
    const Dataset *newest = discovery_newest(discovery);
    int64_t bounds[MOST_COLUMNS][2];
    Flow flow = flow_if(!newest->grid || grid_bounds(discovery, bounds));
    for (int i = 0, column = 0; i < prober->draft->count && flow == FLOW_CONTINUE; i++) {
        if (!prober->draft->variables[i].is_free) {
            continue;
        }
        if (!newest->grid) {
            flow = test_variable(prober, i, (Span){3, INT64_MAX});
            continue;
        }
        const Axis *axis = &newest->axes[column];
        int64_t ceiling = bounds[column++][1];
        flow = axis->whole
                   ? flow
                   : test_variable(prober, i,
                                   (Span){larger(axis->low + axis->extent, 0) / 2 + 1, ceiling});
    }
    return flow;
}

static Flow steer_and_test(void *data, Draft *draft) {
    Prober *prober = data;
    Flow flow = FLOW_CONTINUE;
    for (int count = 1; count <= prober->goal_count && flow == FLOW_CONTINUE; count++) {
        flow = draft_steer(draft, prober->goals, count, true, STEERING_CHANGES);
        if (flow != FLOW_CONTINUE) {
            return flow_if(flow != FLOW_FAILED);
        }
        flow = test_draft(prober, draft);
    }
    return flow;
}

static bool is_bound_by(const Node *node, const void *data) {
    const Clauses *clauses = data;
    for (int i = 0; node->kind == NODE_VARIABLE && i < clauses->count; i++) {
        if (clauses->items[i]->kind != NODE_IF &&
            node_uses(clauses->items[i]->children[0], node->variable)) {
            return true;
        }
    }
    return false;
}

// Steers positions to where a condition in a statement holds, and on to where the claim also says
// that they are lost. One that needs a variable of the clauses cannot be evaluated alone.
static Flow test_guards(Prober *prober, const Clauses *clauses, const Node *node) {
    Draft *draft = prober->draft;
    const Integers *numbers = &prober->discovery->constants.numbers;
    Flow flow = FLOW_CONTINUE;
    if (node->type != &type_boolean || node_any(node, is_bound_by, clauses)) {
        for (int i = 0;
             node->kind != NODE_COMPREHENSION && i < node->count && flow == FLOW_CONTINUE; i++) {
            flow = test_guards(prober, clauses, node->children[i]);
        }
        return flow;
    }
    prober->goals[0] = node;
    for (int i = 0; i < TRIES_AT_GUARD && numbers->count > 0 && flow == FLOW_CONTINUE; i++) {
        Aim aim = {(int)random_between(&draft->random, 0, draft->count - 1), i / 2 % ASPECT_KINDS,
                   smaller(numbers->items[random_between(&draft->random, 0, numbers->count - 1)],
                           INT64_MAX / 4),
                   i % 4 == 1};
        flow = flow_of(visit_random(draft, (Scale){1 + i, 1 + i, BIAS_NONE}, i % 2 ? &aim : NULL,
                                    OPTIONAL_TEST_STEPS, steer_and_test, prober));
    }
    return flow;
}

static Flow test_statements(Prober *prober) {
    const Game *game = prober->discovery->layout.game;
    const Formula *formula = prober->claim->formula;
    bool steers = formula && prober->claim->measure == MEASURE_OUTCOME &&
                  formula->slot_count <= game->slot_count + SPARE_SLOTS;
    prober->goals[1] = steers ? formula->root : NULL;
    prober->goal_count = 1 + steers;
    return for_each_expression(prober, test_guards);
}

bool seek_counterexample(Discovery *discovery, const Claim *claim, Finding *finding) {
    Prober prober = {discovery, claim, discovery_draft(discovery),
                     .last_step = task_steps(discovery->task) + CONSTANT_TESTS_STEPS};
    Flow flow = test_variables(&prober);
    Scale largest = {LONGEST_LIST_DRAWN, INT64_C(1) << MOST_BITS, BIAS_NONE};
    if (flow == FLOW_CONTINUE && !prober.unreached && discovery_can_lift(discovery)) {
        flow = visit_growing(prober.draft, largest, RANDOM_TESTS_STEPS, test_input, &prober);
    }
    if (flow == FLOW_CONTINUE && !prober.unreached && !discovery->asked) {
        flow = visit_growing(prober.draft, largest, RANDOM_TESTS_STEPS, test_draft, &prober);
        flow = flow == FLOW_CONTINUE ? test_statements(&prober) : flow;
    }
    if (flow == FLOW_CONTINUE && !prober.unreached && !discovery->asked &&
        discovery->layout.game->print_count > 0) {
        flow = visit_growing(&discovery->inputs, ANY_SCALE, RANDOM_TESTS_STEPS, test_by_search,
                             &prober);
    }
    *finding = flow == FLOW_STOP                         ? FINDING_REFUTED
               : prober.unreached || flow == FLOW_FAILED ? FINDING_UNREACHED
                                                         : FINDING_HELD;
    discovery->fails_beyond_tables |= *finding == FINDING_REFUTED;
    discovery->constant_unreached |= prober.unreached;
    return flow != FLOW_FAILED;
}
