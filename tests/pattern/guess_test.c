// The guessers on tables that a known formula fills. The interpreter is the plain twin of the
// enumerator: whatever is printed must mean there what it meant in the bank.
#include "pattern/formula/predicates.h"
#include "pattern/near.h"
#include "support/testing.h"

typedef struct {
    Fixture *fixture;
    Task *task;
    Layout layout;
    Dataset grid;
    Constants constants;
    Vocabulary vocabulary;
    Arena arena;
} Bench;

static int64_t evaluate(Bench *bench, const Claim *claim, const Value *row) {
    Value value = integer_value(RESULT_UNKNOWN);
    if (!claim_evaluate(bench->fixture->machine, claim, row, 0, &value)) {
        assert_true(task_is_invalid(bench->task));
        task_clear(bench->task);
        return RESULT_UNKNOWN;
    }
    return value.integer;
}

static const char *printed(Bench *bench, const Node *expression) {
    Text text = {.task = bench->task};
    expression_print(&text, expression);
    return text_finish(&text, &bench->arena);
}

static Claim parse_claim(Bench *bench, const char *text, Measure measure) {
    const Formula *formula = formula_parse(bench->fixture->game, text, measure == MEASURE_OUTCOME);
    if (!formula) {
        FAIL("%s: %s", text, bench->task->error.message);
    }
    return (Claim){.measure = measure, .formula = formula};
}

// A grid with an axis for each state variable, whose results are those of a formula.
static void open_grid(Bench *bench, Fixture *fixture, const char *truth, Measure measure,
                      const Axis *axes) {
    *bench = (Bench){fixture, &fixture->task, .arena = {.task = &fixture->task}};
    REQUIRE(layout_init(&bench->layout, fixture->machine, measure));
    bench->grid = dataset_start(&bench->layout);
    bench->grid.grid = true;
    int64_t count = 1;
    for (int column = 0; column < bench->layout.width - 1; column++) {
        bench->grid.axes[column] = axes[column];
        count *= axes[column].extent;
    }
    bench->grid.axes[bench->layout.width - 1] = (Axis){0, 1, true};
    Claim claim = parse_claim(bench, truth, measure);
    for (int64_t index = 0; index < count; index++) {
        Value row[MOST_COLUMNS];
        dataset_row(&bench->grid, index, row);
        REQUIRE(VECTOR_PUSH(bench->task, &bench->grid.results, evaluate(bench, &claim, row)));
    }
    SUCCEEDS(bench->task, constants_collect(fixture->machine, NULL, &bench->constants));
    SUCCEEDS(bench->task, vocabulary_init(&bench->vocabulary, &bench->layout, &bench->constants,
                                          fixture->machine, false));
}

static void open_bench(Bench *bench, const char *truth, Measure measure, Axis first, Axis second) {
    open_grid(bench, fixture_open("state a in int, b; move a - 1, b", NULL), truth, measure,
              (Axis[]){first, second});
}

static void close_bench(Bench *bench) {
    vocabulary_free(&bench->vocabulary);
    constants_free(&bench->constants);
    dataset_clear(&bench->grid);
    arena_free(&bench->arena);
    fixture_close(bench->fixture);
}

static void check_fit(Bench *bench, const Guess *guess, const char *truth) {
    Claim claim = {.measure = bench->layout.measure, .automaton = guess->automaton};
    if (!guess_found(guess)) {
        FAIL("nothing was found for %s", truth);
    }
    if (guess->formula) {
        claim = parse_claim(bench, printed(bench, guess->formula), claim.measure);
    }
    for (int64_t index = 0; index < dataset_count(&bench->grid); index++) {
        Value row[MOST_COLUMNS];
        dataset_row(&bench->grid, index, row);
        if (evaluate(bench, &claim, row) != bench->grid.results.items[index]) {
            FAIL("%s is not %s", guess->formula ? claim.formula->text : "the automaton", truth);
        }
    }
}

static void build_bank(Bench *bench, Bank *bank, int terms) {
    SUCCEEDS(bench->task, vocabulary_evaluate(&bench->vocabulary, &bench->grid, 6));
    SUCCEEDS(bench->task,
             bank_build(bank, &bench->vocabulary, (int32_t)dataset_count(&bench->grid),
                        (Grammar){OPERATORS_EXOTIC, 6, terms}, &(Promoted){.count = 0}));
    assert_true(bank->count >= terms);
}

static void every_term_means_what_it_prints(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, "0", MEASURE_VALUE, (Axis){-3, 14, false}, (Axis){0, 9, false});
    Bank bank;
    build_bank(&bench, &bank, 3000);
    for (int i = 0; i < bank.count; i++) {
        const Term *term = &bank.terms[i];
        const char *text = printed(&bench, term_expression(&bank.workshop, term));
        Claim claim = parse_claim(&bench, text, MEASURE_VALUE);
        for (int64_t index = 0; index < bank.workshop.row_count; index++) {
            Value row[MOST_COLUMNS];
            dataset_row(&bench.grid, index, row);
            if (term->values[index] != UNDEFINED &&
                term->values[index] != evaluate(&bench, &claim, row)) {
                FAIL("%s differs in row %lld", text, (long long)index);
            }
        }
    }
    bank_free(&bank);
    close_bench(&bench);
}

