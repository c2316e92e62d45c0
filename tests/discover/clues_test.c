// What is noticed about a function whose invariances are known, and what is not.
#include "discover/clues.h"
#include "discover/discover.h"
#include "support/testing.h"

typedef struct {
    Fixture *fixture;
    const Formula *truth;
} Labeller;

static bool solve(void *data, const Value *row, int64_t *result) {
    const Labeller *labeller = data;
    Machine *machine = labeller->fixture->machine;
    bool inside = false;
    Value value = integer_value(RESULT_OUTSIDE);
    bool done = machine_has_state(machine, row, &inside) &&
                (!inside || machine_formula(machine, labeller->truth, row, 0, &value));
    *result = value.integer;
    return done;
}

static void add_example(Labeller *labeller, Random *random, Dataset *examples) {
    Value items[2][6];
    int64_t length = random_between(random, 1, COUNT_OF(items[0]));
    for (int64_t i = 0; i < length; i++) {
        items[0][i].integer = random_between(random, 0, 30);
        items[1][i].integer = random_between(random, 0, 30);
    }
    Value row[] = {{.list = &(List){length, items[0]}},
                   {.list = &(List){length, items[1]}},
                   {random_between(random, 0, 30)},
                   {random_between(random, 0, 30)},
                   {0}};
    int64_t result = 0;
    SUCCEEDS(&labeller->fixture->task,
             solve(labeller, row, &result) && dataset_add(examples, row, result));
}

// `expected` has a line for each observation.
static void assert_observes(const char *truth, const char *expected) {
    Fixture *fixture = fixture_open("state a[], b[], x, y; move a, b, x - 1, y", NULL);
    Task *task = &fixture->task;
    Labeller labeller = {fixture, formula_parse(fixture->game, truth, false)};
    Layout layout;
    SUCCEEDS(task, labeller.truth && layout_init(&layout, fixture->machine, MEASURE_GRUNDY));
    Dataset examples = dataset_start(&layout);
    Random random = {3};
    for (int i = 0; i < 300; i++) {
        add_example(&labeller, &random, &examples);
    }
    Arena arena = {.task = task};
    Clues clues = {0};
    Study study = {.examples = &examples, .arena = &arena, .solve = solve, .data = &labeller};
    SUCCEEDS(task, observe_invariances(&study, &clues));
    Text text = {.task = task};
    for (int i = 0; i < clues.observation_count; i++) {
        text_format(&text, "%s\n", clues.observations[i]);
    }
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
    arena_free(&arena);
    dataset_clear(&examples);
    fixture_close(fixture);
}

static void each_kind_of_invariance_is_noticed(void **state) {
    (void)state;
    assert_observes("sum(p * q for p, q in zip(a, b)) + x % 2 + 2 * min(y, 4)",
                    "the order of a and b does not matter, if they are reordered alike\n"
                    "only the parity of x matters\n"
                    "y does not matter, from 4 up\n");
    assert_observes("100 * (max(a) - min(a)) + 10 * ((b[0] + b[-1]) % 2) + x - y",
                    "the order of a does not matter\n"
                    "adding the same number to every item of a does not matter\n"
                    "reversing b does not matter\n"
                    "only the parity of each item of b matters\n"
                    "adding the same number to every item of b does not matter\n"
                    "adding the same number to x and y does not matter\n");
}

static void nothing_is_made_of_a_result_that_never_changes(void **state) {
    (void)state;
    assert_observes("7", "");
}

static void a_number_that_matters_only_beside_its_equal_matters(void **state) {
    (void)state;
    assert_observes("a[0] + b[0] + y + (x == y)", "");
}

// Heaps alternate, except where k is 0 and the game is to subtract a square, which has no formula.
static void a_near_rule_comes_with_its_smallest_exceptions(void **state) {
    (void)state;
    Fixture *fixture =
        fixture_open("state n, k; move n - d, k for d in squares(n) if d == 1 or k == 0", NULL);
    Task *task = &fixture->task;
    Arena arena = {.task = task};
    Explorer *explorer = explorer_create(
        fixture->machine, &(Subject){MEASURE_OUTCOME, .threads = 1, .seeks_clues = true}, &arena);
    Pattern pattern = {0};
    SUCCEEDS(task, explorer && explorer_advance(explorer, DEPTH_WIDE, &pattern));
    REQUIRE(pattern.basis == BASIS_UNKNOWN && pattern.clues && pattern.clues->near_count > 0);
    const NearRule *rule = &pattern.clues->near[pattern.clues->near_count - 1];
    assert_string_equal(rule->formula, "n % 2 == 0");
    assert_true(rule->share > 0.95 && rule->share < 1);
    assert_string_equal(rule->exceptions[0][0], "4");
    assert_string_equal(rule->exceptions[0][1], "0");
    assert_string_equal(rule->exceptions[1][0], "5");
    assert_string_equal(pattern.clues->observations[0], "k does not matter, from 1 up");
    explorer_destroy(explorer);
    arena_free(&arena);
    fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_invariance_is_noticed),
        cmocka_unit_test(nothing_is_made_of_a_result_that_never_changes),
        cmocka_unit_test(a_number_that_matters_only_beside_its_equal_matters),
        cmocka_unit_test(a_near_rule_comes_with_its_smallest_exceptions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