static void append_random_condition(Random *random, Text *text) {
    static const char *const terms[] = {"a",           "b",      "a - b",         "a % 3",
                                        "(a + b) % 4", "b // 2", "min(a, b) % 5", "(a ^ b)",
                                        "a - 2 * b"};
    static const char *const tests[] = {"== 1", "<= 2", "> 0", "in [0, 2]", "not in 1..3", "!= 0"};
    text_format(text, "%s %s", terms[random_between(random, 0, COUNT_OF(terms) - 1)],
                tests[random_between(random, 0, COUNT_OF(tests) - 1)]);
}

static void every_tree_means_what_it_prints(void **state) {
    (void)state;
    static const char *const joints[] = {" and ", " or ", " and not "};
    Task task;
    task_init(&task);
    Random random = {3};
    for (int round = 0; round < 40; round++) {
        Measure measure = round % 4 == 0 ? MEASURE_VALUE : MEASURE_OUTCOME;
        Text truth = {.task = &task};
        text_append(&truth, measure == MEASURE_VALUE ? "a - 3 if " : "");
        for (int i = 0; i < 3; i++) {
            text_append(&truth, i > 0 ? joints[random_between(&random, 0, 2)] : "");
            append_random_condition(&random, &truth);
        }
        text_append(&truth, measure == MEASURE_VALUE ? " else [2, 0, 5][b % 3]" : "");
        Bench bench;
        open_bench(&bench, truth.bytes, measure, (Axis){0, 14, false}, (Axis){0, 14, false});
        Study study = {&bench.vocabulary, &bench.grid, &bench.grid, TIER_LONG,
                       .arena = &bench.arena};
        Guess guess;
        SUCCEEDS(bench.task, guess_formula(&study, &guess));
        check_fit(&bench, &guess, truth.bytes);
        close_bench(&bench);
        text_free(&truth);
    }
}

static void finds_a_line_with_large_coefficients(void **state) {
    (void)state;
    Bench bench;
    open_bench(&bench, "11 * b == 13 * a", MEASURE_OUTCOME, (Axis){0, 100, false},
               (Axis){0, 120, false});
    Dataset examples = dataset_start(&bench.layout);
    SUCCEEDS(bench.task, dataset_pick_examples(&bench.grid, 300, &(Random){4}, &examples));
    Study study = {&bench.vocabulary, &examples, &examples, TIER_QUICK, .arena = &bench.arena};
    Guess guess;
    SUCCEEDS(bench.task, guess_formula(&study, &guess));
    assert_string_equal(printed(&bench, guess.formula), "13 * a == 11 * b");
    dataset_clear(&examples);
    close_bench(&bench);
}

static void guesses_each_case_by_itself(void **state) {
    (void)state;
    Fixture *fixture = fixture_open("state a, b, c in 0..3; move a - 1, b, c", NULL);
    static const char truth[] = "[a ^ b, 3 * (a // 3 ^ b // 3) + (a + b) % 3, gcd(a, b + 1),"
                                " 2 * (min(a, b) % 2) + (a + b) % 2][c]";
    Bench bench;
    open_grid(&bench, fixture, truth, MEASURE_VALUE,
              (Axis[]){{0, 16, false}, {0, 16, false}, {0, 4, true}});
    Study study = {&bench.vocabulary, &bench.grid, &bench.grid, TIER_WIDE, .arena = &bench.arena};
    Guess guess;
    SUCCEEDS(bench.task, guess_formula(&study, &guess));
    check_fit(&bench, &guess, truth);
    close_bench(&bench);
}

static void joins_the_periods_of_strips(void **state) {
    (void)state;
    static const char truth[] = "a % 5 in [1, 3] if b % 2 == 0 else a == 7 and b == 1";
    Bench bench;
    open_bench(&bench, truth, MEASURE_OUTCOME, (Axis){0, 60, false}, (Axis){0, 4, true});
    Guess guess;
    SUCCEEDS(bench.task, guess_periods(&bench.grid, &bench.arena, &guess));
    check_fit(&bench, &guess, truth);
    assert_string_equal(printed(&bench, guess.formula),
                        "a == 7 if b == 1 else b in [0, 2] and a % 5 in [1, 3]");
    close_bench(&bench);
}

static void learns_automata_in_each_numeration(void **state) {
    (void)state;
    static const struct {
        const char *truth;
        int base;
        int states;
    } cases[] = {
        {"popcount(a ^ b) % 3 == 0", 2, 3},
        {"(a - b) % 7 == 0", 2, 7},
        {"sum(digits(a, 3)) % 2 == b % 3", 3, 4},
        {"len(zeckendorf(a)) % 2 == len(zeckendorf(b)) % 2", FIBONACCI_NUMERATION, 9},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Bench bench;
        open_bench(&bench, cases[i].truth, MEASURE_OUTCOME, (Axis){0, 100, false},
                   (Axis){0, 100, false});
        Guess guess;
        SUCCEEDS(bench.task, guess_automaton(&bench.grid, cases[i].base, &bench.arena, &guess));
        check_fit(&bench, &guess, cases[i].truth);
        REQUIRE(guess.automaton);
        assert_int_equal(guess.automaton->state_count, cases[i].states);
        close_bench(&bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_term_means_what_it_prints),
        cmocka_unit_test(every_tree_means_what_it_prints),
        cmocka_unit_test(finds_a_line_with_large_coefficients),
        cmocka_unit_test(guesses_each_case_by_itself),
        cmocka_unit_test(joins_the_periods_of_strips),
        cmocka_unit_test(learns_automata_in_each_numeration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
